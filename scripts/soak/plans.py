"""What a table is to play in one game, and the errands that go with it.

An errand is a name from `Mender.errands` or `CardEditor.errands`.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from scripts.soak import Json
from scripts.soak.players import FOUNDERS

GAMES: dict[str, Json] = {
    "Apple Dearie on the dial": {"game": "apple-dearie"},
    "Rotten Apples with real cards": {"game": "rotten-apples"},
    "Rotten Apples on phones, picked on the dial": {"game": "rotten-apples", "phones": True},
    "Apple Dearie with real dials": {"game": "apple-dearie", "real_dials": True},
    "Apple Dearie between dial and phones": {"game": "apple-dearie"},
    "Rotten Apples on phones": {"game": "rotten-apples", "phones": True},
}

# Runs of errands, by weight. With dealt cards only an undo straight after a correction is offered.
_EDITS: dict[tuple[str, ...], int] = {
    ("make-pack", "type-card"): 1,
    ("rename-pack",): 1,
    ("type-card",): 2,
    ("change-card",): 1,
    ("delete-card",): 1,
    ("ban",): 1,
    ("unban",): 1,
    ("guest-adds",): 1,
}
_MENDS: dict[tuple[str, ...], int] = {
    ("undo",): 5,
    ("undo", "undo"): 2,
    ("correct",): 2,
    ("correct", "undo"): 2,
    ("correct-to-win", "undo"): 1,
    ("arrive",): 2,
    ("leave",): 2,
    ("leave", "return"): 1,
    ("return",): 3,
    ("eden",): 2,
}
_MOST_RUNS = 60
"""Runs of errands in one game. Without a limit, their changes would hide a game that is stuck."""


class Plan(NamedTuple):
    game: str
    first: str
    lobby: Sequence[str] = ()
    """Errands before the game starts."""
    opening: Sequence[str] = ()
    """Errands once it has started, while the players wait."""
    during: Sequence[Sequence[str]] = ()
    """Runs of errands at random times while the players play, until the game is over."""
    ending: Sequence[str] = ()
    """Errands when it is first over, which may reopen it."""


def random_plan(game: str, rng: Random) -> Plan:
    def runs(weights: dict[tuple[str, ...], int], count: int) -> list[tuple[str, ...]]:
        return rng.choices(list(weights), list(weights.values()), k=count)

    edits = [errand for run in runs(_EDITS, 3) for errand in run]
    return Plan(
        game,
        first=rng.choice(FOUNDERS),
        lobby=["make-pack", *edits, "guest-adds", "guest-adds"],
        opening=runs(_MENDS, 1)[0],
        during=runs(_EDITS | _MENDS, _MOST_RUNS),
        ending=rng.choice([(), ("guest-adds",), ("undo",), ("reopen",)]),
    )
