"""One open database file, of any format: its statements, its transactions and its errors.

What always holds: a transaction that raised changed nothing, and no error of SQLite's gets past
this module without being put into words.
"""

import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, TypeVar
from weakref import WeakSet

import msgspec

from appledial.errors import NotSaved, Refused
from appledial.store import formats

_PATIENCE = 0.1
"""Seconds to wait for another program's lock, during which the whole table waits too."""
_FAULTS = (sqlite3.Error, UnicodeDecodeError)
_FORBIDDEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or a column is missing.
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
)

Value = TypeVar("Value")


class Damaged(NotSaved):
    def __init__(self) -> None:
        super().__init__("damaged", "The database is damaged.")


class DatabaseFile:
    def __init__(self, path: Path, mode: str = "mode=ro") -> None:
        """`mode` is the query of an SQLite URI."""
        self.path = path
        self._connect(mode)

    def _connect(self, mode: str) -> None:
        uri = f"{self.path.resolve().as_uri()}?{mode}"
        with self._explained():
            self._sqlite = sqlite3.connect(uri, timeout=_PATIENCE, isolation_level=None, uri=True)
        self._cursors = WeakSet[sqlite3.Cursor]()
        self._sqlite.create_function("crc32", 2, zlib.crc32)
        self._sqlite.create_function("casefold", 1, str.casefold)

    @classmethod
    def draft(cls, path: Path) -> Self:
        """For a file that is thrown away if anything fails, and so needs no log and no sync."""
        draft = cls(path, "mode=rwc")
        try:
            draft.run("PRAGMA journal_mode = MEMORY")
            draft.run("PRAGMA synchronous = OFF")
            draft.run("PRAGMA secure_delete = ON")
        except Refused:
            draft.close()
            raise
        return draft

    @classmethod
    def create(cls, path: Path, version: int = formats.VERSION) -> Self:
        """An empty draft."""
        draft = cls.draft(path)
        draft.run_script(formats.schema(version))
        return draft

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        while self._cursors:  # One that is half read would keep the file open.
            self._cursors.pop().close()
        self._sqlite.close()

    @property
    def version(self) -> int:
        """The number of its format."""
        version: int = self.value("PRAGMA user_version")
        return version

    def handle_damage(self) -> Refused:
        """For when something that was read cannot be right. Returns what to raise.

        A table's own `Database` repairs itself first.
        """
        return Damaged()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as error:
            raise self._refusal(error) from error

    def _refusal(self, error: Exception) -> Refused:
        # Text that is not UTF-8 fails in Python, and so has no code.
        full_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = full_code & 0xFF
        if code in _DAMAGE or full_code == sqlite3.SQLITE_IOERR_READ:
            return self.handle_damage()
        if code in _BUSY:
            return NotSaved(
                "in use",
                "Not saved: another program has the database open. Close it and try again.",
            )
        if code in _FORBIDDEN:
            return NotSaved(
                "read-only",
                "Not saved: appledial may not write to its data folder."
                " Mend the permissions and try again.",
            )
        if code == sqlite3.SQLITE_FULL:
            return NotSaved("full", "Not saved: the disk is full. Make room and try again.")
        return NotSaved(
            "full", f"Not saved: the disk is full or failing ({error}). Make room and try again."
        )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._roll_back()

    def _roll_back(self) -> None:
        if self._sqlite.in_transaction:
            self.run("ROLLBACK")

    def run(self, sql: str, *values: object) -> Sequence[Any]:
        try:  # Every move comes this way several times, and `_explained` is slower.
            return self._sqlite.execute(sql, values).fetchall()
        except _FAULTS as error:
            raise self._refusal(error) from error

    def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or `None` if there is no row."""
        rows = self.run(sql, *values)
        return rows[0][0] if rows else None

    def rows(self, sql: str, *values: object) -> Iterator[Any]:
        """As `run`, but each row is read only when it is asked for."""
        with self._explained():
            cursor = self._sqlite.execute(sql, values)
            self._cursors.add(cursor)
            while row := cursor.fetchone():
                yield row

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with self._explained():
            self._sqlite.executemany(sql, rows)

    def run_script(self, sql: str) -> None:
        with self._explained():
            self._sqlite.executescript(sql)

    def decode(self, stored: bytes, shape: type[Value]) -> Value:
        try:
            return msgspec.json.decode(stored, type=shape)
        except (ValueError, TypeError):
            raise self.handle_damage() from None

    def setting(self, name: str, default: Value) -> Value:
        stored = self.value("SELECT value FROM settings WHERE name = ?", name)
        return default if stored is None else self.decode(stored, type(default))

    def save_setting(self, name: str, value: object) -> None:
        self.run("REPLACE INTO settings VALUES (?, ?)", name, msgspec.json.encode(value))

    def use_numbers_up_to(self, table: str, last: int) -> None:
        """New rows of this AUTOINCREMENT table will be numbered after `last`, at the least."""
        used = self.value("DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq", table)
        self.run("INSERT INTO sqlite_sequence VALUES (?, ?)", table, max(last, used or 0))

    def copy_to(self, path: Path) -> None:
        """Into a new file, which holds the rows as of one moment and no bytes of deleted ones."""
        self.run("VACUUM INTO CAST(? AS TEXT)", bytes(path))


def version_of(path: Path, mode: str = "mode=ro") -> int | None:
    """A file's format, from its header alone. `None` if the header is not appledial's."""
    with DatabaseFile(path, mode) as file:
        try:
            # With this, SQLite reads the header of a file even if it has been cut short.
            file.run("PRAGMA writable_schema = ON")
            ours = file.value("PRAGMA application_id") == formats.APPLICATION_ID
            return file.version if ours and file.version > 0 else None
        except Damaged:
            return None
