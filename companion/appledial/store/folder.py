"""The data folder: its lock, its drafts, and putting a new database in the place of the old.

A database is up to three files, which must stay together, so no single rename can replace it.
Instead the new one first appears in `replacing/`, by one rename. From then on the replacement is
decided, and whoever next takes the lock finishes it. So a kill at any moment leaves the old
database or the new, and a `replaced-N/` folder appears only once it is whole.
"""

import errno
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import AcquireReturnProxy, FileLock, Timeout

from appledial.errors import NotSaved, Obstructed
from appledial_firmware.files import sync_folder

FILE_NAME = "appledial.sqlite3"
LOG_NAME = f"{FILE_NAME}-wal"
PARTS = (FILE_NAME, LOG_NAME, f"{FILE_NAME}-shm")
BACKUPS = "backups"
REPLACING = "replacing"
_INCOMING = "incoming"
_DISCARD = "discard"
_DRAFT = ".draft-"

reading_whole = threading.RLock()
"""Held by a thread that reads all of the running table's file, which must not move meanwhile."""


def lock(folder: Path) -> AcquireReturnProxy[FileLock]:
    """Make the folder if need be, keep any other table out, and clear up after a killed one."""
    with explained(f"Cannot keep games in {folder}"):
        # It holds every face and hand, so other accounts on the machine are kept out.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            held = FileLock(folder / "lock", thread_local=False).acquire(timeout=0)
        except Timeout:
            raise Obstructed(
                "in use",
                f"appledial is already running on {folder}. Use that table, stop it first,"
                " or name another folder with --data.",
            ) from None
        try:
            finish_replacing(folder)
        except OSError:
            held.lock.release()
            raise
    for draft in (*folder.glob(f"{_DRAFT}*"), *folder.glob(f"{BACKUPS}/{_DRAFT}*")):
        shutil.rmtree(draft, ignore_errors=True)
    return held


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = f"{what}: {error.strerror or error}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise NotSaved("full", why) from None
        raise NotSaved("read-only", why) from None


@contextmanager
def drafts(folder: Path) -> Iterator[Path]:
    """A folder for work in progress. It is on the same disk, since a Pi's /tmp may be in RAM."""
    with explained(f"Cannot write in {folder}"):
        made = TemporaryDirectory(prefix=_DRAFT, dir=folder.absolute(), ignore_cleanup_errors=True)
    with made as name:
        yield Path(name)


def seal(file: Path, folder: Path) -> None:
    """Make a draft private and lasting, before it takes its name in this folder."""
    with suppress(PermissionError):  # A memory stick may have no permissions.
        file.chmod(0o600)
    _give_to_owner(file, folder)
    with file.open("r+b") as opened:
        os.fsync(opened.fileno())


def _give_to_owner(path: Path, folder: Path) -> None:
    """What a restore under sudo leaves in the folder must be its service's own."""
    with suppress(AttributeError, PermissionError):
        shutil.chown(path, folder.stat().st_uid, folder.stat().st_gid)


def next_replaced(folder: Path) -> Path:
    """Where the next database to be replaced will be kept."""
    paths = (folder / f"replaced-{number}" for number in count(1))
    return next(path for path in paths if not path.exists())


def replace_database(folder: Path, new: Path, keep_old: bool = True) -> Path | None:
    """Returns where the old one was kept. The caller holds the lock, and has closed both files."""
    with explained(f"Cannot replace the database in {folder}"), drafts(folder) as draft:
        seal(new, folder)
        _give_to_owner(draft, folder)
        new.rename(draft / _INCOMING)
        if not keep_old:
            (draft / _DISCARD).touch()
        sync_folder(draft)
        draft.rename(folder / REPLACING)
        sync_folder(folder)
        try:
            return finish_replacing(folder)
        except OSError:
            # Windows moves no file that another program has open. If none has moved, call it off.
            work = folder / REPLACING
            if (work / _INCOMING).exists() and not any((work / part).exists() for part in PARTS):
                work.rename(draft)
            raise


def finish_replacing(folder: Path) -> Path | None:
    work = folder / REPLACING
    if not work.exists():
        return None
    if (work / _INCOMING).exists():
        for part in PARTS:
            if (folder / part).exists():
                (folder / part).rename(work / part)
        sync_folder(work)
        sync_folder(folder)
        (work / _INCOMING).rename(folder / FILE_NAME)
        sync_folder(folder)
    kept = None
    if (work / _DISCARD).exists() or not any(work.iterdir()):
        with drafts(folder) as rubbish:
            work.rename(rubbish / REPLACING)
    else:
        kept = next_replaced(folder)
        work.rename(kept)
    sync_folder(folder)
    return kept
