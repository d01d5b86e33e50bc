"""The firmware on its real threads, in real time, on the simulated board."""

import math
import queue
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Self

from msgspec import Struct

from appledial_firmware.drivers.panel import HEIGHT, WIDTH
from appledial_firmware.logic.knob import HOLD, Edge
from appledial_firmware.logic.view import describe
from appledial_firmware.loop.real_time import LAST_ROUND, RealTimeLoop
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.watchdog import Worker

CLICK = 0.01
SHORTEST_PUSH = 0.05
"""A key can go down and up quicker than any finger on a switch, which would count as a glitch."""
MAX_QUEUED = 256


class Snapshot(Struct, frozen=True):
    pixels: bytes
    """128 by 64 as the holder sees them, in rows, with the leftmost pixel in the highest bit."""
    text: str
    secret: bool
    """Some part of a secret, or of what tells a spin's direction, may be in the pixels."""
    brightness: float


class LiveDial:
    """`turn`, `button`, `press` and `hold` return at once, and are acted out in order."""

    def __init__(
        self,
        link: str = "listen://127.0.0.1:0",
        on_change: Callable[[], object] | None = None,
        *,
        settings: Settings | None = None,
        can_power_off: bool = False,
        settings_fault: str = "",
    ) -> None:
        settings = settings or Settings()
        self.board = SimulatedBoard(settings, time.perf_counter)
        self.loop = RealTimeLoop(
            self.board,
            settings,
            link,
            can_power_off=can_power_off,
            settings_fault=settings_fault,
            on_frame=self._on_frame,
        )
        self.url = self.loop.url
        self._on_change = on_change
        self._snapshot = Snapshot(bytes(WIDTH * HEIGHT // 8), "", False, 0.0)
        self._moves: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._down = False
        self._lock = threading.Lock()
        self._hand = Worker("hand", self._act)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self) -> None:
        self.loop.start()
        self._hand.start()

    def check(self) -> None:
        """Call this at least once a second. It raises `ThreadFailed` if the dial is dead."""
        self.loop.check()
        self._hand.check(self.board.clock())

    def close(self) -> None:
        self._on_change = None
        with suppress(queue.Empty):
            while True:
                self._moves.get_nowait()
                self._moves.task_done()
        if self._hand.is_alive():
            self._moves.put(None)
            self._hand.join(LAST_ROUND)
        self.loop.close()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def turn(self, clicks: int) -> None:
        """Negative is counterclockwise. Clicks past the queue's limit are dropped."""
        for _ in range(min(abs(clicks), MAX_QUEUED - self._moves.qsize())):
            self._moves.put(partial(self._click, 1 if clicks > 0 else -1))

    def button(self, down: bool) -> None:
        self._queue_button(down, SHORTEST_PUSH)

    def press(self) -> None:
        self.button(True)
        self.button(False)

    def hold(self) -> None:
        self._queue_button(True, HOLD + 2 * SHORTEST_PUSH)
        self.button(False)

    def settle(self, guards: bool = True) -> None:
        """Block until the queued moves are done and drawn and, with `guards`, until the screen
        takes input."""
        self._moves.join()
        give_up = time.perf_counter() + 5
        time.sleep(SHORTEST_PUSH)  # for the host's reply
        while (now := time.perf_counter()) < give_up:
            drawn = self.loop.display.fault or self._snapshot.text == describe(self.loop.view)
            if drawn and not (guards and now < self.loop.ready_at):
                return
            time.sleep(CLICK)

    def _queue_button(self, down: bool, seconds: float) -> None:
        with self._lock:
            # A release always has room, so a full queue cannot leave the button held.
            if down != self._down and not (down and self._moves.qsize() >= MAX_QUEUED):
                self._down = down
                self._moves.put(partial(self._push, down, seconds))

    def _act(self) -> None:
        self._hand.beat(math.inf)
        for move in iter(self._moves.get, None):
            self._hand.beat()
            move()
            self._hand.beat(math.inf)
            self._moves.task_done()
        self._moves.task_done()

    def _click(self, direction: int) -> None:
        self._play(self.board.click_edges(direction, 0, CLICK), CLICK)

    def _push(self, down: bool, seconds: float) -> None:
        self._play(self.board.button_edges(down, 0), seconds)

    def _play(self, edges: Iterable[Edge], pause: float) -> None:
        """In one burst: on a busy PC, a sleep between two bounces could outlast the debouncing."""
        for _, line, level in edges:
            self.board.drive((time.perf_counter(), line, level))
        time.sleep(pause)

    def _on_frame(self) -> None:
        """Called between frames, so the pixels and their label belong together."""
        display, oled = self.loop.display, self.board.oled
        view = display.shown
        before = self._snapshot
        self._snapshot = Snapshot(
            pixels=oled.picture().tobytes(),
            text=describe(view) if view else "",
            secret=display.secret,
            brightness=view.brightness if view else float(oled.on),
        )
        if (on_change := self._on_change) and self._snapshot != before:
            on_change()
