"""The screen being drawn, and the marks that every kind of screen is made of."""

from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.lettering import Font

LIT, DARK = 255, 0
SCROLL_BAR = 4
"""The width that it takes from what it stands beside."""

Align = Literal["left", "centre", "right"]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def inset(self, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> "Box":
        return Box(
            self.x + left, self.y + top, self.width - left - right, self.height - top - bottom
        )


class Canvas:
    def __init__(self, page: int) -> None:
        self.image = Image.new("1", (128, 64))
        self.page = page

    def fill(self, box: Box, ink: int = LIT) -> None:
        self.image.paste(ink, (box.x, box.y, box.right, box.bottom))

    def pill(self, box: Box, ink: int = LIT) -> None:
        """A filled box without its corners."""
        self.fill(box.inset(left=1, right=1), ink)
        self.fill(box.inset(top=1, bottom=1), ink)

    def dots(self, x: int, y: int, right: int, gap: int = 2) -> None:
        ImageDraw.Draw(self.image).point([(each, y) for each in range(x, right, gap)], LIT)

    def stamp(self, mask: Image.Image, box: Box, align: Align = "centre", ink: int = LIT) -> None:
        """Put a picture or a line of text in the middle of the box's height."""
        spare = box.width - mask.width
        x = box.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.image.paste(ink, (x, box.y + (box.height - mask.height) // 2), mask)

    def label(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left", lit: bool = False
    ) -> int:
        """One line, whose parts show in turn if it is too long. Returns its width.

        A lit label is dark on a pill, which reaches two pixels further to each side.
        """
        parts, font = lettering.parts(text, box.width, fonts)
        line = lettering.line(parts[self.page % len(parts)], font)
        if lit:
            self.pill(Box(box.x - 2, box.y, line.width + 4, box.height))
        self.stamp(line, box, align, DARK if lit else LIT)
        return line.width

    def text(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left", ink: int = LIT
    ) -> int:
        """Write in the first font that fits, a page at a time. Returns the number of pages."""
        block = lettering.fit(text, box.size, fonts)
        y = box.y + (box.height - block.height) // 2
        for each in block.pages[self.page % len(block.pages)]:
            row = Box(box.x, y, box.width, block.font.pitch)
            self.stamp(lettering.line(each, block.font), row, align, ink)
            y += block.font.pitch
        return len(block.pages)

    def paragraph(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left"
    ) -> None:
        """Text with a scroll bar beside it if it needs several pages."""
        if len(lettering.fit(text, box.size, fonts).pages) == 1:
            self.text(text, box, fonts, align)
        else:
            pages = self.text(text, box.inset(right=SCROLL_BAR), fonts)
            self.scroll_bar(box, self.page % pages, pages)

    def scroll_bar(self, box: Box, index: int, count: int) -> None:
        if count > 1:
            track = [(box.right - 1, y) for y in range(box.y, box.bottom - 1, 2)]
            ImageDraw.Draw(self.image).point(track, LIT)
            length = max(3, (box.height - 1) // count)
            top = box.y + (box.height - 1 - length) * index // (count - 1)
            self.fill(Box(box.right - 2, top, 2, length))
