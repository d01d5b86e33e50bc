"""The threads that keep a port open, read from it and write to it."""

import math
import queue
import threading
from collections.abc import Callable

from appledial_firmware.link.ports import WRITE_TIMEOUT, Port, PortError
from appledial_firmware.watchdog import Worker

REOPEN_DELAY = 0.5
SLOWEST_OPEN = 45.0
"""Seconds allowed for opening or closing a port. Looking up a host name may take 30 s, and so may
closing a USB port that nobody reads."""
_READ_TIMEOUT = 2.0
_MAX_QUEUED_WRITES = 16


class Pump:
    """Keeps a port open and moves its bytes, so that the caller never waits for it.

    `connect` opens the port or gives up, and is called again after every `PortError`. `on_data`
    and `on_error` are called on the pump's own thread.
    """

    def __init__(
        self,
        connect: Callable[[], Port],
        on_data: Callable[[bytes], object],
        on_error: Callable[[PortError], object],
        reopen_delay: float = REOPEN_DELAY,
    ) -> None:
        self._connect = connect
        self._on_data = on_data
        self._on_error = on_error
        self._reopen_delay = reopen_delay
        self._port: Port | None = None
        self._outbox: queue.Queue[bytes | None] = queue.Queue()
        self._closed = threading.Event()
        self._thread = Worker("link", self._run)
        self._writer: Worker | None = None

    def start(self) -> None:
        self._thread.start()

    def send(self, data: bytes) -> None:
        """Queue whole frames, or drop them if the port is shut or stalled.

        Dropping is safe, because each end of the link keeps repeating its state.
        """
        if data and self._port and self._outbox.qsize() < _MAX_QUEUED_WRITES:
            self._outbox.put(data)

    def check(self, now: float) -> None:
        """Call this at least once a second. Raises `ThreadFailed` if a thread is dead or stuck."""
        self._thread.check(now)
        if writer := self._writer:
            writer.check(now)

    def close(self) -> None:
        self._closed.set()
        if port := self._port:
            port.interrupt()
        if self._thread.is_alive():
            self._thread.join(WRITE_TIMEOUT)

    def _run(self) -> None:
        while not self._closed.is_set():
            self._thread.report_alive(next_within=SLOWEST_OPEN)
            try:
                self._serve(self._connect())
            except PortError as error:
                if not self._closed.is_set():
                    self._on_error(error)
            self._closed.wait(self._reopen_delay)

    def _serve(self, port: Port) -> None:
        """Read on this thread and write on another, until the port fails or the pump is closed."""
        failures: list[PortError] = []

        def write_all() -> None:
            # Waiting for something to send may take for ever, so only writes are timed.
            writer.report_alive(next_within=math.inf)
            try:
                for data in iter(self._outbox.get, None):
                    writer.report_alive()
                    port.write(data)
                    writer.report_alive(next_within=math.inf)
            except PortError as error:
                failures.append(error)
                port.interrupt()

        self._outbox = queue.Queue()
        writer = Worker("link-writer", write_all)
        self._writer = writer
        writer.start()
        self._port = port
        try:
            while not (failures or self._closed.is_set()):
                self._thread.report_alive()
                if data := port.read(_READ_TIMEOUT):
                    self._on_data(data)
        except PortError as error:
            failures.append(error)
        finally:
            self._thread.report_alive(next_within=SLOWEST_OPEN)
            self._port = None
            self._outbox.put(None)  # tells the writer to stop
            port.interrupt()
            writer.join(WRITE_TIMEOUT)
            port.close()
        if failures:
            raise failures[0]
