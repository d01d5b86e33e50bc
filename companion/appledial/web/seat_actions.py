"""What each of a phone's messages does. The seat is always the token's: no message names one."""

from itertools import takewhile

from appledial.decks.cards import BLANK
from appledial.decks.markup import tidy
from appledial.decks.typed import AnyCard, checked, in_style
from appledial.errors import Refused, again_after_repair
from appledial.games import seats
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state
from appledial.players import phone_seats, places, seating
from appledial.players.phone_seats import name_of
from appledial.room import Room
from appledial.shelf import editing, guest_cards
from appledial.table import mending
from appledial.table.table import Table
from appledial.web import actions

MAX_CHANGES = 60
"""Changed answers and moved seeds, for one player in one round. Each is a write to disk."""
MAX_WRITINGS = 30
"""Answers written on blanks, for one player in one game. Each stays in the record."""


@again_after_repair
def perform(room: Room, phone: str, viewer: object, action: actions.SeatAction) -> object:
    table = room.table
    match action:
        case actions.Ping():
            pass
        case actions.Sit():
            phone_seats.sit(table, phone, action.name)
        case actions.Claim():
            phone_seats.claim(table, phone, action.name)
        case actions.PlayOn():
            phone_seats.check_playing_on(table, phone)
            seating.play_on(table)
        case actions.Leave():
            phone_seats.leave(table, phone)
        case actions.WeighLeaving():
            question = mending.question(table, seats.Leave(name_of(table, phone)))
            return question.cost if question else ""
        case actions.NotMe():
            phone_seats.give_up(table, phone)
        case actions.Charged():
            places.set_flat(table, name_of(table, phone), False)
        case actions.WeighRenaming():
            return phone_seats.renaming_note(table, phone)
        case actions.MyName():
            phone_seats.rename(table, phone, action.name)
        case actions.MyBirthday():
            return seating.set_birthday(table, name_of(table, phone), action.text)
        case actions.TryCard():
            return editing.tried(action.card)
        case actions.AddCard():
            guest_cards.add(table, phone, action.card)
        case actions.TakeBack():
            guest_cards.take_back(table, phone, action.card)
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
        return _preview(state, seat, action)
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


def _preview(state: dealt_state.State, seat: int, action: actions.Preview) -> object:
    if state.round is None:
        raise Refused("The Picker has not played a Brown Card yet.")
    if not set(action.cards) <= set(state.hands[seat]):
        raise Refused("That card is not in your hand.")
    # A blank with nothing on it yet stays a blank in the sentence.
    typed = (*action.written, "", "")
    written = tuple(_written(state, text) if tidy(text) else BLANK for text in typed)
    answer = dealt_state.Answer(seat, action.cards[: state.blanks], written)
    return state.sentence(state.round, answer)


def _written(state: dealt_state.State, text: str) -> str:
    return in_style(checked(AnyCard(text)).text, state.deck.answers)


def _as_player(
    table: Table, state: dealt_state.State, seat: int, action: actions.HandIn | actions.Seed
) -> None:
    name = state.players[seat].name
    move: dealt_moves.HandIn | dealt_moves.Seed
    if isinstance(action, actions.Seed):
        move = dealt_moves.Seed(name, action.kind, action.answer)
    else:
        written = tuple(_written(state, text) for text in action.written)
        answer = dealt_state.Answer(seat, action.cards, written)
        if state.round and answer in state.round.answers:
            return  # A double tap counts once, even when the first was the last answer in.
        move = dealt_moves.HandIn(name, action.cards, written)
        if written and _writings(table, name) >= MAX_WRITINGS:
            raise Refused("That is enough rewriting for one game. Play a printed card.")
    latest = reversed(table.current().moves)
    this_round = takewhile(lambda made: not isinstance(made, dealt_moves.PlayBrown), latest)
    if sum(type(made) is type(move) and made.player == name for made in this_round) >= MAX_CHANGES:
        raise Refused("That is enough changes of mind for one round.")
    table.play(move)


def _writings(table: Table, name: str) -> int:
    answers = (move for move in table.current().moves if isinstance(move, dealt_moves.HandIn))
    return sum(move.player == name for move in answers if move.written)


def _as_picker(table: Table, state: dealt_state.State, action: actions.PickerAction) -> None:
    if isinstance(action, actions.PlayBrown):
        table.play(dealt_moves.PlayBrown(action.card))
    elif isinstance(action, actions.Favour):
        table.play(dealt_moves.Favour(action.answer))
    elif state.round is None or action.answer >= state.round.read:
        table.play(dealt_moves.Read())
