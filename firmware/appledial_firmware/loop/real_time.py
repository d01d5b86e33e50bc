"""Runs the dial in real time: a thread for the `Stepper`, one for the panel, and the link's pump.

Nothing polls. Each thread sleeps until an edge, some bytes, a new view or its own next deadline.
"""

import logging
import threading
from collections import deque
from collections.abc import Callable

from appledial_firmware.drivers.board import Board
from appledial_firmware.frames import MAX_FRAME
from appledial_firmware.link.listener import SCHEME, Listener, NobodyCame
from appledial_firmware.link.ports import PortError, Pump, open_port
from appledial_firmware.loop.display import Display
from appledial_firmware.loop.stepper import Stepper
from appledial_firmware.settings import Settings
from appledial_firmware.watchdog import Worker

log = logging.getLogger(__name__)

MAX_BACKLOG = 8 * MAX_FRAME
LAST_ROUND = 2.0
"""Seconds for a thread to end, after which it is taken for stuck and left behind."""


class _Inbox:
    """Bytes from the host, and None where the port failed. A flood pushes out the oldest."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._runs: deque[bytearray | None] = deque(maxlen=8)

    def put(self, data: bytes | None) -> None:
        with self._lock:
            if data and self._runs and (run := self._runs[-1]) is not None:
                run += data
                del run[:-MAX_BACKLOG]
            else:
                self._runs.append(None if data is None else bytearray(data))

    def take(self) -> list[bytearray | None]:
        with self._lock:
            runs = list(self._runs)
            self._runs.clear()
        return runs


class RealTimeLoop:
    def __init__(
        self,
        board: Board,
        settings: Settings,
        link: str,
        *,
        can_power_off: bool = False,
        settings_fault: str = "",
        on_frame: Callable[[], None] = lambda: None,
    ) -> None:
        """Raises a `PortError` if `link` is a `listen://` address that cannot be had."""
        self._clock, self._can_power_off = board.clock, can_power_off
        self._stepper_wakes, self._panel_wakes = threading.Event(), threading.Event()
        self._inbox = _Inbox()
        self._link_fault = ""

        self._listener = Listener(link) if link.startswith(SCHEME) else None
        self.url = self._listener.url if self._listener else link
        if self._listener:
            self._pump = Pump(self._listener.accept, self._on_data, self._on_error, reopen_delay=0)
        else:
            self._pump = Pump(lambda: open_port(link), self._on_data, self._on_error)

        self.display = Display(board, settings, on_frame)
        self._stepper = Stepper(
            board,
            settings,
            can_power_off=can_power_off,
            settings_fault=settings_fault,
            wake=self._stepper_wakes.set,
        )
        self.view = self._stepper.machine.view(self._clock())
        """The newest view. Any that the panel was too slow for are never drawn."""
        self.ready_at = self._clock()
        self.stopped = threading.Event()
        # Half a dial must not carry on until the next check: it could leave a secret showing.
        self._drawing = Worker("panel", self._draw, on_death=self.stop)
        self._stepping = Worker("stepper", self._step, on_death=self.stop)

    def start(self) -> None:
        self.display.update(self.view, self._clock())  # before gpiozero, the slowest import
        self._stepper.step()  # opens the pins, so that no edge after this call is missed
        self._drawing.start()
        self._stepping.start()
        self._pump.start()

    def check(self) -> None:
        """Call this at least once a second. It raises `ThreadFailed` if the dial is dead."""
        for part in (self._drawing, self._stepping, self._pump):
            part.check(self._clock())

    def close(self) -> None:
        self.stop()
        if _ended(self._drawing):  # first, since it may show a secret
            self.display.close(self._can_power_off, self._stepper.machine.powering_off)
        if self._listener:
            self._listener.interrupt()
        self._pump.close()
        if self._listener:
            self._listener.close()
        if _ended(self._stepping):
            self._stepper.close()

    def stop(self) -> None:
        """From any thread, end the work and set `stopped`. `close` must still be called."""
        self.stopped.set()
        self._stepper_wakes.set()
        self._panel_wakes.set()

    def _step(self) -> None:
        machine = self._stepper.machine
        while not self.stopped.is_set():
            self._stepping.beat()
            machine.panel_fault = self.display.fault
            self._pump.send(self._stepper.step())
            for data in self._inbox.take():
                if data is None:
                    machine.hang_up()
                else:
                    self._pump.send(self._stepper.step(bytes(data)))
            now = self._clock()
            self.ready_at = machine.ready_at(now)
            if (view := machine.view(now)) != self.view:
                self.view = view
                self._panel_wakes.set()
            self._sleep(self._stepper_wakes, min(self._stepper.deadline, machine.changes_at(now)))

    def _draw(self) -> None:
        while not self.stopped.is_set():
            self._drawing.beat()
            self.display.update(self.view, self._clock())
            self.display.refresh(self._clock())  # one piece, so that a click never waits long
            self._sleep(self._panel_wakes, self.display.deadline)

    def _sleep(self, wakes: threading.Event, until: float) -> None:
        wakes.wait(max(0.0, until - self._clock()))
        wakes.clear()

    def _on_data(self, data: bytes) -> None:
        self._link_fault = ""
        self._inbox.put(data)
        self._stepper_wakes.set()

    def _on_error(self, error: PortError) -> None:
        if isinstance(error, NobodyCame):
            return
        if str(error) != self._link_fault:
            self._link_fault = str(error)
            log.info("%s", error)
        self._inbox.put(None)
        self._stepper_wakes.set()


def _ended(thread: Worker) -> bool:
    if thread.is_alive():
        thread.join(LAST_ROUND)
    return not thread.is_alive()
