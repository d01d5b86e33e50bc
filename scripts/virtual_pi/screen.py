"""Reading the panel's pixels as text, by looking for words as the dial's own type sets them."""

from functools import lru_cache

import zxingcpp
from PIL import Image

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.layouts import BODY
from appledial_firmware.drivers.panel import HEIGHT


def shows(picture: Image.Image, text: str) -> bool:
    """Word by word, since a line may break between any two."""
    return all(
        _holds(picture, word, lit=False) or _holds(picture, word, lit=True) for word in text.split()
    )


def selects(picture: Image.Image, label: str) -> bool:
    """The selected option is the one that is dark on a lit pill."""
    return _holds(picture.crop((0, BODY.y, *picture.size)), label, lit=True)


def scan(picture: Image.Image) -> str:
    """What a phone's camera makes of its QR code."""
    enlarged = picture.convert("L").resize((512, 256), Image.Resampling.NEAREST)
    return "".join(code.text for code in zxingcpp.read_barcodes(enlarged))


def _holds(picture: Image.Image, text: str, lit: bool) -> bool:
    for font in (lettering.PLAIN, lettering.BOLD, lettering.SMALL):
        line = lettering.line(text, font)
        line = line.crop(line.getbbox())
        wanted = "".join(map(chr, _columns(line)))
        if f"\0{wanted}\0" in _bands(_columns(picture), line.height, lit):
            return True
    return False


@lru_cache
def _bands(columns: tuple[int, ...], height: int, lit: bool) -> str:
    """Every band of that height across the picture, with a character for each column."""
    rows = (1 << height) - 1
    inks = (0, *(~column if lit else column for column in columns), 0)
    return "".join(chr(ink >> top & rows) for top in range(HEIGHT - height + 1) for ink in inks)


def _columns(picture: Image.Image) -> tuple[int, ...]:
    """Each as a number, with its top pixel in the lowest bit."""
    data = picture.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    size = len(data) // picture.width
    return tuple(int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size))
