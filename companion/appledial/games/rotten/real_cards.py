"""Rotten Apples with real cards: the order of a round. The cards stay on the table."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.rotten import scoring
from appledial.games.seats import Mending

CARDS = "table"

Phase = Literal["prompt", "steve", "award", "over"]
Header = scoring.Header


class Prompt(seats.Move, frozen=True, tag="prompt"):
    blanks: int


class Steve(seats.Move, frozen=True, tag="steve"):
    rolls: tuple[int, ...]


class Award(seats.Move, frozen=True, tag="award"):
    to: str


class AwardSteve(seats.Move, frozen=True, tag="award-steve"):
    pass


class Eden(seats.Move, frozen=True, tag="eden"):
    player: str


Move = Prompt | Steve | Award | AwardSteve | Eden | scoring.MakePicker | scoring.Give | Mending


class State(scoring.State, frozen=True, kw_only=True):
    blanks: int = 0
    """Of the Brown Card in play; 0 between rounds, and if Steve takes the top cards."""
    rolls: tuple[int, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.header.house.steve_on_top:  # No die, so the blanks do not matter.
            return "award"
        if not self.blanks:
            return "prompt"
        return "award" if self.rolls or self.header.house.no_steve else "steve"

    @property
    def in_round(self) -> bool:
        return self.blanks > 0

    @property
    def neighbour(self) -> int:
        """Who draws Steve's cards, so that the Picker cannot follow them."""
        after = (self.picker + 1) % len(self.players)
        return seats.first_from(self.players, after, lambda player: player.present)


def start(header: Header) -> State:
    players, picker = scoring.seated(header)
    return State(header=header, players=players, picker=picker)


_ORDER: dict[Phase, tuple[tuple[type, ...], str]] = {
    "prompt": ((Prompt,), "a round begins with a Brown Card (prompt)"),
    "steve": ((Steve,), "the die must be rolled for Steve's draw (steve)"),
    "award": ((Award, AwardSteve), "the Picker must award the round"),
}


def apply(state: State, move: Move) -> State:
    seats.check_open(state.ending, move)
    if isinstance(move, Mending):
        mended = scoring.mend(state, move)
        return _cleared(mended) if len(mended.rounds) > len(state.rounds) else mended
    if isinstance(move, Eden):
        return scoring.eden(state, move.player)
    if isinstance(move, scoring.MakePicker):
        return scoring.make_picker(state, move.player)
    if isinstance(move, scoring.Give):
        return scoring.give(state, move)
    allowed, duty = _ORDER[state.phase]
    if not isinstance(move, allowed):
        raise Refused(f"A move of {move.__struct_config__.tag!r} is out of order: {duty}.")
    if isinstance(move, Prompt):
        if move.blanks not in (1, 2):
            raise Refused(f"A Brown Card has one or two blanks, not {move.blanks}.")
        return replace(state, blanks=move.blanks)
    if isinstance(move, Steve):
        if len(move.rolls) != state.blanks:
            raise Refused(f"Steve takes one roll for each blank, and there are {state.blanks}.")
        if not all(1 <= roll <= 6 for roll in move.rolls):
            raise Refused("The die has six sides, so each roll is 1 to 6.")
        return replace(state, rolls=move.rolls, beat=state.beat + 1)
    author = seats.seat_of(state.players, move.to) if isinstance(move, Award) else None
    return _cleared(scoring.award(state, author, state.rolls))


def _cleared(state: State) -> State:
    return replace(state, blanks=0, rolls=())


def dealer_move(state: State, rng: Random) -> Steve | None:
    if state.phase != "steve":
        return None
    return Steve(tuple(rng.randint(1, 6) for _ in range(state.blanks)))


def undoable(move: Move) -> bool:
    """The cards are on the table, so no move here shows anyone a secret."""
    return True
