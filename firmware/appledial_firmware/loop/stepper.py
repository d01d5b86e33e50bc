"""Joins the `StateMachine` to a board's pins, buzzer and power, one `step` at a time.

It has no thread and never waits. `RealTimeLoop` steps it in real time, and `SimulatedDial` in
virtual time.
"""

import logging
import math
from collections.abc import Callable

from appledial_firmware.drivers import tunes
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.logic.knob import Knob
from appledial_firmware.logic.state_machine import StateMachine
from appledial_firmware.settings import Settings
from appledial_languages import ENGLISH, NOTHING, Language

log = logging.getLogger(__name__)

REOPEN_PINS_EVERY = 5.0
READ_VOLTAGE_EVERY = 1.0
LOW_VOLTAGE_LASTS = 30.0
"""Seconds that the battery icon stays up after the board last reported low voltage. A weak supply
reports it on and off, and the icon should not flicker."""
POWER_OFF_DELAY = 0.3
"""Seconds to draw the last screen, and send the host the last message, before the power goes."""


class Stepper:
    def __init__(
        self,
        board: Board,
        settings: Settings,
        *,
        can_power_off: bool = False,
        settings_fault: str = "",
        language: Language = ENGLISH,
        wake: Callable[[], None] = lambda: None,
        on_sound: Callable[[str], None] = lambda name: None,
    ) -> None:
        """`wake` is called, on any thread, when there are edges for `step` to take."""
        self.machine = StateMachine(
            board.clock(), settings, can_power_off, settings_fault, language
        )
        self._board = board
        self._settings = settings
        self._wake = wake
        self._on_sound = on_sound
        self._pins: Pins | None = None
        self._knob = Knob(levels=(1, 1, 1))  # Every contact open, until the real pins can be read.
        self._tune: list[tunes.ToneChange] = []
        self._pins_due = -math.inf
        self._voltage_due = -math.inf
        self._low_voltage_until = -math.inf
        self._power_off_due = math.inf

    def step(self, received: bytes = b"") -> bytes:
        """Do all that is due, and return the bytes to send."""
        # The clock is read before the pins, so every edge up to `now` is handled before any timer.
        # Otherwise a press whose release was waiting in the queue could be mistaken for a hold.
        now = self._board.clock()
        if not self._pins and now >= self._pins_due:
            self._open_pins(now)
        if self._pins:
            for gesture in self._knob.feed(self._pins.drain(), now):
                self.machine.handle_gesture(gesture)
        if received:
            self.machine.receive(received, now)
        self._play_sounds(now)
        self._check_voltage(now)
        self._power_off_when_due(now)
        return self.machine.poll(now)

    @property
    def deadline(self) -> float:
        """When `step` must next be called. Never more than a heartbeat away."""
        deadline = min(self.machine.deadline, self._knob.deadline, self._power_off_due)
        if self._tune:
            return min(deadline, self._tune[0].time)
        return deadline

    def close(self) -> None:
        if self._pins:
            self._pins.close()

    def _open_pins(self, now: float) -> None:
        try:
            self._pins = Pins(self._board, self._settings, self._wake)
        except Fault as fault:
            if fault.message != self.machine.knob_fault:
                log.warning("%s", fault)
            self.machine.knob_fault = fault.message
            self._pins_due = now + REOPEN_PINS_EVERY
        else:
            self.machine.knob_fault = NOTHING
            self._knob = Knob(
                self._pins.levels, self._settings.edges_per_click, keys=self._settings.has_keys
            )

    def _play_sounds(self, now: float) -> None:
        while self.machine.sounds:
            name = self.machine.sounds.pop(0)
            self._on_sound(name)
            if self._settings.pin_buzzer is not None:
                self._tune = tunes.schedule(name, now)
        while self._tune and now >= self._tune[0].time:
            change = self._tune.pop(0)
            if self._pins:
                self._pins.tone(change.hertz)

    def _check_voltage(self, now: float) -> None:
        if now >= self._voltage_due:
            self._voltage_due = now + READ_VOLTAGE_EVERY
            if self._board.low_voltage():
                self._low_voltage_until = now + LOW_VOLTAGE_LASTS
            self.machine.set_low_voltage(now < self._low_voltage_until, now)

    def _power_off_when_due(self, now: float) -> None:
        if self.machine.wants_power_off:
            self.machine.wants_power_off = False
            self._power_off_due = now + POWER_OFF_DELAY
        if now >= self._power_off_due:
            self._power_off_due = math.inf
            try:
                self._board.power_off()
            except Fault as fault:
                log.warning("%s", fault)
                self.machine.power_off_failed(fault.message, self._board.clock())
