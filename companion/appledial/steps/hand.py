"""Dealt cards for a player with no phone: their hand, on the dial or on the host's screen.

Every screen here is secret. Its title names no card, because the title shows on the cover. Once an
answer is in, none of these screens comes back, so whoever holds the dial next can learn nothing.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from appledial.decks.translated import CardText, PlainSentence
from appledial.games.rotten import dealt_cards, dealt_moves
from appledial.games.rotten.dealt_state import Answer, State, without
from appledial.players.passing import HandChoice, Passing
from appledial.steps.screens import Choice, Entry, OnPress, Screen, choose
from appledial.table.table import Table
from appledial.wording import rotten_steps as words
from appledial_firmware.protocol import Icon
from appledial_languages import Message

READING_SECONDS = 30
"""How long a hand stays uncovered after a touch. A child may take three seconds over a word."""


class HandScreens:
    """The screens of one player's hand. How far their `choice` has got says which one is up."""

    def __init__(self, table: Table, passing: Passing, state: State, choice: HandChoice) -> None:
        self._table = table
        self._passing = passing
        self._state = state
        self._choice = choice
        self._name = state.players[choice.seat].name
        self._hand = state.hands[choice.seat]

    def current(self) -> Screen:
        if self._choice.for_eden:
            return self._choose_for_eden()
        state = self._state
        assert state.round is not None
        answer = Answer(self._choice.seat, self._choice.cards)
        sentence = PlainSentence(state.sentence(state.round, answer))
        blanks = state.brown_card(state.round).blanks
        if len(answer.cards) == blanks:
            return self._confirm_answer(sentence)
        return self._choose_card(sentence, blanks)

    def _choose_card(self, sentence: Message, blanks: int) -> Screen:
        chosen = self._choice.cards
        entries: list[Entry] = []
        for card in without(self._hand, chosen):
            if not self._state.is_blank(card):  # Only a phone can write on a blank.
                entries.append((self._text(card), self._go_to(cards=(*chosen, card))))
        if chosen:
            entries.append((Choice(words.CHOOSE_AGAIN, picture=Icon("card")), self._go_to()))
        else:
            if self._state.eden_cards(self._choice.seat):
                eden = self._go_to(for_eden=True, cursor=0)
                entries.append((Choice(*words.EDEN, Icon("apple")), eden))
            # Only the dial offers to show the Brown Card again: a browser has it in view anyway.
            if self._passing.places.shared_device == "dial":
                entries.append((Choice(words.READ_AGAIN, picture=Icon("card")), self._go_to()))
        text = words.your_card(sentence, len(chosen), blanks)
        return self._screen(entries, layout="cards", **text)

    def _confirm_answer(self, sentence: Message) -> Screen:
        hand_in = partial(self._play, dealt_moves.HandIn(self._name, self._choice.cards))
        entries: list[Entry] = [(words.HAND_IN, hand_in), (words.CHOOSE_AGAIN, self._go_to())]
        return self._screen(entries, **words.confirm_hand_in(sentence))

    def _choose_for_eden(self) -> Screen:
        """A press marks a card to be thrown away, or takes the mark off."""
        marked = self._choice.cards
        entries: list[Entry] = []
        for place, card in enumerate(self._hand):
            is_marked = card in marked
            after_press = without(marked, (card,)) if is_marked else (*marked, card)
            toggle = self._go_to(for_eden=True, cards=after_press, cursor=place)
            entries.append((words.card_to_swap(self._text(card), is_marked), toggle))
        if marked:
            entries.append((Choice(words.swap(len(marked)), picture=Icon("apple")), self._swap))
        entries.append((Choice(words.KEEP_ALL, picture=Icon("cards")), self._go_to()))
        return self._screen(entries, layout="cards", **words.SWAP_WHICH)

    def _swap(self) -> None:
        self._play(
            dealt_cards.draw_for_eden(self._state, self._name, self._choice.cards, self._table.rng)
        )

    def _play(self, move: dealt_moves.Move) -> None:
        self._table.play(move)
        self._passing.set_choice(None)

    def _go_to(self, **fields: Any) -> OnPress:
        """A press that leads to the choice with these fields. With none, it starts again."""
        choice = HandChoice(self._choice.round_key, self._choice.seat, **fields)
        return partial(self._passing.set_choice, choice)

    def _screen(self, entries: Sequence[Entry], **fields: Any) -> Screen:
        screen = choose(
            entries,
            who=self._name,
            secret=True,
            reading_seconds=READING_SECONDS,
            selected=self._choice.cursor,
            **fields,
        )
        return replace(screen, player_name=self._name, caption_is_card=True)

    def _text(self, card: int) -> Message:
        if self._state.is_blank(card):
            return words.BLANK_APPLE
        return CardText(self._state.deck.answers[card])
