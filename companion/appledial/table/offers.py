"""What may be mended just now. The dial's menus and the pages offer this, and nothing else."""

from typing import Any

from msgspec.structs import replace

from appledial.errors import Refused, refusal
from appledial.games import seats
from appledial.games.rulebook import Move
from appledial.table.table import Table
from appledial.wording import announcements
from appledial.wording.phrases import Question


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
    if isinstance(move, seats.Rename) and refusal(table.roster.renaming, move.to, move.player):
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
