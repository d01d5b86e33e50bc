"""Rewriting a stored game so that it tells the same story without one person's names."""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move
from appledial.games.seats import Players
from appledial.history.summary import Summary


def with_aliases(
    header: Header,
    moves: Sequence[Move],
    summary: Summary | None,
    keys: Collection[str],
    aliases: Iterator[str],
) -> tuple[Header, list[Move], Summary | None]:
    """A seat that ends under one of the names has an alias throughout, and so is never renamed.

    Anyone else who once had such a name, or the alias, has their last name throughout. Then so
    must everyone, since that last name may have been a third seat's before.
    """
    seatings = list(accumulate(moves, _reseat, initial=seats.seated(header.players, 1)))
    last = [player.name for player in seatings[-1]]
    fixed = {seat: next(aliases) for seat, name in enumerate(last) if name_key(name) in keys}
    held = ((seat, p.name) for players in set(seatings) for seat, p in enumerate(players))
    changing = {*keys, *map(name_key, fixed.values())}
    if any(seat not in fixed and name_key(name) in changing for seat, name in held):
        fixed = dict(enumerate(last)) | fixed

    def shown(players: Players, name: str) -> str:
        return name and fixed.get(_seat(players, name), name)

    rewritten: list[Move] = []
    for move, after in zip(moves, seatings[1:], strict=True):
        if not isinstance(move, seats.Rename):
            named = {key: getattr(move, key) for key in ("player", "to") if hasattr(move, key)}
            rewritten.append(replace(move, **{k: shown(after, v) for k, v in named.items()}))
        elif _seat(after, move.to) not in fixed:
            rewritten.append(move)
    final = seatings[-1]
    if summary:
        summary = replace(
            summary,
            players=tuple(replace(p, name=shown(final, p.name)) for p in summary.players),
            winners=tuple(shown(final, name) for name in summary.winners),
            tallies=tuple(
                replace(tally, player=shown(final, tally.player), other=shown(final, tally.other))
                for tally in summary.tallies
            ),
        )
    return header.renamed(lambda name: shown(seatings[0], name)), rewritten, summary


def names_in(header: Header, moves: Sequence[Move]) -> set[str]:
    """Every name that anyone had in this game, at any time."""
    joined = {move.player for move in moves if isinstance(move, seats.Join)}
    taken = {move.to for move in moves if isinstance(move, seats.Rename)}
    return {*header.players, *joined, *taken}


def _seat(players: Players, name: str) -> int:
    """Whether or not its player has left."""
    for seat, player in enumerate(players):
        if player.name == name:
            return seat
    raise Refused("The record names someone who is not in its game.")


def _reseat(players: Players, move: Move) -> Players:
    """Only the seats are followed: replaying every game would hold the table up for seconds."""
    return seats.reseat(players, move) if isinstance(move, seats.SeatMove) else players
