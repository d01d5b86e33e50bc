"""The step that the game is waiting on, which the dial or a browser can answer."""

from collections.abc import Callable
from typing import Any

from appledial.games import rulebook
from appledial.games.rulebook import Rules
from appledial.steps import dearie, rotten
from appledial.steps.prompts import Screen
from appledial.table.game import Game
from appledial.table.table import Table

_STEPS: dict[Rules, Callable[[Table, Game, Any], Screen | None]] = {
    rulebook.DEARIE: dearie.step,
    rulebook.REAL_CARDS: rotten.real_cards_step,
    rulebook.DEALT_CARDS: rotten.dealt_cards_step,
}


def current_step(table: Table) -> Screen | None:
    game = table.game
    if game is None or (game.state.ending and not game.showing):
        return None
    return _STEPS[game.rules](table, game, game.state)
