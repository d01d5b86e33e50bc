"""Writes a 1-bit image to the OLED's memory, sending only the bytes that changed.

luma's driver says how each controller is set up. All three are then driven in page addressing,
the one mode they share: memory is 8 pages of 128 bytes, each byte a column of 8 pixels with the
top one in its lowest bit.

A panel that has lost power for an instant is dark and unconfigured, with noise or an old picture in
its memory. It still takes every byte, so the loss cannot be detected. A panel is therefore
switched on only at the end of a `refresh`, when all of its memory has been rewritten.
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from luma.core.const import common
from luma.oled import device as drivers
from PIL import Image

from appledial_firmware.drivers.board import COMMANDS, DATA, Board, Bus
from appledial_firmware.drivers.spi import SpiBus
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Controller, Settings
from appledial_languages import msg

WIDTH = 128
HEIGHT = 64
PAGES = 8
ADDRESSES = (0x3C, 0x3D)

_NOP = 0xE3
_SET_CLOCK = 0xD5
_SET_PAGE = 0xB0
_SET_COLUMN_LOW = 0x00
_SET_COLUMN_HIGH = 0x10
_PAGE_ADDRESSING = (0x20, 0x02)
_FULL_CONTRAST = 0xCF
_FASTEST_CLOCK = 0xF0
_GAPS = {"i2c": bytes(7), "spi": bytes(32)}
"""This many unchanged bytes end a run of changes, and a shorter gap is simply sent again. On I2C,
moving the cursor costs 6 bytes. On SPI it costs 2 bytes, but also four system calls."""
_REFRESH_PIECE = 64
"""Bytes of a refresh that are sent at a time: 1.6 ms at 400 kHz."""
_ZERO_OR_ONE = b"\0" + b"\1" * 255
"""A table for `bytes.translate` that turns every byte but 0 into 1."""


def pack(image: Image.Image, upside_down: bool = False) -> list[bytes]:
    """The image as the panel's pages."""
    turn = Image.Transpose.TRANSVERSE if upside_down else Image.Transpose.TRANSPOSE
    columns = image.transpose(turn).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


@cache
def _setup_commands(controller: Controller) -> bytes:
    """The commands with which luma configures a panel, except for those that would be seen:
    switching off, setting the contrast and clearing.

    luma sends them only from a device's constructor, and its exit hook keeps each device, of
    300 KB, for good. So one device is built, on a stand-in for the bus that records the commands.
    """
    sent: list[bytes] = []
    interface = SimpleNamespace(
        command=lambda *codes: sent.append(bytes(codes)),
        data=lambda data: None,
        cleanup=lambda: None,
    )
    # luma calls a deprecated method of Pillow's, which would fail the tests of anyone who uses the
    # emulator and treats warnings as errors.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        device = getattr(drivers, controller)(interface)
    device.persist = True  # so that the exit hook does not clear the screen
    configuration = sent[0].removeprefix(bytes([common.DISPLAYOFF]))
    # Asking for page addressing is harmless to an SH1106, which has no other mode. So naming the
    # wrong controller in the settings only shifts the picture.
    return configuration + bytes(_PAGE_ADDRESSING)


def _usual_clock(controller: Controller) -> bytes:
    """The command in luma's set-up that sets the clock. An SH1106's is already the fastest."""
    setup = _setup_commands(controller)
    start = setup.index(_SET_CLOCK)
    return setup[start : start + 2]


class Panel:
    """The OLED. When it fails, a `Fault` is raised, and the next `show` sets it up again."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self._board = board
        self._settings = settings
        # An SH1106 has 132 columns of memory, and shows the middle 128.
        self._first_column = 2 if settings.panel == "sh1106" else 0
        self._gap = _GAPS[settings.bus]
        self._bus: Bus | None = None
        self._pages: list[bytes] = []
        self._brightness = 0.0
        self._fast_clock = False
        self.address: int = settings.i2c_address

    def show(self, image: Image.Image, brightness: float = 1.0, fast_clock: bool = False) -> None:
        """Put an image on the panel. A brightness of 0 switches the panel off.

        With `fast_clock` the panel scans its rows faster, so that a camera catches more of them.
        """
        clock_changes = fast_clock != self._fast_clock
        self._fast_clock = fast_clock
        old_pages = self._pages
        old_brightness = self._brightness
        self._pages = pack(image, self._settings.turns_picture)
        self._brightness = brightness
        switching_on = brightness > 0 and old_brightness == 0
        if self._bus is None:
            self.open()
            self._send_everything()
        elif switching_on:
            self._send_everything()
        else:
            self._write_changes(old_pages)
            if brightness != old_brightness:
                self._command(*self._brightness_command())
            if clock_changes:
                self._command(*self._clock_command())

    def refresh(self) -> Iterator[bool]:
        """Send the set-up, the whole frame and the brightness, in case the panel has lost power.

        On a panel that has not, nothing is seen to change. This generator yields True after each
        piece but the last, and `show` may be called between any two pieces.
        """
        setup = _setup_commands(self._settings.panel)
        self._command(*setup.replace(_usual_clock(self._settings.panel), self._clock_command()))
        yield True
        for page in range(PAGES):
            for column in range(0, WIDTH, _REFRESH_PIECE):
                self._command(_SET_PAGE | page, *self._column_command(column))
                self._send(DATA, self._pages[page][column : column + _REFRESH_PIECE])
                yield True
        if self._brightness:
            self._command(*self._brightness_command(), common.DISPLAYON)
        else:
            self._command(common.DISPLAYOFF)

    def _send_everything(self) -> None:
        for _ in self.refresh():
            pass

    def keep_off(self) -> None:
        """Switch a blanked panel off again. Call this only after a `show`.

        An I2C panel that has come loose raises a `Fault`. An SPI panel gives no sign, and may have
        been loose when it was first told.
        """
        self._command(common.DISPLAYOFF)

    def blank(self) -> None:
        """Make the screen dark and its memory empty, whoever drew on it."""
        self.show(Image.new("1", (WIDTH, HEIGHT)), 0.0)

    def close(self) -> None:
        """Leave the screen blank, unless the panel has failed."""
        if self._bus is not None:
            with suppress(Fault):
                self.blank()
        self.release()

    def release(self) -> None:
        """Let go of the bus. The panel goes on showing what it has, for as long as it has power."""
        if self._bus is not None:
            self._bus.close()
        self._bus = None

    def open(self) -> None:
        """Take the bus and switch the panel off. `show` does this for itself."""
        if self._settings.bus == "spi":
            self._bus = SpiBus(self._board, self._settings)
        else:
            self._bus = self._board.open_i2c(self._settings.i2c_bus)
            self.address = self._find_address(self._bus)
        self._command(common.DISPLAYOFF)

    def _find_address(self, bus: Bus) -> int:
        """The address at which a panel answers. The one in the settings is tried first."""
        preferred = self._settings.i2c_address
        others = [address for address in ADDRESSES if address != preferred]
        for address in (preferred, *others):
            with suppress(OSError):
                # Three NOPs, in case a command that was cut short takes two as its arguments.
                bus.write(address, COMMANDS, bytes([_NOP] * 3))
                return address
        self.release()
        raise Fault(
            msg(
                "No panel answers at 0x3C or 0x3D. Check SDA on header pin 3, SCL on pin 5, "
                "and VCC and GND, which some modules have the other way round. "
                "An SPI panel needs the setting bus, and Waveshare's HAT the setting board."
            )
        )

    def _write_changes(self, old_pages: list[bytes]) -> None:
        """Send each run of bytes that differs from `old_pages`."""
        # With a gap after each page, one search finds every run, and none crosses a page's end.
        gap = self._gap
        new = gap.join(self._pages) + gap
        old = gap.join(old_pages) + gap
        # An XOR of two long integers compares all the bytes far faster than a loop would.
        difference = int.from_bytes(new) ^ int.from_bytes(old)
        changed = difference.to_bytes(len(new)).translate(_ZERO_OR_ONE)
        page_length = WIDTH + len(gap)
        current_page = None
        start = changed.find(1)
        while start >= 0:
            end = changed.find(gap, start)
            page, column = divmod(start, page_length)
            move_cursor = self._column_command(column)
            if page != current_page:
                move_cursor = bytes((_SET_PAGE | page,)) + move_cursor
                current_page = page
            self._send(COMMANDS, move_cursor)
            self._send(DATA, new[start:end])
            start = changed.find(1, end)

    def _column_command(self, column: int) -> bytes:
        high, low = divmod(self._first_column + column, 16)
        return bytes((_SET_COLUMN_LOW | low, _SET_COLUMN_HIGH | high))

    def _clock_command(self) -> bytes:
        if self._fast_clock:
            return bytes((_SET_CLOCK, _FASTEST_CLOCK))
        return _usual_clock(self._settings.panel)

    def _brightness_command(self) -> tuple[int, ...]:
        if not self._brightness:
            return (common.DISPLAYOFF,)
        return common.SETCONTRAST, round(_FULL_CONTRAST * self._brightness**3)

    def _command(self, *codes: int) -> None:
        self._send(COMMANDS, bytes(codes))

    def _send(self, control: int, data: bytes) -> None:
        assert self._bus is not None
        try:
            self._bus.write(self.address, control, data)
        except OSError as error:
            self.release()
            if self._settings.bus == "spi":
                raise Fault(
                    msg("Cannot write to the SPI bus ({error}). Restart the Pi.", error=str(error))
                ) from error
            raise Fault(msg("The panel stopped answering. Check its four wires.")) from error
