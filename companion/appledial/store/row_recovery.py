"""Copying every row that can still be read out of a damaged database.

An SQL table is a tree of pages, and SQLite stops at the first bad page. So a table that cannot be
read to its end is read page by page instead. In a scratch copy of the file, each page in turn is
declared to be the table's root, and the rows that have the table's columns and types are taken.
One bad page then costs only the rows that were on it, even if it was the root.

SQLite's file format is described at https://www.sqlite.org/fileformat2.html
"""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from appledial.store.database_file import Damaged, DatabaseFile, placeholders
from appledial.store.folder import FILE_NAME, LOG_NAME, draft_folder, explain_os_errors
from appledial_languages import msg

_NOT_COPIED = (
    "appearances",  # Made again from the games.
    "tallies",  # Made again from the games.
    "sqlite_sequence",  # SQLite's own table, which `_copy_used_ids` deals with.
)
_READ_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)

_PAGE_SIZE = 4_096  # SQLite's default, which appledial's databases keep.
_PAGE_COUNT_IN_HEADER = slice(28, 32)
# A page's first byte says what kind of page it is.
_TABLE_LEAF = 0x0D
_INDEX_INTERIOR = 0x02
_INDEX_LEAF = 0x0A


class _Column(NamedTuple):
    name: str
    type: str
    required: bool
    """False if the column may be null, or has a default that can take the place of a null."""


class _SqlTable(NamedTuple):
    name: str
    definition: str
    """The CREATE TABLE statement."""
    columns: list[_Column]

    @property
    def column_names(self) -> str:
        return ", ".join(column.name for column in self.columns)

    @property
    def has_right_types(self) -> str:
        """SQL for whether every value of a row is of its column's type."""
        conditions = []
        for column in self.columns:
            if column.required:
                conditions.append(f"typeof({column.name}) = '{column.type}'")
            else:
                conditions.append(f"typeof({column.name}) IN ('{column.type}', 'null')")
        return " AND ".join(conditions)

    @property
    def is_without_rowid(self) -> bool:
        return "WITHOUT ROWID" in self.definition


def copy_readable_rows(folder: Path, draft: DatabaseFile) -> set[str]:
    """Copy the folder's database into an empty draft of the same format.

    Return the names of the SQL tables that had a bad page or row. Raise `Damaged` if there is
    damage and no row at all can be read. The folder's own files are only read.
    """
    with (
        draft_folder(draft.path.parent) as work_folder,
        explain_os_errors(msg("Cannot copy {file}", file=FILE_NAME)),
    ):
        scratch_file = work_folder / FILE_NAME
        _copy_pages(folder / FILE_NAME, scratch_file)
        if (folder / LOG_NAME).exists():
            shutil.copyfile(folder / LOG_NAME, work_folder / LOG_NAME)

        tables = _tables_to_copy(draft)
        broken = []
        with closing(_open_scratch(scratch_file)) as source, draft.transaction():
            for table in tables:
                if not _try_to_copy_whole(source, table, draft):
                    broken.append(table)
            _copy_used_ids(source, draft)

        _blank_first_page(scratch_file)
        with closing(_open_scratch(scratch_file)) as source, draft.transaction():
            for table in broken:
                _insert(draft, table, _read_page_by_page(source, scratch_file, table))

    if broken and not _has_any_row(draft, tables):
        raise Damaged
    return {table.name for table in broken}


def _copy_pages(source: Path, target: Path) -> None:
    """Copy a file a page at a time. A page that the disk cannot read is copied as zeros."""
    with source.open("rb", buffering=0) as old, target.open("wb") as new:
        for start in range(0, source.stat().st_size, _PAGE_SIZE):
            page = b""
            with suppress(OSError):
                old.seek(start)
                page = old.read(_PAGE_SIZE)
            new.write(page.ljust(_PAGE_SIZE, b"\0"))


def _open_scratch(file: Path) -> sqlite3.Connection:
    source = sqlite3.connect(file, isolation_level=None)
    source.text_factory = lambda text: text.decode(errors="replace")
    with suppress(*_READ_ERRORS):
        source.execute("PRAGMA writable_schema = ON")  # This also makes SQLite ignore a bad schema.
        source.execute("PRAGMA synchronous = OFF")
        source.execute("PRAGMA journal_mode = MEMORY")  # This copies the log into the file.
    return source


def _tables_to_copy(draft: DatabaseFile) -> list[_SqlTable]:
    tables_sql = "SELECT name, sql FROM sqlite_master WHERE type = 'table'"
    is_required = '("notnull" AND dflt_value IS NULL) OR pk'
    columns_sql = f"SELECT name, lower(type), {is_required} FROM pragma_table_info(?)"
    tables = []
    for name, definition in draft.run(tables_sql):
        if name not in _NOT_COPIED:
            columns = [_Column(*row) for row in draft.run(columns_sql, name)]
            tables.append(_SqlTable(name, definition, columns))
    return tables


def _has_any_row(draft: DatabaseFile, tables: list[_SqlTable]) -> bool:
    return any(draft.run(f"SELECT 1 FROM {table.name} LIMIT 1") for table in tables)


def _insert(draft: DatabaseFile, table: _SqlTable, rows: Iterable[Any]) -> None:
    # REPLACE allows a row to come twice. It also gives a column its default in place of a null.
    sql = f"REPLACE INTO {table.name} VALUES ({placeholders(len(table.columns))})"
    for row in rows:
        draft.run(sql, *row)


def _try_to_copy_whole(source: sqlite3.Connection, table: _SqlTable, draft: DatabaseFile) -> bool:
    """Copy a table in the ordinary way. If any row is bad, copy nothing and return False."""
    try:
        sql = f"SELECT 1 FROM {table.name} WHERE NOT ({table.has_right_types})"
        rows_of_wrong_type = source.execute(sql).fetchall()
        if rows_of_wrong_type:
            return False
        _insert(draft, table, source.execute(f"SELECT {table.column_names} FROM {table.name}"))
    except _READ_ERRORS:
        draft.run(f"DELETE FROM {table.name}")
        return False
    return True


def _copy_used_ids(source: sqlite3.Connection, draft: DatabaseFile) -> None:
    """Keep the ids of lost or deleted games and packs from being used again."""
    sql = "SELECT name, seq FROM sqlite_sequence WHERE typeof(seq) = 'integer'"
    for table_name, highest_id in _read_until_error(source, sql):
        draft.reserve_ids(table_name, up_to=highest_id)


# Reading page by page.


def _blank_first_page(file: Path) -> None:
    """Give a file the first page of an empty database.

    The first page lists the tables. `_declare_root` writes to that list, so it must be undamaged.
    """
    with closing(sqlite3.connect(":memory:")) as blank:
        blank.execute(f"PRAGMA page_size = {_PAGE_SIZE}")
        blank.execute("PRAGMA user_version = 1")  # SQLite makes the page only at the first write.
        page = bytearray(blank.serialize())
    page[_PAGE_COUNT_IN_HEADER] = bytes(4)  # SQLite then takes the count from the file's size.
    with file.open("r+b") as opened:
        opened.write(page)


def _read_page_by_page(source: sqlite3.Connection, file: Path, table: _SqlTable) -> Iterator[Any]:
    """Yield the rows that fit this table's columns, from any page. A row may come several times."""
    if table.is_without_rowid:  # SQLite stores such a table as it does an index.
        order_by = table.columns[0].name
        page_kinds = {_INDEX_LEAF, _INDEX_INTERIOR}
    else:
        order_by = "rowid"
        page_kinds = {_TABLE_LEAF}
    definition = _stand_in_definition(table)
    select = (
        f"SELECT {table.column_names} FROM page"
        f" WHERE {table.has_right_types} AND surplus IS NULL ORDER BY {order_by}"
    )
    for page_number in _find_pages(file, page_kinds):
        with suppress(*_READ_ERRORS):
            _declare_root(source, definition, page_number)
            # Read from both ends, so that a bad row or a bad child page hides no rows beyond it.
            yield from _read_until_error(source, select)
            yield from _read_until_error(source, f"{select} DESC")


def _stand_in_definition(table: _SqlTable) -> str:
    """Return the SQL that defines a table named `page`, whose rows are stored as this table's are.

    It has one more column, `surplus`. A row that has a value there belongs to a wider table.
    """
    columns = [f"{column.name} {column.type}" for column in table.columns]
    if table.is_without_rowid or "INTEGER PRIMARY KEY" in table.definition:
        columns[0] += " PRIMARY KEY"
    definition = f"CREATE TABLE page ({', '.join(columns)}, surplus)"
    if table.is_without_rowid:
        definition += " WITHOUT ROWID"
    return definition


def _find_pages(file: Path, kinds: set[int]) -> list[int]:
    """Return the numbers of the pages of these kinds. SQLite numbers pages from 1."""
    found = []
    number = 1
    with file.open("rb") as opened:
        while page := opened.read(_PAGE_SIZE):
            if page[0] in kinds:
                found.append(number)
            number += 1
    return found


def _declare_root(source: sqlite3.Connection, definition: str, page_number: int) -> None:
    """Make the file have just one table, with this definition and with this page as its root."""
    source.execute("DELETE FROM sqlite_master")
    source.execute(
        "INSERT INTO sqlite_master VALUES ('table', 'page', 'page', ?, ?)",
        (page_number, definition),
    )
    source.execute("PRAGMA writable_schema = RESET")  # This makes SQLite read the schema again.
    source.execute("PRAGMA writable_schema = ON")


def _read_until_error(source: sqlite3.Connection, sql: str) -> Iterator[Any]:
    """Yield a query's rows up to the first that cannot be read."""
    rows_read = 0
    try:
        for row in source.execute(sql):
            yield row
            rows_read += 1
    except _READ_ERRORS:
        # A cursor reads one row ahead, and so withholds the last good row before a bad one.
        with suppress(*_READ_ERRORS):
            yield from source.execute(f"{sql} LIMIT 1 OFFSET {rows_read}").fetchall()
