"""How this dial is wired, kept as a TOML file that the self-test writes and a builder may edit."""

from appledial_firmware.settings.reading import (
    FORMAT,
    MAX_SALVAGE,
    MAX_SIZE,
    SERVICE_FOLDER,
    default_path,
    load,
    names_the_panel,
    salvage,
    writable_path,
)
from appledial_firmware.settings.values import (
    BOARDS,
    BoardName,
    Controller,
    Moment,
    Pin,
    Seconds,
    Settings,
)
from appledial_firmware.settings.writing import save, save_board

__all__ = [
    "BOARDS",
    "FORMAT",
    "MAX_SALVAGE",
    "MAX_SIZE",
    "SERVICE_FOLDER",
    "BoardName",
    "Controller",
    "Moment",
    "Pin",
    "Seconds",
    "Settings",
    "default_path",
    "load",
    "names_the_panel",
    "salvage",
    "save",
    "save_board",
    "writable_path",
]
