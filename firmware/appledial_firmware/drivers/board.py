"""All that differs between a Raspberry Pi and the simulated board."""

from typing import Any, Protocol

from appledial_firmware.settings import Settings


class Bus(Protocol):
    def write(self, address: int, control: int, data: bytes) -> None:
        """One I2C transfer of any length. It raises `OSError` if it is not acknowledged."""

    def close(self) -> None: ...


class Board(Protocol):
    """Each call that can fail raises a `Fault`."""

    def clock(self) -> float:
        """Seconds, from any origin, never set back."""

    def pin_factory(self, settings: Settings) -> Any:
        """A gpiozero pin factory, which the caller closes."""

    def open_bus(self, number: int) -> Bus: ...

    def low_voltage(self) -> bool: ...

    def power_off(self) -> None: ...

    def going_down(self) -> bool:
        """Whether the machine is shutting down, at anyone's word. A restart is not that."""
