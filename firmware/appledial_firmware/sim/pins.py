"""gpiozero's mock pins, with a contact wired to each."""

from collections.abc import Callable
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin


class _Pin(MockPWMPin):  # type: ignore[misc]
    """A mock pin whose edges are timed by the simulation, as a kernel times real ones."""

    ticks = 0.0
    """The time of the latest edge, on the simulation's clock."""
    grounded = False

    def _set_pull(self, value: str) -> None:
        super()._set_pull(value)
        if self.grounded:  # a closed contact wins over a pull-up
            self.drive_low()

    def _change_state(self, value: float) -> bool:
        self.states.clear()  # gpiozero would keep every edge for ever
        return bool(super()._change_state(value))

    def _set_state(self, value: float) -> None:
        super()._set_state(value)
        self.factory.on_output(self._number, value)

    def _call_when_changed(self) -> None:
        self._last_change = self.ticks  # gpiozero passes this to the callback as the edge's time
        super()._call_when_changed()

    def drive(self, level: int, time: float) -> None:
        """Open the contact (level 1) or close it to ground (level 0), at this time."""
        self.ticks = time
        self.grounded = level == 0
        if self.grounded:
            self.drive_low()
        else:
            self.drive_high()


def mock_factory(on_output: Callable[[int, float], None]) -> Any:
    """`on_output` is given the BCM number and the level, each time the firmware sets an output."""
    factory = MockFactory(pin_class=_Pin)
    factory.on_output = on_output
    return factory
