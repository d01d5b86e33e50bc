"""What the soak keeps for its judges, and the faults that they can find in it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from scripts.soak import Json
from scripts.soak.referee.game import Step

Fault = tuple[str, str]
"""The kind of fault, and the evidence for it."""

LOST = "a move was lost"
TWICE = "a move was made twice"
SECOND_LOOK = "a second roll or look"
BAD_UNDO = "an undo took back what it may not"
LEAK = "a secret showed"
STALL = "a game did not finish"
CRASH = "a program failed"
OFF_THE_SHELF = "the shelf lacks what the edits put there"
ON_THE_SHELF = "the shelf holds what the edits did not leave there"

Outcome = Literal["done", "refused", "unknown"]
"""What a reply said. A message whose reply never came may or may not have taken effect."""


class Event(NamedTuple):
    life: int
    """Which start of the companion the event came from."""
    who: str
    kind: str
    data: Any


class Note(Protocol):
    """Keeps an event for the judge."""

    def __call__(self, who: str, kind: str, data: object, life: int | None = None) -> None: ...


@dataclass
class Request:
    """An undo or a mending move that a page sent. A table has one on its way at a time."""

    move: Json
    """As a record has it, but with marks for cards. An undo has the `game` that the host saw."""
    outcome: Outcome = "unknown"


def miscounts(made: Counter[Step], asked: Counter[Step], done: Counter[Step]) -> list[Fault]:
    """Each deed must be made at least as often as a reply said, and no more than it was asked."""
    lost = [(LOST, f"{deed} was acknowledged, and is not in the record") for deed in done - made]
    extra = [
        (TWICE, f"{deed} was asked for {asked[deed]} time(s), and made {made[deed]}")
        for deed in made - asked
    ]
    return lost + extra
