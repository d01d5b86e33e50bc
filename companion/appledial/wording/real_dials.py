"""The words for Apple Dearie with real dials. None tells of an offer that the table did not see."""

from appledial.games.dearie.box import Face
from appledial.games.dearie.real_dials import State
from appledial.wording.bites import bite_result, describe_bite, goal, roll_title
from appledial.wording.game_words import Line, RoundAccount, StepWords

# The pages.


def headline(state: State) -> tuple[str, str]:
    witch = state.players[state.witch].name
    if state.rolls:
        return _roll_headline(state, witch)
    if bite := state.last_bite:
        return bite_result(state, bite), f"{goal(state)} {witch} is the next witch."
    help = f"Play the round with your own dials, then say who ate. {goal(state)}"
    return f"{witch} picks an apple", help


def _roll_headline(state: State, witch: str) -> tuple[str, str]:
    help = "Turn the apple and offer it. After a pass, roll again. After a bite, say who ate."
    if not state.can_roll:
        help = "Turn the apple and offer it. Only one player is left to ask, and must eat."
    if state.passes == 0:
        return f"{witch} turns the apple", help
    if state.passes == 1:
        return "One pass so far", help
    return f"{state.passes} passes so far", help


def half_bite_headline(eater: str, face: Face | None) -> tuple[str, str]:
    """The headline and the help while the table asks for the face, and then who offered it."""
    help = "Sweet, or poisoned? Say which face it was."
    if face:
        help = "Say who offered the apple, to find the next witch."
    return f"{eater} takes a bite…", help


# The history.


def start_account(state: State) -> RoundAccount:
    account = RoundAccount(f"{state.players[state.witch].name} picks an apple.")
    if state.rolls:
        account.lines.append(Line(f"The die shows {state.rolls[0]}."))
    return account


def add_to_account(account: RoundAccount, after: State) -> None:
    """Add the bite, or a roll after the round's first."""
    bite = after.last_bite
    if bite is None:
        account.lines.append(Line(_describe_pass(after)))
        return
    eater = after.players[bite.eater].name
    if bite.offerer is not None:
        account.lines.append(Line(f"{after.players[bite.offerer].name} offers it to {eater}."))
    describe_bite(account, eater, bite, after)


def _describe_pass(state: State) -> str:
    if state.reduction:
        return f"After a pass, the die shows {state.rolls[-1]}, less {state.reduction}."
    return f"After a pass, the die shows {state.rolls[-1]}."


# The lobby. Each is the label and the reason for changing the house rule `dial_rolls`.

DIAL_ROLLS = ("Let the dial roll", "A press rolls the die, and the passes are taken off.")
OWN_DIE = ("Use your own die", "The dial will ask only who ate, and the face.")

# The screen for each step of a round.

NO_APPLES = "No apples left"
BACK = "Back"
ATE = "ate"
WHICH_FACE = StepWords(title="Which face?", caption="Sweet, or poisoned?", hint="turn to choose")


def who_ate(state: State) -> StepWords:
    """A list that has a roll at its top needs no hint, which would hide its title."""
    if state.rolls:
        title = roll_title(state.rolls[-1], state.reduction)
        if state.can_roll:
            return StepWords(title=title)
        return StepWords(title=title, caption="The last one must eat.", hint="turn: who ate")
    witch = f"{state.players[state.witch].name} is the witch."
    result = bite_result(state, state.last_bite) if state.last_bite else ""
    if state.can_roll:
        return StepWords(title=result or "Roll the die", caption=witch)
    caption = f"{result}.\n{witch}" if result else witch
    return StepWords(title="Who ate?", caption=caption, hint="turn to choose")


def roll_option(state: State) -> str:
    return "Pass & roll" if state.rolls else "Roll"


def face_label(face: Face) -> str:
    """An apple's points are in its picture."""
    return face.title()


def who_offered(eater: str) -> StepWords:
    caption = f"{eater} is out. Who offered the apple?"
    return StepWords(title="From whom?", caption=caption, hint="turn to choose")
