"""The copies of the database that a data folder holds: its backups and its `replaced-N/`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from appledial.errors import Refused
from appledial.store import backup_files
from appledial.store.anonymising import Found, anonymise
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


def anonymise_all(data: Path, names: Sequence[str]) -> tuple[Found, list[str]]:
    """Each is rewritten whole or left as it was. Returns those that were left, by their paths."""
    found = Found()
    left = []
    for copy in _copies(data):
        try:
            with explained(f"Cannot rewrite {copy}"), drafts(data) as draft:
                rewrite = _rewrite_folder if copy.is_dir() else _rewrite_backup
                found |= rewrite(copy, draft, names)
        except Refused:
            left.append(copy.relative_to(data).as_posix())
    return found, left


def _copies(data: Path) -> Iterator[Path]:
    """A `replaced-N/` that has been opened with `--data` may have copies of its own."""
    yield from sorted((*data.glob("*.backup"), *data.glob(f"{BACKUPS}/*.backup")))
    for replaced in sorted(path for path in data.glob("replaced-*") if path.is_dir()):
        if any((replaced / name).exists() for name in (*PARTS, REPLACING)):
            yield replaced
        yield from _copies(replaced)


def _rewrite_backup(backup: Path, draft: Path, names: Sequence[str]) -> Found:
    backup_files.unpack(backup, backup.name, draft)
    found = anonymise(draft / FILE_NAME, names)
    backup_files.pack(draft / FILE_NAME, backup.parent).replace(backup)
    sync_folder(backup.parent)
    return found


def _rewrite_folder(folder: Path, draft: Path, names: Sequence[str]) -> Found:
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
