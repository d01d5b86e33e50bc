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
    """The present database could not be backed up, so it must be kept as it is."""


def restore(backup: Path, folder: Path, name: str = "") -> Path | None:
    """Restore into a folder whose table is not running. Returns where the old database went."""
    with lock(folder), draft_folder(folder) as draft:
        return replace_database(folder, _unpack(backup, name or str(backup), draft))


def prepare(table: Table, backup: Path, name: str, draft: Path) -> PreparedRestore:
    """The slow part of restoring into a running table. It is safe on any thread."""
    database = _unpack(backup, name, draft)
    with DatabaseFile.open_draft(database) as unpacked, unpacked.transaction():
        # Otherwise the host who restores the backup would no longer be the host.
        unpacked.save_setting("host_key", table.settings.host_key)
    backup_failed = bool(why_refused(table.backups.add, table.clock.now(), replaced=True))
    return PreparedRestore(database, keep_old=backup_failed)


def start_afresh(folder: Path) -> None:
    with lock(folder):
        RecentBackups(folder).keep_newest_for_good()
        install_empty_database(folder, keep_old=True)


def _unpack(backup: Path, name: str, draft: Path) -> Path:
    """Unpack a backup's database into the folder `draft`, upgrading it if it is of an old format.

    No copy is kept from before the upgrade, since the backup itself is one.
    """
    backup_files.unpack(backup, name, draft)
    database = draft / FILE_NAME
    with DatabaseFile.open_draft(database) as unpacked:
        version = unpacked.version
    losses = Losses()
    if version < schemas.VERSION:
        database = draft / "upgraded"
        losses = upgrade(database, salvage(draft, version, database))
    with DatabaseFile.open_draft(database) as unpacked:
        packs.store_standard_packs(unpacked)
        # This replaces any notice of a repair that was showing when the backup was made.
        if unpacked.setting("losses", Losses()) != losses:
            unpacked.save_setting("losses", losses)
    return database
