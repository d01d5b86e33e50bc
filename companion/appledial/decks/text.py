"""From a deck file's bytes to its text."""

import codecs
import logging
import re

from appledial.decks.draft import Draft
from appledial.decks.limits import MAX_LINES
from appledial.decks.remarks import Remark
from appledial.errors import Refused
from appledial_languages import Message, msg, verbatim
from appledial_languages.grammar import listed

# No other encoding is guessed, because guessing garbles short files.
_USUAL_ENCODINGS = ["utf-8", "windows-1252"]
# Python has codecs that no editor saves in, and some of them take quadratic time.
_NOT_FILE_ENCODINGS = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_OPENING_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")

# Silence bs4's warning about bytes that it cannot decode, since we refuse such a file ourselves.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def read_text(draft: Draft, data: bytes, encoding: str | None) -> str:
    """A file's text, with `\\n` line ends. With no `encoding`, the file's own is detected."""
    text = _decode_as(draft, data, encoding) if encoding else _detect_and_decode(draft, data)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        why = msg(
            "{file} is not a text file, or is UTF-16 with no byte-order mark. "
            "Save it as UTF-8, or name its encoding: --encoding utf-16-le.",
            file=draft.name,
        )
        raise Refused(why)
    draft.check_limit(text.count("\n"), MAX_LINES, "lines")
    return _without_code_fence(text.removesuffix("\x1a"))  # DOS's end-of-file mark


def _detect_and_decode(draft: Draft, data: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and the built-in deck does not need it

    decoded = UnicodeDammit(data, user_encodings=_USUAL_ENCODINGS)
    text = decoded.unicode_markup
    if not text:
        return ""
    # bs4 never fails: it replaces bad bytes, or tries other encodings. Both are refused here.
    marked_as = decoded.detector.sniffed_encoding
    expected = [marked_as] if marked_as else _USUAL_ENCODINGS
    if decoded.contains_replacement_characters or decoded.original_encoding not in expected:
        raise _wrong_encoding(draft.name, marked_as or listed(["UTF-8", "Windows-1252"], "or"))
    if decoded.original_encoding == "windows-1252":
        before_first_non_ascii = _NOT_ASCII.split(text, maxsplit=1)[0]
        line = before_first_non_ascii.count("\n") + 1
        what = msg(
            "not UTF-8, so the file was read as Windows-1252. If letters look wrong, "
            "save it as UTF-8 or use --encoding."
        )
        draft.warn(f"{draft.name}:{line}", what)
    return text


def _decode_as(draft: Draft, data: bytes, encoding: str) -> str:
    try:
        if codecs.lookup(encoding).name in _NOT_FILE_ENCODINGS:
            raise LookupError(encoding)
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise _wrong_encoding(f"{draft.name}:{line}", encoding) from None
    except (LookupError, ValueError):
        why = f"{encoding!r} is not a text encoding. Try utf-8, cp1252 or mac-roman."
        raise Refused(verbatim(why)) from None  # Only the command line can name an encoding.


def _wrong_encoding(where: str, encoding: Message | str) -> Refused:
    what = msg(
        "this is not {encoding} text. "
        "Save the file as UTF-8, or name its encoding with --encoding.",
        encoding=encoding,
    )
    return Refused(Remark(where, what))


def _without_code_fence(text: str) -> str:
    """Take off the Markdown fence round a deck that was copied from a chat or a README."""
    opening = _OPENING_FENCE.match(text)
    if opening is None:
        return text
    body, closing, after = text.rpartition("\n```")
    if not closing or after.strip():
        return text
    # Empty lines take the opening fence's place, so that the cards keep their line numbers.
    empty_lines = "\n" * opening[0].count("\n")
    return empty_lines + (body + "\n")[opening.end() :]
