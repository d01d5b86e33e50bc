"""A backup as a file: a zip of one copy of the database, so that any damage to it is found.

What always holds: no file is written over, and a backup is checked whole before it has its name,
and again before it is used.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from appledial.errors import Obstructed, Refused
from appledial.files import check_size
from appledial.store.database import FILE_NAME, Database, reader
from appledial_firmware.files import sync_folder

MAX_BYTES = 2**30
"""Of a backup, packed or not. One table's own decks can pass the limit on other files."""
DRAFT = ".draft-"

Check = Callable[[Database], object]

_NOT_A_ZIP = (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error)


def write(folder: Path, target: Path, check: Check = lambda copy: None) -> None:
    """Back up the table in `folder`, running or not."""
    source = folder / FILE_NAME
    with explained(f"Cannot back {folder} up to {target}"):
        if not source.exists():
            raise Refused(f"No table keeps its games in {folder}. Name its folder with --data.")
        if target.exists():
            raise Refused(f"{target} exists, and a backup never replaces a file. Name a new one.")
        with drafts(target.parent) as draft:
            copy, packed = draft / FILE_NAME, draft / "packed"
            # Even to read, SQLite makes a log, unless it is told that nothing can change.
            frozen = not (os.access(folder, os.W_OK) or (folder / f"{FILE_NAME}-wal").exists())
            with reader(source, "immutable=1" if frozen else "mode=ro") as connection:
                connection.execute("VACUUM INTO CAST(? AS TEXT)", (bytes(copy),))
            check_size(str(source), copy.stat().st_size, MAX_BYTES)
            _examine(draft, str(source), check)
            # A Pi with no clock can think that it is 1970, which a zip cannot say.
            with ZipFile(packed, "x", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as to:
                to.write(copy, FILE_NAME)
            _seal(packed)
            target.touch(exist_ok=False)  # A rename alone would replace one made meanwhile.
            packed.replace(target)
            sync_folder(target.parent)


def unpack(backup: Path, name: str, draft: Path, check: Check) -> None:
    """Leaves a database in `draft` that is whole, and of this release's format."""
    with explained(f"Cannot restore {name}"):
        check_size(name, backup.stat().st_size, MAX_BYTES)
        try:
            with ZipFile(backup) as packed:
                check_size(name, packed.getinfo(FILE_NAME).file_size, MAX_BYTES)
                packed.extract(FILE_NAME, draft)
        except _NOT_A_ZIP:
            raise Refused(
                f"{name} is not a whole backup: it is another kind of file, or is damaged or cut"
                " short. Nothing has changed."
            ) from None
        _examine(draft, name, check)


def _examine(draft: Path, name: str, check: Check) -> None:
    try:
        with closing(Database(draft)) as copy:
            copy.check_whole()
            check(copy)
    except Obstructed as why:
        faults = {
            "newer": "comes from a newer appledial. Upgrade appledial first",
            "damaged": "is damaged, or is not appledial's",
        }
        if why.obstacle not in faults:
            raise
        raise Refused(f"{name} {faults[why.obstacle]}. Nothing has changed.") from None


def set_aside(folder: Path) -> Path | None:
    """Move the database to a new folder beside it, if there is one. The caller holds the lock."""
    # The file goes before its log: a log with no file is known for damage, but not the reverse.
    parts = [folder / f"{FILE_NAME}{end}" for end in ("", "-wal", "-shm")]
    if not (parts := [part for part in parts if part.exists()]):
        return None
    with explained(f"Cannot move {FILE_NAME} aside"):
        aside = _new_aside(folder)
        for part in parts:
            part.rename(aside / part.name)
    sync_folder(aside)
    sync_folder(folder)
    return aside


def copy_aside(folder: Path) -> None:
    """A running table's database, page for page, however damaged it is."""
    with (
        explained(f"Cannot keep a copy of {FILE_NAME}"),
        reader(folder / FILE_NAME) as source,
        closing(sqlite3.connect(_new_aside(folder) / FILE_NAME)) as copy,
    ):
        source.backup(copy)


def _new_aside(folder: Path) -> Path:
    aside = next(path for n in count(1) if not (path := folder / f"replaced-{n}").exists())
    aside.mkdir(mode=0o700)
    return aside


def put_in_place(draft: Path, folder: Path) -> Path | None:
    """Returns where the old database went. The caller holds the lock."""
    with explained(f"Cannot restore to {folder}"):
        # A restore under sudo must leave the file its service's own.
        with suppress(AttributeError, PermissionError):
            shutil.chown(draft / FILE_NAME, folder.stat().st_uid, folder.stat().st_gid)
        _seal(draft / FILE_NAME)
        aside = set_aside(folder)
        (draft / FILE_NAME).replace(folder / FILE_NAME)
        sync_folder(folder)
    return aside


def _seal(file: Path) -> None:
    with suppress(PermissionError):  # A memory stick may have no permissions.
        file.chmod(0o600)
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


@contextmanager
def drafts(folder: Path) -> Iterator[Path]:
    """A folder for work in progress. It is on the same disk, since a Pi's /tmp may be in RAM."""
    with explained(f"Cannot write in {folder}"):
        made = TemporaryDirectory(prefix=DRAFT, dir=folder.absolute(), ignore_cleanup_errors=True)
    with made as name:
        yield Path(name)


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refused(f"{what}: {error.strerror or error}.") from None
    except sqlite3.Error as error:
        raise Refused(f"{what}: {error}.") from None
