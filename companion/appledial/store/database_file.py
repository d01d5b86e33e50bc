"""One open database file, of any format: its statements, its transactions and its errors.

What always holds:

- A transaction that raised has changed nothing.
- Every SQLite error leaves this module as a `Refused`, with a message for the people at the table.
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
from appledial.store import schemas
from appledial_languages import msg

_BUSY_TIMEOUT = 0.1
"""Seconds to wait for another program's lock. It is short, since play stops meanwhile."""
_SQLITE_ERRORS = (sqlite3.Error, UnicodeDecodeError)
_FORBIDDEN_CODES = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
_BUSY_CODES = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or a column is missing.
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
)

Value = TypeVar("Value")


class Damaged(NotSaved):
    """Damage was found in a database, and has not been repaired."""

    def __init__(self) -> None:
        super().__init__("damaged", msg("The database is damaged."))


class DatabaseFile:
    """A connection to one SQLite file. It only reports damage: `Database` also repairs it."""

    def __init__(self, path: Path, mode: str = "mode=ro") -> None:
        """Open a file. `mode` is the query part of an SQLite URI, and is read-only by default."""
        self.path = path
        self._connect(mode)

    def _connect(self, mode: str) -> None:
        uri = f"{self.path.resolve().as_uri()}?{mode}"
        with self._translate_errors():
            self._sqlite = sqlite3.connect(
                uri, timeout=_BUSY_TIMEOUT, isolation_level=None, uri=True
            )
        self._open_cursors: WeakSet[sqlite3.Cursor] = WeakSet()
        self._sqlite.create_function("crc32", 2, zlib.crc32)
        self._sqlite.create_function("casefold", 1, str.casefold)

    @classmethod
    def open_draft(cls, path: Path) -> Self:
        """Open a draft. It is thrown away if anything fails, so it needs no log and no sync."""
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
    def create_draft(cls, path: Path, version: int = schemas.VERSION) -> Self:
        """Make and open a draft that has the empty SQL tables of this format."""
        draft = cls.open_draft(path)
        draft.run_script(schemas.creation_script(version))
        return draft

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        while self._open_cursors:  # A half-read cursor would keep the file open.
            self._open_cursors.pop().close()
        self._sqlite.close()

    @property
    def version(self) -> int:
        """The number of the file's format."""
        version: int = self.value("PRAGMA user_version")
        return version

    @property
    def has_checksums(self) -> bool:
        return self.version >= schemas.FIRST_WITH_CHECKSUMS

    # Errors.

    def handle_damage(self) -> Refused:
        """Return the exception to raise when something that was read cannot be right.

        Write `raise database.handle_damage()`, so that a table's own `Database` can repair itself.
        """
        return Damaged()

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        try:
            yield
        except _SQLITE_ERRORS as error:
            raise self._translate_error(error) from error

    def _translate_error(self, error: Exception) -> Refused:
        # Text that is not UTF-8 fails in Python, and so has no SQLite code. It counts as damage.
        extended_code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        code = extended_code & 0xFF  # The low byte is the primary result code.
        if code in _DAMAGE_CODES or extended_code == sqlite3.SQLITE_IOERR_READ:
            return self.handle_damage()
        if code in _BUSY_CODES:
            return NotSaved(
                "in use",
                msg("Not saved: another program has the database open. Close it and try again."),
            )
        if code in _FORBIDDEN_CODES:
            return NotSaved(
                "read-only",
                msg(
                    "Not saved: appledial may not write to its data folder."
                    " Mend the permissions and try again."
                ),
            )
        if code == sqlite3.SQLITE_FULL:
            return NotSaved("full", msg("Not saved: the disk is full. Make room and try again."))
        return NotSaved(
            "full",
            msg(
                "Not saved: the disk is full or failing ({error}). Make room and try again.",
                error=str(error),
            ),
        )

    # Statements.

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commit at the end of the block, or roll back if the block or the commit raises."""
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            if self._sqlite.in_transaction:
                self.run("ROLLBACK")

    def run(self, sql: str, *values: object) -> Sequence[Any]:
        """Run one statement, and return all its rows."""
        # Every move calls this several times, and `_translate_errors` is slower than a `try`.
        try:
            return self._sqlite.execute(sql, values).fetchall()
        except _SQLITE_ERRORS as error:
            raise self._translate_error(error) from error

    def value(self, sql: str, *values: object) -> Any:
        """Run one statement. Return the first column of its first row, or None if it has no row."""
        rows = self.run(sql, *values)
        if not rows:
            return None
        return rows[0][0]

    def rows(self, sql: str, *values: object) -> Iterator[Any]:
        """Run one query, and read each row only when it is asked for."""
        with self._translate_errors():
            cursor = self._sqlite.execute(sql, values)
            self._open_cursors.add(cursor)
            while row := cursor.fetchone():
                yield row

    def run_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        """Run one statement once for each row of values."""
        with self._translate_errors():
            self._sqlite.executemany(sql, rows)

    def run_script(self, sql: str) -> None:
        with self._translate_errors():
            self._sqlite.executescript(sql)

    def decode(self, stored: bytes, value_type: type[Value]) -> Value:
        """Decode stored JSON. A value that is not of this type is damage."""
        try:
            return msgspec.json.decode(stored, type=value_type)
        except (ValueError, TypeError):
            raise self.handle_damage() from None

    def setting(self, name: str, default: Value) -> Value:
        """Return a stored setting, decoded as the type of `default`, or `default` if unset."""
        stored = self.value("SELECT value FROM settings WHERE name = ?", name)
        if stored is None:
            return default
        return self.decode(stored, type(default))

    def save_setting(self, name: str, value: object) -> None:
        self.run("REPLACE INTO settings VALUES (?, ?)", name, msgspec.json.encode(value))

    def reserve_ids(self, sql_table: str, up_to: int) -> None:
        """Make sure that new rows of an AUTOINCREMENT table get ids above `up_to`."""
        sql = "DELETE FROM sqlite_sequence WHERE name = ? RETURNING seq"
        highest_used = self.value(sql, sql_table) or 0
        self.run("INSERT INTO sqlite_sequence VALUES (?, ?)", sql_table, max(up_to, highest_used))

    def copy_to(self, path: Path) -> None:
        """Write a new file that has the rows as of one moment, and no bytes of deleted rows."""
        # The path goes as bytes, since a folder's name need not be valid Unicode.
        self.run("VACUUM INTO CAST(? AS TEXT)", bytes(path))


def placeholders(count: int) -> str:
    """Return "?, ?, ?" for a statement that takes this many values."""
    return ", ".join(["?"] * count)


def version_of(path: Path, mode: str = "mode=ro") -> int | None:
    """Read a file's format from its header alone. Return None if the header is not appledial's."""
    with DatabaseFile(path, mode) as file:
        try:
            # With this, SQLite reads the header of a file even if the file has been cut short.
            file.run("PRAGMA writable_schema = ON")
            if file.value("PRAGMA application_id") != schemas.APPLICATION_ID:
                return None
            version = file.version
        except Damaged:
            return None
    if version <= 0:
        return None
    return version
