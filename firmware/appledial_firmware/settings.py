"""How this dial is wired, kept as a TOML file that the self-test writes and a builder may edit."""

import tomllib
from contextlib import suppress
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from appledial_firmware.errors import Fault
from appledial_firmware.files import read_text, replace_file

FORMAT = 1
MAX_SIZE = 16 * 1024
MAX_SALVAGE = 16 * MAX_SIZE
SERVICE_FOLDER = Path("/var/lib/appledial-firmware")

Pin = Annotated[int, Meta(ge=0, le=27)]
Seconds = Annotated[int, Meta(ge=10, le=86_400)]
Moment = Annotated[float, Meta(ge=1, le=60)]
Controller = Literal["ssd1306", "ssd1309", "sh1106"]
_PINS = ("pin_a", "pin_b", "pin_button", "pin_buzzer")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Pins are BCM numbers."""

    format: Literal[1] = 1
    gpio: Literal["lgpio", "rpigpio"] = "lgpio"
    pin_a: Pin = 17
    pin_b: Pin = 27
    pin_button: Pin = 22
    pin_buzzer: Pin | None = None
    edges_per_click: Literal[2, 4] = 4
    reversed: bool = False
    panel: Controller = "ssd1306"
    i2c_bus: Annotated[int, Meta(ge=0, le=255)] = 1
    i2c_address: Literal[0x3C, 0x3D] = 0x3C
    upside_down: bool = False
    dim_after: Seconds = 60
    blank_after: Seconds = 300
    cover_after: Moment = 5.0
    page_after: Moment = 4.0

    def __post_init__(self) -> None:
        taken = {2: "the panel's SDA", 3: "the panel's SCL"} if self.i2c_bus == 1 else {}
        for name in _PINS:
            pin = getattr(self, name)
            if pin in taken:
                raise ValueError(f"{name} is GPIO{pin}, which is already {taken[pin]}")
            taken[pin] = name


_COMMENTS = {
    "gpio": '"lgpio" or "rpigpio"',
    "pin_a": "BCM numbers, not header positions",
    "pin_buzzer": "a passive piezo, if one is fitted",
    "edges_per_click": "4, or 2 for a half-step encoder",
    "reversed": "true if clockwise counts as counterclockwise",
    "panel": '"ssd1306", "ssd1309" or "sh1106"',
    "i2c_address": "0x3C or 0x3D; the other is tried if this one is silent",
    "dim_after": "seconds, from 10 to 86400",
    "cover_after": "seconds until an untouched secret covers itself, from 1 to 60",
    "page_after": "seconds for each page of a long text, from 1 to 60",
}


def default_path() -> Path:
    if SERVICE_FOLDER.is_dir():
        return SERVICE_FOLDER / "settings.toml"
    from platformdirs import user_config_path  # not needed on a Pi, where start-up time counts

    return user_config_path("appledial-firmware", appauthor=False) / "settings.toml"


def load(path: Path) -> Settings:
    """The settings in a file. A missing file means the defaults."""
    try:
        path.stat()
    except FileNotFoundError:
        return Settings()
    except OSError:
        pass  # reading it names the cause
    try:
        table = tomllib.loads(read_text(path, MAX_SIZE))
    except (ValueError, RecursionError) as error:
        raise Fault(f"{path} is not valid TOML: {error}. Mend it or delete it.") from None
    if isinstance(table.get("format"), int) and table["format"] > FORMAT:
        raise Fault(f"{path} was written by a newer appledial. Update appledial.")
    try:
        return msgspec.convert(_lower(table), Settings, strict=False)
    except msgspec.ValidationError as error:
        cause, _, where = str(error).partition(" - at `$.")
        name = where.rstrip("`")
        if name:
            cause = f"{name}: {cause}" + (f" ({_COMMENTS[name]})" if name in _COMMENTS else "")
        raise Fault(f"{path}: {cause}. Mend that line or delete it.") from None


def salvage(path: Path) -> tuple[Settings, str]:
    """All that is good in a file, with defaults for the rest, and what is wrong with it or ""."""
    try:
        return load(path), ""
    except Fault as error:
        fault = str(error).encode(errors="replace").decode()  # a path need not be Unicode
    types = {field.name: field.type for field in msgspec.structs.fields(Settings)}
    good: dict[str, Any] = {}
    with suppress(Fault):
        for line in read_text(path, MAX_SALVAGE).split("\n"):
            with suppress(ValueError, RecursionError, KeyError):
                for name, value in _lower(tomllib.loads(line)).items():
                    good[name] = msgspec.convert(value, types[name], strict=False)
    return _without_clashes(good), fault


def _without_clashes(good: dict[str, Any]) -> Settings:
    """As few pins as can be go back to their defaults, and the later ones first."""
    pins = {name: good.pop(name) for name in _PINS if name in good}
    for count in range(len(pins), 0, -1):
        for kept in combinations(pins.items(), count):
            with suppress(ValueError):
                return Settings(**good, **dict(kept))
    return Settings(**good)


def _lower(table: dict[str, Any]) -> dict[str, Any]:
    """Modules are labelled in capitals."""
    return {key: each.lower() if isinstance(each, str) else each for key, each in table.items()}


def save(path: Path, settings: Settings) -> None:
    lines = []
    for name, value in msgspec.structs.asdict(settings).items():
        if value is None:
            line = f"# {name} = 13"
        elif name == "i2c_address":
            line = f"{name} = 0x{value:X}"
        else:
            line = f"{name} = {msgspec.json.encode(value).decode()}"
        lines.append(f"{line:<22}# {_COMMENTS[name]}" if name in _COMMENTS else line)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, "\n".join([*lines, ""]).encode())
    except OSError as error:
        raise Fault(
            f"Cannot save {path}: {error.strerror}. Use sudo, or name a file with --settings."
        ) from None
