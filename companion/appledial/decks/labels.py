"""The words that people name their files, columns and sections with, and how they write a pick."""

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
"""What a column can hold, as the command line and the page name it."""

TYPE_MEANINGS = {"ignore": "Leave these out", "prompt": ROLES["prompt"], "answer": ROLES["answer"]}
"""What a word in a type column can mean, named in the same way."""

_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("prompt", "brown", "black", "question", "call"), "prompt"),
    **dict.fromkeys(("answer", "green", "white", "response", "greenapple"), "answer"),
}
_COLUMNS = {
    **dict.fromkeys(("type", "kind", "color", "colour"), "type"),
    **dict.fromkeys(("text", "content", "card"), "text"),
    **dict.fromkeys(("pick", "blank", "field", "special"), "pick"),
    **dict.fromkeys(("numanswer", "numblank", "numpick", "numberofblank"), "pick"),
    **dict.fromkeys(("pack", "set", "deck", "expansion"), "pack"),
}
_COLOURS = {"brown", "black", "green", "white"}
_INITIALS: dict[str, Kind] = {"q": "prompt", "b": "prompt", "a": "answer", "w": "answer"}
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_LONGEST = 40
_NAME_WORD = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")
_NAME_FILLER = {"card", "cards", "cah", "copy", "list", "deck", "pack"}
_PICK = re.compile(r"(?:(?:draw \d\W{1,2})?pick ?)?([1-9][0-9]?|0)(?:[.,]0+)?", re.IGNORECASE)


def kind_named(label: str) -> Kind | None:
    """The kind of card that "Brown Cards", "answer" or "whiteCards" names."""
    return _KINDS.get(_word(label))


def kind_typed(cell: str) -> Kind | None:
    """As `kind_named`, in a column of types, where an initial is enough."""
    return kind_named(cell) or _INITIALS.get(cell.lower())


def kind_of_file(name: str) -> tuple[Kind | None, bool]:
    """The one kind in a file's name, and whether it is surely meant: "Snow White" is not."""
    stem = PureWindowsPath(name).stem
    kinds = {kind for word, kind in _KINDS.items() if word in stem.lower()}
    if len(kinds) != 1:
        return None, False
    words = [word.lower() for word in _NAME_WORD.findall(stem) if len(word) > 2]
    telling = "".join(word for word in words if word not in _NAME_FILLER)
    endings = "".join(words[-1:]), "".join(words[-2:])
    plural = any(ending.endswith("s") and kind_named(ending) for ending in endings)
    return kinds.pop(), plural or bool(kind_named(telling))


def column_named(label: str) -> str | None:
    """One of `ROLES` but "ignore"."""
    word = _word(without_note(label))
    return _COLUMNS.get(word) or _KINDS.get(word.removesuffix("text"))


def without_note(label: str) -> str:
    """A heading may end in one, as "White cards (460)" does."""
    return label.partition(" (")[0] if label.endswith(")") else label


def read_roles(written: str) -> tuple[str, ...]:
    """The columns that "answer,ignore,pack" names."""
    words = [word.strip() for word in written.split(",")] if written else []
    roles = tuple(column_named(word) or word.lower() for word in words)
    if unknown := [role for role in roles if role not in ROLES]:
        raise Refused(f"A column cannot hold {quote(unknown[0])}. Choose from: {', '.join(ROLES)}.")
    return roles


def read_row_count(written: str) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", written.strip()):
        raise Refused(f"The number of header rows must be 0, 1, 2 or more, not {quote(written)}.")
    return int(written)


def is_vague(label: str) -> bool:
    """Some decks head their picks so, and others anything at all."""
    return _word(label) in ("field", "special")


def is_colour(label: str) -> bool:
    """A bare colour can head a column, but it can as well be a card."""
    return label.strip(" .").lower() in _COLOURS


def read_pick(written: str) -> int | None:
    match = _PICK.fullmatch(written.strip().translate(_WIDE_DIGITS))
    return int(match[1]) if match else None


def _word(label: str) -> str:
    label = label.strip()
    return _stem(label) if len(label) <= _LONGEST else ""


@lru_cache(maxsize=256)
def _stem(label: str) -> str:
    word = re.sub(
        r"[\s_\-:.*\ufeff\u200b]+|\(s\)", "", unicodedata.normalize("NFKC", label).lower()
    )
    return (re.sub("cards?", "", word) or word).removesuffix("s")
