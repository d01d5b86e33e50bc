"""The database file: its lock, its version and its transactions.

What always holds: a transaction that has returned is synced to disk; one that raised changed
nothing; and a file that is foreign, newer than this program, or damaged in more than an old game is
not written to.
"""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import FileLock, Timeout

from appledial.errors import NotSaved, Refused

FILE_NAME = "appledial.sqlite3"
VERSION = 1
_APPLICATION_ID = int.from_bytes(b"APDL")
_PATIENCE = 0.1
"""Seconds to wait for another program's lock, during which the whole table waits too."""
_FORBIDDEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    date TEXT NOT NULL,
    header BLOB NOT NULL,
    deck TEXT,
    opened INTEGER NOT NULL DEFAULT 0,
    settled INTEGER NOT NULL DEFAULT 0,
    exported INTEGER NOT NULL DEFAULT 0,
    summary BLOB
);
CREATE INDEX games_by_deck ON games (deck) WHERE deck IS NOT NULL;
CREATE TABLE moves (
    game INTEGER NOT NULL, number INTEGER NOT NULL, move BLOB NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE decks (hash TEXT PRIMARY KEY, cards BLOB NOT NULL);
CREATE TABLE appearances (
    player_key TEXT NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (player_key, game)
) WITHOUT ROWID;
CREATE INDEX appearances_by_game ON appearances (game);
CREATE TABLE tallies (
    stat TEXT NOT NULL, player_key TEXT NOT NULL, other_key TEXT NOT NULL,
    player TEXT NOT NULL, other TEXT NOT NULL, count INTEGER NOT NULL,
    PRIMARY KEY (stat, player_key, other_key)
) WITHOUT ROWID;
CREATE INDEX tallies_by_count ON tallies (stat, count DESC);
CREATE TABLE packs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, source TEXT NOT NULL,
    prompts INTEGER NOT NULL, answers INTEGER NOT NULL, chosen INTEGER NOT NULL,
    cards BLOB NOT NULL
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {VERSION};
COMMIT;
"""

Value = TypeVar("Value")


class Unreadable(Refused):
    def __init__(self, game: int) -> None:
        super().__init__(f"Game {game} is damaged and cannot be read. The host can delete it.")


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._damaged = self._unscrubbed = False
        try:
            # The file holds every face and hand, so other accounts on the machine are kept out.
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock = FileLock(folder / "lock", thread_local=False).acquire(timeout=0).lock
            if not self.path.exists():
                self.path.touch(mode=0o600)
        except Timeout:
            raise Refused(
                f"appledial is already running on {folder}. Use that table, stop it first,"
                " or give this one a folder of its own with --data."
            ) from None
        except OSError as error:
            raise Refused(f"Cannot keep games in {folder}: {error.strerror}.") from None
        try:
            with self._explained():
                self._connection = self._open()
        except Refused:
            self._lock.release()
            raise

    def _open(self) -> sqlite3.Connection:
        # Before SQLite sees it, which would give the log a read-only file's permissions.
        log, index = (self.path.with_name(f"{FILE_NAME}-{end}") for end in ("wal", "shm"))
        for path in (self.path.parent, self.path, log, index):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise Refused(
                    f"appledial may not write to {path}. Give this account permission,"
                    " or use another folder with --data."
                )
        # SQLite takes a file of under two bytes for a new one, and deletes the log beside it.
        size = self.path.stat().st_size
        if size == 1 or (size == 0 and log.exists() and log.stat().st_size):
            raise self.damage()
        # Read-only first: merely closing a writable connection can rewrite the file.
        with self._reader() as peek:
            (owner,) = peek.execute("PRAGMA application_id").fetchone()
            (version,) = peek.execute("PRAGMA user_version").fetchone()
            (tables,) = peek.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and owner != _APPLICATION_ID:
            raise self.damage()
        if version > VERSION:
            raise Refused(
                f"{self.path} was written by a newer appledial, and has not been touched."
                " Upgrade appledial, or use another folder with --data."
            )
        connection = sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None)
        if not size:
            # Or a crash now would leave a rollback journal, which the read-only look cannot pass.
            connection.execute("PRAGMA journal_mode = MEMORY")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the cache.
        # A short log is soon written over, and syncing it then leaves the file's size alone.
        connection.execute("PRAGMA wal_autocheckpoint = 128")
        connection.execute("PRAGMA secure_delete = ON")
        if not tables:
            connection.executescript(_SCHEMA)
        return connection

    def _reader(self) -> "closing[sqlite3.Connection]":
        return closing(sqlite3.connect(f"{self.path.resolve().as_uri()}?mode=ro", uri=True))

    def close(self) -> None:
        if self._damaged:
            # The last connection to close folds the log into the file, so a reader goes last.
            with self._reader() as reader, closing(self._connection), suppress(sqlite3.Error):
                reader.execute("PRAGMA user_version")
        else:
            self._connection.close()
        self._lock.release()

    def damage(self) -> Refused:
        """Stop all writing, and give the refusal that says so."""
        self._damaged = True
        return NotSaved(
            f"{FILE_NAME} in the data folder is damaged or is not appledial's, and will not be"
            " written to. Stop appledial, then restore the folder from a backup, or move it aside"
            " to start afresh."
        )

    @contextmanager
    def confined(self, game: int) -> Iterator[None]:
        """For reading one finished game. Damage there spoils that game, and stops nothing else."""
        damaged = self._damaged
        try:
            yield
        except Refused as refusal:
            if isinstance(refusal, NotSaved) and not self._damaged:
                raise
            self._damaged = damaged
            raise Unreadable(game) from None

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeDecodeError) as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise self.damage() from error
            if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
                cause = "another program has the database open. Close it"
            elif code in _FORBIDDEN:
                cause = "appledial may not write to its data folder. Mend the permissions"
            else:
                doubt = "" if code == sqlite3.SQLITE_FULL else f" or failing ({error})"
                cause = f"the disk is full{doubt}. Make room"
            raise NotSaved(f"Not saved: {cause} and try again.") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        if self._damaged:
            raise self.damage()
        with self._explained():
            self._connection.execute("BEGIN IMMEDIATE")
            try:
                yield
                self._connection.execute("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self._connection.execute("ROLLBACK")
        if self._unscrubbed:
            with suppress(sqlite3.Error):
                busy, *_ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self._unscrubbed = bool(busy)

    def run(self, sql: str, *values: object) -> Sequence[Any]:
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    def scrub(self) -> None:
        """Empty the log of the old pages of what this transaction erases: at its end or, if
        another program is reading them, at the end of a later one."""
        self._unscrubbed = True

    def decode(self, stored: bytes, shape: type[Value]) -> Value:
        try:
            return msgspec.json.decode(stored, type=shape)
        except (ValueError, TypeError):
            raise self.damage() from None

    def setting(self, name: str, default: Value) -> Value:
        rows = self.run("SELECT value FROM settings WHERE name = ?", name)
        return self.decode(rows[0][0], type(default)) if rows else default

    def save_setting(self, name: str, value: object) -> None:
        self.run("REPLACE INTO settings VALUES (?, ?)", name, msgspec.json.encode(value))
