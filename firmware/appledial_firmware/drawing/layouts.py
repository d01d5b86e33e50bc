"""A view to a 128 by 64 image.

    rows  0-15   whose screen it is, and its title (the yellow band of a two-colour panel)
    rows 16-55   a 40 by 40 picture and the body
    rows 56-63   what to do next

The bands lie on the panel's 8-row pages, so that a change in one rewrites none of another.
"""

from functools import lru_cache

from PIL import Image

from appledial_firmware.drawing import art, lettering, lists
from appledial_firmware.drawing.canvas import DARK, Box, Canvas
from appledial_firmware.drawing.lettering import BODY, BOLD, SMALL, usable, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import CW, Choose, Code, Direction, Face, Option, Reel, Show, Skull

SCREEN = Box(0, 0, 128, 64)
HEADER = Box(0, 0, 128, 13)
MIDDLE = Box(0, 16, 128, 40)
FOOTER = Box(0, 56, 128, 8)
PICTURE = Box(0, 16, art.SIZE, art.SIZE)
BESIDE = MIDDLE.inset(left=art.SIZE + 4)

_PROSE = (BODY, SMALL)
_ANY = (BOLD, BODY, SMALL)
_HEADER_FONTS = ((BOLD, BOLD), (BODY, BOLD), (BODY, BODY), (SMALL, BODY), (SMALL, SMALL))


def draw(view: View) -> Image.Image:
    canvas = Canvas(view.page)
    prompt = view.prompt
    if view.revealing and isinstance(prompt, Show) and prompt.reveal:
        _reveal(canvas, prompt.reveal)
        return canvas.image
    browsing = isinstance(prompt, Choose) and view.selected is not None
    code = art.picture(prompt.picture) if isinstance(prompt.picture, Code) else None
    if code and not browsing and not view.secret:
        _code(canvas, view, code)
    else:
        canvas.image = _headed(prompt.who, view.title, view.page).copy()
        _body(canvas, view)
        _footer(canvas, view)
    if view.note:
        canvas.page = view.note_page
        _note(canvas, view.note)
    return canvas.image


@lru_cache(maxsize=4)
def _headed(who: str, title: str, page: int) -> Image.Image:
    """A screen with only its header, which no click changes."""
    canvas = Canvas(page)
    _header(canvas, who, title)
    return canvas.image


def _header(canvas: Canvas, who: str, title: str) -> None:
    if not (who or title):
        return
    for name_font, title_font in _HEADER_FONTS:
        name_font, title_font = (
            usable(who, (name_font,), 13)[0],
            usable(title, (title_font,), 13)[0],
        )
        taken = width(who, name_font) + 8 if who else 0
        if taken + width(title, title_font) <= HEADER.width + (0 if title else 4):
            if who:
                canvas.label(who, HEADER.inset(left=2), (name_font,), lit=True)
            canvas.label(
                title, HEADER.inset(left=taken), (title_font,), "left" if who else "centre"
            )
            break
    else:
        if usable(who + title, (SMALL,), 13) == (SMALL,):
            _two_line_header(canvas, who, title)
            return
        # Scripts that need the whole height take turns.
        clock, named = canvas.page, bool(who) and not (title and canvas.page % 2)
        canvas.page //= 2 if who and title else 1
        canvas.label(who if named else title, HEADER.inset(left=2, right=2), _ANY, lit=named)
        canvas.page = clock
    canvas.dots(0, 14, SCREEN.width)


def _two_line_header(canvas: Canvas, who: str, title: str) -> None:
    if who:
        canvas.label(who, Box(2, 0, 124, 8), (SMALL,), lit=True)
        canvas.label(title, Box(0, 8, 128, 8), (SMALL,))
    else:
        canvas.text(title, Box(0, 0, 128, 16), (SMALL,), "centre")


def _footer(canvas: Canvas, view: View) -> None:
    prompt, box = view.prompt, FOOTER
    if view.low_voltage:
        canvas.stamp(sprite("battery"), box, "left")
        box = box.inset(left=13)
    if isinstance(prompt, Choose) and prompt.layout == "cards" and view.selected is not None:
        count = len(prompt.options)
        canvas.label(f"{view.selected + 1}/{count}", box, (SMALL,), "right")
        box = box.inset(right=width(f"{count}/{count}", SMALL) + 4)
    if view.hint:
        # A dash on each side sets the hint apart from small text above it.
        spare = (box.width - canvas.label(view.hint, box, (SMALL,), "centre")) // 2
        if spare >= 9:
            canvas.fill(Box(box.x + spare - 9, 60, 5, 1))
            canvas.fill(Box(box.right - spare + 3, 60, 5, 1))


def _body(canvas: Canvas, view: View) -> None:
    prompt = view.prompt
    picture = art.picture(prompt.picture, view.tumble)
    match prompt:
        case _ if view.tumble and picture:
            # Thrown in from the right, and slowing down.
            canvas.stamp(picture, PICTURE._replace(x=2 * view.tumble**2 + 2 * view.tumble))
        case Reel():
            _reel(canvas, view, prompt)
        case Direction() if prompt.steps:
            _direction(canvas, _beside(canvas, picture), view)
        case Choose() if view.selected is not None:
            _choose(canvas, view, prompt, view.selected, picture)
        case Show() if prompt.rows:
            lists.scores(canvas, _beside(canvas, picture), prompt.rows, view.caption)
        case _ if picture and not view.caption:
            canvas.stamp(picture, MIDDLE)
        case _:
            box = _beside(canvas, picture)
            canvas.paragraph(view.caption, box, _PROSE, "left" if picture else "centre")


def _beside(canvas: Canvas, picture: Image.Image | None) -> Box:
    """Put the picture on the left, and return the room that remains."""
    if picture is None or picture.height > PICTURE.height:
        return MIDDLE
    canvas.stamp(picture, PICTURE)
    return BESIDE


def _direction(canvas: Canvas, box: Box, view: View) -> None:
    """Both arrows look the same before and after the first click, which must stay secret."""
    if view.caption:
        canvas.paragraph(view.caption, box.inset(top=24), (SMALL,), "centre")
        box = box.inset(bottom=16)
    else:
        canvas.label("to go, either way", box.inset(top=28, bottom=4), (SMALL,), "centre")
        box = box.inset(top=3, bottom=12)
    canvas.stamp(sprite("ccw"), box.inset(left=4), "left")
    canvas.stamp(art.numeral(str(view.clicks_left)), box)
    canvas.stamp(sprite("cw"), box.inset(right=4), "right")


def _reel(canvas: Canvas, view: View, reel: Reel) -> None:
    """Kept spare: besides the face, a click changes one figure."""
    canvas.stamp(art.face(reel.faces[view.selected or 0]), PICTURE._replace(x=14))
    for x, name in ((4, "window-left"), (58, "window-right")):
        canvas.stamp(sprite(name), MIDDLE._replace(x=x), "left")
    arrow = ("cw" if reel.direction == CW else "ccw") if view.clicks_left else "tick"
    canvas.stamp(art.numeral(str(view.clicks_left)), Box(80, 21, 12, 18))
    canvas.stamp(sprite(arrow), Box(99, 24, 20, 15))
    if view.wrong_way:
        canvas.label("other way", Box(75, 42, 51, 12), (BODY,), lit=True)
    else:
        canvas.label("to go", Box(72, 40, 56, 10), (SMALL,), "centre")


def _choose(
    canvas: Canvas, view: View, prompt: Choose, selected: int, picture: Image.Image | None
) -> None:
    option = prompt.options[selected]
    picture = art.picture(option.picture) or picture
    if prompt.layout == "cards":
        _card(canvas, _beside(canvas, picture), option, view.caption)
    elif prompt.layout == "strip":
        canvas.label(view.caption, MIDDLE.inset(bottom=26), _ANY, "centre")
        lists.strip(canvas, MIDDLE.inset(top=16), prompt.options, selected)
    else:
        # Labels matter more than a picture.
        widest = max(width(each.label + each.detail, BODY) for each in prompt.options)
        box = _beside(canvas, picture if widest + 14 <= BESIDE.width else None)
        if view.caption:
            block = lettering.fit(view.caption, (box.width, 20), _PROSE)
            canvas.paragraph(view.caption, box._replace(height=block.height), _PROSE)
            box = box.inset(top=block.height)
        lists.options(canvas, box, prompt.options, selected)


def _card(canvas: Canvas, box: Box, option: Option, caption: str) -> None:
    detail = "\n".join(filter(None, (option.detail, caption)))
    font = usable(option.label, (BOLD,), 13)[0]
    if detail and width(option.label, font) <= box.width:
        canvas.label(option.label, box._replace(height=16), (font,))
        canvas.paragraph(detail, box.inset(top=16), _PROSE)
    else:
        canvas.paragraph(f"{option.label}\n{detail}".strip(), box, _ANY)


def _reveal(canvas: Canvas, face: Face) -> None:
    """To be read from across the table."""
    canvas.stamp(art.face(face, large=True), SCREEN)
    flourish = sprite("fumes" if isinstance(face, Skull) else "sparkles")
    canvas.stamp(flourish, SCREEN, "left")
    canvas.stamp(flourish.transpose(Image.Transpose.FLIP_LEFT_RIGHT), SCREEN, "right")


def _code(canvas: Canvas, view: View, code: Image.Image) -> None:
    canvas.stamp(code, SCREEN, "left")
    box = SCREEN.inset(left=code.width + 2)
    heading = " ".join(filter(None, (view.prompt.who, view.title)))
    canvas.text(heading, box._replace(height=16), _PROSE, "centre")
    canvas.dots(box.x, 17, box.right)
    hint = lettering.fit(view.hint, (box.width, 16), (SMALL,)).height if view.hint else 0
    canvas.paragraph(view.caption, box.inset(top=19, bottom=hint), _PROSE, "centre")
    canvas.text(view.hint, box.inset(top=box.height - max(8, hint)), (SMALL,), "centre")


def _note(canvas: Canvas, note: str) -> None:
    """A lit card over the header, so that a short note leaves the rest of the screen to be used."""
    room = (124, 16) if len(lettering.fit(note, (124, 16), _PROSE).pages) == 1 else (124, 40)
    height = lettering.fit(note, room, _PROSE).height
    card = Box(0, 0, SCREEN.width, max(15, height))
    canvas.fill(card.inset(bottom=0 if height <= MIDDLE.y else -1), DARK)
    canvas.pill(card)
    canvas.text(note, Box(2, (card.height - height) // 2, 124, height), _PROSE, "centre", DARK)
