"""What the narrator calls out: offers, bites and scores. All of it is public."""

from appledial.games.dearie import rules as dearie
from appledial.games.dearie import scoring as dearie_scoring
from appledial.games.dearie.box import POINTS
from appledial.games.rotten import scoring as rotten_scoring
from appledial.games.rulebook import State
from appledial.wording.dearie import witchs_call
from appledial.wording.rotten import last_round_result
from appledial_languages import NOTHING, Message, in_a_row, msg, plural


def call(state: State) -> Message:
    """What to say of the offer that is open, or of the round just finished. Often nothing."""
    if isinstance(state, dearie.State) and state.phase == "decide":
        return _offer(state)
    if isinstance(state, dearie_scoring.State):
        return _bite(state)
    return _award(state)


def _offer(state: dearie.State) -> Message:
    asked = state.players[state.mover].name
    if dearie.must_eat(state):
        return in_a_row(witchs_call(asked), msg("You are the last, so you must eat."))
    return witchs_call(asked)


def _bite(state: dearie_scoring.State) -> Message:
    bite = state.last_bite
    if bite is None:
        return NOTHING
    eater = state.players[bite.eater]
    if bite.face != "skull":
        # Translators: {points} is what this bite has scored, and may be 1.
        return plural(
            "Sweet! {name} scores {points}, and now has {count} point.",
            "Sweet! {name} scores {points}, and now has {count} points.",
            eater.points,
            name=eater.name,
            points=POINTS[bite.face],
        )
    if state.is_out(eater):
        return msg("Poison! {name} is out.", name=eater.name)
    return plural(
        "Poison! {name} now has {count} skull.",
        "Poison! {name} now has {count} skulls.",
        eater.poison,
        name=eater.name,
    )


def _award(state: rotten_scoring.State) -> Message:
    round = state.round_just_won
    if round is None or round.winner is None or state.in_round:
        return NOTHING
    winner = state.players[round.winner]
    score = plural(
        "{name} now has {count} Brown Card.",
        "{name} now has {count} Brown Cards.",
        winner.points,
        name=winner.name,
    )
    return in_a_row(last_round_result(state), score)
