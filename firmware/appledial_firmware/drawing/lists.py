"""Draws a list to browse, a strip of keys or a score table, in the body of the screen.

Each class says how many `lines` it needs, and shows one page of them if it is given fewer. A
selection moves within a page and the page then flips, because scrolling would rewrite every row
for each click.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.canvas import DARK, LIT, SCROLL_BAR_WIDTH, Box, Canvas
from appledial_firmware.drawing.lettering import BOLD_OR_PLAIN, LINE_HEIGHT, PLAIN, Font, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.protocol import SKULL, Option, Row

_POINTER_WIDTH = 8
_DETAIL_GAP = 4
_RIGHT_MARGIN = 2
_NARROWEST_KEY = 10
_SCORE_GAP = 3
_COLUMN_GAP = 6
_MAX_SKULLS_DRAWN = 3


def _lines_per_page(box: Box) -> int:
    return box.height // LINE_HEIGHT


def _begin_page(canvas: Canvas, box: Box, line_count: int, page: int) -> dict[int, Box]:
    """Draw a scroll bar if one is needed. Returns the box of each line on the page, by number."""
    per_page = _lines_per_page(box)
    page_count = math.ceil(line_count / per_page)
    page %= page_count
    if page_count > 1:
        canvas.scroll_bar(box, page, page_count)
        box = box.inset(right=SCROLL_BAR_WIDTH)
    spare_height = max(0, box.height - line_count * LINE_HEIGHT)
    y = box.y + spare_height // 2
    first = page * per_page
    boxes = {}
    for number in range(first, min(line_count, first + per_page)):
        boxes[number] = Box(box.x, y, box.width, LINE_HEIGHT)
        y += LINE_HEIGHT
    return boxes


def option_width(option: Option, font: Font = PLAIN) -> int:
    """The width that a list needs to show this option's label and detail on one line."""
    needed = _POINTER_WIDTH + width(option.label, font) + _RIGHT_MARGIN + SCROLL_BAR_WIDTH
    if option.detail:
        needed += _DETAIL_GAP + width(option.detail, PLAIN)
    return needed


class OptionList:
    """One option on each line, with its detail at the right."""

    def __init__(self, options: Sequence[Option], max_width: int) -> None:
        self._options = options
        self.lines = len(options)
        all_labels = "".join(option.label for option in options)
        self._font = lettering.best_fonts(all_labels, BOLD_OR_PLAIN)[0]
        if any(option_width(option, self._font) > max_width for option in options):
            self._font = PLAIN

    def draw(self, canvas: Canvas, box: Box, selected: int | None) -> None:
        page = (selected or 0) // _lines_per_page(box)
        for index, line in _begin_page(canvas, box, self.lines, page).items():
            option = self._options[index]
            if index == selected:
                canvas.stamp(sprite("pointer"), line, "left")
            label = option.label
            label_box = line.inset(left=_POINTER_WIDTH, right=_RIGHT_MARGIN)
            detail_width = width(option.detail, PLAIN)
            if detail_width > label_box.width // 2 and option_width(option) > box.width:
                # The detail is too wide to stand beside the label, so the two take turns.
                label = f"{label}\n{option.detail}"
            elif detail_width:
                canvas.label(option.detail, line, (PLAIN,), "right")
                label_box = line.inset(left=_POINTER_WIDTH, right=detail_width + _DETAIL_GAP)
            canvas.label(label, label_box, (self._font,), lit=index == selected)


class _Key(NamedTuple):
    label: str
    row: int
    x: int
    width: int


class Strip:
    """Keys in rows, like a keyboard. A single row is spread across the whole width."""

    def __init__(self, options: Sequence[Option], max_width: int) -> None:
        max_width -= SCROLL_BAR_WIDTH
        self._keys: list[_Key] = []
        row = 0
        x = 0
        for option in options:
            key_width = min(max_width, _key_width(option.label))
            if x + key_width > max_width:
                row += 1
                x = 0
            self._keys.append(_Key(option.label, row, x, key_width))
            x += key_width
        self.lines = row + 1
        self._fonts: tuple[Font, ...] = (PLAIN,)
        self._extra_key_width = 0
        if self.lines == 1:
            self._fonts = BOLD_OR_PLAIN
            self._extra_key_width = (max_width - x) // len(options)

    def draw(self, canvas: Canvas, box: Box, selected: int | None) -> None:
        page = self._keys[selected or 0].row // _lines_per_page(box)
        rows = _begin_page(canvas, box, self.lines, page)
        for index, key in enumerate(self._keys):
            if key.row not in rows:
                continue
            x = box.x + key.x + index * self._extra_key_width
            key_box = Box(x, rows[key.row].y, key.width + self._extra_key_width, LINE_HEIGHT)
            ink = LIT
            if index == selected:
                canvas.highlight(key_box, lettering.line(key.label, PLAIN))
                ink = DARK
            canvas.text(key.label, key_box.inset(left=2, right=2), self._fonts, "centre", ink)


def _key_width(label: str) -> int:
    """A word gets more padding than a single letter."""
    padding = 10 if len(label) > 1 else 4
    return max(_NARROWEST_KEY, width(label, PLAIN) + padding)


class ScoreTable:
    """A caption and then the scores, in two columns if there are many and the names are short.

    The pages turn by themselves, so every row is seen without a touch.
    """

    def __init__(self, rows: Sequence[Row], caption: str, out: str, max_width: int) -> None:
        """`out` is the word for a player who is out of the game."""
        max_width -= SCROLL_BAR_WIDTH
        self._rows = rows
        self._out_mark = f" ({out})"
        self._caption_lines: tuple[str, ...] = ()
        if caption:
            self._caption_lines = lettering.wrap(caption, PLAIN, max_width)
        self._skulls_width = max(_skulls_width(row) for row in rows)
        widest_score = max(width(f"{row.label} {row.points}", PLAIN) for row in rows)
        self._columns = 1
        if len(rows) > 4 and widest_score + self._skulls_width <= _column_width(max_width):
            self._columns = 2
        self.lines = len(self._caption_lines) + math.ceil(len(rows) / self._columns)

    def draw(self, canvas: Canvas, box: Box) -> None:
        page = canvas.page
        page_count = math.ceil(self.lines / _lines_per_page(box))
        # A long name shows its next part each time its page comes round, so the labels are given
        # the number of times that the table has gone through all its pages.
        canvas.page = page // page_count
        for number, line in _begin_page(canvas, box, self.lines, page).items():
            if number < len(self._caption_lines):
                canvas.label(self._caption_lines[number], line, (PLAIN,))
            else:
                self._draw_line(canvas, line, number - len(self._caption_lines))
        canvas.page = page

    def _draw_line(self, canvas: Canvas, line: Box, number: int) -> None:
        if self._columns == 1:
            self._draw_score(canvas, line, self._rows[number])
            return
        column_inset = line.width - _column_width(line.width)
        left = 2 * number
        right = left + 1
        self._draw_score(canvas, line.inset(right=column_inset), self._rows[left])
        if right < len(self._rows):
            self._draw_score(canvas, line.inset(left=column_inset), self._rows[right])

    def _draw_score(self, canvas: Canvas, box: Box, row: Row) -> None:
        """From right to left: the skulls, the points, and the name in what is left."""
        if row.skulls:
            skulls_box = box.inset(left=box.width - self._skulls_width + _SCORE_GAP)
            canvas.label(_skulls_text(row), skulls_box, (PLAIN,))
        box = box.inset(right=self._skulls_width)
        fonts = BOLD_OR_PLAIN if self._columns == 1 else (PLAIN,)
        points_width = canvas.label(str(row.points), box, fonts, "right")
        box = box.inset(right=points_width + _SCORE_GAP)
        name_width = canvas.label(row.label, box, (PLAIN,))
        if not row.out:
            # Starting at a multiple of 3 lines the dots up with those of the other rows.
            first_dot = (box.x + name_width + 4) // 3 * 3
            canvas.dotted_line(first_dot, box.y + 9, box.right - 1, gap=3)
        elif name_width + width(self._out_mark, PLAIN) <= box.width:
            canvas.label(self._out_mark, box.inset(left=name_width), (PLAIN,))
        else:
            canvas.fill(Box(box.x, box.y + 6, name_width + 1, 1))  # strike the name through


def _column_width(total_width: int) -> int:
    return (total_width - _COLUMN_GAP) // 2


def _skulls_text(row: Row) -> str:
    if row.skulls > _MAX_SKULLS_DRAWN:
        return f"{row.skulls}{SKULL}"
    return SKULL * row.skulls


def _skulls_width(row: Row) -> int:
    if not row.skulls:
        return 0
    return _SCORE_GAP + width(_skulls_text(row), PLAIN)
