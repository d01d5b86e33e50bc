"""Rotten Apples with real cards, which the players deal and hold themselves.

The rules here never see a card. In a round they are told how many blanks the Brown Card has, they
roll the die for Steve's cards, and they are told whose answer the Picker chose.
"""

from random import Random
from typing import Literal

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.rotten import scoring
from appledial.games.seats import AdminMove
from appledial_languages import verbatim

CARDS = "table"
"""The header's `cards` for this way to play, in which real cards lie on the table."""

Phase = Literal["prompt", "steve", "award", "over"]
Header = scoring.Header


class Prompt(seats.Move, frozen=True, tag="prompt"):
    """The Picker plays a Brown Card with this many blanks."""

    blanks: int


class Steve(seats.Move, frozen=True, tag="steve"):
    """The die says how far down the deck to take each of Steve's cards. A 1 is the top card."""

    rolls: tuple[int, ...]


class Award(seats.Move, frozen=True, tag="award"):
    """The Picker chooses this player's answer."""

    to: str


class AwardSteve(seats.Move, frozen=True, tag="award-steve"):
    """The Picker chooses Steve's answer."""


class Eden(seats.Move, frozen=True, tag="eden"):
    """A player goes to the Garden of Eden, and swaps the cards by hand."""

    player: str


Move = Prompt | Steve | Award | AwardSteve | Eden | scoring.MakePicker | scoring.Give | AdminMove


class State(scoring.State, frozen=True, kw_only=True):
    blanks: int = 0
    """How many blanks the Brown Card has. 0 between rounds, and always with `steve_on_top`."""
    rolls: tuple[int, ...] = ()
    """The rolls for Steve's cards in the round in play."""

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.header.house.steve_on_top:
            # No die is rolled, so the blanks do not matter, and the award is the whole round.
            return "award"
        if not self.blanks:
            return "prompt"
        if self.rolls or self.header.house.no_steve:
            return "award"
        return "steve"

    @property
    def in_round(self) -> bool:
        return self.blanks > 0

    @property
    def neighbour(self) -> int:
        """The seat of the next player after the Picker. That player draws Steve's cards unseen."""
        next_seat = (self.picker + 1) % len(self.players)
        return seats.first_seat_from(self.players, next_seat, lambda player: player.present)


def start(header: Header) -> State:
    players, picker = scoring.players_and_first_picker(header)
    return State(header=header, players=players, picker=picker)


def apply(state: State, move: Move) -> State:
    seats.check_not_over(state.ending, move)
    if isinstance(move, AdminMove):
        return _apply_admin_move(state, move)
    if isinstance(move, Eden):
        return scoring.use_eden(state, move.player)
    if isinstance(move, scoring.MakePicker):
        return scoring.make_picker(state, move.player)
    if isinstance(move, scoring.Give):
        return scoring.give(state, move)
    _check_phase(state, move)
    if isinstance(move, Prompt):
        return _play_brown(state, move.blanks)
    if isinstance(move, Steve):
        return _roll_for_steve(state, move.rolls)
    author = None
    if isinstance(move, Award):
        author = seats.seat_of(state.players, move.to)
    return _clear_round(scoring.award(state, author, state.rolls))


def dealer_move(state: State, rng: Random) -> Steve | None:
    """Roll the die for Steve's cards, if that is due."""
    if state.phase != "steve":
        return None
    return Steve(tuple(rng.randint(1, 6) for _ in range(state.blanks)))


def undoable(move: Move) -> bool:
    """Any move can be undone: the players hold the cards, so no move shows anyone a secret."""
    return True


_MOVES_IN_PHASE: dict[Phase, tuple[type, ...]] = {
    "prompt": (Prompt,),
    "steve": (Steve,),
    "award": (Award, AwardSteve),
}
_DUTY_IN_PHASE: dict[Phase, str] = {
    "prompt": "a round begins with a Brown Card (prompt)",
    "steve": "the die must be rolled for Steve's draw (steve)",
    "award": "the Picker must award the round",
}


def _check_phase(state: State, move: Move) -> None:
    """Refuse a move that is out of order, and say which move is due."""
    if not isinstance(move, _MOVES_IN_PHASE[state.phase]):
        duty = _DUTY_IN_PHASE[state.phase]
        raise Refused(
            verbatim(f"A move of {move.__struct_config__.tag!r} is out of order: {duty}.")
        )


def _play_brown(state: State, blanks: int) -> State:
    if blanks not in (1, 2):
        raise Refused(verbatim(f"A Brown Card has one or two blanks, not {blanks}."))
    return replace(state, blanks=blanks)


def _roll_for_steve(state: State, rolls: tuple[int, ...]) -> State:
    if len(rolls) != state.blanks:
        raise Refused(
            verbatim(f"Steve takes one roll for each blank, and there are {state.blanks}.")
        )
    if not all(1 <= roll <= 6 for roll in rolls):
        raise Refused(verbatim("The die has six sides, so each roll is 1 to 6."))
    return replace(state, rolls=rolls, event_count=state.event_count + 1)


def _apply_admin_move(before: State, move: AdminMove) -> State:
    state = scoring.apply_admin_move(before, move)
    round_was_voided = len(state.rounds) > len(before.rounds)
    if round_was_voided:
        return _clear_round(state)
    return state


def _clear_round(state: State) -> State:
    return replace(state, blanks=0, rolls=())
