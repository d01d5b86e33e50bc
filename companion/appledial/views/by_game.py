"""What everyone may know of the game on the table, whichever it is."""

from typing import Any

from appledial.games import house
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_cards
from appledial.games.rulebook import State
from appledial.table.table import Game
from appledial.views.dearie import dearie_view
from appledial.views.rotten import rotten_view
from appledial.views.shapes import DearieView, Outcome, PlayerView, RottenView
from appledial.wording import announcements as narration


def game_view(game: Game) -> DearieView | RottenView:
    state = game.state
    changes = house.dearie_changes if isinstance(state, dearie.State) else house.rotten_changes
    between = (state.ending and not narration.in_round(state)) or game.showing == "bite"
    shared: dict[str, Any] = {
        "id": game.id,
        "round": max(1, len(state.rounds) + (not between)),
        "round_key": game.round_key,
        "practice": state.header.practice,
        "house_rules": changes(state.header.house),
        "players": [_player(state, seat) for seat, p in enumerate(state.players) if p.present],
        "outcome": _outcome(state),
    }
    if isinstance(state, dearie.State):
        return dearie_view(game, state, shared)
    return rotten_view(state, shared)


def _player(state: State, seat: int) -> PlayerView:
    player, alive, watching = state.players[seat], True, False
    if isinstance(state, dearie.State):
        alive = state.alive(player)
        watching = alive and state.round is not None and seat not in state.round.askable
    elif isinstance(state, dealt_cards.State) and state.round:
        watching = seat != state.account.picker and seat not in state.round.playing
    name, points, poison = player.name, player.points, player.poison
    return PlayerView(name, points, poison, alive, player.eden_used, player.bot, watching)


def _outcome(state: State) -> Outcome | None:
    if state.ending is None:
        return None
    winners = [state.players[seat].name for seat in state.winners]
    return Outcome(winners, state.ending, *narration.verdict(state))
