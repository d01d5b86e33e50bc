"""What everyone may know of a game of Apple Dearie."""

from typing import Any

from appledial.games.dearie import real_dials, scoring
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Kind
from appledial.table import guesses
from appledial.table.game import Game
from appledial.table.table import Table
from appledial.views.shapes import (
    AppleView,
    BiteView,
    DeariePhase,
    DearieView,
    Guessed,
    RemarkView,
    RollView,
)
from appledial.wording import patter
from appledial.wording.bites import bite_result, roll_caption
from appledial.wording.guesses import who_guessed
from appledial.wording.real_dials import half_bite_headline


def apple_view(kind: Kind, count: int) -> AppleView:
    return AppleView(kind.colour, kind.points, kind.skulls, kind.faces, count)


def dearie_view(table: Table, state: dearie.State, common_fields: dict[str, Any]) -> DearieView:
    view = DearieView(
        **common_fields,
        phase=_phase(table.current(), state),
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
    if said := patter.remark(state):
        view.remark = RemarkView(said.text, said.quoted)
    if view.bite:
        view.bite.guesses = _guesses(table, state)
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


def _guesses(table: Table, state: dearie.State) -> list[Guessed]:
    """Who guessed what at the last bite. Those who were right come first."""
    made = guesses.at_bite(table, state, len(state.rounds) - 1)
    face = state.rounds[-1].face
    groups = []
    for right in (True, False):
        alike = [guess for guess in made if guess.is_right(face) == right]
        if alike:
            names = [state.players[guess.seat].name for guess in alike]
            groups.append(Guessed(who_guessed(names, alike[0].sweet), right))
    return groups


def _add_round(view: DearieView, state: dearie.State, round: dearie.Round) -> None:
    turn = round.turn
    view.apple = apple_view(round.kind, 1)
    view.held = [state.players[seat].name for seat in round.holders]
    view.reduction = dearie.reduction(round)
    if turn.offered is not None:
        view.offered = state.players[turn.offered].name
    if turn.roll:
        view.roll = _roll(state, turn.roll, turn.reduction)


def real_dials_view(
    game: Game, state: real_dials.State, common_fields: dict[str, Any]
) -> DearieView:
    view = DearieView(
        **common_fields,
        phase=state.phase,
        poison_limit=state.header.house.poison_limit,
        apples=[],
        apple=None,
        witch=None,
        held=[],
        offered=None,
        must_eat=False,
        reduction=0,
        roll=None,
        bite=_bite(state),
        real_dials=True,
    )
    if state.ending:
        return view
    view.witch = state.players[state.witch].name
    if state.rolls:
        view.reduction = state.reduction
        view.roll = _roll(state, state.rolls[-1], state.reduction)
    view.eater = game.half_bite_eater
    if view.eater:
        view.headline, view.help = half_bite_headline(view.eater, game.half_bite.face)
    return view


def _roll(state: scoring.State, value: int, reduction: int) -> RollView:
    steps = scoring.steps(value, reduction)
    return RollView(state.event_count, value, reduction, steps, roll_caption(value, reduction))


def _bite(state: scoring.State) -> BiteView | None:
    bite = state.last_bite
    if bite is None:
        return None
    eater = state.players[bite.eater]
    return BiteView(
        event_count=state.event_count,
        eater=eater.name,
        witch="" if bite.offerer is None else state.players[bite.offerer].name,
        face=bite.face,
        points=POINTS[bite.face],
        out=bite.face == "skull" and state.is_out(eater),
        text=bite_result(state, bite),
    )
