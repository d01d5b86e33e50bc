"""Text to pixels, wrapped and paged so that nothing is cut off.

The fonts are X11's misc-fixed, with each glyph trimmed to its own width.
`BOLD` and `PLAIN` have capitals 9 pixels tall, which is 2 mm on a 1.3" panel. `SMALL` is only for
the header's count of cards, the text beside a QR code, and the gallery's labels.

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

from bidi import get_display
from PIL import Image, ImageDraw, ImageFont

from appledial_firmware.drawing.sprites import has_sprite, sprite

LINE_HEIGHT = 12
"""Pixels from one line to the next. A glyph's top row, which few use, lies in the line above."""


class Font(NamedTuple):
    files: tuple[str, ...]
    """The files in `fonts/` that are searched for a glyph, in order."""
    height: int
    space_width: int

    @property
    def line_height(self) -> int:
        return min(self.height, LINE_HEIGHT)


SMALL = Font(("5x8",), height=8, space_width=2)
PLAIN = Font(("6x13", "12x13ja"), height=13, space_width=2)
BOLD = Font(("7x13B",), height=13, space_width=3)
BOLD_OR_PLAIN = (BOLD, PLAIN)
"""Bold if it fits and has the characters, and otherwise plain. The two are equally tall."""

_WORDS = re.compile(r"[^ -]*-+ *|[^ -]+ *| +")
"""Matches a word, up to and including the hyphens or spaces that end it."""
_NO_BREAK = "\N{NO-BREAK SPACE}"
_NO_BREAK_SPACES = _NO_BREAK + "\N{NARROW NO-BREAK SPACE}\N{FIGURE SPACE}"
_LONG_WORD_PARTS = (
    re.compile(f"[^{_NO_BREAK}]+{_NO_BREAK}*|{_NO_BREAK}+"),
    re.compile(r"[:/]*[^:/]+|[:/]+"),
    re.compile(r"[:/.]*[^:/.]+|[:/.]+"),
)
"""Ways to split a word that no line can hold: after each no-break space or, as a web address,
before each colon or slash, or else before each dot as well."""
_ALSO_INVISIBLE = "\r\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"
"""Left out of text, as are the formatting marks of Unicode's category Cf."""


class Block(NamedTuple):
    """Wrapped text, as pages of lines."""

    font: Font
    pages: tuple[tuple[str, ...], ...]

    @property
    def height(self) -> int:
        return len(self.pages[0]) * self.font.line_height


@lru_cache(maxsize=512)
def line(text: str, font: Font) -> Image.Image:
    """One line of text, as wide as it needs. The image is shared, so do not draw on it."""
    text = _normalise(text).replace("\n", " ")
    # Put right-to-left words in the order in which they are seen. The line as a whole runs left
    # to right, or an English sentence that begins with a Hebrew name would be turned round.
    text = get_display(text, base_dir="L")
    image = Image.new("1", (_measure(text, font), font.height))
    x = 0
    for character in text:
        glyph = _glyph(character, font)
        image.paste(glyph, (x, 0))
        x += glyph.width + 1
    return image


@lru_cache(maxsize=512)
def width(text: str, font: Font) -> int:
    return _measure(_normalise(text), font)


def missing_glyphs(text: str, font: Font) -> set[str]:
    """The characters of a text that this font would draw as tiles."""
    unusual = {each for each in _normalise(text) if not each.isascii() and not each.isspace()}
    return {character for character in unusual if _find_glyph(character, font) is None}


@lru_cache(maxsize=512)
def best_fonts(text: str, fonts: tuple[Font, ...]) -> tuple[Font, ...]:
    """Those of the fonts that lack the fewest of the text's characters, in the order given."""
    missing_counts = {font: len(missing_glyphs(text, font)) for font in fonts}
    fewest = min(missing_counts.values())
    return tuple(font for font in fonts if missing_counts[font] == fewest)


@lru_cache(maxsize=512)
def fit(text: str, size: tuple[int, int], fonts: tuple[Font, ...]) -> Block:
    """The text in the first of its `best_fonts` that holds it whole, or else paged in the last."""
    max_width, height = size
    text = _normalise(text)
    words = _words(text.replace("\n", " "))
    for font in best_fonts(text, fonts):
        lines = wrap(text, font, max_width)
        per_page = max(1, height // font.line_height)
        words_fit = all(_measure(word.strip(), font) <= max_width for word in words)
        if len(lines) <= per_page and words_fit:
            break
    pages = [lines[first : first + per_page] for first in range(0, len(lines), per_page)]
    return Block(font, tuple(pages))


@lru_cache(maxsize=512)
def split_to_fit(text: str, max_width: int, fonts: tuple[Font, ...]) -> tuple[list[str], Font]:
    """Split text into parts that one line can show in turn, and choose their font.

    Text that fits is a single part. Otherwise an ellipsis marks where a part is continued.
    """
    text = _normalise(text)
    for font in best_fonts(text, fonts):
        if _measure(text, font) <= max_width:
            return [text], font
    parts = []
    for paragraph in text.split("\n"):
        if _measure(paragraph, font) <= max_width:
            parts.append(paragraph)
        else:
            *earlier, last = wrap(paragraph, font, max_width - _measure("…", font) - 1)
            parts += [f"{part}…" for part in earlier]
            parts.append(f"…{last}")
    return parts, font


@lru_cache(maxsize=512)
def wrap(text: str, font: Font, max_width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in _normalise(text).split("\n"):
        current = ""
        for word in _words(paragraph):
            for piece in _split_long_word(word, font, max_width):
                if current and _measure((current + piece).rstrip(), font) > max_width:
                    lines.append(current.rstrip())
                    current = ""
                current = (current + piece).lstrip()
        lines.append(current.rstrip())
    return tuple(lines)


def _words(text: str) -> list[str]:
    """Split text where a line may break: after a space or a hyphen, or between ideographs."""
    words: list[str] = []
    for word in _WORDS.findall(text):
        if "\u2e80" <= word[0] <= "\u9fff":  # Chinese and Japanese, which have no spaces
            words.extend(word)
        else:
            words.append(word)
    return words


def _split_long_word(word: str, font: Font, max_width: int) -> list[str]:
    """A word that is too long for a line breaks into its parts, or else anywhere."""
    if _measure(word.rstrip(), font) <= max_width:
        return [word]
    for pattern in _LONG_WORD_PARTS:
        pieces: list[str] = pattern.findall(word)
        if all(_measure(piece.rstrip(), font) <= max_width for piece in pieces):
            return pieces
    return list(word)


def _normalise(text: str) -> str:
    """Join accents to their letters, keep two kinds of space, and leave out invisible marks."""
    if text.isascii() and text.isprintable():
        return text
    kept = []
    for character in unicodedata.normalize("NFC", text):
        if unicodedata.category(character) == "Cf" or character in _ALSO_INVISIBLE:
            continue
        if character in _NO_BREAK_SPACES:
            kept.append(_NO_BREAK)
        elif character.isspace() and character != "\n":
            kept.append(" ")
        else:
            kept.append(character)
    return "".join(kept)


def _measure(text: str, font: Font) -> int:
    """The width of text that is already normalised, with one pixel between its glyphs."""
    return max(0, sum(_glyph(character, font).width + 1 for character in text) - 1)


@lru_cache(maxsize=2048)
def _glyph(character: str, font: Font) -> Image.Image:
    """The image of any character, without the blank columns at its sides."""
    if character.isspace():
        return Image.new("1", (font.space_width, font.height))
    glyph = _find_glyph(character, font) or _tile(character, font.height)
    bounds = glyph.getbbox()
    if bounds is None:
        return glyph
    left, _, right, _ = bounds
    return glyph.crop((left, 0, right, font.height))


@lru_cache(maxsize=2048)
def _find_glyph(character: str, font: Font) -> Image.Image | None:
    """The font's glyph for a character, or None if the font lacks it."""
    code = f"{ord(character):04x}"
    for name in font.files:
        # Our own glyphs come first: a score's apple and skull, and a few characters that are hard
        # to read in a fixed-width font. Each is a sprite, drawn for one font file or for all fonts
        # of one height.
        for sprite_name in (f"{name}-{code}", f"x{font.height}-{code}"):
            if has_sprite(sprite_name):
                return sprite(sprite_name)
        glyph = _render(character, name, font.height)
        # FreeType gives the font's default glyph for any character that it lacks.
        if glyph != _default_glyph(name, font.height):
            return glyph
    return None


@cache
def _default_glyph(name: str, height: int) -> Image.Image:
    return _render("\U0010ffff", name, height)


def _render(character: str, name: str, height: int) -> Image.Image:
    face = _load_font_file(name, height)
    image = Image.new("1", (max(1, round(face.getlength(character))), height))
    # Ideographs stand a row higher than letters, where they would touch the line above.
    top = 1 if name.endswith("ja") else 0
    ImageDraw.Draw(image).text((0, top), character, font=face, fill=255)
    return image


@cache
def _load_font_file(name: str, height: int) -> ImageFont.FreeTypeFont:
    # Unpacked first: FreeType would unpack the file again from its start for each glyph.
    data = gzip.decompress((Path(__file__).parent / "fonts" / f"{name}.pcf.gz").read_bytes())
    return ImageFont.truetype(io.BytesIO(data), height, layout_engine=ImageFont.Layout.BASIC)


def _tile(character: str, height: int) -> Image.Image:
    """A stand-in for a missing glyph: a square with a 5 by 5 pattern made from the code point."""
    image = Image.new("1", (7, height))
    top = (height - 7) // 2
    image.paste(255, (0, top, 7, top + 7))
    bits = ord(character) * 0x13C6EF3  # odd, so no two code points share their low 25 bits
    for index in range(25):
        if bits & (1 << index):
            row, column = divmod(index, 5)
            image.putpixel((1 + column, top + 1 + row), 0)
    return image
