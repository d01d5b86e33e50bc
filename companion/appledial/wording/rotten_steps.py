"""The words on the screen for each step of a round of Rotten Apples."""

from appledial.games.rotten import dealt_state, real_cards
from appledial.wording.game_words import StepWords
from appledial.wording.rotten import last_round_result, refill, winner_name
from appledial_languages import Message, in_a_row, msg, msg_in, plural
from appledial_languages.grammar import listed

# With real cards.

BLANKS = {1: msg("One blank"), 2: msg("Two blanks")}
# Translators: The winning answer was no player's.
STEVE_WINS = msg("Nobody's: Steve Jobs")
_PLACE_FOR_ROLL = {
    # Translators: These six are used only as the {place} and {next} of "mix in the {place} card".
    1: msg_in("a card's place in the deck", "top"),
    2: msg_in("a card's place in the deck", "2nd"),
    3: msg_in("a card's place in the deck", "3rd"),
    4: msg_in("a card's place in the deck", "4th"),
    5: msg_in("a card's place in the deck", "5th"),
    6: msg_in("a card's place in the deck", "6th"),
}


def how_many_blanks(state: real_cards.State) -> StepWords:
    caption = in_a_row(_between_rounds(state), msg("Play a Brown Card."), between="\n")
    return StepWords(title=msg("Blanks?"), caption=caption, hint=msg("turn to choose"))


def who_wins(state: real_cards.State) -> StepWords:
    caption = _how_to_mix_in_steve(state)
    if not state.in_round:  # With `steve_on_top`, this is the round's only step.
        caption = in_a_row(_between_rounds(state), caption, between="\n")
    return StepWords(title=msg("Who wins?"), caption=caption, hint=msg("turn to choose"))


def _between_rounds(state: real_cards.State) -> Message:
    """Who won the last round, and a reminder to deal."""
    if not state.rounds:
        hand = state.header.house.hand_size
        return plural("Deal {count} card each.", "Deal {count} cards each.", hand)
    last = state.round_just_won
    if last is None:
        return refill(state)
    name = winner_name(state, last)
    if last.steve:
        return msg("{name} found Steve. Refill.", name=name)
    return msg("{name} scores. Refill.", name=name)


def _how_to_mix_in_steve(state: real_cards.State) -> Message:
    """Which cards the Picker's neighbour is to draw for Steve, if he plays."""
    if state.header.house.no_steve:
        return msg("Shuffle the answers and read them out.")
    name = state.players[state.neighbour].name
    if not state.rolls:  # With `steve_on_top`, no die is rolled.
        return msg("{name}: mix in a top card for each blank.", name=name)
    places = [_PLACE_FOR_ROLL[roll] for roll in state.rolls]
    if len(places) == 1:
        return msg("{name}: mix in the {place} card, unseen.", name=name, place=places[0])
    return msg(
        "{name}: mix in the {place}, then {next}, unseen.",
        name=name,
        place=places[0],
        next=places[1],
    )


# With dealt cards.


def which_card(state: dealt_state.State) -> StepWords:
    """The step in which the Picker chooses a Brown Card."""
    caption = in_a_row(last_round_result(state), msg("Play one of these two."))
    return StepWords(title=msg("Brown Card"), caption=caption, hint=msg("turn to see them"))


def waiting_for(names: list[str]) -> StepWords:
    caption = msg("Waiting for {names}.", names=listed(names))
    return StepWords(title=msg("On phones"), caption=caption)


def read_out(round: dealt_state.Round, latest: Message) -> StepWords:
    """The step in which the Picker turns over an answer. `latest` is the last sentence read out."""
    if round.read == 0:
        return StepWords(
            title=msg("All are in"),
            caption=msg("They are shuffled. Read each one out."),
            hint=msg("press: first"),
            button=msg_in("the first answer", "First"),
        )
    title = msg("{number} of {total}", number=round.read, total=len(round.answers))
    return StepWords(title=title, caption=latest, hint=msg("press: next"), button=msg("Next"))


def judge(latest: Message) -> StepWords:
    """The step in which the Picker chooses an answer. `latest` is the last sentence read out."""
    return StepWords(title=msg("Funniest?"), caption=latest, hint=msg("turn to pick"))


# The screens on which a player with no phone chooses from their hand.

HAND_IN = msg("Hand it in")
CHOOSE_AGAIN = msg("Choose again")
READ_AGAIN = msg("Back to the Brown Card")
BLANK_APPLE = msg("A blank (needs a phone)")
EDEN = (msg("Garden of Eden"), msg("once a game"))
"""The label and the detail of the option that opens the Garden of Eden."""
KEEP_ALL = msg("Keep them all")
SWAP_WHICH = StepWords(
    title=msg("Swap which?"),
    browser_caption=msg("Mark any cards, then swap them."),
    hint=msg("press to mark"),
)


def your_card(sentence: Message, chosen: int, blanks: int) -> StepWords:
    """The step in which a player chooses a card. `chosen` counts those that they have chosen."""
    if blanks == 1:
        title = msg("Your card")
    elif chosen == 0:
        title = msg("First card")
    else:
        title = msg("Second card")
    return StepWords(title=title, caption=sentence, hint=msg("turn: your hand"))


def confirm_hand_in(sentence: Message) -> StepWords:
    return StepWords(title=msg("Hand it in?"), caption=sentence, hint=msg("turn to choose"))


def card_to_swap(card: Message, marked: bool) -> Message:
    """A card in the Garden of Eden's list, which may be marked to be thrown away."""
    if marked:
        return msg("SWAP: {card}", card=card)
    return card


def swap(count: int) -> Message:
    """The option that throws the marked cards away."""
    return plural("Swap {count} card", "Swap {count} cards", count)
