"""A deck file's text, held as UTF-8 with `\\n` line ends and decoded a piece at a time.

One emoji would make a string of the whole file take four bytes for every letter.
"""

import codecs
import io
import re
from collections.abc import Iterator

from appledial.decks.draft import MAX_LINES, Draft
from appledial.errors import Refused
from appledial_firmware.files import LEGACY, decode

_PIECE = 400_000
"""Bytes that hold at least 100,000 characters."""
_LONE_SURROGATES = "surrogatepass"  # a named encoding can give them, and `tidy` replaces them
# Python has codecs that no editor saves in, and some of them take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")
_MARKS = re.compile(rb"(?:\xef\xbb\xbf)++")
_Decoder = codecs.getincrementaldecoder("utf-8")


def read(draft: Draft, data: bytes, named: str | None) -> bytes:
    """The text of a file in the encoding named, or else in its own."""
    stray_line = _first_line_not_utf8(data)
    if named or stray_line:
        text = _recoded(draft, data, named, stray_line)
    else:
        marks = _MARKS.match(data)
        text = data[marks.end() if marks else 0 :].replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:
        raise Refused(
            f"{draft.name} is not a text file, or is UTF-16 with no byte-order mark. "
            "Save it as UTF-8, or name its encoding: --encoding utf-16-le."
        )
    draft.limit(text.count(b"\n"), MAX_LINES, "lines")
    return _unfenced(text.removesuffix(b"\x1a"))  # DOS's end-of-file mark


def opening(text: bytes) -> str:
    """Enough to tell the format by."""
    return _Decoder(_LONE_SURROGATES).decode(text[:_PIECE])[: _PIECE // 4]


def is_blank(text: bytes) -> bool:
    return not any(piece.strip() for piece in codecs.iterdecode(_pieces(text), "utf-8", "replace"))


def split(text: bytes) -> list[str]:
    lines = [line.removesuffix(b"\n").decode(errors=_LONE_SURROGATES) for line in io.BytesIO(text)]
    return [*lines, ""] if text[-1:] in (b"", b"\n") else lines


def _pieces(data: bytes) -> Iterator[bytes]:
    return (data[at : at + _PIECE] for at in range(0, len(data), _PIECE))


def _first_line_not_utf8(data: bytes) -> int | None:
    line = 1
    try:
        for piece in codecs.iterdecode(_pieces(data), "utf-8"):
            line += piece.count("\n")
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    return None


def _recoded(draft: Draft, data: bytes, named: str | None, stray_line: int | None) -> bytes:
    try:
        if named and codecs.lookup(named).name in _NOT_FOR_FILES:
            raise LookupError(named)
        # All that tells its encoding is a byte-order mark, if it has one, and that it is not UTF-8.
        text, encoding, bad_line = decode(data, named or decode(data[:4] + b"\xe9").encoding)
    except (LookupError, ValueError):
        raise Refused(
            f"{named!r} is not a text encoding. Try utf-8, cp1252 or mac-roman."
        ) from None
    if encoding == LEGACY and not named:
        encoding = "UTF-8 or Windows-1252"
        draft.warn(
            f"{draft.name}:{stray_line}",
            "not UTF-8, so the file was read as Windows-1252. If letters look wrong, "
            "save it as UTF-8 or use --encoding.",
        )
    if bad_line:
        raise Refused(
            f"{draft.name}:{bad_line}: this is not {encoding} text. "
            "Save the file as UTF-8, or name its encoding with --encoding."
        )
    return text.encode(errors=_LONE_SURROGATES)


def _unfenced(text: bytes) -> bytes:
    """Without the Markdown fence that a deck copied from a chat comes in. Line numbers hold."""
    fence = _FENCE.match(opening(text))
    last = text.rfind(b"\n```")
    if fence and last >= 0 and is_blank(text[last + 4 :]):
        return b"\n" * fence[0].count("\n") + text[len(fence[0].encode()) : last + 1]
    return text
