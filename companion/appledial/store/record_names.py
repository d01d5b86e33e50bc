"""Finding and replacing the players' names in one game's record. Nothing here does I/O.

A seat's name can change during a game, by a `Rename` move, and later moves then use the new name.
So names are not replaced as text. Each one is traced to its seat, and the seat gets the new name.
"""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move
from appledial.games.seats import Players
from appledial.history.summary import Summary
from appledial_languages import verbatim

_FIELDS_THAT_NAME_A_PLAYER = ("player", "to", "eater", "offerer")


def names_in(header: Header, moves: Sequence[Move]) -> set[str]:
    """Return every name that anyone had in this game, at any time."""
    names = set(header.players)
    for move in moves:
        if isinstance(move, seats.Join):
            names.add(move.player)
        elif isinstance(move, seats.Rename):
            names.add(move.to)
    return names


def replace_names(
    header: Header,
    moves: Sequence[Move],
    summary: Summary | None,
    old_keys: Collection[str],
    new_names: Iterator[str],
) -> tuple[Header, list[Move], Summary | None]:
    """Rewrite a game so that it tells the same story with one person's names replaced.

    Each seat whose final name has a `name_key` in `old_keys` takes the next of `new_names`. The
    seat has that name from the start of the game, so its `Rename` moves are dropped.
    """
    seatings = _seatings(header, moves)
    name_by_seat = _choose_names(seatings, old_keys, new_names)

    new_moves: list[Move] = []
    for move, players_after in zip(moves, seatings[1:], strict=True):
        if not isinstance(move, seats.Rename):
            new_moves.append(_rename_in_move(move, players_after, name_by_seat))
        elif _find_seat(players_after, move.to) not in name_by_seat:
            new_moves.append(move)  # This seat's names are not being replaced.
    if summary:
        summary = _rename_in_summary(summary, seatings[-1], name_by_seat)
    header = header.renamed(lambda name: _new_name(name, seatings[0], name_by_seat))
    return header, new_moves, summary


def _seatings(header: Header, moves: Sequence[Move]) -> list[Players]:
    """Return who has each seat at the start, and then after each move.

    Only the moves that change seats are applied. Replaying every game in full would stop play for
    seconds.
    """
    players = seats.starting_players(header.players, fewest=1)
    seatings = [players]
    for move in moves:
        if isinstance(move, seats.SeatMove):
            players = seats.apply_seat_move(players, move)
        seatings.append(players)
    return seatings


def _choose_names(
    seatings: Sequence[Players], old_keys: Collection[str], new_names: Iterator[str]
) -> dict[int, str]:
    """Return the seats that are to have one name for the whole game, each with that name."""
    final_names = [player.name for player in seatings[-1]]
    name_by_seat = {}
    for seat, name in enumerate(final_names):
        if name_key(name) in old_keys:
            name_by_seat[seat] = next(new_names)

    # If another seat ever had one of the old or new names, every seat gets its final name for the
    # whole game. Doing so for that one seat would not be enough, since a third seat may have had
    # its final name earlier on.
    reserved_keys = set(old_keys) | {name_key(name) for name in name_by_seat.values()}
    if _names_of_other_seats(seatings, name_by_seat.keys()) & reserved_keys:
        for seat, name in enumerate(final_names):
            name_by_seat.setdefault(seat, name)
    return name_by_seat


def _names_of_other_seats(seatings: Sequence[Players], except_seats: Collection[int]) -> set[str]:
    """Return the `name_key` of every name that was ever on a seat outside `except_seats`."""
    keys = set()
    for players in set(seatings):
        for seat, player in enumerate(players):
            if seat not in except_seats:
                keys.add(name_key(player.name))
    return keys


def _rename_in_move(move: Move, players: Players, name_by_seat: dict[int, str]) -> Move:
    changes = {}
    for field in _FIELDS_THAT_NAME_A_PLAYER:
        if hasattr(move, field):
            changes[field] = _new_name(getattr(move, field), players, name_by_seat)
    return replace(move, **changes)


def _rename_in_summary(summary: Summary, players: Players, name_by_seat: dict[int, str]) -> Summary:
    def rename(name: str) -> str:
        return _new_name(name, players, name_by_seat)

    return replace(
        summary,
        players=tuple(replace(player, name=rename(player.name)) for player in summary.players),
        winners=tuple(rename(name) for name in summary.winners),
        tallies=tuple(
            replace(tally, player=rename(tally.player), other=rename(tally.other))
            for tally in summary.tallies
        ),
    )


def _new_name(name: str, players: Players, name_by_seat: dict[int, str]) -> str:
    """Return what to call whoever has this name among `players`."""
    if not name:  # Such as the `other` of a tally that is about one player.
        return name
    return name_by_seat.get(_find_seat(players, name), name)


def _find_seat(players: Players, name: str) -> int:
    """Return the seat that has this name, even if its player has left."""
    for seat, player in enumerate(players):
        if player.name == name:
            return seat
    raise Refused(verbatim("The record names someone who is not in its game."))
