"""The words for Apple Dearie with real dials. None tells of an offer that the table did not see."""

from appledial.games.dearie.box import Face
from appledial.games.dearie.real_dials import State
from appledial.wording.bites import bite_result, describe_bite, goal, help_after_bite, roll_title
from appledial.wording.game_words import Line, RoundAccount, StepWords
from appledial_languages import NOTHING, Message, in_a_row, msg, msg_in, plural

# The pages.


def headline(state: State) -> tuple[Message, Message]:
    witch = state.players[state.witch].name
    if state.rolls:
        return _roll_headline(state, witch)
    if bite := state.last_bite:
        return bite_result(state, bite), help_after_bite(state, witch)
    help = in_a_row(msg("Play the round with your own dials, then say who ate."), goal(state))
    return msg("{name} picks an apple", name=witch), help


def _roll_headline(state: State, witch: str) -> tuple[Message, Message]:
    help = msg("Turn the apple and offer it. After a pass, roll again. After a bite, say who ate.")
    if not state.can_roll:
        help = msg("Turn the apple and offer it. Only one player is left to ask, and must eat.")
    if state.passes == 0:
        return msg("{name} turns the apple", name=witch), help
    return plural("{count} pass so far", "{count} passes so far", state.passes), help


def half_bite_headline(eater: str, face: Face | None) -> tuple[Message, Message]:
    """The headline and the help while the table asks for the face, and then who offered it."""
    help = msg("Sweet, or poisoned? Say which face it was.")
    if face:
        help = msg("Say who offered the apple, to find the next witch.")
    return msg("{name} takes a bite…", name=eater), help


# The history.


def start_account(state: State) -> RoundAccount:
    account = RoundAccount(msg("{name} picks an apple.", name=state.players[state.witch].name))
    if state.rolls:
        account.lines.append(Line(msg("The die shows {roll}.", roll=state.rolls[0])))
    return account


def add_to_account(account: RoundAccount, after: State) -> None:
    """Add the bite, or a roll after the round's first."""
    bite = after.last_bite
    if bite is None:
        account.lines.append(Line(_describe_pass(after)))
        return
    if bite.offerer is not None:
        witch = after.players[bite.offerer].name
        eater = after.players[bite.eater].name
        account.lines.append(Line(msg("{witch} offers it to {name}.", witch=witch, name=eater)))
    describe_bite(account, bite, after)


def _describe_pass(state: State) -> Message:
    roll = state.rolls[-1]
    if state.reduction:
        return msg(
            "After a pass, the die shows {roll}, less {reduction}.",
            roll=roll,
            reduction=state.reduction,
        )
    return msg("After a pass, the die shows {roll}.", roll=roll)


# The lobby. Each is the label and the reason for changing the house rule `dial_rolls`.

DIAL_ROLLS = (msg("Let the dial roll"), msg("A press rolls the die, and the passes are taken off."))
OWN_DIE = (msg("Use your own die"), msg("The dial will ask only who ate, and the face."))

# The screen for each step of a round.

NO_APPLES = msg("No apples left")
BACK = msg("Back")
# Translators: Stands beside each player's name on the dial, as in "Ana  ate".
ATE = msg("ate")
WHICH_FACE = StepWords(
    title=msg("Which face?"), caption=msg("Sweet, or poisoned?"), hint=msg("turn to choose")
)
FACES: dict[Face, Message] = {
    "green": msg_in("an apple", "Green"),
    "yellow": msg_in("an apple", "Yellow"),
    "red": msg_in("an apple", "Red"),
    "purple": msg_in("an apple", "Purple"),
    "skull": msg("Skull"),
}
"""The label of each face. An apple's points are in its picture."""


def who_ate(state: State) -> StepWords:
    """A list that has a roll at its top needs no hint, which would hide its title."""
    if state.rolls:
        title = roll_title(state.rolls[-1], state.reduction)
        if state.can_roll:
            return StepWords(title=title)
        caption = msg("The last one must eat.")
        return StepWords(title=title, caption=caption, hint=msg("turn: who ate"))
    witch = msg("{name} is the witch.", name=state.players[state.witch].name)
    result = bite_result(state, state.last_bite) if state.last_bite else NOTHING
    if state.can_roll:
        return StepWords(title=result or msg("Roll the die"), caption=witch)
    caption = in_a_row(result, witch, between="\n")
    return StepWords(title=msg("Who ate?"), caption=caption, hint=msg("turn to choose"))


def roll_option(state: State) -> Message:
    return msg("Pass & roll") if state.rolls else msg_in("the die", "Roll")


def who_offered(eater: str) -> StepWords:
    caption = msg("{name} is out. Who offered the apple?", name=eater)
    return StepWords(title=msg("From whom?"), caption=caption, hint=msg("turn to choose"))
