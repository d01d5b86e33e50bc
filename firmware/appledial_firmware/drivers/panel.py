"""A 1-bit image to the OLED's memory, sending only the bytes that changed.

luma's driver says how each controller is set up. All three are then driven in page addressing,
the one mode they share: memory is 8 pages of 128 bytes, each byte a column of 8 pixels with the
top one in its lowest bit.
"""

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
_ZERO_OR_ONE = b"\0" + b"\1" * 255


def pack(image: Image.Image, upside_down: bool = False) -> list[bytes]:
    """The image as the panel's pages."""
    turn = Image.Transpose.TRANSVERSE if upside_down else Image.Transpose.TRANSPOSE
    columns = image.transpose(turn).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


@cache
def _set_up(controller: Controller) -> list[tuple[int, bytes]]:
    """What luma sends to start a panel. It does so only in a device's constructor, and an exit
    hook keeps each device, of 300 KB, for good. So one is built, and it never holds the bus."""
    sent: list[tuple[int, bytes]] = []
    interface = SimpleNamespace(
        command=lambda *codes: sent.append((COMMANDS, bytes(codes))),
        data=lambda data: sent.append((DATA, bytes(data))),
        cleanup=lambda: None,
    )
    getattr(drivers, controller)(interface).persist = True
    return sent


class Panel:
    """If the panel fails, a `Fault` is raised, and the next `show` starts it anew."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self._board, self._settings = board, settings
        self._first_column = 2 if settings.panel == "sh1106" else 0
        self._bus: Bus | None = None
        self._bits: int | None = None
        """The frame that the panel holds, or None if it must be started anew."""
        self._brightness: float | None = None
        self.address: int = settings.i2c_address

    def show(self, image: Image.Image, brightness: float = 1.0) -> None:
        if self._bits is None:
            self._open()
        self._write(pack(image, self._settings.upside_down))
        if brightness != self._brightness:
            self._command(common.SETCONTRAST, round(_FULL_CONTRAST * brightness**3))
            self._command(common.DISPLAYON if brightness else common.DISPLAYOFF)
            self._brightness = brightness

    def check(self) -> None:
        """After a `show`, notice a panel that has come loose while there was nothing to draw."""
        self._command(_NOP)

    def close(self) -> None:
        """Leave the screen dark and its memory empty."""
        if self._bits is not None:
            with suppress(Fault):
                self.show(Image.new("1", (WIDTH, HEIGHT)), 0.0)
        self._release()

    def _open(self) -> None:
        self._release()
        self._bus = self._board.open_bus(self._settings.i2c_bus)
        self.address = self._find(self._bus)
        for control, data in _set_up(self._settings.panel):
            self._send(control, data)
        # Harmless to an SH1106, which has no other mode. A wrong setting only shifts the picture.
        self._command(*_PAGE_ADDRESSING)

    def _find(self, bus: Bus) -> int:
        for address in sorted(ADDRESSES, key=lambda each: each != self._settings.i2c_address):
            with suppress(OSError):
                # Three, in case a command that was cut short is still waiting for arguments.
                bus.write(address, COMMANDS, bytes([_NOP] * 3))
                return address
        raise Fault(
            "No panel answers at 0x3C or 0x3D. Check SDA on header pin 3, SCL on pin 5, "
            "and VCC and GND, which some modules have the other way round."
        )

    def _write(self, pages: list[bytes]) -> None:
        # With a gap after each page, one search finds every run, and none crosses a page's end.
        frame = _GAP.join(pages) + _GAP
        bits = int.from_bytes(frame)
        if self._bits is None:
            changed = (b"\1" * WIDTH + _GAP) * PAGES
        else:
            changed = (bits ^ self._bits).to_bytes(len(frame)).translate(_ZERO_OR_ONE)
        stride, selected, end = WIDTH + len(_GAP), None, 0
        while (start := changed.find(1, end)) >= 0:
            end = changed.find(_GAP, start)
            page, column = start // stride, start % stride + self._first_column
            if page == selected:
                self._command(column & 0x0F, 0x10 | column >> 4)
            else:
                self._command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
                selected = page
            self._send(DATA, frame[start:end])
        self._bits = bits

    def _command(self, *codes: int) -> None:
        self._send(COMMANDS, bytes(codes))

    def _send(self, control: int, data: bytes) -> None:
        assert self._bus is not None
        try:
            self._bus.write(self.address, control, data)
        except OSError as error:
            self._release()
            raise Fault("The panel stopped answering. Check its four wires.") from error

    def _release(self) -> None:
        if self._bus is not None:
            self._bus.close()
        self._bus = self._bits = self._brightness = None
