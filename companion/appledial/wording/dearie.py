"""The words for Apple Dearie: on the pages, in the history, in the lobby, and at each step."""

from appledial.games.dearie import rules
from appledial.games.dearie.box import POINTS, Kind
from appledial.games.dearie.rules import Round, State, Turn
from appledial.games.house import House
from appledial.games.interface import Reveal
from appledial.games.seats import MAX_PLAYERS, Player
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


def bite_result(state: State, round: Round) -> str:
    """What the bite that finished this round did to the eater."""
    assert round.eaten is not None and round.turn.offered is not None
    eater = state.players[round.turn.offered]
    if round.eaten != "skull":
        return f"{eater.name} scores {POINTS[round.eaten]}"
    if state.is_out(eater):
        return f"{eater.name} is out"
    return f"{eater.name} is poisoned"


def _headline(state: State, showing: Reveal) -> tuple[str, str]:
    witch = state.players[state.witch].name
    house = state.header.house
    goal = f"First to {house.points_to_win} wins; {house.poison_limit} poison and you are out."
    if showing == "bite":
        return bite_result(state, state.rounds[-1]), f"{goal} {witch} is the next witch."
    if state.round is None:
        return f"{witch} picks an apple", f"Someone else will eat it. {goal}"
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
    return f"Apple Dearie, {asked}?", help


def _why_won(state: State) -> str:
    if state.ending == "points":
        return f"First to {counted(state.header.house.points_to_win, 'point')}."
    best = state.players[state.winners[0]].points
    tied_on_points = [seat for seat in state.living if state.players[seat].points == best]
    if len(tied_on_points) > len(state.winners):
        return f"No apples are left: the most points ({best}) and the least poison."
    return f"No apples are left: the most points ({best})."


def roll_caption(turn: Turn) -> str:
    """The caption under the die on a page, once the witch has rolled."""
    assert turn.roll is not None
    clicks = counted(turn.steps, "click")
    if not turn.reduction:
        return clicks
    if turn.reduction > turn.roll:
        return f"{turn.roll} − {turn.reduction} leaves {clicks}"
    return f"{turn.roll} − {turn.reduction} = {clicks}"


def _describe_apple(kind: Kind) -> str:
    if kind.skulls is None:  # The house rule `hidden_colours` hides all about an apple.
        return "an apple"
    odds = f"{counted(kind.skulls, 'skull')} in {kind.faces} faces"
    if kind.points is None:
        return f"a mystery apple with {odds}"
    return f"a {kind.colour} apple worth {kind.points}, with {odds}"


# The history.


def _start_account(state: State) -> RoundAccount:
    assert state.round is not None
    witch = state.players[state.witch].name
    return RoundAccount(f"{witch} picks {_describe_apple(state.round.kind)}.")


def _add_to_account(account: RoundAccount, before: State, move: rules.Move, after: State) -> None:
    assert before.round is not None
    mover = after.players[before.mover]
    if isinstance(move, rules.Offer):
        account.lines.append(Line(_describe_offer(mover.name, before.round.turn, move.to)))
    elif isinstance(move, rules.Pass):
        account.lines.append(Line(f"{mover.name} passes."))
    elif isinstance(move, rules.Eat):
        round = after.rounds[-1]
        assert round.eaten is not None
        account.face = round.eaten
        account.points = POINTS[round.eaten]
        account.result = _describe_bite(mover, round, after)


def _describe_offer(witch: str, turn: Turn, guest: str) -> str:
    if turn.reduction:
        return f"{witch} rolls {turn.roll} less {turn.reduction} and offers it to {guest}."
    return f"{witch} rolls {turn.roll} and offers it to {guest}."


def _describe_bite(eater: Player, round: Round, after: State) -> str:
    """The history's sentence for a bite. `eater` has the scores from after the bite."""
    assert round.eaten is not None
    who = eater.name
    if round.forced:
        who = f"{eater.name}, the last to be asked,"
    if round.eaten == "skull":
        if after.is_out(eater):
            return f"{who} eats a skull, and is out."
        return f"{who} eats a skull: poison {eater.poison} of {after.targets['poison']}."
    points = POINTS[round.eaten]
    if eater.points > points:
        return f"{who} eats and scores {points}, making {eater.points}."
    return f"{who} eats and scores {points}."


WORDS = GameWords(
    title="Apple Dearie",
    ways={
        # A game with only one way to play has an empty `Rules.cards`.
        "": WayToPlay(
            detail=f"{rules.FEWEST} to {MAX_PLAYERS} witches",
            icon="witch",
            blurb="Offer a friend an apple. It may be poisoned.",
        )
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
    },
    announcements={},
    questions={},
    undo_names={rules.Offer: "the offer to {move.to}"},
    headline=_headline,
    why_won=_why_won,
    start_account=_start_account,
    add_to_account=_add_to_account,
)


# The lobby.


def short_game(house: House, rounds: int, usual_rounds: int) -> tuple[str, str]:
    """The label and the reason for suggesting these shorter house rules."""
    goal = f"First to {house.points_to_win}, out at {house.poison_limit} poison"
    return "Try the short game", f"{goal}: about {rounds} rounds, not {usual_rounds}."


def against_bots(people: list[str]) -> str:
    """Who would play in a quick game against bots."""
    if len(people) > 1:
        return f"{len(people)} against 2 bots"
    return "against 2 bots"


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
    title = counted(turn.steps, "click")
    if turn.reduction:
        title = _roll_less_reduction(turn)
    if turn.steps:
        return StepWords(title=title, hint="shield & turn")
    return StepWords(title=title, hint="press to look")


def _roll_less_reduction(turn: Turn) -> str:
    assert turn.roll is not None
    if not turn.reduction:
        return str(turn.roll)
    if turn.reduction > turn.roll:
        return f"{turn.roll} - {turn.reduction}: no steps"
    return f"{turn.roll} - {turn.reduction} = {turn.steps}"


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
        caption = f"Rolled {_roll_less_reduction(state.round.turn)}"
        return StepWords(title="Spinning", caption=caption)
    return StepWords(title=_BOT_TITLES[state.phase], caption="The bot witch is thinking.")
