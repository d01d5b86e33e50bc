"""The shelf: the packs that a table has, built-in and its own, and changes to their cards.

The caller holds the transaction for a change, and calls `reload` after it.
"""

import hashlib
from collections.abc import Collection, Iterable, Sequence
from functools import cache

import msgspec
from msgspec import Struct

from appledial.decks.cards import Deck, Pack, identity, mix
from appledial.decks.reading import builtin
from appledial.decks.typed import AnyCard, as_cards, as_deck
from appledial.errors import Refused, again_after_repair
from appledial.store import cards, deck_in_play
from appledial.store.cards import BANNED, WAITING, GuestCard, Row
from appledial.store.database_file import DatabaseFile
from appledial.store.settings import DeckCounts

MAX_PACKS = 1_000
MAX_BYTES = 24 * 2**20
"""Of the words on all the table's own cards."""
FULL = f"The table keeps at most {MAX_PACKS:,} packs and {MAX_BYTES >> 20} MB of cards."

FIRST_OWN = 101
"""The built-in packs are numbered from 0, and the table's own from here."""


class PackListing(Struct, frozen=True):
    id: int
    name: str
    source: str
    """Where it came from, such as a file. Empty if the host typed it, or it is ours."""
    prompts: int
    answers: int
    chosen: bool
    builtin: bool


@cache
def _builtin_digest() -> str:
    return hashlib.sha256(msgspec.json.encode(builtin())).hexdigest()


def stock(database: DatabaseFile) -> None:
    """Make the packs that every table has, unless they are already as this release has them."""
    if database.setting("builtin_cards", "") == _builtin_digest():
        return
    with database.transaction():
        sql = "INSERT OR IGNORE INTO packs (id, name, source, chosen) VALUES (?, ?, '', ?)"
        database.run(sql, WAITING, "Guests' waiting cards", True)
        database.run(sql, BANNED, "Banned cards", False)
        for id, pack in enumerate(builtin()):
            database.run(sql, id, pack.name, True)
            database.run("UPDATE packs SET name = ? WHERE id = ?", pack.name, id)
            cards.remove_all(database, id)
            cards.add(database, id, as_cards(pack))
        database.use_numbers_up_to("packs", FIRST_OWN - 1)
        database.save_setting("deck_counts", deck_in_play.count_all(database))
        database.save_setting("builtin_cards", _builtin_digest())


class PackStore:
    def __init__(self, database: DatabaseFile) -> None:
        self.database = database
        self.reloads = 0
        self.reload()

    @again_after_repair
    def reload(self) -> None:
        """Read again the little that views need at every change."""
        database = self.database
        rows = database.run(
            "SELECT id, name, source, prompts, answers, chosen FROM packs WHERE id >= 0 ORDER BY id"
        )
        self.listings = [
            PackListing(id, name, source, prompts, answers, bool(chosen), id < FIRST_OWN)
            for id, name, source, prompts, answers, chosen in rows
        ]
        self.guests = cards.waiting(database)
        self.guests_chosen = bool(database.value("SELECT chosen FROM packs WHERE id = ?", WAITING))
        self.counts = database.setting("deck_counts", DeckCounts())
        self.bans = self.size_of(BANNED)
        self.reloads += 1

    def find(self, id: int) -> PackListing:
        for pack in self.listings:
            if pack.id == id:
                return pack
        raise Refused("That pack is no longer on the shelf.")

    def from_source(self, source: str) -> list[PackListing]:
        return [pack for pack in self.listings if pack.source == source and not pack.builtin]

    def size_of(self, pack: int) -> int:
        return self.database.value("SELECT prompts + answers FROM packs WHERE id = ?", pack) or 0

    def check_own(self, id: int) -> None:
        if self.find(id).builtin:
            raise Refused("A built-in pack cannot be changed. Ban its card, and type your own.")

    def check_size(self, why: str = f"{FULL} Remove some first.") -> None:
        ((number, size),) = self.database.run(
            "SELECT sum(id >= ?1), sum(bytes) FROM packs WHERE id >= ?1 OR id = ?2",
            FIRST_OWN,
            WAITING,
        )
        if number > MAX_PACKS or size > MAX_BYTES:
            raise Refused(why)

    def deck(self) -> Deck:
        """The cards in play, less the guests' waiting ones, which it would spoil."""
        return mix([as_deck(deck_in_play.listed(self.database))])

    def cards(self, pack: int) -> Deck:
        return as_deck(list(cards.in_pack(self.database, pack)))

    def look_up(self, pack: int, card: AnyCard, author: str = "") -> Row | None:
        return cards.look_up(self.database, pack, card, author)

    def ban_on(self, text: str) -> Row | None:
        return cards.ban_on(self.database, text)

    def among(self, packs: Iterable[int], identities: Collection[bytes]) -> set[bytes]:
        """Those of the identities that any of these packs has."""
        wanted = set(packs)
        sql = "SELECT pack FROM cards WHERE brown IN (0, 1) AND identity = ?"
        return {
            key
            for key in identities
            if any(pack in wanted for (pack,) in self.database.run(sql, key))
        }

    # Changes to single cards.

    def add_card(self, pack: int, card: AnyCard, author: str = "", row: int | None = None) -> None:
        with deck_in_play.recounting(self.database, [identity(card.text)]):
            cards.add(self.database, pack, [card], author, row)

    def remove_card(self, row: Row) -> None:
        with deck_in_play.recounting(self.database, [identity(row.card.text)]):
            cards.remove(self.database, row)

    def drop_guests(self, dropped: Iterable[GuestCard]) -> None:
        for added in dropped:
            if row := self.look_up(WAITING, added.card, added.author):
                self.remove_card(row)

    # Changes to whole packs.

    def make(self, name: str, source: str, first_cards: Sequence[AnyCard] = ()) -> int:
        """A new pack, which is in play."""
        sql = "INSERT INTO packs (name, source, chosen) VALUES (?, ?, 0) RETURNING id"
        made: int = self.database.value(sql, name, source)
        cards.add(self.database, made, first_cards)
        deck_in_play.choose(self.database, made, True)
        return made

    def add(self, source: str, packs: Sequence[Pack]) -> list[str]:
        """Returns the packs of an earlier file of this name, which stay but go out of play."""
        replaced = set()
        for pack in packs:
            for twin in self._just_like(pack):
                self._delete(twin)
                replaced.add(twin)
            self.make(pack.name, source, as_cards(pack))
            self.check_size(f"{source}: {FULL} Remove some packs, or upload a smaller deck.")
        earlier = [p for p in self.from_source(source) if p.chosen and p.id not in replaced]
        for listing in earlier:
            self.choose(listing.id, False)
        return [listing.name for listing in earlier]

    def _just_like(self, pack: Pack) -> list[int]:
        alike = self.database.run(
            "SELECT id FROM packs WHERE id >= ? AND name = ? AND prompts = ? AND answers = ?",
            *(FIRST_OWN, pack.name, len(pack.prompts), len(pack.answers)),
        )
        return [id for (id,) in alike if self.cards(id) == Deck(pack.prompts, pack.answers)]

    def rename(self, id: int, name: str) -> None:
        self.check_own(id)
        self.database.run("UPDATE packs SET name = ? WHERE id = ?", name, id)

    def choose(self, id: int, chosen: bool) -> None:
        deck_in_play.choose(self.database, self.find(id).id, chosen)

    def choose_guests(self, chosen: bool) -> None:
        deck_in_play.choose(self.database, WAITING, chosen)

    def remove(self, id: int) -> None:
        if self.find(id).builtin:
            raise Refused("A built-in pack stays on the shelf. Leave it out of the deck instead.")
        self._delete(id)

    def _delete(self, id: int) -> None:
        deck_in_play.choose(self.database, id, False)
        cards.remove_all(self.database, id)
        self.database.run("DELETE FROM packs WHERE id = ?", id)
