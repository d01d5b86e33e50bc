"""Loading a box of dials: ours, or a user's file."""

from functools import cache
from importlib.resources import files
from pathlib import Path

from appledial.errors import Refused
from appledial.files import check_size, decode_text, read_file
from appledial.games.dearie.box import MAX_BOX_BYTES, Box, parse_box
from appledial.table.table import Table
from appledial_languages import msg


def box_in_use(table: Table) -> Box:
    return table.settings.preferences.box or our_box()


def our_box_file() -> bytes:
    return (files("appledial.lobby") / "box.toml").read_bytes()


@cache
def our_box() -> Box:
    return read_box("box.toml", our_box_file())


def read_box(name: str, data: bytes) -> Box:
    check_size(name, len(data), MAX_BOX_BYTES)
    try:
        return parse_box(decode_text(data))
    except Refused as refusal:
        raise Refused(msg("{file}: {why}", file=name, why=refusal.message)) from None


def load_box(path: Path) -> Box:
    return read_box(str(path), read_file(path, MAX_BOX_BYTES))
