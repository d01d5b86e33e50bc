"""Rotten Apples' account of Picker and score, wherever the cards are.

What always holds: until the game ends the Picker is at the table; a round gives one Brown Card,
to its winner or, for Steve's answer, to its Picker; and each player enters Eden once.
"""

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.rotten import birthdays
from appledial.games.seats import Ending, Players

GAME = "rotten-apples"
FEWEST = 2


class Header(seats.Opening, frozen=True, kw_only=True):
    cards: str
    birthdays: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    first: str | None = None


class Round(Struct, frozen=True):
    """A finished round."""

    picker: int
    winner: int | None = None
    steve: bool = False
    void: bool = False
    rolls: tuple[int, ...] = ()
    """With real cards, how far down the deck Steve's cards were."""


class Account(Struct, frozen=True):
    header: Header
    players: Players
    picker: int
    rounds: tuple[Round, ...] = ()
    ending: Ending | None = None

    @property
    def present(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player.present)

    @property
    def winners(self) -> tuple[int, ...]:
        if self.ending in (None, "stopped", "practice"):
            return ()
        most = max(self.players[seat].points for seat in self.present)
        return tuple(seat for seat in self.present if self.players[seat].points == most)


class Accounted(Struct, frozen=True):
    """A state that keeps an account, and reads like the state of any game."""

    account: Account

    @property
    def header(self) -> Header:
        return self.account.header

    @property
    def players(self) -> Players:
        return self.account.players

    @property
    def ending(self) -> Ending | None:
        return self.account.ending

    @property
    def winners(self) -> tuple[int, ...]:
        return self.account.winners

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.account.rounds


def opened(header: Header) -> Account:
    if header.house.no_steve and len(header.players) == FEWEST:
        raise Refused("With no Steve the game needs 3 players, or the Picker has no choice.")
    players = seats.seated(header.players, FEWEST)
    for name in header.birthdays:
        seats.seat_of(players, name)
    return Account(header, players, seats.seat_of(players, _first_picker(header)))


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


def award(account: Account, author: int | None, rolls: tuple[int, ...] = ()) -> Account:
    """The round goes to the author of the chosen answer; `None` is Steve."""
    if author == account.picker:
        name = account.players[account.picker].name
        raise Refused(f"{name} is the Picker, who hands in no answer and cannot be awarded.")
    if author is None and account.header.house.no_steve:
        raise Refused("This game is played with no Steve.")
    winner = account.picker if author is None else author
    players = seats.changed(account.players, winner, points=account.players[winner].points + 1)
    rounds = (*account.rounds, Round(account.picker, winner, author is None, rolls=rolls))
    return _settle(replace(account, players=players, picker=winner, rounds=rounds))


def eden(account: Account, name: str) -> Account:
    seat = seats.seat_of(account.players, name)
    if account.players[seat].eden_used:
        raise Refused(f"{name} has been to the Garden of Eden, which is open once a game.")
    return replace(account, players=seats.changed(account.players, seat, eden_used=True))


def mend(account: Account, move: seats.Mending, in_round: bool) -> Account:
    """Apply a mending move. It has voided the round in play if `rounds` has grown."""
    if isinstance(move, seats.Stop):
        return replace(account, ending="stopped")
    if isinstance(move, seats.Void):
        return cancel_round(account) if in_round else _take_back_award(account)
    if isinstance(move, seats.Correct) and move.poison is not None:
        raise Refused("Rotten Apples has no poison.")
    if isinstance(move, seats.Join) and move.bot:
        raise Refused("Bots play Apple Dearie only.")
    account = replace(account, players=seats.reseat(account.players, move))
    if in_round and not account.players[account.picker].present:
        account = cancel_round(account)
    return account if account.ending == "stopped" else _settle(account)


def cancel_round(account: Account) -> Account:
    return replace(account, rounds=(*account.rounds, Round(account.picker, void=True)))


def next_picker(account: Account) -> Account:
    return _settle(replace(account, picker=(account.picker + 1) % len(account.players)))


def _take_back_award(account: Account) -> Account:
    last = account.rounds[-1] if account.rounds else None
    if last is None or last.void or last.winner is None:
        raise Refused("There is no round to void.")
    points = max(0, account.players[last.winner].points - 1)
    players = seats.changed(account.players, last.winner, points=points)
    rounds = (*account.rounds[:-1], replace(last, void=True))
    return _settle(replace(account, players=players, picker=last.picker, rounds=rounds))


def _settle(account: Account) -> Account:
    picker = seats.first_from(account.players, account.picker, lambda player: player.present)
    return replace(account, picker=picker, ending=_ending(account))


def _ending(account: Account) -> Ending | None:
    if account.header.practice and account.rounds and not account.rounds[-1].void:
        return "practice"
    target = account.header.house.brown_cards_to_win
    if any(account.players[seat].points >= target for seat in account.present):
        return "points"
    return "last-standing" if len(account.present) < FEWEST else None
