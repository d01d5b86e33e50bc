"""An SPI panel's bus, through luma's `spi`, with its DC and reset lines on gpiozero's pins.

Nothing comes back from an SPI panel, so a missing one cannot be told from one that works.
"""

from contextlib import ExitStack, suppress
from typing import Any

from luma.core.interface.serial import spi

from appledial_firmware.drivers.board import DATA, Board
from appledial_firmware.drivers.gpio import pin_fault
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Settings
from appledial_languages import msg

HERTZ = 8_000_000
"""luma's default, which Waveshare's own example also uses."""
_RESET_SECONDS = 0.001
"""How long reset is held, and how long the panel then gets. The controllers need microseconds."""


class _Gpio:
    """The part of RPi.GPIO that luma's `spi` calls, for gpiozero pins that are already outputs."""

    LOW = 0
    HIGH = 1
    OUT = "output"

    def setup(self, pin: Any, function: str) -> None:
        pass

    def output(self, pin: Any, level: int) -> None:
        pin.state = level


class SpiBus:
    """A `Bus` on SPI. Opening it resets the panel, or raises a `Fault`."""

    def __init__(self, board: Board, settings: Settings) -> None:
        with ExitStack() as opened:
            device = board.spi_device(settings)
            opened.callback(device.close)
            self._factory = board.gpio.acquire(settings)
            opened.callback(board.gpio.release)
            dc = self._open_output(settings.pin_dc)
            reset = self._open_output(settings.pin_reset)
            opened.callback(self._leave_pulled_up, reset)
            try:
                self._interface = spi(
                    device,
                    _Gpio(),
                    port=settings.spi_bus,
                    device=settings.spi_device,
                    bus_speed_hz=HERTZ,
                    gpio_DC=dc,
                    gpio_RST=reset,
                    reset_hold_time=_RESET_SECONDS,
                    reset_release_time=_RESET_SECONDS,
                )
            except Exception as error:  # luma and each GPIO library have types of their own
                raise Fault(
                    msg("Cannot use SPI ({error}). Check spi_bus and spi_device.", error=str(error))
                ) from error
            self._opened = opened.pop_all()

    def write(self, address: int, control: int, data: bytes) -> None:
        """SPI has no addresses, and the DC line takes the place of the control byte."""
        try:
            if control == DATA:
                self._interface.data(list(data))
            else:
                self._interface.command(*data)
        except Exception as error:  # each GPIO library has exception types of its own
            raise OSError(str(error)) from error

    def close(self) -> None:
        self._opened.close()

    def _open_output(self, number: int) -> Any:
        try:
            pin = self._factory.pin(number)
            pin.output_with_state(0)
        except Exception as error:
            raise pin_fault(number, error) from error
        return pin

    def _leave_pulled_up(self, reset: Any) -> None:
        """Let go of the reset line so that it stays high, even once this program has ended.

        gpiozero leaves a closed pin floating. That could reset the panel, and so wipe the notice
        of when to unplug. The pin is taken out of the factory, which would otherwise close it.
        """
        with suppress(Exception):
            reset.input_with_pull("up")
            del self._factory.pins[reset.info]
