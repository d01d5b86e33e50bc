"""Rotten Apples with the companion as dealer.

What always holds:

- Each card is in one place: the pile, its discards, a hand, the table, or a player's winnings.
  An answer stays in its hand until the shuffle, which is why it can be changed until then.
- The deck is large enough for everyone who holds a hand, so a draw never fails.
- A blank Green Apple is a player's from the start, and is used once. Steve never has one.
- The dealer pays what it owes before anyone else moves.
"""

from random import Random

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.draft import MAX_CARD_LENGTH
from appledial.errors import Refused
from appledial.games import seats
from appledial.games.house import House
from appledial.games.rotten import dealt_moves as moves
from appledial.games.rotten import scoring
from appledial.games.rotten.dealt_moves import Header, Move
from appledial.games.rotten.dealt_state import Answer, Cards, Phase, Planted, Round, State, without
from appledial.games.rotten.piles import TOP, stacked

CARDS = "phones"
HAND = 10
_STEVES, _BENEATH = slice(HAND), slice(HAND, HAND + 1)
"""Steve draws any of the pile's top ten, and hands are dealt from beneath them. So he has a hand
like anyone's, and is as likely as they are to play a new card, or an old one."""


class Debt(Struct, frozen=True):
    """The move that the dealer must make next, and how many cards or answers it takes."""

    move: type[moves.DealerMove]
    count: int
    seat: int | None = None


def smallest_deck(players: int, house: House) -> tuple[int, int]:
    """How many Brown Cards and Green Apples a table needs."""
    # Everyone one short of winning, and two for the Picker to choose between.
    prompts = (house.brown_cards_to_win - 1) * players + 2
    # A hand each, Steve's two cards, and a whole new hand for a Garden of Eden.
    return prompts, HAND * players + 2 + HAND


def check_deck(browns: int, greens: int, players: int, house: House) -> None:
    prompts, answers = smallest_deck(players, house)
    if greens < answers or browns < prompts:
        raise Refused(
            f"The deck is too small for {players} players: they need {answers} Green Apples and"
            f" {prompts} Brown Cards, and it has {greens} and {browns}."
        )


def start(header: Header) -> State:
    players, picker = scoring.seated(header)
    check_deck(
        len(header.deck.prompts), len(header.deck.answers), len(header.players), header.house
    )
    return State(
        header=header,
        players=players,
        picker=picker,
        deck=header.deck,
        greens=stacked(len(header.deck.answers), header.green_order),
        browns=stacked(len(header.deck.prompts), header.brown_order),
        hands=(_blanks(header),) * len(players),
        won=((),) * len(players),
    )


def _blanks(header: Header) -> Cards:
    first = len(header.deck.answers)
    return tuple(range(first, first + header.house.blank_apples))


def debt(state: State) -> Debt | None:
    if state.ending:
        return None
    round = state.round
    if round and round.shuffled:
        # Even a late arrival waits: the answers of those who have left are still on the table,
        # so a new hand could take more cards than the deck has.
        return None
    for seat in state.living:
        if len(state.hands[seat]) < HAND:
            return Debt(moves.Deal, HAND - len(state.hands[seat]), seat)
    if round is None:
        return Debt(moves.TurnUp, 2 - len(state.top)) if len(state.top) < 2 else None
    if not state.header.house.no_steve and not round.answer_of(None):
        return Debt(moves.DrawSteve, state.blanks)
    if all(round.answer_of(seat) for seat in round.playing):
        return Debt(moves.Shuffle, len(round.answers))
    return None


def dealer_move(state: State, rng: Random) -> moves.DealerMove | None:
    if (owed := debt(state)) is None:
        return None
    if owed.move is moves.Shuffle:
        return moves.Shuffle(tuple(rng.sample(range(owed.count), owed.count)))
    if owed.move is moves.TurnUp:
        return moves.TurnUp(state.browns.sample(owed.count, rng))
    if owed.seat is None:
        return moves.DrawSteve(state.greens.sample(owed.count, rng, _STEVES))
    return moves.Deal(state.players[owed.seat].name, _for_a_hand(state, owed.count, rng))


def eden(state: State, name: str, cards: Cards, rng: Random) -> moves.Eden:
    return moves.Eden(name, cards, _for_a_hand(state, len(cards), rng))


def _for_a_hand(state: State, count: int, rng: Random) -> Cards:
    return state.greens.sample(count, rng, TOP if state.header.house.no_steve else _BENEATH)


def apply(state: State, move: Move) -> State:
    seats.check_open(state.ending, move)
    owed = debt(state)
    if owed or isinstance(move, moves.DealerMove):
        return _deal(state, move, owed)
    if isinstance(move, seats.Mending):
        return _mend(state, move)
    match move:
        case moves.Eden():
            return _eden(state, move)
        case moves.Skip():
            return _skip(state, seats.seat_of(state.players, move.player))
        case scoring.MakePicker():
            if state.round:
                raise Refused("The Picker is corrected between rounds. Void this one first.")
            return scoring.make_picker(state, move.player)
        case scoring.Give():
            return _give(state, move)
        case moves.PlayBrown():
            return _play_brown(state, move.card)
        case moves.HandIn():
            return _hand_in(state, _round(state, "answer"), move)
        case moves.Read():
            round = _round(state, "read")
            return replace(state, round=replace(round, read=round.read + 1))
        case moves.Seed():
            return _seed(state, _round(state, "read", "judge"), move)
        case moves.Favour():
            return _favour(state, _round(state, "judge"), move.answer)


def undoable(move: Move) -> bool:
    """Every other move deals or shows a card, or tells whose answer was whose."""
    kinds = seats.Rename | seats.Correct | seats.Stop | scoring.MakePicker | scoring.Give
    return isinstance(move, kinds)


_WAITING: dict[Phase, str] = {
    "choose": "The Picker has not played a Brown Card yet.",
    "answer": "The answers are still coming in.",
    "read": "The answers are all in, and the Picker is reading them out.",
    "judge": "The answers have all been read, and the Picker is choosing.",
}


def _round(state: State, *phases: Phase) -> Round:
    if state.round is None or state.phase not in phases:
        raise Refused(_WAITING[state.phase])
    return state.round


def _put(piles: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*piles[:seat], cards, *piles[seat + 1 :])


def _with_answer(round: Round, given: Answer) -> Round:
    answers = [answer for answer in round.answers if answer.author != given.author]
    answers += [given] if given.cards else []
    answers.sort(key=lambda answer: (answer.author is None, answer.author))
    return replace(round, answers=tuple(answers))


def _deal(state: State, move: Move, owed: Debt | None) -> State:
    if owed is None:
        raise Refused("The dealer has nothing to deal or shuffle now.")
    wanted = f"The dealer's {owed.move.__struct_config__.tag!r} of {owed.count} comes next."
    if not isinstance(move, moves.DealerMove) or type(move) is not owed.move:
        raise Refused(wanted)
    if isinstance(move, moves.Shuffle):
        if sorted(move.order) != list(range(owed.count)):
            raise Refused("A shuffle puts each answer in one place.")
        return _shuffle(state, _round(state, "answer"), move.order)
    if len(move.cards) != owed.count:
        raise Refused(wanted)
    if isinstance(move, moves.TurnUp):
        return replace(state, browns=state.browns.draw(move.cards), top=state.top + move.cards)
    state = replace(state, greens=state.greens.draw(move.cards))
    if isinstance(move, moves.DrawSteve):
        return replace(state, round=_with_answer(_round(state, "answer"), Answer(None, move.cards)))
    seat = seats.seat_of(state.players, move.player)
    if seat != owed.seat:
        raise Refused("Hands are filled in seat order.")
    return replace(state, hands=_put(state.hands, seat, state.hands[seat] + move.cards))


def _shuffle(state: State, round: Round, order: Cards) -> State:
    hands = tuple(without(hand, round.answer_of(seat)) for seat, hand in enumerate(state.hands))
    answers = tuple(round.answers[place] for place in order)
    return replace(state, hands=hands, round=replace(round, answers=answers, shuffled=True))


def _play_brown(state: State, card: int) -> State:
    if state.round:
        raise Refused("This round has its Brown Card already.")
    if card not in state.top:
        raise Refused("The Picker plays one of the top two Brown Cards.")
    top, round = without(state.top, (card,)), Round(card, state.answerers)
    return replace(state, top=top, round=round, judged=None, resting=frozenset())


def _check_held(cards: Cards, hand: Cards) -> None:
    if len(set(cards)) != len(cards):
        raise Refused("One card cannot be used twice.")
    if not set(cards) <= set(hand):
        raise Refused("That card is not in your hand.")


def _hand_in(state: State, round: Round, move: moves.HandIn) -> State:
    seat = seats.seat_of(state.players, move.player)
    if seat not in round.playing:
        raise Refused(f"{move.player} hands in no answer this round.")
    blanks = state.brown_card(round).blanks
    if len(move.cards) != blanks:
        raise Refused(f"This Brown Card takes {'two answers' if blanks == 2 else 'one answer'}.")
    _check_held(move.cards, state.hands[seat])
    if len(move.written) != sum(map(state.is_blank, move.cards)):
        raise Refused("Each blank Green Apple takes words, and no other card does.")
    if not all(0 < len(words) <= MAX_CARD_LENGTH for words in move.written):
        raise Refused(f"A blank Green Apple takes 1 to {MAX_CARD_LENGTH:,} characters.")
    return replace(state, round=_with_answer(round, Answer(seat, move.cards, move.written)))


def _seed(state: State, round: Round, move: moves.Seed) -> State:
    seat = seats.seat_of(state.players, move.player)
    if seat == state.picker:
        raise Refused("Seeds are for swaying the Picker, who plants none.")
    if move.kind == "steve" and state.header.house.no_steve:
        raise Refused("This game is played with no Steve.")
    seeds = [seed for seed in round.seeds if (seed.seat, seed.kind) != (seat, move.kind)]
    if move.answer is not None:
        if not 0 <= move.answer < round.read:
            raise Refused("A seed goes on an answer that has been read out.")
        seeds.append(Planted(seat, move.kind, move.answer))
    return replace(state, round=replace(round, seeds=tuple(seeds)))


def _favour(state: State, round: Round, place: int) -> State:
    if not 0 <= place < len(round.answers):
        raise Refused("There is no such answer.")
    state = scoring.award(state, round.answers[place].author)
    winner = state.rounds[-1].winner
    assert winner is not None
    round = replace(round, favoured=place)
    state = replace(
        state,
        greens=state.greens.discard(card for answer in round.answers for card in answer.cards),
        won=_put(state.won, winner, (*state.won[winner], round.brown)),
        round=None,
        judged=round,
        heard=(*state.heard, round),
    )
    return _collect(_with_ending(state))


def _give(before: State, move: scoring.Give) -> State:
    state = scoring.give(before, move)
    was, now = before.rounds[move.round - 1], state.rounds[move.round - 1]
    assert was.winner is not None and now.winner is not None
    round = state.judged_in(move.round)
    authors = [answer.author for answer in round.answers]
    mended = replace(round, favoured=authors.index(None if now.steve else now.winner))
    won = state.won
    if round.brown in won[was.winner]:  # A leaver's Brown Cards have been discarded.
        won = _put(won, was.winner, without(won[was.winner], (round.brown,)))
        won = _put(won, now.winner, (*won[now.winner], round.brown))
    heard = tuple(mended if each is round else each for each in state.heard)
    judged = heard[-1] if state.judged else None
    return _collect(replace(state, won=won, heard=heard, judged=judged))


def _with_ending(state: State) -> State:
    """After a change to the round's `late_winners`, or once the round has gone."""
    return replace(state, ending=state.ending_by_score())


def _eden(state: State, move: moves.Eden) -> State:
    seat = seats.seat_of(state.players, move.player)
    free, state = state.eden_cards(seat), scoring.eden(state, move.player)
    if not move.cards or len(move.drawn) != len(move.cards):
        raise Refused("Garden of Eden swaps one or more cards for as many new ones.")
    _check_held(move.cards, state.hands[seat])
    if not set(move.cards) <= set(free):
        raise Refused("A card that you have handed in cannot be thrown away.")
    greens = state.greens.draw(move.drawn).discard(move.cards)
    hand = without(state.hands[seat], move.cards) + move.drawn
    return replace(state, greens=greens, hands=_put(state.hands, seat, hand))


def _skip(state: State, seat: int) -> State:
    if seat == state.picker:
        if state.header.rulings > 1:
            state = replace(state, resting=state.resting | {seat})
        return scoring.next_picker(_void(scoring.cancel_round(state)) if state.round else state)
    round = state.round
    if round is None or seat not in round.playing or round.answer_of(seat):
        raise Refused(f"Nobody is waiting for {state.players[seat].name}.")
    return _sit_out(state, seat)


def _sit_out(state: State, seat: int) -> State:
    round = state.round
    if round is None or seat not in round.playing:
        return state
    round = replace(round, playing=round.playing - {seat})
    if round.shuffled:
        # Taking the answer out now would tell everyone whose it was.
        return replace(state, round=round)
    state = replace(state, round=_with_answer(round, Answer(seat, ())))
    return state if round.playing else _void(scoring.cancel_round(state))


def _void(state: State) -> State:
    """Clear the table. Answers that nobody has heard go back to their hands."""
    round = state.round
    assert round is not None
    hands, greens = state.hands, state.greens
    for place, answer in enumerate(round.answers):
        if answer.author is None or answer.author not in round.playing or place < round.read:
            greens = greens.discard(answer.cards)
        elif round.shuffled:
            hands = _put(hands, answer.author, hands[answer.author] + answer.cards)
    browns = state.browns.discard([round.brown])
    state = replace(state, hands=hands, greens=greens, browns=browns, round=None)
    return _with_ending(replace(state, abandoned=(*state.abandoned, round)))


def _mend(before: State, move: seats.Mending) -> State:
    state = scoring.mend(before, move)
    if isinstance(move, seats.Join):
        check_deck(state.browns.size, state.greens.size, len(state.living), state.header.house)
        if len(state.players) > len(before.players):
            state = replace(
                state, hands=(*state.hands, _blanks(state.header)), won=(*state.won, ())
            )
        state = _let_round_finish(state, seats.seat_of(state.players, move.player))
    if len(state.rounds) > len(before.rounds):
        return _collect(_void(state))
    if isinstance(move, seats.Leave):
        state = _sit_out(state, seats.seat_of(before.players, move.player))
    return _collect(replace(state, judged=None) if isinstance(move, seats.Void) else state)


def _let_round_finish(state: State, arrival: int) -> State:
    """A leaver's answer can be chosen, and so they can come back with enough cards to win."""
    round = state.round
    has_enough = state.players[arrival].points >= state.targets["points"]
    if round is None or not has_enough or state.header.rulings < 3:
        return state
    round = replace(round, late_winners=round.late_winners | {arrival})
    return _with_ending(replace(state, round=round))


def _collect(state: State) -> State:
    """Discard Brown Cards that no longer count, and leavers' hands that the deck cannot spare."""
    hands, won, greens, browns = state.hands, state.won, state.greens, state.browns
    holders = len(state.living)
    for seat, player in enumerate(state.players):
        kept = player.points if player.present else 0
        if won[seat][kept:]:
            browns, won = browns.discard(won[seat][kept:]), _put(won, seat, won[seat][:kept])
        if hands[seat] and not player.present:
            holders += 1
            spared = smallest_deck(holders, state.header.house)[1] <= greens.size
            if not (spared and state.header.rulings > 1):
                greens, hands = greens.discard(hands[seat]), _put(hands, seat, ())
    return replace(state, hands=hands, won=won, greens=greens, browns=browns)
