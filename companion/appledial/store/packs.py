"""The shelf: the packs that a table has, and changes to their cards.

The *built-in* packs come with appledial. The table's *own* packs were typed or uploaded. A pack is
*chosen* if its cards are in play.

The caller opens the transaction for a change, and calls `PackStore.reload` after the commit.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import msgspec
from msgspec import Struct

from appledial.decks.cards import Deck, Pack, identity, mix
from appledial.decks.reading import builtin
from appledial.decks.typed import AnyCard, as_cards, as_deck
from appledial.errors import Refused, retry_after_repair
from appledial.store import cards, deck_in_play
from appledial.store.cards import BANNED, WAITING, GuestCard, Row
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import MEGABYTE
from appledial.store.settings import DeckCounts

MAX_PACKS = 1_000
MAX_BYTES = 24 * MEGABYTE
"""The limit on the text of all the table's own cards and the guests' waiting cards together."""
_SHELF_IS_FULL = (
    f"The table keeps at most {MAX_PACKS:,} packs and {MAX_BYTES // MEGABYTE} MB of cards."
)

FIRST_OWN_ID = 101
"""The built-in packs have ids from 0, and the table's own packs from this number."""


class PackListing(Struct, frozen=True):
    """A pack as the shelf lists it, without its cards."""

    id: int
    name: str
    source: str
    """Where the pack came from, such as a file. Empty if it is built in, or the host typed it."""
    prompts: int
    answers: int
    chosen: bool
    builtin: bool


@cache
def _builtin_digest() -> str:
    return hashlib.sha256(msgspec.json.encode(builtin())).hexdigest()


def store_standard_packs(database: DatabaseFile) -> None:
    """Make the built-in packs, and the two packs that hold waiting and banned cards.

    Nothing is done if the database already has this release's built-in cards. Unlike the other
    changes here, this opens its own transaction.
    """
    if database.setting("builtin_cards", "") == _builtin_digest():
        return
    with database.transaction():
        sql = "INSERT OR IGNORE INTO packs (id, name, source, chosen) VALUES (?, ?, '', ?)"
        database.run(sql, WAITING, "Guests' waiting cards", True)
        database.run(sql, BANNED, "Banned cards", False)
        for pack_id, pack in enumerate(builtin()):
            database.run(sql, pack_id, pack.name, True)
            database.run("UPDATE packs SET name = ? WHERE id = ?", pack.name, pack_id)
            cards.remove_all(database, pack_id)
            cards.add(database, pack_id, as_cards(pack))
        database.reserve_ids("packs", up_to=FIRST_OWN_ID - 1)
        database.save_setting("deck_counts", deck_in_play.count_all(database))
        database.save_setting("builtin_cards", _builtin_digest())


class PackStore:
    """Reads and changes the shelf. Its attributes cache what the views need at every change."""

    listings: list[PackListing]
    waiting_cards: list[GuestCard]
    """The cards that guests have added, and that no game has read out yet."""
    guests_chosen: bool
    """Whether the guests' waiting cards are in play."""
    counts: DeckCounts
    ban_count: int

    def __init__(self, database: DatabaseFile) -> None:
        self.database = database
        self.reloads = 0
        """Goes up with each `reload`, so that a page can tell when to ask for cards again."""
        self.reload()

    @retry_after_repair
    def reload(self) -> None:
        """Read the attributes from the database again."""
        database = self.database
        rows = database.run(
            "SELECT id, name, source, prompts, answers, chosen FROM packs WHERE id >= 0 ORDER BY id"
        )
        listings = []
        for pack_id, name, source, prompts, answers, chosen in rows:
            is_builtin = pack_id < FIRST_OWN_ID
            listings.append(
                PackListing(pack_id, name, source, prompts, answers, bool(chosen), is_builtin)
            )
        self.listings = listings
        self.waiting_cards = cards.read_waiting(database)
        self.guests_chosen = bool(database.value("SELECT chosen FROM packs WHERE id = ?", WAITING))
        self.counts = database.setting("deck_counts", DeckCounts())
        self.ban_count = self.size_of(BANNED)
        self.reloads += 1

    # Reading.

    def find(self, pack_id: int) -> PackListing:
        for listing in self.listings:
            if listing.id == pack_id:
                return listing
        raise Refused("That pack is no longer on the shelf.")

    def from_source(self, source: str) -> list[PackListing]:
        """Return the table's own packs that came from this source."""
        return [pack for pack in self.listings if pack.source == source and not pack.builtin]

    def size_of(self, pack_id: int) -> int:
        """Return how many cards a pack has."""
        return self.database.value("SELECT prompts + answers FROM packs WHERE id = ?", pack_id) or 0

    def check_own(self, pack_id: int) -> None:
        if self.find(pack_id).builtin:
            raise Refused("A built-in pack cannot be changed. Ban its card, and type your own.")

    def check_size(self, message: str = f"{_SHELF_IS_FULL} Remove some first.") -> None:
        """Refuse if the shelf is over its limits. Call this after adding, but before the commit."""
        sql = "SELECT sum(id >= ?1), sum(bytes) FROM packs WHERE id >= ?1 OR id = ?2"
        own_packs, size = self.database.run(sql, FIRST_OWN_ID, WAITING)[0]
        if own_packs > MAX_PACKS or size > MAX_BYTES:
            raise Refused(message)

    def deck(self) -> Deck:
        """Return the cards in play, without the guests' waiting cards, which are still secret."""
        with_repeats = as_deck(deck_in_play.read_all(self.database))
        return mix([with_repeats])

    def cards(self, pack_id: int) -> Deck:
        """Return all the cards of one pack."""
        return as_deck(list(cards.read_pack(self.database, pack_id)))

    def look_up(self, pack_id: int, card: AnyCard, author: str = "") -> Row | None:
        """Find a card in a pack, however the pack spells it."""
        return cards.look_up(self.database, pack_id, card, author)

    def ban_on(self, text: str) -> Row | None:
        """Find the ban on these words, if any."""
        return cards.ban_on(self.database, text)

    def identities_in(self, pack_ids: Iterable[int], identities: Collection[bytes]) -> set[bytes]:
        """Return those of the `identities` that are in at least one of these packs."""
        wanted_packs = set(pack_ids)
        # `brown IN (0, 1)` is always true, but saves SQLite from scanning `cards_by_identity`.
        sql = "SELECT pack FROM cards WHERE brown IN (0, 1) AND identity = ?"
        found = set()
        for card_identity in identities:
            its_packs = {pack_id for (pack_id,) in self.database.run(sql, card_identity)}
            if its_packs & wanted_packs:
                found.add(card_identity)
        return found

    # Changes to single cards.

    def add_card(
        self, pack_id: int, card: AnyCard, author: str = "", row: int | None = None
    ) -> None:
        """Add a card at the end of a pack, or in the `row` that another card has just left."""
        with deck_in_play.keep_counts(self.database, [identity(card.text)]):
            cards.add(self.database, pack_id, [card], author, row)

    def remove_card(self, row: Row) -> None:
        with deck_in_play.keep_counts(self.database, [identity(row.card.text)]):
            cards.remove(self.database, row)

    def remove_waiting_cards(self, guest_cards: Iterable[GuestCard]) -> None:
        for guest_card in guest_cards:
            row = self.look_up(WAITING, guest_card.card, guest_card.author)
            if row:
                self.remove_card(row)

    # Changes to whole packs.

    def create_pack(self, name: str, source: str, first_cards: Sequence[AnyCard] = ()) -> int:
        """Make a pack, put it in play, and return its id."""
        sql = "INSERT INTO packs (name, source, chosen) VALUES (?, ?, 0) RETURNING id"
        pack_id: int = self.database.value(sql, name, source)
        cards.add(self.database, pack_id, first_cards)
        # The pack is chosen only now, since choosing is what adds its cards to the counts.
        deck_in_play.choose_pack(self.database, pack_id, chosen=True)
        return pack_id

    def add_uploaded(self, source: str, packs: Sequence[Pack]) -> list[str]:
        """Add the packs of an uploaded file, whose name is `source`.

        A new pack replaces any that has the same name and cards. Other packs from an earlier file
        of the same name stay on the shelf, but go out of play. Return the names of those.
        """
        replaced_ids = set()
        for pack in packs:
            for pack_id in self._find_identical(pack):
                self._delete(pack_id)
                replaced_ids.add(pack_id)
            self.create_pack(pack.name, source, as_cards(pack))
            self.check_size(
                f"{source}: {_SHELF_IS_FULL} Remove some packs, or upload a smaller deck."
            )
        taken_out_of_play = []
        # The listings have not been reloaded, so they have only the packs from before this upload.
        for earlier in self.from_source(source):
            if earlier.chosen and earlier.id not in replaced_ids:
                self.choose(earlier.id, False)
                taken_out_of_play.append(earlier.name)
        return taken_out_of_play

    def _find_identical(self, pack: Pack) -> list[int]:
        """Return the ids of the table's own packs that have this pack's name and cards."""
        same_size = self.database.run(
            "SELECT id FROM packs WHERE id >= ? AND name = ? AND prompts = ? AND answers = ?",
            FIRST_OWN_ID,
            pack.name,
            len(pack.prompts),
            len(pack.answers),
        )
        deck = Deck(pack.prompts, pack.answers)
        return [pack_id for (pack_id,) in same_size if self.cards(pack_id) == deck]

    def rename(self, pack_id: int, name: str) -> None:
        self.check_own(pack_id)
        self.database.run("UPDATE packs SET name = ? WHERE id = ?", name, pack_id)

    def choose(self, pack_id: int, chosen: bool) -> None:
        """Put a listed pack in play, or take it out."""
        listing = self.find(pack_id)
        deck_in_play.choose_pack(self.database, listing.id, chosen)

    def choose_guests(self, chosen: bool) -> None:
        """Put the guests' waiting cards in play, or take them out."""
        deck_in_play.choose_pack(self.database, WAITING, chosen)

    def remove(self, pack_id: int) -> None:
        if self.find(pack_id).builtin:
            raise Refused("A built-in pack stays on the shelf. Leave it out of the deck instead.")
        self._delete(pack_id)

    def _delete(self, pack_id: int) -> None:
        # Taking the pack out of play is what takes its cards out of the counts.
        deck_in_play.choose_pack(self.database, pack_id, chosen=False)
        cards.remove_all(self.database, pack_id)
        self.database.run("DELETE FROM packs WHERE id = ?", pack_id)
