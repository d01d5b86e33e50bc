"""A face-down pile of cards. A card is its number in the deck, counting from 0.

A `Pile` does not list the cards that it holds, so a deck of any size costs little memory. It holds
every card that is neither in play nor discarded, and only those on top are in any order.

Drawing takes two steps. `sample` chooses the cards, which go into a move in the record. When that
move is applied, `draw` takes them out of the pile.
"""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct

from appledial.errors import Refused
from appledial_languages import verbatim

MAX_DISCARDS = 5_000
"""A pile takes back its discards once there are this many, which no real game reaches.

The limit keeps each move cheap in a record that does nothing but discard.
"""
TOP_CARD = slice(0, 1)


class Pile(Struct, frozen=True):
    size: int
    """How many cards of this kind the deck has in all."""
    in_play: frozenset[int] = frozenset()
    """The cards that have been drawn and not discarded."""
    discards: frozenset[int] = frozenset()
    order: tuple[int, ...] = ()
    """The cards that were stacked on top and have not been drawn yet, from the top down."""

    def sample(self, count: int, rng: Random, among: slice = TOP_CARD) -> tuple[int, ...]:
        """Choose `count` cards to draw, without drawing them.

        Each is a random one of `order[among]`. If that is empty, it is any card in the pile.
        """
        pile = self
        cards = []
        for _ in range(count):
            pile = pile._refill_if_due()
            if len(pile.in_play) == pile.size:
                raise Refused(verbatim("The deck has run out of cards."))
            card = pile._choose_card(rng, among)
            cards.append(card)
            pile = pile.draw([card])
        return tuple(cards)

    def draw(self, cards: Sequence[int]) -> "Pile":
        """The pile after these cards have been drawn from it."""
        pile = self
        for card in cards:
            pile = pile._refill_if_due()
            if not pile._holds(card):
                raise Refused(verbatim("A card was drawn that is not in the pile."))
            order = pile.order
            if card in order:
                index = order.index(card)
                order = order[:index] + order[index + 1 :]
            pile = Pile(pile.size, pile.in_play | {card}, pile.discards, order)
        return pile

    def discard(self, cards: Iterable[int]) -> "Pile":
        """The pile after these cards have been discarded."""
        # This leaves out blank Green Apples, which belong to no pile.
        discarded = self.in_play.intersection(cards)
        return Pile(self.size, self.in_play - discarded, self.discards | discarded, self.order)

    def _choose_card(self, rng: Random, among: slice) -> int:
        if stacked_cards := self.order[among]:
            return rng.choice(stacked_cards)
        while True:
            card = rng.randrange(self.size)
            if self._holds(card):
                return card

    def _holds(self, card: int) -> bool:
        return 0 <= card < self.size and card not in self.in_play and card not in self.discards

    def _refill_if_due(self) -> "Pile":
        """An empty pile is refilled from its discards."""
        is_empty = len(self.in_play) + len(self.discards) >= self.size
        if is_empty or len(self.discards) >= MAX_DISCARDS:
            return Pile(self.size, self.in_play, order=self.order)
        return self


def new_pile(size: int, order: tuple[int, ...]) -> Pile:
    """A full pile of `size` cards, with those in `order` on top."""
    valid_cards = {card for card in order if 0 <= card < size}
    if len(valid_cards) != len(order):
        raise Refused(verbatim("A pile's order names each card of the deck once at most."))
    return Pile(size, order=order)
