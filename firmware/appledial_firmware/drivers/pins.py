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
from appledial_firmware.logic.knob import BUTTON, Edge, Levels
from appledial_firmware.settings import Settings

BUTTON_CHECK_AFTER = 0.1


class Pins:
    def __init__(self, board: Board, settings: Settings, wake: Callable[[], None]) -> None:
        self._clock, self._wake = board.clock, wake
        self._queue: deque[tuple[float, float, int, int]] = deque(maxlen=100_000)
        self._offset = math.inf
        self._last_ticks = self._last_time = self._button_moved = -math.inf
        # gpiozero holds callbacks weakly.
        self._callbacks = [self._callback(line) for line in range(3)]
        numbers = [settings.pin_a, settings.pin_b, settings.pin_button]
        if settings.reversed:
            numbers[:2] = numbers[1::-1]

        self._factory = board.pin_factory(settings)
        self._inputs: list[Any] = []
        self._buzzer: Any = None
        number = numbers[0]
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
            raise Fault(_explain(number, error)) from error
        self.levels: Levels = (a, b, button)
        """As they were at the start."""
        self._button = button

    def _callback(self, line: int) -> Callable[[float, int], None]:
        def changed(ticks: float, level: int) -> None:
            self._queue.append((self._clock(), ticks, line, level))
            self._wake()

        return changed

    def drain(self) -> list[Edge]:
        """The edges since the last call, in order, timed on the board's clock."""
        edges: list[Edge] = []
        while self._queue:
            arrived, ticks, line, level = self._queue.popleft()
            if level > 1:  # lgpio's watchdog, not an edge
                continue
            edges.append((self._time(arrived, ticks), line, int(level)))
            if line == BUTTON:
                self._button, self._button_moved = int(level), arrived
        now = self._clock()
        # Were a release lost, the knob would count as pushed, and be dead, until the next one.
        stale = not self._button and now > self._button_moved + BUTTON_CHECK_AFTER
        if stale and self._inputs[BUTTON].state:
            self._button, self._last_time = 1, max(now, self._last_time)
            edges.append((self._last_time, BUTTON, 1))
        return edges

    def _time(self, arrived: float, ticks: float) -> float:
        """The kernel's timestamps are exact even when callbacks run late, but their origin is
        unstated and may jump. The edge that reached us soonest tells the origin best."""
        if ticks != self._last_ticks:
            delay = arrived - ticks
            if not self._offset <= delay < self._offset + 2:
                self._offset = delay
            self._last_ticks = ticks
            self._last_time = max(ticks + self._offset, math.nextafter(self._last_time, math.inf))
        return self._last_time

    def tone(self, hertz: int) -> None:
        """Sound the buzzer, if there is one. 0 is silence, with software PWM stopped."""
        if self._buzzer and hertz:
            self._buzzer.frequency = hertz
            self._buzzer.state = 0.5
        elif self._buzzer:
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
        self._factory.pins.clear()  # shared by all real factories, so a retry would inherit them


def _explain(number: int, error: Exception) -> str:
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
