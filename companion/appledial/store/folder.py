"""The data folder: its lock, its drafts, and putting a new database in the place of the old.

A database is up to three files, which must stay together, so no single rename can replace it.
It is replaced in these steps:

1. A folder that holds the new file, named `incoming`, is renamed to `replacing/`. From this one
   rename on, the replacement is decided. If the table is killed, whoever next takes the lock
   carries out the other steps.
2. The old files move into `replacing/`.
3. `incoming` moves out, and takes the database's name.
4. `replacing/` is renamed to `replaced-N/`, or deleted if the old database is not wanted.

So a kill at any moment leaves the old database or the new, and a `replaced-N/` folder appears only
once it is complete.
"""

import errno
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import AcquireReturnProxy, FileLock, Timeout

from appledial.errors import NotSaved, Obstructed
from appledial_firmware.files import sync_folder
from appledial_languages import Message, msg

FILE_NAME = "appledial.sqlite3"
LOG_NAME = f"{FILE_NAME}-wal"
DATABASE_FILES = (FILE_NAME, LOG_NAME, f"{FILE_NAME}-shm")
LOCK_NAME = "lock"
BACKUPS_FOLDER = "backups"
REPLACING_FOLDER = "replacing"
REPLACED_PREFIX = "replaced-"
_DRAFT_PREFIX = ".draft-"
_INCOMING = "incoming"
"""The name of the new database while it is in `replacing/`."""
_DISCARD = "discard"
"""The name of an empty file in `replacing/`, which says that the old database is not wanted."""

MEGABYTE = 2**20
_DISK_FULL_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

whole_file_lock = threading.RLock()
"""Held by any thread that reads all of the running table's file, or replaces that file.

So the file is never moved while it is being checked or copied.
"""


def lock(folder: Path) -> AcquireReturnProxy[FileLock]:
    """Make the folder if need be, keep any other table out, and clear up after a killed one.

    Use the result in a `with` statement, or call `release` on its `lock`.
    """
    with explain_os_errors(cannot_keep_games_in(folder)):
        # The folder holds every secret of the games, so other accounts are kept out.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = FileLock(folder / LOCK_NAME, thread_local=False).acquire(timeout=0)
        except Timeout:
            raise Obstructed(
                "in use",
                msg(
                    "appledial is already running on {folder}. Use that table, stop it first,"
                    " or name another folder with --data.",
                    folder=str(folder),
                ),
            ) from None
        try:
            finish_replacing(folder)
        except OSError:
            held.lock.release()
            raise
    _delete_abandoned_drafts(folder)
    return held


def cannot_keep_games_in(folder: Path) -> Message:
    return msg("Cannot keep games in {folder}", folder=str(folder))


def _delete_abandoned_drafts(folder: Path) -> None:
    abandoned = list(folder.glob(f"{_DRAFT_PREFIX}*"))
    abandoned += folder.glob(f"{BACKUPS_FOLDER}/{_DRAFT_PREFIX}*")
    for path in abandoned:
        shutil.rmtree(path, ignore_errors=True)


@contextmanager
def explain_os_errors(what_failed: Message) -> Iterator[None]:
    """Turn an `OSError` in the block into `NotSaved`, whose message begins with `what_failed`."""
    try:
        yield
    except OSError as error:
        reason = error.strerror or str(error)
        # Translators: {what_failed} is a message such as "Cannot keep a backup". {reason} is the
        # operating system's, and is often in English.
        message = msg("{what_failed}: {reason}.", what_failed=what_failed, reason=reason)
        if error.errno in _DISK_FULL_ERRORS:
            raise NotSaved("full", message) from None
        raise NotSaved("read-only", message) from None


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """Make a hidden folder for work in progress, and delete it after the block.

    It is made in `parent`, to be on the same disk as the result. A Pi's /tmp may be in RAM.
    """
    with explain_os_errors(msg("Cannot write in {folder}", folder=str(parent))):
        temporary = TemporaryDirectory(
            prefix=_DRAFT_PREFIX, dir=parent.absolute(), ignore_cleanup_errors=True
        )
    with temporary as name:
        yield Path(name)


def make_private_and_sync(file: Path, final_folder: Path) -> None:
    """Make a new file private to the owner of `final_folder`, and sync it, before it goes there."""
    with suppress(PermissionError):  # A memory stick's file system may have no permissions.
        file.chmod(0o600)
    _give_to_owner_of(final_folder, file)
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def _give_to_owner_of(folder: Path, path: Path) -> None:
    """Give `path` the folder's owner, so that the service can use what was restored under sudo."""
    with suppress(AttributeError, PermissionError):  # Windows has no `os.chown`.
        status = folder.stat()
        shutil.chown(path, status.st_uid, status.st_gid)


def next_replaced_folder(folder: Path) -> Path:
    """Return the first `replaced-N/` that does not exist yet."""
    number = 1
    while (folder / f"{REPLACED_PREFIX}{number}").exists():
        number += 1
    return folder / f"{REPLACED_PREFIX}{number}"


def replace_database(folder: Path, draft: Path, keep_old: bool = True) -> Path | None:
    """Make a draft the folder's database. Return the folder that keeps the old one, if any.

    The caller holds the folder's lock, and has closed both databases.
    """
    replacing = folder / REPLACING_FOLDER
    with (
        explain_os_errors(msg("Cannot replace the database in {folder}", folder=str(folder))),
        draft_folder(folder) as work_folder,
    ):
        make_private_and_sync(draft, folder)
        _give_to_owner_of(folder, work_folder)
        draft.rename(work_folder / _INCOMING)
        if not keep_old:
            (work_folder / _DISCARD).touch()
        sync_folder(work_folder)
        work_folder.rename(replacing)
        sync_folder(folder)
        try:
            return finish_replacing(folder)
        except OSError:
            # Windows moves no file that another program has open. If no file has moved yet, call
            # the replacement off.
            if _has_nothing_moved(replacing):
                replacing.rename(work_folder)
            raise


def _has_nothing_moved(replacing: Path) -> bool:
    if not (replacing / _INCOMING).exists():
        return False
    return not any((replacing / name).exists() for name in DATABASE_FILES)


def finish_replacing(folder: Path) -> Path | None:
    """Carry out what is left of a replacement, if one has been decided.

    These are steps 2 to 4 at the top of this module. Return the folder that keeps the old
    database, if any.
    """
    replacing = folder / REPLACING_FOLDER
    if not replacing.exists():
        return None

    if (replacing / _INCOMING).exists():
        for name in DATABASE_FILES:
            if (folder / name).exists():
                (folder / name).rename(replacing / name)
        sync_folder(replacing)
        sync_folder(folder)
        (replacing / _INCOMING).rename(folder / FILE_NAME)
        sync_folder(folder)

    kept_in = None
    if (replacing / _DISCARD).exists() or not any(replacing.iterdir()):
        # The old database is not wanted, or there was none. One rename takes `replacing/` into a
        # draft folder, which is then deleted, so that a kill cannot leave it half deleted in place.
        with draft_folder(folder) as rubbish:
            replacing.rename(rubbish / REPLACING_FOLDER)
    else:
        kept_in = next_replaced_folder(folder)
        replacing.rename(kept_in)
    sync_folder(folder)
    return kept_in
