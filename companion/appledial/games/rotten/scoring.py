"""Rotten Apples' Picker and score, wherever the cards are.

What always holds: until the game ends the Picker is at the table; a round gives one Brown Card,
to its winner or, for Steve's answer, to its Picker; and each player enters Eden once.
"""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.house import House
from appledial.games.interface import GameState, ScoreName
from appledial.games.rotten import birthdays
from appledial.games.seats import Player, Players

GAME = "rotten-apples"
FEWEST = 2


class Header(seats.Opening, frozen=True, kw_only=True):
    cards: str
    birthdays: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    first: str | None = None

    def renamed(self, rename: Callable[[str], str]) -> "Header":
        return replace(
            self,
            players=tuple(map(rename, self.players)),
            birthdays={rename(name): day for name, day in self.birthdays.items()},
            first=self.first and rename(self.first),
        )

    def without_birthdays(self) -> "Header":
        """The same game, since birthdays only choose the first Picker."""
        return replace(self, first=_first_picker(self), birthdays={})


class MakePicker(seats.Move, frozen=True, tag="picker"):
    """Corrects who the Picker is."""

    player: str


class Give(seats.Correction, frozen=True, tag="give"):
    """Corrects who won a finished round."""

    round: int
    """Counting from 1, void rounds included."""
    to: str | None = None
    """`None` is Steve."""


class Round(Struct, frozen=True):
    """A finished round."""

    picker: int
    winner: int | None = None
    steve: bool = False
    void: bool = False
    rolls: tuple[int, ...] = ()
    """With real cards, how far down the deck Steve's cards were."""
    answered: frozenset[int] = frozenset()
    """The seats that had an answer in it."""


class State(GameState, frozen=True, kw_only=True):
    ROLE = "picker"

    header: Header
    picker: int
    rounds: tuple[Round, ...] = ()

    @property
    def leader(self) -> int:
        return self.picker

    @property
    def targets(self) -> dict[ScoreName, int]:
        return {"points": self.header.house.brown_cards_to_win}

    @property
    def first_in_rematch(self) -> str:
        pickers = (round.picker for round in self.rounds if not round.void)
        return self.players[next(pickers, self.picker)].name

    @property
    def answered(self) -> frozenset[int]:
        """Whose answers the Picker is choosing among."""
        return frozenset(self.living) - {self.picker}

    def scores(self, player: Player) -> dict[str, int]:
        return {"brown_cards": player.points, "eden_used": player.eden_used}


Scored = TypeVar("Scored", bound=State)


def check_choice(players: int, house: House) -> None:
    if house.no_steve and players == FEWEST:
        raise Refused("With no Steve the game needs 3 players, or the Picker has no choice.")


def seated(header: Header) -> tuple[Players, int]:
    """The players at the start, and the first Picker."""
    check_choice(len(header.players), header.house)
    players = seats.seated(header.players, FEWEST)
    for name in header.birthdays:
        seats.seat_of(players, name)
    return players, seats.seat_of(players, _first_picker(header))


def _first_picker(header: Header) -> str:
    nearest = birthdays.nearest(header.birthdays)
    if header.first is not None:
        if nearest and header.first not in nearest and header.first in header.players:
            who = " or ".join(nearest)
            raise Refused(f"The first Picker's birthday must be nearest January 4: {who}.")
        return header.first
    if len(header.birthdays) < len(header.players):
        raise Refused('Name the first Picker with "first", or give every birthday.')
    if len(nearest) > 1:
        tied = " and ".join(nearest)
        raise Refused(f'{tied} tie for nearest January 4: name the first Picker with "first".')
    return nearest[0]


def award(state: Scored, author: int | None, rolls: tuple[int, ...] = ()) -> Scored:
    """The round goes to the author of the chosen answer; `None` is Steve."""
    winner = _winner(state, state.picker, author)
    players = _with_cards(state.players, winner, 1)
    won = Round(state.picker, winner, author is None, rolls=rolls, answered=state.answered)
    rounds = (*state.rounds, won)
    beat = state.beat + 1
    return _settle(replace(state, players=players, picker=winner, rounds=rounds, beat=beat))


def _winner(state: State, picker: int, author: int | None) -> int:
    if author == picker:
        name = state.players[picker].name
        raise Refused(f"{name} is the Picker, who hands in no answer and cannot be awarded.")
    if author is None and state.header.house.no_steve:
        raise Refused("This game is played with no Steve.")
    return picker if author is None else author


def _with_cards(players: Players, seat: int, more: int) -> Players:
    return seats.changed(players, seat, points=max(0, players[seat].points + more))


def give(state: Scored, move: Give) -> Scored:
    """The Brown Card changes hands. So does the next pick, unless that round has begun."""
    rounds = list(state.rounds)
    was = rounds[move.round - 1] if 1 <= move.round <= len(rounds) else None
    if was is None or was.void or was.winner is None:
        raise Refused(f"Nobody has won round {move.round}, so it cannot be given to someone else.")
    author = None if move.to is None else seats.seat_of(state.players, move.to)
    winner = _winner(state, was.picker, author)
    if author is not None and author not in was.answered:
        raise Refused(f"{move.to} had no answer in round {move.round}.")
    if winner == was.winner:
        raise Refused(f"{state.players[winner].name} has round {move.round} already.")
    players = _with_cards(_with_cards(state.players, was.winner, -1), winner, 1)
    rounds[move.round - 1] = replace(was, winner=winner, steve=author is None)
    picks_next = move.round == len(rounds) and not state.in_round
    picker = winner if picks_next else state.picker
    return _settle(replace(state, players=players, picker=picker, rounds=tuple(rounds)))


def make_picker(state: Scored, name: str) -> Scored:
    seat = seats.seat_of(state.players, name)
    if seat == state.picker:
        raise Refused(f"{name} is the Picker already.")
    return replace(state, picker=seat)


def eden(state: Scored, name: str) -> Scored:
    seat = seats.seat_of(state.players, name)
    if state.players[seat].eden_used:
        raise Refused(f"{name} has been to the Garden of Eden, which is open once a game.")
    return replace(state, players=seats.changed(state.players, seat, eden_used=True))


def mend(state: Scored, move: seats.Mending) -> Scored:
    """Apply a mending move. It has voided the round in play if `rounds` has grown."""
    if isinstance(move, seats.Stop):
        return replace(state, ending="stopped")
    if isinstance(move, seats.Void):
        return cancel_round(state) if state.in_round else _take_back_award(state)
    if isinstance(move, seats.Correct) and move.poison is not None:
        raise Refused("Rotten Apples has no poison.")
    if isinstance(move, seats.Join) and move.bot:
        raise Refused("Bots play Apple Dearie only.")
    state = replace(state, players=seats.reseat(state.players, move))
    if state.in_round and not state.players[state.picker].present:
        state = cancel_round(state)
    return state if state.ending == "stopped" else _settle(state)


def cancel_round(state: Scored) -> Scored:
    return replace(state, rounds=(*state.rounds, Round(state.picker, void=True)))


def next_picker(state: Scored) -> Scored:
    return _settle(replace(state, picker=(state.picker + 1) % len(state.players)))


def _take_back_award(state: Scored) -> Scored:
    last = state.rounds[-1] if state.rounds else None
    if last is None or last.void or last.winner is None:
        raise Refused("There is no round to void.")
    players = _with_cards(state.players, last.winner, -1)
    rounds = (*state.rounds[:-1], replace(last, void=True))
    return _settle(replace(state, players=players, picker=last.picker, rounds=rounds))


def _settle(state: Scored) -> Scored:
    picker = seats.first_from(state.players, state.picker, lambda player: player.present)
    return replace(state, picker=picker, ending=state.ending_by_score())
