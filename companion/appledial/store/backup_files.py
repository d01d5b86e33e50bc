"""Writing and unpacking a backup, which is a zip that holds one copy of the database.

The zip has a checksum, so any damage to the backup is found.

What always holds:

- A backup has the format of the database that it was made from.
- A backup is checked, or else salvaged, before it gets its file name. It is checked before use.
- A new backup never replaces a file.
"""

import os
import shutil
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from appledial.errors import NotSaved, Obstructed, Refused
from appledial.store import integrity, schemas
from appledial.store.database_file import Damaged, DatabaseFile, version_of
from appledial.store.folder import (
    FILE_NAME,
    LOG_NAME,
    MEGABYTE,
    REPLACING_FOLDER,
    draft_folder,
    explain_os_errors,
    lock,
    make_private_and_sync,
    whole_file_lock,
)
from appledial.store.salvage import salvage
from appledial.store.settings import Losses
from appledial_firmware.files import sync_folder
from appledial_languages import Message, grammar, msg, verbatim

_BAD_ZIP_ERRORS = (BadZipFile, KeyError, EOFError, ValueError, RuntimeError, zlib.error)


def write(folder: Path, target: Path, salvage_if_damaged: bool = False) -> Losses | None:
    """Back up the table whose data is in `folder`, whether or not that table is running.

    A damaged database raises `Damaged`. With `salvage_if_damaged`, all that can be read is backed
    up instead, and the result says what was lost. The result is None if there was no damage.
    """
    what_failed = msg("Cannot back {folder} up to {file}", folder=str(folder), file=str(target))
    with explain_os_errors(what_failed):
        _check_has_database(folder)
        _check_name_is_free(target)
        with draft_folder(target.parent) as work_folder:
            draft = work_folder / FILE_NAME
            losses = None
            try:
                copy_database(folder, draft)
            except Damaged:
                if not salvage_if_damaged:
                    raise
                draft.unlink(missing_ok=True)
                losses = salvage(folder, _supported_version(folder), draft)
            zip_path = pack(draft, target.parent)
            _check_name_is_free(target)  # Again, since copying takes a while.
            zip_path.rename(target)
            sync_folder(target.parent)
    return losses


def _check_has_database(folder: Path) -> None:
    with whole_file_lock:
        if (folder / REPLACING_FOLDER).exists():
            # A table was killed while replacing its database. Taking the lock finishes that.
            lock(folder).lock.release()
        if not (folder / FILE_NAME).exists():
            raise Refused(
                verbatim(f"No table keeps its games in {folder}. Name its folder with --data.")
            )


def _check_name_is_free(target: Path) -> None:
    if target.exists():
        raise Refused(
            verbatim(f"{target} exists, and a backup never replaces a file. Name a new one.")
        )


def copy_database(folder: Path, target: Path) -> None:
    """Copy a folder's database to a new file, and check the copy. May raise `Damaged`."""
    with whole_file_lock:
        _supported_version(folder)
        with DatabaseFile(folder / FILE_NAME, _read_only_mode(folder)) as source:
            source.copy_to(target)
    with DatabaseFile(target) as copy:
        integrity.check(copy)


def _read_only_mode(folder: Path) -> str:
    """Return the mode in which to read this folder's database.

    SQLite makes a log even to read a file, which fails in a folder that cannot be written to. It
    makes none if it is told that the file is immutable, but it then ignores any log that is there.
    """
    if os.access(folder, os.W_OK) or (folder / LOG_NAME).exists():
        return "mode=ro"
    return "immutable=1"


def _supported_version(folder: Path) -> int:
    """Return the format of a folder's database, or refuse if this release cannot read it."""
    path = folder / FILE_NAME
    return _check_version(version_of(path, _read_only_mode(folder)), str(path))


def _check_version(version: int | None, name: str) -> int:
    """Return `version` if this release can read that format. Messages call the file `name`."""
    if version is None:
        raise Obstructed("damaged", _damaged_message(name))
    if version > schemas.VERSION:
        raise Refused(
            msg(
                "{name} comes from a newer appledial. Upgrade appledial first."
                " Nothing has changed.",
                name=name,
            )
        )
    return version


def _damaged_message(name: str) -> Message:
    return msg("{name} is damaged, or is not appledial's. Nothing has changed.", name=name)


def pack(draft: Path, final_folder: Path) -> Path:
    """Zip a draft database. Return the zip, which the caller then moves into `final_folder`."""
    zip_path = draft.with_name("packed")
    # Timestamps are not strict, since a zip's dates start in 1980, and a Pi with no clock can think
    # that it is 1970.
    with ZipFile(zip_path, "x", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
        archive.write(draft, FILE_NAME)
    make_private_and_sync(zip_path, final_folder)
    return zip_path


def is_backup(file: Path) -> bool:
    """Judge by the file's suffix or else its contents, since `appledial backup` takes any name."""
    if file.suffix == ".backup":
        return True
    try:
        with ZipFile(file) as archive:
            return archive.namelist() == [FILE_NAME]
    except (OSError, *_BAD_ZIP_ERRORS):
        return False


def unpack(backup: Path, name: str, work_folder: Path) -> None:
    """Extract a backup's database into `work_folder`, and check it. It is not upgraded.

    Messages call the backup `name`.
    """
    with explain_os_errors(msg("Cannot restore {name}", name=name)):
        try:
            with ZipFile(backup) as archive:
                size = archive.getinfo(FILE_NAME).file_size
                if size > shutil.disk_usage(work_folder).free:
                    megabytes = grammar.number(size // MEGABYTE)
                    raise NotSaved(
                        "full",
                        msg(
                            "{name} needs {megabytes} MB of room on this disk.",
                            name=name,
                            megabytes=megabytes,
                        ),
                    )
                archive.extract(FILE_NAME, work_folder)
        except _BAD_ZIP_ERRORS:
            raise Refused(
                msg(
                    "{name} is not a whole backup: it is another kind of file, or is damaged or"
                    " cut short. Nothing has changed.",
                    name=name,
                )
            ) from None
    _check_version(version_of(work_folder / FILE_NAME), name)
    try:
        with DatabaseFile.open_draft(work_folder / FILE_NAME) as draft:
            integrity.check(draft)
    except Damaged:
        raise Refused(_damaged_message(name)) from None
