"""The modelled I2C and SPI buses, as the firmware drives them and as luma's own driver does.

I2C runs at 400 kHz, with 9 bits for each byte and 2 for each transfer. Addresses, control bytes
and commands all count. SPI runs at 8 MHz, with 8 bits for each byte and 2 for each transfer.
A wire only lists its transfers. The panel's model reads them later, so that the model's work is
never timed.
"""

from collections.abc import Sequence
from types import SimpleNamespace

from luma.core.interface.serial import spi
from luma.oled.device import ssd1306

from appledial_firmware.drivers.board import COMMANDS, DATA
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled

HERTZ = 400_000


class Wire:
    """An I2C bus."""

    def __init__(self) -> None:
        self.oled = Oled()
        self.transfer_count = 0
        """The transfers that have been delivered."""
        self._transfers: list[tuple[int, Sequence[int]]] = []

    def write(self, address: int, control: int, data: Sequence[int]) -> None:
        self._transfers.append((control, data))

    write_i2c_block_data = write
    """The name that luma's own `i2c` calls."""

    def close(self) -> None:
        """The panel keeps its memory."""

    def deliver(self) -> tuple[int, float]:
        """Hand the transfers to the panel. Returns their bytes, and their seconds on the wire."""
        transfers, self._transfers = self._transfers, []
        for control, data in transfers:
            (self.oled.data if control == DATA else self.oled.command)(data)
        self.transfer_count += len(transfers)
        return self._cost(sum(len(data) for _, data in transfers), len(transfers))

    def _cost(self, payload: int, transfers: int) -> tuple[int, float]:
        # Each transfer has an address byte, a control byte, and a bit each to start and stop.
        count = payload + 2 * transfers
        return count, (9 * count + 2 * transfers) / HERTZ


class Stock(Wire):
    """luma's driver at its fastest: a frame is one transfer, as on a bus that luma opened."""

    def __init__(self) -> None:
        super().__init__()
        self.device = ssd1306(self)
        self.device.persist = True
        self.deliver()

    def command(self, *command: int) -> None:
        self._transfers.append((COMMANDS, list(command)))

    def data(self, data: list[int]) -> None:
        self._transfers.append((DATA, data))

    def cleanup(self) -> None:
        """luma calls this at exit."""


class SpiWire(Wire):
    """An SPI bus, which stands in for a `spidev.SpiDev`, and the panel's DC line."""

    def __init__(self) -> None:
        super().__init__()
        self.max_speed_hz = 0
        self._control = COMMANDS
        self._pin_dc = Settings().pin_dc

    def open(self, bus: int, device: int) -> None:
        """The model has one device."""

    def set_pin(self, number: int, level: float) -> None:
        if number == self._pin_dc:
            self._control = DATA if level else COMMANDS

    def writebytes(self, data: Sequence[int]) -> None:
        self._transfers.append((self._control, data))

    def _cost(self, payload: int, transfers: int) -> tuple[int, float]:
        return payload, (8 * payload + 2 * transfers) / self.max_speed_hz


class StockSpi(SpiWire):
    """luma's driver on luma's `spi`, at its default speed, with pins that cost no time."""

    def __init__(self) -> None:
        super().__init__()
        gpio = SimpleNamespace(LOW=0, HIGH=1, OUT=0, setup=lambda *pin: None, output=self.set_pin)
        self.device = ssd1306(spi(self, gpio))
        self.device.persist = True
        self.deliver()
