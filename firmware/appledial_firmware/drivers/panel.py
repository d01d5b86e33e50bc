"""A 1-bit image to the OLED's memory, sending only the bytes that changed.

luma's driver says how each controller is set up. All three are then driven in page addressing,
the one mode they share: memory is 8 pages of 128 bytes, each byte a column of 8 pixels with the
top one in its lowest bit.

A panel that has lost power for an instant is dark and unconfigured, with noise or an old picture in
its memory, and takes every byte as before. So it is switched on only at the end of a `refresh`.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from types import SimpleNamespace

from luma.core.const import common
from luma.oled import device as drivers
from PIL import Image

from appledial_firmware.drivers.board import Board, Bus
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Controller, Settings

WIDTH, HEIGHT, PAGES = 128, 64, 8
ADDRESSES = (0x3C, 0x3D)
COMMANDS, DATA = 0x00, 0x40
"""The control byte that begins a transfer."""

_NOP = 0xE3
_PAGE_ADDRESSING = (0x20, 0x02)
_FULL_CONTRAST = 0xCF
# Moving the cursor costs 6 bytes on the wire, so a shorter gap is cheaper to write through.
_GAP = bytes(7)
_PIECE = 64
"""Bytes of a refresh that are sent at a time: 1.6 ms at 400 kHz."""
_ZERO_OR_ONE = b"\0" + b"\1" * 255


def pack(image: Image.Image, upside_down: bool = False) -> list[bytes]:
    """The image as the panel's pages."""
    turn = Image.Transpose.TRANSVERSE if upside_down else Image.Transpose.TRANSPOSE
    columns = image.transpose(turn).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


@cache
def _set_up(controller: Controller) -> bytes:
    """How luma configures a panel, less the switching off, contrast and clearing that would show.

    It does so only in a device's constructor, and an exit hook keeps each device, of 300 KB, for
    good. So one is built, and it never holds the bus."""
    sent: list[bytes] = []
    interface = SimpleNamespace(
        command=lambda *codes: sent.append(bytes(codes)),
        data=lambda data: None,
        cleanup=lambda: None,
    )
    getattr(drivers, controller)(interface).persist = True
    # Harmless to an SH1106, which has no other mode. A wrong setting only shifts the picture.
    return sent[0].removeprefix(bytes([common.DISPLAYOFF])) + bytes(_PAGE_ADDRESSING)


class Panel:
    """If the panel fails, a `Fault` is raised, and the next `show` starts it anew."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self._board, self._settings = board, settings
        self._first_column = 2 if settings.panel == "sh1106" else 0
        self._bus: Bus | None = None
        self._pages: list[bytes] = []
        self._brightness = 0.0
        self.address: int = settings.i2c_address

    def show(self, image: Image.Image, brightness: float = 1.0) -> None:
        old_pages, old_brightness = self._pages, self._brightness
        self._pages, self._brightness = pack(image, self._settings.upside_down), brightness
        if self._bus is None:
            self._open()
        elif old_brightness or not brightness:
            self._write_changes(old_pages)
            if brightness != old_brightness:
                self._command(*self._glow())
            return
        for _ in self.refresh():
            pass

    def refresh(self) -> Iterator[bool]:
        """Send all that a loss of power takes, which changes nothing on a sound panel.

        It pauses after each piece but the last, and `show` may be called in any pause."""
        self._command(*_set_up(self._settings.panel))
        yield True
        for page in range(PAGES):
            for column in range(0, WIDTH, _PIECE):
                self._command(0xB0 | page, *self._cursor(column))
                self._send(DATA, self._pages[page][column : column + _PIECE])
                yield True
        self._command(*self._glow(), *([common.DISPLAYON] if self._brightness else []))

    def check(self) -> None:
        """After a `show`, notice a panel that has come loose while there was nothing to draw."""
        self._command(_NOP)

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

    def _open(self) -> None:
        self._bus = self._board.open_bus(self._settings.i2c_bus)
        self.address = self._find(self._bus)
        self._command(common.DISPLAYOFF)

    def _find(self, bus: Bus) -> int:
        for address in sorted(ADDRESSES, key=lambda each: each != self._settings.i2c_address):
            with suppress(OSError):
                # Three, in case a command that was cut short is still waiting for arguments.
                bus.write(address, COMMANDS, bytes([_NOP] * 3))
                return address
        self.release()
        raise Fault(
            "No panel answers at 0x3C or 0x3D. Check SDA on header pin 3, SCL on pin 5, "
            "and VCC and GND, which some modules have the other way round."
        )

    def _write_changes(self, old_pages: list[bytes]) -> None:
        # With a gap after each page, one search finds every run, and none crosses a page's end.
        frame, old = _GAP.join(self._pages) + _GAP, _GAP.join(old_pages) + _GAP
        bits = int.from_bytes(frame) ^ int.from_bytes(old)
        changed = bits.to_bytes(len(frame)).translate(_ZERO_OR_ONE)
        stride, selected, end = WIDTH + len(_GAP), None, 0
        while (start := changed.find(1, end)) >= 0:
            end = changed.find(_GAP, start)
            page, cursor = start // stride, self._cursor(start % stride)
            self._send(COMMANDS, cursor if page == selected else bytes((0xB0 | page,)) + cursor)
            self._send(DATA, frame[start:end])
            selected = page

    def _cursor(self, column: int) -> bytes:
        column += self._first_column
        return bytes((column & 0x0F, 0x10 | column >> 4))

    def _glow(self) -> tuple[int, ...]:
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
            raise Fault("The panel stopped answering. Check its four wires.") from error
