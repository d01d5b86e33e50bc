"""The date and time for the history. A Pi has no clock, so a host's page can say what they are."""

import time
from collections.abc import Callable
from datetime import datetime, timedelta


class WallClock:
    def __init__(
        self,
        system: Callable[[], datetime] = datetime.now,
        uptime: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system, self._uptime = system, uptime
        self._opened = uptime()
        self.told: tuple[datetime, float] | None = None
        self._starts: dict[int, float] = {}
        """The uptime at which each game began, since the table was opened."""

    def now(self) -> datetime:
        return self._at(self._uptime())

    def _at(self, instant: float) -> datetime:
        known, then = self.told or (self._system(), self._uptime())
        return known + timedelta(seconds=instant - then)

    def note_start(self, game: int) -> None:
        self._starts[game] = self._uptime()

    def set(self, now: datetime) -> dict[int, datetime]:
        """Returns the true start of each game that began before the time was known."""
        unsure = {} if self.told else self._starts
        self.told = now, self._uptime()
        return {game: self._at(instant) for game, instant in unsure.items()}

    def forget_games(self) -> None:
        self._starts.clear()

    def age(self, game: int, dated: datetime, keeps_time: bool) -> timedelta | None:
        """How long ago a game began. `None` if there is no telling.

        A Pi's clock stands still while it is off, so last week's games seem minutes old. What it
        does know is its uptime, which Linux counts from power-on.
        """
        if keeps_time:
            return self.now() - dated
        uptime, by_system = self._uptime(), self._system() - dated
        if game in self._starts:
            return timedelta(seconds=uptime - self._starts[game])
        if 0 <= uptime - by_system.total_seconds() <= self._opened:
            return by_system
        return self.now() - dated if self.told else None
