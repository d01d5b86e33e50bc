"""The backups that a table keeps by itself, in `backups/` beside its database.

It keeps the newest few, and the first and last of each of the latest days, so that no evening can
push out all that earlier ones left. A marked backup may be the only copy of something, so it stays.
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
from appledial.store.folder import BACKUPS, FILE_NAME, explained, reading_whole
from appledial.wording.phrases import counted

NEWEST_KEPT = 5
DAYS_KEPT = 5
_SPARE = 64 * 2**20
"""Bytes of the disk that are left for playing: a backup must never be what fills it."""
_PAUSE = 120
"""Seconds to wait after a small change, such as a typed card, so that a run makes one backup."""
_NAME = re.compile(r"(\d+)_([\d-]+)_(\d\d)(\d\d)_(\d+)-games(_replaced)?\.backup")
_BEFORE_DAMAGE = ".before-damage"
"""The suffix of an empty file that marks the backup of the same name."""


class Backup(Struct, frozen=True, order=True):
    number: int
    """Their order is by this, since a Pi's clock cannot be trusted."""
    file: str
    when: str
    holds: str
    replaced: bool
    """It is what a restore replaced."""
    before_damage: bool
    """It was the newest when damage cost the database something."""

    @property
    def marked(self) -> bool:
        return self.replaced or self.before_damage

    @property
    def day(self) -> str:
        return self.when.partition(" ")[0]


class RecentBackups:
    def __init__(self, data: Path) -> None:
        self._data = data
        self.folder = data / BACKUPS
        self.writing = threading.Lock()
        """Held while a backup is being added, or the kept ones rewritten."""
        self.wanted = False
        self._changed = False
        self._pause_ends = math.inf

    def listing(self) -> list[Backup]:
        """Newest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                if name := _NAME.fullmatch(path.name):
                    number, day, hour, minute, games, replaced = name.groups()
                    found.append(
                        Backup(
                            int(number),
                            path.name,
                            f"{day} {hour}:{minute}",
                            counted(int(games), "game"),
                            replaced=bool(replaced),
                            before_damage=path.with_suffix(_BEFORE_DAMAGE).exists(),
                        )
                    )
        return sorted(found, reverse=True)

    def path(self, file: str) -> Path:
        if file not in (backup.file for backup in self.listing()):
            raise Refused("That backup is no longer kept.")
        return self.folder / file

    def want(self) -> None:
        self.wanted = True

    def want_after_pause(self) -> None:
        self._changed = True

    def due(self, now: float) -> bool:
        if self._changed:
            self._changed = False
            self._pause_ends = now + _PAUSE
        if due := self.wanted or now >= self._pause_ends:
            self._pause_ends = math.inf
        return due

    def has_room(self, size: int = 0) -> bool:
        return shutil.disk_usage(self._data).free >= size + _SPARE

    def add(self, when: datetime, replaced: bool = False) -> None:
        """It is slow with a long history, and may be called on any thread. Raises `Damaged`."""
        database = self._data / FILE_NAME
        with self.writing, explained("Cannot keep a backup"):
            self.wanted = False
            with reading_whole, DatabaseFile(database) as peek:
                size = database.stat().st_size
                games = peek.value("SELECT count(summary) FROM games")
            if not self.has_room(2 * size):
                raise Refused("The disk is too full to keep a backup. Make room.")
            number = max((backup.number for backup in self.listing()), default=0) + 1
            mark = "_replaced" if replaced else ""
            name = f"{number}_{when:%Y-%m-%d_%H%M}_{games}-games{mark}.backup"
            self.folder.mkdir(mode=0o700, exist_ok=True)
            backup_files.write(self._data, self.folder / name)
            self.drop(_aged_out(self.listing()))

    def keep_newest(self) -> None:
        """Mark the newest for good, since the database has lost something that it may hold."""
        for newest in self.listing()[:1]:
            with explained("Cannot mark a backup"):
                (self.folder / newest.file).with_suffix(_BEFORE_DAMAGE).touch()

    def drop(self, backups: list[Backup]) -> None:
        with explained("Cannot delete a backup"):
            for backup in backups:
                path = self.folder / backup.file
                path.unlink(missing_ok=True)
                path.with_suffix(_BEFORE_DAMAGE).unlink(missing_ok=True)


def _aged_out(newest_first: list[Backup]) -> list[Backup]:
    """A day's first stays too: a Pi's clock stops while it is off, so its day is many evenings."""
    unmarked = [backup for backup in newest_first if not backup.marked]
    by_day: dict[str, list[Backup]] = {}
    for backup in unmarked:
        by_day.setdefault(backup.day, []).append(backup)
    kept = set(unmarked[:NEWEST_KEPT])
    for of_one_day in list(by_day.values())[:DAYS_KEPT]:
        kept |= {of_one_day[0], of_one_day[-1]}
    return [backup for backup in unmarked if backup not in kept]
