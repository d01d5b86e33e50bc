"""The few backups that a table keeps by itself, in `backups/` beside its database."""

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
from appledial.store.database import BACKUPS, FILE_NAME, reader
from appledial.wording.phrases import counted

KEPT = 5
"""And as many again of those made before a restore, so that trying a few loses nothing."""
_REPLACED = "_replaced"
_SPARE = 64 * 2**20
"""Bytes of the disk that are left for playing: a backup must never be what fills it."""
_PAUSE = 120
"""Seconds after the last typed card, or a few cards would push every older backup out."""
_NAME = re.compile(rf"(\d+)_([\d-]+)_(\d\d)(\d\d)_(\d+)-games({_REPLACED})?\.backup")


class Backup(Struct, frozen=True, order=True):
    number: int
    """Their order is by this, since a Pi's clock cannot be trusted."""
    file: str
    when: str
    holds: str
    replaced: bool
    """It is what a restore replaced."""


class RecentBackups:
    def __init__(self, data: Path) -> None:
        self._data, self.folder = data, data / BACKUPS
        self._adding = threading.Lock()
        self._outdated = self.folder / "outdated"
        """It is there from when something is erased until no backup holds that."""
        self.wanted = self._outdated in self._files()
        self._edited, self._pause_ends = False, math.inf

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return list(self.folder.iterdir())
        return []

    def listing(self) -> list[Backup]:
        """Newest first."""
        names = filter(None, (_NAME.fullmatch(path.name) for path in self._files()))
        found = (
            Backup(int(n[1]), n[0], f"{n[2]} {n[3]}:{n[4]}", counted(int(n[5]), "game"), bool(n[6]))
            for n in names
        )
        return sorted(found, reverse=True)

    def path(self, file: str) -> Path:
        if file not in (backup.file for backup in self.listing()):
            raise Refused("That backup is no longer kept.")
        return self.folder / file

    def want(self, alone: bool = False) -> None:
        """`alone`: something has been erased, so every older backup must go once there is a new."""
        self.wanted = True
        if alone:
            with suppress(OSError):  # With no folder there is no backup either.
                self._outdated.touch()

    def want_after_pause(self) -> None:
        self._edited = True

    def due(self, now: float) -> bool:
        if self._edited:
            self._edited, self._pause_ends = False, now + _PAUSE
        if due := self.wanted or now >= self._pause_ends:
            self._pause_ends = math.inf
        return due

    def has_room(self, size: int = 0) -> bool:
        return shutil.disk_usage(self._data).free >= size + _SPARE

    def add(self, when: datetime, replaced: bool = False) -> None:
        """It is slow with large decks, and may be called on any thread."""
        database = self._data / FILE_NAME
        with self._adding, backup_files.explained("Cannot keep a backup"):
            self.wanted, alone, older = False, self._outdated.exists(), self.listing()
            if not self.has_room(2 * database.stat().st_size):
                raise Refused("The disk is too full to keep a backup. Make room.")
            with reader(database) as peek:
                (games,) = peek.execute("SELECT count(summary) FROM games").fetchone()
            number, mark = older[0].number + 1 if older else 1, _REPLACED * replaced
            name = f"{number}_{when:%Y-%m-%d_%H%M}_{games}-games{mark}.backup"
            self.folder.mkdir(mode=0o700, exist_ok=True)
            backup_files.write(self._data, self.folder / name)
            alike = [backup for backup in older if backup.replaced == replaced]
            self.drop(older if alone else alike[KEPT - 1 :])
            if alone and not self.wanted:
                self._outdated.unlink()

    def drop(self, backups: list[Backup]) -> None:
        with backup_files.explained("Cannot delete a backup"):
            for backup in backups:
                (self.folder / backup.file).unlink(missing_ok=True)

    def sweep(self) -> None:
        """Remove the drafts that a killed table left. The caller holds the lock."""
        for folder in (self._data, self.folder):
            for draft in folder.glob(f"{backup_files.DRAFT}*"):
                shutil.rmtree(draft, ignore_errors=True)
