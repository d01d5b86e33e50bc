"""The date and time for the history. A Pi has no clock, so a host's page can say what they are."""

import time
from datetime import datetime, timedelta


class WallClock:
    def __init__(self) -> None:
        self._told: tuple[datetime, float] | None = None
        self._unsure: dict[int, float] = {}
        """When each game began that was dated by the system's clock."""

    def now(self) -> datetime:
        return self._at(time.monotonic())

    def _at(self, instant: float) -> datetime:
        known, then = self._told or (datetime.now(), time.monotonic())
        return known + timedelta(seconds=instant - then)

    def note_start(self, game: int) -> None:
        if not self._told:
            self._unsure[game] = time.monotonic()

    def set(self, now: datetime) -> dict[int, datetime]:
        """Returns the true start of each game that began before the time was known."""
        self._told, unsure, self._unsure = (now, time.monotonic()), self._unsure, {}
        return {game: self._at(instant) for game, instant in unsure.items()}

    def forget_games(self) -> None:
        self._unsure.clear()
