"""Putting a backup in a table's place. It counts as whole only if a table can start on it."""

from pathlib import Path
from random import Random

from appledial.errors import Refused, refusal
from appledial.store import backup_files
from appledial.store.database import Database, lock
from appledial.table.table import Table


def check_starts(copy: Database) -> None:
    Table(copy, Random())


def restore(backup: Path, folder: Path, name: str = "") -> Path | None:
    """Into a table that is not running. Returns where its old database went."""
    with lock(folder), backup_files.drafts(folder) as draft:
        backup_files.unpack(backup, name or str(backup), draft, check_starts)
        return backup_files.put_in_place(draft, folder)


def start_afresh(folder: Path) -> None:
    with lock(folder):
        backup_files.set_aside(folder)
    Database(folder, afresh=True).close()


def check_cleared(table: Table) -> None:
    """A backup tells every secret, and a finished game can be reopened until it is put away."""
    if table.game:
        raise Refused("A game is on the table. Finish it and put it away first.")


def stage(table: Table, backup: Path, name: str, draft: Path) -> None:
    """Make ready for `Table.adopt`, and keep what that will replace. On any thread."""

    def check(copy: Database) -> None:
        check_starts(copy)
        table.host_key.save_in(copy)  # Or the host who restores it would be a host no more.

    backup_files.unpack(backup, name, draft, check)
    if refusal(table.backups.add, table.clock.now(), replaced=True):
        backup_files.copy_aside(table.folder)
