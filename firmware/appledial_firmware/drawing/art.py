"""Pictures: skulls, apples with their points, dice, icons and QR codes.

The images are cached and shared, so do not draw on them.
"""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from appledial_firmware.drawing.canvas import DARK, LIT
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.protocol import Apple, Code, Dice, Face, Icon, Picture, Skull

SIZE = 40
"""The side of a picture in pixels, except for a QR code or a `large` face."""
CODE_SIZE = 64
_CODE_MARGIN = 3
ICONS = (
    "apple",
    "card",
    "cards",
    "crown",
    "die",
    "globe",
    "hidden",
    "knob",
    "phone",
    "power",
    "warning",
    "witch",
)

_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}
"""For each face of a die, where its pips are: across and down from the centre."""


def picture(value: Picture | None, tumble_frames_left: int = 0) -> Image.Image | None:
    """The image, or None if there is nothing to draw. `tumble_frames_left` is as in `View`."""
    match value:
        case Apple() | Skull():
            return face(value)
        case Dice(values):
            return _dice(values, tumble_frames_left)
        case Code(text):
            return _qr_code(text)
        case Icon(name) if name in ICONS:
            return sprite(name)
    return None


@lru_cache(maxsize=32)
def face(value: Face, large: bool = False) -> Image.Image:
    """A skull, or an apple with its points cut out of it."""
    if isinstance(value, Skull):
        return _sized_sprite("skull", large)
    image = _sized_sprite("apple", large).copy()
    text = "?" if value.points is None else str(value.points)
    points = numeral(text, large)
    middle_row = 41 if large else 25
    x = (image.width - points.width) // 2
    y = middle_row - points.height // 2
    image.paste(DARK, (x, y), points)
    return image


def _sized_sprite(name: str, large: bool) -> Image.Image:
    if large:
        return sprite(f"{name}-large")
    return sprite(name)


@lru_cache(maxsize=32)
def numeral(text: str, large: bool = False) -> Image.Image:
    """Digits, or a question mark, in the tall figures that are drawn on an apple."""
    figures = [_sized_sprite(f"figure-{character}", large) for character in text]
    pitch = figures[0].width + 1
    image = Image.new("1", (pitch * len(figures) - 1, figures[0].height))
    for index, figure in enumerate(figures):
        image.paste(figure, (pitch * index, 0))
    return image


@lru_cache(maxsize=64)
def _dice(values: tuple[int, ...], tumble_frames_left: int) -> Image.Image:
    """One large die, or two small ones on the diagonal. Tumbling dice are smaller, to fit."""
    if len(values) == 1:
        centres = [20]
        resting_side = 35
        tumbling_side = 27
    else:
        centres = [10, 30]
        resting_side = 19
        tumbling_side = 15
    image = Image.new("1", (SIZE, SIZE))
    for index, (value, centre) in enumerate(zip(values, centres, strict=True)):
        if tumble_frames_left:
            # The faces that flash past do not depend on the roll, so they cannot spoil it.
            passing_value = (5 * tumble_frames_left + 2 * index) % 6 + 1
            die = _die(passing_value, tumbling_side, degrees=25 * tumble_frames_left + 40 * index)
        else:
            die = _die(value, resting_side, degrees=0)
        corner = centre - (die.width + 1) // 2
        image.paste(LIT, (corner, corner), die)
    return image


def _die(value: int, side: int, degrees: int) -> Image.Image:
    """A rounded square, rotated by `degrees`. Its pips are not rotated, so they stay round."""
    sine = math.sin(math.radians(degrees))
    cosine = math.cos(math.radians(degrees))
    half = side // 2
    corner_radius = side / 6
    reach = math.ceil(half * (abs(sine) + abs(cosine)))
    image = Image.new("1", (2 * reach + 1, 2 * reach + 1))
    inside = []
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            # How far the pixel is, along the die's own axes, outside a smaller square whose
            # corners are the centres of the rounded ones.
            across = max(0.0, abs(x * cosine + y * sine) - half + corner_radius)
            down = max(0.0, abs(y * cosine - x * sine) - half + corner_radius)
            if math.hypot(across, down) < corner_radius + 0.4:
                inside.append((x + reach, y + reach))
    ImageDraw.Draw(image).point(inside, LIT)
    pip = _pip(side)
    spacing = round(side * 0.27)
    for across, down in _PIPS[value]:
        x = reach + round(spacing * (across * cosine - down * sine)) - pip.width // 2
        y = reach + round(spacing * (across * sine + down * cosine)) - pip.height // 2
        image.paste(DARK, (x, y), pip)
    return image


def _pip(die_side: int) -> Image.Image:
    if die_side > 30:
        return sprite("pip-large")
    if die_side > 20:
        return sprite("pip")
    return sprite("pip-small")


@lru_cache(maxsize=4)
def _qr_code(text: str) -> Image.Image | None:
    """A QR code, dark on a lit ground, or None if it cannot fit.

    For a text of up to 53 bytes, each module of the code is two pixels wide.
    """
    import segno  # slow to import, and most screens have no code

    matrix = segno.make_qr(text, error="L", encoding="utf-8").matrix
    count = len(matrix)
    scale = (CODE_SIZE - 2 * _CODE_MARGIN) // count
    if scale == 0:
        return None
    side = count * scale
    modules = Image.frombytes("1", (count, count), b"".join(matrix), "raw", "1;8")
    margin = (CODE_SIZE - side) // 2
    image = Image.new("1", (CODE_SIZE, CODE_SIZE), LIT)
    image.paste(DARK, (margin, margin), modules.resize((side, side)))
    return image
