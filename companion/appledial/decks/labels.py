"""The words with which people label their files, columns and headings, and how they write a pick.

Labels are compared by their stems, so "Brown Cards", "brown_card" and "BROWN:" are all one label.
"""

import re
import unicodedata
from functools import lru_cache
from pathlib import PureWindowsPath

from appledial.decks.markup import quote
from appledial.decks.questions import Kind
from appledial.errors import Refused

ROLES = {
    "ignore": "Ignore",
    "prompt": "Brown Cards",
    "answer": "Green Apples",
    "text": "Cards of both kinds",
    "type": "Kind of card",
    "pick": "Number of blanks",
    "pack": "Pack",
}
"""What a column can hold. The command line uses the keys, and the page shows the values."""

TYPE_MEANINGS = {"ignore": "Leave these out", "prompt": ROLES["prompt"], "answer": ROLES["answer"]}
"""What a word in a type column can mean, with the name that the page shows for each meaning."""

_KIND_BY_STEM: dict[str, Kind] = {
    **dict.fromkeys(("prompt", "brown", "black", "question", "call"), "prompt"),
    **dict.fromkeys(("answer", "green", "white", "response", "greenapple"), "answer"),
}
LIKELY_PICKS = (0, 1, 2, 3)  # A larger number in a column is seldom a pick.
# Question and Black, Answer and White.
_KIND_BY_INITIAL: dict[str, Kind] = {"q": "prompt", "b": "prompt", "a": "answer", "w": "answer"}
_ROLE_BY_STEM = {
    **dict.fromkeys(("type", "kind", "color", "colour"), "type"),
    **dict.fromkeys(("text", "content", "card"), "text"),
    **dict.fromkeys(("pick", "blank", "field", "special"), "pick"),
    **dict.fromkeys(("numanswer", "numblank", "numpick", "numberofblank"), "pick"),
    **dict.fromkeys(("pack", "set", "deck", "expansion"), "pack"),
}
_COLOURS = {"brown", "black", "green", "white"}
_MAX_LABEL_LENGTH = 40
_IGNORED_IN_LABEL = re.compile(r"[\s_\-:.*\ufeff\u200b]+|\(s\)")

_WORD_IN_FILE_NAME = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")  # splits "BlackCards" too
_FILLER_IN_FILE_NAME = {"card", "cards", "cah", "copy", "list", "deck", "pack"}

_PICK = re.compile(r"(?:(?:draw \d\W{1,2})?pick ?)?([1-9][0-9]?|0)(?:[.,]0+)?", re.IGNORECASE)
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


def kind_named(label: str) -> Kind | None:
    """The kind of card that a label such as "Brown Cards", "answer" or "whiteCards" names."""
    return _KIND_BY_STEM.get(_stem(label))


def kind_in_type_cell(cell: str) -> Kind | None:
    """The kind that a cell in a type column names. There, an initial such as "Q" is enough."""
    return kind_named(cell) or _KIND_BY_INITIAL.get(cell.lower())


def kind_in_file_name(name: str) -> tuple[Kind | None, bool]:
    """The one kind that a file's name mentions, if any, and whether the name surely means that.

    "white_cards.csv" and "party questions.txt" are sure, and "Snow White.txt" is not.
    """
    title = PureWindowsPath(name).stem
    kinds = {kind for stem, kind in _KIND_BY_STEM.items() if stem in title.lower()}
    if len(kinds) != 1:
        return None, False
    kind = kinds.pop()
    words = [word.lower() for word in _WORD_IN_FILE_NAME.findall(title) if len(word) > 2]
    without_filler = "".join(word for word in words if word not in _FILLER_IN_FILE_NAME)
    if kind_named(without_filler):
        return kind, True
    last_word = "".join(words[-1:])  # as in "party questions"
    last_two_words = "".join(words[-2:])  # as in "party green apples"
    return kind, is_plural_kind(last_word) or is_plural_kind(last_two_words)


def role_named(label: str) -> str | None:
    """The key in `ROLES` that a column's label names. No label names "ignore"."""
    stem = _stem(without_note(label))
    return _ROLE_BY_STEM.get(stem) or _KIND_BY_STEM.get(stem.removesuffix("text"))


def without_note(label: str) -> str:
    """The label without a closing note in brackets, such as that of "White cards (460)"."""
    if label.endswith(")"):
        label, _, _ = label.partition(" (")
    return label


def is_plural_kind(label: str) -> bool:
    return label.lower().endswith("s") and kind_named(label) is not None


def is_vague(label: str) -> bool:
    """Whether the label heads a column of picks in some decks, but something else in others."""
    return _stem(label) in ("field", "special")


def is_colour(label: str) -> bool:
    """Whether the label is only a colour, which could head a column, but could also be a card."""
    return label.strip(" .").lower() in _COLOURS


def read_pick(written: str) -> int | None:
    """The number in a pick that is written as "2", "2.0" or "Pick 2". None if it is not a pick."""
    match = _PICK.fullmatch(written.strip().translate(_FULL_WIDTH_DIGITS))
    if match is None:
        return None
    return int(match[1])


def read_roles(written: str) -> tuple[str, ...]:
    """The roles of a table's columns, from a list such as "answer,ignore,pack"."""
    if not written:
        return ()
    roles = []
    for label in written.split(","):
        label = label.strip()
        role = role_named(label) or label.lower()
        if role not in ROLES:
            raise Refused(f"A column cannot hold {quote(role)}. Choose from: {', '.join(ROLES)}.")
        roles.append(role)
    return tuple(roles)


def read_row_count(written: str) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", written.strip()):
        raise Refused(f"The number of header rows must be 0, 1, 2 or more, not {quote(written)}.")
    return int(written)


def _stem(label: str) -> str:
    """The label without case, punctuation, the word "cards" or a plural's "s"."""
    label = label.strip()
    if len(label) > _MAX_LABEL_LENGTH:  # too long to be a label, and not worth a place in the cache
        return ""
    return _cached_stem(label)


@lru_cache(maxsize=256)
def _cached_stem(label: str) -> str:
    word = unicodedata.normalize("NFKC", label).lower()
    word = _IGNORED_IN_LABEL.sub("", word)
    word = re.sub("cards?", "", word) or word  # "Card" alone is a label too.
    return word.removesuffix("s")
