"""Pictures: skulls, apples with their points, dice, icons and QR codes. The images are shared."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw

from appledial_firmware.drawing.canvas import DARK, LIT
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.protocol import Apple, Code, Dice, Face, Icon, Picture, Skull

SIZE = 40
"""The side of every picture but a code."""
CODE_SIZE = 64
ICONS = (
    *("apple", "card", "cards", "crown", "die", "hidden"),
    *("knob", "phone", "power", "warning", "witch"),
)

_PIPS = {
    1: [(0, 0)],
    2: [(1, -1), (-1, 1)],
    3: [(1, -1), (0, 0), (-1, 1)],
    4: [(-1, -1), (1, -1), (-1, 1), (1, 1)],
    5: [(-1, -1), (1, -1), (0, 0), (-1, 1), (1, 1)],
    6: [(x, y) for x in (-1, 1) for y in (-1, 0, 1)],
}


def picture(value: Picture | None, tumble: int = 0) -> Image.Image | None:
    match value:
        case Apple() | Skull():
            return face(value)
        case Dice(values):
            return _dice(values, tumble)
        case Code(text):
            return _code(text)
        case Icon(name) if name in ICONS:
            return sprite(name)
    return None


@lru_cache(maxsize=32)
def face(value: Face, large: bool = False) -> Image.Image:
    suffix = "-large" if large else ""
    if isinstance(value, Skull):
        return sprite("skull" + suffix)
    image = sprite("apple" + suffix).copy()
    mark = numeral("?" if value.points is None else str(value.points), large)
    middle = 41 if large else 25
    image.paste(DARK, ((image.width - mark.width) // 2, middle - mark.height // 2), mark)
    return image


@lru_cache(maxsize=32)
def numeral(text: str, large: bool = False) -> Image.Image:
    figures = [sprite(f"figure-{each}{'-large' if large else ''}") for each in text]
    pitch = figures[0].width + 1
    image = Image.new("1", (pitch * len(figures) - 1, figures[0].height))
    for index, figure in enumerate(figures):
        image.paste(figure, (pitch * index, 0))
    return image


@lru_cache(maxsize=64)
def _dice(values: tuple[int, ...], tumble: int) -> Image.Image:
    image = Image.new("1", (SIZE, SIZE))
    places = [(20, 20, 35)] if len(values) == 1 else [(10, 10, 19), (30, 30, 19)]
    for index, (value, (x, y, side)) in enumerate(zip(values, places, strict=True)):
        if tumble:
            # The faces that flash past do not depend on the roll, so they cannot spoil it.
            shown = (5 * tumble + 2 * index) % 6 + 1
            die = _die(shown, 27 if len(values) == 1 else 15, 25 * tumble + 40 * index)
        else:
            die = _die(value, side, 0)
        image.paste(LIT, (x - (die.width + 1) // 2, y - (die.height + 1) // 2), die)
    return image


def _die(value: int, side: int, degrees: int) -> Image.Image:
    """Pips are stamped after the turn, so that they stay round."""
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    half, corner = side // 2, side / 6
    reach = math.ceil(half * (abs(sine) + abs(cosine)))
    image = Image.new("1", (2 * reach + 1, 2 * reach + 1))
    inside = []
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            across = max(0.0, abs(x * cosine + y * sine) - half + corner)
            down = max(0.0, abs(y * cosine - x * sine) - half + corner)
            if math.hypot(across, down) < corner + 0.4:
                inside.append((x + reach, y + reach))
    ImageDraw.Draw(image).point(inside, LIT)
    pip = sprite("pip-large" if side > 30 else "pip" if side > 20 else "pip-small")
    spacing = round(side * 0.27)
    for across, down in _PIPS[value]:
        x = reach + round(spacing * (across * cosine - down * sine)) - pip.width // 2
        y = reach + round(spacing * (across * sine + down * cosine)) - pip.height // 2
        image.paste(DARK, (x, y), pip)
    return image


@lru_cache(maxsize=4)
def _code(text: str) -> Image.Image | None:
    """Dark modules on a lit ground, two pixels each up to 53 bytes. None if it cannot fit."""
    import segno  # slow to import, and most screens have no code

    matrix = segno.make_qr(text, error="L", encoding="utf-8").matrix
    scale = (CODE_SIZE - 6) // len(matrix)
    if not scale:
        return None
    modules = Image.frombytes("1", (len(matrix),) * 2, b"".join(matrix), "raw", "1;8")
    modules = modules.resize((modules.width * scale,) * 2)
    image = Image.new("1", (CODE_SIZE, CODE_SIZE), LIT)
    image.paste(DARK, ((CODE_SIZE - modules.width) // 2,) * 2, modules)
    return image
