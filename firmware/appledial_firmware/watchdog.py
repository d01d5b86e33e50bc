"""Notices a thread that has died or is stuck, so that no program runs on half working.

Each thread is a `Worker`. The main loop checks them all, and exits if one has died or is stuck.
Only after that check does it feed the `Watchdog`, so systemd ends a program whose main loop is
itself stuck.
"""

import logging
import math
import os
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from appledial_firmware.errors import Fault

log = logging.getLogger(__name__)

STUCK_AFTER = 15.0
"""Seconds that one round of a worker's loop may take before the worker counts as stuck."""
_LONGEST_GAP = 2.0
"""The most seconds that count between two checks. A longer gap means that the whole program was
suspended, its workers too."""
_FEEDS_PER_TIMEOUT = 10


class ThreadFailed(Fault):
    """A thread has died or is stuck, and the program must end."""


class Worker(threading.Thread):
    """A thread whose `work` calls `report_alive` each time round its loop."""

    def __init__(
        self, name: str, work: Callable[[], object], on_death: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._work = work
        self._on_death = on_death
        self._fatal_error = ""
        self._time_limit = math.inf
        self._reports = 0
        self._reports_at_last_check = 0
        self._checked_at = 0.0
        self._silent_for = 0.0

    def run(self) -> None:
        self.report_alive()
        try:
            self._work()
        except BaseException as error:
            log.exception("The %s thread failed.", self.name)
            self._fatal_error = type(error).__name__
            self._on_death()
        self.report_alive(next_within=math.inf)

    def report_alive(self, next_within: float | None = None) -> None:
        """Promise another report within this many seconds, or by default within `STUCK_AFTER`."""
        self._reports += 1
        self._time_limit = next_within or STUCK_AFTER

    def check(self, now: float) -> None:
        """Raise `ThreadFailed` if the worker has died or is stuck.

        Call this at least once a second, always from the same thread.
        """
        if self._fatal_error:
            raise ThreadFailed(f"The {self.name} thread died of the {self._fatal_error} above.")
        # The worker may report while this runs. Reading its limit before its count of reports
        # means that a new, shorter limit is never applied to the silence before that report.
        time_limit = self._time_limit
        self._silent_for += min(now - self._checked_at, _LONGEST_GAP)
        self._checked_at = now
        if self._reports != self._reports_at_last_check:
            self._reports_at_last_check = self._reports
            self._silent_for = 0.0
        if self._silent_for > time_limit:
            raise ThreadFailed(f"The {self.name} thread has been stuck for {time_limit:g} s.")


class Watchdog:
    """systemd's watchdog, fed as sd_notify(3) describes. Outside a service it does nothing."""

    def __init__(self) -> None:
        # These are removed from the environment, or a child process such as systemctl would
        # send its own notifications to the same socket.
        self._address = os.environ.pop("NOTIFY_SOCKET", "")
        timeout_microseconds = os.environ.pop("WATCHDOG_USEC", "")
        os.environ.pop("WATCHDOG_PID", None)

        if self._address.startswith("@"):  # a socket in Linux's abstract namespace
            self._address = "\0" + self._address[1:]
        self._interval = math.inf
        if timeout_microseconds.isdecimal():
            self._interval = int(timeout_microseconds) / 1e6 / _FEEDS_PER_TIMEOUT
        self._message = b"READY=1"
        self._due = -math.inf

    def feed(self) -> None:
        """Tell systemd that the program is alive or, the first time, that it has started.

        This never waits or raises, and may be called as often as you like.
        """
        now = time.monotonic()
        if not self._address or now < self._due:
            return
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(self._message, self._address)
            self._message = b"WATCHDOG=1"
            self._due = now + self._interval
