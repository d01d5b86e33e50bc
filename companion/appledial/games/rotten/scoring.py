"""The Picker and the score in Rotten Apples, which are the same with real and with dealt cards.

What always holds:

- Until the game ends, the Picker is at the table.
- A round gives one Brown Card: to the author of the chosen answer or, for Steve's, to the Picker.
- Each player can go to the Garden of Eden once.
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
from appledial_languages import msg, verbatim

GAME = "rotten-apples"
FEWEST = 2
"""The fewest players that can start a game."""


class Header(seats.BaseHeader, frozen=True, kw_only=True):
    cards: str
    """The way to play: `real_cards.CARDS` or `dealt_cards.CARDS`."""
    birthdays: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    """Each player's birthday as MM-DD, if it is known."""
    first: str | None = None
    """The name of the first Picker. It can be left out if the birthdays show who that is."""

    def renamed(self, rename: Callable[[str], str]) -> "Header":
        """A copy with every player's name passed through `rename`."""
        header = replace(
            self,
            players=tuple(map(rename, self.players)),
            birthdays={rename(name): day for name, day in self.birthdays.items()},
        )
        if self.first:
            header = replace(header, first=rename(self.first))
        return header

    def without_birthdays(self) -> "Header":
        """A header for the same game that names the first Picker and gives no birthdays."""
        return replace(self, first=_first_picker(self), birthdays={})


class MakePicker(seats.Move, frozen=True, tag="picker"):
    """Corrects who the Picker is."""

    player: str


class Give(seats.GameCorrection, frozen=True, tag="give"):
    """Corrects who won a finished round."""

    round: int
    """The round's number, counting from 1 and including void rounds."""
    to: str | None = None
    """The author of the answer that should have won. `None` is Steve."""


class Round(Struct, frozen=True):
    """The outcome of a finished round."""

    picker: int
    winner: int | None = None
    """The seat that took the Brown Card. `None` if the round was cancelled before an award."""
    steve: bool = False
    """Whether the Picker chose Steve's answer, and so is the winner."""
    void: bool = False
    rolls: tuple[int, ...] = ()
    """With real cards, how far down the deck each of Steve's cards was."""
    answered: frozenset[int] = frozenset()
    """The seats that handed in an answer."""


class State(GameState, frozen=True, kw_only=True):
    """The base of `real_cards.State` and `dealt_state.State`."""

    LEADER_KEY = "picker"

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
        """A rematch begins with the same Picker as this game's first round that counted."""
        for round in self.rounds:
            if not round.void:
                return self.players[round.picker].name
        return self.players[self.picker].name

    @property
    def answered(self) -> frozenset[int]:
        """The seats whose answers the Picker is choosing among."""
        return frozenset(self.living) - {self.picker}

    @property
    def round_just_won(self) -> Round | None:
        """The latest finished round. `None` if it is void, or there is none."""
        if not self.rounds or self.rounds[-1].void:
            return None
        return self.rounds[-1]

    def scores(self, player: Player) -> dict[str, int]:
        return {"brown_cards": player.points, "eden_used": player.eden_used}


AnyState = TypeVar("AnyState", bound=State)


# The start of a game.


def check_picker_has_choice(players: int, house: House) -> None:
    """Refuse a game in which the Picker would have only one answer to choose from."""
    if house.no_steve and players == FEWEST:
        raise Refused(msg("With no Steve the game needs 3 players, or the Picker has no choice."))


def players_and_first_picker(header: Header) -> tuple[Players, int]:
    check_picker_has_choice(len(header.players), header.house)
    players = seats.starting_players(header.players, FEWEST)
    for name in header.birthdays:
        seats.seat_of(players, name)  # Refuses the birthday of someone who is not playing.
    return players, seats.seat_of(players, _first_picker(header))


def _first_picker(header: Header) -> str:
    """The name of the first Picker. Refuses a header that leaves it in doubt or gets it wrong."""
    nearest = birthdays.nearest(header.birthdays)
    if header.first is not None:
        # A name that is not a player's gets a clearer refusal from `seat_of`.
        if nearest and header.first not in nearest and header.first in header.players:
            who = " or ".join(nearest)
            raise Refused(
                verbatim(f"The first Picker's birthday must be nearest January 4: {who}.")
            )
        return header.first
    if len(header.birthdays) < len(header.players):
        raise Refused(verbatim('Name the first Picker with "first", or give every birthday.'))
    if len(nearest) > 1:
        tied = " and ".join(nearest)
        raise Refused(
            verbatim(f'{tied} tie for nearest January 4: name the first Picker with "first".')
        )
    return nearest[0]


# Play.


def award(state: AnyState, author: int | None, rolls: tuple[int, ...] = ()) -> AnyState:
    """Finish the round with the answer of `author`, or of Steve if that is `None`.

    The winner takes the Brown Card, and is the next Picker.
    """
    winner = _round_winner(state, state.picker, author)
    finished = Round(
        picker=state.picker,
        winner=winner,
        steve=author is None,
        rolls=rolls,
        answered=state.answered,
    )
    state = replace(
        state,
        players=_add_brown_cards(state.players, winner, 1),
        picker=winner,
        rounds=(*state.rounds, finished),
        event_count=state.event_count + 1,
    )
    return _update_picker_and_ending(state)


def _round_winner(state: State, picker: int, author: int | None) -> int:
    """The chosen answer scores for its author, and Steve's answer scores for the Picker."""
    if author is None:
        if state.header.house.no_steve:
            raise Refused(msg("This game is played with no Steve."))
        return picker
    if author == picker:
        name = state.players[picker].name
        raise Refused(
            msg("{name} is the Picker, who hands in no answer and cannot be awarded.", name=name)
        )
    return author


def _add_brown_cards(players: Players, seat: int, count: int) -> Players:
    """A negative `count` takes cards away. The score stops at 0."""
    return seats.change_player(players, seat, points=max(0, players[seat].points + count))


def use_eden(state: AnyState, name: str) -> AnyState:
    """Spend a player's one visit to the Garden of Eden."""
    seat = seats.seat_of(state.players, name)
    if state.players[seat].eden_used:
        raise Refused(
            msg("{name} has been to the Garden of Eden, which is open once a game.", name=name)
        )
    return replace(state, players=seats.change_player(state.players, seat, eden_used=True))


def _update_picker_and_ending(state: AnyState) -> AnyState:
    """Call after any change to the scores or to who is present. It can end or reopen the game."""
    picker = seats.first_seat_from(state.players, state.picker, lambda player: player.present)
    return replace(state, picker=picker, ending=state.ending_by_score())


# Voids, corrections, and players who come and go.


def give(state: AnyState, move: Give) -> AnyState:
    """Move a finished round's Brown Card to its right winner.

    If no round has begun since, that winner is also the next Picker.
    """
    rounds = list(state.rounds)
    index = move.round - 1
    if not 0 <= index < len(rounds) or rounds[index].void:
        raise Refused(
            msg(
                "Nobody has won round {round}, so it cannot be given to someone else.",
                round=move.round,
            )
        )
    round = rounds[index]
    assert round.winner is not None

    author = None
    if move.to is not None:
        author = seats.seat_of(state.players, move.to)
    winner = _round_winner(state, round.picker, author)
    name = state.players[winner].name
    if author is not None and author not in round.answered:
        raise Refused(msg("{name} had no answer in round {round}.", name=name, round=move.round))
    if winner == round.winner:
        raise Refused(msg("{name} has round {round} already.", name=name, round=move.round))

    players = _add_brown_cards(state.players, round.winner, -1)
    players = _add_brown_cards(players, winner, 1)
    rounds[index] = replace(round, winner=winner, steve=author is None)
    state = replace(state, players=players, rounds=tuple(rounds))
    if move.round == len(rounds) and not state.in_round:
        state = replace(state, picker=winner)
    return _update_picker_and_ending(state)


def make_picker(state: AnyState, name: str) -> AnyState:
    seat = seats.seat_of(state.players, name)
    if seat == state.picker:
        raise Refused(msg("{name} is the Picker already.", name=name))
    return replace(state, picker=seat)


def pass_picker_on(state: AnyState) -> AnyState:
    """Make the next player round the table the Picker."""
    next_seat = (state.picker + 1) % len(state.players)
    return _update_picker_and_ending(replace(state, picker=next_seat))


def apply_admin_move(state: AnyState, move: seats.AdminMove) -> AnyState:
    """Apply a move that every game has.

    If `rounds` grows, the move has voided the round in play, and the caller must clear its cards.
    """
    if isinstance(move, seats.Stop):
        return replace(state, ending="stopped")
    if isinstance(move, seats.Void):
        if state.in_round:
            return add_void_round(state)
        return _take_back_award(state)
    if isinstance(move, seats.Correct) and move.poison is not None:
        raise Refused(msg("Rotten Apples has no poison."))
    if isinstance(move, seats.Join) and move.bot:
        raise Refused(msg("Bots play Apple Dearie only."))
    state = replace(state, players=seats.apply_seat_move(state.players, move))
    if state.in_round and not state.players[state.picker].present:
        state = add_void_round(state)
    if state.ending == "stopped":
        return state  # Working out the ending again could reopen the game.
    return _update_picker_and_ending(state)


def add_void_round(state: AnyState) -> AnyState:
    """List the round in play as finished and void. The caller must clear its cards."""
    return replace(state, rounds=(*state.rounds, Round(state.picker, void=True)))


def _take_back_award(state: AnyState) -> AnyState:
    """Void the round just finished. Its winner loses the Brown Card, and its Picker picks again."""
    last = state.round_just_won
    if last is None:
        raise Refused(msg("There is no round to void."))
    assert last.winner is not None
    players = _add_brown_cards(state.players, last.winner, -1)
    rounds = (*state.rounds[:-1], replace(last, void=True))
    state = replace(state, players=players, picker=last.picker, rounds=rounds)
    return _update_picker_and_ending(state)
