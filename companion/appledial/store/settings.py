"""The values in the `settings` table.

Each is stored as JSON, so a field's stored name must not change.
"""

from typing import Literal

from msgspec import Struct, field

from appledial.games.dearie.bots import Skill
from appledial.games.dearie.box import Box, Face
from appledial.games.house import PRINTED, House
from appledial.store.roster import ROSTER_SETTING, Roster
from appledial_languages import Language, language, system_language

Device = Literal["dial", "screen"]


class Preferences(Struct, frozen=True):
    """What the host has chosen for the games to come."""

    house: House = PRINTED
    box: Box | None = None
    """The host's own box of apples for Apple Dearie, or None for the built-in box."""
    box_name: str | None = None
    device: Device = "dial"
    """What the players who have no phone play on."""
    phones: dict[str, bool] = field(default_factory=dict)
    """Whether to play on phones, by a game's `key`. A game is absent until someone has chosen."""
    guests_add: bool = True
    """Whether guests may add cards from their phones."""
    bot_skill: Skill = "gentle"
    """Gentle at first, since a newcomer seldom beats three sharp bots."""
    language: str = ""
    """The code of the table's language. Until someone has chosen, it is the system's."""
    children: bool = False
    """Children are playing, so only packs that are marked for them are dealt."""

    def table_language(self) -> Language:
        if self.language:
            return language(self.language)
        return system_language()


class HalfBite(Struct, frozen=True):
    """With real dials, what the table has been told so far of a bite. Any move clears it."""

    eater: int | None = None
    """The eater's seat, or None if nothing has been told."""
    face: Face | None = None
    """Set only while the table asks who offered the apple."""


class OfferKey(Struct, frozen=True):
    """Tells one offer from the others in a game."""

    round: int
    turn: int
    asked: int
    """The seat that the apple is offered to."""


class Guess(Struct, frozen=True):
    """A guess at "sweet or poison"."""

    offer: OfferKey
    seat: int
    sweet: bool

    def is_right(self, face: Face) -> bool:
        return self.sweet == (face != "skull")


class Guesses(Struct, frozen=True):
    """The guesses in the game that is on the table."""

    made: tuple[Guess, ...] = ()


class DeckCounts(Struct, frozen=True):
    """How many different cards are in play, and how many of them are unseen (never dealt).

    Prompts are Brown Cards, and answers are Green Apples.
    """

    prompts: int = 0
    answers: int = 0
    unseen_prompts: int = 0
    unseen_answers: int = 0

    def __add__(self, other: "DeckCounts") -> "DeckCounts":
        return DeckCounts(
            self.prompts + other.prompts,
            self.answers + other.answers,
            self.unseen_prompts + other.unseen_prompts,
            self.unseen_answers + other.unseen_answers,
        )

    def __sub__(self, other: "DeckCounts") -> "DeckCounts":
        return DeckCounts(
            self.prompts - other.prompts,
            self.answers - other.answers,
            self.unseen_prompts - other.unseen_prompts,
            self.unseen_answers - other.unseen_answers,
        )


class Losses(Struct, frozen=True):
    """What a repair could not save. It is stored until someone acknowledges the notice."""

    kept_in: str = ""
    """The `replaced-N` folder that keeps the damaged file. Empty if none does, as in a restore."""
    games: tuple[int, ...] = ()
    """The ids of the games that were lost."""
    packs: tuple[str, ...] = ()
    """The names of the packs that lost cards."""
    tables_in_doubt: tuple[str, ...] = field(default=(), name="perhaps")
    """The damaged SQL tables for which there is no way to tell which rows are missing."""

    @property
    def is_anything_lost(self) -> bool:
        return bool(self.games or self.packs or self.tables_in_doubt)


TYPES: dict[str, type] = {
    ROSTER_SETTING: Roster,
    "preferences": Preferences,
    "game": int,  # The id of the game on the table, or 0.
    "half_bite": HalfBite,
    "guesses": Guesses,
    "host_key": str,
    "losses": Losses,
    "deck_counts": DeckCounts,
    "builtin_cards": str,  # A digest of the built-in packs as they were last stored.
    "resting_packs": list[str],  # In formats 1 and 2, the built-in packs that were not in play.
}
"""The type of each setting, by its name. A setting that is not listed here is taken for damage."""
