"""The words for Rotten Apples: on the pages, in the history and in the lobby."""

from msgspec.structs import replace

from appledial.decks.translated import Sentence
from appledial.games.interface import Reveal
from appledial.games.names import STEVE
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state, real_cards, scoring
from appledial.wording.game_words import (
    Consequence,
    GameWords,
    HouseRule,
    Question,
    RoundAccount,
    Undoing,
    WayToPlay,
    WhyFirst,
)
from appledial_languages import NOTHING, Message, in_a_row, msg, plural
from appledial_languages.grammar import listed

State = real_cards.State | dealt_state.State

# The pages.


def last_round_result(state: scoring.State) -> Message:
    """Who won the latest finished round. Empty if it is void, or there is none."""
    last = state.round_just_won
    if last is None:
        return NOTHING
    name = winner_name(state, last)
    if last.steve:
        return msg("{name} found Steve Jobs and scores.", name=name)
    return msg("{name} takes the Brown Card.", name=name)


def winner_name(state: scoring.State, round: scoring.Round) -> str:
    """The name of the player who took a round's Brown Card."""
    assert round.winner is not None
    return state.players[round.winner].name


def _headline(state: State, showing: Reveal) -> tuple[Message, Message]:
    if isinstance(state, dealt_state.State):
        return _dealt_cards_headline(state)
    return _real_cards_headline(state)


def _dealt_cards_headline(state: dealt_state.State) -> tuple[Message, Message]:
    picker = state.players[state.picker].name
    if state.phase == "choose":
        help = plural(
            "The funniest answer takes the card. First to {count} Brown Card wins.",
            "The funniest answer takes the card. First to {count} Brown Cards wins.",
            state.header.house.brown_cards_to_win,
        )
        return msg("{name} chooses a Brown Card", name=picker), help
    if state.phase == "answer":
        return msg("Hand in your answers"), msg("Each of you chooses from your own hand, unseen.")
    help = msg("Plant seeds: talk up an answer, to sway the Picker.")
    if state.phase == "read":
        return msg("{name} reads the answers", name=picker), help
    return msg("{name} picks the funniest", name=picker), in_a_row(help, _steve_rule(state))


def _real_cards_headline(state: real_cards.State) -> tuple[Message, Message]:
    picker = state.players[state.picker].name
    hand = state.header.house.hand_size
    deal = plural("Deal {count} Green Apple each.", "Deal {count} Green Apples each.", hand)
    if state.rounds:
        deal = refill(state)
    is_picker = msg("{name} is the Apple Picker", name=picker)
    if state.phase == "prompt":
        task = msg("{name}: turn up two Brown Cards, play one and read it out.", name=picker)
        return is_picker, in_a_row(deal, task)
    if state.header.house.steve_on_top:  # A round is one step, so this help covers all of it.
        task = msg("{name} plays a Brown Card, then reads the answers out, shuffled.", name=picker)
        return is_picker, in_a_row(deal, task, _steve_rule(state))
    if state.blanks == 2:
        hand_in = msg("Hand in two answers each, in order.")
    else:
        hand_in = msg("Hand in one answer each.")
    task = msg("{name} shuffles and reads them while you plant seeds.", name=picker)
    help = in_a_row(hand_in, task, _steve_rule(state))
    return msg("{name} picks the funniest", name=picker), help


def refill(state: scoring.State) -> Message:
    # Translators: Everyone draws cards until they hold this many.
    return msg("All refill to {hand}.", hand=state.header.house.hand_size)


def _steve_rule(state: scoring.State) -> Message:
    if state.header.house.no_steve:
        return NOTHING
    return msg("Picking the random answer of Steve Jobs scores for the Picker.")


def _why_won(state: scoring.State) -> Message:
    points = state.players[state.winners[0]].points
    return plural("First to {count} Brown Card.", "First to {count} Brown Cards.", points)


def give_round(number: int) -> Message:
    """The label for correcting who won the round with this number."""
    return msg("Give round {round} to…", round=number)


def who_won(state: scoring.State, round: scoring.Round) -> Message:
    """Whose answer the Picker chose in a finished round."""
    author = STEVE if round.steve else winner_name(state, round)
    # Translators: The Picker chose the answer that {name} had handed in.
    return msg("{picker} picked {name}.", picker=state.players[round.picker].name, name=author)


# The history.


def _start_account(state: State) -> RoundAccount:
    picker = state.players[state.picker].name
    account = RoundAccount(msg("{name} plays a Brown Card.", name=picker))
    if isinstance(state, dealt_state.State) and state.round:
        account.brown_card = Sentence(state.brown_card(state.round))
    elif state.blanks == 1:
        account.opening = msg("{name} plays a Brown Card with one blank.", name=picker)
    elif state.blanks == 2:
        account.opening = msg("{name} plays a Brown Card with two blanks.", name=picker)
    return account


def _add_to_account(account: RoundAccount, before: State, move: object, after: State) -> None:
    """Add the Picker's choice, which ends the round. The round's earlier moves add nothing."""
    if after.in_round:
        return
    round = after.rounds[-1]
    assert round.winner is not None
    winner = after.players[round.winner]
    account.steve = round.steve
    if round.steve:
        account.result = plural(
            "{name} finds Steve Jobs, and has {count} Brown Card.",
            "{name} finds Steve Jobs, and has {count} Brown Cards.",
            winner.points,
            name=winner.name,
        )
    else:
        account.result = plural(
            "{name} takes the round, and has {count} Brown Card.",
            "{name} takes the round, and has {count} Brown Cards.",
            winner.points,
            name=winner.name,
        )
    if isinstance(after, dealt_state.State):
        account.answers = after.judged_answers


def correct_account(account: RoundAccount, move: scoring.Give, after: scoring.State) -> None:
    """Rewrite the account of a round that has since been given to someone else."""
    round = after.rounds[move.round - 1]
    account.steve = round.steve
    if move.to is None:
        picker = after.players[round.picker].name
        account.result = msg("{name} finds Steve Jobs, as was corrected later.", name=picker)
    else:
        account.result = msg("{name} takes the round, as was corrected later.", name=move.to)
    if isinstance(after, dealt_state.State):
        favoured = after.judged_round(move.round).favoured
        account.answers = tuple(
            replace(answer, chosen=index == favoured)
            for index, answer in enumerate(account.answers)
        )


# Announcements.


def _goes_first(why: WhyFirst, name: str) -> Message:
    if why == "die":
        return msg("The die chose {name}.", name=name)
    if why == "birthday":
        return msg("{name} picks first, with the birthday nearest January 4.", name=name)
    if why == "tie":
        return msg("Birthdays tied, and the die chose {name}.", name=name)
    if why == "again":
        return msg("{name} picks first, as in the last game.", name=name)
    return msg("The table named {name} to pick first.", name=name)


def _announcement(move: object) -> Message:
    match move:
        case real_cards.Eden(player=name):
            return msg("Garden of Eden: {name} may swap any cards.", name=name)
        case dealt_moves.Eden(player=name):
            return msg("{name} has been to the Garden of Eden.", name=name)
        case dealt_moves.Skip(player=name):
            return msg("{name} is skipped.", name=name)
        case scoring.MakePicker(player=name):
            return msg("Corrected: {name} is the Apple Picker.", name=name)
    return NOTHING


def _question(move: object) -> Question | None:
    match move:
        case real_cards.Eden(player=name):
            cost = msg("{name} throws away any cards and draws as many. Once a game.", name=name)
            return Question(msg("Claim Garden of Eden"), msg("Eden for {name}?", name=name), cost)
        case dealt_moves.Skip(player=name):
            cost = msg("{name} loses no card or point.", name=name)
            return Question(msg("Skip this round"), msg("Skip {name}?", name=name), cost)
        case scoring.MakePicker(player=name):
            cost = msg("The Picker changes, and no score does.")
            return Question(msg("Make Picker"), msg("{name} picks?", name=name), cost)
    return None


def _undoing(move: object) -> Undoing | None:
    match move:
        case real_cards.Award(to=name):
            return _undoing_award(name)
        case real_cards.AwardSteve():
            return _undoing_award(STEVE)
        case real_cards.Prompt():
            return Undoing(msg("Undo the Brown Card?"), msg("Undone: the Brown Card."))
        case real_cards.Eden(player=name):
            question = msg("Undo the Garden of Eden for {name}?", name=name)
            return Undoing(question, msg("Undone: the Garden of Eden for {name}.", name=name))
        case scoring.MakePicker(player=name):
            question = msg("Undo making {name} the Picker?", name=name)
            return Undoing(question, msg("Undone: making {name} the Picker.", name=name))
    return None


def _undoing_award(name: str) -> Undoing:
    # Translators: The award of a round's Brown Card.
    question = msg("Undo the award to {name}?", name=name)
    return Undoing(question, msg("Undone: the award to {name}.", name=name))


def _new_picker(name: str) -> Consequence:
    warning = msg("{name} will be the Apple Picker.", name=name)
    return Consequence(warning, msg("{name} is the Apple Picker.", name=name))


def _new_points(name: str, count: int) -> Consequence:
    return Consequence(
        plural(
            "{name} will have {count} Brown Card.",
            "{name} will have {count} Brown Cards.",
            count,
            name=name,
        ),
        plural(
            "{name} has {count} Brown Card.", "{name} has {count} Brown Cards.", count, name=name
        ),
    )


def _points_taken_back(name: str, count: int) -> Consequence:
    return Consequence(
        plural(
            "{name} will go back to {count} Brown Card.",
            "{name} will go back to {count} Brown Cards.",
            count,
            name=name,
        ),
        plural(
            "{name} goes back to {count} Brown Card.",
            "{name} goes back to {count} Brown Cards.",
            count,
            name=name,
        ),
    )


HANDS_OF_FIVE = msg("Hands of five")
WHY_FIVE = msg("Five cards are quicker to read than ten, when players take turns.")
ONE_MINUTE = msg("A minute to answer")

WORDS = GameWords(
    title="Rotten Apples",
    ways={
        real_cards.CARDS: WayToPlay(
            msg("with real cards"), "cards", msg("You deal the cards. The table keeps score.")
        ),
        dealt_cards.CARDS: WayToPlay(
            msg("dealt for you"), "phone", msg("Fill in the blanks. No box needed.")
        ),
    },
    who_goes_first={
        "title": msg("First Picker"),
        "caption": msg("Whose birthday is nearest Jan 4?"),
    },
    goes_first=_goes_first,
    points=lambda count: plural("{count} Brown Card", "{count} Brown Cards", count),
    scores={"points": msg("Brown Cards")},
    house_rules={
        "brown_cards_to_win": HouseRule(
            msg("Brown Cards to win"), number_phrase=lambda n: msg("First to {target}", target=n)
        ),
        "no_steve": HouseRule(msg("No Steve"), msg("No answer is drawn from the deck.")),
        "steve_on_top": HouseRule(
            msg("Steve takes the top cards"),
            msg("With real cards: no die, so a round is one press."),
        ),
        "blank_apples": HouseRule(
            msg("Blank Green Apples each, to write on with a phone"),
            number_phrase=lambda n: msg("Blanks to write on: {blanks}", blanks=n),
        ),
        "hands_of_five": HouseRule(HANDS_OF_FIVE, WHY_FIVE),
        "answer_seconds": HouseRule(
            msg("Seconds to answer (0 is no clock)"),
            number_phrase=lambda n: msg("{seconds} s to answer", seconds=n),
        ),
    },
    announcement=_announcement,
    question=_question,
    undoing=_undoing,
    new_leader=_new_picker,
    new_points=_new_points,
    points_taken_back=_points_taken_back,
    headline=_headline,
    why_won=_why_won,
    start_account=_start_account,
    add_to_account=_add_to_account,
)

# The lobby.

ONE_PRESS = (
    msg("One press a round"),
    msg("Steve takes the top cards, so the dial asks only who won."),
)
"""The label and the reason for suggesting the house rule `steve_on_top`."""


def birthday_note(nearest: list[str], missing: list[str]) -> Message:
    """How the birthdays will choose the first Picker, once some are known.

    `nearest` are the players nearest January 4, and `missing` are those with no birthday given.
    """
    if missing:
        return msg(
            "No birthday is known for {names}, so you will be asked who picks first.",
            names=listed(missing),
        )
    if len(nearest) > 1:
        return msg(
            "{names} tie on birthdays, so the die will choose who picks first.",
            names=listed(nearest),
        )
    return _goes_first("birthday", nearest[0])
