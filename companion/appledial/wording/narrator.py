"""What the narrator calls out: offers, bites and scores. All of it is public."""

from appledial.games.dearie import rules as dearie
from appledial.games.dearie import scoring as dearie_scoring
from appledial.games.dearie.box import POINTS
from appledial.games.rotten import scoring as rotten_scoring
from appledial.games.rulebook import State
from appledial.wording.phrases import counted
from appledial.wording.rotten import last_round_result


def call(state: State) -> str:
    """What to say of the offer that is open, or of the round just finished. Often nothing."""
    if isinstance(state, dearie.State) and state.phase == "decide":
        return _offer(state)
    if isinstance(state, dearie_scoring.State):
        return _bite(state)
    return _award(state)


def _offer(state: dearie.State) -> str:
    asked = state.players[state.mover].name
    if dearie.must_eat(state):
        return f"Apple Dearie, {asked}? You are the last, so you must eat."
    return f"Apple Dearie, {asked}?"


def _bite(state: dearie_scoring.State) -> str:
    bite = state.last_bite
    if bite is None:
        return ""
    eater = state.players[bite.eater]
    if bite.face != "skull":
        total = counted(eater.points, "point")
        return f"Sweet! {eater.name} scores {POINTS[bite.face]}, and now has {total}."
    if state.is_out(eater):
        return f"Poison! {eater.name} is out."
    return f"Poison! {eater.name} now has {counted(eater.poison, 'skull')}."


def _award(state: rotten_scoring.State) -> str:
    round = state.round_just_won
    if round is None or round.winner is None or state.in_round:
        return ""
    winner = state.players[round.winner]
    score = f"{winner.name} now has {counted(winner.points, 'Brown Card')}."
    return f"{last_round_result(state)} {score}"
