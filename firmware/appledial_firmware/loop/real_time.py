"""Runs the dial in real time: a thread for the `Stepper`, one for the panel, and the link's pump.

Each thread sleeps until an edge, some bytes, a new view or its own next deadline.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable

from appledial_firmware.drivers.board import Board
from appledial_firmware.frames import MAX_FRAME
from appledial_firmware.link.listener import SCHEME, AcceptTimeout, Listener
from appledial_firmware.link.ports import PortError, open_port
from appledial_firmware.link.pump import Pump
from appledial_firmware.logic.widget import Widget
from appledial_firmware.loop.display import Display
from appledial_firmware.loop.stepper import Stepper
from appledial_firmware.settings import Settings
from appledial_firmware.watchdog import Worker
from appledial_languages import ENGLISH, Language

log = logging.getLogger(__name__)

MAX_BACKLOG = 8 * MAX_FRAME
"""The most bytes from one connection that may wait for the stepper."""
JOIN_TIMEOUT = 2.0
"""Seconds for a thread to end, after which it is taken for stuck and left behind."""


class _Inbox:
    """Passes bytes from the link's thread to the stepper's. None marks where the port failed.

    The bytes between two failures are joined into one chunk. If the stepper falls behind, the
    oldest bytes and the oldest chunks are dropped.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._chunks: deque[bytearray | None] = deque(maxlen=8)

    def put(self, data: bytes) -> None:
        with self._lock:
            last = self._chunks[-1] if self._chunks else None
            if last is None:
                self._chunks.append(bytearray(data))
            else:
                last.extend(data)
                del last[:-MAX_BACKLOG]

    def mark_port_failure(self) -> None:
        with self._lock:
            self._chunks.append(None)

    def take(self) -> list[bytearray | None]:
        with self._lock:
            chunks = list(self._chunks)
            self._chunks.clear()
        return chunks


class RealTimeLoop:
    def __init__(
        self,
        board: Board,
        settings: Settings,
        link: str,
        *,
        can_power_off: bool = False,
        settings_fault: str = "",
        language: Language = ENGLISH,
        on_frame: Callable[[], None] = lambda: None,
    ) -> None:
        """Raises a `PortError` if `link` is a `listen://` address that cannot be listened on."""
        self._clock = board.clock
        self._can_power_off = can_power_off
        self._wake_stepper = threading.Event()
        self._wake_panel = threading.Event()
        self._inbox = _Inbox()
        self._last_logged_error = ""

        self._listener: Listener | None = None
        if link.startswith(SCHEME):
            self._listener = Listener(link)
            self.url = self._listener.url
            self._pump = Pump(self._listener.accept, self._on_data, self._on_error, reopen_delay=0)
        else:
            self.url = link
            self._pump = Pump(lambda: open_port(link), self._on_data, self._on_error)

        self.display = Display(board, settings, on_frame)
        self._stepper = Stepper(
            board,
            settings,
            can_power_off=can_power_off,
            settings_fault=settings_fault,
            language=language,
            wake=self._wake_stepper.set,
        )
        self.view = self._stepper.machine.view(self._clock())
        """The newest view. Any that the panel was too slow for are never drawn."""
        self.ready_at = self._clock()
        """When the screen will next take input."""
        self.stopped = threading.Event()
        # If one thread dies, the other stops at once. Carrying on until the next check could
        # leave a secret showing.
        self._panel_thread = Worker("panel", self._run_panel, on_death=self.stop)
        self._stepper_thread = Worker("stepper", self._run_stepper, on_death=self.stop)

    @property
    def widget(self) -> Widget | None:
        """The host's latest prompt with its selection. Other threads may only read it."""
        return self._stepper.machine.widget

    @property
    def language(self) -> Language:
        return self._stepper.machine.language

    def start(self) -> None:
        # The first screen is drawn before the first step, which imports the slow gpiozero.
        self.display.update(self.view, self._clock())
        self._stepper.step()  # opens the pins, so that no edge after this call is missed
        self._panel_thread.start()
        self._stepper_thread.start()
        self._pump.start()

    def check(self) -> None:
        """Call this at least once a second. It raises `ThreadFailed` if the dial is dead."""
        for part in (self._panel_thread, self._stepper_thread, self._pump):
            part.check(self._clock())

    def close(self) -> None:
        self.stop()
        if _join(self._panel_thread):  # the panel first, since it may show a secret
            powering_off = self._stepper.machine.powering_off
            self.display.close(self._can_power_off, powering_off, self.language)
        if self._listener:
            self._listener.interrupt()
        self._pump.close()
        if self._listener:
            self._listener.close()
        if _join(self._stepper_thread):
            self._stepper.close()

    def stop(self) -> None:
        """From any thread, end the work and set `stopped`. `close` must still be called."""
        self.stopped.set()
        self._wake_stepper.set()
        self._wake_panel.set()

    def _run_stepper(self) -> None:
        machine = self._stepper.machine
        while not self.stopped.is_set():
            self._stepper_thread.report_alive()
            machine.panel_fault = self.display.fault
            self._pump.send(self._stepper.step())
            for data in self._inbox.take():
                if data is None:
                    machine.hang_up()
                else:
                    self._pump.send(self._stepper.step(bytes(data)))
            now = self._clock()
            self.ready_at = machine.ready_at(now)
            view = machine.view(now)
            if view != self.view:
                self.view = view
                self._wake_panel.set()
            self._sleep(self._wake_stepper, min(self._stepper.deadline, machine.changes_at(now)))

    def _run_panel(self) -> None:
        while not self.stopped.is_set():
            self._panel_thread.report_alive()
            self.display.update(self.view, self._clock())
            self.display.refresh(self._clock())  # one piece, so that a click never waits long
            self._sleep(self._wake_panel, self.display.deadline)

    def _sleep(self, wake: threading.Event, until: float) -> None:
        wake.wait(max(0.0, until - self._clock()))
        wake.clear()

    def _on_data(self, data: bytes) -> None:
        self._last_logged_error = ""
        self._inbox.put(data)
        self._wake_stepper.set()

    def _on_error(self, error: PortError) -> None:
        if isinstance(error, AcceptTimeout):  # no host has connected yet, which is not a fault
            return
        if str(error) != self._last_logged_error:
            self._last_logged_error = str(error)
            log.info("%s", error)
        self._inbox.mark_port_failure()
        self._wake_stepper.set()


def _join(thread: Worker) -> bool:
    """Give the thread time to end, and return whether it has."""
    if thread.is_alive():
        thread.join(JOIN_TIMEOUT)
    return not thread.is_alive()
