"""The pixel art in `sprites.txt`, by name."""

from functools import cache
from pathlib import Path

from PIL import Image


@cache
def _rows_by_name() -> dict[str, list[str]]:
    """In the file, "= name" opens a sprite. Its rows follow, with # for lit and . for dark."""
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    _introduction, *entries = text.split("\n= ")
    sprites = {}
    for entry in entries:
        name, *rows = entry.split()
        sprites[name] = rows
    return sprites


def has_sprite(name: str) -> bool:
    return name in _rows_by_name()


@cache
def sprite(name: str) -> Image.Image:
    """The sprite as a 1-bit image. The image is shared, so do not draw on it."""
    rows = _rows_by_name()[name]
    pixels = "".join(rows).encode().translate(bytes.maketrans(b"#.", b"\xff\0"))
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")
