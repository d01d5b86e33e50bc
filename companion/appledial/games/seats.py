"""Who sits at the table, and the moves that mend mistakes in either game.

What always holds: a seat's number never changes, and a player who leaves keeps the seat, marked
absent, so that coming back restores the score. Names are distinct across all seats.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.house import PRINTED, House
from appledial.games.names import MAX_TYPED, check_free, check_name, name_key

FORMAT = 1
MAX_PLAYERS = 12
MAX_SEATS = 40
"""Those at the table and those who have left it."""

Ending = Literal["points", "last-standing", "no-apples", "practice", "stopped"]
Score = Annotated[int, Meta(ge=0, le=40)]


class Opening(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What the header of every record has."""

    format: int
    game: str
    players: tuple[str, ...]
    house: House = PRINTED
    practice: bool = False


class Player(Struct, frozen=True):
    name: str
    points: int = 0
    """Apples in Apple Dearie, Brown Cards in Rotten Apples."""
    poison: int = 0
    eden_used: bool = False
    present: bool = True
    bot: bool = False


Players = tuple[Player, ...]


class Move(Struct, frozen=True, omit_defaults=True, tag_field="move"):
    pass


class Join(Move, frozen=True, tag="join"):
    player: str
    bot: bool = False


class Leave(Move, frozen=True, tag="leave"):
    player: str


class Rename(Move, frozen=True, tag="rename"):
    player: str
    to: str
    someone_else: bool = False
    """The two names are two people's. That changes nothing in the game."""


class Correct(Move, frozen=True, tag="correct"):
    player: str
    points: Score | None = None
    poison: Score | None = None
    eden_used: bool | None = None


class Void(Move, frozen=True, tag="void"):
    """Cancels the round in play or, between rounds, the one just finished."""


class Stop(Move, frozen=True, tag="stop"):
    """Ends the game with no winner."""


SeatMove = Join | Leave | Rename | Correct
Mending = SeatMove | Void | Stop


def seated(names: Sequence[str], fewest: int, bots: Sequence[str] = ()) -> Players:
    if not fewest <= len(names) <= MAX_PLAYERS:
        raise Refused(f"This game takes {fewest} to {MAX_PLAYERS} players, not {len(names)}.")
    for seat, name in enumerate(names):
        check_name(name)
        check_free(name, names[:seat])
    players = tuple(Player(name, bot=name in bots) for name in names)
    for name in dict.fromkeys(bots):
        seat_of(players, name)
    return players


def seat_of(players: Players, name: str) -> int:
    """The seat of a player who is at the table."""
    for seat, player in enumerate(players):
        if player.name == name:
            if not player.present:
                raise Refused(f"{name} has left the table.")
            return seat
    raise Refused(f"{name[:60]!r} is not a player in this game.")


def changed(players: Players, seat: int, **fields: object) -> Players:
    return (*players[:seat], replace(players[seat], **fields), *players[seat + 1 :])


def first_from(players: Players, seat: int, able: Callable[[Player], bool]) -> int:
    """This seat or the next one round the table whose player is able; failing all, this seat."""
    order = (*range(seat, len(players)), *range(seat))
    return next((other for other in order if able(players[other])), seat % len(players))


class Correction(Move, frozen=True):
    """A move that only one game has, and that mends its score as `Correct` does."""


def check_open(ending: Ending | None, move: Move) -> None:
    """A finished game takes no move, but for mending the mistake that may have finished it."""
    mends = Rename if ending == "stopped" else Rename | Correct | Correction | Void
    comes_back = ending == "last-standing" and isinstance(move, Join)
    if ending and not comes_back and not isinstance(move, mends):
        raise Refused("The game is over.")


def reseat(players: Players, move: SeatMove) -> Players:
    if isinstance(move, Join):
        return _join(players, move.player, move.bot)
    seat = seat_of(players, move.player)
    if isinstance(move, Leave):
        return changed(players, seat, present=False)
    if isinstance(move, Rename):
        check_name(move.to, MAX_TYPED)
        check_free(move.to, (player.name for player in players if player.name != move.player))
        return changed(players, seat, name=move.to)
    given = {"points": move.points, "poison": move.poison, "eden_used": move.eden_used}
    fields = {field: value for field, value in given.items() if value is not None}
    if not fields:
        raise Refused("A correction gives points, poison or eden_used.")
    return changed(players, seat, **fields)


def _join(players: Players, name: str, bot: bool) -> Players:
    check_name(name, MAX_TYPED)
    if sum(player.present for player in players) >= MAX_PLAYERS:
        raise Refused(f"The table is full: {MAX_PLAYERS} players at most.")
    for seat, player in enumerate(players):
        if not player.present and name_key(player.name) == name_key(name):
            return changed(players, seat, name=name, present=True, bot=bot or player.bot)
    check_free(name, (player.name for player in players))
    if len(players) >= MAX_SEATS:
        raise Refused(f"A game can see {MAX_SEATS} different players at most.")
    return (*players, Player(name, bot=bot))
