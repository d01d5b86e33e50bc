"""What a game with dealt cards leaves on the shelf when it ends.

The cards that were dealt go to the back of the deck for the next game, and guests' cards that were
read out join a pack that the host can see.
"""

from collections.abc import Sequence
from typing import NamedTuple

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.games.rotten.dealt_state import State
from appledial.games.rulebook import Move
from appledial.store import deck_in_play
from appledial.store.cards import WAITING
from appledial.store.packs import PackStore

TYPED_BY_HOST = ""
"""The source of a pack that the host made empty. An uploaded pack's source is its file's name."""


class AutomaticPack(NamedTuple):
    """A pack that the table makes by itself. The host can rename it, so it is found by source."""

    name: str
    source: str


GUESTS_PACK = AutomaticPack("Guests' cards", "guests' phones")
KEPT_PACK = AutomaticPack("Kept answers", "blank Green Apples")


def record_game_end(packs: PackStore, game_id: int, state: State, moves: Sequence[Move]) -> None:
    """Mark a game's cards as dealt, and reveal guests' cards, in the transaction that ends it.

    The game may yet be reopened, so a guest's card is revealed only if it was read out.
    """
    dealt = set(map(identity, dealt_texts(state.deck, moves)))
    read_out = dealt & {identity(AnyCard.of(card).text) for card in state.cards_read_out}
    if not state.decided:
        # A game with no result, such as one ended early, must not use up the cards that were typed
        # for tonight. Those count as dealt only if they were read out.
        dealt -= packs.identities_in(_typed_packs(packs), dealt - read_out)
    deck_in_play.note_dealt(packs.database, game_id, dealt)
    revealed = [guest for guest in packs.waiting_cards if identity(guest.card.text) in read_out]
    if revealed:
        packs.remove_waiting_cards(revealed)
        add_to_pack(packs, GUESTS_PACK, [guest.card for guest in revealed])


def _typed_packs(packs: PackStore) -> list[int]:
    """The numbers of the packs whose cards came from no file."""
    numbers = [WAITING]
    for source in (TYPED_BY_HOST, GUESTS_PACK.source, KEPT_PACK.source):
        numbers += [pack.id for pack in packs.from_source(source)]
    return numbers


def add_to_pack(packs: PackStore, into: AutomaticPack, cards: Sequence[AnyCard]) -> int:
    """Add the cards that the pack lacks, making the pack if need be. Returns its number.

    The host's mark for children was for the cards that the pack had then, so a new card ends it.
    """
    existing = packs.from_source(into.source)
    pack = existing[0].id if existing else packs.create_pack(into.name, into.source)
    for card in cards:
        if not packs.look_up(pack, card):
            packs.add_card(pack, card)
            if existing:
                packs.mark_for_children(pack, False)
    return pack
