"""A face-down pile of cards, numbered from 0.

The pile is whatever is neither in play nor discarded, and each draw names its cards in the record.
Only its top is in any order, so a deck of any size costs little to hold.
"""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct

from appledial.errors import Refused

MAX_DISCARDS = 5_000
"""More than a game makes. It keeps a move cheap in a record that does nothing but discard."""
TOP = slice(1)


class Pile(Struct, frozen=True):
    size: int
    in_play: frozenset[int] = frozenset()
    discards: frozenset[int] = frozenset()
    order: tuple[int, ...] = ()
    """What is left of the top, as it was stacked."""

    def draw(self, cards: Sequence[int]) -> "Pile":
        pile = self
        for card in cards:
            pile = pile._refilled()
            if not pile._holds(card):
                raise Refused("A card was drawn that is not in the pile.")
            order = pile.order
            if card in order:
                order = order[: (at := order.index(card))] + order[at + 1 :]
            pile = Pile(pile.size, pile.in_play | {card}, pile.discards, order)
        return pile

    def discard(self, cards: Iterable[int]) -> "Pile":
        gone = self.in_play.intersection(cards)  # A blank belongs to no pile.
        return Pile(self.size, self.in_play - gone, self.discards | gone, self.order)

    def sample(self, count: int, rng: Random, among: slice = TOP) -> tuple[int, ...]:
        """The cards that a fair draw of `count` would give, each from these places in the order."""
        pile, cards = self, []
        for _ in range(count):
            pile = pile._refilled()
            if len(pile.in_play) == pile.size:
                raise Refused("The deck has run out of cards.")
            card = rng.choice(there) if (there := pile.order[among]) else -1
            while not pile._holds(card):
                card = rng.randrange(pile.size)
            cards.append(card)
            pile = pile.draw([card])
        return tuple(cards)

    def _holds(self, card: int) -> bool:
        return 0 <= card < self.size and card not in self.in_play and card not in self.discards

    def _refilled(self) -> "Pile":
        """An empty pile is refilled from its discards."""
        due = len(self.discards) >= min(self.size - len(self.in_play), MAX_DISCARDS)
        return Pile(self.size, self.in_play, order=self.order) if due else self


def stacked(size: int, order: tuple[int, ...]) -> Pile:
    if len({card for card in order if 0 <= card < size}) != len(order):
        raise Refused("A pile's order names each card of the deck once at most.")
    return Pile(size, order=order)
