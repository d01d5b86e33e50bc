"""A model of the OLED's controller and of the bus that it sits on, fed by the bus's bytes.

The controller's memory is 8 pages, each a row of bytes. Data is written at a cursor, which then
moves right. In page addressing the cursor stays in its page. In horizontal addressing, which stock
luma uses for an SSD1306, it goes on to the next page.
"""

import errno
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from PIL import Image

from appledial_firmware.drivers.board import COMMANDS, DATA
from appledial_firmware.drivers.panel import HEIGHT, PAGES, WIDTH
from appledial_firmware.settings import Controller

# The commands that the model acts on. These three carry a number in their low bits.
_SET_COLUMN_LOW = range(0x00, 0x10)
_SET_COLUMN_HIGH = range(0x10, 0x20)
_SET_PAGE = range(0xB0, 0xB8)

_SET_ADDRESSING = 0x20
_SET_COLUMN_RANGE = 0x21
_SET_PAGE_RANGE = 0x22
_SET_CONTRAST = 0x81
_SET_CHARGE_PUMP = 0x8D
_COLUMNS_NORMAL = 0xA0
_COLUMNS_REMAPPED = 0xA1
_DISPLAY_OFF = 0xAE
_DISPLAY_ON = 0xAF
_ROWS_NORMAL = 0xC0
_ROWS_REMAPPED = 0xC8
_SET_CLOCK = 0xD5

_PAGE_ADDRESSING = 2
_CHARGE_PUMP_ON = (0x14,)

_TIMING_AND_VOLTAGE_COMMANDS = (0xA8, 0xAD, 0xD3, _SET_CLOCK, 0xD9, 0xDA, 0xDB)
"""The model keeps their arguments in `registers`, but they change nothing in its picture."""
_SH1106_ARGUMENT_COUNTS = dict.fromkeys((_SET_CONTRAST, *_TIMING_AND_VOLTAGE_COMMANDS), 1)
_SSD_ARGUMENT_COUNTS = _SH1106_ARGUMENT_COUNTS | {
    _SET_ADDRESSING: 1,
    _SET_COLUMN_RANGE: 2,
    _SET_PAGE_RANGE: 2,
    _SET_CHARGE_PUMP: 1,
}


class Oled:
    """An SSD1306, SSD1309 or SH1106. The SH1106 has 132 columns and only page addressing."""

    def __init__(self, controller: Controller = "ssd1306", upside_down: bool = False) -> None:
        self._is_sh1106 = controller == "sh1106"
        self._needs_charge_pump = controller == "ssd1306"  # the others' supplies need no command
        if self._is_sh1106:
            self._columns = 132
            self._argument_counts = _SH1106_ARGUMENT_COUNTS
            self._initial_contrast = 0x80
            self._initial_clock = 0x50
        else:
            self._columns = WIDTH
            self._argument_counts = _SSD_ARGUMENT_COUNTS
            self._initial_contrast = 0x7F
            self._initial_clock = 0x80
        self._upside_down = upside_down
        self.power_cycle()

    def power_cycle(self, keep_memory: bool = False) -> None:
        """Become dark and unconfigured, as at power-on.

        The memory fills with noise. `keep_memory` models a dip too brief for that.
        """
        if not keep_memory:
            self.memory = bytearray(random.Random(0).randbytes(PAGES * self._columns))
        self.on = False
        self.contrast = self._initial_contrast
        self.registers: dict[int, tuple[int, ...]] = {}
        """By command, the arguments that have set the clock, the voltages and the like."""
        self._page_addressing = True
        self._columns_remapped = False
        self._rows_remapped = False
        self._page = 0
        self._column = 0
        self._column_range = (0, WIDTH - 1)
        self._page_range = (0, PAGES - 1)
        self._partial_command: list[int] = []

    @property
    def clock(self) -> int:
        """The setting of the clock that scans the rows. 0xF0 is the fastest."""
        (setting,) = self.registers.get(_SET_CLOCK, (self._initial_clock,))
        return setting

    def command(self, data: Sequence[int]) -> None:
        """Take command bytes. A command's arguments may come in a later transfer."""
        for byte in data:
            self._partial_command.append(byte)
            code, *arguments = self._partial_command
            if len(arguments) == self._argument_counts.get(code, 0):
                self._run_command(code, arguments)
                self._partial_command = []

    def _run_command(self, code: int, arguments: list[int]) -> None:
        if arguments:
            self._set_register(code, arguments)
        elif code in (_COLUMNS_NORMAL, _COLUMNS_REMAPPED):
            self._columns_remapped = code == _COLUMNS_REMAPPED
        elif code in (_ROWS_NORMAL, _ROWS_REMAPPED):
            self._rows_remapped = code == _ROWS_REMAPPED
        elif code in (_DISPLAY_OFF, _DISPLAY_ON):
            self.on = code == _DISPLAY_ON
        elif self._page_addressing:
            number = code & 0x0F
            if code in _SET_COLUMN_LOW:
                self._column = (self._column & 0xF0) | number
            elif code in _SET_COLUMN_HIGH:
                self._column = (number << 4) | (self._column & 0x0F)
            elif code in _SET_PAGE:
                self._page = number

    def _set_register(self, code: int, arguments: list[int]) -> None:
        if code == _SET_ADDRESSING:
            mode = arguments[0] & 0b11
            self._page_addressing = mode == _PAGE_ADDRESSING
        elif code == _SET_COLUMN_RANGE:
            first, last = arguments
            self._column_range = (first % WIDTH, last % WIDTH)
            self._column = first % WIDTH
        elif code == _SET_PAGE_RANGE:
            first, last = arguments
            self._page_range = (first % PAGES, last % PAGES)
            self._page = first % PAGES
        elif code == _SET_CONTRAST:
            self.contrast = arguments[0]
        else:
            self.registers[code] = tuple(arguments)

    def data(self, data: Sequence[int]) -> None:
        """Write bytes to the memory at the cursor."""
        if self._page_addressing:
            first = 0
            last = self._columns - 1
        else:
            first, last = self._column_range
        while data:
            room = last + 1 - self._column
            if room > 0:
                part = data[:room]
                self._store(part)
                self._column += len(part)
                data = data[room:]
            if self._column > last:
                if self._is_sh1106:  # an SH1106 does not wrap round at the end of a page
                    return
                self._column = first
                if not self._page_addressing:
                    self._go_to_next_page()

    def _go_to_next_page(self) -> None:
        first, last = self._page_range
        if self._page < last:
            self._page += 1
        else:
            self._page = first

    def _store(self, part: Sequence[int]) -> None:
        column = self._column
        # An SSD remaps its columns as they are written, and an SH1106 as they are shown.
        if not (self._is_sh1106 or self._columns_remapped):
            column = WIDTH - column - len(part)
            part = part[::-1]
        start = self._page * self._columns + column
        self.memory[start : start + len(part)] = part

    def picture(self) -> Image.Image:
        """What someone holding the dial sees."""
        if not self._is_lit():
            return Image.new("1", (WIDTH, HEIGHT))
        columns = bytearray(WIDTH * PAGES)
        for page in range(PAGES):
            start = page * self._columns + (self._columns - WIDTH) // 2
            columns[page::PAGES] = self.memory[start : start + WIDTH]
        image = Image.frombytes("1", (HEIGHT, WIDTH), bytes(columns), "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        # Modules are built so that the picture is upright with both remaps on.
        if self._is_sh1106 and not self._columns_remapped:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if not self._rows_remapped:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        if self._upside_down:
            image = image.transpose(Image.Transpose.ROTATE_180)
        return image

    def _is_lit(self) -> bool:
        if self._needs_charge_pump and self.registers.get(_SET_CHARGE_PUMP) != _CHARGE_PUMP_ON:
            return False
        return self.on


class _CountingBus(ABC):
    """A bus with one panel on it. It counts what crosses it, and fails on request."""

    def __init__(self, oled: Oled) -> None:
        self.oled = oled
        self.connected = True
        self.failures = 0
        """How many of the next transfers break off half way."""
        self.transfers = 0
        self.bytes = 0
        """The bytes so far. On I2C these include each transfer's address and control byte."""
        self.on_transfer: Callable[[float], None] | None = None
        """Called with each transfer's wire time. Give it `time.sleep` for a bus of real speed."""

    @property
    def wire_time(self) -> float:
        """Seconds that all the transfers so far would take on a real bus."""
        return self._seconds_for(self.bytes, self.transfers)

    @abstractmethod
    def _seconds_for(self, byte_count: int, transfers: int) -> float: ...

    def _transfer(self, is_data: bool, data: Sequence[int], extra_bytes: int = 0) -> None:
        fails = self.failures > 0
        if fails:
            self.failures -= 1
            data = data[: len(data) // 2]
        byte_count = extra_bytes + len(data)
        self.transfers += 1
        self.bytes += byte_count
        if self.on_transfer:
            self.on_transfer(self._seconds_for(byte_count, transfers=1))
        if is_data:
            self.oled.data(data)
        else:
            self.oled.command(data)
        if fails:
            raise OSError(errno.EIO, "Input/output error")


class SimulatedBus(_CountingBus):
    """An I2C bus."""

    def __init__(self, oled: Oled, address: int = 0x3C, hertz: int = 400_000) -> None:
        super().__init__(oled)
        self.address = address
        self.hertz = hertz

    def _seconds_for(self, byte_count: int, transfers: int) -> float:
        """A byte takes 9 bits, and a transfer 2 more for its start and stop."""
        return (9 * byte_count + 2 * transfers) / self.hertz

    def write(self, address: int, control: int, data: Sequence[int]) -> None:
        if control not in (COMMANDS, DATA):
            raise ValueError("not a transfer that a panel takes")
        if not self.connected or address != self.address:
            raise OSError(errno.EIO, "Input/output error")
        self._transfer(control == DATA, data, extra_bytes=2)

    write_i2c_block_data = write
    """The name that luma's own `i2c` calls, so that stock luma can drive the model."""

    def close(self) -> None:
        """Do nothing: a real panel also keeps its memory when the bus is closed."""


class SimulatedSpi(_CountingBus):
    """What luma's `spi` takes for a `spidev.SpiDev`, with the panel's DC and reset lines."""

    def __init__(self, oled: Oled, pin_dc: int = 24, pin_reset: int = 25) -> None:
        super().__init__(oled)
        self.max_speed_hz = 500_000
        self._pin_dc = pin_dc
        self._pin_reset = pin_reset
        self._dc_high = False
        self._in_reset = True

    def _seconds_for(self, byte_count: int, transfers: int) -> float:
        """A byte takes 8 bits, and a transfer 2 more to select the panel and let it go."""
        return (8 * byte_count + 2 * transfers) / self.max_speed_hz

    def set_pin(self, number: int, level: float) -> None:
        """Take the level of one of the Pi's outputs. A reset keeps the panel's memory."""
        if number == self._pin_dc:
            self._dc_high = bool(level)
        elif number == self._pin_reset:
            self._in_reset = not level
            if self._in_reset:
                self.oled.power_cycle(keep_memory=True)

    def writebytes(self, data: Sequence[int]) -> None:
        """A panel that is missing, or held in reset, takes nothing, and no error says so."""
        if self.connected and not self._in_reset:
            self._transfer(self._dc_high, data)

    def open(self, bus: int, device: int) -> None:
        """Do nothing: the model has one device."""

    def close(self) -> None:
        """Do nothing: a real panel also keeps its memory when the bus is closed."""
