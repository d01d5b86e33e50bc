"""A deck file's text, held as UTF-8 with `\\n` line ends and decoded a line at a time.

One emoji makes a string of the whole file take four bytes for every letter, so none is kept.
"""

import codecs
import io
import re

from appledial.decks.draft import MAX_LINES, Draft
from appledial.errors import Refused
from appledial_firmware.files import LEGACY, decode, encoding_of

_PIECE = 400_000
"""Bytes that hold at least 100,000 characters."""
_LONE_SURROGATES = "surrogatepass"  # a named encoding can give them, and `tidy` replaces them
# Python has codecs that no editor saves in, and some of them take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")
_MARKS = re.compile(rb"\A(?:\xef\xbb\xbf)++")
_Decoder = codecs.getincrementaldecoder("utf-8")


def read(draft: Draft, data: bytes, named: str | None) -> bytes:
    """The text of a file in the encoding named, or else in its own."""
    encoding = named or encoding_of(data)
    try:
        if codecs.lookup(encoding).name in _NOT_FOR_FILES:
            raise LookupError(encoding)
        text = _as_utf8(data, encoding)
    except UnicodeDecodeError:
        name = "UTF-8 or Windows-1252" if encoding == LEGACY and not named else encoding
        raise Refused(
            f"{draft.name}:{decode(data, encoding).bad_line}: this is not {name} text. "
            "Save the file as UTF-8, or name its encoding with --encoding."
        ) from None
    except (LookupError, ValueError):
        raise Refused(
            f"{named!r} is not a text encoding. Try utf-8, cp1252 or mac-roman."
        ) from None
    if encoding == LEGACY and not named:
        draft.warn(
            f"{draft.name}:{decode(data, 'utf-8').bad_line}",
            "not UTF-8, so the file was read as Windows-1252. If letters look wrong, "
            "save it as UTF-8 or use --encoding.",
        )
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
    return not any(line.decode(errors="replace").strip() for line in io.BytesIO(text))


def split(text: bytes) -> list[str]:
    lines = [line.removesuffix(b"\n").decode(errors=_LONE_SURROGATES) for line in io.BytesIO(text)]
    return [*lines, ""] if text[-1:] in (b"", b"\n") else lines


def _as_utf8(data: bytes, encoding: str) -> bytes:
    whole = data.decode(encoding)  # UTF-8 too, to find a bad byte.
    text = data if encoding == "utf-8" else whole.encode(errors=_LONE_SURROGATES)
    del whole
    return _MARKS.sub(b"", text).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _unfenced(text: bytes) -> bytes:
    """Without the Markdown fence that a deck copied from a chat comes in. Line numbers hold."""
    fence = _FENCE.match(opening(text))
    last = text.rfind(b"\n```")
    if fence and last >= 0 and is_blank(text[last + 4 :]):
        return b"\n" * fence[0].count("\n") + text[len(fence[0].encode()) : last + 1]
    return text
