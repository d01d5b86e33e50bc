"""Games' headers and moves in the database. The caller holds the transaction."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import reduce
from itertools import chain

import msgspec
from msgspec.structs import replace

from appledial.decks.cards import Deck
from appledial.decks.encoded import pieces
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rotten import dealt_moves
from appledial.games.rulebook import Header, Move, State
from appledial.store import card_blobs
from appledial.store.database import Database

_NO_CARDS = Deck((), ())


def create(database: Database, header: Header, began: datetime | None = None) -> int:
    digest = None
    if isinstance(header, dealt_moves.Header):
        digest = _keep_deck(database, header.deck)
        header = replace(header, deck=_NO_CARDS)
    date = _stamp(began or datetime.now())
    sql = "INSERT INTO games (date, header, deck) VALUES (?, ?, ?) RETURNING id"
    game: int = database.run(sql, date, msgspec.json.encode(header), digest)[0][0]
    return game


def put_date(database: Database, game: int, began: datetime) -> None:
    database.run("UPDATE games SET date = ? WHERE id = ?", _stamp(began), game)


def _stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def _keep_deck(database: Database, deck: Deck) -> str:
    """Many games share a deck, so it is stored once. A copy that has been damaged is mended."""
    hashed = hashlib.sha256()
    for piece in pieces(deck):
        hashed.update(piece)
    digest = hashed.hexdigest()
    found = database.run("SELECT rowid FROM decks WHERE hash = ?", digest)
    if not (found and card_blobs.holds(database, "decks", found[0][0], deck)):
        database.run("REPLACE INTO decks VALUES (?, zeroblob(?))", digest, card_blobs.size(deck))
        card_blobs.write(database, "decks", deck)
    return digest


def put_header(database: Database, game: int, header: Header) -> None:
    """As `load_without_deck` gives it."""
    database.run("UPDATE games SET header = ? WHERE id = ?", msgspec.json.encode(header), game)


def drop_moves(database: Database, game: int, first: int) -> None:
    database.run("DELETE FROM moves WHERE game = ? AND number >= ?", game, first)


def put_moves(database: Database, game: int, first: int, moves: Sequence[Move]) -> None:
    for number, move in enumerate(moves, start=first):
        database.run("INSERT INTO moves VALUES (?, ?, ?)", game, number, msgspec.json.encode(move))


def load(database: Database, game: int) -> tuple[Header, tuple[Move, ...]]:
    header, moves = load_without_deck(database, game)
    if isinstance(header, dealt_moves.Header):
        header = replace(header, deck=deck(database, game))
    return header, moves


def deck(database: Database, game: int) -> Deck:
    found = database.run(
        "SELECT decks.rowid FROM games JOIN decks ON hash = deck WHERE id = ?", game
    )
    if not found:
        raise database.damage()
    whole = card_blobs.read(database, "decks", found[0][0]).deck()
    try:
        for _ in chain(whole.prompts, whole.answers):  # Damage must show now, not in mid-round.
            pass
    except ValueError:
        raise database.damage() from None
    return whole


def load_without_deck(database: Database, game: int) -> tuple[Header, tuple[Move, ...]]:
    found = database.run("SELECT header FROM games WHERE id = ?", game)
    rows = database.run("SELECT move FROM moves WHERE game = ? ORDER BY number", game)
    try:
        header = rulebook.decode_header(found[0][0])
        return header, tuple(rulebook.decode_move(header, move) for (move,) in rows)
    except (Refused, IndexError, TypeError):
        raise database.damage() from None


def marks(database: Database, game: int) -> tuple[int, int]:
    """The beats that were last opened and last settled."""
    opened, settled = database.run("SELECT opened, settled FROM games WHERE id = ?", game)[0]
    return opened, settled


def put_marks(database: Database, game: int, opened: int, settled: int) -> None:
    database.run("UPDATE games SET opened = ?, settled = ? WHERE id = ?", opened, settled, game)


def replayed(database: Database, header: Header, moves: Sequence[Move]) -> State:
    try:
        return reduce(rulebook.apply, moves, rulebook.start(header))
    except Refused:
        raise database.damage() from None


def erase(database: Database, game: int) -> None:
    database.run("DELETE FROM moves WHERE game = ?", game)
    for (deck,) in database.run("DELETE FROM games WHERE id = ? RETURNING deck", game):
        sql = (
            "DELETE FROM decks WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE deck = ?1)"
        )
        database.run(sql, deck)
