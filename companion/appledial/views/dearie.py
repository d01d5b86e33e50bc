"""What everyone may know of a game of Apple Dearie."""

from typing import Any

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Kind
from appledial.table.table import Game
from appledial.views.shapes import AppleView, BiteView, DearieView, RollView
from appledial.wording import announcements as narration


def apple_view(kind: Kind, count: int) -> AppleView:
    return AppleView(kind.colour, kind.points, kind.skulls, kind.faces, count)


def dearie_view(game: Game, state: dearie.State, shared: dict[str, Any]) -> DearieView:
    names = [player.name for player in state.players]
    round = None if state.ending else state.round
    turn = round.turn if round else None
    phase = state.phase
    shown = "spin" if game.showing == "reel" else "reveal" if game.showing == "bite" else phase
    bite = _bite(state)
    headline, help = _words(state, "over" if state.ending else shown, bite)
    return DearieView(
        **shared,
        headline=headline,
        help=help,
        points_to_win=state.header.house.points_to_win,
        phase="over" if state.ending else shown,
        poison_limit=state.header.house.poison_limit,
        apples=[apple_view(kind, len(apples)) for kind, apples in dearie.kinds_left(state)],
        apple=apple_view(round.kind, 1) if round else None,
        witch=None if state.ending else names[state.witch],
        held=[names[seat] for seat in round.holders] if round else [],
        offered=names[turn.offered] if turn and turn.offered is not None else None,
        must_eat=dearie.must_eat(state),
        reduction=dearie.reduction(round) if round else 0,
        roll=RollView(state.beat, turn.roll, turn.reduction, turn.steps)
        if turn and turn.roll
        else None,
        bite=bite,
    )


def _bite(state: dearie.State) -> BiteView | None:
    last = state.rounds[-1] if state.rounds and state.round is None else None
    if last is None or last.void or last.eaten is None or last.turn.offered is None:
        return None
    eater = state.players[last.turn.offered]
    return BiteView(
        beat=state.beat,
        eater=eater.name,
        witch=state.players[last.turn.witch].name,
        face=last.eaten,
        points=POINTS[last.eaten],
        out=last.eaten == "skull" and not state.alive(eater),
        text=narration.bite(state, last),
    )


def _words(state: dearie.State, phase: str, bite: BiteView | None) -> tuple[str, str]:
    """The headline, and a line of help."""
    witch, mover = state.players[state.witch].name, state.players[state.mover].name
    house = state.header.house
    goal = f"First to {house.points_to_win} wins; {house.poison_limit} poison and you are out."
    if phase == "over":
        return narration.verdict(state)
    if phase == "reveal" and bite:
        return bite.text, f"{goal} {witch} is the next witch."
    if state.round is None:
        return f"{witch} picks an apple", f"Someone else will eat it. {goal}"
    if phase == "roll":
        off = dearie.reduction(state.round)
        passes = f" The passes take {off} off." if off else ""
        return f"{witch} rolls", f"The die says how many faces the apple turns.{passes}"
    if phase == "spin" and not state.round.turn.steps:
        return (
            f"{witch} peeks",
            "No steps are left, so the apple stays put, but the witch may look.",
        )
    if phase == "spin":
        help = (
            "Hide the dial and turn it either way. There is no turning back: the last face stays."
        )
        return f"{witch} turns the apple", help
    if phase == "offer":
        help = 'Only the witch knows the face. Choose someone, and ask "Apple Dearie?"'
        return f"{witch} chooses a victim", help
    if dearie.must_eat(state):
        return f"{mover} must eat", "Nobody else is left to ask, so there is no passing."
    help = "Eat it: an apple scores and a skull poisons. Or pass, and become the witch yourself."
    return f"Apple Dearie, {mover}?", help
