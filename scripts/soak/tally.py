"""Counts what a soak has really played, and says what it has not."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from scripts.soak.histories import Turn
from scripts.soak.players import WITH_PHONES
from scripts.soak.referee.game import MENDS

REQUIRED = (
    "cards: added by guests",
    "cards: banned",
    "cards: changed",
    "cards: deleted",
    "cards: edits in mid-game",
    "cards: edits left with no reply",
    "cards: packs made",
    "cards: packs renamed",
    "cards: typed",
    "cards: unbanned",
    "played: answers from a hand on the dial",
    "played: bites of real dials",
    "played: corrections",
    "played: Eden on a phone",
    "played: Eden on the dial",
    "played: Eden with real cards",
    "played: finished games reopened",
    "played: late arrivals",
    "played: leavings",
    "played: returns",
    "played: undos and mends left with no reply",
    "played: undos of a mending move",
    "played: undos of a round's move",
)
"""The counts that must be above zero, since a run proves nothing about what never happened."""


def missing(counts: Counter[str]) -> list[str]:
    return [name for name in REQUIRED if not counts[name]]


def played(turns: list[Turn]) -> Counter[str]:
    """What to count for a game. It is read from the history, so only what took effect counts."""
    return Counter(f"played: {kind}" for pair in pairwise(turns) for kind in _kinds(*pair))


def _kinds(before: Turn, turn: Turn) -> Iterator[str]:
    if before.game.over and not turn.game.over:
        yield "finished games reopened"
    if turn.undone:
        mended = turn.undone.move["move"] in MENDS
        yield "undos of a mending move" if mended else "undos of a round's move"
        return
    match turn.game.move:
        case {"move": "bite"}:
            yield "bites of real dials"
        case {"move": "correct"}:
            yield "corrections"
        case {"move": "join", "player": name}:
            yield "returns" if name in before.game.seats else "late arrivals"
        case {"move": "leave"}:
            yield "leavings"
        case {"move": "eden", "player": name, "cards": _}:
            yield "Eden on a phone" if name in WITH_PHONES else "Eden on the dial"
        case {"move": "eden"}:
            yield "Eden with real cards"
        case {"move": "hand-in", "player": name} if name not in WITH_PHONES:
            yield "answers from a hand on the dial"
