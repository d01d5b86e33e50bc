"""The backups that a table makes by itself, in `backups/` beside its database.

These are kept, and the rest are deleted:

- The newest few.
- The first and the last of each of the latest few days, so that one evening's backups cannot push
  out all those of earlier evenings.
- Any that is marked as made before a restore or before some damage, since it may be the only copy
  of something.

All that is known about a backup is in its file name, such as `7_2026-12-27_2130_12-games.backup`,
and in an empty file beside it if it was made before some damage.
"""

import math
import re
import shutil
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from msgspec import Struct

from appledial.errors import Refused
from appledial.store import backup_files
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import (
    BACKUPS_FOLDER,
    FILE_NAME,
    MEGABYTE,
    explain_os_errors,
    whole_file_lock,
)
from appledial_languages import Message, msg, plural

NEWEST_KEPT = 5
DAYS_KEPT = 5
_BYTES_LEFT_FREE = 64 * MEGABYTE
"""Room on the disk that is left for playing: a backup must never be what fills the disk."""
_PAUSE = 120
"""Seconds to wait after a small change, such as a typed card, so that many make one backup."""
_FILE_NAME_PATTERN = re.compile(
    r"(?P<number>\d+)_(?P<day>[\d-]+)_(?P<hour>\d\d)(?P<minute>\d\d)"
    r"_(?P<games>\d+)-games(?P<replaced>_replaced)?\.backup"
)
_BEFORE_DAMAGE_SUFFIX = ".before-damage"
"""An empty file with this suffix marks the backup of the same name."""


class Backup(Struct, frozen=True, order=True):
    """One kept backup, as the host's page and the dial list it."""

    number: int
    """Goes up with each backup. They are sorted by this, since a Pi's clock cannot be trusted."""
    file: str
    when: str
    """Such as "2026-12-27 21:30"."""
    games: int
    holds: Message
    """Such as "12 games"."""
    replaced: bool
    """Whether this backup was made just before a restore, of what that restore replaced."""
    before_damage: bool
    """Whether this was the newest backup when a repair lost data, or the table started afresh."""

    @property
    def is_kept_for_good(self) -> bool:
        return self.replaced or self.before_damage

    @property
    def day(self) -> str:
        day, _, _ = self.when.partition(" ")
        return day


class RecentBackups:
    """Lists, makes and deletes a table's own backups, and says when the next is due."""

    def __init__(self, data_folder: Path) -> None:
        self._data_folder = data_folder
        self.folder = data_folder / BACKUPS_FOLDER
        self.write_lock = threading.Lock()
        """Held while a backup is being added, or the kept backups are being rewritten."""
        self.is_requested = False
        """Whether a backup should be made as soon as possible."""
        self._must_restart_pause = False
        self._pause_ends_at = math.inf

    def listing(self) -> list[Backup]:
        """Return the kept backups, newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                backup = _describe(path)
                if backup:
                    found.append(backup)
        return sorted(found, reverse=True)

    def path(self, file: str) -> Path:
        """Return the path of the kept backup that has this file name. Refuse any other name."""
        if not any(backup.file == file for backup in self.listing()):
            raise Refused(msg("That backup is no longer kept."))
        return self.folder / file

    # When to make a backup.

    def request(self) -> None:
        """Ask for a backup as soon as possible."""
        self.is_requested = True

    def request_after_pause(self) -> None:
        """Ask for a backup after a pause, which starts again each time that this is called."""
        self._must_restart_pause = True

    def is_due(self, now: float) -> bool:
        """Return whether to make a backup now. Call this often, since it also times the pause."""
        if self._must_restart_pause:
            self._must_restart_pause = False
            self._pause_ends_at = now + _PAUSE
        if self.is_requested or now >= self._pause_ends_at:
            self._pause_ends_at = math.inf
            return True
        return False

    # Making and deleting backups.

    def has_room(self, size: int = 0) -> bool:
        """Return whether the disk can take this many bytes, and still have room for playing."""
        return shutil.disk_usage(self._data_folder).free >= size + _BYTES_LEFT_FREE

    def add(self, when: datetime, replaced: bool = False) -> None:
        """Make a backup, and delete those that need no longer be kept. May raise `Damaged`.

        Set `replaced` if a restore is about to replace the database. This is slow with a long
        history, and is safe on any thread.
        """
        database_path = self._data_folder / FILE_NAME
        with self.write_lock, explain_os_errors(msg("Cannot keep a backup")):
            self.is_requested = False
            with whole_file_lock, DatabaseFile(database_path) as database:
                size = database_path.stat().st_size
                games = database.value("SELECT count(summary) FROM games")
            if not self.has_room(2 * size):  # For a copy of the database, and the zip of that copy.
                raise Refused(msg("The disk is too full to keep a backup. Make room."))
            last_number = max((backup.number for backup in self.listing()), default=0)
            name = _file_name(last_number + 1, when, games, replaced)
            self.folder.mkdir(mode=0o700, exist_ok=True)
            backup_files.write(self._data_folder, self.folder / name)
            self.delete(_no_longer_needed(self.listing()))

    def keep_newest_for_good(self) -> None:
        """Keep the newest backup for good, since it may hold something that the database lost."""
        newest_first = self.listing()
        if not newest_first:
            return
        newest = self.folder / newest_first[0].file
        with explain_os_errors(msg("Cannot mark a backup")):
            newest.with_suffix(_BEFORE_DAMAGE_SUFFIX).touch()

    def delete(self, backups: list[Backup]) -> None:
        with explain_os_errors(msg("Cannot delete a backup")):
            for backup in backups:
                path = self.folder / backup.file
                path.unlink(missing_ok=True)
                path.with_suffix(_BEFORE_DAMAGE_SUFFIX).unlink(missing_ok=True)


def _file_name(number: int, when: datetime, games: int, replaced: bool) -> str:
    stem = f"{number}_{when:%Y-%m-%d_%H%M}_{games}-games"
    if replaced:
        stem += "_replaced"
    return f"{stem}.backup"


def _describe(path: Path) -> Backup | None:
    """Read what a backup's file name says. Return None for any other file."""
    parts = _FILE_NAME_PATTERN.fullmatch(path.name)
    if not parts:
        return None
    games = int(parts["games"])
    return Backup(
        number=int(parts["number"]),
        file=path.name,
        when=f"{parts['day']} {parts['hour']}:{parts['minute']}",
        games=games,
        holds=plural("{count} game", "{count} games", games),
        replaced=parts["replaced"] is not None,
        before_damage=path.with_suffix(_BEFORE_DAMAGE_SUFFIX).exists(),
    )


def _no_longer_needed(newest_first: list[Backup]) -> list[Backup]:
    """Return the backups to delete, by the rules at the top of this module."""
    candidates = [backup for backup in newest_first if not backup.is_kept_for_good]
    by_day: dict[str, list[Backup]] = {}
    for backup in candidates:
        by_day.setdefault(backup.day, []).append(backup)

    kept = set(candidates[:NEWEST_KEPT])
    latest_days = list(by_day)[:DAYS_KEPT]
    for day in latest_days:
        last_of_day = by_day[day][0]
        # The first is kept too, since a Pi's clock stops while the Pi is off, and so one date can
        # cover many evenings.
        first_of_day = by_day[day][-1]
        kept.update((first_of_day, last_of_day))
    return [backup for backup in candidates if backup not in kept]
