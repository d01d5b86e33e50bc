"""What may be mended just now. The dial's menus and the pages offer this, and nothing else."""

from typing import Any

from msgspec.structs import replace

from appledial.errors import Refused, refusal
from appledial.games import seats
from appledial.games.rotten import scoring
from appledial.games.rulebook import Move
from appledial.table.table import Table
from appledial.wording import announcements
from appledial.wording.phrases import Question
from appledial.wording.rotten import who_won


def allowed(table: Table, move: Move) -> bool:
    return not table.locked and not refusal(table.foresee, move)


def question(table: Table, move: Move) -> Question | None:
    """What to ask before a mending move. `None` if it would be refused."""
    try:
        after = table.foresee(move)
    except Refused:
        return None
    asked = announcements.ask(table.current().state, move, after)
    cost = f"{asked.cost} {table.reseating(after)}".strip()
    return None if table.locked else replace(asked, cost=cost)


def undo(table: Table) -> str:
    """What to ask before an undo, from what it takes back. Nothing, if it would be refused."""
    move = None if table.locked else table.undoable()
    if isinstance(move, seats.Rename) and refusal(table.roster.renaming_seat, move.to, move.player):
        return ""  # Someone has taken the old name for the next game.
    if move is None:
        return ""
    cost = "" if table.playing else table.reseating(table.foresee_undo())
    return f"{announcements.brief(table.current().state, move)}? {cost}".strip()


def correctable(table: Table, **field: Any) -> bool:
    """Whether this field of a `Correct` can be set, which is the same for everyone at the table."""
    players = table.game.state.players if table.game else ()
    name = next((player.name for player in players if player.present), "")
    return allowed(table, seats.Correct(name, **field))


def rounds_to_give(table: Table) -> dict[int, str]:
    """Latest first, the rounds whose winner can be corrected, each with who has it now."""
    state = table.game.state if table.game else None
    if not isinstance(state, scoring.State) or not correctable(table, points=0):
        return {}
    numbered = reversed(list(enumerate(state.rounds, start=1)))
    return {number: who_won(state, round) for number, round in numbered if not round.void}


def givings(table: Table, round: int) -> list[scoring.Give]:
    """A move for each player that this round can be given to, and for Steve."""
    names = [player.name for player in table.current().state.players]
    moves = (scoring.Give(round, to) for to in (*names, None))
    return [move for move in moves if allowed(table, move)]
