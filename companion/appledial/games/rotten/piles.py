"""A face-down pile of cards, numbered from 0.

The pile is whatever is neither in play nor discarded, and has no order: each draw names its cards
in the record. So a deck of any size costs nothing to hold, and no state knows what comes next.
"""

from collections.abc import Iterable, Sequence
from random import Random

from msgspec import Struct

from appledial.errors import Refused

MAX_DISCARDS = 5_000
"""More than a game makes. It keeps a move cheap in a record that does nothing but discard."""


class Pile(Struct, frozen=True):
    size: int
    in_play: frozenset[int] = frozenset()
    discards: frozenset[int] = frozenset()

    def draw(self, cards: Sequence[int]) -> "Pile":
        pile = self
        for card in cards:
            pile = pile._refilled()
            if not pile._holds(card):
                raise Refused("A card was drawn that is not in the pile.")
            pile = Pile(pile.size, pile.in_play | {card}, pile.discards)
        return pile

    def discard(self, cards: Iterable[int]) -> "Pile":
        gone = frozenset(cards)
        return Pile(self.size, self.in_play - gone, self.discards | gone)

    def sample(self, count: int, rng: Random) -> tuple[int, ...]:
        """The cards that a fair draw of `count` would give."""
        pile, cards = self, []
        for _ in range(count):
            pile = pile._refilled()
            if len(pile.in_play) == pile.size:
                raise Refused("The deck has run out of cards.")
            while not pile._holds(card := rng.randrange(pile.size)):
                pass
            cards.append(card)
            pile = pile.draw([card])
        return tuple(cards)

    def _holds(self, card: int) -> bool:
        return 0 <= card < self.size and card not in self.in_play and card not in self.discards

    def _refilled(self) -> "Pile":
        """An empty pile is refilled from its discards."""
        due = len(self.discards) >= min(self.size - len(self.in_play), MAX_DISCARDS)
        return Pile(self.size, self.in_play) if due else self
