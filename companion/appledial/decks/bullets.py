"""Bullets and numbers that belong to a list, and not to its cards.

A list is a whole file, the cards under one heading, or the cards of one kind in one pack. Its
marks come off if every card has one, and any numbers count upwards. If only most cards have one,
or the numbers do not count, the host is asked.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from appledial.decks.draft import Draft, Entry
from appledial.decks.markup import AS_WRITTEN, CONTROL, quote
from appledial.decks.questions import Question

# Word's own bullets are U+F0B7 and U+F0A7 in symbol fonts, and an "o" or "§" before a tab.
_BULLET = r"[-*+–·](?:\s+|\Z)|[•◦‣⁃▪■●○\uf0b7\uf0a7]\s*|[o§]\t\s*"
_NUMBER = r"\(?([0-9]{1,6})(?:\.\)|[.)、．])(?:\s+|\Z|(?=[^\W\d]))"
_MARK = re.compile(rf"(?:\s|{CONTROL.pattern})*+(?:{_BULLET}|{_NUMBER})")

_Marks = dict[int, re.Match[str]]  # by the index of their entry


def split_mark(text: str) -> tuple[str, str]:
    """Any bullet or number that opens the text, and the rest."""
    mark = _MARK.match(text)
    if mark is None:
        return "", text
    return mark[0], text[mark.end() :]


def remove_bullets(draft: Draft) -> None:
    if draft.told.bullets == "keep":
        return
    cards = {at: entry for at, entry in enumerate(draft.entries) if isinstance(entry, Entry)}
    marks = {
        at: mark
        for at, card in cards.items()
        if (mark := _MARK.match(card.source)) and not card.source.endswith(AS_WRITTEN)
    }
    if not marks:
        return
    doubtful = []
    for places in _lists(cards, marks):
        marked = [at for at in places if at in marks]
        is_doubtful = len(marked) > 1 and 2 * len(marked) > len(places)
        if _is_list(places, marks) or (is_doubtful and draft.told.bullets == "remove"):
            for at in marked:
                draft.entries[at] = replace(cards[at], source=cards[at].source[marks[at].end() :])
        elif is_doubtful:
            doubtful += marked
    if doubtful:
        first = cards[doubtful[0]]
        why = (
            f"{first.where}: {len(doubtful):,} cards, such as {quote(first.source)}, open with "
            "a bullet or a number that may not be part of the card."
        )
        hint = "To take the bullets and numbers off, add: --bullets remove"
        draft.ask(Question("bullets", "", why, hint))


def _lists(cards: dict[int, Entry], marks: _Marks) -> list[list[int]]:
    """The indexes of the cards in each list."""
    if _is_list(list(cards), marks):
        return [list(cards)]
    lists = defaultdict(list)
    for at, card in cards.items():
        lists[card.heading, card.kind, card.packs].append(at)
    # With no heading of its own, the one card of its kind or pack is just a card among others.
    all_marked = len(marks) == len(cards)
    return [
        places for (heading, *_), places in lists.items() if heading or all_marked or places[1:]
    ]


def _is_list(places: Sequence[int], marks: _Marks) -> bool:
    """The count may skip or start again now and then, as it does where cards were deleted."""
    if not all(at in marks for at in places):
        return False
    numbers = [int(marks[at][1]) for at in places if marks[at][1]]
    in_order = sum(after == before + 1 for before, after in pairwise([0, *numbers]))
    return not numbers or 3 * in_order > 2 * len(numbers)
