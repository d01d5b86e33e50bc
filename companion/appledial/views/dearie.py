"""What everyone may know of a game of Apple Dearie."""

from typing import Any

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Kind
from appledial.table.game import Game
from appledial.views.shapes import AppleView, BiteView, DearieView, RollView
from appledial.wording import dearie as words


def apple_view(kind: Kind, count: int) -> AppleView:
    return AppleView(kind.colour, kind.points, kind.skulls, kind.faces, count)


def dearie_view(game: Game, state: dearie.State, shared: dict[str, Any]) -> DearieView:
    names = [player.name for player in state.players]
    round = None if state.ending else state.round
    turn = round.turn if round else None
    phase = state.phase
    shown = "spin" if game.showing == "reel" else "reveal" if game.showing == "bite" else phase
    return DearieView(
        **shared,
        phase="over" if state.ending else shown,
        poison_limit=state.header.house.poison_limit,
        apples=[apple_view(kind, len(apples)) for kind, apples in dearie.kinds_left(state)],
        apple=apple_view(round.kind, 1) if round else None,
        witch=None if state.ending else names[state.witch],
        held=[names[seat] for seat in round.holders] if round else [],
        offered=names[turn.offered] if turn and turn.offered is not None else None,
        must_eat=dearie.must_eat(state),
        reduction=dearie.reduction(round) if round else 0,
        roll=RollView(state.beat, turn.roll, turn.reduction, turn.steps, words.roll_caption(turn))
        if turn and turn.roll
        else None,
        bite=_bite(state),
    )


def _bite(state: dearie.State) -> BiteView | None:
    last = state.last_bite
    if last is None or last.eaten is None or last.turn.offered is None:
        return None
    eater = state.players[last.turn.offered]
    return BiteView(
        beat=state.beat,
        eater=eater.name,
        witch=state.players[last.turn.witch].name,
        face=last.eaten,
        points=POINTS[last.eaten],
        out=last.eaten == "skull" and state.is_out(eater),
        text=words.bite(state, last),
    )
