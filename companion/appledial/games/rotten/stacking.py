"""Stacking a pile for a new game, so that the table meets the cards that it has not met."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from random import Random

from appledial.games.house import House
from appledial.games.rotten.dealt_cards import HAND, smallest_deck
from appledial.games.seats import MAX_PLAYERS

OWN_SHARE = 2 / 3
"""Of the cards on top, for as long as the table has new ones of its own."""


def browns(last: Sequence[int], own: Sequence[range], house: House, rng: Random) -> tuple[int, ...]:
    return tuple(_order(last, own, 2 * _most_rounds(house), rng))


def greens(
    last: Sequence[int], own: Sequence[range], players: int, house: House, rng: Random
) -> tuple[int, ...]:
    # Enough for a full table's hands and Edens, and a two-card answer each in every round.
    order = _order(last, own, 2 * MAX_PLAYERS * (HAND + _most_rounds(house)), rng)
    # Hands are dealt whole, so the first of them would have all the best cards.
    opening = order[: HAND * (players + (not house.no_steve))]
    rng.shuffle(opening)
    return (*opening, *order[len(opening) :])


def _most_rounds(house: House) -> int:
    return smallest_deck(MAX_PLAYERS, house)[0]


def _order(last: Sequence[int], own: Sequence[range], depth: int, rng: Random) -> list[int]:
    """`last` has the game in which each card was last dealt, or 0, and `own` the table's packs."""
    waited = iter(sorted(_shuffled(range(len(last)), rng), key=last.__getitem__))
    new = _in_turn([_shuffled([card for card in pack if not last[card]], rng) for pack in own])
    order: dict[int, None] = {}
    while len(order) < min(depth, len(last)):
        source = chain(new, waited) if rng.random() < OWN_SHARE else waited
        order[next(card for card in source if card not in order)] = None
    return list(order)


def _in_turn(packs: list[list[int]]) -> Iterator[int]:
    """A card of each, round and round, so that a large pack cannot bury a small one."""
    return (card for cards in zip_longest(*packs) for card in cards if card is not None)


def _shuffled(cards: Sequence[int], rng: Random) -> list[int]:
    return rng.sample(cards, len(cards))
