"""A game's record as JSON Lines, and the result that it comes to."""

from collections.abc import Iterable

import msgspec

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rulebook import Header, Move, State

MAX_MOVES = 20_000


def write(header: Header, moves: Iterable[Move]) -> bytes:
    entries = map(msgspec.json.encode, (header, *moves))
    return b"".join(msgspec.json.format(entry, indent=0) + b"\n" for entry in entries)


def replay(text: str) -> State:
    """Check a record move by move. A refusal names the line, counting the header as line 1."""
    state = None
    # Not splitlines(), which would also cut at a line separator inside a name or a card.
    lines = text.split("\n", MAX_MOVES + 1)
    for number, line in enumerate(lines, start=1):
        try:
            if not line or line.isspace():
                continue
            if number > MAX_MOVES + 1:
                raise Refused(f"A record holds at most {MAX_MOVES:,} moves.")
            if state is None:
                state = rulebook.start(rulebook.decode_header(line))
            else:
                state = rulebook.apply(state, rulebook.decode_move(state.header, line))
        except Refused as refusal:
            raise Refused(f"line {number}: {refusal}") from None
    if state is None:
        raise Refused("line 1: The record is empty; it must begin with a header.")
    return state


def result(state: State) -> dict[str, object]:
    """Where a game stands, in the shape that `replay --json` prints."""
    return {
        "over": state.ending is not None,
        "winners": [state.players[winner].name for winner in state.winners],
        state.ROLE: None if state.ending else state.players[state.leader].name,
        "players": [
            {"name": player.name, **state.scores(player)}
            | ({} if player.present else {"left": True})
            for player in state.players
        ],
    }
