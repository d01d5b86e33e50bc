"""Apple Dearie with real dials, which the players pick, turn and pass themselves.

The rules here never see an apple or an offer. They are told each bite, and when no apples are left.
Under the house rule `dial_rolls` they are also told each roll, and every roll of a round but its
first follows a pass. `scoring.py` does the rest.

What always holds: a round names who offered its apple only if the table was told, or if nobody else
could have.
"""

from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie import scoring
from appledial.games.dearie.box import Face
from appledial.games.dearie.scoring import Roll
from appledial.games.seats import AdminMove
from appledial_languages import msg, verbatim

DIALS = "table"
"""The header's `dials` for this way to play, in which real dials lie on the table."""
NO_BOTS = msg("Bots cannot hold real dials.")

Phase = Literal["eat", "over"]


class Header(scoring.Header, frozen=True, kw_only=True):
    dials: str


class Bite(seats.Move, frozen=True, tag="bite"):
    eater: str
    face: Face
    offerer: str | None = field(default=None, name="from")
    """Who offered the apple last. If the bite puts the eater out, this is the next witch."""


class NoApples(seats.Move, frozen=True, tag="no-apples"):
    """The middle of the table is empty."""


Move = Roll | Bite | NoApples | AdminMove


class Round(Struct, frozen=True):
    """A round that ended with a bite, as in `scoring.Bite`."""

    first_witch: int
    eater: int
    face: Face
    offerer: int | None
    void: bool = False


class CancelledRound(Struct, frozen=True):
    """A round that was voided after a roll, and before any bite."""

    void: bool = True


class State(scoring.State, frozen=True, kw_only=True):
    """`witch` is the round's first witch. The table is not told who holds the apple after her."""

    header: Header
    rounds: tuple[Round | CancelledRound, ...] = ()
    rolls: tuple[int, ...] = ()
    """The rolls of the round in play."""
    askable: frozenset[int] = frozenset()
    """Every seat that could eat at any of those rolls. One that has gone may have passed first."""
    told_no_apples: bool = False

    @property
    def phase(self) -> Phase:
        return "over" if self.ending else "eat"

    @property
    def in_round(self) -> bool:
        return bool(self.rolls)

    @property
    def apples_are_gone(self) -> bool:
        return self.told_no_apples

    @property
    def passes(self) -> int:
        return max(0, len(self.rolls) - 1)

    @property
    def reduction(self) -> int:
        """What the passes take off the latest roll."""
        return scoring.reduction(self.passes)

    @property
    def eaters(self) -> tuple[int, ...]:
        """The seats that can eat this round's apple.

        The first witch has held it. But under the house rule `offer_back`, the second of only two
        players can offer it back to her.
        """
        if self.header.house.offer_back and len(self.living) == 2:
            return self.living
        return tuple(seat for seat in self.living if seat != self.witch)

    @property
    def can_roll(self) -> bool:
        """Each roll leads to an offer, and the last player who can be asked must eat."""
        if not self.header.house.dial_rolls:
            return False
        return len(self.rolls) < len(self.askable.union(self.eaters))

    def offerers(self, eater: int) -> tuple[int, ...]:
        """The seats that could have offered the apple to this eater."""
        others = tuple(seat for seat in self.living if seat != eater)
        someone_has_gone = not self.askable.issubset(self.living)
        if not self.rolls or someone_has_gone or len(others) == 1:
            return others
        if self.passes == 0:
            return (self.witch,)
        return tuple(seat for seat in others if seat != self.witch)

    def must_ask_who_offered(self, eater: int, face: Face) -> bool:
        """Who offered matters only if the bite puts the eater out, when they are the next witch."""
        puts_out = face == "skull" and self.is_on_last_life(eater)
        return puts_out and len(self.offerers(eater)) > 1


def start(header: Header) -> State:
    if header.bots:
        raise Refused(NO_BOTS)
    players = seats.starting_players(header.players, scoring.FEWEST)
    return State(header=header, players=players, witch=seats.seat_of(players, header.first))


def apply(state: State, move: Move) -> State:
    seats.check_not_over(state.ending, move)
    match move:
        case Roll():
            return _roll(state, move.value)
        case Bite():
            return _bite(state, move)
        case NoApples():
            return _no_apples(state)
        case seats.Stop():
            return replace(state, ending="stopped")
        case seats.Void():
            return _void(state)
        case seats.Join(bot=True):
            raise Refused(NO_BOTS)
    return scoring.apply_seat_move(state, move, _cancel_round_if_witch_has_gone)


def undoable(move: Move) -> bool:
    """Any move can be undone: the players hold the dials, so no move shows anyone a secret."""
    return True


def _roll(state: State, value: int) -> State:
    if not state.header.house.dial_rolls:
        raise Refused(verbatim("With real dials, a roll needs the house rule dial_rolls."))
    if not state.can_roll:
        raise Refused(
            verbatim("There can be no more rolls: the last player who can be asked must eat.")
        )
    scoring.check_roll(value)
    return replace(
        state,
        rolls=(*state.rolls, value),
        askable=state.askable.union(state.eaters),
        event_count=state.event_count + 1,
    )


def _bite(state: State, move: Bite) -> State:
    eater = seats.seat_of(state.players, move.eater)
    if eater not in state.living:
        raise Refused(verbatim(f"{move.eater} is out, and so cannot eat."))
    if eater not in state.eaters:
        raise Refused(
            verbatim(f"{move.eater} is this round's first witch, and so cannot eat its apple.")
        )
    offerer = _known_offerer(state, eater, move.offerer)
    state = _end_round(state, Round(state.witch, eater, move.face, offerer))
    return scoring.score_bite(state, eater, move.face, state.witch if offerer is None else offerer)


def _known_offerer(state: State, eater: int, name: str | None) -> int | None:
    possible = state.offerers(eater)
    if name is None:
        return possible[0] if len(possible) == 1 else None
    offerer = seats.seat_of(state.players, name)
    if offerer == eater:
        raise Refused(verbatim(f"{name} ate the apple, and so cannot also have offered it."))
    if offerer not in state.living:
        raise Refused(verbatim(f"{name} is out, and so cannot have offered the apple."))
    if offerer not in possible:
        raise Refused(verbatim(f"By this round's rolls, {name} cannot have offered the apple."))
    return offerer


def _no_apples(state: State) -> State:
    if state.header.practice:
        raise Refused(
            verbatim("A practice round ends with its bite, so the apples cannot run out.")
        )
    state = replace(state, told_no_apples=True, rolls=(), askable=frozenset())
    return scoring.update_witch_and_ending(state)


def _void(state: State) -> State:
    if state.in_round:
        return scoring.update_witch_and_ending(_end_round(state, CancelledRound()))
    return scoring.update_witch_and_ending(scoring.take_back_bite(state))


def _end_round(state: State, round: Round | CancelledRound) -> State:
    return replace(state, rounds=(*state.rounds, round), rolls=(), askable=frozenset())


def _cancel_round_if_witch_has_gone(state: State) -> State:
    """Someone else becomes the first witch, so the count of passes must begin again."""
    if state.witch in state.living:
        return state
    return _end_round(state, CancelledRound())
