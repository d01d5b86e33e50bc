"""Dealt cards for a seat with no phone: its hand, on the dial or the host's screen.

Every screen here is secret, and its title names no card, since the cover shows it. Once an answer
is in, none of them comes back, so whoever holds the dial next can learn nothing from it.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from appledial.decks.sentence import plain
from appledial.games.rotten import dealt_cards, dealt_moves
from appledial.games.rotten.dealt_state import Answer, Cards, Round, State, without
from appledial.players import places
from appledial.steps.prompts import Deed, Entry, Screen, choose, clipped
from appledial.table.game import Game
from appledial.table.table import Choosing, Table
from appledial.wording import rotten as words
from appledial_firmware.protocol import Icon, Option


def hand_step(table: Table, game: Game, state: State, round: Round, seat: int) -> Screen:
    name, fresh = state.players[seat].name, Choosing(game.round_key, seat)
    choosing = table.choosing or fresh
    # The seat may have played from a phone meanwhile.
    gone = without(choosing.cards, state.hands[seat])
    closed = choosing.eden and not state.eden_cards(seat)
    if gone or closed or (choosing.round_key, choosing.seat) != (game.round_key, seat):
        choosing = fresh
    table.choosing = choosing  # From here on, the turn is this seat's.

    def then(**changes: Any) -> Deed:
        return partial(table.consider, replace(fresh, **changes))

    def screen(entries: Sequence[Entry], **fields: Any) -> Screen:
        made = choose(entries, who=name, secret=True, selected=choosing.at, **fields)
        return replace(made, seat=name, quotes=True)

    def play(move: dealt_moves.Move) -> None:
        table.play(move)
        table.consider(None)

    def text(card: int) -> str:
        return words.BLANK_APPLE if state.is_blank(card) else clipped(state.deck.answers[card])

    chosen, hand = choosing.cards, state.hands[seat]
    entries: list[Entry]
    if choosing.eden:
        entries = [
            (
                words.swapping(text(card), card in chosen),
                then(eden=True, cards=_toggled(chosen, card), at=at),
            )
            for at, card in enumerate(hand)
        ]
        if chosen:
            swap = Option(words.swap(len(chosen)), picture=Icon("apple"))
            entries.append((swap, lambda: play(dealt_cards.eden(state, name, chosen, table.rng))))
        entries.append((Option(words.KEEP_ALL, picture=Icon("cards")), then()))
        return screen(entries, layout="cards", **words.SWAP_WHICH)

    brown = state.brown_card(round)
    sentence = clipped(plain(state.sentence(round, Answer(seat, chosen))))
    if len(chosen) == brown.blanks:
        hand_in = partial(play, dealt_moves.HandIn(name, chosen))
        entries = [(words.HAND_IN, hand_in), (words.CHOOSE_AGAIN, then())]
        return screen(entries, **words.handing_in(sentence))
    printed = (card for card in without(hand, chosen) if not state.is_blank(card))
    entries = [(text(card), then(cards=(*chosen, card))) for card in printed]
    if state.eden_cards(seat) and not chosen:
        entries.append((Option(*words.EDEN, Icon("apple")), then(eden=True, at=0)))
    if chosen or places.shared(table) == "dial":  # A browser has the Brown Card in sight.
        again = words.CHOOSE_AGAIN if chosen else words.READ_AGAIN
        entries.append((Option(again, picture=Icon("card")), then()))
    return screen(entries, layout="cards", **words.your_card(sentence, len(chosen), brown.blanks))


def _toggled(cards: Cards, card: int) -> Cards:
    return without(cards, (card,)) if card in cards else (*cards, card)
