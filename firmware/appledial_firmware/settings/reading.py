"""Reads the settings file, and says in plain words what is wrong with a bad one."""

import os
import shutil
import tomllib
from contextlib import suppress
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import Any

import msgspec

from appledial_firmware.errors import Fault
from appledial_firmware.files import read_text
from appledial_firmware.settings.values import BOARDS, PINS, SOLDERED, Settings

FORMAT = 1
MAX_SIZE = 16 * 1024
MAX_SALVAGE = 16 * MAX_SIZE
"""`salvage` still looks for good lines in a file that is too large to load, up to this size."""
SERVICE_FOLDER = Path("/var/lib/appledial-firmware")

_ALLOWED_VALUES = {
    "format": "1",
    "board": " or ".join(f'"{name}"' for name in BOARDS) + ", in straight quotes",
    "gpio": '"lgpio" or "rpigpio", in straight quotes',
    **dict.fromkeys(PINS, "a BCM pin number from 0 to 27"),
    "edges_per_click": "4, or 2 for a half-step encoder",
    "reversed": "true or false, in small letters",
    "panel": '"ssd1306", "ssd1309" or "sh1106", in straight quotes',
    "bus": '"i2c" or "spi", in straight quotes',
    **dict.fromkeys(("i2c_bus", "spi_bus", "spi_device"), "a whole number from 0 to 255"),
    "i2c_address": "0x3C or 0x3D, with no quotes",
    "upside_down": "true or false, in small letters",
    "dim_after": "a whole number of seconds from 10 to 86400",
    "blank_after": "a whole number of seconds from 10 to 86400",
    "cover_after": "a number of seconds from 1 to 60",
    "page_after": "a number of seconds from 1 to 60",
}
"""What each setting must be, for the message about one that is not."""


def default_path() -> Path:
    """The service's file or, for a user who may not write there, the user's own.

    A user who has no file yet goes by the service's, since it describes the same dial.
    """
    service_file = SERVICE_FOLDER / "settings.toml"
    if os.access(SERVICE_FOLDER, os.W_OK):
        return service_file
    if os.access(service_file, os.R_OK) and not os.access(_own_path(), os.F_OK):
        return service_file
    return _own_path()


def writable_path() -> Path:
    """The default file to save in. A user's own begins as a copy of the service's."""
    path = default_path()
    if os.access(SERVICE_FOLDER, os.W_OK) or path == _own_path():
        return path
    with suppress(OSError):  # saving meets the same error, and explains it
        _own_path().parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, _own_path())
    return _own_path()


def _own_path() -> Path:
    from platformdirs import user_config_path  # not needed by the service, whose start-up counts

    return user_config_path("appledial-firmware", appauthor=False) / "settings.toml"


def is_missing(path: Path) -> bool:
    try:
        path.stat()
    except FileNotFoundError:
        return True
    except OSError:
        pass  # reading the file meets the same error, and explains it
    return False


def load(path: Path) -> Settings:
    """The settings in a file. A missing file means the defaults."""
    if is_missing(path):
        return Settings()
    return parse(path, read_text(path, MAX_SIZE))


def names_the_panel(path: Path) -> bool:
    """Whether the file says which panel is fitted. Call this only for a file that loads."""
    if is_missing(path):
        return False
    keys = tomllib.loads(read_text(path, MAX_SIZE))
    return "panel" in keys or "board" in keys


def parse(path: Path, text: str) -> Settings:
    """The settings in a file's text. `path` is only for the message of a `Fault`."""
    try:
        values = _lowercase_values(tomllib.loads(text))
    except (ValueError, RecursionError):
        raise _bad_file(path, _explain_bad_toml(text)) from None
    if isinstance(values.get("format"), int) and values["format"] > FORMAT:
        raise Fault(f"{path} was written by a newer appledial. Update appledial.")
    try:
        return msgspec.convert(values, Settings, strict=False)
    except msgspec.ValidationError:
        pass  # msgspec's message is for programmers. Checking each setting gives a plainer one.
    try:
        return Settings(**{name: _convert_setting(name, value) for name, value in values.items()})
    except ValueError as error:
        raise _bad_file(path, str(error)) from None


def _bad_file(path: Path, cause: str) -> Fault:
    return Fault(f"{path}: {cause} Mend that line or delete it.")


def _convert_setting(name: str, value: object) -> Any:
    """The value as the setting's type. Raises `ValueError`, with a message for the builder."""
    if name not in _ALLOWED_VALUES:
        raise ValueError(f'There is no setting called "{name[:40]}".')
    try:
        return msgspec.convert(value, _setting_types()[name], strict=False)
    except msgspec.ValidationError:
        raise ValueError(f"{name} must be {_ALLOWED_VALUES[name]}.") from None


@cache
def _setting_types() -> dict[str, Any]:
    return {field.name: field.type for field in msgspec.structs.fields(Settings)}


def _explain_bad_toml(text: str) -> str:
    """Say which line keeps a file from being TOML. Each setting should have a line to itself."""
    seen: set[str] = set()
    for number, line in enumerate(text.split("\n"), start=1):
        try:
            names = set(tomllib.loads(line))
        except (ValueError, RecursionError):
            setting, _, _comment = line.partition("#")
            if "\N{NO-BREAK SPACE}" in setting:  # pasted from a web page, and invisible
                return f"On line {number}, a no-break space must be an ordinary space."
            name, equals, _ = line.partition("=")
            name = name.strip()
            if equals and name in _ALLOWED_VALUES:
                return f"On line {number}, {name} must be {_ALLOWED_VALUES[name]}."
            return f"On line {number}, write a name, an equals sign and a value, as in pin_a = 17."
        if repeated := names & seen:
            return f"On line {number}, {repeated.pop()[:40]} is set for the second time."
        seen |= names
    return "A line is not a name, an equals sign and a value, as in pin_a = 17."


def salvage(path: Path) -> tuple[Settings, str]:
    """Load a file that may be bad, keeping each line that is good by itself.

    Returns the settings, with defaults for the rest, and the file's first fault, or "" for none.
    """
    try:
        return load(path), ""
    except Fault as error:
        # The message names the path, which may hold bytes that cannot be sent as UTF-8.
        fault = str(error).encode(errors="replace").decode()
    good: dict[str, Any] = {}
    with suppress(Fault):
        # Bytes that are not UTF-8, as in a comment, are replaced so that the other lines are kept.
        text = read_text(path, MAX_SALVAGE, errors="replace")
        for line in text.split("\n"):
            with suppress(ValueError, RecursionError):
                for name, value in _lowercase_values(tomllib.loads(line)).items():
                    good[name] = _convert_setting(name, value)
    return _without_clashes(good), fault


def _without_clashes(values: dict[str, Any]) -> Settings:
    """Build settings in which no two pins clash, by putting pins back to their defaults.

    Keep as many pins as possible. If two clash, keep the one that comes first in `PINS`.
    """
    if "board" in values:  # a line that contradicts the board is left out
        values = {name: value for name, value in values.items() if name not in SOLDERED}
    pins = [(name, values[name]) for name in PINS if name in values]
    others = {name: value for name, value in values.items() if name not in PINS}
    for count in range(len(pins), 0, -1):
        for kept_pins in combinations(pins, count):
            with suppress(ValueError):
                return Settings(**others, **dict(kept_pins))
    return Settings(**others)


def _lowercase_values(values: dict[str, Any]) -> dict[str, Any]:
    """Put strings in lower case, since builders copy "SH1106" as it is printed on the panel."""
    lowered = dict(values)
    for name, value in values.items():
        if isinstance(value, str):
            lowered[name] = value.lower()
    return lowered
