"""The step that the current game is waiting on, whichever game it is."""

from appledial.games.dearie.real_dials import State as RealDialsState
from appledial.games.dearie.rules import State as DearieState
from appledial.games.rotten import real_cards
from appledial.players.passing import Passing
from appledial.steps import dearie, hand, real_dials, rotten
from appledial.steps.screens import Screen, show
from appledial.table.table import Table
from appledial.wording import waiting


def current_step(table: Table, passing: Passing) -> Screen | None:
    """`None` if there is no game, or if it is over and has no last bite still to show."""
    game = table.game
    if game is None or (game.state.ending and not game.showing):
        return None
    state = game.state
    if isinstance(state, DearieState):
        return dearie.step(table, game, state)
    if isinstance(state, RealDialsState):
        return real_dials.step(table, game, state)
    if isinstance(state, real_cards.State):
        return rotten.real_cards_step(table, game, state)
    choice = passing.hand_choice()
    if choice and passing.changing_hands:
        return show(None, **waiting.pass_it_on(state.players[choice.seat].name))
    if choice:
        return hand.HandScreens(table, passing, state, choice).current()
    return rotten.dealt_cards_step(table, state)
