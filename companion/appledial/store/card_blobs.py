"""The `cards` of a row of `packs` or `decks`: up to 24 MB, so written and compared in pieces."""

from appledial.decks.cards import Deck, Pack
from appledial.decks.encoded import Stored, pieces
from appledial.store.database import Database


def size(cards: Pack | Deck) -> int:
    return sum(map(len, pieces(cards)))


def write(database: Database, table: str, cards: Pack | Deck) -> None:
    """Into the row just inserted, which holds a `zeroblob` of their size."""
    with database.blob(
        table, "cards", database.run("SELECT last_insert_rowid()")[0][0], True
    ) as blob:
        for piece in pieces(cards):
            blob.write(piece)


def holds(database: Database, table: str, row: int, cards: Pack | Deck) -> bool:
    with database.blob(table, "cards", row) as blob:
        return all(blob.read(len(piece)) == piece for piece in pieces(cards)) and not blob.read(1)


def read(database: Database, table: str, row: int) -> Stored:
    with database.blob(table, "cards", row) as blob:
        return database.decode(blob.read(), Stored)
