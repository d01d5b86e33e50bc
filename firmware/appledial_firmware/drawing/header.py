"""The top of the screen: whose screen it is, its title, and the marks in the corner.

When the name, the title and the hint do not fit on one line, the header cycles through them,
moving on each time that `view.page` advances.
"""

from functools import lru_cache
from typing import NamedTuple

from PIL import Image

from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.canvas import SCREEN, Box, Canvas
from appledial_firmware.drawing.lettering import BOLD_OR_PLAIN, PLAIN, SMALL, Font, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import Choose

HEADER = SCREEN.top_part(14)
_BATTERY_WIDTH = 13
_NAME_PADDING = 2
"""A name is drawn on a lit background, which is this much wider than its letters."""
_GAP_AFTER_NAME = 3


class _Heading(NamedTuple):
    """What the header shows at one time. Either part may be empty."""

    name: str
    text: str


def draw_header(canvas: Canvas, view: View, hint: str) -> None:
    """`hint` is the view's hint if the body had no room for it, and otherwise empty."""
    prompt = view.prompt
    box = HEADER
    if view.low_voltage:
        canvas.stamp(sprite("battery"), box, "right")
        box = box.inset(right=_BATTERY_WIDTH)
    if isinstance(prompt, Choose) and prompt.layout == "cards" and view.selected is not None:
        count = len(prompt.options)
        canvas.label(f"{view.selected + 1}/{count}", box.top_part(SMALL.height), (SMALL,), "right")
        # Leave room for the widest counter, so that the title stays put. A 1 is narrower than a 0.
        widest_counter = f"{count}/{count}".replace("1", "0")
        box = box.inset(right=width(widest_counter, SMALL) + 2)
    images = _heading_images(prompt.who, view.title, hint, box)
    canvas.stamp(images[view.page % len(images)], SCREEN)
    if prompt.time_left is not None:
        _draw_time_left(canvas, prompt.time_left)


def _draw_time_left(canvas: Canvas, percent: int) -> None:
    """A solid bar over the header's dotted line, which shrinks towards the left."""
    length = SCREEN.width * percent // 100
    if length:
        canvas.fill(Box(0, HEADER.bottom, length, 2))


@lru_cache(maxsize=4)
def _heading_images(who: str, title: str, hint: str, box: Box) -> list[Image.Image]:
    box = box.inset(left=2)
    if hint:
        hint = f"- {hint}"
    headings = _plan_headings(who, title, hint, box.width)
    return [_draw_heading(heading, box, is_hint=heading.text == hint) for heading in headings]


def _plan_headings(who: str, title: str, hint: str, max_width: int) -> list[_Heading]:
    """The headings to show in turn. A name with no room beside it gets headings of its own."""
    name_parts, _ = lettering.split_to_fit(who, max_width - _NAME_PADDING, (PLAIN,))
    name_alone = [_Heading(part, "") for part in name_parts if part]
    headings = []
    for text in (title, hint):
        if not text:
            continue
        if _name_width(who, PLAIN) + width(text, PLAIN) <= max_width:
            headings.append(_Heading(who, text))
            continue
        if not any(heading.name for heading in headings):
            headings += name_alone
        text_parts, _ = lettering.split_to_fit(text, max_width, (PLAIN,))
        headings += [_Heading("", part) for part in text_parts]
    if not headings:
        headings = name_alone or [_Heading("", "")]
    return list(dict.fromkeys(headings))  # without repeats


def _name_width(name: str, font: Font) -> int:
    """The width of a name with its lit background and the gap after it."""
    if not name:
        return 0
    return width(name, font) + _NAME_PADDING + _GAP_AFTER_NAME


def _draw_heading(heading: _Heading, box: Box, is_hint: bool) -> Image.Image:
    name, text = heading
    canvas = Canvas(page=0)
    box = box.inset(bottom=1)
    text_fonts = (PLAIN,) if is_hint else BOLD_OR_PLAIN
    if name:
        name_font = lettering.best_fonts(name, BOLD_OR_PLAIN)[0]
        if _name_width(name, name_font) + width(text, PLAIN) > box.width:
            name_font = PLAIN
        canvas.label(name, box, (name_font,), lit=True)
        beside_name = box.inset(left=_name_width(name, name_font))
        if is_hint:  # Away from the name, or the two would read as one phrase.
            canvas.label(text, beside_name, text_fonts, "right")
        else:
            canvas.label(text, beside_name, text_fonts, "left")
    else:
        canvas.label(text, box, text_fonts, "centre")
    if name or text:
        canvas.dotted_line(0, HEADER.bottom, SCREEN.width)
    return canvas.image
