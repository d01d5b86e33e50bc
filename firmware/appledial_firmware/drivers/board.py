"""All that differs between a Raspberry Pi and the simulated board."""

from typing import Any, Protocol

from appledial_firmware.settings import Settings


class Bus(Protocol):
    def write(self, address: int, control: int, data: bytes) -> None:
        """One I2C transfer of any length. It raises `OSError` if it is not acknowledged."""

    def close(self) -> None: ...


class Board(Protocol):
    """The hardware under the firmware. Each call that can fail raises a `Fault`."""

    def clock(self) -> float:
        """Seconds, from any origin, never set back."""

    def pin_factory(self, settings: Settings) -> Any:
        """A gpiozero pin factory, which the caller closes."""

    def open_bus(self, number: int) -> Bus: ...

    def low_voltage(self) -> bool: ...

    def power_off(self) -> None: ...

    def is_shutting_down(self) -> bool:
        """Whether the machine is powering off, whoever asked it to. A restart does not count."""
