"""Stacking the piles for a new game, so that the players get cards that they have not seen.

A pile is only as deep as the game could use. Its cards come from iterators, which are read no
further than that depth, so the number of stored cards does not matter.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import TypeVar

from appledial.decks.cards import MAX_BLANKS
from appledial.games.house import House
from appledial.games.rotten.dealt_cards import smallest_deck
from appledial.games.seats import MAX_PLAYERS

OWN_SHARE = 2 / 3
"""The share of a pile from packs that are not built in, while those packs have unseen cards."""

Card = TypeVar("Card")
Stream = Iterator[tuple[bytes, Card]]
"""Pairs of an identity and a card. Copies of a card share an identity, and a pile takes one."""


def brown_depth(house: House) -> int:
    """A Brown Card for each round of the longest game, and as many again to spare."""
    return 2 * _most_rounds(house)


def green_depth(house: House) -> int:
    """Enough Green Apples for the longest game with the most players."""
    opening_hand = house.hand_size
    garden_of_eden = house.hand_size  # Once a game, a player may swap their whole hand.
    answers = MAX_BLANKS * _most_rounds(house)
    return MAX_PLAYERS * (opening_hand + garden_of_eden + answers)


def _most_rounds(house: House) -> int:
    """An upper bound on the rounds that count in a game, since each takes one Brown Card."""
    return smallest_deck(MAX_PLAYERS, house).brown_cards


def stack(
    unseen_by_pack: Iterable[Stream[Card]],
    least_recent_first: Stream[Card],
    depth: int,
    rng: Random,
) -> list[Card]:
    """Choose up to `depth` cards for a pile, from the top down.

    `unseen_by_pack` has the guests' waiting cards, and the unseen cards of each pack that is not
    built in. `least_recent_first` has every card: first the unseen ones, and then those that were
    dealt longest ago.
    """
    own_new_cards = _take_in_turn(unseen_by_pack)
    pile: dict[bytes, Card] = {}
    while len(pile) < depth:
        source = least_recent_first
        if rng.random() < OWN_SHARE:
            source = chain(own_new_cards, least_recent_first)
        not_in_pile = ((identity, card) for identity, card in source if identity not in pile)
        drawn = next(not_in_pile, None)
        if drawn is None:
            break
        identity, card = drawn
        pile[identity] = card
    return list(pile.values())


def shuffle_opening(greens: list[Card], players: int, house: House, rng: Random) -> list[Card]:
    """Shuffle the Green Apples that will make up the opening hands.

    Each hand is dealt whole, so the first player would otherwise get all the newest cards.
    """
    hands = players
    if not house.no_steve:
        hands += 1  # Steve's random answers are drawn from a hand's worth of cards on top.
    opening = greens[: house.hand_size * hands]
    rng.shuffle(opening)
    return opening + greens[len(opening) :]


def _take_in_turn(packs: Iterable[Stream[Card]]) -> Stream[Card]:
    """Yield a card from each pack in turn, so that a large pack cannot bury a small one."""
    waiting = deque(packs)
    while waiting:
        pack = waiting.popleft()
        if card := next(pack, None):
            yield card
            waiting.append(pack)
