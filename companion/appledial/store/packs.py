"""The shelf: the packs that a table has, and changes to their cards.

The *built-in* packs come with appledial. The table's *own* packs were typed or uploaded. A pack is
*chosen* if its cards are in play, which `choosing.py` decides.

The caller opens the transaction for a change, and calls `PackStore.reload` after the commit.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from typing import Literal

import msgspec

from appledial.decks.cards import Deck, Pack, identity, mix
from appledial.decks.known_packs import FAMILY
from appledial.decks.reading import builtin
from appledial.decks.typed import AnyCard, as_cards, as_deck
from appledial.decks.vocabulary import is_english
from appledial.errors import Refused, retry_after_repair
from appledial.store import cards, choosing, deck_in_play
from appledial.store.cards import BANNED, WAITING, GuestCard, Row
from appledial.store.choosing import FIRST_OWN_ID, Audience, PackListing
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import MEGABYTE
from appledial.store.settings import DeckCounts
from appledial_languages import ENGLISH, Message, in_a_row, msg
from appledial_languages.grammar import number

MAX_PACKS = 1_000
MAX_BYTES = 24 * MEGABYTE
"""The limit on the text of all the table's own cards and the guests' waiting cards together."""
_SHELF_IS_FULL = msg(
    "The table keeps at most {packs} packs and {megabytes} MB of cards.",
    packs=number(MAX_PACKS),
    megabytes=MAX_BYTES // MEGABYTE,
)
_REMOVE_SOME = in_a_row(_SHELF_IS_FULL, msg("Remove some first."))

_Mark = Literal["ticked", "for_children", "language"]
"""The columns of `packs` that decide whether a pack is in play."""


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
        sql = "INSERT OR IGNORE INTO packs (id, name, source) VALUES (?, ?, '')"
        database.run(sql, WAITING, "Guests' waiting cards")
        database.run(sql, BANNED, "Banned cards")
        for pack_id, pack in enumerate(builtin()):
            database.run(sql, pack_id, pack.name)
            database.run(
                "UPDATE packs SET name = ?, for_children = ?, language = ? WHERE id = ?",
                pack.name,
                pack.name == FAMILY,
                ENGLISH.code,
                pack_id,
            )
            cards.remove_all(database, pack_id)
            cards.add(database, pack_id, as_cards(pack))
        database.reserve_ids("packs", up_to=FIRST_OWN_ID - 1)
        database.save_setting("deck_counts", deck_in_play.count_all(database))
        choosing.update_all(database)
        database.save_setting("builtin_cards", _builtin_digest())


def guess_language(pack_cards: Sequence[AnyCard], table_language: str) -> str:
    """Return the code of a new pack's likely language, or "" if there is no telling."""
    if not pack_cards:  # The cards are about to be typed at this table.
        return table_language
    if is_english(card.text for card in pack_cards):
        return ENGLISH.code
    if table_language != ENGLISH.code:
        return table_language
    return ""


class PackStore:
    """Reads and changes the shelf. Its attributes cache what the views need at every change."""

    audience: Audience
    listings: list[PackListing]
    waiting_cards: list[GuestCard]
    """The cards that guests have added, and that no game has read out yet."""
    guests_left_out: bool
    """The host has left the guests' waiting cards out of the next game."""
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
        self.audience = choosing.read_audience(database)
        listings = choosing.read_listings(database)
        # A repair, a restore or a change of the system's language may have changed the audience.
        if any(pack.chosen != choosing.is_in_play(pack, self.audience) for pack in listings):
            with database.transaction():
                choosing.update_all(database)
            listings = choosing.read_listings(database)
        self.listings = [pack for pack in listings if pack.id != WAITING]
        self.guests_left_out = any(pack.id == WAITING and pack.ticked is False for pack in listings)
        self.waiting_cards = cards.read_waiting(database)
        self.counts = database.setting("deck_counts", DeckCounts())
        self.ban_count = self.size_of(BANNED)
        self.reloads += 1

    # Reading.

    def find(self, pack_id: int) -> PackListing:
        for listing in self.listings:
            if listing.id == pack_id:
                return listing
        raise Refused(msg("That pack is no longer on the shelf."))

    def from_source(self, source: str) -> list[PackListing]:
        """Return the table's own packs that came from this source."""
        return [pack for pack in self.listings if pack.source == source and not pack.builtin]

    def size_of(self, pack_id: int) -> int:
        """Return how many cards a pack has."""
        return self.database.value("SELECT prompts + answers FROM packs WHERE id = ?", pack_id) or 0

    def check_own(self, pack_id: int) -> None:
        if self.find(pack_id).builtin:
            raise Refused(
                msg("A built-in pack cannot be changed. Ban its card, and type your own.")
            )

    def check_size(self, message: Message = _REMOVE_SOME) -> None:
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
        """Make a pack that is wanted at this table, and return its id."""
        code = guess_language(first_cards, self.audience.language)
        sql = "INSERT INTO packs (name, source, language) VALUES (?, ?, ?) RETURNING id"
        pack_id: int = self.database.value(sql, name, source, code)
        cards.add(self.database, pack_id, first_cards)
        # The pack is chosen only now, since choosing is what adds its cards to the counts.
        self._keep_wanted(pack_id)
        return pack_id

    def _keep_wanted(self, pack_id: int) -> None:
        """Tick a pack, if it would be left out for its language. Otherwise it needs no tick."""
        if choosing.is_wanted(choosing.read_listing(self.database, pack_id), self.audience):
            choosing.update(self.database, pack_id)
        else:
            self._set(pack_id, "ticked", True)

    def _set(self, pack_id: int, column: _Mark, value: bool | str) -> None:
        self.database.run(f"UPDATE packs SET {column} = ? WHERE id = ?", value, pack_id)
        choosing.update(self.database, pack_id)

    def add_uploaded(self, source: str, packs: Sequence[Pack]) -> list[str]:
        """Add the packs of an uploaded file, whose name is `source`.

        A new pack replaces any that has the same name and cards, and takes over its marks. Other
        packs from an earlier file of the same name stay on the shelf, but are unticked. Return the
        names of those that were wanted until now.
        """
        advice = msg("Remove some packs, or upload a smaller deck.")
        too_large = msg("{file}: {why}", file=source, why=in_a_row(_SHELF_IS_FULL, advice))
        replaced_ids = set()
        for pack in packs:
            identical_ids = self._find_identical(pack)
            new_id = self.create_pack(pack.name, source, as_cards(pack))
            for old_id in identical_ids:
                self._copy_marks(old_id, new_id)
                self._delete(old_id)
                replaced_ids.add(old_id)
            self.check_size(too_large)
        unticked = []
        # The listings have not been reloaded, so they have only the packs from before this upload.
        for earlier in self.from_source(source):
            if earlier.id in replaced_ids:
                continue
            self.choose(earlier.id, False)
            if choosing.is_wanted(earlier, self.audience):
                unticked.append(earlier.name)
        return unticked

    def _copy_marks(self, old_id: int, new_id: int) -> None:
        old = choosing.read_listing(self.database, old_id)
        self._set(new_id, "for_children", old.for_children)
        self._set(new_id, "language", old.language)
        self._keep_wanted(new_id)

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

    def choose(self, pack_id: int, ticked: bool) -> None:
        """Tick or untick a listed pack."""
        self._set(self.find(pack_id).id, "ticked", ticked)

    def choose_guests(self, ticked: bool) -> None:
        """Tick or untick the guests' waiting cards."""
        self._set(WAITING, "ticked", ticked)

    def mark_for_children(self, pack_id: int, suitable: bool) -> None:
        self.check_own(pack_id)
        self._set(pack_id, "for_children", suitable)

    def mark_language(self, pack_id: int, code: str) -> None:
        """Say which language a pack is in. That does not take it out of play at this table."""
        self.check_own(pack_id)
        self._set(pack_id, "language", code)
        if choosing.is_wanted(self.find(pack_id), self.audience):
            self._keep_wanted(pack_id)

    def remove(self, pack_id: int) -> None:
        if self.find(pack_id).builtin:
            raise Refused(
                msg("A built-in pack stays on the shelf. Leave it out of the deck instead.")
            )
        self._delete(pack_id)

    def _delete(self, pack_id: int) -> None:
        # Taking the pack out of play is what takes its cards out of the counts.
        deck_in_play.choose_pack(self.database, pack_id, chosen=False)
        cards.remove_all(self.database, pack_id)
        self.database.run("DELETE FROM packs WHERE id = ?", pack_id)
