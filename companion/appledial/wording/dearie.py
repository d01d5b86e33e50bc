"""The words for Apple Dearie: on the pages, in the history, in the lobby, and at each step."""

from appledial.games.dearie import rules
from appledial.games.dearie.box import Kind
from appledial.games.dearie.real_dials import DIALS, Bite, NoApples
from appledial.games.dearie.real_dials import State as RealDialsState
from appledial.games.dearie.rules import Round, State, Turn
from appledial.games.house import House
from appledial.games.interface import Reveal
from appledial.games.seats import MAX_PLAYERS, Player
from appledial.wording import real_dials
from appledial.wording.bites import bite_result, describe_bite, goal, roll_sum, roll_title
from appledial.wording.game_words import (
    GameWords,
    HouseRule,
    Line,
    RoundAccount,
    StepWords,
    WayToPlay,
)
from appledial.wording.phrases import counted
from appledial_firmware.protocol import APPLE, SKULL

# The pages.


def _headline(state: State | RealDialsState, showing: Reveal) -> tuple[str, str]:
    if isinstance(state, RealDialsState):
        return real_dials.headline(state)
    witch = state.players[state.witch].name
    if showing == "bite":
        return bite_result(state, state.rounds[-1]), f"{goal(state)} {witch} is the next witch."
    if state.round is None:
        return f"{witch} picks an apple", f"Someone else will eat it. {goal(state)}"
    if state.phase == "roll":
        help = "The die says how many faces the apple turns."
        if reduction := rules.reduction(state.round):
            help += f" The passes take {reduction} off."
        return f"{witch} rolls", help
    if showing == "reel" or state.phase == "spin":
        if not state.round.turn.steps:
            help = "No steps are left, so the apple stays put, but the witch may look."
            return f"{witch} peeks", help
        help = "Only the witch may look. It turns either way but never back: the last face stays."
        return f"{witch} turns the apple", help
    if state.phase == "offer":
        help = 'Only the witch knows the face. Choose someone, and ask "Apple Dearie?"'
        return f"{witch} chooses a victim", help
    asked = state.players[state.mover].name
    if rules.must_eat(state):
        return f"{asked} must eat", "Nobody else is left to ask, so there is no passing."
    help = "Eat it: an apple scores and a skull poisons. Or pass, and become the witch yourself."
    if state.round.turn.tell and state.rounds:  # In the first round, the rule comes first.
        help = "Eat, or pass? What a bot says is a clue to the face, though not a sure one."
    return f"Apple Dearie, {asked}?", help


def _why_won(state: State | RealDialsState) -> str:
    if state.ending == "points":
        return f"First to {counted(state.header.house.points_to_win, 'point')}."
    best = state.players[state.winners[0]].points
    tied_on_points = [seat for seat in state.living if state.players[seat].points == best]
    if len(tied_on_points) > len(state.winners):
        return f"No apples are left: the most points ({best}) and the least poison."
    return f"No apples are left: the most points ({best})."


def _describe_apple(kind: Kind) -> str:
    if kind.skulls is None:  # The house rule `hidden_colours` hides all about an apple.
        return "an apple"
    odds = f"{counted(kind.skulls, 'skull')} in {kind.faces} faces"
    if kind.points is None:
        return f"a mystery apple with {odds}"
    return f"a {kind.colour} apple worth {kind.points}, with {odds}"


# The history.


def _start_account(state: State | RealDialsState) -> RoundAccount:
    if isinstance(state, RealDialsState):
        return real_dials.start_account(state)
    assert state.round is not None
    witch = state.players[state.witch].name
    return RoundAccount(f"{witch} picks {_describe_apple(state.round.kind)}.")


def _add_to_account(
    account: RoundAccount, before: State, move: object, after: State | RealDialsState
) -> None:
    if isinstance(after, RealDialsState):
        real_dials.add_to_account(account, after)
        return
    assert before.round is not None
    mover = after.players[before.mover]
    if isinstance(move, rules.Offer):
        account.lines.append(Line(_describe_offer(mover.name, before.round.turn, move.to)))
    elif isinstance(move, rules.Pass):
        account.lines.append(Line(f"{mover.name} passes."))
    elif isinstance(move, rules.Eat):
        round = after.rounds[-1]
        eater = f"{mover.name}, the last to be asked," if round.forced else mover.name
        describe_bite(account, eater, round, after)


def _describe_offer(witch: str, turn: Turn, guest: str) -> str:
    if turn.reduction:
        return f"{witch} rolls {turn.roll} less {turn.reduction} and offers it to {guest}."
    return f"{witch} rolls {turn.roll} and offers it to {guest}."


WORDS = GameWords(
    title="Apple Dearie",
    ways={
        "": WayToPlay(
            detail=f"{rules.FEWEST} to {MAX_PLAYERS} witches",
            icon="witch",
            blurb="Offer a friend an apple. It may be poisoned.",
        ),
        DIALS: WayToPlay(
            "with real dials", "knob", "Play with your own box. The table keeps score."
        ),
    },
    leader="the witch",
    who_goes_first={"title": "First witch", "caption": "Who ate an apple most recently?"},
    goes_first={
        "named": "{} ate an apple last, so goes first.",
        "bots": "{} goes first.",
        "die": "The die chose {}.",
        "again": "{} took the last bite, so goes first.",
    },
    point="point",
    scores={"points": "Points", "poison": "Poison"},
    house_rules={
        "points_to_win": HouseRule("Points to win", number_phrase="First to {}"),
        "poison_limit": HouseRule("Poison limit", number_phrase="Out at {} poison"),
        "hidden_colours": HouseRule(
            "Hidden colours", "An apple's worth is unknown until the bite."
        ),
        "offer_back": HouseRule("Offer back", "The last two witches can still bluff."),
        "dial_rolls": HouseRule(
            "The dial is the die", "With real dials: a press rolls, and the passes are taken off."
        ),
    },
    announcements={NoApples: "No apples are left."},
    questions={},
    undo_names={
        rules.Offer: "the offer to {move.to}",
        Bite: "the bite by {move.eater}",
        NoApples: "saying that no apples are left",
    },
    headline=_headline,
    why_won=_why_won,
    start_account=_start_account,
    add_to_account=_add_to_account,
)


# The lobby.


def short_game(house: House, rounds: int, usual_rounds: int) -> tuple[str, str]:
    """The label and the reason for suggesting these shorter house rules."""
    limits = f"First to {house.points_to_win}, out at {house.poison_limit} poison"
    return "Try the short game", f"{limits}: about {rounds} rounds, not {usual_rounds}."


# The screen for each step of a round.

PICK = StepWords(title="Pick an apple", hint="turn & press")
OFFER = StepWords(title="Offer it to", hint='"Apple Dearie?"')
EAT = "Eat"
PASS = "Pass"


def score(player: Player) -> str:
    """A player's points and poison, with the dial's symbols for them."""
    return f"{player.points}{APPLE} {player.poison}{SKULL}"


def apple_option(kind: Kind, count: int) -> tuple[str, str]:
    """The label and the detail for picking a kind of apple, of which `count` are left."""
    label = _colour_name(kind).title()
    if kind.skulls is None:
        return label, f"{count} left"
    return label, f"{kind.skulls} of {kind.faces} skulls\n{count} left"


def _colour_name(kind: Kind) -> str:
    return kind.colour or "mystery"


def roll(round: Round) -> StepWords:
    if reduction := rules.reduction(round):
        caption = f"The passes take {reduction} off."
    elif len(round.turns) > 1:
        caption = "You are the witch now."
    else:
        caption = "How far will it turn?"
    return StepWords(title="Roll", caption=caption, hint="press to roll", button="Roll")


def direction(turn: Turn) -> StepWords:
    """The step after the roll, in which the witch turns the knob one way or the other."""
    assert turn.roll is not None
    title = roll_title(turn.roll, turn.reduction)
    if turn.steps:
        return StepWords(title=title, hint="shield & turn")
    return StepWords(title=title, hint="press to look")


def decide(eater: Player, witch: str, kind: Kind) -> StepWords:
    """The step in which a player eats or passes. With no title, the hint goes beside their name."""
    if kind.skulls is None:
        apple = "an apple"
    else:
        apple = f"{_colour_name(kind)}: {kind.skulls}{SKULL} in {kind.faces}"
    return StepWords(
        caption=f"{witch} offers\n{apple}\nYou: {score(eater)}",
        browser_caption=f"{witch} offers {_describe_apple(kind)}.\nYou have {score(eater)}",
        hint="turn to pick",
    )


def forced_bite(witch: str) -> StepWords:
    caption = f"{witch} offers it. You must eat."
    return StepWords(title="Last one", caption=caption, hint="press to bite", button="Bite")


def reveal(state: State) -> StepWords:
    """The step that shows the eaten face to the table."""
    title = bite_result(state, state.rounds[-1])
    if state.ending:
        return StepWords(title=title, hint="turn: who won?", button="Who won?")
    return StepWords(title=title, hint="turn: next round", button="Next round")


_BOT_TITLES = {"pick": "Picking", "roll": "Rolling", "decide": "Eat or pass?"}


def bot(state: State) -> StepWords:
    """What is shown while a bot takes its turn."""
    if state.round and state.phase in ("spin", "offer"):
        turn = state.round.turn
        assert turn.roll is not None
        caption = f"Rolled {roll_sum(turn.roll, turn.reduction)}"
        return StepWords(title="Spinning", caption=caption)
    return StepWords(title=_BOT_TITLES[state.phase], caption="The bot witch is thinking.")
