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
from appledial_firmware.logic.describing import describe
from appledial_firmware.logic.knob import HOLD, Edge
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import Widget
from appledial_firmware.loop.real_time import JOIN_TIMEOUT, RealTimeLoop
from appledial_firmware.protocol import CCW, CW
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.sim.reading import ReadableDial
from appledial_firmware.watchdog import Worker
from appledial_languages import ENGLISH, Language

CLICK_SECONDS = 0.01
SHORTEST_PUSH = 0.05
"""Seconds that the button stays down, or up, at the least. A key on a keyboard can go down and up
so quickly that the debouncing would take it for a glitch."""
MAX_QUEUED = 256
"""The most moves that may wait their turn. A move is a click, or the button going down or up."""
_SETTLE_TIMEOUT = 5.0


class Snapshot(Struct, frozen=True):
    """What the simulated panel shows at one moment."""

    pixels: bytes
    """128 by 64 as the holder sees them, in rows, with the leftmost pixel in the highest bit."""
    text: str
    secret: bool
    """Whether any part of a secret prompt, such as a reel's face or arrow, may be in the pixels."""
    brightness: float


class LiveDial(ReadableDial):
    """A simulated dial with a real port, for use in another program.

    `turn`, `button`, `press` and `hold` return at once, and a thread acts them out in order.
    `prompt`, `selected` and `text` wait for those moves, and `snapshot` never waits.
    `on_change` is called, on any thread, when there is a new snapshot.
    """

    def __init__(
        self,
        link: str = "listen://127.0.0.1:0",
        on_change: Callable[[], object] | None = None,
        *,
        settings: Settings | None = None,
        can_power_off: bool = False,
        settings_fault: str = "",
        language: Language = ENGLISH,
    ) -> None:
        settings = settings or Settings()
        self.board = SimulatedBoard(settings, time.perf_counter)
        self.loop = RealTimeLoop(
            self.board,
            settings,
            link,
            can_power_off=can_power_off,
            settings_fault=settings_fault,
            language=language,
            on_frame=self._on_frame,
        )
        self.url = self.loop.url
        self._on_change = on_change
        self._has_keys = settings.has_keys
        self._shown: View | None = None
        dark = bytes(WIDTH * HEIGHT // 8)
        self._snapshot = Snapshot(pixels=dark, text="", secret=False, brightness=0.0)
        self._moves: queue.Queue[Callable[[], None] | None] = queue.Queue()
        self._button_down = False
        self._lock = threading.Lock()
        self._hand_thread = Worker("hand", self._run_moves)
        """Plays the part of the hand on the knob, by making the queued moves."""

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def start(self) -> None:
        self.loop.start()
        self._hand_thread.start()

    def check(self) -> None:
        """Call this at least once a second. It raises `ThreadFailed` if the dial is dead."""
        self.loop.check()
        self._hand_thread.check(self.board.clock())

    def close(self) -> None:
        self._on_change = None
        with suppress(queue.Empty):  # drop the moves that have not been made
            while True:
                self._moves.get_nowait()
                self._moves.task_done()
        if self._hand_thread.is_alive():
            self._moves.put(None)
            self._hand_thread.join(JOIN_TIMEOUT)
        self.loop.close()

    def snapshot(self) -> Snapshot:
        return self._snapshot

    def turn(self, clicks: int) -> None:
        """Negative clicks are counterclockwise. Clicks past the queue's limit are dropped."""
        direction = CW if clicks > 0 else CCW
        for _ in range(min(abs(clicks), MAX_QUEUED - self._moves.qsize())):
            self._moves.put(partial(self._click, direction))

    def button(self, down: bool) -> None:
        self._queue_button(down, SHORTEST_PUSH)

    def press(self) -> None:
        self.button(True)
        self.button(False)

    def hold(self) -> None:
        self._queue_button(True, HOLD + 2 * SHORTEST_PUSH)
        self.button(False)

    def settle(self, guards: bool = True) -> None:
        """Block until the queued moves are done and drawn.

        With `guards`, also wait until the screen takes input again.
        """
        self._moves.join()
        give_up = time.perf_counter() + _SETTLE_TIMEOUT
        time.sleep(SHORTEST_PUSH)  # for the host's reply
        while time.perf_counter() < give_up:
            if self._is_drawn() and (not guards or time.perf_counter() >= self.loop.ready_at):
                return
            time.sleep(CLICK_SECONDS)

    def _current_widget(self) -> Widget | None:
        self._catch_up()
        return self.loop.widget

    def _shown_view(self) -> View | None:
        self._catch_up()
        return self._shown

    def _catch_up(self) -> None:
        if self._hand_thread.is_alive():
            self.settle(guards=False)

    def _is_drawn(self) -> bool:
        """Whether the newest view is on the panel, or cannot be because the panel has failed."""
        if self.loop.display.fault:
            return True
        return self._snapshot.text == describe(self.loop.view)

    def _queue_button(self, down: bool, seconds: float) -> None:
        with self._lock:
            if down == self._button_down:
                return
            # Only a push is ever dropped, so a full queue cannot leave the button held.
            if down and self._moves.qsize() >= MAX_QUEUED:
                return
            self._button_down = down
            self._moves.put(partial(self._move_button, down, seconds))

    def _run_moves(self) -> None:
        self._hand_thread.report_alive(next_within=math.inf)
        for move in iter(self._moves.get, None):
            self._hand_thread.report_alive()
            move()
            self._hand_thread.report_alive(next_within=math.inf)
            self._moves.task_done()
        self._moves.task_done()

    def _click(self, direction: int) -> None:
        if self._has_keys:
            self._play(self.board.key_edges(direction, True, 0), SHORTEST_PUSH)
            self._play(self.board.key_edges(direction, False, 0), SHORTEST_PUSH)
        else:
            self._play(self.board.click_edges(direction, 0, CLICK_SECONDS), CLICK_SECONDS)

    def _move_button(self, down: bool, seconds: float) -> None:
        self._play(self.board.button_edges(down, 0), seconds)

    def _play(self, edges: Iterable[Edge], pause: float) -> None:
        """Drive the edges in one burst, and then pause.

        On a busy PC, a sleep between two bounces could outlast the debouncing.
        """
        for _, line, level in edges:
            self.board.drive((time.perf_counter(), line, level))
        time.sleep(pause)

    def _on_frame(self) -> None:
        """Take a snapshot. This is called between frames, so its pixels and its text agree."""
        display = self.loop.display
        oled = self.board.oled
        self._shown = display.shown
        if view := self._shown:
            text = describe(view)
            brightness = view.brightness
        else:  # the last frame did not reach the panel whole
            text = ""
            brightness = 1.0 if oled.on else 0.0
        before = self._snapshot
        self._snapshot = Snapshot(oled.picture().tobytes(), text, display.secret, brightness)
        on_change = self._on_change  # read once, since `close` may clear it on another thread
        if on_change and self._snapshot != before:
            on_change()
