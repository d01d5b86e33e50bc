"""The simulated board: a knob or keys on gpiozero's mock pins, a panel on a bus, and a supply."""

import random
from collections.abc import Callable, Iterator
from typing import Any

from appledial_firmware.drivers.board import Bus
from appledial_firmware.drivers.gpio import SharedFactory
from appledial_firmware.drivers.pins import input_lines
from appledial_firmware.logic.knob import BUTTON, CYCLE, DEBOUNCE, A, B, Edge
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled, SimulatedBus, SimulatedSpi

BOUNCE = 0.002
"""The most seconds for which a contact chatters, as on a Bourns PEC11R."""
QUICKEST_KEY = 2 * DEBOUNCE + 5 * BOUNCE
"""The fewest seconds in which a key can go down and up, and each be told from its bounce."""


class SimulatedBoard:
    """A `Board` with no hardware.

    `parts` says what is really fitted and how it is wired. The firmware's own settings may differ.
    """

    def __init__(self, parts: Settings, clock: Callable[[], float], seed: int = 0) -> None:
        self._clock = clock
        self.oled = Oled(parts.panel, parts.turns_picture)
        self._i2c = SimulatedBus(self.oled, parts.i2c_address)
        self._spi = SimulatedSpi(self.oled, parts.pin_dc, parts.pin_reset)
        self._i2c.connected = parts.bus == "i2c"
        self._spi.connected = parts.bus == "spi"
        self.bus = self._spi if parts.bus == "spi" else self._i2c
        """The bus that the panel is on."""
        self.gpio = SharedFactory(self._pin_factory)
        self.supply_sags = False
        self.powered_off = False
        self._factory: Any = None
        self._parts = parts
        lines = input_lines(parts)
        self._pin_numbers = sorted(list(lines)[:3], key=lines.__getitem__)
        """The pins of A, B and BUTTON. A joystick's up and down are left alone."""
        self._pins: list[Any] = []
        self._levels = [1, 1, 1]
        self._phase = 0
        self._chatter = random.Random(seed)

    # What the firmware sees.

    def clock(self) -> float:
        return self._clock()

    def _pin_factory(self, settings: Settings) -> Any:
        # gpiozero is slow to import, so it waits until after the first frame, as on a Pi.
        from appledial_firmware.sim.pins import mock_factory

        self._factory = mock_factory(on_output=self._on_output)
        self._pins = [self._factory.pin(number) for number in self._pin_numbers]
        for pin, level in zip(self._pins, self._levels, strict=True):
            pin.drive(level, self.clock())
        return self._factory

    def _on_output(self, number: int, level: float) -> None:
        if self._parts.bus == "spi":
            self._spi.set_pin(number, level)

    def open_i2c(self, number: int) -> Bus:
        return self._i2c

    def spi_device(self, settings: Settings) -> Any:
        return self._spi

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
        """The edges of one click, chatter included, all within `seconds` of `start`.

        A key needs time to settle, so its click takes at least `QUICKEST_KEY`.
        """
        if self._parts.has_keys:
            return self._key_push_edges(direction, start, max(seconds, QUICKEST_KEY))
        return self._encoder_edges(direction, start, seconds)

    def key_edges(self, direction: int, down: bool, start: float) -> Iterator[Edge]:
        """The edges of the left or the right key going down or coming up, chatter included."""
        line = B if direction > 0 else A
        return self._bouncing_edges(line, 0 if down else 1, start, BOUNCE)

    def _key_push_edges(self, direction: int, start: float, seconds: float) -> Iterator[Edge]:
        # The pause comes first, so that the key has been up for long enough since its last push.
        yield from self.key_edges(direction, True, start + seconds / 2 - BOUNCE)
        yield from self.key_edges(direction, False, start + seconds - BOUNCE)

    def _encoder_edges(self, direction: int, start: float, seconds: float) -> Iterator[Edge]:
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
