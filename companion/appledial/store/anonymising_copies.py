"""Taking a person's names out of the copies of the database that the data folder holds.

A copy is a backup, or a `replaced-N/` folder with the database from before an upgrade, a repair or
a restore. Each copy is either rewritten completely or left as it was.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from appledial.errors import Obstructed, Refused
from appledial.store import backup_files
from appledial.store.anonymising import Mentions, anonymise
from appledial.store.folder import (
    BACKUPS_FOLDER,
    DATABASE_FILES,
    FILE_NAME,
    LOCK_NAME,
    REPLACED_PREFIX,
    REPLACING_FOLDER,
    draft_folder,
    explain_os_errors,
    lock,
    replace_database,
)
from appledial_firmware.files import sync_folder
from appledial_languages import Language, msg


def anonymise_all(
    data_folder: Path, names: Sequence[str], language: Language
) -> tuple[Mentions, list[str]]:
    """Rewrite every copy. Return where the names were found, and the copies that failed.

    A failed copy is given by its path inside the data folder. A full disk is not the fault of any
    copy, so that error is raised instead.
    """
    all_mentions = Mentions()
    failed = []
    for copy in _find_copies(data_folder):
        try:
            with (
                explain_os_errors(msg("Cannot rewrite {file}", file=str(copy))),
                draft_folder(data_folder) as work_folder,
            ):
                if copy.is_dir():
                    mentions = _rewrite_folder(copy, work_folder, names, language)
                else:
                    mentions = _rewrite_backup(copy, work_folder, names, language)
                all_mentions = all_mentions.combined_with(mentions)
        except Refused as why:
            if isinstance(why, Obstructed) and why.obstacle == "full":
                raise
            failed.append(copy.relative_to(data_folder).as_posix())
    return all_mentions, failed


def _find_copies(folder: Path) -> Iterator[Path]:
    """Yield the copies at any depth. Hidden files and folders, such as drafts, are skipped."""
    for path in sorted(folder.glob("[!.]*")):
        if path.name in DATABASE_FILES or path.name == LOCK_NAME:
            # `is_backup` would open and close the file, which drops this process's locks on it.
            continue
        if path.is_file() and backup_files.is_backup(path):
            yield path
        elif _may_look_inside(path):
            if _has_database(path):
                if not path.name.startswith(REPLACED_PREFIX):
                    continue  # This folder is another table's.
                yield path
            yield from _find_copies(path)


def _may_look_inside(path: Path) -> bool:
    """Return whether this is a folder to search. A symlink is followed only if it is `backups/`."""
    return path.is_dir() and (path.name == BACKUPS_FOLDER or not path.is_symlink())


def _has_database(folder: Path) -> bool:
    return any((folder / name).exists() for name in (*DATABASE_FILES, REPLACING_FOLDER))


def _rewrite_backup(
    backup: Path, work_folder: Path, names: Sequence[str], language: Language
) -> Mentions:
    draft = work_folder / FILE_NAME
    backup_files.unpack(backup, backup.name, work_folder)
    mentions = anonymise(draft, names, language)
    new_backup = backup_files.pack(draft, backup.parent)
    new_backup.replace(backup)
    sync_folder(backup.parent)
    return mentions


def _rewrite_folder(
    folder: Path, work_folder: Path, names: Sequence[str], language: Language
) -> Mentions:
    draft = work_folder / FILE_NAME
    with lock(folder):
        backup_files.copy_database(folder, draft)
        mentions = anonymise(draft, names, language)
        replace_database(folder, draft, keep_old=False)
    return mentions


def delete(data_folder: Path, copy: str) -> None:
    """Delete a copy that `anonymise_all` could not rewrite.

    A folder loses only its own database. Any copies inside the folder were tried separately, and
    they stay.
    """
    path = data_folder / copy
    with explain_os_errors(msg("Cannot delete {file}", file=copy)):
        if not path.is_dir():
            path.unlink(missing_ok=True)
            return
        with lock(path):
            for name in DATABASE_FILES:
                (path / name).unlink(missing_ok=True)
        if all(entry.name == LOCK_NAME for entry in path.iterdir()):
            (path / LOCK_NAME).unlink(missing_ok=True)
            path.rmdir()
