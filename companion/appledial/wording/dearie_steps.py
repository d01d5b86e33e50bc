"""The words on the screen for each step of a round of Apple Dearie."""

from appledial.games.dearie import rules
from appledial.games.dearie.box import Kind
from appledial.games.dearie.rules import Round, State, Turn
from appledial.games.seats import Player
from appledial.wording.bites import bite_result, roll_sum, roll_title
from appledial.wording.dearie import describe_apple, passes_take_off
from appledial.wording.game_words import StepWords
from appledial.wording.real_dials import FACES
from appledial_firmware.protocol import APPLE, SKULL
from appledial_languages import Message, in_a_row, msg, msg_in, plural, verbatim

PICK = StepWords(title=msg("Pick an apple"), hint=msg("turn & press"))
OFFER = StepWords(
    title=msg("Offer it to"),
    # Translators: What the witch says as she offers the apple: "An apple, dearie?"
    hint=msg('"Apple Dearie?"'),
)
# Translators: This and "Pass" stand side by side on the dial, and share about 10 letters.
EAT = msg("Eat")
PASS = msg_in("not eating the apple", "Pass")
# Translators: These two are buttons on a page, which have more room than the pair on the dial.
EAT_BUTTON = msg_in("a button", "Eat")
PASS_BUTTON = msg_in("a button, for not eating the apple", "Pass")


def score(player: Player) -> Message:
    """A player's points and poison, with the dial's symbols for them."""
    return verbatim(f"{player.points}{APPLE} {player.poison}{SKULL}")


def apple_option(kind: Kind, count: int) -> tuple[Message, Message]:
    """The label and the detail for picking a kind of apple, of which `count` are left."""
    left = plural("{count} left", "{count} left", count)
    if kind.skulls is None or kind.faces is None:
        return _colour(kind), left
    odds = msg("{skulls} of {faces} skulls", skulls=kind.skulls, faces=kind.faces)
    return _colour(kind), in_a_row(odds, left, between="\n")


def _colour(kind: Kind) -> Message:
    if kind.colour is None:
        return msg_in("an apple", "Mystery")
    return FACES[kind.colour]


def roll(round: Round) -> StepWords:
    if reduction := rules.reduction(round):
        caption = passes_take_off(reduction)
    elif len(round.turns) > 1:
        caption = msg("You are the witch now.")
    else:
        caption = msg("How far will it turn?")
    title = msg_in("the die", "Roll")
    return StepWords(title=title, caption=caption, hint=msg("press to roll"), button=title)


def direction(turn: Turn) -> StepWords:
    """The step after the roll, in which the witch turns the knob one way or the other."""
    assert turn.roll is not None
    title = roll_title(turn.roll, turn.reduction)
    if turn.steps:
        # Translators: Hide the dial's screen from the others, and turn the knob.
        return StepWords(title=title, hint=msg("shield & turn"))
    return StepWords(title=title, hint=msg("press to look"))


def decide(eater: Player, witch: str, kind: Kind) -> StepWords:
    """The step in which a player eats or passes. With no title, the hint goes beside their name."""
    if kind.skulls is None or kind.faces is None:
        offer = msg("{witch} offers\nan apple\nYou: {score}", witch=witch, score=score(eater))
    else:
        skulls = f"{kind.skulls}{SKULL}"
        # Translators: Three short lines. The second reads like "Red: 4☠ in 8".
        offer = msg(
            "{witch} offers\n{colour}: {skulls} in {faces}\nYou: {score}",
            witch=witch,
            colour=_colour(kind),
            skulls=skulls,
            faces=kind.faces,
            score=score(eater),
        )
    at_length = in_a_row(msg("{witch} offers you an apple.", witch=witch), describe_apple(kind))
    own_score = msg("You have {score}", score=score(eater))
    return StepWords(
        caption=offer,
        browser_caption=in_a_row(at_length, own_score, between="\n"),
        hint=msg("turn to pick"),
    )


def forced_bite(witch: str) -> StepWords:
    return StepWords(
        title=msg("Last one"),
        caption=msg("{witch} offers it. You must eat.", witch=witch),
        hint=msg("press to bite"),
        button=msg_in("a button", "Bite"),
    )


def reveal(state: State) -> StepWords:
    """The step that shows the eaten face to the table."""
    title = bite_result(state, state.rounds[-1])
    if state.ending:
        return StepWords(title=title, hint=msg("turn: who won?"), button=msg("Who won?"))
    return StepWords(title=title, hint=msg("turn: next round"), button=msg("Next round"))


_BOT_TITLES = {"pick": msg("Picking"), "roll": msg("Rolling"), "decide": msg("Eat or pass?")}


def bot(state: State) -> StepWords:
    """What is shown while a bot takes its turn."""
    if state.round and state.phase in ("spin", "offer"):
        turn = state.round.turn
        assert turn.roll is not None
        caption = msg("Rolled {roll}", roll=roll_sum(turn.roll, turn.reduction))
        return StepWords(title=msg("Spinning"), caption=caption)
    return StepWords(title=_BOT_TITLES[state.phase], caption=msg("The bot witch is thinking."))
