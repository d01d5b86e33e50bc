"""The rules of Rotten Apples with cards that the table deals.

In a round the Picker plays a Brown Card, the others hand in answers, and the Picker reads them out
and favours one. In between, the dealer fills hands, turns up Brown Cards, draws Steve's answer and
shuffles. The dealer's moves are in the record too: `dealer_move` draws one, and `apply` checks it.

What always holds:

- Each card is in one place: the pile, its discards, a hand, face up or in the round in play,
  or a player's winnings.
- An answer stays in its hand until the shuffle, which is why it can be changed until then.
- The deck is large enough for everyone who holds a hand, so a draw never fails.
- A blank Green Apple is a player's from the start, and is used once. Steve never has one.
- While a dealer's move is due, nobody else can move.
"""

from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.cards import MAX_BLANKS
from appledial.decks.limits import MAX_CARD_LENGTH
from appledial.errors import Refused
from appledial.games import seats
from appledial.games.house import House
from appledial.games.rotten import dealt_moves as moves
from appledial.games.rotten import scoring
from appledial.games.rotten.dealt_moves import Header, Move
from appledial.games.rotten.dealt_state import (
    Answer,
    Cards,
    Phase,
    PlantedSeed,
    Round,
    State,
    without,
)
from appledial.games.rotten.piles import TOP_CARD, new_pile
from appledial_languages import Message, in_a_row, msg, plural, verbatim

CARDS = "phones"
"""The header's `cards` for this way to play, even if nobody uses a phone."""
_FACE_UP_BROWNS = 2


class DeckSize(NamedTuple):
    brown_cards: int
    green_apples: int


def smallest_deck(players: int, house: House) -> DeckSize:
    """The fewest cards with which this many players can always finish a game."""
    # Everyone one short of winning, and two for the Picker to choose between.
    brown_cards = (house.brown_cards_to_win - 1) * players + _FACE_UP_BROWNS
    # A hand each, Steve's answer, and a whole new hand for a Garden of Eden.
    green_apples = house.hand_size * players + MAX_BLANKS + house.hand_size
    return DeckSize(brown_cards, green_apples)


def check_deck(browns: int, greens: int, players: int, house: House) -> None:
    """Refuse a deck that has too few Brown Cards or Green Apples for this many players."""
    needed = smallest_deck(players, house)
    shortages = []
    if greens < needed.green_apples:
        shortages.append(
            plural(
                "{count} Green Apple is needed, and the deck has {found}.",
                "{count} Green Apples are needed, and the deck has {found}.",
                needed.green_apples,
                found=greens,
            )
        )
    if browns < needed.brown_cards:
        shortages.append(
            plural(
                "{count} Brown Card is needed, and the deck has {found}.",
                "{count} Brown Cards are needed, and the deck has {found}.",
                needed.brown_cards,
                found=browns,
            )
        )
    if shortages:
        too_small = plural(
            "The deck is too small for {count} player.",
            "The deck is too small for {count} players.",
            players,
        )
        raise Refused(in_a_row(too_small, *shortages))


def start(header: Header) -> State:
    players, picker = scoring.players_and_first_picker(header)
    deck = header.deck
    check_deck(len(deck.prompts), len(deck.answers), len(players), header.house)
    return State(
        header=header,
        players=players,
        picker=picker,
        deck=deck,
        greens=new_pile(len(deck.answers), header.green_order),
        browns=new_pile(len(deck.prompts), header.brown_order),
        hands=tuple(_blank_apples(header) for _ in players),
        won=tuple(() for _ in players),
    )


def _blank_apples(header: Header) -> Cards:
    """The blank Green Apples that every player starts with."""
    first = len(header.deck.answers)
    return tuple(range(first, first + header.house.blank_apples))


def apply(state: State, move: Move) -> State:
    seats.check_not_over(state.ending, move)
    if task := dealer_task(state):
        return _apply_dealer_move(state, move, task)
    if isinstance(move, moves.DealerMove):
        raise Refused(verbatim("The dealer has nothing to deal or shuffle now."))
    if isinstance(move, seats.AdminMove):
        return _apply_admin_move(state, move)
    match move:
        case moves.HandIn():
            return _hand_in(state, move)
        case moves.Read():
            return _read_next_answer(state)
        case moves.Seed():
            return _plant_seed(state, move)
        case moves.PlayBrown():
            return _play_brown(state, move.card)
        case moves.Favour():
            return _favour(state, move.answer)
        case moves.Eden():
            return _swap_in_eden(state, move)
        case moves.Skip():
            return _skip(state, move.player)
        case scoring.MakePicker():
            return _make_picker(state, move.player)
        case scoring.Give():
            return _give(state, move)


def undoable(move: Move) -> bool:
    """Only a correction or a stop can be undone. Most other moves deal a card or show a secret."""
    harmless = seats.Rename | seats.Correct | seats.Stop | scoring.MakePicker | scoring.Give
    return isinstance(move, harmless)


# The dealer.


class DealerTask(Struct, frozen=True):
    """The move that the dealer must make next."""

    move: type[moves.DealerMove]
    count: int
    """How many cards to draw, or how many answers to shuffle."""
    seat: int | None = None
    """For a `Deal`, whose hand to fill."""


def dealer_task(state: State) -> DealerTask | None:
    """What the dealer must do before anyone else moves, if anything."""
    if state.ending:
        return None
    round = state.round
    if round and round.shuffled:
        # Nothing is dealt from the shuffle until the round ends, even to a late arrival. Leavers'
        # answers are still in the round, so a new hand could take more cards than the deck has.
        return None
    for seat in state.living:
        missing = state.header.house.hand_size - len(state.hands[seat])
        if missing > 0:
            return DealerTask(moves.Deal, missing, seat)
    if round is None:
        if len(state.face_up_browns) < _FACE_UP_BROWNS:
            return DealerTask(moves.TurnUp, _FACE_UP_BROWNS - len(state.face_up_browns))
        return None
    steve_has_answered = bool(round.cards_of(None))
    if not state.header.house.no_steve and not steve_has_answered:
        return DealerTask(moves.DrawSteve, state.blanks)
    if all(round.cards_of(seat) for seat in round.playing):
        return DealerTask(moves.Shuffle, len(round.answers))
    return None


def dealer_move(state: State, rng: Random) -> moves.DealerMove | None:
    """Draw the cards or the shuffle for the dealer's move, if one is due."""
    task = dealer_task(state)
    if task is None:
        return None
    if task.move is moves.Shuffle:
        return moves.Shuffle(tuple(rng.sample(range(task.count), task.count)))
    if task.move is moves.TurnUp:
        return moves.TurnUp(state.browns.sample(task.count, rng))
    if task.move is moves.DrawSteve:
        return moves.DrawSteve(state.greens.sample(task.count, rng, _steves_hand(state)))
    assert task.seat is not None
    return moves.Deal(state.players[task.seat].name, _sample_for_hand(state, task.count, rng))


def draw_for_eden(state: State, name: str, cards: Cards, rng: Random) -> moves.Eden:
    """Draw replacements for the cards that a player throws away, and return the move."""
    return moves.Eden(name, cards, _sample_for_hand(state, len(cards), rng))


def _sample_for_hand(state: State, count: int, rng: Random) -> Cards:
    if state.header.house.no_steve:
        return state.greens.sample(count, rng, TOP_CARD)
    beneath = _steves_hand(state).stop
    return state.greens.sample(count, rng, slice(beneath, beneath + 1))


def _steves_hand(state: State) -> slice:
    """The top cards of the pile. Steve draws any of them, and hands are dealt from beneath them.

    So he has a hand like anyone's, and is as likely as a player to play a new card, or an old one.
    """
    return slice(0, state.header.house.hand_size)


def _apply_dealer_move(state: State, move: Move, task: DealerTask) -> State:
    if not isinstance(move, task.move):
        raise _task_comes_next(task)
    if isinstance(move, moves.Shuffle):
        return _shuffle(state, move.order)
    if len(move.cards) != task.count:
        raise _task_comes_next(task)
    if isinstance(move, moves.TurnUp):
        return replace(
            state,
            browns=state.browns.draw(move.cards),
            face_up_browns=state.face_up_browns + move.cards,
        )
    greens = state.greens.draw(move.cards)
    if isinstance(move, moves.DrawSteve):
        round = _set_answer(_round_in_phase(state, "answer"), Answer(None, move.cards))
        return replace(state, greens=greens, round=round)
    seat = seats.seat_of(state.players, move.player)
    if seat != task.seat:
        raise Refused(verbatim("Hands are filled in seat order."))
    return replace(state, greens=greens, hands=_add_cards(state.hands, seat, move.cards))


def _task_comes_next(task: DealerTask) -> Refused:
    tag = task.move.__struct_config__.tag
    return Refused(verbatim(f"The dealer's {tag!r} of {task.count} comes next."))


def _shuffle(state: State, order: tuple[int, ...]) -> State:
    """Put the answers in reading order. Only now do their cards leave the players' hands."""
    round = _round_in_phase(state, "answer")
    if sorted(order) != list(range(len(round.answers))):
        raise Refused(verbatim("A shuffle puts each answer in one place."))
    hands = tuple(without(hand, round.cards_of(seat)) for seat, hand in enumerate(state.hands))
    answers = tuple(round.answers[index] for index in order)
    return replace(state, hands=hands, round=replace(round, answers=answers, shuffled=True))


# The players' moves.


def _play_brown(state: State, card: int) -> State:
    """The Picker plays one of the top two Brown Cards, and leaves the other on the pile."""
    if state.round:
        raise Refused(msg("This round has its Brown Card already."))
    if card not in state.face_up_browns:
        raise Refused(verbatim("The Picker plays one of the top two Brown Cards."))
    return replace(
        state,
        face_up_browns=without(state.face_up_browns, (card,)),
        round=Round(brown=card, playing=state.due_to_answer),
        just_judged=None,
        skipped_pickers=frozenset(),
    )


def _hand_in(state: State, move: moves.HandIn) -> State:
    """An answer has a card for each blank, in the order that its author chose (William Tell)."""
    round = _round_in_phase(state, "answer")
    seat = seats.seat_of(state.players, move.player)
    if seat not in round.playing:
        raise Refused(msg("{name} hands in no answer this round.", name=move.player))
    blanks = state.brown_card(round).blanks
    if len(move.cards) != blanks:
        if blanks == 2:
            raise Refused(verbatim("This Brown Card takes two answers."))
        raise Refused(verbatim("This Brown Card takes one answer."))
    _check_in_hand(move.cards, state.hands[seat])
    blank_apples = [card for card in move.cards if state.is_blank(card)]
    if len(move.written) != len(blank_apples):
        raise Refused(verbatim("Each blank Green Apple takes words, and no other card does."))
    if not all(0 < len(words) <= MAX_CARD_LENGTH for words in move.written):
        raise Refused(verbatim(f"A blank Green Apple takes 1 to {MAX_CARD_LENGTH:,} characters."))
    return replace(state, round=_set_answer(round, Answer(seat, move.cards, move.written)))


def _read_next_answer(state: State) -> State:
    round = _round_in_phase(state, "read")
    return replace(state, round=replace(round, read=round.read + 1))


def _plant_seed(state: State, move: moves.Seed) -> State:
    """Johnny Appleseed: players lobby for an answer, or tell the Picker which one is Steve's."""
    round = _round_in_phase(state, "read", "judge")
    seat = seats.seat_of(state.players, move.player)
    if seat == state.picker:
        raise Refused(verbatim("Seeds are for swaying the Picker, who plants none."))
    if move.kind == "steve" and state.header.house.no_steve:
        raise Refused(msg("This game is played with no Steve."))
    # A player has one seed of each kind, so planting it again moves it.
    seeds = [seed for seed in round.seeds if seed.seat != seat or seed.kind != move.kind]
    if move.answer is not None:
        if not 0 <= move.answer < round.read:
            raise Refused(verbatim("A seed goes on an answer that has been read out."))
        seeds.append(PlantedSeed(seat, move.kind, move.answer))
    return replace(state, round=replace(round, seeds=tuple(seeds)))


def _favour(state: State, index: int) -> State:
    """The Picker chooses an answer. The winner takes the Brown Card. The answers are discarded."""
    round = _round_in_phase(state, "judge")
    if not 0 <= index < len(round.answers):
        raise Refused(verbatim("There is no such answer."))
    state = scoring.award(state, round.answers[index].author)
    winner = state.rounds[-1].winner
    assert winner is not None
    round = replace(round, favoured=index)
    played_cards = [card for answer in round.answers for card in answer.cards]
    state = replace(
        state,
        greens=state.greens.discard(played_cards),
        won=_add_cards(state.won, winner, (round.brown,)),
        round=None,
        just_judged=round,
        judged_rounds=(*state.judged_rounds, round),
    )
    return _discard_unowned_cards(_update_ending(state))


def _swap_in_eden(state: State, move: moves.Eden) -> State:
    """Garden of Eden: once a game, a player throws away any cards and draws as many."""
    seat = seats.seat_of(state.players, move.player)
    swappable = state.eden_cards(seat)
    state = scoring.use_eden(state, move.player)
    if not move.cards or len(move.drawn) != len(move.cards):
        raise Refused(msg("Garden of Eden swaps one or more cards for as many new ones."))
    _check_in_hand(move.cards, state.hands[seat])
    if not set(move.cards).issubset(swappable):
        raise Refused(msg("A card that you have handed in cannot be thrown away."))
    # Drawing comes first, so that the cards thrown away cannot be among the replacements.
    greens = state.greens.draw(move.drawn).discard(move.cards)
    hand = without(state.hands[seat], move.cards) + move.drawn
    return replace(state, greens=greens, hands=_set_cards(state.hands, seat, hand))


# Voids, corrections, and players who come and go.


def _make_picker(state: State, name: str) -> State:
    if state.round:
        raise Refused(msg("The Picker is corrected between rounds. Void this one first."))
    return scoring.make_picker(state, name)


def _give(before: State, move: scoring.Give) -> State:
    """Correct who won a round: its score, which answer was favoured, and who has its Brown Card."""
    state = scoring.give(before, move)
    outcome = state.rounds[move.round - 1]
    old_winner = before.rounds[move.round - 1].winner
    assert old_winner is not None and outcome.winner is not None

    round = state.judged_round(move.round)
    right_author = None if outcome.steve else outcome.winner
    authors = [answer.author for answer in round.answers]
    corrected = replace(round, favoured=authors.index(right_author))
    all_judged = list(state.judged_rounds)
    all_judged[state.count_judged_before(move.round)] = corrected
    state = replace(state, judged_rounds=tuple(all_judged))
    if state.just_judged:
        state = replace(state, just_judged=all_judged[-1])

    old_winnings = state.won[old_winner]
    # The card may have been discarded, if the old winner left or their score was lowered.
    if round.brown in old_winnings:
        won = _set_cards(state.won, old_winner, without(old_winnings, (round.brown,)))
        state = replace(state, won=_add_cards(won, outcome.winner, (round.brown,)))
    return _discard_unowned_cards(state)


def _skip(state: State, name: str) -> State:
    seat = seats.seat_of(state.players, name)
    if seat == state.picker:
        return _skip_picker(state)
    round = state.round
    if round is None or seat not in round.playing or round.cards_of(seat):
        raise Refused(msg("Nobody is waiting for {name}.", name=name))
    return _sit_out(state, seat)


def _skip_picker(state: State) -> State:
    """Void any round in play, and make the next player the Picker."""
    if state.header.skipped_picker_sits_out:
        state = replace(state, skipped_pickers=state.skipped_pickers | {state.picker})
    if state.round:
        state = _clear_void_round(scoring.add_void_round(state))
    return scoring.pass_picker_on(state)


def _sit_out(state: State, seat: int) -> State:
    """Take a player out of the round in play. If nobody is left to answer, the round is void."""
    round = state.round
    if round is None or seat not in round.playing:
        return state
    round = replace(round, playing=round.playing - {seat})
    if round.shuffled:
        # Their answer stays, since taking it out now would tell everyone whose it was.
        return replace(state, round=round)
    answers = tuple(answer for answer in round.answers if answer.author != seat)
    state = replace(state, round=replace(round, answers=answers))
    if not round.playing:
        return _clear_void_round(scoring.add_void_round(state))
    return state


def _clear_void_round(state: State) -> State:
    """Clear away the cards of the round in play, which has been voided.

    A player who is still in the round keeps an answer that nobody has heard. The rest is discarded.
    """
    round = state.round
    assert round is not None
    hands = state.hands
    greens = state.greens
    for index, answer in enumerate(round.answers):
        was_read_out = index < round.read
        if answer.author is None or answer.author not in round.playing or was_read_out:
            greens = greens.discard(answer.cards)
        elif round.shuffled:  # Before the shuffle, the cards are still in the hand.
            hands = _add_cards(hands, answer.author, answer.cards)
    state = replace(
        state,
        hands=hands,
        greens=greens,
        browns=state.browns.discard([round.brown]),
        round=None,
        abandoned_rounds=(*state.abandoned_rounds, round),
    )
    return _update_ending(state)


def _apply_admin_move(before: State, move: seats.AdminMove) -> State:
    state = scoring.apply_admin_move(before, move)
    if isinstance(move, seats.Join):
        state = _deal_in(state, seats.seat_of(state.players, move.player))
    round_was_voided = len(state.rounds) > len(before.rounds)
    if round_was_voided:
        state = _clear_void_round(state)
    elif isinstance(move, seats.Leave):
        state = _sit_out(state, seats.seat_of(before.players, move.player))
    elif isinstance(move, seats.Void):
        state = replace(state, just_judged=None)
    return _discard_unowned_cards(state)


def _deal_in(state: State, seat: int) -> State:
    """Make room for a player who has joined or come back. The dealer fills their hand later."""
    check_deck(state.browns.size, state.greens.size, len(state.living), state.header.house)
    is_new_seat = seat == len(state.hands)
    if is_new_seat:
        hands = (*state.hands, _blank_apples(state.header))
        state = replace(state, hands=hands, won=(*state.won, ()))
    # A leaver's answer can still be chosen, so they may come back with enough Brown Cards to win.
    has_enough = state.players[seat].points >= state.targets["points"]
    if has_enough and state.round and state.header.late_winner_waits:
        round = replace(state.round, late_winners=state.round.late_winners | {seat})
        state = _update_ending(replace(state, round=round))
    return state


def _update_ending(state: State) -> State:
    """Work out the ending again. Call when `late_winners` change, or are gone with their round."""
    return replace(state, ending=state.ending_by_score())


def _discard_unowned_cards(state: State) -> State:
    return _discard_leavers_hands(_discard_surplus_browns(state))


def _discard_surplus_browns(state: State) -> State:
    """Discard the Brown Cards of players who have left, and any beyond a player's score."""
    for seat, player in enumerate(state.players):
        keep = player.points if player.present else 0
        cards = state.won[seat]
        if len(cards) > keep:
            browns = state.browns.discard(cards[keep:])
            state = replace(state, browns=browns, won=_set_cards(state.won, seat, cards[:keep]))
    return state


def _discard_leavers_hands(state: State) -> State:
    """A leaver's hand is kept for their return, but only while the deck can spare the cards."""
    hands_needed = len(state.living)
    for seat, player in enumerate(state.players):
        hand = state.hands[seat]
        if player.present or not hand:
            continue
        hands_needed += 1
        greens_needed = smallest_deck(hands_needed, state.header.house).green_apples
        if greens_needed > state.greens.size or not state.header.keeps_leavers_hands:
            greens = state.greens.discard(hand)
            state = replace(state, greens=greens, hands=_set_cards(state.hands, seat, ()))
    return state


# Checks and changes that several moves share.

_WHY_NOT_IN_PHASE: dict[Phase, Message] = {
    "choose": msg("The Picker has not played a Brown Card yet."),
    "answer": msg("The answers are still coming in."),
    "read": msg("The answers are all in, and the Picker is reading them out."),
    "judge": msg("The answers have all been read, and the Picker is choosing."),
}


def _round_in_phase(state: State, *phases: Phase) -> Round:
    """The round in play. Refuses the move unless the game is in one of these phases."""
    if state.round is None or state.phase not in phases:
        raise Refused(_WHY_NOT_IN_PHASE[state.phase])
    return state.round


def _check_in_hand(cards: Cards, hand: Cards) -> None:
    if len(set(cards)) != len(cards):
        raise Refused(verbatim("One card cannot be used twice."))
    if not set(cards).issubset(hand):
        raise Refused(msg("That card is not in your hand."))


def _set_answer(round: Round, new: Answer) -> Round:
    """A copy of `round` with this answer in place of any earlier one by the same author."""
    answers = [answer for answer in round.answers if answer.author != new.author]
    answers.append(new)
    # Seat order, with Steve's last.
    answers.sort(key=lambda answer: (answer.author is None, answer.author))
    return replace(round, answers=tuple(answers))


def _set_cards(by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    """A copy of the hands or the winnings, in which this seat has these cards."""
    return (*by_seat[:seat], cards, *by_seat[seat + 1 :])


def _add_cards(by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return _set_cards(by_seat, seat, by_seat[seat] + cards)
