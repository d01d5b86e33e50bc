"""Finding small type in a picture of the dial, by its pixels alone."""

import string
from functools import cache

from PIL import Image, ImageOps

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.lettering import SMALL

LEAST = 9
_PLAIN_STROKES = "ilIjJTLFMrvcoxzCOU"
"""These also turn up by chance in the art, or as a small letter of another alphabet."""


def capital_height(character, font):
    _, top, _, bottom = lettering.line(character, font).getbbox()
    return bottom - top


def _columns(strip):
    return strip.transpose(Image.Transpose.TRANSPOSE).tobytes()


@cache
def _shapes():
    marks = set(string.ascii_letters + string.digits) - set(_PLAIN_STROKES)
    return {each: b"\0" + _columns(lettering.line(each, SMALL)) + b"\0" for each in sorted(marks)}


def small_type(picture, has_code=False):
    """Each small character, with its place. A QR code's screen and the page counter are exempt."""
    if has_code:
        return []
    found = []
    for side in (picture, ImageOps.invert(picture)):
        side = ImageOps.expand(side, (1, 0))
        for y in range(picture.height - SMALL.height + 1):
            row = _columns(side.crop((0, y, side.width, y + SMALL.height)))
            found += [
                (each, x, y) for each, shape in _shapes().items() if (x := row.find(shape)) >= 0
            ]
    return [(each, x, y) for each, x, y in found if not (each.isdigit() and x > 80 and y < 8)]
