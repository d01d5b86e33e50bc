"""The words with which people label their files, columns and headings, and how they write a pick.

Labels are compared by their stems, so "Brown Cards", "brown_card" and "BROWN:" are all one label.
The words here are English, and come first. `translated_labels.py` has the other languages' words.
"""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from itertools import pairwise, permutations
from pathlib import PureWindowsPath

from appledial.decks import translated_labels
from appledial.decks.markup import quote
from appledial.decks.questions import Kind
from appledial.errors import Refused
from appledial_languages import msg, verbatim

ROLES = {
    "ignore": msg("Ignore"),
    "prompt": msg("Brown Cards"),
    "answer": msg("Green Apples"),
    "text": msg("Cards of both kinds"),
    "type": msg("Kind of card"),
    "pick": msg("Number of blanks"),
    "pack": msg("Pack"),
}
"""What a column can hold. The command line uses the keys, and the page shows the values."""

TYPE_MEANINGS = {
    "ignore": msg("Leave these out"),
    "prompt": ROLES["prompt"],
    "answer": ROLES["answer"],
}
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
_IGNORED_IN_LABEL = re.compile(r"[\s_\-:.*\ufeff\u200b]+|\(s\)")

_WORD_IN_FILE_NAME = re.compile(r"[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])")  # splits "BlackCards" too
_FILLER_IN_FILE_NAME = {"card", "cards", "cah", "copy", "list", "deck", "pack"}

_PICK = re.compile(r"(?:(?:draw \d\W{1,2})?pick ?)?([1-9][0-9]?|0)(?:[.,]0+)?", re.IGNORECASE)
_FULL_WIDTH_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")


def english_kind(label: str) -> Kind | None:
    """The kind of card that a label such as "Brown Cards", "answer" or "whiteCards" names."""
    return _KIND_BY_STEM.get(_stem(label))


def kind_named(label: str) -> Kind | None:
    """The kind of card that a label names beyond doubt, in any language."""
    return english_kind(label) or _translated_kind(label, doubtful=False)


def kinds_named(labels: Collection[str]) -> dict[str, Kind]:
    """The kind of each label that names one, among labels that go together, as headings do.

    A doubtful label, such as "Noir", counts only beside its opposite, and if no other names a kind.
    """
    kinds = {label: kind for label in labels if (kind := kind_named(label))}
    if kinds:
        return kinds
    kinds = {label: kind for label in labels if (kind := _translated_kind(label, doubtful=True))}
    if len(set(kinds.values())) == 2:
        return kinds
    return {}


def english_kind_in_type_cell(cell: str) -> Kind | None:
    """The kind that a cell in a type column names. There, an initial such as "Q" is enough."""
    return english_kind(cell) or _KIND_BY_INITIAL.get(cell.lower())


def kind_in_type_cell(cell: str) -> Kind | None:
    return english_kind_in_type_cell(cell) or kind_named(cell)


def kinds_in_type_column(words: Collection[str]) -> dict[str, Kind]:
    """The kind of each word that names one, given all the different words in a type column."""
    if len(words) == 2:
        # Initials go by pairs, since the B of "N/B" is not for "black" but for "blanca".
        for prompt, answer in permutations(words):
            if translated_labels.are_initials(prompt, answer):
                return {prompt: "prompt", answer: "answer"}
    return kinds_named(words) | {word: kind for word in words if (kind := kind_in_type_cell(word))}


def kind_in_file_name(name: str) -> tuple[Kind | None, bool]:
    """The one kind that a file's name mentions, if any, and whether the name surely means that.

    "white_cards.csv" and "party questions.txt" are sure, and "Snow White.txt" is not.
    """
    title = unicodedata.normalize("NFC", PureWindowsPath(name).stem)
    words = [word.lower() for word in _WORD_IN_FILE_NAME.findall(title) if len(word) > 2]
    without_filler = "".join(word for word in words if not _is_filler(word))
    kinds = {kind for stem, kind in _KIND_BY_STEM.items() if stem in title.lower()}
    for label in (*words, *map("".join, pairwise(words))):
        if translated := _translated_kind(label, doubtful=False):
            kinds.add(translated)
    if not kinds:
        return _translated_kind(without_filler, doubtful=True), False
    if len(kinds) > 1:
        return None, False
    kind = kinds.pop()
    if kind_named(without_filler):
        return kind, True
    last_word = "".join(words[-1:])  # as in "party questions"
    last_two_words = "".join(words[-2:])  # as in "party green apples"
    return kind, is_plural_kind(last_word) or is_plural_kind(last_two_words)


def english_role(label: str) -> str | None:
    """The key in `ROLES` that a column's label names. No label names "ignore"."""
    stem = _stem(without_note(label))
    return _ROLE_BY_STEM.get(stem) or _KIND_BY_STEM.get(stem.removesuffix("text"))


def role_named(label: str) -> str | None:
    """As `english_role`, in any language. A doubtful name for a kind is left to `kinds_named`."""
    if role := english_role(label):
        return role
    translated = translated_labels.find(without_note(label))
    if translated is None or (translated.is_doubtful and translated.role != "text"):
        return None
    return translated.role


def is_doubtful(label: str) -> bool:
    """Whether a translated label has another sense too, as "Karte" also means a map."""
    translated = translated_labels.find(label)
    return translated is not None and translated.is_doubtful and english_role(label) is None


def without_note(label: str) -> str:
    """The label without a closing note in brackets, such as that of "White cards (460)"."""
    if label.endswith(")"):
        label, _, _ = label.partition(" (")
    return label


def is_plural_kind(label: str) -> bool:
    if english_kind(label):
        return label.lower().endswith("s")
    translated = translated_labels.find(label)
    return translated is not None and translated.is_plural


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
            why = f"A column cannot hold {quote(role)}. Choose from: {', '.join(ROLES)}."
            raise Refused(verbatim(why))  # The page offers only the roles that there are.
        roles.append(role)
    return tuple(roles)


def read_row_count(written: str) -> int:
    if not re.fullmatch(r"[0-9]{1,7}", written.strip()):
        why = f"The number of header rows must be 0, 1, 2 or more, not {quote(written)}."
        raise Refused(verbatim(why))
    return int(written)


def _translated_kind(label: str, doubtful: bool) -> Kind | None:
    translated = translated_labels.find(label)
    if translated is None or translated.is_doubtful != doubtful:
        return None
    return _KIND_BY_STEM.get(translated.role)


def _is_filler(word: str) -> bool:
    """Whether a word in a file's name says only that the file holds cards."""
    if word in _FILLER_IN_FILE_NAME:
        return True
    return english_role(word) is None and role_named(word) in ("text", "pack")


def _stem(label: str) -> str:
    """The label without case, punctuation, the word "cards" or a plural's "s"."""
    label = label.strip()
    if len(label) > translated_labels.MAX_LABEL_LENGTH:
        return ""  # too long to be a label, and not worth a place in the cache
    return _cached_stem(label)


@lru_cache(maxsize=256)
def _cached_stem(label: str) -> str:
    word = unicodedata.normalize("NFKC", label).lower()
    word = _IGNORED_IN_LABEL.sub("", word)
    word = re.sub("cards?", "", word) or word  # "Card" alone is a label too.
    return word.removesuffix("s")
