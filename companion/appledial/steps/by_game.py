"""The step that the game is waiting on, which the dial or a browser can answer."""

from appledial.games.dearie import rules as dearie
from appledial.games.rotten import real_cards
from appledial.steps import dearie as dearie_steps
from appledial.steps import rotten as rotten_steps
from appledial.steps.prompts import Screen
from appledial.table.table import Table


def current(table: Table) -> Screen | None:
    game = table.game
    if game is None:
        return None
    state = game.state
    if isinstance(state, dearie.State):
        return dearie_steps.step(table, game, state)
    if state.ending:
        return None
    if isinstance(state, real_cards.State):
        return rotten_steps.real_step(table, game, state)
    return rotten_steps.phones_step(table, state)
