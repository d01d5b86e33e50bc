"""Taking cards from the shelf for a new game with dealt cards.

The game gets only the top of each pile: as many cards as it could use. `games/rotten/stacking.py`
says how many that is, and in what order they go.
"""

from itertools import chain
from random import Random
from typing import NamedTuple

from appledial.decks.typed import AnyCard, as_deck
from appledial.games.house import House
from appledial.games.rotten import stacking
from appledial.games.rotten.dealt_moves import Spans
from appledial.store import deck_in_play
from appledial.store.packs import PackStore


class _Pile(NamedTuple):
    """The Brown Cards or the Green Apples, as a game's header holds them."""

    cards: list[AnyCard]
    order: tuple[int, ...]
    """Indexes into `cards`, from the top of the pile down."""
    foreign: Spans
    """Which of `cards` are not in English."""


def stacked_deck(packs: PackStore, players: int, house: House, rng: Random) -> dict[str, object]:
    """The fields of a game's header that hold its cards."""
    brown_rows = _choose_rows(packs, rng, brown=True, depth=stacking.brown_depth(house))
    green_rows = _choose_rows(packs, rng, brown=False, depth=stacking.green_depth(house))
    browns = _read_pile(packs, brown_rows)
    greens = _read_pile(packs, stacking.shuffle_opening(green_rows, players, house, rng))
    return {
        "deck": as_deck(browns.cards + greens.cards),
        "brown_order": browns.order,
        "green_order": greens.order,
        "foreign_prompts": browns.foreign,
        "foreign_answers": greens.foreign,
    }


def _choose_rows(packs: PackStore, rng: Random, brown: bool, depth: int) -> list[int]:
    """The database rows of the cards that go on one pile, from the top down."""
    database = packs.database
    # The newest packs go first, or hundreds of uploaded packs would bury tonight's.
    own_packs = [pack.id for pack in reversed(packs.listings) if pack.chosen and not pack.builtin]
    batch_size = depth // (len(own_packs) + 1) + 1
    new_cards = [deck_in_play.waiting_cards(database, brown, rng)]
    for pack in own_packs:
        new_cards.append(deck_in_play.unseen_cards(database, brown, rng, batch_size, pack))
    longest_unseen_first = chain(
        deck_in_play.unseen_cards(database, brown, rng, depth),
        deck_in_play.seen_cards(database, brown, rng),
    )
    return stacking.stack(new_cards, longest_unseen_first, depth, rng)


def _read_pile(packs: PackStore, rows: list[int]) -> _Pile:
    """Read the cards in these rows, and number them.

    The numbers must not give away the pile's order, since a phone is sent those of its own cards.
    """
    cards: list[AnyCard] = []
    numbers = {}
    english_count = 0
    english_first = deck_in_play.read_for_pile(packs.database, rows)
    for row, card, is_english in english_first:
        numbers[row] = len(cards)
        cards.append(card)
        if is_english:
            english_count += 1
    foreign: Spans = ()
    if english_count < len(cards):
        foreign = ((english_count, len(cards)),)
    return _Pile(cards, tuple(numbers[row] for row in rows), foreign)
