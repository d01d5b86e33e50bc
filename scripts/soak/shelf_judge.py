"""Holds each reading of the shelf, and each game's deck, against the edits that were asked for.

Edits are made one at a time, so the shelf must always be what the acknowledged ones made it. An
edit whose reply never came must be there whole or not at all, and then stay so.
"""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from scripts.soak.cards import cards_in
from scripts.soak.evidence import OFF_THE_SHELF, ON_THE_SHELF, Fault, Outcome


class Item(NamedTuple):
    """One thing on the shelf."""

    kind: str
    """A "pack" that the host made, a "card" in one, a "guest's card", or a "ban"."""
    text: str
    pack: int | None = None
    """Only for a card of the host's."""


@dataclass
class Edit:
    adds: tuple[Item, ...] = ()
    removes: tuple[Item, ...] = ()
    outcome: Outcome = "unknown"


class Reading(NamedTuple):
    """All that the shelf held at one time."""

    items: list[Item]


class Deck(NamedTuple):
    """The marks of the cards in a game's header, which need not be all that the shelf held."""

    cards: tuple[str, ...]


Entry = Edit | Reading | Deck


def judge_shelf(entries: list[Entry]) -> list[Fault]:
    faults: list[Fault] = []
    possible = [Counter[Item]()]
    for entry in entries:
        match entry:
            case Edit(outcome="done"):
                possible = [_edited(shelf, entry) for shelf in possible]
            case Edit(outcome="unknown"):
                possible += [_edited(shelf, entry) for shelf in possible]
            case Reading(items):
                found = Counter(items)
                faults += _fewest([_differences(shelf, found) for shelf in possible])
                possible = [found]
            case Deck(cards):
                faults += _fewest([_strangers(shelf, cards) for shelf in possible])
    return faults


def _fewest(verdicts: list[list[Fault]]) -> list[Fault]:
    return min(verdicts, key=len)


def _edited(shelf: Counter[Item], edit: Edit) -> Counter[Item]:
    return shelf - Counter(edit.removes) + Counter(edit.adds)


def _differences(shelf: Counter[Item], found: Counter[Item]) -> list[Fault]:
    missing = [(OFF_THE_SHELF, f"{item} is not on the shelf") for item in shelf - found]
    extra = [(ON_THE_SHELF, f"{item} is on the shelf once too often") for item in found - shelf]
    return missing + extra


def _strangers(shelf: Counter[Item], deck: tuple[str, ...]) -> list[Fault]:
    held = cards_in([item.text for item in shelf if item.kind != "ban"])
    banned = cards_in([item.text for item in shelf if item.kind == "ban"])
    strangers = Counter(deck) - Counter(set(held) - set(banned))
    return [(ON_THE_SHELF, f"{card} is in a game's deck once too often") for card in strangers]
