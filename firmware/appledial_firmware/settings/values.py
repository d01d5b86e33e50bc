"""The settings, the ready-made boards, and the rule that no two parts share a pin."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

Pin = Annotated[int, Meta(ge=0, le=27)]
DeviceNumber = Annotated[int, Meta(ge=0, le=255)]
Seconds = Annotated[int, Meta(ge=10, le=86_400)]
"""A long delay, in seconds."""
Moment = Annotated[float, Meta(ge=1, le=60)]
"""A short delay, in seconds."""
Controller = Literal["ssd1306", "ssd1309", "sh1106"]
BoardName = Literal["waveshare-hat", "adafruit-bonnet"]

_KEY_PINS = ("pin_left", "pin_right", "pin_up", "pin_down")
PINS = ("pin_a", "pin_b", *_KEY_PINS, "pin_button", "pin_dc", "pin_reset", "pin_buzzer")

_SPI_DEFAULTS = {"spi_bus": 0, "spi_device": 0, "pin_dc": 24, "pin_reset": 25}
SPI_SETTINGS = tuple(_SPI_DEFAULTS)

_ON_EVERY_BOARD = {"i2c_bus": 1, "reversed": False, **_SPI_DEFAULTS}
BOARDS: dict[BoardName, dict[str, Any]] = {
    "waveshare-hat": {
        "pin_left": 5,
        "pin_right": 26,
        "pin_up": 6,
        "pin_down": 19,
        "pin_button": 13,
        "panel": "sh1106",
        "bus": "spi",
        **_ON_EVERY_BOARD,
    },
    "adafruit-bonnet": {
        "pin_left": 27,
        "pin_right": 23,
        "pin_up": 17,
        "pin_down": 22,
        "pin_button": 4,
        "panel": "ssd1306",
        "bus": "i2c",
        **_ON_EVERY_BOARD,
    },
}
SOLDERED = tuple(BOARDS["waveshare-hat"])
"""The settings that a ready-made board decides."""
_CHOSEN_BY_HAND = ("bus", *_KEY_PINS, *SPI_SETTINGS)
"""Only a person sets these, so one that contradicts the board is reported as a mistake. The board
silently overrides the rest, because the self-test of an earlier dial may have saved them."""

_SPI_0_PINS = {9: "the SPI bus's MISO", 10: "the panel's MOSI", 11: "the panel's clock"}
_SPI_0_CHIP_SELECTS = {0: 8, 1: 7}
"""The pin that selects each device on SPI bus 0."""


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The keys of the settings file. Pins are BCM numbers, and times are seconds."""

    format: Literal[1] = 1
    board: BoardName | None = None
    gpio: Literal["lgpio", "rpigpio"] = "lgpio"
    pin_a: Pin = 17
    pin_b: Pin = 27
    pin_left: Pin | None = None
    pin_right: Pin | None = None
    pin_up: Pin | None = None
    pin_down: Pin | None = None
    pin_button: Pin = 22
    pin_buzzer: Pin | None = None
    edges_per_click: Literal[2, 4] = 4
    reversed: bool = False
    panel: Controller = "ssd1306"
    bus: Literal["i2c", "spi"] = "i2c"
    i2c_bus: DeviceNumber = 1
    i2c_address: Literal[0x3C, 0x3D] = 0x3C
    spi_bus: DeviceNumber = 0
    spi_device: DeviceNumber = 0
    pin_dc: Pin = 24
    pin_reset: Pin = 25
    upside_down: bool = False
    dim_after: Seconds = 60
    blank_after: Seconds = 300
    cover_after: Moment = 5.0
    page_after: Moment = 4.0

    def __post_init__(self) -> None:
        """Fill in what the board decides. Raises `ValueError` if the pins cannot be wired so."""
        if self.board:
            self._fill_in(self.board)
        for name in _KEY_PINS:
            if getattr(self, name) is not None and not self.has_keys:
                raise ValueError(f"{name} is set, but keys need both pin_left and pin_right.")
        self.pins_in_use()

    def _fill_in(self, board: BoardName) -> None:
        defaults = Settings()
        for name, value in BOARDS[board].items():
            given = getattr(self, name)
            if name in _CHOSEN_BY_HAND and given not in (value, getattr(defaults, name)):
                raise ValueError(f"{name} is {given}, but on the {board} it is {value}.")
            force_setattr(self, name, value)

    @property
    def turns_picture(self) -> bool:
        """Whether the picture must be sent turned over. Waveshare mounts its panel that way."""
        return self.upside_down != (self.board == "waveshare-hat")

    @property
    def swaps_directions(self) -> bool:
        """Whether left and right change places, as they do on a board that is held upside down."""
        if self.board:
            return self.upside_down
        return self.reversed

    @property
    def has_keys(self) -> bool:
        """Whether keys are fitted in place of the encoder."""
        return self.pin_left is not None and self.pin_right is not None

    def pins_in_use(self) -> dict[int, str]:
        """What each pin is wired to. Raises `ValueError` if two things share one."""
        unused = []
        if self.has_keys:
            unused += ["pin_a", "pin_b"]
        if self.bus != "spi":
            unused += ["pin_dc", "pin_reset"]
        taken = self._bus_pins()
        for name in PINS:
            pin = getattr(self, name)
            if pin is None or name in unused:
                continue
            if pin in taken:
                raise ValueError(f"{name} is GPIO{pin}, which is already {taken[pin]}.")
            taken[pin] = name
            if self.board:
                taken[pin] = f"used by the {self.board}"
        return taken

    def _bus_pins(self) -> dict[int, str]:
        """The pins of the panel's bus. Only those of the two usual buses are known."""
        if self.bus == "i2c" and self.i2c_bus == 1:
            return {2: "the panel's SDA", 3: "the panel's SCL"}
        if self.bus == "spi" and self.spi_bus == 0 and self.spi_device in _SPI_0_CHIP_SELECTS:
            return _SPI_0_PINS | {_SPI_0_CHIP_SELECTS[self.spi_device]: "the panel's CS"}
        return {}
