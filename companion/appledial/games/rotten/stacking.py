"""Stacking a pile for a new game, so that the table meets the cards that it has not met.

A pile is only as deep as the game could use. The cards come from streams, which are read no further
than that, so the size of the shelf does not matter.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import TypeVar

from appledial.games.house import House
from appledial.games.rotten.dealt_cards import HAND, smallest_deck
from appledial.games.seats import MAX_PLAYERS

OWN_SHARE = 2 / 3
"""Of the cards on top, for as long as the table has new ones of its own."""

Card = TypeVar("Card")
Stream = Iterator[tuple[bytes, Card]]
"""Cards, each after its identity. Of those that share an identity, a pile takes only one."""


def brown_depth(house: House) -> int:
    return 2 * _most_rounds(house)


def green_depth(house: House) -> int:
    """Enough for a full table's hands and Edens, and a two-card answer each in every round."""
    return 2 * MAX_PLAYERS * (HAND + _most_rounds(house))


def _most_rounds(house: House) -> int:
    return smallest_deck(MAX_PLAYERS, house)[0]


def stack(
    new_by_pack: Iterable[Stream[Card]], by_wait: Stream[Card], depth: int, rng: Random
) -> list[Card]:
    """From the top down.

    `new_by_pack` has the unseen cards of each of the table's own packs. `by_wait` has every card,
    the unseen first and then the longest gone.
    """
    new = _in_turn(new_by_pack)
    pile: dict[bytes, Card] = {}
    while len(pile) < depth:
        source = chain(new, by_wait) if rng.random() < OWN_SHARE else by_wait
        drawn = next(((identity, card) for identity, card in source if identity not in pile), None)
        if drawn is None:
            break
        identity, card = drawn
        pile[identity] = card
    return list(pile.values())


def shuffle_opening(greens: list[Card], players: int, house: House, rng: Random) -> list[Card]:
    """Hands are dealt whole, so the first of them would otherwise have all the newest cards."""
    hands = players if house.no_steve else players + 1
    opening = greens[: HAND * hands]
    rng.shuffle(opening)
    return opening + greens[len(opening) :]


def _in_turn(packs: Iterable[Stream[Card]]) -> Stream[Card]:
    """A card of each, round and round, so that a large pack cannot bury a small one."""
    waiting = deque(packs)
    while waiting:
        pack = waiting.popleft()
        if card := next(pack, None):
            yield card
            waiting.append(pack)
