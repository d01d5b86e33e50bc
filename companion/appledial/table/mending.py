"""Which undos and corrections are possible just now, and what to ask before making one.

The dial's menus and the pages offer only what this module allows.
"""

from typing import Any

from msgspec.structs import replace

from appledial.errors import Refused, is_accepted
from appledial.games import seats
from appledial.games.rotten import scoring
from appledial.games.rulebook import Move
from appledial.table.game import Game, lineup_change
from appledial.table.table import Table
from appledial.wording import announcements
from appledial.wording.game_words import Question
from appledial.wording.rotten import who_won
from appledial_languages import NOTHING, Message, in_a_row


def _mendable_game(table: Table) -> Game | None:
    """Nothing is offered for a game whose record has been exported."""
    if table.game is None or table.game.exported:
        return None
    return table.game


def is_allowed(table: Table, move: Move) -> bool:
    game = _mendable_game(table)
    return game is not None and is_accepted(game.preview, move)


def question(table: Table, move: Move) -> Question | None:
    """What to ask before a mending move. `None` if the move would be refused."""
    game = _mendable_game(table)
    if game is None:
        return None
    try:
        after = game.preview(move)
    except Refused:
        return None
    asked = announcements.question_for(game.state, move, after)
    lineup_note = lineup_change(game.state, after, table.roster)
    return replace(asked, cost=in_a_row(asked.cost, lineup_note))


def undo_question(table: Table) -> Message:
    """What to ask before an undo. Empty if an undo would be refused."""
    game = _mendable_game(table)
    if game is None:
        return NOTHING
    if game.half_bite_eater:
        return announcements.undo_half_bite(game.half_bite_eater)
    move = game.undoable_move
    if move is None:
        return NOTHING
    if isinstance(move, seats.Rename) and not is_accepted(
        table.roster.with_seat_renamed, move.to, move.player
    ):
        return NOTHING  # Someone has taken the old name for the next game.
    lineup_note = NOTHING
    if game.state.ending:
        lineup_note = lineup_change(game.state, game.undone(table.database).state, table.roster)
    return in_a_row(announcements.undoing(game.state, move).question, lineup_note)


def can_correct(table: Table, **field: Any) -> bool:
    """Whether a `Correct` can set this field. Pass any legal value, such as `points=0`.

    The result is the same for every player, so only the first is tried.
    """
    if table.game is None or not table.game.present_names:
        return False
    anyone = table.game.present_names[0]
    return is_allowed(table, seats.Correct(anyone, **field))


def rounds_to_give(table: Table) -> dict[int, Message]:
    """The rounds whose winner can be corrected, latest first, each with who has won it."""
    if table.game is None:
        return {}
    state = table.game.state
    if not isinstance(state, scoring.State) or not can_correct(table, points=0):
        return {}
    numbered = reversed(list(enumerate(state.rounds, start=1)))
    return {number: who_won(state, round) for number, round in numbered if not round.void}


def ways_to_give(table: Table, round: int) -> list[scoring.Give]:
    """A move for each player that this round can be given to, and one for Steve."""
    moves = [scoring.Give(round, player.name) for player in table.current().state.players]
    moves.append(scoring.Give(round, None))
    return [move for move in moves if is_allowed(table, move)]
