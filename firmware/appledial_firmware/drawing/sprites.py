"""The pixel art in `sprites.txt`, by name."""

from functools import cache
from pathlib import Path

from PIL import Image


@cache
def _sheet() -> dict[str, list[str]]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    return {name: rows for name, *rows in map(str.split, text.split("\n= ")[1:])}


def has_sprite(name: str) -> bool:
    return name in _sheet()


@cache
def sprite(name: str) -> Image.Image:
    """The image is shared, so do not draw on it."""
    rows = _sheet()[name]
    pixels = "".join(rows).encode().translate(bytes.maketrans(b"#.", b"\xff\0"))
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")
