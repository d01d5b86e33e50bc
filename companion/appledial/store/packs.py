"""The packs of cards that a table owns, ours and its own, and which of them it plays with."""

import msgspec
from msgspec import Struct

from appledial.decks.cards import Deck, Pack
from appledial.decks.encoded import Stored, mixed
from appledial.decks.reading import builtin
from appledial.errors import Refused
from appledial.store import card_blobs
from appledial.store.database import Database

MAX_PACKS = 1_000
MAX_BYTES = 24 * 2**20
"""All the cards together, so that the record of any game is a file that `replay` will read."""

_FIRST_UPLOAD = 100
"""Numbers below this are the built-in packs'."""


class PackListing(Struct, frozen=True):
    id: int
    name: str
    source: str
    prompts: int
    answers: int
    chosen: bool
    builtin: bool


class PackStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._ours = builtin()
        self._survey()

    def _survey(self) -> None:
        resting = self._resting()
        self.listings = [
            PackListing(id, p.name, "", len(p.prompts), len(p.answers), p.name not in resting, True)
            for id, p in enumerate(self._ours)
        ]
        sql = "SELECT id, name, source, prompts, answers, chosen FROM packs ORDER BY id"
        for id, name, source, prompts, answers, chosen in self._database.run(sql):
            id += _FIRST_UPLOAD
            self.listings.append(
                PackListing(id, name, source, prompts, answers, bool(chosen), False)
            )
        deck = self.deck()
        self.counts = len(deck.prompts), len(deck.answers)

    def _resting(self) -> list[str]:
        return self._database.setting("resting_packs", list[str]())

    def deck(self) -> Deck:
        """The chosen packs, mixed."""
        ours = [self._ours[pack.id] for pack in self.listings if pack.builtin and pack.chosen]
        stored = [self._database.decode(msgspec.json.encode(pack), Stored) for pack in ours]
        for (id,) in self._database.run("SELECT id FROM packs WHERE chosen ORDER BY id"):
            stored.append(card_blobs.read(self._database, "packs", id))
        try:
            return mixed(stored)
        except ValueError:
            raise self._database.damage() from None

    def add(self, source: str, packs: tuple[Pack, ...]) -> list[str]:
        """Returns the packs of an earlier file of this name, which stay but go out of play."""
        run = self._database.run
        earlier = {pack.id for pack in self.listings if pack.chosen and pack.source == source}
        with self._database.transaction():
            for pack in packs[: MAX_PACKS + 1]:
                self._keep(source, pack)
            ((number, size),) = run("SELECT count(*), total(length(cards)) FROM packs")
            if number > MAX_PACKS or size > MAX_BYTES:
                raise Refused(
                    f"{source}: The table keeps at most {MAX_PACKS:,} packs and {MAX_BYTES >> 20}"
                    " MB of cards. Remove some packs, or upload a smaller deck."
                )
            for id in earlier:
                run("UPDATE packs SET chosen = 0 WHERE id = ?", id - _FIRST_UPLOAD)
        self._survey()
        return [pack.name for pack in self.listings if pack.id in earlier]

    def _keep(self, source: str, pack: Pack) -> None:
        """In place of any pack that is just the same."""
        run, size = self._database.run, card_blobs.size(pack)
        sql = "SELECT id FROM packs WHERE name = ? AND length(cards) = ?"
        for (id,) in run(sql, pack.name, size):
            if card_blobs.holds(self._database, "packs", id, pack):
                run("DELETE FROM packs WHERE id = ?", id)
        sql = "INSERT INTO packs VALUES (NULL, ?, ?, ?, ?, 1, zeroblob(?))"
        run(sql, pack.name, source, len(pack.prompts), len(pack.answers), size)
        card_blobs.write(self._database, "packs", pack)

    def choose(self, id: int, chosen: bool) -> None:
        pack = self._find(id)
        with self._database.transaction():
            if pack.builtin:
                resting = set(self._resting()) - {pack.name} | (set() if chosen else {pack.name})
                self._database.save_setting("resting_packs", sorted(resting))
            else:
                sql = "UPDATE packs SET chosen = ? WHERE id = ?"
                self._database.run(sql, chosen, id - _FIRST_UPLOAD)
        self._survey()

    def remove(self, id: int) -> None:
        if self._find(id).builtin:
            raise Refused("A built-in pack stays on the shelf. Leave it out of the deck instead.")
        with self._database.transaction():
            self._database.run("DELETE FROM packs WHERE id = ?", id - _FIRST_UPLOAD)
        self._survey()

    def _find(self, id: int) -> PackListing:
        for pack in self.listings:
            if pack.id == id:
                return pack
        raise Refused("That pack is no longer on the shelf.")
