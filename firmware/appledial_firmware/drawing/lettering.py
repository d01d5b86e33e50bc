"""Text to pixels: misc-fixed set proportionally, wrapped and paged so that nothing is cut off.

`BOLD` and `PLAIN` have capitals 9 pixels tall, which is 2 mm on a 1.3" panel. `SMALL` is only for
a page counter and the text beside a QR code.

A character that no font has is drawn as a tile whose pattern comes from its code point, so two
names that differ only in emoji still look different.
"""

import gzip
import io
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from appledial_firmware.drawing.sprites import has_sprite, sprite

LINE = 12
"""From one line to the next. A glyph's top row, which few use, lies in the line above."""


class Font(NamedTuple):
    files: tuple[str, ...]
    height: int
    space: int

    @property
    def pitch(self) -> int:
        return min(self.height, LINE)


SMALL = Font(("5x8",), 8, 2)
PLAIN = Font(("6x13", "12x13ja"), 13, 2)
BOLD = Font(("7x13B",), 13, 3)
EITHER = (BOLD, PLAIN)
"""Bold where it fits and has the characters. Both are as tall."""

_WORDS = re.compile(r"[^ -]*-+ *|[^ -]+ *| +")
_ADDRESS_PARTS = (re.compile(r"[:/]*[^:/]+|[:/]+"), re.compile(r"[:/.]*[^:/.]+|[:/.]+"))
_HEBREW = re.compile(r"[\u05d0-\u05ea]+(?: [\u05d0-\u05ea]+)*")


class Block(NamedTuple):
    font: Font
    pages: tuple[tuple[str, ...], ...]

    @property
    def height(self) -> int:
        return len(self.pages[0]) * self.font.pitch


@lru_cache(maxsize=512)
def line(text: str, font: Font) -> Image.Image:
    """One line of text, as wide as it needs. The image is shared, so do not draw on it."""
    text = _HEBREW.sub(lambda run: run[0][::-1], _tidy(text).replace("\n", " "))
    image = Image.new("1", (_width(text, font), font.height))
    x = 0
    for character in text:
        glyph = _glyph(character, font)
        image.paste(glyph, (x, 0))
        x += glyph.width + 1
    return image


@lru_cache(maxsize=512)
def width(text: str, font: Font) -> int:
    return _width(_tidy(text), font)


@lru_cache(maxsize=512)
def usable(text: str, fonts: tuple[Font, ...]) -> tuple[Font, ...]:
    """Those of the fonts that draw most of the text."""
    characters = [each for each in set(_tidy(text)) if not each.isascii()]
    lacking = [sum(_from_files(each, font) is None for each in characters) for font in fonts]
    return tuple(font for font, count in zip(fonts, lacking, strict=True) if count == min(lacking))


@lru_cache(maxsize=512)
def fit(text: str, size: tuple[int, int], fonts: tuple[Font, ...]) -> Block:
    """The text in the first font that holds it whole, or else in pages of the last."""
    room, height = size
    text = _tidy(text)
    for font in usable(text, fonts):
        lines = wrap(text, font, room)
        per_page = max(1, height // font.pitch)
        words_fit = all(
            _width(word.strip(), font) <= room for word in _words(text.replace("\n", " "))
        )
        if len(lines) <= per_page and words_fit:
            break
    pages = (lines[at : at + per_page] for at in range(0, len(lines), per_page))
    return Block(font, tuple(pages))


@lru_cache(maxsize=512)
def parts(text: str, room: int, fonts: tuple[Font, ...]) -> tuple[list[str], Font]:
    """The text for one line: whole if it fits, else in parts marked with an ellipsis."""
    text = _tidy(text)
    for font in usable(text, fonts):
        if _width(text, font) <= room:
            return [text], font
    shown = []
    for paragraph in text.split("\n"):
        if _width(paragraph, font) <= room:
            shown.append(paragraph)
        else:
            *first, last = wrap(paragraph, font, room - _width("…", font) - 1)
            shown += [f"{each}…" for each in first] + [f"…{last}"]
    return shown, font


@lru_cache(maxsize=512)
def wrap(text: str, font: Font, room: int) -> tuple[str, ...]:
    lines = []
    for paragraph in _tidy(text).split("\n"):
        current = ""
        for word in _words(paragraph):
            for piece in _pieces(word, font, room):
                if current and _width((current + piece).rstrip(), font) > room:
                    lines.append(current.rstrip())
                    current = ""
                current = (current + piece).lstrip()
        lines.append(current.rstrip())
    return tuple(lines)


def _words(text: str) -> list[str]:
    """A line may break after a space or a hyphen, or between ideographs, which have no spaces."""
    words = []
    for word in _WORDS.findall(text):
        words += list(word) if "\u2e80" <= word[0] <= "\u9fff" else [word]
    return words


def _pieces(word: str, font: Font, room: int) -> list[str]:
    """A word that is too long for a line breaks where an address would, or else anywhere."""
    if _width(word.rstrip(), font) <= room:
        return [word]
    for pattern in _ADDRESS_PARTS:
        pieces: list[str] = pattern.findall(word)
        if all(_width(piece.rstrip(), font) <= room for piece in pieces):
            return pieces
    return list(word)


def _tidy(text: str) -> str:
    """Accents joined to their letters, odd spaces made plain, and invisible marks left out."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        each if each == "\n" or not each.isspace() else " "
        for each in unicodedata.normalize("NFC", text)
        if unicodedata.category(each) != "Cf" and each not in "\r\ufe0e\ufe0f"
    )


def _width(text: str, font: Font) -> int:
    return max(0, sum(_glyph(each, font).width + 1 for each in text) - 1)


@lru_cache(maxsize=2048)
def _glyph(character: str, font: Font) -> Image.Image:
    if character in " \n":
        return Image.new("1", (font.space, font.height))
    glyph = _from_files(character, font) or _tile(character, font.height)
    left, _, right, _ = glyph.getbbox() or (0, 0, glyph.width, 0)
    return glyph.crop((left, 0, right, font.height))


@lru_cache(maxsize=2048)
def _from_files(character: str, font: Font) -> Image.Image | None:
    for name in font.files:
        # Our own glyphs: the marks of a score, and a few that a fixed cell pads or cramps.
        for drawn in (f"{name}-{ord(character):04x}", f"x{font.height}-{ord(character):04x}"):
            if has_sprite(drawn):
                return sprite(drawn)
        glyph = _render(character, name, font.height)
        # FreeType gives the font's default glyph for any character that it lacks.
        if glyph != _default_glyph(name, font.height):
            return glyph
    return None


@cache
def _default_glyph(name: str, height: int) -> Image.Image:
    return _render("\U0010ffff", name, height)


def _render(character: str, name: str, height: int) -> Image.Image:
    face = _face(name, height)
    image = Image.new("1", (max(1, round(face.getlength(character))), height))
    # Ideographs stand a row higher than letters, where they would touch the line above.
    ImageDraw.Draw(image).text((0, int(name.endswith("ja"))), character, font=face, fill=255)
    return image


@cache
def _face(name: str, height: int) -> ImageFont.FreeTypeFont:
    # Unpacked first: FreeType would unpack the file again from its start for each glyph.
    data = gzip.decompress((Path(__file__).parent / "fonts" / f"{name}.pcf.gz").read_bytes())
    return ImageFont.truetype(io.BytesIO(data), height, layout_engine=ImageFont.Layout.BASIC)


def _tile(character: str, height: int) -> Image.Image:
    image = Image.new("1", (7, height))
    top = (height - 7) // 2
    image.paste(255, (0, top, 7, top + 7))
    bits = ord(character) * 0x13C6EF3  # odd, so no two code points share their low 25 bits
    for index in range(25):
        if bits >> index & 1:
            image.putpixel((1 + index % 5, top + 1 + index // 5), 0)
    return image
