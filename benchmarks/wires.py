"""The modelled I2C bus, as the firmware drives it and as luma's own driver does.

The bus runs at 400 kHz, with 9 bits for each byte and 2 for each transfer. Addresses, control
bytes and commands all count. A wire only lists its transfers. The panel's model reads them later,
so that the model's work is never timed.
"""

from collections.abc import Sequence

from luma.oled.device import ssd1306

from appledial_firmware.drivers.board import COMMANDS, DATA
from appledial_firmware.sim.oled import Oled

HERTZ = 400_000


class Wire:
    def __init__(self) -> None:
        self.oled = Oled()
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
        # Each transfer has an address byte, a control byte, and a bit each to start and stop.
        count = sum(2 + len(data) for _, data in transfers)
        return count, (9 * count + 2 * len(transfers)) / HERTZ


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
