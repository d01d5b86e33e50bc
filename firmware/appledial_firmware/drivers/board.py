"""All that differs between a Raspberry Pi and the simulated board."""

from typing import Any, Protocol

from appledial_firmware.drivers.gpio import SharedFactory
from appledial_firmware.settings import Settings

# The control byte that begins an I2C transfer, and says what the rest of it is.
COMMANDS = 0x00
DATA = 0x40


class Bus(Protocol):
    def write(self, address: int, control: int, data: bytes) -> None:
        """One transfer of any length. It raises `OSError` if it is known to have failed."""

    def close(self) -> None: ...


class Board(Protocol):
    """The hardware under the firmware. Each call that can fail raises a `Fault`."""

    gpio: SharedFactory

    def clock(self) -> float:
        """Seconds, from any origin, never set back."""

    def open_i2c(self, number: int) -> Bus: ...

    def spi_device(self, settings: Settings) -> Any:
        """A `spidev.SpiDev`, which the caller opens and closes."""

    def low_voltage(self) -> bool: ...

    def power_off(self) -> None: ...

    def is_shutting_down(self) -> bool:
        """Whether the machine is powering off, whoever asked it to. A restart does not count."""
