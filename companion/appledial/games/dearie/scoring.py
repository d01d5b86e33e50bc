"""The rules of Apple Dearie that hold whether the dials are the table's or real ones.

- A skull poisons, and a good face scores by its colour: `score_bite`, and `box.POINTS`.
- Too much poison puts a player out: `State.is_out`.
- Who is the next witch: `score_bite`.
- Each pass after the first takes one off the roll: `reduction`, and `steps`.
- How the game ends, and who wins: `update_witch_and_ending`, and `GameState.winners`.

What always holds:

- Until the game ends, the witch who begins a round is alive.
- Only a bite, a correction or a void changes a score.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from random import Random
from typing import Protocol, Self, TypeVar

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie.box import POINTS, Face
from appledial.games.interface import GameState, ScoreName
from appledial.games.seats import Player
from appledial_languages import msg, verbatim

GAME = "apple-dearie"
FEWEST = 3
"""The fewest players that can start a game."""


class Header(seats.BaseHeader, frozen=True, kw_only=True):
    first: str
    """The name of the first witch."""
    bots: tuple[str, ...] = ()
    """The names of the players who are bots."""

    def renamed(self, rename: Callable[[str], str]) -> Self:
        """A copy with every player's name passed through `rename`."""
        return replace(
            self,
            players=tuple(map(rename, self.players)),
            bots=tuple(map(rename, self.bots)),
            first=rename(self.first),
        )


class Roll(seats.Move, frozen=True, tag="roll"):
    value: int


class Bite(Protocol):
    """A round that ended with a bite."""

    @property
    def first_witch(self) -> int: ...

    @property
    def eater(self) -> int: ...

    @property
    def face(self) -> Face: ...

    @property
    def offerer(self) -> int | None:
        """The seat that offered the apple to the eater, or `None` if the table does not know."""


class State(GameState, frozen=True, kw_only=True):
    """The base of both ways' states. Each of its `rounds` that is not void is a `Bite`."""

    LEADER_KEY = "witch"

    header: Header
    witch: int

    @property
    @abstractmethod
    def apples_are_gone(self) -> bool:
        """Whether no apple is left, either in the middle or in play."""

    @property
    def bites(self) -> tuple[Bite, ...]:
        """The rounds that count."""
        return tuple(round for round in self.rounds if not round.void)

    @property
    def last_bite(self) -> Bite | None:
        """The round just finished. `None` if it is void, or once the next has begun."""
        if self.in_round or not self.rounds or self.rounds[-1].void:
            return None
        bite: Bite = self.rounds[-1]
        return bite

    @property
    def leader(self) -> int:
        return self.witch

    @property
    def targets(self) -> dict[ScoreName, int]:
        house = self.header.house
        return {"points": house.points_to_win, "poison": house.poison_limit}

    @property
    def first_in_rematch(self) -> str | None:
        """The first witch is whoever ate an apple most recently: the last eater in this game."""
        if not self.bites:
            return None
        return self.players[self.bites[-1].eater].name

    def is_out(self, player: Player) -> bool:
        return player.poison >= self.header.house.poison_limit

    def is_on_last_life(self, seat: int) -> bool:
        """Whether one more skull would put this player out."""
        return self.players[seat].poison + 1 >= self.header.house.poison_limit

    def round_the_table(self, seats: Iterable[int]) -> list[int]:
        """These seats in the order that they sit, starting from the witch."""
        return sorted(seats, key=lambda seat: (seat - self.witch) % len(self.players))

    def scores(self, player: Player) -> dict[str, int]:
        return {"points": player.points, "poison": player.poison, "alive": self.alive(player)}


AnyState = TypeVar("AnyState", bound=State)


# The die.


def roll(dice: Random) -> Roll:
    """Roll the die, and return the move that records the result."""
    return Roll(dice.randint(1, 6))


def check_roll(value: int) -> None:
    if not 1 <= value <= 6:
        raise Refused(verbatim(f"The die has six sides, so it cannot roll {value}."))


def reduction(passes: int) -> int:
    """Each pass after the first takes one off the roll."""
    return max(0, passes - 1)


def steps(roll: int, reduction: int) -> int:
    """How many faces the dial turns."""
    return max(0, roll - reduction)


# The bite, and the ending.


def score_bite(state: AnyState, eater: int, face: Face, offerer: int) -> AnyState:
    """Call once the round is among the state's `rounds`.

    A skull is one poison, and a good face scores by its colour. The eater is the next witch or, if
    the bite puts them out, the player who offered it.
    """
    player = state.players[eater]
    if face == "skull":
        players = seats.change_player(state.players, eater, poison=player.poison + 1)
    else:
        players = seats.change_player(state.players, eater, points=player.points + POINTS[face])
    witch = eater if state.alive(players[eater]) else offerer
    state = replace(state, players=players, witch=witch, event_count=state.event_count + 1)
    return update_witch_and_ending(state)


def take_back_bite(state: AnyState) -> AnyState:
    """Void the round just finished. The witch who picked its apple picks again.

    The eater's score stops at 0, since a correction may have lowered it already.
    """
    bite = state.last_bite
    if bite is None:
        raise Refused(msg("There is no round to void."))
    eater = state.players[bite.eater]
    if bite.face == "skull":
        score = {"poison": max(0, eater.poison - 1)}
    else:
        score = {"points": max(0, eater.points - POINTS[bite.face])}
    players = seats.change_player(state.players, bite.eater, **score)
    rounds = (*state.rounds[:-1], replace(state.rounds[-1], void=True))
    return replace(state, players=players, witch=bite.first_witch, rounds=rounds)


def update_witch_and_ending(state: AnyState) -> AnyState:
    """Call after any change to the scores or to who is alive. It can end or reopen the game.

    The game ends on points, when one player is left, or when no apples are left.
    """
    witch = state.witch
    if not state.in_round:
        witch = seats.first_seat_from(state.players, witch, state.alive)
    ending = state.ending_by_score()
    if ending is None and state.apples_are_gone:
        ending = "no-apples"
    return replace(state, witch=witch, ending=ending)


def apply_seat_move(
    state: AnyState, move: seats.SeatMove, mend_round: Callable[[AnyState], AnyState]
) -> AnyState:
    """`mend_round` fits a round in play to the players who are now alive."""
    if isinstance(move, seats.Correct) and move.eden_used is not None:
        raise Refused(msg("Apple Dearie has no Garden of Eden."))
    state = replace(state, players=seats.apply_seat_move(state.players, move))
    if state.ending == "stopped":
        return state  # Working out the ending again could reopen the game.
    if state.in_round:
        state = mend_round(state)
    return update_witch_and_ending(state)
