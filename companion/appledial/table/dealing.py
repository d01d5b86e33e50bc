"""The deck from one game to the next: stacking it for a new one, and remembering what was dealt."""

from collections.abc import Sequence
from itertools import chain
from random import Random
from typing import NamedTuple

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard, as_deck
from appledial.games.house import House
from appledial.games.rotten import stacking
from appledial.games.rotten.dealt_moves import Spans, dealt_texts
from appledial.games.rotten.dealt_state import State
from appledial.games.rulebook import Move
from appledial.store import deck_in_play
from appledial.store.cards import WAITING
from appledial.store.packs import PackStore


class Gathering(NamedTuple):
    """A pack that the table makes by itself. It is known by its source, since it can be renamed."""

    name: str
    source: str


GUESTS_PACK = Gathering("Guests' cards", "guests' phones")
KEPT_PACK = Gathering("Kept answers", "blank Green Apples")


class _Pile(NamedTuple):
    """One kind of card, as a header holds it."""

    cards: list[AnyCard]
    order: tuple[int, ...]
    foreign: Spans


def stacked_deck(packs: PackStore, players: int, house: House, rng: Random) -> dict[str, object]:
    """The fields of a header that hold the cards. Its deck is only the top of each pile."""
    brown_rows = _top(packs, True, stacking.brown_depth(house), rng)
    green_rows = _top(packs, False, stacking.green_depth(house), rng)
    browns = _pile(packs, brown_rows)
    greens = _pile(packs, stacking.shuffle_opening(green_rows, players, house, rng))
    return {
        "deck": as_deck(browns.cards + greens.cards),
        "brown_order": browns.order,
        "green_order": greens.order,
        "foreign_prompts": browns.foreign,
        "foreign_answers": greens.foreign,
    }


def _top(packs: PackStore, brown: bool, depth: int, rng: Random) -> list[int]:
    """The rows of the cards that go on one pile, from the top down."""
    database = packs.database
    # The newest take the first turns, or hundreds of uploaded packs would bury tonight's.
    own = [pack.id for pack in reversed(packs.listings) if pack.chosen and not pack.builtin]
    share = depth // (len(own) + 1) + 1
    new = [deck_in_play.waiting(database, brown, rng)]
    new += [deck_in_play.unseen(database, brown, rng, share, pack) for pack in own]
    by_wait = chain(
        deck_in_play.unseen(database, brown, rng, depth), deck_in_play.seen(database, brown, rng)
    )
    return stacking.stack(new, by_wait, depth, rng)


def _pile(packs: PackStore, rows: list[int]) -> _Pile:
    """A card's number, which its holder's phone is sent, says nothing of its place in the pile."""
    found = deck_in_play.read(packs.database, rows)
    number = {row: place for place, (row, _, _) in enumerate(found)}
    english = sum(is_english for _, _, is_english in found)
    return _Pile(
        cards=[card for _, card, _ in found],
        order=tuple(number[row] for row in rows),
        foreign=((english, len(found)),) if english < len(found) else (),
    )


def remember(packs: PackStore, game: int, state: State, moves: Sequence[Move]) -> None:
    """At a game's end, in its transaction. It may be reopened, so only what was heard is shown."""
    dealt = set(map(identity, dealt_texts(state.deck, moves)))
    heard = dealt & {identity(AnyCard.of(card).text) for card in state.read_out}
    if not state.decided:  # Or a false start would use up the cards that were typed for tonight.
        dealt -= packs.among(_typed_packs(packs), dealt - heard)
    deck_in_play.note_dealt(packs.database, game, dealt)
    shown = [added for added in packs.guests if identity(added.card.text) in heard]
    if shown:
        packs.drop_guests(shown)
        shelve(packs, GUESTS_PACK, [added.card for added in shown])


def _typed_packs(packs: PackStore) -> list[int]:
    """Those whose cards came from no file."""
    made = chain(*map(packs.from_source, ("", GUESTS_PACK.source, KEPT_PACK.source)))
    return [WAITING, *(pack.id for pack in made)]


def shelve(packs: PackStore, into: Gathering, cards: Sequence[AnyCard]) -> int:
    """Returns the number of the pack."""
    found = packs.from_source(into.source)
    pack = found[0].id if found else packs.make(into.name, into.source)
    for card in cards:
        if not packs.look_up(pack, card):
            packs.add_card(pack, card)
    return pack
