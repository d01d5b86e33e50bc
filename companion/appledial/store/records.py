"""Games' headers, moves and summaries in the database.

A `game` argument is a game's id. A game's moves are numbered from 0. The caller opens the
transaction for a change.

Each game has two checksums. One covers its record: the header and the moves. The other covers its
date and summary, which the history lists without reading the record. A game's deck is stored apart
from the header, under the deck's own hash. `read` and `load` check what they return, so a changed
bit counts as damage, and never shows as another score.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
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

_EMPTY_DECK = Deck((), ())

# The checksums are worked out in SQL, which mostly runs without Python's global lock. So a thread
# can check a long history without delaying play.
_RECORD_CHECKSUM_SQL = """crc32(CAST(header || ifnull(deck, '') || (
    SELECT ifnull(group_concat(number || move, ''), '')
    FROM (SELECT number, move FROM moves WHERE moves.game = games.id ORDER BY number)
) AS BLOB), games.id)"""
SUMMARY_CHECKSUM_SQL = "crc32(CAST(date || ifnull(games.summary, '') AS BLOB), games.id)"


class Checksums(NamedTuple):
    record: int
    summary: int


class StoredGame(NamedTuple):
    """A game's bytes, before they have been decoded."""

    id: int
    header: bytes
    deck_hash: bytes
    """Empty unless the table dealt the cards."""
    date: bytes
    summary: bytes
    """Empty unless the game is in the history."""
    moves: Sequence[tuple[int, bytes]]
    """Each move's number, and its JSON."""

    @property
    def has_missing_moves(self) -> bool:
        numbers = [number for number, _ in self.moves]
        return numbers != list(range(len(numbers)))


class SeenState(NamedTuple):
    """How much of a game people have seen. The record does not say, so it is kept beside it."""

    window_opened_at: int
    """The state's `event_count` when a witch with no steps to turn last asked to see the face."""
    seen_at: int
    """The state's `event_count` when a spin or a bite was last seen to its end."""
    exported: bool
    """Whether the record has been given out."""


def as_bytes(*columns: str) -> str:
    """Return SQL that selects these columns as bytes, whatever type damage may have given them."""
    return ", ".join(f"CAST(ifnull({column}, '') AS BLOB)" for column in columns)


# Writing.


def create(database: DatabaseFile, header: Header, began: datetime, game: int | None = None) -> int:
    """Store a game that has no moves yet. Return its id: `game` if given, or else the next one."""
    deck_hash = None
    if isinstance(header, dealt_moves.Header):
        deck_json = msgspec.json.encode(header.deck)
        deck_hash = hashlib.sha256(deck_json).hexdigest()
        database.run("REPLACE INTO decks VALUES (?, ?)", deck_hash, deck_json)
        header = replace(header, deck=_EMPTY_DECK)
    sql = "INSERT INTO games (id, date, header, deck) VALUES (?, ?, ?, ?) RETURNING id"
    header_json = msgspec.json.encode(header)
    new_game: int = database.value(sql, game, _format_date(began), header_json, deck_hash)
    save_checksums(database, new_game)
    return new_game


def _format_date(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")


def add_moves(database: DatabaseFile, game: int, first_number: int, moves: Sequence[Move]) -> None:
    """Add moves at the end of a game, which has `first_number` moves so far."""
    numbered = _insert_moves(database, game, first_number, moves)
    # The checksum is carried on from its last value, so a move costs the same in a game of any
    # length. These bytes are the `number || move` of `_RECORD_CHECKSUM_SQL`.
    added = b"".join(b"%d%b" % (number, move_json) for number, move_json in numbered)
    sql = "UPDATE checksums SET record = crc32(?, record) WHERE game = ? RETURNING game"
    updated = database.run(sql, added, game)
    if not updated:
        raise database.handle_damage()


def _insert_moves(
    database: DatabaseFile, game: int, first_number: int, moves: Sequence[Move]
) -> list[tuple[int, bytes]]:
    """Insert moves without touching the checksum. Return each move's number and JSON."""
    encoded = [msgspec.json.encode(move) for move in moves]
    numbered = list(enumerate(encoded, start=first_number))
    rows = [(game, number, move_json) for number, move_json in numbered]
    database.run_each("INSERT INTO moves VALUES (?, ?, ?)", rows)
    return numbered


def drop_moves(database: DatabaseFile, game: int, first_number: int) -> None:
    """Delete the move that has this number, and every later one."""
    with _updating_checksums(database, game):
        database.run("DELETE FROM moves WHERE game = ? AND number >= ?", game, first_number)


def rewrite(database: DatabaseFile, game: int, header: Header, moves: Sequence[Move]) -> None:
    """Replace a game's header and moves. The header has no cards, as from `load_without_deck`."""
    with _updating_checksums(database, game):
        database.run("UPDATE games SET header = ? WHERE id = ?", msgspec.json.encode(header), game)
        database.run("DELETE FROM moves WHERE game = ?", game)
        _insert_moves(database, game, 0, moves)


def save_date(database: DatabaseFile, game: int, began: datetime) -> None:
    """Change when a game began. Do nothing if the game has been deleted."""
    if exists(database, game):
        with _updating_checksums(database, game):
            database.run("UPDATE games SET date = ? WHERE id = ?", _format_date(began), game)


def save_summary(database: DatabaseFile, game: int, summary: Summary | None) -> None:
    """Store or remove a game's summary. `FinishedGames` keeps the totals in step."""
    summary_json = None
    if summary:
        summary_json = msgspec.json.encode(summary)
    with _updating_checksums(database, game):
        database.run("UPDATE games SET summary = ? WHERE id = ?", summary_json, game)


def erase(database: DatabaseFile, game: int) -> None:
    """Delete a game's rows. `FinishedGames.delete` also takes the game out of the totals."""
    database.run("DELETE FROM moves WHERE game = ?", game)
    if database.has_checksums:
        database.run("DELETE FROM checksums WHERE game = ?", game)
    deck_hash = database.value("DELETE FROM games WHERE id = ? RETURNING deck", game)
    # Games from the older formats can share a deck, which is deleted with the last of them.
    sql = "DELETE FROM decks WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE deck = ?1)"
    database.run(sql, deck_hash)


# Checksums.


@contextmanager
def _updating_checksums(database: DatabaseFile, game: int) -> Iterator[None]:
    """Check a game before the block changes it, and save its new checksums afterwards."""
    read(database, game)  # Check the game first, or the new checksums would hide any damage.
    yield
    save_checksums(database, game)


def save_checksums(database: DatabaseFile, game: int) -> None:
    if database.has_checksums:
        checksums = compute_checksums(database, game)
        sql = "REPLACE INTO checksums VALUES (?, ?, ?)"
        database.run(sql, game, checksums.record, checksums.summary)


def compute_checksums(database: DatabaseFile, game: int) -> Checksums:
    """Work out the checksums of a game's rows as they are now."""
    sql = f"SELECT {_RECORD_CHECKSUM_SQL}, {SUMMARY_CHECKSUM_SQL} FROM games WHERE id = ?"
    record, summary = database.run(sql, game)[0]
    return Checksums(record, summary)


def saved_checksums(database: DatabaseFile, game: int) -> Checksums | None:
    """Return the checksums that were stored with a game, or None if there are none."""
    if not database.has_checksums:
        return None
    rows = database.run("SELECT record, summary FROM checksums WHERE game = ?", game)
    if not rows:
        return None
    record, summary = rows[0]
    return Checksums(record, summary)


def all_match_checksums(database: DatabaseFile) -> bool:
    """Return whether every game matches its checksums, and all the checksums have a game."""
    mismatches = database.run(f"""
        SELECT 1 FROM games LEFT JOIN checksums ON checksums.game = id
        WHERE record IS NOT {_RECORD_CHECKSUM_SQL}
        OR checksums.summary IS NOT {SUMMARY_CHECKSUM_SQL}
        UNION ALL SELECT 1 FROM checksums WHERE game NOT IN (SELECT id FROM games) LIMIT 1
    """)
    return not mismatches


# Reading.


def exists(database: DatabaseFile, game: int) -> bool:
    return bool(database.run("SELECT 1 FROM games WHERE id = ?", game))


def unfinished_game(database: DatabaseFile) -> int | None:
    """Return the newest game if it is not in the history. It must then be the game on the table."""
    rows = database.run("SELECT id, summary IS NULL FROM games ORDER BY id DESC LIMIT 1")
    if not rows:
        return None
    newest, is_unfinished = rows[0]
    if is_unfinished:
        return int(newest)
    return None


def read_unchecked(database: DatabaseFile, game: int) -> StoredGame:
    """Read a game's bytes without checking them. A game that is not there is damage."""
    columns = as_bytes("header", "deck", "date", "summary")
    rows = database.run(f"SELECT {columns} FROM games WHERE id = ?", game)
    if not rows:
        raise database.handle_damage()
    header, deck_hash, date, summary = rows[0]
    sql = f"SELECT number, {as_bytes('move')} FROM moves WHERE game = ? ORDER BY number"
    moves = database.run(sql, game)
    return StoredGame(game, header, deck_hash, date, summary, moves)


def read(database: DatabaseFile, game: int) -> StoredGame:
    """Read a game's bytes, and check them."""
    stored = read_unchecked(database, game)
    if stored.has_missing_moves:
        raise database.handle_damage()
    if not database.has_checksums:
        return stored
    if compute_checksums(database, game) != saved_checksums(database, game):
        raise database.handle_damage()
    return stored


def read_deck(database: DatabaseFile, deck_hash: bytes) -> bytes:
    """Read a deck's JSON, and check it against its hash."""
    sql = f"SELECT {as_bytes('cards')} FROM decks WHERE hash = CAST(? AS TEXT)"
    deck_json: bytes = database.value(sql, deck_hash) or b""
    if hashlib.sha256(deck_json).hexdigest().encode() != deck_hash:
        raise database.handle_damage()
    return deck_json


def decode(database: DatabaseFile, stored: StoredGame) -> tuple[Header, tuple[Move, ...]]:
    """Decode a game's header and moves. Any deck in the header is empty."""
    try:
        header = rulebook.decode_header(stored.header)
        moves = tuple(rulebook.decode_move(header, move_json) for _, move_json in stored.moves)
    except Refused:
        raise database.handle_damage() from None
    return header, moves


def load_without_deck(database: DatabaseFile, game: int) -> tuple[Header, tuple[Move, ...]]:
    """Read, check and decode a game, but leave its deck empty, which is quicker than `load`."""
    return decode(database, read(database, game))


def load(database: DatabaseFile, game: int) -> tuple[Header, tuple[Move, ...]]:
    """Read, check and decode a game's whole record."""
    stored = read(database, game)
    header, moves = decode(database, stored)
    if isinstance(header, dealt_moves.Header):
        deck = database.decode(read_deck(database, stored.deck_hash), Deck)
        header = replace(header, deck=deck)
    return header, moves


def replay(database: DatabaseFile, header: Header, moves: Sequence[Move]) -> State:
    """Return the state after a stored game's moves. A move that the rules refuse is damage."""
    try:
        state = rulebook.start(header)
        for move in moves:
            state = rulebook.apply(state, move)
    except Refused:
        raise database.handle_damage() from None
    return state


# What has been seen. No checksum covers these columns. In SQL, `window_opened_at` is named `opened`
# and `seen_at` is named `settled`.


def load_seen_state(database: DatabaseFile, game: int) -> SeenState:
    sql = "SELECT opened, settled, exported FROM games WHERE id = ?"
    window_opened_at, seen_at, exported = database.run(sql, game)[0]
    if not (isinstance(window_opened_at, int) and isinstance(seen_at, int)):
        raise database.handle_damage()
    return SeenState(window_opened_at, seen_at, bool(exported))


def save_seen_state(database: DatabaseFile, game: int, window_opened_at: int, seen_at: int) -> None:
    sql = "UPDATE games SET opened = ?, settled = ? WHERE id = ?"
    database.run(sql, window_opened_at, seen_at, game)


def mark_exported(database: DatabaseFile, game: int) -> None:
    database.run("UPDATE games SET exported = 1 WHERE id = ?", game)
