"""A 1-bit image to the OLED's memory, sending only the bytes that changed.

luma starts the controller and carries every command and byte. All three controllers are then
driven in page addressing, the one mode they share: memory is 8 pages of 128 bytes, each byte a
column of 8 pixels with the top one in its lowest bit.
"""

from contextlib import suppress
from typing import Any

from luma.core.error import Error as LumaError
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from PIL import Image

from appledial_firmware.drivers.board import Board, Bus
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Settings

WIDTH, HEIGHT, PAGES = 128, 64, 8
ADDRESSES = (0x3C, 0x3D)

_NOP = 0xE3
_PAGE_ADDRESSING = (0x20, 0x02)
_FULL_CONTRAST = 0xCF
# Moving the cursor costs 6 bytes on the wire, so a shorter gap is cheaper to write through.
_GAP = bytes(7)
_ZERO_OR_ONE = b"\0" + b"\1" * 255
# luma turns a bus error in a command into its own type, and leaves one in data as it is. Where
# errno has no EREMOTEIO, its handler fails with AttributeError instead.
_BUS_ERRORS = (OSError, LumaError, AttributeError)


def pack(image: Image.Image, upside_down: bool = False) -> list[bytes]:
    """The image as the panel's pages."""
    turn = Image.Transpose.TRANSVERSE if upside_down else Image.Transpose.TRANSPOSE
    columns = image.transpose(turn).tobytes("raw", "1;R")
    return [columns[page::PAGES] for page in range(PAGES)]


class Panel:
    """If the panel fails, a `Fault` is raised, and the next `show` starts it anew."""

    def __init__(self, board: Board, settings: Settings) -> None:
        self._board, self._settings = board, settings
        self._first_column = 2 if settings.panel == "sh1106" else 0
        self._bus: Bus | None = None
        self._interface: Any = None
        self._device: Any = None
        self._bits: int | None = None
        """The last frame, if the panel is known to hold it."""
        self._brightness: float | None = None
        self.address: int | None = None

    def show(self, image: Image.Image, brightness: float = 1.0) -> None:
        try:
            if self._device is None:
                self._open()
            self._write(pack(image, self._settings.upside_down))
            if brightness != self._brightness:
                self._device.contrast(round(_FULL_CONTRAST * brightness**3))
                (self._device.show if brightness else self._device.hide)()
                self._brightness = brightness
        except _BUS_ERRORS as error:
            raise self._lost() from error

    def check(self) -> None:
        """Notice a panel that has come loose while there was nothing to draw."""
        try:
            self._device.command(_NOP)
        except _BUS_ERRORS as error:
            raise self._lost() from error

    def close(self) -> None:
        """Leave the screen dark and its memory empty."""
        if self._device is not None:
            with suppress(Fault):
                self.show(Image.new("1", (WIDTH, HEIGHT)), 0.0)
        self._release()

    def _open(self) -> None:
        self._release()
        self._bus = self._board.open_bus(self._settings.i2c_bus)
        self._interface = self._find(self._bus)
        driver = getattr(drivers, self._settings.panel)
        self._device = driver.__new__(driver)  # so that `_release` can reach a half-built one
        self._device.__init__(self._interface)
        self._device.persist = True
        # Harmless to an SH1106, which has no other mode. A wrong setting only shifts the picture.
        self._device.command(*_PAGE_ADDRESSING)

    def _find(self, bus: Bus) -> Any:
        for address in sorted(ADDRESSES, key=lambda each: each != self._settings.i2c_address):
            interface = i2c(bus=bus, address=address)
            # luma cuts data into 32-byte transfers unless it opened the bus, and has no option
            # for that. With these it sends each run whole, as it does on a bus of its own.
            interface._managed, interface._i2c_msg_write = True, lambda *message: message
            with suppress(*_BUS_ERRORS):
                # Three, in case a command that was cut short is still waiting for arguments.
                interface.command(_NOP, _NOP, _NOP)
                self.address = address
                return interface
        raise Fault(
            "No panel answers at 0x3C or 0x3D. Check SDA on header pin 3, SCL on pin 5, "
            "and VCC and GND, which some modules have the other way round."
        )

    def _write(self, pages: list[bytes]) -> None:
        command, data = self._interface.command, self._interface.data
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
                command(column & 0x0F, 0x10 | column >> 4)
            else:
                command(0xB0 | page, column & 0x0F, 0x10 | column >> 4)
                selected = page
            data(frame[start:end])
        self._bits = bits

    def _lost(self) -> Fault:
        self._release()
        return Fault("The panel stopped answering. Check its four wires.")

    def _release(self) -> None:
        if self._device is not None:
            # luma's exit hook keeps each device for good. Emptied, it is small and does nothing.
            vars(self._device).clear()
        if self._bus is not None:
            self._bus.close()
        self._bus = self._device = self._bits = self._brightness = None
