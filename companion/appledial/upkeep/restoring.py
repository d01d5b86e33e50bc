"""Replacing a table's database with a backup, or with an empty database."""

from pathlib import Path
from typing import NamedTuple

from appledial.errors import why_refused
from appledial.store import backup_files, packs, schemas
from appledial.store.database import install_empty_database
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import FILE_NAME, draft_folder, lock, replace_database
from appledial.store.recent_backups import RecentBackups
from appledial.store.salvage import salvage
from appledial.store.settings import Losses
from appledial.store.upgrade import upgrade
from appledial.table.table import Table


class PreparedRestore(NamedTuple):
    """A backup that is ready for `Room.restore`."""

    database: Path
    keep_old: bool
    """Whether to keep the present database in `replaced-N/`, because backing it up failed."""


def restore(backup: Path, folder: Path, name: str = "") -> Path | None:
    """Restore into a folder whose table is not running. Return where the old database went.

    Messages call the backup `name`, or else give its path.
    """
    with lock(folder), draft_folder(folder) as work_folder:
        return replace_database(folder, _unpack(backup, name or str(backup), work_folder))


def prepare(table: Table, backup: Path, name: str, work_folder: Path) -> PreparedRestore:
    """Unpack a backup into `work_folder`, and back up the database that it will replace.

    This is the slow part of restoring into a running table, and is safe on any thread.
    """
    database = _unpack(backup, name, work_folder)
    with DatabaseFile.open_draft(database) as unpacked, unpacked.transaction():
        # Keep the present host key, or whoever restores the backup would no longer be the host.
        unpacked.save_setting("host_key", table.settings.host_key)
    backup_failed = bool(why_refused(table.backups.add, table.clock.now(), replaced=True))
    return PreparedRestore(database, keep_old=backup_failed)


def start_afresh(folder: Path) -> None:
    """Give a folder an empty database. The old one, and its newest backup, are kept for good."""
    with lock(folder):
        RecentBackups(folder).keep_newest_for_good()
        install_empty_database(folder, keep_old=True)


def _unpack(backup: Path, name: str, work_folder: Path) -> Path:
    """Unpack a backup's database into `work_folder`, upgrade it if need be, and return its path.

    No copy is kept from before the upgrade, since the backup itself is one.
    """
    backup_files.unpack(backup, name, work_folder)
    database = work_folder / FILE_NAME
    with DatabaseFile.open_draft(database) as unpacked:
        version = unpacked.version
    losses = Losses()
    if version < schemas.VERSION:
        database = work_folder / "upgraded"
        # `salvage` writes the new file, which `upgrade` then converts in place.
        losses = salvage(work_folder, version, database)
        losses = upgrade(database, losses)
    with DatabaseFile.open_draft(database) as unpacked:
        packs.store_standard_packs(unpacked)
        # This replaces any notice of a repair that was showing when the backup was made.
        if unpacked.setting("losses", Losses()) != losses:
            unpacked.save_setting("losses", losses)
    return database
