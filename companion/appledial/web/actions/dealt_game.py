"""Playing Rotten Apples with dealt cards on a phone."""

from typing import Annotated

from msgspec import Meta

from appledial.decks.cards import BLANK, MAX_BLANKS
from appledial.decks.markup import tidy
from appledial.decks.translated import Sentence
from appledial.decks.typed import AnyCard, check_typed_card, match_deck_style
from appledial.errors import Refused
from appledial.games import seats
from appledial.games.house import PRINTED
from appledial.games.rotten import dealt_cards, dealt_moves
from appledial.games.rotten.dealt_state import Answer, State
from appledial.table.game import Game
from appledial.web.actions.base import Number, Phone, PhoneAction, Text
from appledial_languages import msg

MAX_CHANGES = 60
"""How often a player may change an answer, or move a seed, in a round. Each is a write to disk."""
MAX_WRITINGS = 30
"""How many answers a player may write on blank Green Apples in a game. Each stays in the record."""

Cards = Annotated[tuple[Number, ...], Meta(max_length=PRINTED.hand_size)]
Written = Annotated[tuple[str, ...], Meta(max_length=MAX_BLANKS)]
"""The words for each blank Green Apple among an answer's cards."""


class Preview(PhoneAction):
    """Changes nothing. The result is the Brown Card's sentence with these cards from the hand."""

    cards: Cards
    written: Written = ()

    def for_phone(self, phone: Phone) -> Sentence:
        state, seat = _state_and_seat(phone)
        if state.round is None:
            raise Refused(msg("The Picker has not played a Brown Card yet."))
        if not set(self.cards) <= set(state.hands[seat]):
            raise Refused(msg("That card is not in your hand."))
        # A blank Green Apple with nothing written on it yet stays a blank in the sentence.
        written = [BLANK] * MAX_BLANKS
        for place, text in enumerate(self.written):
            if tidy(text):
                written[place] = _as_card_text(state, text)
        answer = Answer(seat, self.cards[: state.blanks], tuple(written))
        return state.sentence(state.round, answer)


class HandIn(PhoneAction):
    round_key: Text
    cards: Cards
    written: Written = ()

    def for_phone(self, phone: Phone) -> None:
        state, seat = _state_and_seat(phone)
        game = phone.table.current()
        game.check_round(self.round_key)
        written = tuple(_as_card_text(state, text) for text in self.written)
        if state.round and Answer(seat, self.cards, written) in state.round.answers:
            return  # A double tap counts once, even if the first tap was the round's last answer.
        move = dealt_moves.HandIn(phone.seat_name(), self.cards, written)
        if written:
            _check_writing_limit(game, move.player)
        _check_changes_of_mind(game, move)
        phone.table.play(move)


class Seed(PhoneAction):
    """Plants a seed on an answer or, with no `answer`, takes the seed back."""

    round_key: Text
    kind: dealt_moves.SeedKind
    answer: Number | None

    def for_phone(self, phone: Phone) -> None:
        _state_and_seat(phone)  # Called only for its refusals.
        game = phone.table.current()
        game.check_round(self.round_key)
        move = dealt_moves.Seed(phone.seat_name(), self.kind, self.answer)
        _check_changes_of_mind(game, move)
        phone.table.play(move)


class Eden(PhoneAction):
    cards: Cards

    def for_phone(self, phone: Phone) -> None:
        state, _ = _state_and_seat(phone)
        phone.table.play(
            dealt_cards.draw_for_eden(state, phone.seat_name(), self.cards, phone.table.rng)
        )


class PlayBrown(PhoneAction):
    round_key: Text
    card: Number

    def for_phone(self, phone: Phone) -> None:
        state, _ = _state_and_seat(phone)
        if state.round and state.round.brown == self.card:
            return  # A double tap. The card is public by now, so this tells nobody anything.
        _check_picker(phone, self.round_key)
        phone.table.play(dealt_moves.PlayBrown(self.card))


class Read(PhoneAction):
    """Turns over the next answer. It names the answer's place, so a double tap turns over one."""

    round_key: Text
    answer: Number

    def for_phone(self, phone: Phone) -> None:
        state, _ = _state_and_seat(phone)
        _check_picker(phone, self.round_key)
        already_read = state.round is not None and self.answer < state.round.read
        if not already_read:
            phone.table.play(dealt_moves.Read())


class Favour(PhoneAction):
    """The Picker chooses the winning answer."""

    round_key: Text
    answer: Number

    def for_phone(self, phone: Phone) -> None:
        _check_picker(phone, self.round_key)
        phone.table.play(dealt_moves.Favour(self.answer))


def _state_and_seat(phone: Phone) -> tuple[State, int]:
    """Refuses unless the phone is playing a game with dealt cards."""
    name = phone.seat_name()
    state = phone.table.current().state
    if not isinstance(state, State):
        raise Refused(msg("This game has no dealt cards."))
    if name not in phone.room.places.on_phones():
        raise Refused(msg("Your seat is not playing on this phone just now."))
    return state, seats.seat_of(state.players, name)


def _check_picker(phone: Phone, round_key: str) -> None:
    state, seat = _state_and_seat(phone)
    phone.table.current().check_round(round_key)
    if seat != state.picker:
        raise Refused(msg("Only the Picker can do that."))


def _as_card_text(state: State, typed: str) -> str:
    """Style a written answer like the deck's own, so that it does not stand out as written."""
    return match_deck_style(check_typed_card(AnyCard(typed)).text, state.deck.answers)


def _check_writing_limit(game: Game, name: str) -> None:
    answers = [move for move in game.moves if isinstance(move, dealt_moves.HandIn)]
    written = [answer for answer in answers if answer.player == name and answer.written]
    if len(written) >= MAX_WRITINGS:
        raise Refused(msg("That is enough rewriting for one game. Play a printed card."))


def _check_changes_of_mind(game: Game, move: dealt_moves.HandIn | dealt_moves.Seed) -> None:
    changes = 0
    for earlier in reversed(game.moves):
        if isinstance(earlier, dealt_moves.PlayBrown):  # The round began here.
            break
        if isinstance(earlier, type(move)) and earlier.player == move.player:
            changes += 1
    if changes >= MAX_CHANGES:
        raise Refused(msg("That is enough changes of mind for one round."))
