"""The date and time for the history.

A laptop knows the time. A Pi has no clock battery, so its time stands still while it is off, and
last week's games seem minutes old. A Pi does know its uptime, which Linux counts from power-on,
and a host's page can tell it the time.
"""

import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple


class Reading(NamedTuple):
    """The time of day at a known uptime."""

    time: datetime
    uptime: float


class WallClock:
    def __init__(
        self,
        system: Callable[[], datetime] = datetime.now,
        uptime: Callable[[], float] = time.monotonic,
    ) -> None:
        self._system_time = system
        self._uptime = uptime
        self._uptime_at_opening = uptime()
        self._game_starts: dict[int, float] = {}
        """The uptime at the start of each game that has begun since the table was opened."""
        self.host_time: Reading | None = None
        """The time that a host's page last gave."""

    def now(self) -> datetime:
        return self._time_at(self._uptime())

    def _time_at(self, uptime: float) -> datetime:
        known = self.host_time or Reading(self._system_time(), self._uptime())
        return known.time + timedelta(seconds=uptime - known.uptime)

    def note_start(self, game_id: int) -> None:
        self._game_starts[game_id] = self._uptime()

    def set(self, now: datetime) -> dict[int, datetime]:
        """Take the time from a host's page.

        Returns, by game id, the true start of each game that began before the time was known.
        """
        was_known = self.host_time is not None
        self.host_time = Reading(now, self._uptime())
        if was_known:
            return {}
        return {game_id: self._time_at(uptime) for game_id, uptime in self._game_starts.items()}

    def forget_games(self) -> None:
        self._game_starts.clear()

    def age(self, game_id: int, stored_start: datetime, has_clock: bool) -> timedelta | None:
        """How long ago a game began. `None` if there is no way to tell."""
        if has_clock:
            return self.now() - stored_start
        uptime = self._uptime()
        if game_id in self._game_starts:
            return timedelta(seconds=uptime - self._game_starts[game_id])
        # The system's clock is trusted only for a game that began since the Pi was switched on.
        age_by_system = self._system_time() - stored_start
        uptime_at_start = uptime - age_by_system.total_seconds()
        if 0 <= uptime_at_start <= self._uptime_at_opening:
            return age_by_system  # The table has restarted since, but the Pi has stayed on.
        if self.host_time:
            return self.now() - stored_start
        return None
