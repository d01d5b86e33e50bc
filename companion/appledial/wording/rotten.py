"""The words for Rotten Apples: on the pages, in the history, in the lobby, and at each step."""

from msgspec.structs import replace

from appledial.decks.sentence import fill
from appledial.games.interface import Reveal
from appledial.games.names import STEVE
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state, real_cards, scoring
from appledial.wording.game_words import (
    GameWords,
    HouseRule,
    Question,
    RoundAccount,
    StepWords,
    WayToPlay,
)
from appledial.wording.phrases import counted, listed

State = real_cards.State | dealt_state.State

# The pages.


def last_round_result(state: scoring.State) -> str:
    """Who won the latest finished round. Empty if it is void, or there is none."""
    last = state.round_just_won
    if last is None:
        return ""
    name = _winner_name(state, last)
    if last.steve:
        return f"{name} found {STEVE} and scores."
    return f"{name} takes the Brown Card."


def _winner_name(state: scoring.State, round: scoring.Round) -> str:
    """The name of the player who took a round's Brown Card."""
    assert round.winner is not None
    return state.players[round.winner].name


def _headline(state: State, showing: Reveal) -> tuple[str, str]:
    if isinstance(state, dealt_state.State):
        return _dealt_cards_headline(state)
    return _real_cards_headline(state)


def _dealt_cards_headline(state: dealt_state.State) -> tuple[str, str]:
    picker = state.players[state.picker].name
    if state.phase == "choose":
        goal = counted(state.header.house.brown_cards_to_win, "Brown Card")
        help = f"The funniest answer takes the card. First to {goal} wins."
        return f"{picker} chooses a Brown Card", help
    if state.phase == "answer":
        return "Hand in your answers", "Each of you chooses from your own hand, unseen."
    help = "Plant seeds: talk up an answer, to sway the Picker."
    if state.phase == "read":
        return f"{picker} reads the answers", help
    return f"{picker} picks the funniest", _with_steve_rule(help, state)


def _real_cards_headline(state: real_cards.State) -> tuple[str, str]:
    picker = state.players[state.picker].name
    hand = state.header.house.hand_size
    deal = f"All refill to {hand}." if state.rounds else f"Deal {hand} Green Apples each."
    if state.phase == "prompt":
        help = f"{deal} {picker}: turn up two Brown Cards, play one and read it out."
        return f"{picker} is the Apple Picker", help
    if state.header.house.steve_on_top:  # A round is one step, so this help covers all of it.
        help = f"{deal} {picker} plays a Brown Card, then reads the answers out, shuffled."
        return f"{picker} is the Apple Picker", _with_steve_rule(help, state)
    if state.blanks == 2:
        hand_in = "Hand in two answers each, in order."
    else:
        hand_in = "Hand in one answer each."
    help = f"{hand_in} {picker} shuffles and reads them while you plant seeds."
    return f"{picker} picks the funniest", _with_steve_rule(help, state)


def _with_steve_rule(help: str, state: scoring.State) -> str:
    if state.header.house.no_steve:
        return help
    return f"{help} Picking the random answer of {STEVE} scores for the Picker."


def _why_won(state: scoring.State) -> str:
    winner = state.players[state.winners[0]]
    return f"First to {counted(winner.points, 'Brown Card')}."


def give_round(number: int) -> str:
    """The label for correcting who won the round with this number."""
    return f"Give round {number} to…"


def who_won(state: scoring.State, round: scoring.Round) -> str:
    """Whose answer the Picker chose in a finished round."""
    picker = state.players[round.picker].name
    if round.steve:
        return f"{picker} picked {STEVE}."
    return f"{picker} picked {_winner_name(state, round)}."


# The history.


def _start_account(state: State) -> RoundAccount:
    picker = state.players[state.picker].name
    if isinstance(state, dealt_state.State) and state.round:
        unfilled_card = fill(state.brown_card(state.round), ())
        return RoundAccount(f"{picker} plays a Brown Card.", brown_card=unfilled_card)
    if state.blanks:
        return RoundAccount(f"{picker} plays a Brown Card with {BLANKS[state.blanks].lower()}.")
    return RoundAccount(f"{picker} plays a Brown Card.")


def _add_to_account(account: RoundAccount, before: State, move: object, after: State) -> None:
    """Add the Picker's choice, which ends the round. The round's earlier moves add nothing."""
    if after.in_round:
        return
    round = after.rounds[-1]
    assert round.winner is not None
    winner = after.players[round.winner]
    cards = counted(winner.points, "Brown Card")
    account.steve = round.steve
    if round.steve:
        account.result = f"{winner.name} finds {STEVE}, and has {cards}."
    else:
        account.result = f"{winner.name} takes the round, and has {cards}."
    if isinstance(after, dealt_state.State):
        account.answers = after.judged_answers


def correct_account(account: RoundAccount, move: scoring.Give, after: scoring.State) -> None:
    """Rewrite the account of a round that has since been given to someone else."""
    round = after.rounds[move.round - 1]
    account.steve = round.steve
    if round.steve:
        picker = after.players[round.picker].name
        account.result = f"{picker} finds {STEVE}, as was corrected later."
    else:
        account.result = f"{move.to} takes the round, as was corrected later."
    if isinstance(after, dealt_state.State):
        favoured = after.judged_round(move.round).favoured
        account.answers = tuple(
            replace(answer, chosen=index == favoured)
            for index, answer in enumerate(account.answers)
        )


HANDS_OF_FIVE = "Hands of five"
WHY_FIVE = "Five cards are quicker to read than ten, when players take turns."
ONE_MINUTE = "A minute to answer"

WORDS = GameWords(
    title="Rotten Apples",
    ways={
        real_cards.CARDS: WayToPlay(
            "with real cards", "cards", "You deal the cards. The table keeps score."
        ),
        dealt_cards.CARDS: WayToPlay(
            "dealt for you", "phone", "Fill in the blanks. No box needed."
        ),
    },
    leader="the Apple Picker",
    who_goes_first={"title": "First Picker", "caption": "Whose birthday is nearest Jan 4?"},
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
        "brown_cards_to_win": HouseRule("Brown Cards to win", number_phrase="First to {}"),
        "no_steve": HouseRule("No Steve", "No answer is drawn from the deck."),
        "steve_on_top": HouseRule(
            "Steve takes the top cards", "With real cards: no die, so a round is one press."
        ),
        "blank_apples": HouseRule(
            "Blank Green Apples each, to write on with a phone",
            number_phrase="Blanks to write on: {}",
        ),
        "hands_of_five": HouseRule(HANDS_OF_FIVE, WHY_FIVE),
        "answer_seconds": HouseRule(
            "Seconds to answer (0 is no clock)", number_phrase="{} s to answer"
        ),
    },
    announcements={
        real_cards.Eden: "Garden of Eden: {move.player} may swap any cards.",
        dealt_moves.Eden: "{move.player} has been to the Garden of Eden.",
        dealt_moves.Skip: "{move.player} is skipped.",
        scoring.MakePicker: "Corrected: {move.player} is the Apple Picker.",
    },
    questions={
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
    undo_names={
        real_cards.Award: "the award to {move.to}",
        real_cards.AwardSteve: f"the award to {STEVE}",
        real_cards.Prompt: "the Brown Card",
        real_cards.Eden: "the Garden of Eden for {move.player}",
        scoring.MakePicker: "making {move.player} the Picker",
    },
    headline=_headline,
    why_won=_why_won,
    start_account=_start_account,
    add_to_account=_add_to_account,
)

# The lobby.

ONE_PRESS = ("One press a round", "Steve takes the top cards, so the dial asks only who won.")
"""The label and the reason for suggesting the house rule `steve_on_top`."""


def birthday_note(nearest: list[str], missing: list[str]) -> str:
    """How the birthdays will choose the first Picker, once some are known.

    `nearest` are the players nearest January 4, and `missing` are those with no birthday given.
    """
    if missing:
        return f"No birthday is known for {listed(missing)}, so you will be asked who picks first."
    if len(nearest) > 1:
        return f"{listed(nearest)} tie on birthdays, so the die will choose who picks first."
    return WORDS.goes_first["birthday"].format(nearest[0])


# The screen for each step of a round with real cards.

BLANKS = {1: "One blank", 2: "Two blanks"}
STEVE_WINS = f"Nobody's: {STEVE}"
_CARD_FOR_ROLL = {1: "top", 2: "2nd", 3: "3rd", 4: "4th", 5: "5th", 6: "6th"}


def how_many_blanks(state: real_cards.State) -> StepWords:
    caption = f"{_between_rounds(state)}\nPlay a Brown Card."
    return StepWords(title="Blanks?", caption=caption, hint="turn to choose")


def who_wins(state: real_cards.State) -> StepWords:
    caption = _how_to_mix_in_steve(state)
    if not state.in_round:  # With `steve_on_top`, this is the round's only step.
        caption = f"{_between_rounds(state)}\n{caption}"
    return StepWords(title="Who wins?", caption=caption, hint="turn to choose")


def _between_rounds(state: real_cards.State) -> str:
    """Who won the last round, and a reminder to deal."""
    hand = state.header.house.hand_size
    if not state.rounds:
        return f"Deal {hand} cards each."
    last = state.round_just_won
    if last is None:
        return f"All refill to {hand}."
    name = _winner_name(state, last)
    if last.steve:
        return f"{name} found Steve. Refill."
    return f"{name} scores. Refill."


def _how_to_mix_in_steve(state: real_cards.State) -> str:
    """Which cards the Picker's neighbour is to draw for Steve, if he plays."""
    if state.header.house.no_steve:
        return "Shuffle the answers and read them out."
    neighbour = state.players[state.neighbour].name
    cards = [_CARD_FOR_ROLL[roll] for roll in state.rolls]
    if not cards:  # With `steve_on_top`, no die is rolled.
        return f"{neighbour}: mix in a top card for each blank."
    if len(cards) == 1:
        return f"{neighbour}: mix in the {cards[0]} card, unseen."
    return f"{neighbour}: mix in the {cards[0]}, then {cards[1]}, unseen."


# The screen for each step of a round with dealt cards.


def which_card(state: dealt_state.State) -> StepWords:
    """The step in which the Picker chooses a Brown Card."""
    caption = f"{last_round_result(state)} Play one of these two.".lstrip()
    return StepWords(title="Brown Card", caption=caption, hint="turn to see them")


def waiting_for(names: list[str]) -> StepWords:
    return StepWords(title="On phones", caption=f"Waiting for {listed(names)}.")


def read_out(round: dealt_state.Round, latest: str) -> StepWords:
    """The step in which the Picker turns over an answer. `latest` is the last sentence read out."""
    caption = latest or "They are shuffled. Read each one out."
    if round.read == 0:
        return StepWords(title="All are in", caption=caption, hint="press: first", button="First")
    title = f"{round.read} of {len(round.answers)}"
    return StepWords(title=title, caption=caption, hint="press: next", button="Next")


def judge(latest: str) -> StepWords:
    """The step in which the Picker chooses an answer. `latest` is the last sentence read out."""
    return StepWords(title="Funniest?", caption=latest, hint="turn to pick")


# The screens on which a player with no phone chooses from their hand.

HAND_IN = "Hand it in"
CHOOSE_AGAIN = "Choose again"
READ_AGAIN = "Back to the Brown Card"
BLANK_APPLE = "A blank (needs a phone)"
EDEN = ("Garden of Eden", "once a game")
"""The label and the detail of the option that opens the Garden of Eden."""
KEEP_ALL = "Keep them all"
SWAP_WHICH = StepWords(
    title="Swap which?", browser_caption="Mark any cards, then swap them.", hint="press to mark"
)


def your_card(sentence: str, chosen: int, blanks: int) -> StepWords:
    """The step in which a player chooses a card. `chosen` counts those that they have chosen."""
    if blanks == 1:
        title = "Your card"
    elif chosen == 0:
        title = "First card"
    else:
        title = "Second card"
    return StepWords(title=title, caption=sentence, hint="turn: your hand")


def confirm_hand_in(sentence: str) -> StepWords:
    return StepWords(title="Hand it in?", caption=sentence, hint="turn to choose")


def card_to_swap(card: str, marked: bool) -> str:
    """A card in the Garden of Eden's list, which may be marked to be thrown away."""
    if marked:
        return f"SWAP: {card}"
    return card


def swap(count: int) -> str:
    """The option that throws the marked cards away."""
    return f"Swap {counted(count, 'card')}"
