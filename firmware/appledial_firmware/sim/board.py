"""The simulated board: a knob on gpiozero's mock pins, a panel on a bus, and a supply."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from appledial_firmware.drivers.board import Bus
from appledial_firmware.drivers.pins import knob_pin_numbers
from appledial_firmware.logic.knob import BUTTON, CYCLE, A, B, Edge
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled, SimulatedBus

BOUNCE = 0.002
"""The most seconds for which a contact chatters, as on a Bourns PEC11R."""


class SimulatedBoard:
    """A `Board` with no hardware.

    `parts` says what is really fitted and how it is wired. The firmware's own settings may differ.
    """

    def __init__(self, parts: Settings, clock: Callable[[], float], seed: int = 0) -> None:
        self._clock = clock
        self.oled = Oled(parts.panel, parts.upside_down)
        self.bus = SimulatedBus(self.oled, parts.i2c_address)
        self.supply_sags = False
        self.powered_off = False
        self._factory: Any = None
        self._parts = parts
        self._pin_numbers = knob_pin_numbers(parts)
        self._pins: list[Any] = []
        self._levels = [1, 1, 1]
        self._phase = 0
        self._chatter = random.Random(seed)

    # What the firmware sees.

    def clock(self) -> float:
        return self._clock()

    def pin_factory(self, settings: Settings) -> Any:
        # gpiozero is slow to import, so it waits until after the first frame, as on a Pi.
        from appledial_firmware.sim.pins import mock_factory

        self._factory = mock_factory()
        self._pins = [self._factory.pin(number) for number in self._pin_numbers]
        for pin, level in zip(self._pins, self._levels, strict=True):
            pin.drive(level, self.clock())
        return self._factory

    def open_bus(self, number: int) -> Bus:
        return self.bus

    def low_voltage(self) -> bool:
        return self.supply_sags

    def power_off(self) -> None:
        self.powered_off = True

    def is_shutting_down(self) -> bool:
        return self.powered_off

    # What a person hears and does.

    @property
    def tone(self) -> float:
        """The buzzer's pitch in hertz, or 0 while it is silent."""
        if self._parts.pin_buzzer is None or self._factory is None:
            return 0
        pin = self._factory.pin(self._parts.pin_buzzer)
        if pin.frequency and pin.state:
            hertz: float = pin.frequency
            return hertz
        return 0

    def drive(self, edge: Edge) -> None:
        """Make an edge happen on one of the knob's pins."""
        time, line, level = edge
        self._levels[line] = level
        if self._pins:
            self._pins[line].drive(level, time)

    def click_edges(self, direction: int, start: float, seconds: float) -> Iterator[Edge]:
        """The edges of one click, chatter included, all within `seconds` of `start`."""
        count = self._parts.edges_per_click
        bounce = min(BOUNCE, seconds / count / 2)
        for index in range(count):
            before = CYCLE[self._phase]
            self._phase = (self._phase + direction) % 4
            after = CYCLE[self._phase]
            line = A if before[A] != after[A] else B
            time = start + seconds * (index + 0.25) / count
            yield from self._bouncing_edges(line, after[line], time, bounce)

    def button_edges(self, down: bool, start: float) -> Iterator[Edge]:
        """The edges of the button going down or coming up, chatter included."""
        level = 0 if down else 1
        return self._bouncing_edges(BUTTON, level, start, BOUNCE)

    def _bouncing_edges(self, line: int, level: int, start: float, within: float) -> Iterator[Edge]:
        """An odd number of edges to and fro, so that the line ends at `level`."""
        count = self._chatter.choice((1, 1, 3, 5))
        for index in range(count):
            time = start + within * (index + self._chatter.random() / 2) / count
            yield time, line, level
            level = 1 - level
