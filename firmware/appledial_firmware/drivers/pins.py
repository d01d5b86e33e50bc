"""The knob's three lines and the buzzer, through gpiozero.

With keys in place of the encoder, line A is the left key and line B the right one. A joystick's up
and down are joined to those two lines, as if they were wired in parallel.

lgpio runs every callback on one thread, where an exception ends all input and a slow callback
delays every pin. So a callback only queues its edge.

The pins are used directly, without gpiozero's devices. A discarded device takes the factory's lock
when it is collected, which deadlocks if that happens while a pin is being opened again.
"""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.gpio import pin_fault
from appledial_firmware.logic.knob import BUTTON, A, B, Edge, Levels
from appledial_firmware.settings import Settings

SWITCH_CHECK_AFTER = 0.1
"""Seconds after its last edge at which a button or key that seems to be down is read directly."""
_LONGEST_CALLBACK_DELAY = 2.0
"""A callback that seems more seconds late than this means that the kernel's clock has jumped."""


class _Input:
    """One input pin, and what its edges have said so far."""

    def __init__(self, pin: Any, line: int) -> None:
        self.pin = pin
        self.line = line
        self.level = 1
        self.moved_at = -math.inf
        self.callback: Callable[[float, int], None] | None = None
        """Kept here, because gpiozero holds only weak references to callbacks."""


class Pins:
    """The open pins. `wake` is called, on any thread, each time an edge is queued for `drain`."""

    def __init__(self, board: Board, settings: Settings, wake: Callable[[], None]) -> None:
        self._clock = board.clock
        self._wake = wake
        self._queue: deque[tuple[float, float, _Input, int]] = deque(maxlen=100_000)
        """For each edge: when its callback ran, the kernel's timestamp, the pin and the level."""
        self._clock_offset = math.inf
        """What to add to a timestamp of the kernel's to get a time on the board's clock."""
        # The latest edge, as the kernel timed it and on the board's clock.
        self._last_ticks = -math.inf
        self._last_time = -math.inf

        self.lines = input_lines(settings)
        self._gpio = board.gpio
        factory = self._gpio.acquire(settings)
        self._inputs: list[_Input] = []
        self._buzzer: Any = None
        number = 0  # the pin that is being opened, for the error message
        try:
            for number, line in self.lines.items():
                self._watch(_Input(factory.pin(number), line))
            if settings.pin_buzzer is not None:
                number = settings.pin_buzzer
                self._buzzer = factory.pin(number)
                self._buzzer.output_with_state(0)
        except Exception as error:  # each library has exception types of its own
            self.close()
            raise pin_fault(number, error) from error
        self._switches = [each for each in self._inputs if settings.has_keys or each.line == BUTTON]
        """The inputs that a spring returns to 1, which an encoder's are not."""
        self.levels: Levels = (self._level_of(A), self._level_of(B), self._level_of(BUTTON))
        """The levels that the lines had when the pins were opened."""

    def _watch(self, source: _Input) -> None:
        def changed(ticks: float, level: int) -> None:
            self._queue.append((self._clock(), ticks, source, level))
            self._wake()

        self._inputs.append(source)
        source.callback = changed
        source.pin.input_with_pull("up")
        source.pin.edges = "both"
        source.pin.when_changed = changed
        source.level = int(source.pin.state)

    def _level_of(self, line: int) -> int:
        """0 if any of the line's pins is closed to ground."""
        return min(source.level for source in self._inputs if source.line == line)

    def drain(self) -> list[Edge]:
        """The edges since the last call, in order, timed on the board's clock."""
        edges: list[Edge] = []
        while self._queue:
            arrived, ticks, source, level = self._queue.popleft()
            if level > 1:  # not an edge, but lgpio's report that a pin's watchdog timed out
                continue
            source.level = int(level)
            source.moved_at = arrived
            time = self._board_time(arrived, ticks)
            edges.append((time, source.line, self._level_of(source.line)))
        now = self._clock()
        for switch in self._switches:
            if _missed_a_release(switch, now):
                # Otherwise it would count as down, and clicks be dropped, until its next push.
                switch.level = 1
                self._last_time = max(now, self._last_time)
                edges.append((self._last_time, switch.line, self._level_of(switch.line)))
        return edges

    def _board_time(self, arrived: float, ticks: float) -> float:
        """Convert the kernel's timestamp of an edge to the board's clock.

        The kernel's timestamps are exact even when callbacks run late, but their origin is unstated
        and may jump. The edge that reached us soonest is the best guide to the origin.
        """
        if ticks == self._last_ticks:  # `Knob` takes edges with one time as one change
            return self._last_time
        offset = arrived - ticks
        sooner_than_any = offset < self._clock_offset
        origin_jumped = offset >= self._clock_offset + _LONGEST_CALLBACK_DELAY
        if sooner_than_any or origin_jumped:
            self._clock_offset = offset
        # A new offset must not put this edge at or before the last one.
        earliest = math.nextafter(self._last_time, math.inf)
        self._last_ticks = ticks
        self._last_time = max(ticks + self._clock_offset, earliest)
        return self._last_time

    def tone(self, hertz: int) -> None:
        """Sound the buzzer, if there is one. 0 is silence, with software PWM stopped."""
        if not self._buzzer:
            return
        if hertz:
            self._buzzer.frequency = hertz
            self._buzzer.state = 0.5  # the duty cycle of a square wave
        else:
            self._buzzer.state = 0
            self._buzzer.frequency = None

    def close(self) -> None:
        # A pin that failed to open may also fail to close.
        with suppress(Exception):
            self.tone(0)
            for source in self._inputs:
                source.pin.when_changed = None
        self._gpio.release()


def _missed_a_release(switch: _Input, now: float) -> bool:
    """Whether a switch's last edge said "down", a while ago, and yet its pin reads "up"."""
    if switch.level == 1 or now <= switch.moved_at + SWITCH_CHECK_AFTER:
        return False
    return bool(switch.pin.state)


def input_lines(settings: Settings) -> dict[int, int]:
    """For the BCM number of each input, its line."""
    a, b = (B, A) if settings.swaps_directions else (A, B)
    if not settings.has_keys:
        return {settings.pin_a: a, settings.pin_b: b, settings.pin_button: BUTTON}
    wired = (
        (settings.pin_left, a),
        (settings.pin_right, b),
        (settings.pin_button, BUTTON),
        (settings.pin_up, a),
        (settings.pin_down, b),
    )
    return {number: line for number, line in wired if number is not None}
