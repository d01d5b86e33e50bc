"""A table's own database: opened under the folder's lock, upgraded, and repaired when it must be.

What always holds:

- A transaction that has returned is synced to disk.
- A file that is another program's, newer than this program, or cannot be read at all is left as
  it is. Any other file is kept in `replaced-N/` when it is upgraded or repaired.
- Damage is repaired as soon as it is met. The call that met it raises `Repaired`, and can be made
  again.

A repair closes the file, salvages what can be read into a draft, puts the draft in place, and opens
the new file. An upgrade takes the same steps.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from appledial.errors import NotSaved, Obstructed, Refused, Repaired, retry_after_repair
from appledial.store import integrity, packs
from appledial.store.database_file import Damaged, DatabaseFile, version_of
from appledial.store.folder import (
    BACKUPS_FOLDER,
    DATABASE_FILES,
    FILE_NAME,
    LOG_NAME,
    cannot_keep_games_in,
    draft_folder,
    explain_os_errors,
    finish_replacing,
    lock,
    next_replaced_folder,
    replace_database,
    whole_file_lock,
)
from appledial.store.recent_backups import RecentBackups
from appledial.store.salvage import salvage
from appledial.store.schemas import VERSION
from appledial.store.settings import Losses
from appledial.store.upgrade import upgrade
from appledial_languages import msg, verbatim


class Database(DatabaseFile):
    """A data folder's database, made if need be. The folder stays locked until `close`."""

    def __init__(self, folder: Path) -> None:
        # `DatabaseFile.__init__` is not called, since it connects at once. This file may first
        # have to be made or upgraded.
        self.folder = folder
        self.path = folder / FILE_NAME
        self.on_repair: Callable[[], None] = lambda: None
        """Called after each repair, before anything else is read from the file."""
        self.upgraded_from: Path | None = None
        """The folder that keeps the database in its older format, if this start upgraded it."""
        self.failure: Obstructed | None = None
        """Why no file is open, if a repair or a restore has failed and left none."""
        self._may_repair = True
        self._folder_lock = lock(folder).lock
        try:
            with explain_os_errors(cannot_keep_games_in(folder)):
                self._open()
        except Refused:
            self._folder_lock.release()
            raise

    # Opening and closing.

    def _open(self) -> None:
        self._check_permissions()
        if not self._has_data():
            if RecentBackups(self.folder).listing():
                raise NotSaved(
                    "damaged",
                    verbatim(
                        f"{self.path} is missing or empty. Give `appledial restore` the newest file"
                        f" in {BACKUPS_FOLDER} beside it, or move that folder aside to start"
                        " afresh."
                    ),
                )
            install_empty_database(self.folder, keep_old=False)
        version = self._supported_version()
        if version < VERSION:
            self.upgraded_from = self._rebuild(version, damaged=self._is_damaged())
        self._connect("mode=rw")
        try:
            retry_after_repair(self._prepare_for_play)()
        except Refused:
            super().close()
            raise

    def _prepare_for_play(self) -> None:
        self._configure()
        integrity.check_settings(self)
        packs.store_standard_packs(self)

    def _has_data(self) -> bool:
        files = (self.path, self.folder / LOG_NAME)
        return any(file.exists() and file.stat().st_size > 0 for file in files)

    def _check_permissions(self) -> None:
        """Refuse a folder or a file that cannot be written to.

        This comes before SQLite sees the file. SQLite would make a log with the permissions of the
        read-only file, and that log would stay read-only after the file had been put right.
        """
        files = [self.folder / name for name in DATABASE_FILES]
        for path in (self.folder, *files):
            if path.exists() and not os.access(path, os.R_OK | os.W_OK):
                raise Obstructed(
                    "read-only",
                    verbatim(
                        f"appledial may not write to {path}. Give this account permission,"
                        " or use another folder with --data."
                    ),
                )

    def _supported_version(self) -> int:
        """Return the file's format, or refuse if this release cannot read it."""
        # SQLite takes a file of under two bytes for a new one, and deletes the log beside it.
        if not self.path.exists() or self.path.stat().st_size < 2:
            raise _unreadable_error()
        version = version_of(self.path)
        if version is None:
            raise _unreadable_error()
        if version > VERSION:
            raise Obstructed(
                "newer",
                verbatim(
                    f"{self.path} was written by a newer appledial, and has not been touched."
                    " Upgrade appledial, or use another folder with --data."
                ),
            )
        return version

    def _configure(self) -> None:
        if self.value("PRAGMA journal_mode") != "wal":
            # The switch to WAL goes by way of MEMORY. Otherwise a crash during the switch would
            # leave a rollback journal, and a read-only connection cannot open a file that has one.
            self.run("PRAGMA journal_mode = MEMORY")
            self.run("PRAGMA journal_mode = WAL")
        self.run("PRAGMA synchronous = FULL")
        self.run("PRAGMA fullfsync = ON")  # On macOS a plain sync stops at the drive's cache.
        # Keep the log to about 128 pages. SQLite then soon writes over it from the start, and a
        # sync has no new file size to record.
        self.run("PRAGMA wal_autocheckpoint = 128")
        self.run("PRAGMA secure_delete = ON")

    def close(self) -> None:
        super().close()
        self._folder_lock.release()

    def check_open(self) -> None:
        """Raise `failure` if a repair or a restore has left no file open."""
        if self.failure:
            raise self.failure

    # The log.

    def checkpoint_log(self) -> None:
        """Copy the latest changes into the main file, where damage to the log cannot reach them."""
        with suppress(NotSaved, Repaired):
            self.run("PRAGMA wal_checkpoint(PASSIVE)")

    def empty_log(self) -> None:
        """Copy the log into the main file and empty it, so that it keeps no deleted data.

        The log is not emptied while another connection is reading from it.
        """
        with suppress(NotSaved, Repaired):
            self.run("PRAGMA wal_checkpoint(TRUNCATE)")

    # Replacing the file.

    def replace_with(self, draft: Path, keep_old: bool) -> None:
        """Put a draft in this file's place. With `keep_old`, the old file goes to `replaced-N/`."""
        with self._temporarily_closed():
            replace_database(self.folder, draft, keep_old)

    @contextmanager
    def _temporarily_closed(self) -> Iterator[None]:
        """Close the file so that it can be replaced. Afterwards, open whichever file is there."""
        with whole_file_lock, self._repairs_disabled():
            super().close()
            try:
                yield
            finally:
                self._reopen()

    @contextmanager
    def _repairs_disabled(self) -> Iterator[None]:
        """In this block damage only raises `Damaged`, so that one repair cannot set off another."""
        self._may_repair = False
        try:
            yield
        finally:
            self._may_repair = True

    def _reopen(self) -> None:
        self.failure = None
        try:
            with explain_os_errors(cannot_keep_games_in(self.folder)):
                finish_replacing(self.folder)
            self._supported_version()
            self._connect("mode=rw")
            self._configure()
        except Obstructed as failure:
            self._give_up(failure)
            raise

    def _give_up(self, failure: Obstructed) -> None:
        """Close the file. Every statement raises `failure` until a file is opened again."""
        super().close()
        self.failure = failure

    # Damage.

    def _translate_error(self, error: Exception) -> Refused:
        if self.failure:
            return self.failure
        return super()._translate_error(error)

    def handle_damage(self) -> Refused:
        """Repair the file, and return the exception for the caller to raise.

        Inside a transaction the repair has to wait. The caller raises `Damaged`, and `transaction`
        repairs the file once it has rolled back.
        """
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
        """Check all of the file, and rebuild it if it is damaged. Otherwise only reopen it."""
        try:
            with self._temporarily_closed():
                if self._is_damaged():
                    self._rebuild(VERSION, damaged=True)
        except Obstructed as why:
            if why.obstacle == "damaged":
                self._give_up(why)
            raise
        with self._repairs_disabled():
            self.on_repair()

    def _is_damaged(self) -> bool:
        try:
            integrity.check_file(self.path)
        except Damaged:
            return True
        return False

    def _rebuild(self, version: int, damaged: bool) -> Path | None:
        """Replace the file with all that can be read of it, in this release's format.

        `version` is the old file's format. If the old file is `damaged`, the repair is noted in the
        "losses" setting even if nothing was lost. Return the folder in which the old file is kept.
        """
        with draft_folder(self.folder) as work_folder:
            draft_path = work_folder / FILE_NAME
            try:
                losses = salvage(self.folder, version, draft_path)
                losses = upgrade(draft_path, losses)
            except Damaged:
                raise _unreadable_error() from None
            if losses.is_anything_lost:
                RecentBackups(self.folder).keep_newest_for_good()
            if damaged or losses.is_anything_lost:
                with DatabaseFile.open_draft(draft_path) as draft:
                    kept_in = next_replaced_folder(self.folder).name
                    _save_losses(draft, replace(losses, kept_in=kept_in))
            return replace_database(self.folder, draft_path)


def _unreadable_error() -> NotSaved:
    return NotSaved(
        "damaged",
        msg(
            "{file} in the data folder is damaged or is not appledial's, and cannot be read at"
            " all. Stop appledial, then give `appledial restore` the newest file in that folder's"
            " backups, or move it aside, backups and all, to start afresh.",
            file=FILE_NAME,
        ),
    )


def _save_losses(database: DatabaseFile, losses: Losses) -> None:
    """Store a repair's losses, along with any earlier ones that nobody has acknowledged yet."""
    earlier = database.setting("losses", Losses())
    combined = Losses(
        kept_in=losses.kept_in,
        games=tuple(sorted({*earlier.games, *losses.games})),
        packs=tuple(sorted({*earlier.packs, *losses.packs})),
        tables_in_doubt=tuple(sorted({*earlier.tables_in_doubt, *losses.tables_in_doubt})),
    )
    database.save_setting("losses", combined)


def install_empty_database(folder: Path, keep_old: bool) -> None:
    """Give a folder a new database, with only the built-in cards. The caller holds the lock."""
    with draft_folder(folder) as work_folder:
        draft_path = work_folder / FILE_NAME
        with DatabaseFile.create_draft(draft_path) as draft:
            packs.store_standard_packs(draft)
        replace_database(folder, draft_path, keep_old)
