"""All that differs between a Raspberry Pi and the simulated board."""

from typing import Any, Protocol

from appledial_firmware.settings import Settings

Message = tuple[int, list[int]]
"""An address, and the bytes to write to it."""


class Bus(Protocol):
    """The part of an SMBus that luma uses."""

    def write_i2c_block_data(self, i2c_addr: int, register: int, data: list[int]) -> None: ...

    def i2c_rdwr(self, message: Message) -> None:
        """One write of any length, where an SMBus block has at most 32 bytes."""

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
