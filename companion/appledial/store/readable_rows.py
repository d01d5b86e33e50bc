"""Copying every row that can still be read out of a damaged database.

A table is a tree of pages, and SQLite stops at the first bad one. So a table that cannot be read to
its end is read page by page instead: in a scratch copy, each page in turn is declared to be the
table's root, and the rows that have the table's shape are taken. One bad page then costs the rows
that were on it, even if it was the root.
"""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.folder import FILE_NAME, LOG_NAME, drafts, explained

_NOT_COPIED = ("appearances", "tallies", "sqlite_sequence")
"""The first two are made again from the games."""
_PAGE = 4_096
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)
# A page's first byte says what it is: https://www.sqlite.org/fileformat2.html#b_tree_pages
_TABLE_LEAF = b"\x0d"
_INDEX_INTERIOR = b"\x02"
_INDEX_LEAF = b"\x0a"


class _Column(NamedTuple):
    name: str
    type: str
    required: bool


class _Table(NamedTuple):
    name: str
    definition: str
    columns: list[_Column]

    @property
    def fits(self) -> str:
        """SQL for whether every value of a row is of its column's type."""
        return " AND ".join(
            f"typeof({name}) = '{type}'" if required else f"typeof({name}) IN ('{type}', 'null')"
            for name, type, required in self.columns
        )


def copy(folder: Path, into: DatabaseFile) -> set[str]:
    """Into an empty database of the same format. Returns the tables that had a bad page or row.

    The folder's own files are only read. Raises `Damaged` if they give no row at all.
    """
    with drafts(into.path.parent) as scratch, explained(f"Cannot copy {FILE_NAME}"):
        file = scratch / FILE_NAME
        _copy_pages(folder / FILE_NAME, file)
        if (folder / LOG_NAME).exists():
            shutil.copyfile(folder / LOG_NAME, scratch / LOG_NAME)
        tables = list(_tables(into))
        with closing(_open(file)) as source, into.transaction():
            broken = [table for table in tables if not _copy_whole(source, table, into)]
            sql = "SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"
            for name, last in _as_far_as_readable(source, sql):
                into.use_numbers_up_to(name, last)
        _blank_first_page(file)
        with closing(_open(file)) as source, into.transaction():
            for table in broken:
                _insert(into, table, _page_by_page(source, file, table))
    if broken and not any(into.run(f"SELECT 1 FROM {table.name} LIMIT 1") for table in tables):
        raise Damaged
    return {table.name for table in broken}


def _copy_pages(source: Path, target: Path) -> None:
    """A page that the disk cannot read is copied as zeros."""
    with source.open("rb", buffering=0) as old, target.open("wb") as new:
        for start in range(0, source.stat().st_size, _PAGE):
            page = b""
            with suppress(OSError):
                old.seek(start)
                page = old.read(_PAGE)
            new.write(page.ljust(_PAGE, b"\0"))


def _blank_first_page(file: Path) -> None:
    """It lists the tables. Declaring a root writes to it, so it must be sound."""
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute(f"PRAGMA page_size = {_PAGE}")
        blank.execute("PRAGMA user_version = 1")  # Any write makes the page.
        page = bytearray(blank.serialize())
    page[28:32] = bytes(4)  # The number of pages, which SQLite then takes from the file's size.
    with file.open("r+b") as opened:
        opened.write(page)


def _open(file: Path) -> sqlite3.Connection:
    source = sqlite3.connect(file, isolation_level=None)
    source.text_factory = lambda text: text.decode(errors="replace")
    with suppress(*_UNREADABLE):
        source.execute("PRAGMA writable_schema = ON")  # It also has SQLite pass over a bad schema.
        source.execute("PRAGMA synchronous = OFF")
        source.execute("PRAGMA journal_mode = MEMORY")  # This folds the log into the file.
    return source


def _tables(database: DatabaseFile) -> Iterator[_Table]:
    required = '("notnull" AND dflt_value IS NULL) OR pk'
    sql = f"SELECT name, lower(type), {required} FROM pragma_table_info(?)"
    for name, definition in database.run(
        "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
    ):
        if name not in _NOT_COPIED:
            yield _Table(name, definition, [_Column(*row) for row in database.run(sql, name)])


def _insert(into: DatabaseFile, table: _Table, rows: Iterable[Any]) -> None:
    marks = ", ".join("?" * len(table.columns))
    for row in rows:  # REPLACE also gives a column its default in place of a null.
        into.run(f"REPLACE INTO {table.name} VALUES ({marks})", *row)


def _copy_whole(source: sqlite3.Connection, table: _Table, into: DatabaseFile) -> bool:
    """Copies nothing, and returns False, unless every row can be read and fits."""
    names = ", ".join(column.name for column in table.columns)
    try:
        if not source.execute(f"SELECT 1 FROM {table.name} WHERE NOT ({table.fits})").fetchall():
            _insert(into, table, source.execute(f"SELECT {names} FROM {table.name}"))
            return True
    except _UNREADABLE:
        into.run(f"DELETE FROM {table.name}")
    return False


def _page_by_page(source: sqlite3.Connection, file: Path, table: _Table) -> Iterator[Any]:
    names = ", ".join(column.name for column in table.columns)
    columns = [f"{name} {type}" for name, type, _ in table.columns]
    if "WITHOUT ROWID" in table.definition:
        key = table.columns[0].name
        kinds = {_INDEX_LEAF, _INDEX_INTERIOR}
        columns[0] += " PRIMARY KEY"
        ending = "WITHOUT ROWID"
    else:
        key = "rowid"
        kinds = {_TABLE_LEAF}
        if "INTEGER PRIMARY KEY" in table.definition:
            columns[0] += " PRIMARY KEY"
        ending = ""
    # A row of a wider table has a value in the surplus column.
    definition = f"CREATE TABLE page ({', '.join(columns)}, surplus) {ending}"
    select = f"SELECT {names} FROM page WHERE {table.fits} AND surplus IS NULL ORDER BY {key}"
    for page in _pages_of_kind(file, kinds):
        with suppress(*_UNREADABLE):
            _declare_root(source, definition, page)
            # From both ends, so that a bad row or a bad child hides none beyond it.
            yield from _as_far_as_readable(source, select)
            yield from _as_far_as_readable(source, f"{select} DESC")


def _pages_of_kind(file: Path, kinds: set[bytes]) -> list[int]:
    with file.open("rb") as opened:
        pages = iter(lambda: opened.read(_PAGE), b"")
        return [number for number, page in enumerate(pages, start=1) if page[:1] in kinds]


def _declare_root(source: sqlite3.Connection, definition: str, page: int) -> None:
    """Make it the root of the file's only table."""
    source.execute("DELETE FROM sqlite_master")
    source.execute(
        "INSERT INTO sqlite_master VALUES ('table', 'page', 'page', ?, ?)", (page, definition)
    )
    source.execute("PRAGMA writable_schema = RESET")
    source.execute("PRAGMA writable_schema = ON")


def _as_far_as_readable(source: sqlite3.Connection, sql: str) -> Iterator[Any]:
    read = 0
    try:
        for row in source.execute(sql):
            yield row
            read += 1
    except _UNREADABLE:
        # A cursor reads one row ahead, and so withholds the last good row before a bad one.
        with suppress(*_UNREADABLE):
            yield from source.execute(f"{sql} LIMIT 1 OFFSET {read}").fetchall()
