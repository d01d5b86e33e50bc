"""The pictures in README.md. Each records the sizes of what it shows, so a stale one is caught."""

import json
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from manifold3d import CrossSection, Manifold
from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from hardware.enclosure import assembly, bought, shells, skin
from hardware.enclosure.dimensions import PANELS, Design
from hardware.enclosure.layout import layout, screws
from hardware.enclosure.render import PAPER, Body, draw, towards
from hardware.enclosure.solids import Array, box, prism, triangles, union

NAMES = ("assembled", "exploded", "inside", "back")
INK = "#33262b"
COLOURS = {
    "#cf1f2b": ("top", "bottom"),
    "#fbefc9": ("hood", "book-pages"),
    "#e9962e": ("tray", "saddle"),
    "#7a4c26": ("stem",),
    "#58a83c": ("leaf",),
    "#54397a": ("book-front", "book-back"),
    "#2f9a5a": ("Pi",),
    "#2b5fb8": ("OLED",),
    "#a9adb5": ("encoder", "nut", "screws"),
    "#45464d": ("button", "piezo", "bank", "cable"),
    "#08090c": ("glass",),
    "#cdeeff": ("pixels",),
}
BASE = ("book-front", "book-pages", "book-back", "bank", "cable")


def measurements(design: Design) -> dict[str, list[float]]:
    return {
        f"{name} ({size})": [round(n, 2) for n in (piece.volume(), *piece.bounding_box())]
        for size in PANELS
        for name, piece in assembly.pieces(design, size).items()
    }


def _face(design: Design, size: str) -> Manifold:
    """Something for the screen to show: an apple and a question mark, in the panel's pixels."""
    image = Image.new("1", (128, 64))
    pen = ImageDraw.Draw(image)
    (apple,) = skin.outline(Design()).to_polygons()
    pen.polygon([(42 + x / 2, 59 - z / 2) for x, z in apple], fill=1)
    pen.line([(42, 20), (44, 6)], fill=1, width=3)
    pen.ellipse((47, 3, 60, 9), fill=1)
    pen.text((98, 34), "?", 1, ImageFont.load_default(58), anchor="mm", stroke_width=1)
    squares = [
        np.add([(0, 0), (1, 0), (1, 1), (0, 1)], (x - 64, 31 - y))
        for y, x in np.argwhere(np.asarray(image))
    ]
    lit = CrossSection(squares).scale(PANELS[size].active[0] / 128)
    return prism(lit, (0.06, 0.08)).transform(layout(design).screen)


def _scene(design: Design, size: str, without: Iterable[str] = ()) -> dict[str, Manifold]:
    scene = assembly.pieces(design, size)
    if "button" in without:
        scene["bottom"] = shells.bottom(design, button=False)
    out = layout(design).screen[:, 2]
    scene["glass"] = bought.oled_glass(design, PANELS[size]).translate(0.05 * out)
    scene["OLED"] -= scene["glass"]
    scene["pixels"] = _face(design, size)
    scene["screws"] = union(bought.screw(s) for s in screws(design) if s.holds not in without)
    return {name: solid for name, solid in scene.items() if name not in without}


def _bodies(scene: dict[str, Manifold]) -> list[Body]:
    return [
        Body(scene[name], colour, glows=name == "pixels")
        for colour, names in COLOURS.items()
        for name in names
        if name in scene and not scene[name].is_empty()
    ]


def _pair(left: Image.Image, right: Image.Image, captions: tuple[str, str]) -> Image.Image:
    sheet = Image.new("RGB", (left.width + right.width, left.height + 50), PAPER)
    pen, font = ImageDraw.Draw(sheet), ImageFont.load_default(23)
    for x, image, caption in zip((0, left.width), (left, right), captions, strict=True):
        sheet.paste(image, (x, 0))
        pen.text((x + image.width / 2, left.height + 14), caption, INK, font, anchor="mm")
    return sheet


def _labelled(
    scene: dict[str, Manifold],
    eye: Array,
    size: tuple[int, int],
    fill: float,
    labels: dict[str, tuple[int, Array]],
) -> Image.Image:
    """Each label is in the left (-1) or right (1) margin, with a line to its point."""
    image, camera = draw(_bodies(scene), eye, size, fill)
    big = image.resize((2 * size[0], 2 * size[1]), Image.Resampling.LANCZOS)
    pen, font = ImageDraw.Draw(big), ImageFont.load_default(44)
    spots = [(2 * camera.project(point), side, text) for text, (side, point) in labels.items()]
    lowest = {-1: 0.0, 1: 0.0}
    for (x, y, _), side, text in sorted(spots, key=lambda spot: float(spot[0][1])):
        row = lowest[side] = max(y, lowest[side] + 66)
        edge = size[0] + side * (size[0] - 40)
        pen.text((edge, row), text, INK, font, anchor="lm" if side < 0 else "rm")
        pen.line([(edge - side * (pen.textlength(text, font) + 16), row), (x, y)], INK, 3)
        pen.ellipse((x - 7, y - 7, x + 7, y + 7), PAPER, INK, 3)
    return big.resize(size, Image.Resampling.LANCZOS)


def _assembled(design: Design) -> Image.Image:
    alone = _bodies(_scene(design, "1.3", ("button", *BASE)))
    on_book = _bodies(_scene(design, "1.3", ("button",)))
    return _pair(
        draw(alone, towards(0, 33), (620, 760), 0.76)[0],
        draw(on_book, towards(-13, 33), (700, 760))[0],
        ('Tethered, with the 1.3" screen', "Standalone, on its book"),
    )


def _exploded(design: Design) -> Image.Image:
    out, up = layout(design).screen[:, 2], np.array([0, 0, 1.0])
    # Each piece: its label, the label's side, and how far it has moved.
    moves = {
        "stem": ("stem", -1, 184 * up),
        "leaf": ("leaf", 1, 174 * up),
        "top": ("top", -1, 160 * up),
        "hood": ("hood", 1, 140 * up + 70 * out),
        "nut": ("nut", -1, 98 * up),
        "saddle": ("saddle", -1, 88 * up),
        "encoder": ("KY-040 or EC11", -1, 60 * up),
        "OLED": ("OLED", 1, 42 * up + 100 * out),
        "tray": ("tray", 1, 50 * up + 36 * out),
        "Pi": ("Pi Zero 2 W", -1, 52 * up),
        "bottom": ("bottom", -1, 0 * up),
        "book-front": ("book-front", 1, -26 * up),
        "book-pages": ("book-pages", 1, -54 * up),
        "bank": ("power bank", 1, -98 * up),
        "book-back": ("book-back", 1, -138 * up),
    }
    whole = _scene(design, "1.3", ("button",))
    scene = {name: whole[name].translate(move) for name, (_, _, move) in moves.items()}
    scene |= {name: whole[name].translate(moves["OLED"][2]) for name in ("glass", "pixels")}
    eye = towards(-38, 17)
    right = np.cross(up, eye)
    labels = {}
    for name, (text, side, _) in moves.items():
        corners = triangles(scene[name]).reshape(-1, 3)
        reach = side * corners @ right
        labels[text] = side, corners[reach > reach.max() - 2].mean(axis=0)
    return _labelled(scene, eye, (950, 1600), 0.96, labels)


def _inside(design: Design) -> Image.Image:
    place = layout(design)
    scene = _scene(design, "1.3", ("screws",))
    near = box((0, 200), (-200, 200), (-200, 200))
    whole = ("encoder", "nut", "cable", "piezo")
    cut = {name: solid if name in whole else solid - near for name, solid in scene.items()}
    bowl = {name: scene[name] for name in ("bottom", "Pi", "button", "piezo")}
    parts = {
        "USB ports": (-1, place.pi @ (-21.5, 13, 3, 1)),
        "pin 1": (1, place.pi @ (24.13, -10.23, 7, 1)),
        "card": (1, place.pi @ (33, -1.7, 1, 1)),
        "piezo": (-1, place.piezo @ (0, 0, -12, 1)),
        "button": (1, place.button @ (0, 0, -14, 1)),
    }
    return _pair(
        draw(_bodies(cut), towards(80, 8), (660, 700))[0],
        _labelled(bowl, towards(0, 72), (760, 700), 0.72, parts),
        ("Cut through the core", "The bottom half, ready for its wires"),
    )


def _back(design: Design) -> Image.Image:
    place = layout(design)
    (_, fore_edge), (_, end), (floor, _) = place.pocket
    labels = {
        "card": (-1, place.pi @ (44, -1.7, 4, 1)),
        "post for a cable tie": (-1, place.tie_post[:, 3]),
        "the bank's button": (-1, np.array([fore_edge, end - design.bank_plug - 19, floor / 2])),
        "PWR IN": (1, place.pi @ (-21.5, 36, 5, 1)),
        "USB": (-1, place.pi @ (-8.9, 33, 1, 1)),
        "the bank's ports": (1, np.array([0, end - design.bank_plug + 14, floor / 2])),
    }
    return _labelled(_scene(design, "1.3", ("button",)), towards(152, 12), (1150, 760), 0.9, labels)


def write(design: Design, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    info = PngInfo()
    info.add_text("measurements", json.dumps(measurements(design)))
    for name, picture in zip(NAMES, (_assembled, _exploded, _inside, _back), strict=True):
        picture(design).save(folder / f"{name}.png", pnginfo=info, optimize=True)
