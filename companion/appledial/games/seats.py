"""The players of a game, and the moves that both games share, such as joining and correcting.

What always holds:

- A seat is an index into a game's players, and a player's seat never changes.
- A player who leaves keeps the seat, marked as not present, so coming back restores the score.
- No two seats have the same name.
"""

from collections.abc import Callable, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.house import PRINTED, House
from appledial.games.names import MAX_TYPED, check_free, check_name, name_key
from appledial_languages import msg, plural, verbatim

FORMAT = 1
"""The version of the record format, which every header gives."""
MAX_PLAYERS = 12
"""The most players at the table at once."""
MAX_SEATS = 40
"""The most players in one game, counting those who have left."""
TABLE_IS_FULL = plural(
    "The table is full: {count} player at most.",
    "The table is full: {count} players at most.",
    MAX_PLAYERS,
)

Ending = Literal["points", "last-standing", "no-apples", "practice", "stopped"]
Score = Annotated[int, Meta(ge=0, le=40)]


class BaseHeader(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The fields that the header of every record has."""

    format: int
    game: str
    players: tuple[str, ...]
    house: House = PRINTED
    practice: bool = False
    """A practice game lasts one round, and nobody wins it."""


class Player(Struct, frozen=True):
    name: str
    points: int = 0
    """Points from apples in Apple Dearie, or Brown Cards in Rotten Apples."""
    poison: int = 0
    eden_used: bool = False
    present: bool = True
    """False once the player has left the table."""
    bot: bool = False


Players = tuple[Player, ...]


class Move(Struct, frozen=True, omit_defaults=True, tag_field="move"):
    """The base of every move. A record gives a move's tag under the key `move`."""


class Join(Move, frozen=True, tag="join"):
    """Seats a new player, or brings back one who left."""

    player: str
    bot: bool = False


class Leave(Move, frozen=True, tag="leave"):
    player: str


class Rename(Move, frozen=True, tag="rename"):
    player: str
    to: str
    someone_else: bool = False
    """Whether the new name is a different person's. The rules ignore this.

    If it is set, the old name keeps its past games and its waiting cards.
    """


class Correct(Move, frozen=True, tag="correct"):
    """Sets a player's scores. A field that is `None` leaves that score as it is."""

    player: str
    points: Score | None = None
    poison: Score | None = None
    eden_used: bool | None = None


class GameCorrection(Move, frozen=True):
    """The base of a correction that only one game has. It is allowed after the game has ended."""


class Void(Move, frozen=True, tag="void"):
    """Cancels the round in play or, between rounds, the one just finished."""


class Stop(Move, frozen=True, tag="stop"):
    """Ends the game with no winner."""


SeatMove = Join | Leave | Rename | Correct
"""The moves that change one player."""
AdminMove = SeatMove | Void | Stop
"""The moves that every game has, which manage the game and are not a turn in it."""


def starting_players(names: Sequence[str], fewest: int, bots: Sequence[str] = ()) -> Players:
    """The players at the start of a game. Refuses a bad name, or too few or too many names."""
    if not fewest <= len(names) <= MAX_PLAYERS:
        raise Refused(
            verbatim(f"This game takes {fewest} to {MAX_PLAYERS} players, not {len(names)}.")
        )
    for seat, name in enumerate(names):
        check_name(name)
        check_free(name, names[:seat])
    players = tuple(Player(name, bot=name in bots) for name in names)
    for name in dict.fromkeys(bots):
        seat_of(players, name)  # Refuses a bot that is not one of the players.
    return players


def seat_of(players: Players, name: str) -> int:
    """The seat of the player with this name. Refuses a name that is unknown or has left."""
    for seat, player in enumerate(players):
        if player.name == name:
            if not player.present:
                raise Refused(msg("{name} has left the table.", name=name))
            return seat
    raise Refused(msg("{name} is not a player in this game.", name=repr(name[:60])))


def change_player(players: Players, seat: int, **fields: object) -> Players:
    """A copy of `players` in which the player at `seat` has these fields."""
    return (*players[:seat], replace(players[seat], **fields), *players[seat + 1 :])


def first_seat_from(players: Players, start: int, can_play: Callable[[Player], bool]) -> int:
    """The first seat round the table from `start` whose player can play, or else `start`."""
    for offset in range(len(players)):
        seat = (start + offset) % len(players)
        if can_play(players[seat]):
            return seat
    return start


def check_not_over(ending: Ending | None, move: Move) -> None:
    """Refuse a move in a finished game, except a rename or a move that may reopen the game."""
    if ending is None or isinstance(move, Rename):
        return
    if ending != "stopped" and isinstance(move, Correct | GameCorrection | Void):
        return
    if ending == "last-standing" and isinstance(move, Join):
        return
    raise Refused(msg("The game is over."))


def apply_seat_move(players: Players, move: SeatMove) -> Players:
    """The players after a join, a leave, a rename or a correction."""
    if isinstance(move, Join):
        return _join(players, move)
    seat = seat_of(players, move.player)
    if isinstance(move, Leave):
        return change_player(players, seat, present=False)
    if isinstance(move, Rename):
        check_name(move.to, MAX_TYPED)
        check_free(move.to, (player.name for player in players if player.name != move.player))
        return change_player(players, seat, name=move.to)
    return _correct(players, seat, move)


def _join(players: Players, move: Join) -> Players:
    name = move.player
    check_name(name, MAX_TYPED)
    present = [player for player in players if player.present]
    if len(present) >= MAX_PLAYERS:
        raise Refused(TABLE_IS_FULL)
    for seat, player in enumerate(players):
        is_coming_back = not player.present and name_key(player.name) == name_key(name)
        if is_coming_back:
            return change_player(players, seat, name=name, present=True, bot=move.bot or player.bot)
    check_free(name, (player.name for player in players))
    if len(players) >= MAX_SEATS:
        raise Refused(
            plural(
                "A game can see {count} player at most.",
                "A game can see {count} different players at most.",
                MAX_SEATS,
            )
        )
    return (*players, Player(name, bot=move.bot))


def _correct(players: Players, seat: int, move: Correct) -> Players:
    fields = {"points": move.points, "poison": move.poison, "eden_used": move.eden_used}
    given = {field: value for field, value in fields.items() if value is not None}
    if not given:
        raise Refused(verbatim("A correction gives points, poison or eden_used."))
    return change_player(players, seat, **given)
