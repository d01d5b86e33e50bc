"""A backup as a file: a zip of one copy of the database, so that any damage to it is found.

What always holds: a backup has the format of the database that it was made from; it is checked
before it has its name, and again before it is used; and a new one never replaces a file.
"""

import os
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from appledial.errors import NotSaved, Obstructed, Refused
from appledial.store import checking, formats
from appledial.store.database_file import Damaged, DatabaseFile, version_of
from appledial.store.folder import (
    FILE_NAME,
    LOG_NAME,
    REPLACING,
    drafts,
    explained,
    lock,
    reading_whole,
    seal,
)
from appledial.store.salvage import salvage
from appledial.store.settings import Losses
from appledial_firmware.files import sync_folder

_NOT_A_ZIP = (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error)


def write(folder: Path, target: Path, salvaging: bool = False) -> Losses | None:
    """Back up the table in `folder`, running or not.

    If its database is damaged this raises `Damaged` or, when `salvaging`, backs up all that can be
    read and returns what could not.
    """
    with explained(f"Cannot back {folder} up to {target}"):
        _check_has_database(folder)
        _check_free(target)
        with drafts(target.parent) as draft:
            losses = None
            try:
                copy_database(folder, draft / FILE_NAME)
            except Damaged:
                if not salvaging:
                    raise
                (draft / FILE_NAME).unlink(missing_ok=True)
                losses = salvage(folder, _version(folder), draft / FILE_NAME)
            packed = pack(draft / FILE_NAME, target.parent)
            _check_free(target)
            packed.rename(target)
            sync_folder(target.parent)
    return losses


def _check_has_database(folder: Path) -> None:
    with reading_whole:
        if (folder / REPLACING).exists():
            lock(folder).lock.release()  # Taking the lock finishes what a killed table began.
        if not (folder / FILE_NAME).exists():
            raise Refused(f"No table keeps its games in {folder}. Name its folder with --data.")


def _check_free(target: Path) -> None:
    if target.exists():
        raise Refused(f"{target} exists, and a backup never replaces a file. Name a new one.")


def copy_database(folder: Path, copy: Path) -> None:
    """Into a new file, which is checked. Raises `Damaged`."""
    with reading_whole:
        _version(folder)
        with DatabaseFile(folder / FILE_NAME, _read_only(folder)) as source:
            source.copy_to(copy)
    with DatabaseFile(copy) as copied:
        checking.check(copied)


def _read_only(folder: Path) -> str:
    """Even to read, SQLite makes a log, unless it is told that nothing can change."""
    frozen = not (os.access(folder, os.W_OK) or (folder / LOG_NAME).exists())
    return "immutable=1" if frozen else "mode=ro"


def _version(folder: Path) -> int:
    file = folder / FILE_NAME
    return _known(version_of(file, _read_only(folder)), str(file))


def _known(version: int | None, name: str) -> int:
    if version is None:
        raise Obstructed("damaged", _damaged(name))
    if version > formats.VERSION:
        raise Refused(
            f"{name} comes from a newer appledial. Upgrade appledial first. Nothing has changed."
        )
    return version


def _damaged(name: str) -> str:
    return f"{name} is damaged, or is not appledial's. Nothing has changed."


def pack(database: Path, folder: Path) -> Path:
    """Zip a draft, beside itself, ready to be given its name in `folder`."""
    packed = database.with_name("packed")
    # A Pi with no clock can think that it is 1970, which a zip cannot say.
    with ZipFile(packed, "x", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as to:
        to.write(database, FILE_NAME)
    seal(packed, folder)
    return packed


def is_backup(file: Path) -> bool:
    """By its name, or by what it holds: `appledial backup` takes any name."""
    if file.suffix == ".backup":
        return True
    try:
        with ZipFile(file) as packed:
            return packed.namelist() == [FILE_NAME]
    except (OSError, *_NOT_A_ZIP):
        return False


def unpack(backup: Path, name: str, draft: Path) -> None:
    """Leaves its database in `draft`, checked, and in the format that it has."""
    with explained(f"Cannot restore {name}"):
        try:
            with ZipFile(backup) as packed:
                size = packed.getinfo(FILE_NAME).file_size
                if size > shutil.disk_usage(draft).free:
                    raise NotSaved("full", f"{name} needs {size >> 20:,} MB of room on this disk.")
                packed.extract(FILE_NAME, draft)
        except _NOT_A_ZIP:
            raise Refused(
                f"{name} is not a whole backup: it is another kind of file, or is damaged or cut"
                " short. Nothing has changed."
            ) from None
    _known(version_of(draft / FILE_NAME), name)
    try:
        with DatabaseFile.draft(draft / FILE_NAME) as unpacked:
            checking.check(unpacked)
    except Damaged:
        raise Refused(_damaged(name)) from None
