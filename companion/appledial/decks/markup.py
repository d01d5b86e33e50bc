"""From a card as a file spells it to plain text, and back."""

import html
import re
import unicodedata
from html.entities import html5

from appledial.decks.cards import BLANK

_TAG = r"</?(?:i|b|em|strong|u|small)>|</?br ?/?>"
_ENTITY = r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});"
_MARKUP = re.compile(f"{_TAG}|{_ENTITY}", re.IGNORECASE | re.ASCII)
_LINE_BREAK = re.compile("\r\n?|[\v\x85\u2028\u2029]")
CONTROL = re.compile(
    "\x1b\\[[0-9;]{0,20}[A-Za-z]"
    "|[\x00-\x08\x0e-\x1b\x7f-\x9f\ufeff\u200b\u202a-\u202e\u2066-\u2069]"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
# Normalising takes quadratic time in a run of combining marks, and no language has long ones.
_PILE_OF_MARKS = re.compile(r"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{16}")
# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = (
    "[\u0e00-\u109f\u1780-\u17ff\u3005-\u312f\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff]"
)
_BLANK = re.compile(
    rf"[_＿](?:[_＿]+|(?<=＿)|(?<![^\W_]_)(?![^\W_])|(?<={_UNSPACED}_)|(?={_UNSPACED}))"
)
_PICK = r"(?:\[\[ ?(\d) ?\]\]|[(\[](?:draw \d\W{1,2})?pick:? ?(\d)[)\]])"
_OPENING_PICK = re.compile(rf"{_PICK}(?::|\.(?!\.))?\s*", re.IGNORECASE | re.ASCII)
_CLOSING_PICK = re.compile(rf"{_PICK}\Z", re.IGNORECASE | re.ASCII)
COMMENT = re.compile(r"\s*+#++(?:[ \xa0]|\Z)")
AS_WRITTEN = "<u></u>"
"""Ends a card that has no bullet, no pick and no blank but `BLANK`, whatever it seems to have."""


def to_plain(source: str) -> str:
    """Tags and entities resolved, then tidied."""
    if "<" in source or "&" in source:
        source = _MARKUP.sub(_resolve, source)
    return tidy(source)


def from_plain(text: str) -> str:
    """A spelling that `to_plain` reads as this very text."""
    return _MARKUP.sub(_escape, text)


def tidy(text: str) -> str:
    """Single spaces, composed accents, and nothing that drives a terminal or reverses a line."""
    if text.isprintable():
        text = " ".join(text.split())
    else:
        text = _SURROGATE.sub("\ufffd", CONTROL.sub("", _LINE_BREAK.sub("\n", text)))
        text = "\n".join(" ".join(line.split()) for line in text.split("\n")).strip()
    if unicodedata.is_normalized("NFC", text) or _PILE_OF_MARKS.search(text):
        return text
    return unicodedata.normalize("NFC", text)


def mark_blanks(text: str, known_prompt: bool) -> tuple[str, int]:
    """The text with every blank written one way, and how many there are, counting to six."""
    text, count = _BLANK.subn(BLANK, text, count=6)
    return re.subn("_", BLANK, text, count=6) if known_prompt and not count else (text, count)


def split_pick(text: str) -> tuple[str, int | None]:
    """The text without an opening or closing "[[2]]" or "(Pick 2)", and that number."""
    pick = None
    if text.endswith((")", "]")) and (marker := _CLOSING_PICK.search(text, len(text) - 20)):
        text = text[: marker.start()].rstrip()
        pick = int(marker[1] or marker[2])
    if text.startswith(("(", "[")) and (marker := _OPENING_PICK.match(text)):
        opening = int(marker[1] or marker[2])
        if pick in (None, opening):
            return text[marker.end() :], opening
    return text, pick


def is_question(text: str) -> bool:
    return text.endswith(("?", "？", "؟"))


def has_blank(text: str) -> bool:
    return _BLANK.search(text) is not None


def quote(text: str) -> str:
    """The start of some text from a file, on one line, for a message."""
    line = tidy(text[:200]).replace("\n", " ")
    return f'"{line}"' if len(line) <= 80 else f'"{line[:77]}..."'


def _resolve(match: re.Match[str]) -> str:
    found = match[0]
    if found[0] == "<":
        return "\n" if "br" in found.lower() else ""
    # html.unescape would find "&not" at the start of "&notchips;".
    return html.unescape(found) if found[1] == "#" else html5.get(found[1:], found)


def _escape(match: re.Match[str]) -> str:
    return html.escape(match[0][0]) + match[0][1:]
