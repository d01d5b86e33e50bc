"""Games' headers, moves and summaries in the database. The caller holds the transaction.

Each game has two checksums: one of its record, which is its header and moves, and one of its date
and summary, which the history lists without reading the record. Its deck is named by its hash.
Whatever is read is checked, so a changed bit is damage and never another score.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import reduce
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from appledial.decks.cards import Deck
from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.rotten import dealt_moves
from appledial.games.rulebook import Header, Move, State
from appledial.history.summary import Summary
from appledial.store.database_file import DatabaseFile
from appledial.store.formats import FIRST_WITH_CHECKSUMS

_NO_CARDS = Deck((), ())

# These are SQL, so that a thread can check a long history without holding the table up for Python.
_RECORD_CHECKSUM = """crc32(CAST(header || ifnull(deck, '') || (
    SELECT ifnull(group_concat(number || move, ''), '')
    FROM (SELECT number, move FROM moves WHERE moves.game = games.id ORDER BY number)
) AS BLOB), games.id)"""
SUMMARY_CHECKSUM = "crc32(CAST(date || ifnull(games.summary, '') AS BLOB), games.id)"


class Checksums(NamedTuple):
    record: int
    summary: int


class StoredGame(NamedTuple):
    """A game's bytes, before anything has been checked or decoded."""

    id: int
    header: bytes
    deck_hash: bytes
    date: bytes
    summary: bytes
    """Empty unless the game is in the history."""
    moves: Sequence[tuple[int, bytes]]
    """Each with its number."""

    @property
    def has_gap(self) -> bool:
        return [number for number, _ in self.moves] != list(range(len(self.moves)))


def as_bytes(*columns: str) -> str:
    """SQL for these columns as bytes, whatever type damage may have given them."""
    return ", ".join(f"CAST(ifnull({column}, '') AS BLOB)" for column in columns)


def create(database: DatabaseFile, header: Header, began: datetime, game: int | None = None) -> int:
    """Returns its number, which is the next one unless `game` gives it."""
    deck_hash = None
    if isinstance(header, dealt_moves.Header):
        cards = msgspec.json.encode(header.deck)
        deck_hash = hashlib.sha256(cards).hexdigest()
        database.run("REPLACE INTO decks VALUES (?, ?)", deck_hash, cards)
        header = replace(header, deck=_NO_CARDS)
    sql = "INSERT INTO games (id, date, header, deck) VALUES (?, ?, ?, ?) RETURNING id"
    made: int = database.value(sql, game, _stamp(began), msgspec.json.encode(header), deck_hash)
    save_checksums(database, made)
    return made


def _stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def add_moves(database: DatabaseFile, game: int, first: int, moves: Sequence[Move]) -> None:
    """The checksum is carried on from its last value, so a move costs the same in any game."""
    added = b"".join(b"%d%b" % move for move in _insert_moves(database, game, first, moves))
    sql = "UPDATE checksums SET record = crc32(?, record) WHERE game = ? RETURNING game"
    if not database.run(sql, added, game):
        raise database.handle_damage()


def _insert_moves(
    database: DatabaseFile, game: int, first: int, moves: Sequence[Move]
) -> list[tuple[int, bytes]]:
    numbered = list(enumerate(map(msgspec.json.encode, moves), start=first))
    database.run_each("INSERT INTO moves VALUES (?, ?, ?)", ((game, *move) for move in numbered))
    return numbered


def drop_moves(database: DatabaseFile, game: int, first: int) -> None:
    with _changing(database, game):
        database.run("DELETE FROM moves WHERE game = ? AND number >= ?", game, first)


def rewrite(database: DatabaseFile, game: int, header: Header, moves: Sequence[Move]) -> None:
    """The header is as `load_without_deck` gives it."""
    with _changing(database, game):
        database.run("UPDATE games SET header = ? WHERE id = ?", msgspec.json.encode(header), game)
        database.run("DELETE FROM moves WHERE game = ?", game)
        _insert_moves(database, game, 0, moves)


def put_date(database: DatabaseFile, game: int, began: datetime) -> None:
    if exists(database, game):
        with _changing(database, game):
            database.run("UPDATE games SET date = ? WHERE id = ?", _stamp(began), game)


def put_summary(database: DatabaseFile, game: int, summary: Summary | None) -> None:
    stored = msgspec.json.encode(summary) if summary else None
    with _changing(database, game):
        database.run("UPDATE games SET summary = ? WHERE id = ?", stored, game)


@contextmanager
def _changing(database: DatabaseFile, game: int) -> Iterator[None]:
    """The game is checked first, or its new checksums would hide any damage."""
    read(database, game)
    yield
    save_checksums(database, game)


def save_checksums(database: DatabaseFile, game: int) -> None:
    if database.version >= FIRST_WITH_CHECKSUMS:
        checksums = present_checksums(database, game)
        database.run("REPLACE INTO checksums VALUES (?, ?, ?)", game, *checksums)


def present_checksums(database: DatabaseFile, game: int) -> Checksums:
    sql = f"SELECT {_RECORD_CHECKSUM}, {SUMMARY_CHECKSUM} FROM games WHERE id = ?"
    return Checksums(*database.run(sql, game)[0])


def all_match_checksums(database: DatabaseFile) -> bool:
    """Whether every game does, and no checksums are left with no game."""
    changed = database.run(f"""
        SELECT 1 FROM games LEFT JOIN checksums ON checksums.game = id
        WHERE record IS NOT {_RECORD_CHECKSUM} OR checksums.summary IS NOT {SUMMARY_CHECKSUM}
        UNION ALL SELECT 1 FROM checksums WHERE game NOT IN (SELECT id FROM games) LIMIT 1
    """)
    return not changed


def saved_checksums(database: DatabaseFile, game: int) -> Checksums | None:
    if database.version < FIRST_WITH_CHECKSUMS:
        return None
    rows = database.run("SELECT record, summary FROM checksums WHERE game = ?", game)
    return Checksums(*rows[0]) if rows else None


def exists(database: DatabaseFile, game: int) -> bool:
    return bool(database.run("SELECT 1 FROM games WHERE id = ?", game))


def unfinished(database: DatabaseFile) -> int | None:
    """The newest game, if it is not in the history. It must then be the game on the table."""
    newest = database.run("SELECT id, summary IS NULL FROM games ORDER BY id DESC LIMIT 1")
    return next((game for game, is_unfinished in newest if is_unfinished), None)


def read_unchecked(database: DatabaseFile, game: int) -> StoredGame:
    columns = as_bytes("header", "deck", "date", "summary")
    found = database.run(f"SELECT {columns} FROM games WHERE id = ?", game)
    if not found:
        raise database.handle_damage()
    header, deck_hash, date, summary = found[0]
    sql = f"SELECT number, {as_bytes('move')} FROM moves WHERE game = ? ORDER BY number"
    return StoredGame(game, header, deck_hash, date, summary, database.run(sql, game))


def read(database: DatabaseFile, game: int) -> StoredGame:
    stored = read_unchecked(database, game)
    if stored.has_gap:
        raise database.handle_damage()
    has_checksums = database.version >= FIRST_WITH_CHECKSUMS
    if has_checksums and present_checksums(database, game) != saved_checksums(database, game):
        raise database.handle_damage()
    return stored


def decode(database: DatabaseFile, stored: StoredGame) -> tuple[Header, tuple[Move, ...]]:
    try:
        header = rulebook.decode_header(stored.header)
        return header, tuple(rulebook.decode_move(header, move) for _, move in stored.moves)
    except Refused:
        raise database.handle_damage() from None


def load_without_deck(database: DatabaseFile, game: int) -> tuple[Header, tuple[Move, ...]]:
    return decode(database, read(database, game))


def load(database: DatabaseFile, game: int) -> tuple[Header, tuple[Move, ...]]:
    stored = read(database, game)
    header, moves = decode(database, stored)
    if isinstance(header, dealt_moves.Header):
        header = replace(header, deck=database.decode(read_deck(database, stored.deck_hash), Deck))
    return header, moves


def read_deck(database: DatabaseFile, deck_hash: bytes) -> bytes:
    sql = f"SELECT {as_bytes('cards')} FROM decks WHERE hash = CAST(? AS TEXT)"
    cards: bytes = database.value(sql, deck_hash) or b""
    if hashlib.sha256(cards).hexdigest().encode() != deck_hash:
        raise database.handle_damage()
    return cards


def marks(database: DatabaseFile, game: int) -> tuple[int, int, bool]:
    """The beats that were last opened and last settled, and whether it has been exported."""
    sql = "SELECT opened, settled, exported FROM games WHERE id = ?"
    opened, settled, exported = database.run(sql, game)[0]
    if not (isinstance(opened, int) and isinstance(settled, int)):
        raise database.handle_damage()
    return opened, settled, bool(exported)


def mark_exported(database: DatabaseFile, game: int) -> None:
    database.run("UPDATE games SET exported = 1 WHERE id = ?", game)


def put_marks(database: DatabaseFile, game: int, opened: int, settled: int) -> None:
    database.run("UPDATE games SET opened = ?, settled = ? WHERE id = ?", opened, settled, game)


def replayed(database: DatabaseFile, header: Header, moves: Sequence[Move]) -> State:
    try:
        return reduce(rulebook.apply, moves, rulebook.start(header))
    except Refused:
        raise database.handle_damage() from None


def erase(database: DatabaseFile, game: int) -> None:
    """Games of the older formats can share a deck, which goes with the last of them."""
    database.run("DELETE FROM moves WHERE game = ?", game)
    if database.version >= FIRST_WITH_CHECKSUMS:
        database.run("DELETE FROM checksums WHERE game = ?", game)
    deck_hash = database.value("DELETE FROM games WHERE id = ? RETURNING deck", game)
    sql = "DELETE FROM decks WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE deck = ?1)"
    database.run(sql, deck_hash)
