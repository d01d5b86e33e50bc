"""A model of the OLED's controller and of the I2C bus that it sits on, fed by the bus's bytes."""

import errno
import random
from collections.abc import Callable, Sequence

from PIL import Image

from appledial_firmware.drivers.panel import COMMANDS, DATA, HEIGHT, PAGES, WIDTH
from appledial_firmware.settings import Controller

_SHARED_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xAD, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD_ARGUMENTS = _SHARED_ARGUMENTS | {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_CHARGE_PUMP = 0x8D


class Oled:
    """An SSD1306, SSD1309 or SH1106. The SH1106 has 132 columns and only page addressing."""

    def __init__(self, controller: Controller = "ssd1306", upside_down: bool = False) -> None:
        self._sh1106 = controller == "sh1106"
        self._needs_pump = controller == "ssd1306"  # the others' supplies need no command
        self._columns = 132 if self._sh1106 else WIDTH
        self._arguments = _SHARED_ARGUMENTS if self._sh1106 else _SSD_ARGUMENTS
        self._upside_down = upside_down
        self.power_cycle()

    def power_cycle(self, keep_memory: bool = False) -> None:
        """As at power-on: dark and unconfigured. Its memory is noise, unless the dip was brief."""
        if not keep_memory:
            self.memory = bytearray(random.Random(0).randbytes(PAGES * self._columns))
        self.on, self.contrast = False, 0x80 if self._sh1106 else 0x7F
        self.registers: dict[int, tuple[int, ...]] = {}
        """The clock, the voltages and the rest that were set since, by their commands."""
        self._paged = True
        self._columns_remapped = self._rows_remapped = False
        self._page = self._column = 0
        self._column_range, self._page_range = (0, WIDTH - 1), (0, PAGES - 1)
        self._command: list[int] = []

    def command(self, data: Sequence[int]) -> None:
        for byte in data:
            self._command.append(byte)
            if len(self._command) > self._arguments.get(self._command[0], 0):
                self._obey(*self._command)
                self._command = []

    def _obey(self, code: int, *arguments: int) -> None:
        if code == 0x20 and arguments:
            self._paged = arguments[0] & 3 == 2
        elif code == 0x21 and arguments:
            self._column_range = (arguments[0] & 127, arguments[1] & 127)
            self._column = self._column_range[0]
        elif code == 0x22 and arguments:
            self._page_range = (arguments[0] & 7, arguments[1] & 7)
            self._page = self._page_range[0]
        elif code < 0x10 and self._paged:
            self._column = self._column & 0xF0 | code
        elif code < 0x20 and self._paged:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB8 and self._paged:
            self._page = code & 7
        elif code == 0x81:
            self.contrast = arguments[0]
        elif code in (0xA0, 0xA1):
            self._columns_remapped = code == 0xA1
        elif code in (0xC0, 0xC8):
            self._rows_remapped = code == 0xC8
        elif code in (0xAE, 0xAF):
            self.on = code == 0xAF
        elif arguments:
            self.registers[code] = arguments

    def data(self, data: Sequence[int]) -> None:
        first, last = (0, self._columns - 1) if self._paged else self._column_range
        while data:
            room = last + 1 - self._column
            if room > 0:
                part = data[:room]
                self._store(part)
                self._column += len(part)
                data = data[room:]
            if self._column > last:
                if self._sh1106:  # it stops at the end of a page
                    return
                self._column = first
                if not self._paged:
                    top, bottom = self._page_range
                    self._page = self._page + 1 if self._page < bottom else top

    def _store(self, part: Sequence[int]) -> None:
        column = self._column
        # An SSD remaps its columns as they are written, and an SH1106 as they are shown.
        if not (self._sh1106 or self._columns_remapped):
            column, part = WIDTH - column - len(part), part[::-1]
        start = self._page * self._columns + column
        self.memory[start : start + len(part)] = part

    def picture(self) -> Image.Image:
        """What someone holding the dial sees."""
        if not self.on or (self._needs_pump and self.registers.get(_CHARGE_PUMP) != (0x14,)):
            return Image.new("1", (WIDTH, HEIGHT))
        columns = bytearray(WIDTH * PAGES)
        for page in range(PAGES):
            start = page * self._columns + (self._columns - WIDTH) // 2
            columns[page::PAGES] = self.memory[start : start + WIDTH]
        image = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        # Modules are built so that the picture is upright with both remaps on.
        if (self._columns_remapped or not self._sh1106) == self._upside_down:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._rows_remapped == self._upside_down:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image


class SimulatedBus:
    """An I2C bus with one panel on it. It counts what crosses it, and fails on request."""

    def __init__(self, oled: Oled, address: int = 0x3C, hertz: int = 400_000) -> None:
        self.oled, self.address, self.hertz = oled, address, hertz
        self.connected = True
        self.failures = 0
        """How many of the next transfers break off half way."""
        self.transfers = self.bytes = 0
        """Bytes include each transfer's address and control byte."""
        self.on_transfer: Callable[[float], None] | None = None
        """Called with each transfer's wire time. Give it `time.sleep` for a bus of real speed."""

    @property
    def wire_time(self) -> float:
        """Seconds so far, at 9 bits a byte and 2 for each start and stop."""
        return (9 * self.bytes + 2 * self.transfers) / self.hertz

    def write(self, address: int, control: int, data: Sequence[int]) -> None:
        if control not in (COMMANDS, DATA):
            raise ValueError("not a transfer that a panel takes")
        heard = self.connected and address == self.address
        failed = not heard or self.failures > 0
        if heard:
            if failed:
                self.failures -= 1
                data = data[: len(data) // 2]
            self.transfers += 1
            self.bytes += 2 + len(data)
            if self.on_transfer:
                self.on_transfer((9 * (2 + len(data)) + 2) / self.hertz)
            (self.oled.data if control == DATA else self.oled.command)(data)
        if failed:
            raise OSError(errno.EIO, "Input/output error")

    write_i2c_block_data = write
    """The name that luma's own `i2c` calls, so that the model can be held to stock luma."""

    def close(self) -> None:
        """The panel keeps its memory, as a real one does."""
