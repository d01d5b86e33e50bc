"""From a card as a file spells it to plain text, and back.

A file's card may hold a few HTML tags and entities, blanks of any length, and a pick: the number of
answers that a prompt takes, written as "(Pick 2)" or "[[2]]". An HTML parser would be wrong here,
because "<sigh>" and "fish&notchips;" are text on a card.
"""

import html
import re
import unicodedata
from html.entities import html5

from appledial.decks.cards import BLANK

AS_WRITTEN = "<u></u>"
"""An export ends a card with these empty tags if the card's own text looks like a bullet, a pick or
a blank. A card that ends so is taken literally, and only `BLANK` is a blank in it."""

COMMENT = re.compile(r"\s*+#++(?:[ \xa0]|\Z)")  # the start of "# a note", but not of "#hashtag"
CONTROL = re.compile(
    "\x1b\\[[0-9;]{0,20}[A-Za-z]"  # a terminal's escape sequence
    "|[\x00-\x08\x0e-\x1b\x7f-\x9f\ufeff\u200b\u202a-\u202e\u2066-\u2069]"
)

_TAG = r"</?(?:i|b|em|strong|u|small)>|</?br ?/?>"
_ENTITY = r"&(?:#[0-9]{1,7}|#x[0-9a-f]{1,6}|[a-z][a-z0-9]{1,31});"
_MARKUP = re.compile(f"{_TAG}|{_ENTITY}", re.IGNORECASE | re.ASCII)
_LINE_BREAK = re.compile("\r\n?|[\v\x85\u2028\u2029]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Normalising takes quadratic time in a run of combining marks, and no language has long runs.
_LONG_RUN_OF_MARKS = re.compile(r"(?<![^\w\x00-\x7f])[^\w\x00-\x7f]{16}")

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED_LETTER = (
    "[\u0e00-\u109f\u1780-\u17ff\u3005-\u312f\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f"
    "\U00020000-\U0003ffff]"
)
_WRITTEN_BLANK = re.compile(
    rf"""
    [_＿]                          # An underscore is a blank if it
    (?: [_＿]+                     # starts a run of underscores,
      | (?<=＿)                    # or is full-width,
      | (?<![^\W_]_)(?![^\W_])     # or touches no letter or digit,
      | (?<={_UNSPACED_LETTER}_)   # or touches a letter of an unspaced language.
      | (?={_UNSPACED_LETTER})
    )
    """,
    re.VERBOSE,
)
_MAX_BLANKS_COUNTED = 6

# "[[2]]", "(Pick 2)", "[pick: 2]" or "(Draw 2, Pick 3)"
_PICK = r"(?:\[\[ ?(\d) ?\]\]|[(\[](?:draw \d\W{1,2})?pick:? ?(\d)[)\]])"
_OPENING_PICK = re.compile(rf"{_PICK}(?::|\.(?!\.))?\s*", re.IGNORECASE | re.ASCII)
_CLOSING_PICK = re.compile(rf"{_PICK}\Z", re.IGNORECASE | re.ASCII)
_MAX_PICK_LENGTH = 20


def to_plain(source: str) -> str:
    """A card's text with its tags and entities resolved, and then tidied."""
    if "<" in source or "&" in source:
        source = _MARKUP.sub(_resolve_markup, source)
    return tidy(source)


def from_plain(text: str) -> str:
    """The text with anything that looks like markup escaped, so that `to_plain` gives it back."""
    return _MARKUP.sub(_escape_markup, text)


def tidy(text: str) -> str:
    """The text with single spaces and composed accents, and without control characters.

    Control characters could drive a terminal, or reverse the direction of a line.
    """
    if text.isprintable():
        text = " ".join(text.split())
    else:
        text = _LINE_BREAK.sub("\n", text)
        text = CONTROL.sub("", text)
        text = _SURROGATE.sub("\ufffd", text)
        lines = [" ".join(line.split()) for line in text.split("\n")]
        text = "\n".join(lines).strip()
    if unicodedata.is_normalized("NFC", text) or _LONG_RUN_OF_MARKS.search(text):
        return text
    return unicodedata.normalize("NFC", text)


def tidy_line(text: str) -> str:
    """The text tidied and on one line, as a name must be."""
    return tidy(text).replace("\n", " ")


def quote(text: str) -> str:
    """The start of some text from a file, on one line and in quotation marks, for a message."""
    line = tidy_line(text[:200])
    if len(line) > 80:
        line = line[:77] + "..."
    return f'"{line}"'


def normalise_blanks(text: str, known_prompt: bool) -> tuple[str, int]:
    """The text with its blanks written as `BLANK`, and their number.

    Only the first `_MAX_BLANKS_COUNTED` are rewritten and counted, already too many to play.
    """
    text, count = _WRITTEN_BLANK.subn(BLANK, text, count=_MAX_BLANKS_COUNTED)
    if known_prompt and count == 0:
        # In a prompt with no other blank, even an underscore that touches a word is a blank.
        return re.subn("_", BLANK, text, count=_MAX_BLANKS_COUNTED)
    return text, count


def split_pick(text: str) -> tuple[str, int | None]:
    """The text without an opening or closing "[[2]]" or "(Pick 2)", and the pick's number.

    An opening pick that disagrees with a closing one is left in the text.
    """
    pick = None
    if text.endswith((")", "]")):
        closing = _CLOSING_PICK.search(text, len(text) - _MAX_PICK_LENGTH)
        if closing:
            text = text[: closing.start()].rstrip()
            pick = _pick_number(closing)
    if text.startswith(("(", "[")):
        opening = _OPENING_PICK.match(text)
        if opening and pick in (None, _pick_number(opening)):
            text = text[opening.end() :]
            pick = _pick_number(opening)
    return text, pick


def has_blank(text: str) -> bool:
    return _WRITTEN_BLANK.search(text) is not None


def is_question(text: str) -> bool:
    return text.endswith(("?", "？", "؟"))


def looks_like_prompt(text: str) -> bool:
    return has_blank(text) or is_question(text)


def _pick_number(match: re.Match[str]) -> int:
    in_double_brackets, after_the_word = match.groups()
    return int(in_double_brackets or after_the_word)


def _resolve_markup(match: re.Match[str]) -> str:
    markup = match[0]
    if markup.startswith("&#"):
        return html.unescape(markup)
    if markup.startswith("&"):
        # html.unescape would find "&not" at the start of "&notchips;".
        return html5.get(markup.removeprefix("&"), markup)
    if "br" in markup.lower():
        return "\n"
    return ""


def _escape_markup(match: re.Match[str]) -> str:
    """Escaping the opening "<" or "&" is enough to make a tag or an entity into text."""
    markup = match[0]
    return html.escape(markup[0]) + markup[1:]
