"""The packs of cards that a table owns, ours and its own, and the deck that they make.

The caller holds the transaction for a change, and has the shelf surveyed after it.
"""

from msgspec import Struct

from appledial.decks.cards import Deck, Pack
from appledial.decks.encoded import Mixture, Stored, mixed, stored
from appledial.decks.reading import builtin
from appledial.decks.typed import as_deck
from appledial.errors import Refused
from appledial.store import card_blobs
from appledial.store.card_notes import CardNotes
from appledial.store.database import Database

MAX_PACKS = 1_000
MAX_BYTES = 24 * 2**20
"""All the cards together, so that the record of any game is a file that `replay` will read."""
FULL = f"The table keeps at most {MAX_PACKS:,} packs and {MAX_BYTES >> 20} MB of cards."

_FIRST_OWN = 100
"""Numbers below this are the built-in packs'."""


class PackListing(Struct, frozen=True):
    id: int
    name: str
    source: str
    """Where it came from, such as a file. Empty if the host typed it, or it is ours."""
    prompts: int
    answers: int
    chosen: bool
    builtin: bool


class PackStore:
    def __init__(self, database: Database) -> None:
        self._database, self.notes = database, CardNotes(database)
        self._ours = builtin()
        self.surveys = 0
        self.survey()

    def survey(self) -> None:
        resting = self._resting()
        self.listings = [
            PackListing(id, p.name, "", len(p.prompts), len(p.answers), p.name not in resting, True)
            for id, p in enumerate(self._ours)
        ]
        sql = "SELECT id, name, source, prompts, answers, chosen FROM packs ORDER BY id"
        for id, name, source, prompts, answers, chosen in self._database.run(sql):
            id += _FIRST_OWN
            self.listings.append(
                PackListing(id, name, source, prompts, answers, bool(chosen), False)
            )
        self.bans, self.guests = self.notes.bans(), self.notes.guests()
        mixture, dealt = self.mixture(), self.notes.last_dealt()
        prompts, answers = mixture.prompts.cards.keys(), mixture.answers.cards.keys()
        self.counts = len(prompts), len(answers)
        self.unseen = len(prompts - dealt), len(answers - dealt)
        self.surveys += 1

    def _resting(self) -> list[str]:
        return self._database.setting("resting_packs", list[str]())

    def deck(self) -> Deck:
        """Less the guests' cards, which it would spoil."""
        return self.mixture(guests=False).deck()

    @property
    def chosen(self) -> list[PackListing]:
        return [pack for pack in self.listings if pack.chosen]

    def mixture(self, guests: bool = True) -> Mixture:
        """The chosen packs and then the guests' cards, less the banned."""
        last = [self.waiting()] if guests else []
        try:
            return mixed([*(self.cards(pack.id) for pack in self.chosen), *last], self.bans)
        except ValueError:
            raise self._database.damage() from None

    def waiting(self) -> Stored:
        return stored(as_deck([added.card for added in self.guests]))

    def cards(self, id: int) -> Stored:
        if self.find(id).builtin:
            return stored(self._ours[id])
        return card_blobs.read(self._database, "packs", id - _FIRST_OWN)

    def find(self, id: int) -> PackListing:
        for pack in self.listings:
            if pack.id == id:
                return pack
        raise Refused("That pack is no longer on the shelf.")

    def from_source(self, source: str) -> list[PackListing]:
        return [pack for pack in self.listings if pack.source == source and not pack.builtin]

    def check_size(self, more: int = 0, why: str = f"{FULL} Remove some first.") -> None:
        ((number, size),) = self._database.run("SELECT count(*), total(length(cards)) FROM packs")
        if number > MAX_PACKS or size + more > MAX_BYTES:
            raise Refused(why)

    def add(self, source: str, packs: tuple[Pack, ...]) -> list[str]:
        """Returns the packs of an earlier file of this name, which stay but go out of play."""
        earlier = [pack for pack in self.from_source(source) if pack.chosen]
        for pack in packs[: MAX_PACKS + 1]:
            self._keep(source, pack)
        self.check_size(why=f"{source}: {FULL} Remove some packs, or upload a smaller deck.")
        sql = "UPDATE packs SET chosen = 0 WHERE id = ? RETURNING name"
        return [name for p in earlier for (name,) in self._database.run(sql, p.id - _FIRST_OWN)]

    def _keep(self, source: str, pack: Pack) -> None:
        """In place of any pack that is just the same."""
        sql = "SELECT id FROM packs WHERE name = ? AND length(cards) = ?"
        for (id,) in self._database.run(sql, pack.name, card_blobs.size(pack)):
            if card_blobs.holds(self._database, "packs", id, pack):
                self._database.run("DELETE FROM packs WHERE id = ?", id)
        self._write(None, pack.name, source, True, pack)

    def _write(
        self, row: int | None, name: str, source: str, chosen: bool, cards: Pack | Deck
    ) -> int:
        sql = "REPLACE INTO packs VALUES (?, ?, ?, ?, ?, ?, zeroblob(?)) RETURNING id"
        sizes = len(cards.prompts), len(cards.answers)
        values = row, name, source, *sizes, chosen, card_blobs.size(cards)
        written: int = self._database.run(sql, *values)[0][0]
        card_blobs.write(self._database, "packs", cards)
        return written + _FIRST_OWN

    def make(self, name: str, source: str, cards: Deck) -> int:
        return self._write(None, name, source, True, cards)

    def rename(self, id: int, name: str) -> None:
        self._database.run("UPDATE packs SET name = ? WHERE id = ?", name, self._row(id))

    def rewrite(self, id: int, cards: Stored) -> None:
        pack = self.find(id)
        self._write(self._row(id), pack.name, pack.source, pack.chosen, cards.deck())

    def choose(self, id: int, chosen: bool) -> None:
        if (pack := self.find(id)).builtin:
            resting = set(self._resting()) - {pack.name} | (set() if chosen else {pack.name})
            self._database.save_setting("resting_packs", sorted(resting))
        else:
            self._database.run("UPDATE packs SET chosen = ? WHERE id = ?", chosen, self._row(id))

    def remove(self, id: int) -> None:
        if self.find(id).builtin:
            raise Refused("A built-in pack stays on the shelf. Leave it out of the deck instead.")
        self._database.run("DELETE FROM packs WHERE id = ?", self._row(id))

    def _row(self, id: int) -> int:
        if self.find(id).builtin:
            raise Refused("A built-in pack cannot be changed. Ban its card, and type your own.")
        return id - _FIRST_OWN
