"""A view to a 128 by 64 image.

    rows  0-15   whose screen it is, and its title (the yellow band of a two-colour panel)
    rows 16-63   four lines, with any 40 by 40 picture on their left

The hint, which says what to do next, has the last line. Where the body needs that line, the hint
takes turns with the title instead. Nothing is made smaller to fit: it is shown in pages.
"""

from functools import lru_cache

from PIL import Image

from appledial_firmware.drawing import art, lettering, lists
from appledial_firmware.drawing.canvas import DARK, Align, Box, Canvas
from appledial_firmware.drawing.lettering import EITHER, LINE, PLAIN, SMALL, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import (
    CCW,
    CW,
    Choose,
    Code,
    Direction,
    Face,
    Option,
    Reel,
    Show,
    Skull,
)

SCREEN = Box(0, 0, 128, 64)
HEADER = Box(0, 0, 128, 14)
BODY = Box(0, 16, 128, 4 * LINE)
PICTURE = Box(0, BODY.y, art.SIZE, art.SIZE)
BESIDE = BODY.inset(left=art.SIZE + 3)
WINDOW = PICTURE._replace(width=54)
"""Where a spin has its die, and then its faces."""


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
        body = _Body(canvas, view)
        _header(canvas, view, "" if body.hinted else view.hint)
    if view.note:
        canvas.page = view.note_page
        _note(canvas, view.note)
    return canvas.image


def _header(canvas: Canvas, view: View, hint: str) -> None:
    prompt, box = view.prompt, HEADER
    if view.low_voltage:
        canvas.stamp(sprite("battery"), box, "right")
        box = box.inset(right=13)
    if isinstance(prompt, Choose) and prompt.layout == "cards" and view.selected is not None:
        count = len(prompt.options)
        canvas.label(f"{view.selected + 1}/{count}", box._replace(height=8), (SMALL,), "right")
        box = box.inset(right=width(f"{count}/{count}".replace("1", "0"), SMALL) + 2)
    headings = _headings(prompt.who, view.title, hint, box)
    canvas.stamp(headings[view.page % len(headings)], SCREEN)


@lru_cache(maxsize=4)
def _headings(who: str, title: str, hint: str, box: Box) -> list[Image.Image]:
    """What the header shows in turn. A name that leaves no room beside it has turns of its own."""
    box, hint = box.inset(left=2), hint and f"- {hint}"
    names = [(name, "") for name in lettering.parts(who, box.width - 2, (PLAIN,))[0] if name]
    turns: list[tuple[str, str]] = []
    for text in filter(None, (title, hint)):
        if _name_width(who, PLAIN) + width(text, PLAIN) <= box.width:
            turns.append((who, text))
        else:
            turns += [] if (who, title) in turns else names
            turns += [("", part) for part in lettering.parts(text, box.width, (PLAIN,))[0]]
    turns = list(dict.fromkeys(turns or names or [("", "")]))
    return [_heading(name, text, box, is_hint=text == hint) for name, text in turns]


def _name_width(who: str, font: lettering.Font) -> int:
    return width(who, font) + 5 if who else 0


def _heading(who: str, text: str, box: Box, is_hint: bool) -> Image.Image:
    canvas = Canvas(0)
    font = lettering.usable(who, EITHER)[0]
    if _name_width(who, font) + width(text, PLAIN) > box.width:
        font = PLAIN
    if who:
        canvas.label(who, box.inset(bottom=1), (font,), lit=True)
    rest = box.inset(left=_name_width(who, font), bottom=1)
    if is_hint:  # Away from the name, or the two would read as one phrase.
        canvas.label(text, rest, (PLAIN,), "right" if who else "centre")
    else:
        canvas.label(text, rest, EITHER, "left" if who else "centre")
    if who or text:
        canvas.dots(0, HEADER.bottom, SCREEN.width)
    return canvas.image


class _Body:
    """Draws all that is below the header. `hinted` then says whether the hint had room."""

    def __init__(self, canvas: Canvas, view: View) -> None:
        self._canvas, self._view, self._box = canvas, view, BODY
        self.hinted = False
        prompt = view.prompt
        picture = art.picture(prompt.picture, view.tumble)
        match prompt:
            case _ if view.tumble and picture:
                # Thrown in from the right, and slowing down.
                canvas.stamp(picture, PICTURE._replace(x=2 * view.tumble**2 + 2 * view.tumble))
            case Reel():
                self._reel(prompt)
            case Direction() if prompt.steps:
                self._spin(picture, (CCW, CW), view.caption or "either way")
            case Choose() if view.selected is not None or prompt.layout == "strip":
                self._choose(prompt, picture)
            case Show() if prompt.rows:
                self._place(picture)
                table = lists.Scores(prompt.rows, view.caption, self._box.width)
                table.draw(canvas, self._room(table.lines))
            case _ if picture and not (view.caption or view.hint):
                canvas.stamp(picture, BODY)
            case _:
                self._prose(view.caption, "left" if self._place(picture) else "centre")

    def _place(self, picture: Image.Image | None) -> bool:
        if picture is None or picture.height > PICTURE.height:
            return False
        self._canvas.stamp(picture, PICTURE)
        self._box = BESIDE
        return True

    def _room(self, lines: int) -> Box:
        """The place for a body of this many lines, with the hint under it if both fit."""
        box, hint = self._box, self._view.hint
        height = LINE * len(lettering.wrap(hint, PLAIN, box.width))
        if not hint or LINE * lines + height > box.height:
            return box
        self.hinted = True
        below = box.inset(top=box.height - height)
        self._canvas.text(hint, below, (PLAIN,), "centre")
        # A dash on each side sets it apart from the text above.
        if (spare := (box.width - width(hint, PLAIN)) // 2) >= 8:
            for x in (box.x + spare - 8, box.right - spare + 3):
                self._canvas.fill(Box(x, below.y + 6, 4, 1))
        return box.inset(bottom=height)

    def _prose(self, text: str, align: Align) -> None:
        box = self._room(len(lettering.wrap(text, PLAIN, self._box.width)))
        self._canvas.paragraph(text, box, EITHER, align)

    def _spin(self, picture: Image.Image | None, ways: tuple[int, ...], words: str) -> None:
        """A direction and its reel are laid out alike, so that the first click changes little."""
        canvas, view = self._canvas, self._view
        if picture and picture.height <= WINDOW.height:
            canvas.stamp(picture, WINDOW)
        self._box = BODY.inset(left=WINDOW.width + 1)
        box = self._room(3)
        figure = box.inset(left=4, right=3)._replace(height=2 * LINE - 2)
        canvas.stamp(art.numeral(str(view.clicks_left)), figure)
        if CCW in ways:
            canvas.stamp(sprite("ccw"), figure, "left")
        if ways != (CCW,):
            canvas.stamp(sprite("cw" if ways else "tick"), figure, "right")
        line = box.inset(top=2 * LINE)._replace(height=LINE)
        if view.wrong_way:
            canvas.label("other way", line.inset(left=7), EITHER, lit=True)
        else:
            canvas.label(words, line, EITHER, "centre")

    def _reel(self, reel: Reel) -> None:
        face = art.face(reel.faces[self._view.selected or 0])
        self._spin(face, (reel.direction,) if self._view.clicks_left else (), "to go")
        self._canvas.stamp(sprite("window-left"), WINDOW, "left")
        self._canvas.stamp(sprite("window-right"), WINDOW, "right")

    def _choose(self, prompt: Choose, picture: Image.Image | None) -> None:
        canvas, view, selected = self._canvas, self._view, self._view.selected
        option = prompt.options[selected or 0]
        picture = art.picture(option.picture) or picture
        if prompt.layout == "cards":
            self._place(picture)
            self._card(option)
            return
        # Labels matter more than a picture.
        if max(map(lists.option_width, prompt.options)) <= BESIDE.width:
            self._place(picture)
        kind = lists.Strip if prompt.layout == "strip" else lists.Options
        choices = kind(prompt.options, self._box.width)
        above = view.caption.split("\n", 2) if view.caption else []
        box = self._room(len(above) + choices.lines)
        for text in above:
            canvas.label(text, box._replace(height=LINE), EITHER, "centre")
            box = box.inset(top=LINE)
        choices.draw(canvas, box, selected)

    def _card(self, option: Option) -> None:
        detail = "\n".join(filter(None, (option.detail, self._view.caption)))
        if not detail or width(option.label, PLAIN) > self._box.width:
            text = f"{option.label}\n{detail}".strip()
            box = self._room(len(lettering.wrap(text, PLAIN, self._box.width)))
            # From the top, so that each card begins where the last did.
            height = lettering.fit(text, box.size, EITHER).height
            self._canvas.paragraph(text, box._replace(height=height), EITHER)
            return
        box = self._room(1 + len(lettering.wrap(detail, PLAIN, self._box.width)))
        self._canvas.label(option.label, box._replace(height=LINE), EITHER)
        self._canvas.paragraph(detail, box.inset(top=LINE), (PLAIN,))


def _reveal(canvas: Canvas, face: Face) -> None:
    """To be read from across the table."""
    canvas.stamp(art.face(face, large=True), SCREEN)
    flourish = sprite("fumes" if isinstance(face, Skull) else "sparkles")
    canvas.stamp(flourish, SCREEN, "left")
    canvas.stamp(flourish.transpose(Image.Transpose.FLIP_LEFT_RIGHT), SCREEN, "right")


def _code(canvas: Canvas, view: View, code: Image.Image) -> None:
    """An address or a password is typed in from here, so it is whole even if it must be small."""
    canvas.stamp(code, SCREEN, "left")
    box = SCREEN.inset(left=code.width + 2)
    heading = " ".join(filter(None, (view.prompt.who, view.title)))
    canvas.label(heading, box._replace(height=LINE + 1), (*EITHER, SMALL), "centre")
    canvas.dots(box.x, HEADER.bottom, box.right)
    middle = box.inset(top=BODY.y, bottom=LINE if view.hint else 0)
    canvas.paragraph(view.caption, middle, (PLAIN, SMALL), "centre")
    canvas.label(view.hint, box.inset(top=box.height - LINE), (PLAIN, SMALL), "centre")


def _note(canvas: Canvas, note: str) -> None:
    """A lit card over the header, and over as much of the body as it needs."""
    room = SCREEN.inset(2, 2, 2, 2)
    height = lettering.fit(note, room.size, (PLAIN,)).height
    card = SCREEN._replace(height=height + 4)
    canvas.fill(card.inset(bottom=0 if card.height <= BODY.y else -1), DARK)
    canvas.pill(card)
    canvas.text(note, room._replace(height=height), (PLAIN,), "centre", DARK)
