"""Writing and replaying a game's record, which is JSON Lines: a header, then one move a line."""

from collections.abc import Iterable

import msgspec

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rulebook import Header, Move, State
from appledial_languages import verbatim

MAX_MOVES = 20_000


def write(header: Header, moves: Iterable[Move]) -> bytes:
    entries = map(msgspec.json.encode, (header, *moves))
    # An indent of 0 keeps an entry on one line, with a space after each comma and colon.
    return b"".join(msgspec.json.format(entry, indent=0) + b"\n" for entry in entries)


def replay(text: str) -> State:
    """Check a record move by move, and return the state that it ends in.

    A refusal names the line at fault, counting the header as line 1.
    """
    state = None
    max_lines = MAX_MOVES + 1
    # Not splitlines(), which would also cut at a line separator inside a name or a card.
    lines = text.split("\n", max_lines)
    for number, line in enumerate(lines, start=1):
        if not line or line.isspace():
            continue
        try:
            if number > max_lines:
                raise Refused(verbatim(f"A record holds at most {MAX_MOVES:,} moves."))
            if state is None:
                state = rulebook.start(rulebook.decode_header(line))
            else:
                state = rulebook.apply(state, rulebook.decode_move(state.header, line))
        except Refused as refusal:
            raise Refused(verbatim(f"line {number}: {refusal}")) from None
    if state is None:
        raise Refused(verbatim("line 1: The record is empty; it must begin with a header."))
    return state


def result(state: State) -> dict[str, object]:
    """Where a game stands, in the shape that `replay --json` prints."""
    leader = None
    if not state.ending:
        leader = state.players[state.leader].name
    players = []
    for player in state.players:
        entry: dict[str, object] = {"name": player.name, **state.scores(player)}
        if not player.present:
            entry["left"] = True
        players.append(entry)
    return {
        "over": state.ending is not None,
        "winners": [state.players[seat].name for seat in state.winners],
        state.LEADER_KEY: leader,
        "players": players,
    }
