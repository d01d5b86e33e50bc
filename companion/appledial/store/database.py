"""A table's own database: opened under the folder's lock, upgraded, and repaired when it must be.

What always holds:

- A transaction that has returned is synced to disk.
- A file that is another program's, newer than this program, or cannot be read at all is left as
  it is. Any other is kept in `replaced-N/` before it is upgraded or repaired.
- Damage is repaired as soon as it is met. What met it gets `Repaired`, and can be tried again.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from appledial.errors import NotSaved, Obstructed, Refused, Repaired, again_after_repair
from appledial.store import checking, packs, recent_backups
from appledial.store.database_file import Damaged, DatabaseFile, version_of
from appledial.store.folder import (
    BACKUPS,
    FILE_NAME,
    LOG_NAME,
    PARTS,
    drafts,
    explained,
    finish_replacing,
    lock,
    next_replaced,
    reading_whole,
    replace_database,
)
from appledial.store.formats import VERSION
from appledial.store.salvage import salvage
from appledial.store.settings import Losses
from appledial.store.upgrade import upgrade


class Database(DatabaseFile):
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.path = folder / FILE_NAME
        self.on_repair: Callable[[], None] = lambda: None
        """Called after each repair, before anything else is read from the file."""
        self.upgraded_from: Path | None = None
        """Where the database was kept in its older format, if this start upgraded it."""
        self.failure: Obstructed | None = None
        """Why the table has been left with no database by a repair or a restore, if it has."""
        self._may_repair = True
        self._lock = lock(folder).lock
        try:
            with explained(f"Cannot keep games in {folder}"):
                self._start()
        except Refused:
            self._lock.release()
            raise

    def _start(self) -> None:
        self._check_permissions()
        if not self._holds_anything():
            if recent_backups.RecentBackups(self.folder).listing():
                raise NotSaved(
                    "damaged",
                    f"{self.path} is missing or empty. Give `appledial restore` the newest file in"
                    f" {BACKUPS} beside it, or move that folder aside to start afresh.",
                )
            put_empty_database(self.folder, keep_old=False)
        version = self._readable_version()
        if version < VERSION:
            self.upgraded_from = self._rebuild(version, damaged=not self._is_sound())
        self._connect("mode=rw")
        try:
            again_after_repair(self._make_ready)()
        except Refused:
            super().close()
            raise

    def _make_ready(self) -> None:
        self._configure()
        checking.check_settings(self)
        packs.stock(self)

    def _holds_anything(self) -> bool:
        files = (self.path, self.folder / LOG_NAME)
        return any(file.exists() and file.stat().st_size for file in files)

    def _check_permissions(self) -> None:
        """Before SQLite sees the file, which would give the log a read-only file's permissions."""
        for path in (self.folder, *(self.folder / part for part in PARTS)):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise Obstructed(
                    "read-only",
                    f"appledial may not write to {path}. Give this account permission,"
                    " or use another folder with --data.",
                )

    def _readable_version(self) -> int:
        # SQLite takes a file of under two bytes for a new one, and deletes the log beside it.
        has_header = self.path.exists() and self.path.stat().st_size > 1
        version = version_of(self.path) if has_header else None
        if version is None:
            raise _unreadable()
        if version > VERSION:
            raise Obstructed(
                "newer",
                f"{self.path} was written by a newer appledial, and has not been touched."
                " Upgrade appledial, or use another folder with --data.",
            )
        return version

    def _configure(self) -> None:
        if self.value("PRAGMA journal_mode") != "wal":
            # Or a crash now would leave a rollback journal, which a read-only look cannot pass.
            self.run("PRAGMA journal_mode = MEMORY")
            self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the cache.
        # A short log is soon written over, and syncing it then leaves the file's size alone.
        self.run("PRAGMA wal_autocheckpoint = 128")
        self.run("PRAGMA secure_delete = ON")

    def close(self) -> None:
        super().close()
        self._lock.release()

    def check_open(self) -> None:
        if self.failure:
            raise self.failure

    def fold_log(self) -> None:
        """Copy the latest changes into the file, where damage to the log cannot reach them."""
        with suppress(NotSaved, Repaired):
            self.run("PRAGMA wal_checkpoint(PASSIVE)")

    def empty_log(self) -> None:
        """So that it holds no old page of what was just deleted, unless a reader needs them."""
        with suppress(NotSaved, Repaired):
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    def adopt(self, new: Path, keep_old: bool) -> None:
        """Put a draft in this database's place."""
        with self._closed():
            replace_database(self.folder, new, keep_old)

    @contextmanager
    def _closed(self) -> Iterator[None]:
        """For replacing the file. Whichever file is there afterwards is opened."""
        with reading_whole, self._not_repairing():
            super().close()
            try:
                yield
            finally:
                self._open_again()

    @contextmanager
    def _not_repairing(self) -> Iterator[None]:
        """Damage that is met inside is only raised, so that one repair cannot set off another."""
        self._may_repair = False
        try:
            yield
        finally:
            self._may_repair = True

    def _open_again(self) -> None:
        self.failure = None
        try:
            with explained(f"Cannot keep games in {self.folder}"):
                finish_replacing(self.folder)
            self._readable_version()
            self._connect("mode=rw")
            self._configure()
        except Obstructed as failure:
            self._give_up(failure)
            raise

    def _give_up(self, failure: Obstructed) -> None:
        """Every statement is then refused for this reason."""
        super().close()
        self.failure = failure

    # Damage.

    def _refusal(self, error: Exception) -> Refused:
        return self.failure or super()._refusal(error)

    def handle_damage(self) -> Refused:
        """Repair the file now, unless a transaction is open. That repairs it as it rolls back."""
        if self.failure:
            return self.failure
        if not self._may_repair or self._sqlite.in_transaction:
            return Damaged()
        self.repair()
        return Repaired()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        try:
            with super().transaction():
                yield
        except Damaged:
            raise self.handle_damage() from None

    def repair(self) -> None:
        """If the file turns out to be sound, it is only opened again."""
        try:
            with self._closed():
                if not self._is_sound():
                    self._rebuild(VERSION, damaged=True)
        except Obstructed as why:
            if why.obstacle == "damaged":
                self._give_up(why)
            raise
        with self._not_repairing():
            self.on_repair()

    def _is_sound(self) -> bool:
        try:
            checking.check_file(self.path)
        except Damaged:
            return False
        return True

    def _rebuild(self, version: int, damaged: bool) -> Path | None:
        """Replace the file with all that can be read of it, in this release's format."""
        with drafts(self.folder) as draft:
            new = draft / FILE_NAME
            try:
                losses = upgrade(new, salvage(self.folder, version, new))
            except Damaged:
                raise _unreadable() from None
            if losses.anything:
                recent_backups.RecentBackups(self.folder).keep_newest()
            if damaged or losses.anything:
                with DatabaseFile.draft(new) as fresh:
                    _note_losses(fresh, replace(losses, kept_in=next_replaced(self.folder).name))
            return replace_database(self.folder, new)


def _unreadable() -> NotSaved:
    return NotSaved(
        "damaged",
        f"{FILE_NAME} in the data folder is damaged or is not appledial's, and cannot be read at"
        " all. Stop appledial, then give `appledial restore` the newest file in that folder's"
        " backups, or move it aside, backups and all, to start afresh.",
    )


def _note_losses(database: DatabaseFile, losses: Losses) -> None:
    """Together with any that the table has not been told of yet."""
    untold = database.setting("losses", Losses())
    together = Losses(
        losses.kept_in,
        games=tuple(sorted({*untold.games, *losses.games})),
        packs=tuple(sorted({*untold.packs, *losses.packs})),
        perhaps=tuple(sorted({*untold.perhaps, *losses.perhaps})),
    )
    database.save_setting("losses", together)


def put_empty_database(folder: Path, keep_old: bool) -> None:
    """The caller holds the lock."""
    with drafts(folder) as draft:
        with DatabaseFile.create(draft / FILE_NAME) as empty:
            packs.stock(empty)
        replace_database(folder, draft / FILE_NAME, keep_old)
