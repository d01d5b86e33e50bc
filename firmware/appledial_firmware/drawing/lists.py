"""The bodies that hold several things: a list to browse, a strip of letters, a score table.

A selection moves within a page and the page then flips, because scrolling would rewrite every
row for each click.
"""

import math
from collections.abc import Sequence

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.canvas import DARK, LIT, Box, Canvas
from appledial_firmware.drawing.lettering import BODY, BOLD, SMALL, WORLD, Font, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.protocol import Option, Row

_POINTER = 6
_MAX_SKULLS_DRAWN = 3


def options(canvas: Canvas, box: Box, choices: Sequence[Option], selected: int) -> None:
    roomy = len(choices) * BOLD.height <= box.height and all(
        width(each.label, BOLD) + width(each.detail, SMALL) + 16 <= box.width for each in choices
    )
    labels = "".join(each.label for each in choices)
    fonts = lettering.usable(labels, (BOLD, BODY, SMALL) if roomy else (BODY, SMALL), box.height)
    pitch = max(fonts[0].height, BODY.height)
    per_page = max(1, box.height // pitch)
    pages, page = math.ceil(len(choices) / per_page), selected // per_page
    canvas.scroll_bar(box, page, pages)
    box = box.inset(right=4 if pages > 1 else 0)
    top = box.y + (box.height - min(per_page, len(choices)) * pitch) // 2
    for index in range(page * per_page, min(len(choices), (page + 1) * per_page)):
        row = Box(box.x, top + index % per_page * pitch, box.width, pitch)
        _option(canvas, row, choices[index], fonts, index == selected)


def _option(
    canvas: Canvas, row: Box, option: Option, fonts: tuple[Font, ...], chosen: bool
) -> None:
    box = row.inset(left=_POINTER + 2, right=2)
    if chosen:
        canvas.stamp(sprite("pointer"), row, "left")
    beside = width(option.detail, SMALL) + 2 if option.detail else 0
    small = lettering.usable(option.detail, (SMALL,), row.height) == (SMALL,)
    if not option.detail or (small and width(option.label, fonts[-1]) + beside <= box.width):
        canvas.stamp(lettering.line(option.detail, SMALL), row, "right")
        canvas.label(option.label, box.inset(right=beside), fonts, lit=chosen)
    else:
        canvas.label(f"{option.label}\n{option.detail}", box, fonts, lit=chosen)


def strip(canvas: Canvas, box: Box, choices: Sequence[Option], selected: int) -> None:
    """Keys in rows, like a keyboard."""
    font = lettering.usable("".join(each.label for each in choices), (BODY,), box.height)[0]
    pitch, room = max(12, font.height), box.width - 3
    keys, x, row = [], 0, 0
    for each in choices:
        span = min(
            room, max(font.height - 1, width(each.label, font) + (9 if each.label[1:] else 4))
        )
        if x + span > room:
            x, row = 0, row + 1
        keys.append((x, row, span))
        x += span
    per_page = max(1, box.height // pitch)
    page = keys[selected][1] // per_page
    canvas.scroll_bar(box, page, row // per_page + 1)
    for index, (x, row, span) in enumerate(keys):
        if row // per_page == page:
            key = Box(box.x + x, box.y + row % per_page * pitch, span, pitch - 1)
            if index == selected:
                canvas.pill(key)
            label = Box(key.x + 2, key.y, span - 4, max(font.height, key.height))
            canvas.text(
                choices[index].label, label, (font,), "centre", DARK if index == selected else LIT
            )


def scores(canvas: Canvas, box: Box, rows: Sequence[Row], caption: str) -> None:
    """Every row comes round without a touch: in two columns if the names allow, else in pages."""
    fonts = lettering.usable("".join(row.label for row in rows), (BODY, SMALL), box.height)
    skulls = max(_skulls_width(row.skulls) for row in rows)
    widest = max(width(row.label, fonts[-1]) + width(str(row.points), fonts[-1]) for row in rows)
    two_columns = len(rows) > box.height // fonts[-1].height and widest + skulls + 3 <= 59
    if two_columns or len(rows) * fonts[0].height > box.height:
        fonts = fonts[-1:]
    pitch, columns = fonts[0].height, 2 if two_columns else 1
    pages = math.ceil(len(rows) / (columns * (box.height // pitch)))
    per_page = math.ceil(len(rows) / pages)

    captions = (
        lettering.fit(caption, box.inset(right=4).size, (BODY, SMALL)).pages if caption else ()
    )
    if caption and pages == 1:
        spare = Box(box.x, box.y, box.width, box.height - math.ceil(len(rows) / columns) * pitch)
        block = lettering.fit(caption, spare.size, (SMALL,))
        if len(block.pages) == 1 and block.height <= spare.height and fonts != (WORLD,):
            canvas.text(caption, spare, (SMALL,), "centre")
            box, captions = box.inset(top=spare.height), ()

    clock = canvas.page
    rounds, page = divmod(clock, pages + len(captions))
    if pages + len(captions) > 1:
        canvas.scroll_bar(box, page, pages + len(captions))
        box = box.inset(right=4)
    if page >= pages:
        canvas.page = page - pages
        canvas.text(caption, box, (BODY, SMALL))
    else:
        canvas.page = rounds  # a long name shows its next part each time its page comes round
        shown = rows[page * per_page : (page + 1) * per_page]
        depth = math.ceil(per_page / columns)
        pitch = min(box.height // depth, pitch + 3)
        top = box.y + (box.height - depth * pitch) // 2
        span = box.width if columns == 1 else (box.width - 6) // 2
        for index, row in enumerate(shown):
            x = box.x if index < depth else box.right - span
            _score(canvas, Box(x, top + index % depth * pitch, span, pitch), row, fonts, skulls)
    canvas.page = clock


def _skulls_width(count: int) -> int:
    if count > _MAX_SKULLS_DRAWN:
        return 9 + width(str(count), SMALL)
    return 6 * count + 2 if count else 0


def _score(canvas: Canvas, box: Box, row: Row, fonts: tuple[Font, ...], skulls: int) -> None:
    skull = sprite("skull-small")
    for index in range(row.skulls if row.skulls <= _MAX_SKULLS_DRAWN else 1):
        canvas.stamp(skull, box.inset(left=box.width - skulls + 3 + 6 * index), "left")
    if row.skulls > _MAX_SKULLS_DRAWN:
        canvas.stamp(lettering.line(str(row.skulls), SMALL), box, "right")
    points = lettering.line(str(row.points), fonts[0])
    canvas.stamp(points, box.inset(right=skulls), "right")
    name = box.inset(right=skulls + points.width + 3)
    used = canvas.label(row.label, name, fonts)
    middle = box.y + box.height // 2
    if not row.out:
        canvas.dots((name.x + used + 4) // 3 * 3, middle + 2, name.right - 1, gap=3)
    elif used + width(" (out)", SMALL) <= name.width:
        canvas.label(" (out)", name.inset(left=used), (SMALL,))
    else:
        canvas.fill(Box(name.x, middle, used + 1, 1))
