"""The values in the `settings` table. Each is stored as JSON, so its fields keep their names."""

from typing import Literal

from msgspec import Struct, field

from appledial.games.dearie.box import Box
from appledial.games.house import PRINTED, House
from appledial.store.roster import Roster

Device = Literal["dial", "screen"]


class Preferences(Struct, frozen=True):
    house: House = PRINTED
    box: Box | None = None
    box_name: str | None = None
    device: Device = "dial"
    phones: dict[str, bool] = field(default_factory=dict)
    """Whether the table has chosen phones, by the `key` of each game that it has said so for."""
    guests_add: bool = True
    """Whether guests may add cards from their phones."""


class DeckCounts(Struct, frozen=True):
    """The different cards that are in play, and how many of them have never been dealt."""

    prompts: int = 0
    answers: int = 0
    unseen_prompts: int = 0
    unseen_answers: int = 0


class Losses(Struct, frozen=True):
    """What a repair could not save. It is stored until the table has been told."""

    kept_in: str = ""
    """The folder that has the damaged file. Empty if that file is a backup."""
    games: tuple[int, ...] = ()
    packs: tuple[str, ...] = ()
    """The names of those that lost cards."""
    perhaps: tuple[str, ...] = ()
    """Damaged tables of the database for which there is no telling what is missing."""

    @property
    def anything(self) -> bool:
        return bool(self.games or self.packs or self.perhaps)


SHAPES: dict[str, type] = {
    "company": Roster,
    "preferences": Preferences,
    "game": int,  # The number of the game on the table, or 0.
    "host_key": str,
    "losses": Losses,
    "deck_counts": DeckCounts,
    "builtin_cards": str,  # A digest of the built-in packs as they were last stored.
    "resting_packs": list[str],  # In formats 1 and 2, the built-in packs that were not in play.
}
