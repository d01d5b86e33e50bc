"""What everyone may know of a game of Apple Dearie."""

from typing import Any

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Kind
from appledial.table.game import Game
from appledial.views.shapes import AppleView, BiteView, DeariePhase, DearieView, RollView
from appledial.wording import dearie as words


def apple_view(kind: Kind, count: int) -> AppleView:
    return AppleView(kind.colour, kind.points, kind.skulls, kind.faces, count)


def dearie_view(game: Game, state: dearie.State, common_fields: dict[str, Any]) -> DearieView:
    view = DearieView(
        **common_fields,
        phase=_phase(game, state),
        poison_limit=state.header.house.poison_limit,
        apples=[apple_view(kind, len(apples)) for kind, apples in dearie.kinds_left(state)],
        apple=None,
        witch=None,
        held=[],
        offered=None,
        must_eat=dearie.must_eat(state),
        reduction=0,
        roll=None,
        bite=_bite(state),
    )
    if not state.ending:
        view.witch = state.players[state.witch].name
        if state.round:
            _add_round(view, state, state.round)
    return view


def _phase(game: Game, state: dearie.State) -> DeariePhase:
    """The rules move on at once. The page stays on a spin or a bite until it has been seen."""
    if state.ending:
        return "over"
    if game.showing == "reel":
        return "spin"
    if game.showing == "bite":
        return "reveal"
    return state.phase


def _add_round(view: DearieView, state: dearie.State, round: dearie.Round) -> None:
    turn = round.turn
    view.apple = apple_view(round.kind, 1)
    view.held = [state.players[seat].name for seat in round.holders]
    view.reduction = dearie.reduction(round)
    if turn.offered is not None:
        view.offered = state.players[turn.offered].name
    if turn.roll:
        caption = words.roll_caption(turn)
        view.roll = RollView(state.event_count, turn.roll, turn.reduction, turn.steps, caption)


def _bite(state: dearie.State) -> BiteView | None:
    last = state.last_bite
    if last is None or last.eaten is None or last.turn.offered is None:
        return None
    eater = state.players[last.turn.offered]
    return BiteView(
        event_count=state.event_count,
        eater=eater.name,
        witch=state.players[last.turn.witch].name,
        face=last.eaten,
        points=POINTS[last.eaten],
        out=last.eaten == "skull" and state.is_out(eater),
        text=words.bite_result(state, last),
    )
