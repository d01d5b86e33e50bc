"""The bodies that hold several things: a list to browse, a strip of keys, a score table.

Each says how many `lines` it would take whole, and shows a page of them if it is given fewer. A
selection moves within a page and the page then flips, because scrolling would rewrite every row
for each click.
"""

import math
from collections.abc import Iterator, Sequence

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.canvas import DARK, LIT, SCROLL_BAR, Box, Canvas
from appledial_firmware.drawing.lettering import EITHER, LINE, PLAIN, Font, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.protocol import SKULL, Option, Row

_POINTER = 8
_GAP = 4
_MAX_SKULLS_DRAWN = 3


def _page(canvas: Canvas, box: Box, lines: int, page: int) -> Iterator[tuple[int, Box]]:
    """The number and the place of each line on a page, beside a scroll bar if there are more."""
    per_page = box.height // LINE
    pages = math.ceil(lines / per_page)
    canvas.scroll_bar(box, page % pages, pages)
    box = box.inset(right=SCROLL_BAR if pages > 1 else 0)
    first, top = page % pages * per_page, box.y + max(0, box.height - lines * LINE) // 2
    for number in range(first, min(lines, first + per_page)):
        yield number, Box(box.x, top + (number - first) * LINE, box.width, LINE)


def option_width(option: Option, font: Font = PLAIN) -> int:
    beside = _GAP + width(option.detail, PLAIN) if option.detail else 0
    return _POINTER + width(option.label, font) + beside + 2 + SCROLL_BAR


class Options:
    def __init__(self, choices: Sequence[Option], room: int) -> None:
        self._choices, self.lines = choices, len(choices)
        font = lettering.usable("".join(each.label for each in choices), EITHER)[0]
        self._font = font if all(option_width(each, font) <= room for each in choices) else PLAIN

    def draw(self, canvas: Canvas, box: Box, selected: int | None) -> None:
        for index, row in _page(canvas, box, self.lines, (selected or 0) // (box.height // LINE)):
            option, text = self._choices[index], row.inset(left=_POINTER, right=2)
            if index == selected:
                canvas.stamp(sprite("pointer"), row, "left")
            label, beside = option.label, width(option.detail, PLAIN)
            if beside > text.width // 2 and option_width(option) > box.width:
                label = f"{label}\n{option.detail}"
            elif beside:
                canvas.label(option.detail, row, (PLAIN,), "right")
                text = text.inset(right=beside + _GAP)
            canvas.label(label, text, (self._font,), lit=index == selected)


class Strip:
    """Keys in rows, like a keyboard. A single row is spread across the room."""

    def __init__(self, choices: Sequence[Option], room: int) -> None:
        self._labels, room = [each.label for each in choices], room - SCROLL_BAR
        self._keys: list[tuple[int, int, int]] = []
        """The row, left edge and width of each."""
        x = row = 0
        for label in self._labels:
            span = min(room, max(10, width(label, PLAIN) + (10 if label[1:] else 4)))
            if x + span > room:
                x, row = 0, row + 1
            self._keys.append((row, x, span))
            x += span
        self.lines = row + 1
        self._spare = 0 if row else (room - x) // len(choices)
        self._fonts = (PLAIN,) if row else EITHER

    def draw(self, canvas: Canvas, box: Box, selected: int | None) -> None:
        page = self._keys[selected or 0][0] // (box.height // LINE)
        rows = dict(_page(canvas, box, self.lines, page))
        for index, (row, x, span) in enumerate(self._keys):
            if row in rows:
                key = Box(box.x + x + index * self._spare, rows[row].y, span + self._spare, LINE)
                if index == selected:
                    canvas.pill(key)
                ink = DARK if index == selected else LIT
                canvas.text(self._labels[index], key.inset(2, 0, 2), self._fonts, "centre", ink)


class Scores:
    """Every row comes round without a touch: in two columns if the names allow, and in pages."""

    def __init__(self, rows: Sequence[Row], caption: str, room: int) -> None:
        self._rows = rows
        self._caption = lettering.wrap(caption, PLAIN, room - SCROLL_BAR) if caption else ()
        self._skulls = max(width(_skulls(row), PLAIN) + 3 if row.skulls else 0 for row in rows)
        widest = max(width(f"{row.label} {row.points}", PLAIN) for row in rows) + self._skulls
        self._columns = 2 if len(rows) > 4 and widest <= _half(room - SCROLL_BAR) else 1
        self.lines = len(self._caption) + math.ceil(len(rows) / self._columns)

    def draw(self, canvas: Canvas, box: Box) -> None:
        clock = canvas.page
        # A long name shows its next part each time its page comes round.
        canvas.page //= math.ceil(self.lines / (box.height // LINE))
        for number, line in _page(canvas, box, self.lines, clock):
            if (first := (number - len(self._caption)) * self._columns) < 0:
                canvas.label(self._caption[number], line, (PLAIN,))
                continue
            span = line.width if self._columns == 1 else _half(line.width)
            rows = self._rows[first : first + self._columns]
            for row, x in zip(rows, (line.x, line.right - span), strict=False):
                self._score(canvas, Box(x, line.y, span, LINE), row)
        canvas.page = clock

    def _score(self, canvas: Canvas, box: Box, row: Row) -> None:
        if row.skulls:
            canvas.label(_skulls(row), box.inset(left=box.width - self._skulls + 3), (PLAIN,))
        fonts = EITHER if self._columns == 1 else (PLAIN,)
        points = canvas.label(str(row.points), box.inset(right=self._skulls), fonts, "right")
        name = box.inset(right=self._skulls + points + 3)
        used = canvas.label(row.label, name, (PLAIN,))
        if not row.out:
            canvas.dots((name.x + used + 4) // 3 * 3, box.y + 9, name.right - 1, gap=3)
        elif used + width(" (out)", PLAIN) <= name.width:
            canvas.label(" (out)", name.inset(left=used), (PLAIN,))
        else:
            canvas.fill(Box(name.x, box.y + 6, used + 1, 1))


def _half(room: int) -> int:
    return (room - 6) // 2


def _skulls(row: Row) -> str:
    return f"{row.skulls}{SKULL}" if row.skulls > _MAX_SKULLS_DRAWN else SKULL * row.skulls
