"""What each of a phone's messages does. The seat is always the token's: no message names one."""

from itertools import takewhile

from appledial.decks.sentence import fill
from appledial.errors import Refused
from appledial.games import seats
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state
from appledial.room import Room
from appledial.table import offers, phone_seats, places, seating
from appledial.table.phone_seats import name_of
from appledial.table.table import Table
from appledial.web import actions

MAX_CHANGES = 60
"""Changed answers and moved seeds, for one player in one round. Each is a write to disk."""


def perform(room: Room, phone: str, viewer: object, action: actions.SeatAction) -> object:
    table = room.table
    match action:
        case actions.Ping():
            pass
        case actions.Sit():
            phone_seats.sit(table, phone, action.name)
        case actions.Claim():
            phone_seats.claim(table, phone, action.name)
        case actions.Leave():
            phone_seats.leave(table, phone)
        case actions.WeighLeaving():
            question = offers.question(table, seats.Leave(name_of(table, phone)))
            return question.cost if question else ""
        case actions.NotMe():
            phone_seats.give_up(table, phone)
        case actions.Charged():
            places.set_flat(table, name_of(table, phone), False)
        case actions.MyName():
            phone_seats.rename(table, phone, action.name)
        case actions.MyBirthday():
            return seating.set_birthday(table, name_of(table, phone), action.text)
        case actions.Cover():
            room.cover(viewer)
        case actions.Answer() | actions.Lift() if not room.holds_step(name_of(table, phone)):
            raise Refused("It is not your turn.")
        case actions.Answer():
            room.answer(action.prompt, action.value)
        case actions.Lift():
            room.lift(viewer)
        case _:
            return _cards(table, name_of(table, phone), action)
    return None


def _cards(table: Table, name: str, action: actions.CardAction) -> object:
    state = table.current().state
    if not isinstance(state, dealt_state.State):
        raise Refused("This game has no dealt cards.")
    if name not in places.on_phones(table):
        raise Refused("Your seat is not playing on this phone just now.")
    seat = seats.seat_of(state.players, name)
    if isinstance(action, actions.Preview):
        return _preview(state, seat, action.cards)
    if isinstance(action, actions.Eden):
        table.play(dealt_cards.eden(state, name, action.cards, table.rng))
        return None
    if isinstance(action, actions.PlayBrown) and state.round and state.round.brown == action.card:
        return None  # A double tap. The card is public by now, so this tells nobody anything.
    table.check_round(action.round_key)
    if isinstance(action, actions.HandIn | actions.Seed):
        _as_player(table, state, seat, action)
    elif seat == state.picker:
        _as_picker(table, state, action)
    else:
        raise Refused("Only the Picker can do that.")
    return None


def _preview(state: dealt_state.State, seat: int, cards: tuple[int, ...]) -> object:
    if state.round is None:
        raise Refused("The Picker has not played a Brown Card yet.")
    if not set(cards) <= set(state.hands[seat]):
        raise Refused("That card is not in your hand.")
    brown = state.brown_card(state.round)
    return fill(brown, [state.deck.answers[card] for card in cards[: brown.blanks]])


def _as_player(
    table: Table, state: dealt_state.State, seat: int, action: actions.HandIn | actions.Seed
) -> None:
    name = state.players[seat].name
    move: dealt_moves.HandIn | dealt_moves.Seed
    if isinstance(action, actions.Seed):
        move = dealt_moves.Seed(name, action.kind, action.answer)
    elif state.round and action.cards and state.round.answer_of(seat) == action.cards:
        return  # A double tap counts once, even when the first was the last answer in.
    else:
        move = dealt_moves.HandIn(name, action.cards)
    latest = reversed(table.current().moves)
    this_round = takewhile(lambda made: not isinstance(made, dealt_moves.PlayBrown), latest)
    if sum(type(made) is type(move) and made.player == name for made in this_round) >= MAX_CHANGES:
        raise Refused("That is enough changes of mind for one round.")
    table.play(move)


def _as_picker(table: Table, state: dealt_state.State, action: actions.PickerAction) -> None:
    if isinstance(action, actions.PlayBrown):
        table.play(dealt_moves.PlayBrown(action.card))
    elif isinstance(action, actions.Favour):
        table.play(dealt_moves.Favour(action.answer))
    elif state.round is None or action.answer >= state.round.read:
        table.play(dealt_moves.Read())
