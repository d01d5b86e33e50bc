"""The knob's three lines and the buzzer, through gpiozero.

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
from appledial_firmware.errors import Fault
from appledial_firmware.logic.knob import BUTTON, A, B, Edge, Levels
from appledial_firmware.settings import Settings

BUTTON_CHECK_AFTER = 0.1
"""Seconds after its last edge at which a button that seems to be down is read directly."""
_LONGEST_CALLBACK_DELAY = 2.0
"""A callback that seems more seconds late than this means that the kernel's clock has jumped."""


class Pins:
    """The open pins. `wake` is called, on any thread, each time an edge is queued for `drain`."""

    def __init__(self, board: Board, settings: Settings, wake: Callable[[], None]) -> None:
        self._clock = board.clock
        self._wake = wake
        self._queue: deque[tuple[float, float, int, int]] = deque(maxlen=100_000)
        """For each edge: when its callback ran, the kernel's timestamp, the line and the level."""
        self._clock_offset = math.inf
        """What to add to a timestamp of the kernel's to get a time on the board's clock."""
        # The latest edge, as the kernel timed it and on the board's clock.
        self._last_ticks = -math.inf
        self._last_time = -math.inf
        self._button_moved_at = -math.inf
        # Kept here, because gpiozero holds only weak references to callbacks.
        self._callbacks = [self._make_callback(line) for line in (A, B, BUTTON)]
        numbers = knob_pin_numbers(settings)

        self._factory = board.pin_factory(settings)
        self._inputs: list[Any] = []
        self._buzzer: Any = None
        number = numbers[0]  # the pin that is being opened, for the error message
        try:
            for number, callback in zip(numbers, self._callbacks, strict=True):
                pin = self._factory.pin(number)
                self._inputs.append(pin)
                pin.input_with_pull("up")
                pin.edges = "both"
                pin.when_changed = callback
            if settings.pin_buzzer is not None:
                number = settings.pin_buzzer
                self._buzzer = self._factory.pin(number)
                self._buzzer.output_with_state(0)
            a, b, button = (int(pin.state) for pin in self._inputs)
        except Exception as error:  # each library has exception types of its own
            self.close()
            raise Fault(_explain_pin_error(number, error)) from error
        self.levels: Levels = (a, b, button)
        """The levels that the lines had when the pins were opened."""
        self._button_level = button

    def _make_callback(self, line: int) -> Callable[[float, int], None]:
        def changed(ticks: float, level: int) -> None:
            self._queue.append((self._clock(), ticks, line, level))
            self._wake()

        return changed

    def drain(self) -> list[Edge]:
        """The edges since the last call, in order, timed on the board's clock."""
        edges: list[Edge] = []
        while self._queue:
            arrived, ticks, line, level = self._queue.popleft()
            if level > 1:  # not an edge, but lgpio's report that a pin's watchdog timed out
                continue
            edges.append((self._board_time(arrived, ticks), line, int(level)))
            if line == BUTTON:
                self._button_level = int(level)
                self._button_moved_at = arrived
        now = self._clock()
        if self._missed_a_release(now):
            # Otherwise the button would count as down, and clicks be dropped, until the next push.
            self._button_level = 1
            self._last_time = max(now, self._last_time)
            edges.append((self._last_time, BUTTON, 1))
        return edges

    def _missed_a_release(self, now: float) -> bool:
        """Whether the button's last edge said "down", a while ago, and yet its pin reads "up"."""
        if self._button_level == 1 or now <= self._button_moved_at + BUTTON_CHECK_AFTER:
            return False
        return bool(self._inputs[BUTTON].state)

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
            for pin in self._inputs:
                pin.when_changed = None
        with suppress(Exception):
            self._factory.close()
        # gpiozero's real factories share one cache of pins, so a retry would get these closed ones.
        self._factory.pins.clear()


def knob_pin_numbers(settings: Settings) -> list[int]:
    """The BCM numbers of the lines A, B and BUTTON, in that order."""
    if settings.reversed:
        return [settings.pin_b, settings.pin_a, settings.pin_button]
    return [settings.pin_a, settings.pin_b, settings.pin_button]


def _explain_pin_error(number: int, error: Exception) -> str:
    text = str(error).strip("'")
    if "edge detection" in text:
        return (
            f"RPi.GPIO cannot watch GPIO{number} on kernel 6.6 or later. "
            'Set gpio = "lgpio", or replace RPi.GPIO with python3-rpi-lgpio.'
        )
    if "busy" in text.lower() or "in use" in text:
        return (
            f"GPIO{number} is in use. Stop the other program "
            "(`sudo systemctl stop appledial-firmware`), or choose another pin."
        )
    if "No access" in text:
        return "No permission to use the pins. Run `sudo usermod -aG gpio $USER` and log in again."
    return f'Cannot open GPIO{number} ({text}). Check the pin numbers, and set gpio = "lgpio".'
