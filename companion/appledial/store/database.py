"""The database file: its lock, its version and its transactions.

What always holds: a transaction that has returned is synced to disk; one that raised changed
nothing; and a file that is foreign, newer than this program, or damaged in more than an old game is
not written to.
"""

import errno
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from filelock import AcquireReturnProxy, FileLock, Timeout

from appledial.errors import NotSaved, Obstacle, Obstructed, Refused

FILE_NAME = "appledial.sqlite3"
BACKUPS = "backups"
_APPLICATION_ID = int.from_bytes(b"APDL")
_PATIENCE = 0.1
"""Seconds to wait for another program's lock, during which the whole table waits too."""
_FORBIDDEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_IN_USE = "Not saved: another program has the database open. Close it and try again."

_FORMAT_1 = f"""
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
"""
_FORMAT_2 = """
CREATE TABLE dealt (card BLOB PRIMARY KEY, game INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE bans (card BLOB NOT NULL);
CREATE TABLE guest_cards (phone TEXT NOT NULL, card BLOB NOT NULL);
CREATE INDEX tallies_by_player ON tallies (stat, player_key, count DESC);
CREATE INDEX tallies_by_other ON tallies (stat, other_key, count DESC);
"""
_FORMATS = (_FORMAT_1, _FORMAT_2)
"""What each adds to the one before."""
VERSION = len(_FORMATS)

_PARTS = "SELECT type, name FROM sqlite_master"

Value = TypeVar("Value")


class Unreadable(Refused):
    def __init__(self, game: int) -> None:
        super().__init__(f"Game {game} is damaged and cannot be read. The host can delete it.")


def lock(folder: Path) -> AcquireReturnProxy[FileLock]:
    """Make the folder if need be, and keep any other table out of it."""
    try:
        # It holds every face and hand, so other accounts on the machine are kept out.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(folder / "lock", thread_local=False).acquire(timeout=0)
    except Timeout:
        raise Obstructed(
            "in use",
            f"appledial is already running on {folder}. Use that table, stop it first,"
            " or name another folder with --data.",
        ) from None
    except OSError as error:
        raise _unusable(folder, error) from None


def _unusable(folder: Path, error: OSError) -> Obstructed:
    obstacle: Obstacle = "full" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "read-only"
    return Obstructed(obstacle, f"Cannot keep games in {folder}: {error.strerror}.")


def _unless_busy(status: int, *pages: int) -> None:
    """Left alone, a copy tries again for as long as another program holds its lock."""
    if status in _BUSY:
        raise NotSaved("in use", _IN_USE)


def _steps(start: int, end: int) -> str:
    return f"{''.join(_FORMATS[start:end])} PRAGMA user_version = {end}"


def reader(path: Path, mode: str = "mode=ro") -> "closing[sqlite3.Connection]":
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?{mode}", uri=True))


class Database:
    def __init__(self, folder: Path, afresh: bool = False) -> None:
        """Unless it is to begin `afresh`, a folder with backups must have a database."""
        self.path = folder / FILE_NAME
        self._damaged = self._unscrubbed = self._new = False
        self._lock = lock(folder).lock
        try:
            with self._explained():
                self._connection = self._open(afresh)
        except (OSError, Refused) as error:
            self._lock.release()
            raise (_unusable(folder, error) if isinstance(error, OSError) else error) from None

    def _open(self, afresh: bool) -> sqlite3.Connection:
        empty = not (self.path.exists() and self.path.stat().st_size)
        if empty and not afresh and any(self.path.with_name(BACKUPS).glob("*.backup")):
            raise Obstructed(
                "damaged",
                f"{self.path} is missing or empty. Give `appledial restore` the newest file in"
                f" {BACKUPS} beside it, or move that folder aside to start afresh.",
            )
        if not self.path.exists():
            self.path.touch(mode=0o600)
        # Before SQLite sees it, which would give the log a read-only file's permissions.
        log, index = (self.path.with_name(f"{FILE_NAME}-{end}") for end in ("wal", "shm"))
        for path in (self.path.parent, self.path, log, index):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise Obstructed(
                    "read-only",
                    f"appledial may not write to {path}. Give this account permission,"
                    " or use another folder with --data.",
                )
        # SQLite takes a file of under two bytes for a new one, and deletes the log beside it.
        size = self.path.stat().st_size
        if size == 1 or (size == 0 and log.exists() and log.stat().st_size):
            raise self.damage()
        # Read-only first: merely closing a writable connection can rewrite the file.
        with reader(self.path) as peek:
            (owner,) = peek.execute("PRAGMA application_id").fetchone()
            (version,) = peek.execute("PRAGMA user_version").fetchone()
            (tables,) = peek.execute("SELECT count(*) FROM sqlite_master").fetchone()
        if tables and (owner != _APPLICATION_ID or version < 1):
            raise self.damage()
        if version > VERSION:
            raise Obstructed(
                "newer",
                f"{self.path} was written by a newer appledial, and has not been touched."
                " Upgrade appledial, or use another folder with --data.",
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
            connection.executescript(f"BEGIN; {_steps(0, VERSION)}; COMMIT")
        self._new, self._version = not tables, version if tables else VERSION
        return connection

    @contextmanager
    def upgraded(self) -> Iterator[bool]:
        """For the first reading. An older format is changed only if all of that succeeds."""
        if self._version == VERSION:
            yield False
            return
        with self.transaction():
            for statement in _steps(self._version, VERSION).split(";"):
                self.run(statement)
            yield True
        self._version = VERSION

    def check_whole(self) -> None:
        """Reads every page, so it is for backups. A file that was empty is not whole."""
        with closing(sqlite3.connect(":memory:")) as model:
            parts = model.executescript(_steps(0, self._version)).execute(_PARTS).fetchall()
        missing = self._new or not set(parts) <= set(self.run(_PARTS))
        if missing or self.run("PRAGMA integrity_check(1)") != [("ok",)]:
            raise self.damage()

    def check_undamaged(self) -> None:
        if self._damaged:
            raise self.damage()

    def adopt(self, folder: Path) -> None:
        """Become a copy of the database in another folder, in one transaction."""
        self.check_undamaged()
        with self._explained(), reader(folder / FILE_NAME) as other:
            other.backup(self._connection, progress=_unless_busy, sleep=0)

    def close(self) -> None:
        if self._damaged:
            # The last connection to close folds the log into the file, so a reader goes last.
            with reader(self.path) as last, closing(self._connection), suppress(sqlite3.Error):
                last.execute("PRAGMA user_version")
        else:
            self._connection.close()
        self._lock.release()

    def damage(self) -> NotSaved:
        """Stop all writing, and give the refusal that says so."""
        self._damaged = True
        return NotSaved(
            "damaged",
            f"{FILE_NAME} in the data folder is damaged or is not appledial's, and will not be"
            " written to. Stop appledial, then give `appledial restore` the newest file in that"
            " folder's backups, or move it aside, backups and all, to start afresh.",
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
            if code in _BUSY:
                raise NotSaved("in use", _IN_USE) from error
            if code in _FORBIDDEN:
                cause = "appledial may not write to its data folder. Mend the permissions"
                raise NotSaved("read-only", f"Not saved: {cause} and try again.") from error
            doubt = "" if code == sqlite3.SQLITE_FULL else f" or failing ({error})"
            cause = f"the disk is full{doubt}. Make room"
            raise NotSaved("full", f"Not saved: {cause} and try again.") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.check_undamaged()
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

    @contextmanager
    def blob(
        self, table: str, column: str, row: int, write: bool = False
    ) -> Iterator[sqlite3.Blob]:
        """A large value in place. `run` would copy it twice, and keep one of the copies."""
        with (
            self._explained(),
            self._connection.blobopen(table, column, row, readonly=not write) as blob,
        ):
            yield blob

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
