"""The screen being drawn, and the marks that every kind of screen is made of."""

from typing import Literal, NamedTuple

from PIL import Image, ImageDraw

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.lettering import Font

LIT = 255
DARK = 0
SCROLL_BAR_WIDTH = 4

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

    def top_part(self, height: int) -> "Box":
        return Box(self.x, self.y, self.width, height)


SCREEN = Box(0, 0, 128, 64)


class Canvas:
    """An image to draw on. Text that needs several pages shows `page`, modulo their number."""

    def __init__(self, page: int) -> None:
        self.image = Image.new("1", SCREEN.size)
        self.page = page

    def fill(self, box: Box, ink: int = LIT) -> None:
        self.image.paste(ink, (box.x, box.y, box.right, box.bottom))

    def pill(self, box: Box, ink: int = LIT) -> None:
        """A filled box without its corners."""
        self.fill(box.inset(left=1, right=1), ink)
        self.fill(box.inset(top=1, bottom=1), ink)

    def highlight(self, box: Box, line: Image.Image) -> None:
        """A pill to go behind a line of text. It is a row taller where a capital has an accent."""
        bounds = line.getbbox()
        if bounds:
            _, ink_top, _, _ = bounds
            if ink_top + (box.height - line.height) // 2 == 0:
                box = box.inset(top=-1)
        self.pill(box)

    def dotted_line(self, x: int, y: int, right: int, gap: int = 2) -> None:
        ImageDraw.Draw(self.image).point([(dot, y) for dot in range(x, right, gap)], LIT)

    def stamp(self, mask: Image.Image, box: Box, align: Align = "centre", ink: int = LIT) -> None:
        """Draw a picture, or the image of a line of text, centred in the box's height."""
        if align == "left":
            x = box.x
        elif align == "right":
            x = box.right - mask.width
        else:
            x = box.x + (box.width - mask.width) // 2
        y = box.y + (box.height - mask.height) // 2
        self.image.paste(ink, (x, y), mask)

    def label(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left", lit: bool = False
    ) -> int:
        """Write one line, a part on each page if it is too long. Returns the width written.

        A lit label is dark on a pill, which reaches two pixels further to each side.
        """
        parts, font = lettering.split_to_fit(text, box.width, fonts)
        line = lettering.line(parts[self.page % len(parts)], font)
        if lit:
            self.highlight(Box(box.x - 2, box.y, line.width + 4, box.height), line)
            self.stamp(line, box, align, DARK)
        else:
            self.stamp(line, box, align, LIT)
        return line.width

    def text(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left", ink: int = LIT
    ) -> int:
        """Write in the first font that fits, a page at a time. Returns the number of pages."""
        block = lettering.fit(text, box.size, fonts)
        y = box.y + (box.height - block.height) // 2
        for line in block.pages[self.page % len(block.pages)]:
            row = Box(box.x, y, box.width, block.font.line_height)
            self.stamp(lettering.line(line, block.font), row, align, ink)
            y += block.font.line_height
        return len(block.pages)

    def paragraph(
        self, text: str, box: Box, fonts: tuple[Font, ...], align: Align = "left"
    ) -> None:
        """Write text. If it needs several pages, it gets a scroll bar and is aligned left."""
        if len(lettering.fit(text, box.size, fonts).pages) == 1:
            self.text(text, box, fonts, align)
        else:
            pages = self.text(text, box.inset(right=SCROLL_BAR_WIDTH), fonts)
            self.scroll_bar(box, self.page % pages, pages)

    def scroll_bar(self, box: Box, page: int, page_count: int) -> None:
        """Draw a scroll bar down the box's right edge, unless there is only one page."""
        if page_count <= 1:
            return
        track = [(box.right - 1, y) for y in range(box.y, box.bottom - 1, 2)]
        ImageDraw.Draw(self.image).point(track, LIT)
        track_length = box.height - 1
        thumb_length = max(3, track_length // page_count)
        thumb_top = box.y + (track_length - thumb_length) * page // (page_count - 1)
        self.fill(Box(box.right - 2, thumb_top, 2, thumb_length))
