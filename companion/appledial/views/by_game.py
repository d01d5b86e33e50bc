"""The public view of the current game, whichever game it is, and what only one seat may see."""

from typing import Any

from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_state
from appledial.games.rulebook import State
from appledial.games.seats import seat_of
from appledial.table import bot_moves
from appledial.table.game import Game
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial.views.dearie import dearie_view, real_dials_view
from appledial.views.rotten import add_hand, rotten_view
from appledial.views.shapes import DearieView, Outcome, PlayerView, RottenView, SeatView
from appledial.wording import coach, narrator, patter, standing
from appledial.wording.by_game import WORDS
from appledial_languages import NOTHING


def game_view(table: Table, recap: Recap) -> DearieView | RottenView:
    game = table.current()
    state = game.state
    words = WORDS[game.rules.game]
    headline, help = standing.headline(state, game.showing)
    outcome = None
    if state.ending:
        winners = [state.players[seat].name for seat in state.winners]
        outcome = Outcome(winners, state.ending, headline, help, recap.story, recap.tonight)
    tip = coach.tip(state)
    common_fields: dict[str, Any] = {
        "id": game.id,
        "title": words.title,
        "round": _round_number(game),
        "round_key": game.round_key,
        "event_count": state.event_count,
        "practice": state.header.practice,
        "house_rules": words.house_changes(state.header.house),
        "headline": headline,
        "help": help,
        "points_to_win": state.targets["points"],
        "players": [_player_view(state, seat) for seat, p in enumerate(state.players) if p.present],
        "awaited": game.awaited_names,
        "outcome": outcome,
        "tip": tip.text if tip else NOTHING,
        "call": narrator.call(state),
        "can_skip_to_end": bot_moves.only_bots_are_left(table),
    }
    if isinstance(state, dearie.State):
        return dearie_view(table, state, common_fields)
    if isinstance(state, real_dials.State):
        return real_dials_view(game, state, common_fields)
    return rotten_view(state, table.settings.language, common_fields)


def _round_number(game: Game) -> int:
    """The round in play. While a bite is shown, and after the game, it is the last one played."""
    state = game.state
    if game.showing == "bite" or (state.ending and not state.in_round):
        return max(1, len(state.rounds))
    return len(state.rounds) + 1


def _player_view(state: State, seat: int) -> PlayerView:
    player = state.players[seat]
    return PlayerView(
        name=player.name,
        points=player.points,
        poison=player.poison,
        alive=state.alive(player),
        eden_used=player.eden_used,
        bot=player.bot,
        watching=not state.ending and state.is_watching(seat),
        temperament=patter.temperament(player.name) if player.bot else NOTHING,
    )


def add_secrets(view: SeatView, game: Game | None, name: str) -> None:
    """Add whatever the game lets only this player know."""
    if game and isinstance(game.state, dealt_state.State) and not game.state.ending:
        add_hand(view, game.state, seat_of(game.state.players, name))
