"""A deck file's bytes as text, with `\\n` line ends."""

import codecs
import re

from appledial.decks.draft import MAX_LINES, Draft
from appledial.errors import Refused
from appledial_firmware.files import LEGACY, decode

# Python has codecs that no editor saves in, and some of them take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape", "undefined"}
_FENCE = re.compile(r"\s*+```[\w-]*+ *+\n")


def read(draft: Draft, data: bytes, named: str | None) -> str:
    """The text of a file in the encoding named, or else in its own."""
    try:
        if named and codecs.lookup(named).name in _NOT_FOR_FILES:
            raise LookupError(named)
        text, encoding, bad_line = decode(data, named)
    except (LookupError, ValueError):
        raise Refused(
            f"{named!r} is not a text encoding. Try utf-8, cp1252 or mac-roman."
        ) from None
    guessed_legacy = encoding == LEGACY and not named
    if bad_line:
        name = "UTF-8 or Windows-1252" if guessed_legacy else encoding
        raise Refused(
            f"{draft.name}:{bad_line}: this is not {name} text. "
            "Save the file as UTF-8, or name its encoding with --encoding."
        )
    if guessed_legacy:
        draft.warn(
            f"{draft.name}:{decode(data, 'utf-8').bad_line}",
            "not UTF-8, so the file was read as Windows-1252. If letters look wrong, "
            "save it as UTF-8 or use --encoding.",
        )
    if "\0" in text:
        raise Refused(
            f"{draft.name} is not a text file, or is UTF-16 with no byte-order mark. "
            "Save it as UTF-8, or name its encoding: --encoding utf-16-le."
        )
    draft.limit(text.count("\n"), MAX_LINES, "lines")
    return _unfenced(text.removesuffix("\x1a"))  # DOS's end-of-file mark


def _unfenced(text: str) -> str:
    """Without the Markdown fence that a deck copied from a chat comes in. Line numbers hold."""
    fence = _FENCE.match(text)
    last = text.rfind("\n```")
    if fence and last >= 0 and not text[last + 4 :].strip():
        return "\n" * fence[0].count("\n") + text[fence.end() : last + 1]
    return text
