"""The tips of a practice round. The headline says what to do, and a tip says why.

A step has its tip only the first time that a person takes it. The round's turns show whether one
has, so nothing needs to remember which tips were given.
"""

from collections.abc import Iterable

from msgspec import Struct

from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.scoring import Bite
from appledial.games.rotten import dealt_state, real_cards
from appledial.games.rulebook import State
from appledial_languages import NOTHING, Message, msg


class Tip(Struct, frozen=True):
    text: Message
    short_text: Message = NOTHING
    """The tip on the dial. Empty if it would hide the die or the bite there."""


def tip(state: State) -> Tip | None:
    """The tip for this step, if the game is a practice round."""
    if not state.header.practice:
        return None
    if isinstance(state, dearie.State | real_dials.State) and state.last_bite:
        return _bite_tip(state.last_bite)
    if state.ending:
        return None
    if isinstance(state, dearie.State):
        return _dearie_tip(state)
    if isinstance(state, real_dials.State):
        return _REAL_DIALS
    if isinstance(state, real_cards.State):
        return _real_cards_tip(state)
    return _dealt_cards_tip(state)


# Apple Dearie.

_PICK = Tip(
    msg(
        "An apple with many skulls is likelier to poison a rival. But if it turns out sweet, it"
        " gives them more points."
    ),
    msg("Choose an apple for a rival to eat."),
)
_ROLL = Tip(
    msg(
        "The die turns the apple, so even the witch cannot choose its face. But she alone will"
        " see it."
    ),
    msg("The die chooses the face, but only you will see it."),
)
_ROLL_AFTER_A_PASS = Tip(
    msg(
        "Passing has made you the witch. The apple turns again, so what the last witch saw no"
        " longer counts."
    ),
    msg("The apple turns again, so the last witch's face is gone."),
)
_SHORTER_ROLL = Tip(
    msg(
        "From the second pass on, each pass takes one off the roll, so the face changes less"
        " and less."
    ),
    msg("Each further pass takes one off the roll."),
)
_SPIN = Tip(
    msg(
        "Either way is as good, since nobody sees the faces ahead. Hide the apple, and keep a"
        " straight face."
    )
)
_OFFER = Tip(
    msg(
        "You want a skull eaten, and a sweet face passed. So say whatever will fool them. Lying is"
        " the game."
    ),
    msg("You want a skull eaten, and a sweet face passed. So lie!"),
)
_DECIDE = Tip(
    msg(
        "Eating is the only way to score, but the witch knows what this is. Does she want you to"
        " bite? Passing is safe, and scores nothing."
    ),
    msg("Only eating scores. But she has seen it: does she want you to bite?"),
)
_MUST_EAT = Tip(
    msg(
        "Everyone else has held this apple, so it stops here. A witch can plan whom to leave for"
        " last."
    ),
    msg("Everyone else has held this apple, so it stops with you."),
)
_SWEET_BITE = Tip(
    msg("A sweet face rewards whoever dared to eat. In a real game, the eater picks next.")
)
_SKULL_BITE = Tip(
    msg("Poison never wears off, so each bite is riskier. In a real game, the eater picks next.")
)
_REAL_DIALS = Tip(
    msg(
        "The witch picks an apple, rolls, and turns it in secret. She wants a skull eaten and a"
        " sweet face passed, so she may lie. Tell the table only who bites."
    ),
    msg("The witch may lie. Play on, and tell the dial only who bites."),
)


def _bite_tip(bite: Bite) -> Tip:
    if bite.face == "skull":
        return _SKULL_BITE
    return _SWEET_BITE


def _dearie_tip(state: dearie.State) -> Tip | None:
    if state.players[state.mover].bot:
        return None
    if state.round is None:
        return _PICK
    earlier = state.round.turns[:-1]
    if state.phase == "decide":
        if dearie.must_eat(state):
            return _MUST_EAT
        if _any_person(state, (each.offered for each in earlier)):
            return None
        return _DECIDE
    if state.phase == "roll":
        return _roll_tip(state, earlier)
    if _any_person(state, (each.witch for each in earlier)):
        return None
    if state.phase == "spin":
        return _SPIN
    return _OFFER


def _roll_tip(state: dearie.State, earlier: tuple[dearie.Turn, ...]) -> Tip | None:
    if not _any_person(state, (turn.witch for turn in earlier)):
        return _ROLL
    if len(earlier) == 1:
        return _ROLL_AFTER_A_PASS
    if len(earlier) == 2:
        return _SHORTER_ROLL
    return None


def _any_person(state: dearie.State, seats: Iterable[int | None]) -> bool:
    return any(seat is not None and not state.players[seat].bot for seat in seats)


# Rotten Apples.

_BROWN_CARD = Tip(
    msg(
        "The Picker sets the joke up and judges it, so hands in no answer. Play the Brown Card"
        " that will be more fun."
    ),
    msg("The Picker only judges. Play the card that will be more fun."),
)
_ANSWER = Tip(
    msg(
        "Only the Picker's taste counts, so the best answer is the one that makes them laugh. Once"
        " a game, the Garden of Eden swaps a bad hand."
    ),
    msg("Make the Picker laugh. Bad hand? Eden swaps cards, once a game."),
)
_SEEDS = Tip(
    msg(
        "The Picker cannot tell whose is whose, so plant seeds: say which answer should win. You"
        " may praise your own."
    ),
    msg("The rest of you, plant seeds: talk up an answer, even your own."),
)
_FIND_STEVE = Tip(
    msg(
        "One answer is Steve's, drawn at random. If the Picker picks it, the Picker scores. So the"
        " rest of you should call your own answer Steve's!"
    ),
    msg("Pick Steve's random answer and you score. The others may mislead you."),
)
_JUDGE = Tip(
    msg("Whoever played the chosen answer scores, and is the next Picker."),
    msg("The owner of your choice scores, and picks next."),
)
_REAL_BROWN_CARD = Tip(
    msg(
        "The Picker sets the joke up and judges it, so hands in no answer. Once a game, anyone can"
        " swap a bad hand in the Garden of Eden."
    ),
    msg("Bad hand? Once a game, hold the knob for the Garden of Eden."),
)
_REAL_ROUND = Tip(
    msg(
        "The Picker scores by finding Steve's random answer. So as the answers are read, the"
        " others plant seeds: they talk up their own, or call it Steve's."
    ),
    msg("The Picker scores by finding Steve's card. The rest plant seeds to mislead."),
)


def _dealt_cards_tip(state: dealt_state.State) -> Tip:
    if state.round is None:
        return _BROWN_CARD
    if state.phase == "answer":
        return _ANSWER
    if state.phase == "read":
        return _SEEDS
    if state.header.house.no_steve:
        return _JUDGE
    return _FIND_STEVE


def _real_cards_tip(state: real_cards.State) -> Tip:
    """The table sees no answers, so one step covers most of a round."""
    if state.phase == "prompt":
        return _REAL_BROWN_CARD
    if state.header.house.no_steve:
        return _SEEDS
    return _REAL_ROUND
