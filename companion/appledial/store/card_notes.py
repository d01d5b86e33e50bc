"""What is known of single cards, whichever pack they are in. The caller holds the transaction."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

import msgspec
from msgspec import Struct

from appledial.decks.cards import identity
from appledial.decks.typed import AnyCard
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.store import records
from appledial.store.database import Database, Unreadable

_RECALLED = 20


class GuestCard(Struct, frozen=True):
    """Known only to the phone that added it, until it has been dealt."""

    phone: str
    card: AnyCard


class CardNotes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def last_dealt(self) -> dict[bytes, int]:
        """By each card's identity, the game."""
        return dict(self._database.run("SELECT card, game FROM dealt"))

    def note_dealt(self, game: int, cards: Iterable[bytes]) -> None:
        for card in cards:
            self._database.run("REPLACE INTO dealt VALUES (?, ?)", card, game)

    def recall_games(self) -> None:
        """Note what the latest games of a format that kept no such notes dealt."""
        database = self._database
        sql = "SELECT deck, id FROM games WHERE deck NOT NULL AND summary NOT NULL"
        latest = database.run(f"{sql} ORDER BY id DESC LIMIT ?", _RECALLED)
        for _, rows in groupby(reversed(latest), itemgetter(0)):
            games = [game for _, game in rows]
            with suppress(Unreadable, IndexError), database.confined(games[0]):
                deck = records.deck(database, games[0])
                for game in games:
                    moves = records.load_without_deck(database, game)[1]
                    self.note_dealt(game, map(identity, dealt_texts(deck, moves)))

    def bans(self) -> dict[bytes, AnyCard]:
        """By their identities."""
        rows = self._database.run("SELECT card FROM bans ORDER BY rowid")
        cards = (self._database.decode(card, AnyCard) for (card,) in rows)
        return {identity(card.text): card for card in cards}

    def ban(self, card: AnyCard) -> None:
        self._database.run("INSERT INTO bans VALUES (?)", msgspec.json.encode(card))

    def unban(self, card: AnyCard) -> None:
        self._database.run("DELETE FROM bans WHERE card = ?", msgspec.json.encode(card))

    def guests(self) -> list[GuestCard]:
        rows = self._database.run("SELECT phone, card FROM guest_cards ORDER BY rowid")
        return [GuestCard(phone, self._database.decode(card, AnyCard)) for phone, card in rows]

    def add_guests(self, added: GuestCard) -> None:
        sql = "INSERT INTO guest_cards VALUES (?, ?)"
        self._database.run(sql, added.phone, msgspec.json.encode(added.card))

    def drop_guests(self, cards: Iterable[GuestCard]) -> None:
        for gone in cards:
            sql = "DELETE FROM guest_cards WHERE phone = ? AND card = ?"
            self._database.run(sql, gone.phone, msgspec.json.encode(gone.card))
