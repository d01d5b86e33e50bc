"""Saves settings in a file, and keeps the comments and the order that a builder gave it.

tomlkit is slow to import and the dial seldom saves, so each function imports it when called.
"""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import asdict

from appledial_firmware.errors import Fault
from appledial_firmware.files import read_text, replace_file
from appledial_firmware.settings.reading import MAX_SIZE, is_missing, load, parse
from appledial_firmware.settings.values import SOLDERED, SPI_SETTINGS, BoardName, Settings

if TYPE_CHECKING:
    from tomlkit import TOMLDocument
    from tomlkit.items import Item

_COMMENTS = {
    "gpio": '"lgpio" or "rpigpio"',
    "pin_a": "BCM numbers, not header positions",
    "pin_buzzer": "a passive piezo, if one is fitted",
    "edges_per_click": "4, or 2 for a half-step encoder",
    "reversed": "true if clockwise counts as counterclockwise",
    "panel": '"ssd1306", "ssd1309" or "sh1106"',
    "bus": '"i2c" or "spi"',
    "i2c_address": "0x3C or 0x3D; the other is tried if this one is silent",
    "dim_after": "seconds, from 10 to 86400",
    "cover_after": "seconds until an untouched secret covers itself, from 1 to 60",
    "page_after": "seconds for each page of a long text, from 1 to 60",
}
_COMMENT_COLUMN = 22
_BUZZER_EXAMPLE = f"pin_buzzer = 13     # {_COMMENTS['pin_buzzer']}"
"""A new file has this line as a comment when there is no buzzer."""
_WIRING = (
    *SOLDERED,
    "pin_a",
    "pin_b",
    "pin_buzzer",
    "edges_per_click",
    "i2c_address",
    "upside_down",
)
"""The settings that describe one set of parts, and are wrong for another."""


def save(path: Path, settings: Settings) -> None:
    """Write the settings. If the file is already there and good, its comments and order stay."""
    import tomlkit

    try:
        saved = load(path)
        document = tomlkit.parse(read_text(path, MAX_SIZE))
    except Fault:  # the file is missing or bad
        saved = Settings()
        document = tomlkit.document()
    if settings.board != saved.board:
        _comment_out_wiring(document)
    is_new = not document.body

    defaults = Settings(board=settings.board)
    for name, value in asdict(settings).items():
        if value is None:  # TOML has no null, so the key is left out
            document.pop(name, None)
            if is_new and name == "pin_buzzer" and not settings.board:
                document.add(tomlkit.comment(_BUZZER_EXAMPLE))
        elif name in document:
            if value != getattr(saved, name):
                document[name] = _toml_value(name, value)
        elif value != getattr(defaults, name) or _is_always_listed(name, settings):
            document.add(name, _commented_value(name, value))
    _write(path, document)


def _is_always_listed(name: str, settings: Settings) -> bool:
    """Whether a setting gets a line even at its default, so that a builder can find it."""
    if settings.board:
        return name not in _WIRING
    return settings.bus == "spi" or name not in ("bus", *SPI_SETTINGS)


def save_board(path: Path, board: BoardName | None) -> None:
    """Name a ready-made board in the file or, with None, go back to a hand-wired dial.

    Raises a `Fault`, and changes nothing, if the file has a mistake that this does not mend.
    """
    import tomlkit

    text = "" if is_missing(path) else read_text(path, MAX_SIZE)
    try:
        document = tomlkit.parse(text)
    except (ValueError, RecursionError):
        load(path)  # raises a `Fault` that names the line
        raise
    with suppress(Fault):
        if load(path).board == board:
            return
    _comment_out_wiring(document)
    if board:
        document["board"] = board
    else:
        document.pop("board", None)
    parse(path, document.as_string())
    _write(path, document)


def _comment_out_wiring(document: "TOMLDocument") -> None:
    """Keep the lines about the earlier parts, but only as comments."""
    import tomlkit
    from tomlkit.items import Item

    for name in _WIRING:
        if name in document and isinstance(value := document.item(name), Item):
            line = f"{name} = {value.as_string()} {value.trivia.comment}"
            document.add(tomlkit.comment(" ".join(line.split())))
            del document[name]


def _write(path: Path, document: "TOMLDocument") -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, document.as_string().encode())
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
