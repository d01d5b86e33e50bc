"""The copies of the database that a data folder holds: its backups and its `replaced-N/`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from appledial.errors import Obstructed, Refused
from appledial.store import backup_files
from appledial.store.anonymising import Mentions, anonymise
from appledial.store.folder import (
    BACKUPS,
    FILE_NAME,
    PARTS,
    REPLACING,
    drafts,
    explained,
    lock,
    replace_database,
)
from appledial_firmware.files import sync_folder


def anonymise_all(data: Path, names: Sequence[str]) -> tuple[Mentions, list[str]]:
    """Each is rewritten whole or left as it was. Returns those that were left, by their paths.

    A full disk is no fault of a copy's, and is raised.
    """
    found = Mentions()
    left = []
    for copy in _copies(data):
        try:
            with explained(f"Cannot rewrite {copy}"), drafts(data) as draft:
                rewrite = _rewrite_folder if copy.is_dir() else _rewrite_backup
                found |= rewrite(copy, draft, names)
        except Refused as why:
            if isinstance(why, Obstructed) and why.obstacle == "full":
                raise
            left.append(copy.relative_to(data).as_posix())
    return found, left


def _copies(folder: Path) -> Iterator[Path]:
    """At any depth. A folder with a database is another table's, unless it is a `replaced-N/`."""
    for path in sorted(folder.glob("[!.]*")):
        if path.name in (*PARTS, "lock"):  # To close one of these would drop its owner's lock.
            continue
        if path.is_file() and backup_files.is_backup(path):
            yield path
        elif path.is_dir() and (path.name == BACKUPS or not path.is_symlink()):
            has_database = any((path / name).exists() for name in (*PARTS, REPLACING))
            if has_database and not path.name.startswith("replaced-"):
                continue
            if has_database:
                yield path
            yield from _copies(path)


def _rewrite_backup(backup: Path, draft: Path, names: Sequence[str]) -> Mentions:
    backup_files.unpack(backup, backup.name, draft)
    found = anonymise(draft / FILE_NAME, names)
    backup_files.pack(draft / FILE_NAME, backup.parent).replace(backup)
    sync_folder(backup.parent)
    return found


def _rewrite_folder(folder: Path, draft: Path, names: Sequence[str]) -> Mentions:
    with lock(folder):
        backup_files.copy_database(folder, draft / FILE_NAME)
        found = anonymise(draft / FILE_NAME, names)
        replace_database(folder, draft / FILE_NAME, keep_old=False)
    return found


def delete(data: Path, copy: str) -> None:
    """One that `anonymise_all` left. Any copies inside a folder were judged alone, and stay."""
    path = data / copy
    with explained(f"Cannot delete {copy}"):
        if not path.is_dir():
            path.unlink(missing_ok=True)
            return
        with lock(path):
            for part in PARTS:
                (path / part).unlink(missing_ok=True)
        if [each.name for each in path.iterdir()] in ([], ["lock"]):
            (path / "lock").unlink(missing_ok=True)
            path.rmdir()
