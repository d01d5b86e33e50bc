"""Putting a backup, or an empty database, in the place of a table's."""

from pathlib import Path

from appledial.errors import Refused, refusal
from appledial.store import backup_files, formats, packs
from appledial.store.database import put_empty_database
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import FILE_NAME, drafts, lock, replace_database
from appledial.store.recent_backups import RecentBackups
from appledial.store.salvage import salvage
from appledial.store.settings import Losses
from appledial.store.upgrade import upgrade
from appledial.table.table import Table


def restore(backup: Path, folder: Path, name: str = "") -> Path | None:
    """Into a table that is not running. Returns where its old database went."""
    with lock(folder), drafts(folder) as draft:
        return replace_database(folder, _unpacked(backup, name or str(backup), draft))


def _unpacked(backup: Path, name: str, draft: Path) -> Path:
    """Its database, in this release's format. The backup itself is the way back to an older one."""
    backup_files.unpack(backup, name, draft)
    database = draft / FILE_NAME
    with DatabaseFile.draft(database) as unpacked:
        version = unpacked.version
    losses = Losses()
    if version < formats.VERSION:
        database = draft / "upgraded"
        losses = upgrade(database, salvage(draft, version, database))
    with DatabaseFile.draft(database) as unpacked:
        packs.stock(unpacked)
        # In place of any notice of a repair that was up when the backup was made.
        if unpacked.setting("losses", Losses()) != losses:
            unpacked.save_setting("losses", losses)
    return database


def start_afresh(folder: Path) -> None:
    with lock(folder):
        RecentBackups(folder).keep_newest()
        put_empty_database(folder, keep_old=True)


def check_cleared(table: Table) -> None:
    """A backup tells every secret, and a finished game can be reopened until it is put away."""
    if table.game:
        raise Refused("A game is on the table. Finish it and put it away first.")
    if table.forgetting.requests:
        raise Refused("A name is still being taken out of the backups. Try again in a moment.")


def stage(table: Table, backup: Path, name: str, draft: Path) -> tuple[Path, bool]:
    """On any thread. Returns the database for `Table.restore`, and whether the present one has
    been backed up."""
    database = _unpacked(backup, name, draft)
    with DatabaseFile.draft(database) as copy:
        table.host_key.save_in(copy)  # Or the host who restores it would be a host no more.
    return database, not refusal(table.backups.add, table.clock.now(), replaced=True)
