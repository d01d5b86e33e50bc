"""The screen and keys that are fitted, as the firmware's settings file names them.

The installer only reads that file, and has the firmware write a board's name in it. With no board
named it makes no file, so the first start leads into the self-test.
"""

import re

from hardware.pi.installer import accounts
from hardware.pi.installer.services import FIRMWARE
from hardware.pi.installer.system import System

SETTINGS = f"{accounts.data_folder(FIRMWARE)}/settings.toml"
BUS_OF_BOARD = {"waveshare-hat": "spi", "adafruit-bonnet": "i2c"}
NO_BOARD = "none"
"""The name for a dial that its owner has wired."""
SPI_PACKAGE = "python3-spidev"


def saved_board(system: System) -> str:
    return _read_setting(system, "board") or NO_BOARD


def uses_spi(system: System, new_board: str | None) -> bool:
    """SPI is turned on only for a panel that needs it, since it takes five of the header's pins."""
    board = new_board or saved_board(system)
    if board in BUS_OF_BOARD:
        return BUS_OF_BOARD[board] == "spi"
    return _read_setting(system, "bus") == "spi"


def save_board(system: System, version: str, board: str) -> None:
    """The firmware's own user writes the file, so that the service can change it later."""
    command = (f"{version}/bin/appledial-firmware", "board", board, "--settings", SETTINGS)
    system.run("runuser", "-u", FIRMWARE, "--", *command)


def _read_setting(system: System, name: str) -> str | None:
    """Goes by lines, so that a mistake elsewhere in the file does not turn the panel's bus off."""
    text = system.read(SETTINGS).encode("latin-1").decode("utf-8-sig", "replace")
    line = re.search(rf"""^[ \t]*{name}[ \t]*=[ \t]*["'](.*?)["']""", text, re.M)
    return line[1].lower() if line else None  # The firmware takes capitals too.
