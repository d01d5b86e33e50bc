"""No program runs on with a part of it dead.

Each thread is a `Worker`. The main loop checks them all, and exits if one has died or is stuck.
Only then does it feed the `Watchdog`, so that systemd ends a program whose main loop is stuck.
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

PATIENCE = 15.0
"""Seconds that one round of a loop may take."""
_LONGEST_GAP = 2.0
"""Between two checks. After a longer one the whole program was suspended, its workers too."""


class ThreadFailed(Fault):
    """A thread has died or is stuck, and the program must end."""


class Worker(threading.Thread):
    """A thread whose `work` calls `beat` each time round its loop."""

    def __init__(
        self, name: str, work: Callable[[], object], on_death: Callable[[], object] = lambda: None
    ) -> None:
        super().__init__(name=name, daemon=True)
        self._work, self._on_death = work, on_death
        self._cause = ""
        self._patience = math.inf
        self._beats = self._beats_seen = 0
        self._checked_at = self._quiet = 0.0

    def run(self) -> None:
        self.beat()
        try:
            self._work()
        except BaseException as error:
            log.exception("The %s thread failed.", self.name)
            self._cause = type(error).__name__
            self._on_death()
        self.beat(math.inf)

    def beat(self, patience: float | None = None) -> None:
        """The next beat is due within `patience` seconds, or else `PATIENCE`."""
        self._beats += 1
        self._patience = patience or PATIENCE

    def check(self, now: float) -> None:
        """Call this at least once a second, always from the same thread."""
        if self._cause:
            raise ThreadFailed(f"The {self.name} thread died of the {self._cause} above.")
        patience = self._patience  # before the beats, so that it is never a later round's
        self._quiet += min(now - self._checked_at, _LONGEST_GAP)
        self._checked_at = now
        if self._beats != self._beats_seen:
            self._beats_seen, self._quiet = self._beats, 0.0
        if self._quiet > patience:
            raise ThreadFailed(f"The {self.name} thread has been stuck for {patience:g} s.")


class Watchdog:
    """systemd's, by the protocol of sd_notify(3). Outside a service it does nothing."""

    def __init__(self) -> None:
        # Taken out of the environment, or a child such as systemctl would report there too.
        self._address = os.environ.pop("NOTIFY_SOCKET", "")
        if self._address.startswith("@"):
            self._address = "\0" + self._address[1:]
        limit = os.environ.pop("WATCHDOG_USEC", "")
        os.environ.pop("WATCHDOG_PID", None)
        self._every = int(limit) / 1e6 / 10 if limit.isdecimal() else math.inf
        self._message, self._due = b"READY=1", -math.inf

    def feed(self) -> None:
        """As often as you like: it never waits or raises. The first time says "started"."""
        now = time.monotonic()
        if not self._address or now < self._due:
            return
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(self._message, self._address)
            self._message, self._due = b"WATCHDOG=1", now + self._every
