"""What is said about Apple Dearie: on the pages, at each step, and in the history."""

from appledial.games.dearie import rules
from appledial.games.dearie.box import POINTS, Kind
from appledial.games.dearie.rules import Round, State, Turn
from appledial.games.house import House
from appledial.games.interface import Showing
from appledial.games.seats import MAX_PLAYERS, Player
from appledial.wording.phrases import Chapter, GameWords, HouseRule, Line, StepWords, Way, counted
from appledial_firmware.protocol import APPLE, SKULL


def bite(state: State, round: Round) -> str:
    assert round.eaten is not None and round.turn.offered is not None
    eater = state.players[round.turn.offered]
    if round.eaten != "skull":
        return f"{eater.name} scores {POINTS[round.eaten]}"
    return f"{eater.name} is {'out' if state.is_out(eater) else 'poisoned'}"


def _headline(state: State, showing: Showing) -> tuple[str, str]:
    witch, mover = state.players[state.witch].name, state.players[state.mover].name
    house = state.header.house
    goal = f"First to {house.points_to_win} wins; {house.poison_limit} poison and you are out."
    if showing == "bite":
        return bite(state, state.rounds[-1]), f"{goal} {witch} is the next witch."
    if state.round is None:
        return f"{witch} picks an apple", f"Someone else will eat it. {goal}"
    if state.phase == "roll":
        help = f"The die says how many faces the apple turns. {_passes(state.round)}"
        return f"{witch} rolls", help.rstrip()
    if showing == "reel" or state.phase == "spin":
        if not state.round.turn.steps:
            help = "No steps are left, so the apple stays put, but the witch may look."
            return f"{witch} peeks", help
        help = "Only the witch may look. It turns either way but never back: the last face stays."
        return f"{witch} turns the apple", help
    if state.phase == "offer":
        help = 'Only the witch knows the face. Choose someone, and ask "Apple Dearie?"'
        return f"{witch} chooses a victim", help
    if rules.must_eat(state):
        return f"{mover} must eat", "Nobody else is left to ask, so there is no passing."
    help = "Eat it: an apple scores and a skull poisons. Or pass, and become the witch yourself."
    return f"Apple Dearie, {mover}?", help


def _passes(round: Round) -> str:
    off = rules.reduction(round)
    return f"The passes take {off} off." if off else ""


def _why_won(state: State) -> str:
    if state.ending == "points":
        return f"First to {counted(state.header.house.points_to_win, 'point')}."
    best = state.players[state.winners[0]].points
    level = sum(state.players[seat].points == best for seat in state.living)
    tie = " and the least poison" if level > len(state.winners) else ""
    return f"No apples are left: the most points ({best}){tie}."


def roll_caption(turn: Turn) -> str:
    """Under the die on a page."""
    steps = counted(turn.steps, "click")
    gives = "leaves" if turn.reduction > (turn.roll or 0) else "="
    return f"{turn.roll} − {turn.reduction} {gives} {steps}" if turn.reduction else steps


def _open_chapter(state: State) -> Chapter:
    assert state.round is not None
    return Chapter(f"{state.players[state.witch].name} picks {_apple(state.round.kind)}.")


def _apple(kind: Kind) -> str:
    if kind.skulls is None:
        return "an apple"
    odds = f"{counted(kind.skulls, 'skull')} in {kind.faces} faces"
    if kind.points is None:
        return f"a mystery apple with {odds}"
    return f"a {kind.colour} apple worth {kind.points}, with {odds}"


def _tell(chapter: Chapter, before: State, move: rules.Move, after: State) -> None:
    assert before.round is not None
    mover, turn = after.players[before.mover], before.round.turn
    if isinstance(move, rules.Offer):
        rolls = f"rolls {turn.roll}" + (f" less {turn.reduction}" if turn.reduction else "")
        chapter.lines.append(Line(f"{mover.name} {rolls} and offers it to {move.to}."))
    elif isinstance(move, rules.Pass):
        chapter.lines.append(Line(f"{mover.name} passes."))
    elif (round := after.last_bite) and round.eaten:
        chapter.face, chapter.points = round.eaten, POINTS[round.eaten]
        eats = f"{mover.name}{', the last to be asked,' if round.forced else ''} eats"
        if round.eaten != "skull":
            total = f", making {mover.points}" if mover.points > chapter.points else ""
            chapter.result = f"{eats} and scores {chapter.points}{total}."
        elif after.alive(mover):
            chapter.result = f"{eats} a skull: poison {mover.poison} of {after.targets['poison']}."
        else:
            chapter.result = f"{eats} a skull, and is out."


_WITCHES = f"{rules.FEWEST} to {MAX_PLAYERS} witches"

WORDS = GameWords(
    title="Apple Dearie",
    ways={"": Way(_WITCHES, "witch", "Offer a friend an apple. It may be poisoned.")},
    leader="the witch",
    first={"title": "First witch", "caption": "Who ate an apple most recently?"},
    goes_first={
        "named": "{} ate an apple last, so goes first.",
        "bots": "{} goes first.",
        "die": "The die chose {}.",
        "again": "{} took the last bite, so goes first.",
    },
    point="point",
    scores={"points": "Points", "poison": "Poison"},
    house_rules={
        "points_to_win": HouseRule("Points to win", changed="First to {}"),
        "poison_limit": HouseRule("Poison limit", changed="Out at {} poison"),
        "hidden_colours": HouseRule(
            "Hidden colours", "An apple's worth is unknown until the bite."
        ),
        "offer_back": HouseRule("Offer back", "The last two witches can still bluff."),
    },
    announced={},
    asked={},
    undone={rules.Offer: "the offer to {move.to}"},
    headline=_headline,
    why_won=_why_won,
    open_chapter=_open_chapter,
    tell=_tell,
)


def short_game(house: House, rounds: int, usual: int) -> tuple[str, str]:
    goal = f"First to {house.points_to_win}, out at {house.poison_limit} poison"
    return "Try the short game", f"{goal}: about {rounds} rounds, not {usual}."


def against_bots(people: list[str]) -> str:
    return f"{len(people)} against 2 bots" if people[1:] else "against 2 bots"


# The steps.

PICK = StepWords(title="Pick an apple", hint="turn & press")
OFFER = StepWords(title="Offer it to", hint='"Apple Dearie?"')
EAT, PASS = "Eat", "Pass"


def score(player: Player) -> str:
    return f"{player.points}{APPLE} {player.poison}{SKULL}"


def apple_option(kind: Kind, count: int) -> tuple[str, str]:
    odds = "" if kind.skulls is None else f"{kind.skulls} of {kind.faces} skulls\n"
    return (kind.colour or "mystery").title(), f"{odds}{count} left"


def roll(round: Round) -> StepWords:
    usual = "You are the witch now." if len(round.turns) > 1 else "How far will it turn?"
    caption = _passes(round) or usual
    return StepWords(title="Roll", caption=caption, hint="press to roll", button="Roll")


def direction(turn: Turn) -> StepWords:
    title = _sum(turn) if turn.reduction else counted(turn.steps, "click")
    hint = "shield & turn" if turn.steps else "press to look"
    return StepWords(title=title, hint=hint)


def _sum(turn: Turn) -> str:
    if (turn.roll or 0) < turn.reduction:
        return f"{turn.roll} - {turn.reduction}: no steps"
    return f"{turn.roll} - {turn.reduction} = {turn.steps}" if turn.reduction else str(turn.roll)


def decide(eater: Player, witch: str, kind: Kind) -> StepWords:
    """It has no title, so that the hint stands beside the name."""
    colour = kind.colour or "mystery"
    apple = "an apple" if kind.skulls is None else f"{colour}: {kind.skulls}{SKULL} in {kind.faces}"
    return StepWords(
        caption=f"{witch} offers\n{apple}\nYou: {score(eater)}",
        browser_caption=f"{witch} offers {_apple(kind)}.\nYou have {score(eater)}",
        hint="turn to pick",
    )


def forced_bite(witch: str) -> StepWords:
    caption = f"{witch} offers it. You must eat."
    return StepWords(title="Last one", caption=caption, hint="press to bite", button="Bite")


def reveal(state: State) -> StepWords:
    then = "who won?" if state.ending else "next round"
    title = bite(state, state.rounds[-1])
    return StepWords(title=title, hint=f"turn: {then}", button=then.capitalize())


def bot(state: State) -> StepWords:
    if state.round and state.phase in ("spin", "offer"):
        return StepWords(title="Spinning", caption=f"Rolled {_sum(state.round.turn)}")
    title = {"pick": "Picking", "roll": "Rolling", "decide": "Eat or pass?"}[state.phase]
    return StepWords(title=title, caption="The bot witch is thinking.")
