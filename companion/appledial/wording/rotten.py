"""What is said about Rotten Apples: on the pages, at each step, and in the history."""

from msgspec.structs import replace

from appledial.decks.sentence import fill
from appledial.games.interface import Showing
from appledial.games.names import STEVE
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state, real_cards, scoring
from appledial.wording.phrases import (
    Chapter,
    GameWords,
    HouseRule,
    Question,
    StepWords,
    Way,
    counted,
    listed,
)

State = real_cards.State | dealt_state.State


def last_award(state: scoring.State) -> str:
    last = state.rounds[-1] if state.rounds else None
    if last is None or last.void or last.winner is None:
        return ""
    name = state.players[last.winner].name
    return f"{name} found {STEVE} and scores." if last.steve else f"{name} takes the Brown Card."


def _hands(state: scoring.State) -> str:
    return "All refill to 10." if state.rounds else "Deal 10 Green Apples each."


def _headline(state: State, showing: Showing) -> tuple[str, str]:
    house, picker = state.header.house, state.players[state.picker].name
    steve = (
        "" if house.no_steve else f" Picking the random answer of {STEVE} scores for the Picker."
    )
    seeds = "Plant seeds: talk up an answer, to sway the Picker."
    if state.phase == "prompt":
        help = f"{_hands(state)} {picker}: turn up two Brown Cards, play one and read it out."
        return f"{picker} is the Apple Picker", help
    if state.phase == "choose":
        goal = f"First to {counted(house.brown_cards_to_win, 'Brown Card')} wins."
        return f"{picker} chooses a Brown Card", f"The funniest answer takes the card. {goal}"
    if state.phase == "answer":
        return "Hand in your answers", "Each of you chooses from your own hand, unseen."
    if state.phase == "read":
        return f"{picker} reads the answers", seeds
    if state.phase == "judge":
        return f"{picker} picks the funniest", seeds + steve
    if not state.blanks:
        help = f"{_hands(state)} {picker} plays a Brown Card, then reads the answers out, shuffled."
        return f"{picker} is the Apple Picker", help + steve
    answers = "two answers each, in order" if state.blanks == 2 else "one answer each"
    help = f"Hand in {answers}. {picker} shuffles and reads them while you plant seeds."
    return f"{picker} picks the funniest", help + steve


def _why_won(state: scoring.State) -> str:
    return f"First to {counted(state.players[state.winners[0]].points, 'Brown Card')}."


def _open_chapter(state: State) -> Chapter:
    plays = f"{state.players[state.picker].name} plays a Brown Card"
    if isinstance(state, dealt_state.State) and state.round:
        return Chapter(f"{plays}.", brown_card=fill(state.brown_card(state.round), ()))
    return Chapter(f"{plays} with {BLANKS[state.blanks].lower()}." if state.blanks else f"{plays}.")


def _tell(chapter: Chapter, before: State, move: object, after: State) -> None:
    if not after.in_round:
        winner, chapter.steve = after.rounds[-1].winner, after.rounds[-1].steve
        assert winner is not None
        name, points = after.players[winner].name, after.players[winner].points
        deed = f"finds {STEVE}" if chapter.steve else "takes the round"
        chapter.result = f"{name} {deed}, and has {counted(points, 'Brown Card')}."
        chapter.answers = after.judged_answers if isinstance(after, dealt_state.State) else ()


def tell_given(chapter: Chapter, move: scoring.Give, after: scoring.State) -> None:
    """Mend the account of a round that has been given to someone else."""
    round = after.rounds[move.round - 1]
    chapter.steve = round.steve
    if round.steve:
        picker = after.players[round.picker].name
        chapter.result = f"{picker} finds {STEVE}, as was corrected later."
    else:
        chapter.result = f"{move.to} takes the round, as was corrected later."
    if isinstance(after, dealt_state.State):
        favoured = after.judged_in(move.round).favoured
        chapter.answers = tuple(
            replace(answer, chosen=place == favoured)
            for place, answer in enumerate(chapter.answers)
        )


def give_round(number: int) -> str:
    return f"Give round {number} to…"


def who_won(state: scoring.State, round: scoring.Round) -> str:
    assert round.winner is not None
    winner = STEVE if round.steve else state.players[round.winner].name
    return f"{state.players[round.picker].name} picked {winner}."


WORDS = GameWords(
    title="Rotten Apples",
    ways={
        real_cards.CARDS: Way(
            "with real cards", "cards", "You deal the cards. The table keeps score."
        ),
        dealt_cards.CARDS: Way("dealt for you", "phone", "Fill in the blanks. No box needed."),
    },
    leader="the Apple Picker",
    first={"title": "First Picker", "caption": "Whose birthday is nearest Jan 4?"},
    goes_first={
        "named": "The table named {} to pick first.",
        "die": "The die chose {}.",
        "birthday": "{} picks first, with the birthday nearest January 4.",
        "tie": "Birthdays tied, and the die chose {}.",
        "again": "{} picks first, as in the last game.",
    },
    point="Brown Card",
    scores={"points": "Brown Cards"},
    house_rules={
        "brown_cards_to_win": HouseRule("Brown Cards to win", changed="First to {}"),
        "no_steve": HouseRule("No Steve", "No answer is drawn from the deck."),
        "steve_on_top": HouseRule(
            "Steve takes the top cards", "With real cards: no die, so a round is one press."
        ),
        "blank_apples": HouseRule(
            "Blank Green Apples each, to write on with a phone", changed="Blanks to write on: {}"
        ),
    },
    announced={
        real_cards.Eden: "Garden of Eden: {move.player} may swap any cards.",
        dealt_moves.Eden: "{move.player} has been to the Garden of Eden.",
        dealt_moves.Skip: "{move.player} is skipped.",
        scoring.MakePicker: "Corrected: {move.player} is the Apple Picker.",
    },
    asked={
        real_cards.Eden: Question(
            "Claim Garden of Eden",
            "Eden for {move.player}?",
            "{move.player} throws away any cards and draws as many. Once a game.",
        ),
        dealt_moves.Skip: Question(
            "Skip this round", "Skip {move.player}?", "{move.player} loses no card or point."
        ),
        scoring.MakePicker: Question(
            "Make Picker", "{move.player} picks?", "The Picker changes, and no score does."
        ),
    },
    undone={
        real_cards.Award: "the award to {move.to}",
        real_cards.AwardSteve: f"the award to {STEVE}",
        real_cards.Prompt: "the Brown Card",
        real_cards.Eden: "the Garden of Eden for {move.player}",
        scoring.MakePicker: "making {move.player} the Picker",
    },
    headline=_headline,
    why_won=_why_won,
    open_chapter=_open_chapter,
    tell=_tell,
)

ONE_PRESS = "One press a round", "Steve takes the top cards, so the dial asks only who won."

# The steps.

BLANKS = {1: "One blank", 2: "Two blanks"}
STEVE_WINS = f"Nobody's: {STEVE}"


def which_card(state: dealt_state.State) -> StepWords:
    caption = f"{last_award(state)} Play one of these two.".lstrip()
    return StepWords(title="Brown Card", caption=caption, hint="turn to see them")


def newton(nearest: list[str], missing: list[str]) -> str:
    """What the lobby says of the birthdays, once there are some."""
    if missing:
        return f"No birthday is known for {listed(missing)}, so you will be asked who picks first."
    if len(nearest) > 1:
        return f"{listed(nearest)} tie on birthdays, so the die will choose who picks first."
    return WORDS.goes_first["birthday"].format(*nearest)


def _between_rounds(state: real_cards.State) -> str:
    last = state.rounds[-1] if state.rounds else None
    if last is None or last.void or last.winner is None:
        return "All refill to 10." if last else "Deal 10 cards each."
    return (
        f"{state.players[last.winner].name} {'found Steve.' if last.steve else 'scores.'} Refill."
    )


def how_many_blanks(state: real_cards.State) -> StepWords:
    caption = f"{_between_rounds(state)}\nPlay a Brown Card."
    return StepWords(title="Blanks?", caption=caption, hint="turn to choose")


def who_wins(state: real_cards.State) -> StepWords:
    mix_in = f"{state.players[state.neighbour].name}: mix in"
    places = [("top", "2nd", "3rd", "4th", "5th", "6th")[roll - 1] for roll in state.rolls]
    if state.header.house.no_steve:
        caption = "Shuffle the answers and read them out."
    elif not places:
        caption = f"{mix_in} a top card for each blank."
    elif len(places) == 1:
        caption = f"{mix_in} the {places[0]} card, unseen."
    else:
        caption = f"{mix_in} the {places[0]}, then {places[1]}, unseen."
    if not state.blanks:
        caption = f"{_between_rounds(state)}\n{caption}"
    return StepWords(title="Who wins?", caption=caption, hint="turn to choose")


def waiting_for(names: list[str]) -> StepWords:
    return StepWords(title="On phones", caption=f"Waiting for {listed(names)}.")


def read_out(round: dealt_state.Round, latest: str) -> StepWords:
    which = "next" if round.read else "first"
    return StepWords(
        title=f"{round.read} of {len(round.answers)}" if round.read else "All are in",
        caption=latest or "They are shuffled. Read each one out.",
        hint=f"press: {which}",
        button=which.capitalize(),
    )


def judge(latest: str) -> StepWords:
    return StepWords(title="Funniest?", caption=latest, hint="turn to pick")


# A hand, for a seat with no phone.

HAND_IN, CHOOSE_AGAIN, READ_AGAIN = "Hand it in", "Choose again", "Back to the Brown Card"
BLANK_APPLE = "A blank (needs a phone)"
EDEN, KEEP_ALL = ("Garden of Eden", "once a game"), "Keep them all"
SWAP_WHICH = StepWords(
    title="Swap which?", browser_caption="Mark any cards, then swap them.", hint="press to mark"
)


def your_card(sentence: str, chosen: int, blanks: int) -> StepWords:
    title = "Your card" if blanks == 1 else ("First card", "Second card")[chosen]
    return StepWords(title=title, caption=sentence, hint="turn: your hand")


def handing_in(sentence: str) -> StepWords:
    return StepWords(title="Hand it in?", caption=sentence, hint="turn to choose")


def swapping(card: str, marked: bool) -> str:
    return f"SWAP: {card}" if marked else card


def swap(count: int) -> str:
    return f"Swap {counted(count, 'card')}"
