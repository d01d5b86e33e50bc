"""Rewriting a record so that it tells the same game without one player's name."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate, count

from msgspec.structs import replace

from appledial.games import rulebook
from appledial.games.names import name_key
from appledial.games.rulebook import Header, Move, State


def with_alias(
    header: Header, moves: Sequence[Move], name: str, alias: str
) -> tuple[Header, list[Move]]:
    """Hide the name wherever it stands, and any earlier spelling of it in the same seat."""
    states = list(accumulate(moves, rulebook.apply, initial=rulebook.start(header)))
    key, final = name_key(name), states[-1].players
    taken = {name_key(player.name) for state in states for player in state.players}
    spares = (f"{alias}.{number}" if number else alias for number in count())
    free = (spare for spare in spares if name_key(spare) not in taken)
    aliases: dict[int, str] = {}

    def hidden(state: State, old: str) -> str:
        seat = [player.name for player in state.players].index(old)
        if key not in (name_key(old), name_key(final[seat].name)):
            return old
        if seat not in aliases:
            aliases[seat] = next(free)
        return aliases[seat]

    renamed = states[0].renamed_header(partial(hidden, states[0]))
    rewritten = []
    for before, move, after in zip(states, moves, states[1:], strict=False):
        named = {}
        if player := getattr(move, "player", None):
            known = any(seated.name == player for seated in before.players)
            named["player"] = hidden(before if known else after, player)
        if to := getattr(move, "to", None):
            named["to"] = hidden(after, to)
        rewritten.append(replace(move, **named))
    return renamed, rewritten
