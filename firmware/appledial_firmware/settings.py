"""How this dial is wired, kept as a TOML file that the self-test writes and a builder may edit."""

import tomllib
from contextlib import suppress
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from appledial_firmware.errors import Fault
from appledial_firmware.files import read_text, replace_file

if TYPE_CHECKING:
    from tomlkit.items import Item

FORMAT = 1
MAX_SIZE = 16 * 1024
MAX_SALVAGE = 16 * MAX_SIZE
"""`salvage` still looks for good lines in a file that is too large to load, up to this size."""
SERVICE_FOLDER = Path("/var/lib/appledial-firmware")

Pin = Annotated[int, Meta(ge=0, le=27)]
Seconds = Annotated[int, Meta(ge=10, le=86_400)]
"""A long delay, in seconds."""
Moment = Annotated[float, Meta(ge=1, le=60)]
"""A short delay, in seconds."""
Controller = Literal["ssd1306", "ssd1309", "sh1106"]
_PINS = ("pin_a", "pin_b", "pin_button", "pin_buzzer")


class Settings(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The keys of the settings file. Pins are BCM numbers, and times are seconds."""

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
        """Raises `ValueError` if two things are wired to one pin."""
        taken = {}
        if self.i2c_bus == 1:
            taken = {2: "the panel's SDA", 3: "the panel's SCL"}
        for name in _PINS:
            pin = getattr(self, name)
            if pin in taken:
                raise ValueError(f"{name} is GPIO{pin}, which is already {taken[pin]}.")
            taken[pin] = name


_ALLOWED_VALUES = {
    "format": "1",
    "gpio": '"lgpio" or "rpigpio", in straight quotes',
    **dict.fromkeys(_PINS, "a BCM pin number from 0 to 27"),
    "edges_per_click": "4, or 2 for a half-step encoder",
    "reversed": "true or false, in small letters",
    "panel": '"ssd1306", "ssd1309" or "sh1106", in straight quotes',
    "i2c_bus": "a whole number from 0 to 255",
    "i2c_address": "0x3C or 0x3D, with no quotes",
    "upside_down": "true or false, in small letters",
    "dim_after": "a whole number of seconds from 10 to 86400",
    "blank_after": "a whole number of seconds from 10 to 86400",
    "cover_after": "a number of seconds from 1 to 60",
    "page_after": "a number of seconds from 1 to 60",
}
"""What each setting must be, for the message about one that is not."""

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
_COMMENT_COLUMN = 22
_BUZZER_EXAMPLE = f"pin_buzzer = 13     # {_COMMENTS['pin_buzzer']}"
"""A new file has this line as a comment when there is no buzzer."""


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
        pass  # `read_text` meets the same error, and explains it
    text = read_text(path, MAX_SIZE)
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

    Keep as many pins as possible. If two clash, keep the one that comes first in `_PINS`.
    """
    pins = [(name, values[name]) for name in _PINS if name in values]
    others = {name: value for name, value in values.items() if name not in _PINS}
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


def save(path: Path, settings: Settings) -> None:
    """Write every setting. If the file is already there and good, its comments and order stay."""
    import tomlkit  # slow to import, and only the self-test saves

    try:
        saved = load(path)
        document = tomlkit.parse(read_text(path, MAX_SIZE))
    except Fault:  # the file is missing or bad
        saved = Settings()
        document = tomlkit.document()
    is_new = not document.body

    for name, value in msgspec.structs.asdict(settings).items():
        if value is None:  # TOML has no null, so the key is left out
            document.pop(name, None)
            if is_new:
                document.add(tomlkit.comment(_BUZZER_EXAMPLE))
        elif name not in document:
            document.add(name, _commented_value(name, value))
        elif value != getattr(saved, name):
            document[name] = _toml_value(name, value)

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, tomlkit.dumps(document).encode())
    except OSError as error:
        raise Fault(
            f"Cannot save {path}: {error.strerror}. Use sudo, or name a file with --settings."
        ) from None


def _toml_value(name: str, value: Any) -> "Item":
    import tomlkit

    if name == "i2c_address":  # in hex, as modules are labelled
        return tomlkit.value(f"0x{value:X}")
    item: Item = tomlkit.item(value)
    return item


def _commented_value(name: str, value: Any) -> "Item":
    """The value for a new line of the file, with the setting's comment if it has one."""
    item = _toml_value(name, value)
    if name in _COMMENTS:
        item.comment(_COMMENTS[name])
        line = f"{name} = {item.as_string()}"
        item.trivia.comment_ws = " " * (_COMMENT_COLUMN - len(line))
    return item
