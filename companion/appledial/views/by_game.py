"""What everyone may know of the game on the table, whichever it is, and a seat of its own cards."""

from typing import Any

from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_state
from appledial.games.seats import seat_of
from appledial.table.game import Game
from appledial.table.recap import Recap
from appledial.views.dearie import dearie_view
from appledial.views.rotten import add_hand, rotten_view
from appledial.views.shapes import DearieView, Outcome, PlayerView, RottenView, SeatView
from appledial.wording import standing
from appledial.wording.by_game import WORDS


def game_view(game: Game, recap: Recap) -> DearieView | RottenView:
    state, words = game.state, WORDS[game.rules.game]
    between = (state.ending and not state.in_round) or game.showing == "bite"
    headline, help = standing.headline(state, game.showing)
    winners = [state.players[seat].name for seat in state.winners]
    outcome = None
    if state.ending:
        outcome = Outcome(winners, state.ending, headline, help, recap.story, recap.tonight)
    shared: dict[str, Any] = {
        "id": game.id,
        "title": words.title,
        "round": max(1, len(state.rounds) + (not between)),
        "round_key": game.round_key,
        "beat": state.beat,
        "practice": state.header.practice,
        "house_rules": words.house_changes(state.header.house),
        "headline": headline,
        "help": help,
        "points_to_win": state.targets["points"],
        "players": [
            PlayerView(
                *(p.name, p.points, p.poison, state.alive(p), p.eden_used, p.bot),
                watching=not state.ending and state.watching(seat),
            )
            for seat, p in enumerate(state.players)
            if p.present
        ],
        "awaited": [state.players[seat].name for seat in state.awaited],
        "outcome": outcome,
    }
    if isinstance(state, dearie.State):
        return dearie_view(game, state, shared)
    return rotten_view(state, shared)


def add_secrets(view: SeatView, game: Game | None, name: str) -> None:
    """Whatever the game lets that seat alone know."""
    if game and isinstance(game.state, dealt_state.State) and not game.state.ending:
        add_hand(view, game.state, seat_of(game.state.players, name))
