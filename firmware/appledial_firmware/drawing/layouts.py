"""Draws a view as a 128 by 64 image.

    rows  0-15   the header: whose screen it is, and its title (yellow on a two-colour panel)
    rows 16-63   the body: four lines, with any 40 by 40 picture on their left

The hint, which says what to do next, has the last line. Where the body needs that line, the hint
takes turns with the title instead. Long text is shown in pages and is not made smaller, except
beside a QR code.
"""

from PIL import Image

from appledial_firmware.drawing import art, lettering, lists
from appledial_firmware.drawing.canvas import DARK, SCREEN, Align, Box, Canvas
from appledial_firmware.drawing.header import HEADER, draw_header
from appledial_firmware.drawing.lettering import BOLD_OR_PLAIN, LINE_HEIGHT, PLAIN, SMALL, width
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.logic.view import OTHER_WAY, OUT, View
from appledial_firmware.protocol import (
    CCW,
    Choose,
    Code,
    Direction,
    Face,
    Option,
    Reel,
    Show,
    Skull,
)
from appledial_languages import msg

BODY = Box(0, 16, SCREEN.width, 4 * LINE_HEIGHT)
PICTURE = Box(0, BODY.y, art.SIZE, art.SIZE)
BESIDE_PICTURE = BODY.inset(left=art.SIZE + 3)
SPIN_WINDOW = Box(0, BODY.y, 54, art.SIZE)
"""Where a `Direction` shows its die, and the `Reel` after it shows its faces."""


def draw(view: View) -> Image.Image:
    canvas = Canvas(view.page)
    prompt = view.prompt
    if view.revealing and isinstance(prompt, Show) and prompt.reveal:
        _draw_reveal(canvas, prompt.reveal)
        return canvas.image
    if code := _code_to_show(view):
        _draw_code_screen(canvas, view, code)
    else:
        body = _Body(canvas, view)
        body.draw()
        draw_header(canvas, view, body.undrawn_hint)
    if view.note:
        canvas.page = view.note_page
        _draw_note(canvas, view.note)
    return canvas.image


class _Body:
    """All that is below the header."""

    def __init__(self, canvas: Canvas, view: View) -> None:
        self._canvas = canvas
        self._view = view
        self._text_box = BODY
        """The part of the body that no picture has taken."""
        self.undrawn_hint = view.hint
        """The view's hint, until it has been drawn here. If it never is, the header shows it."""

    def draw(self) -> None:
        view = self._view
        prompt = view.prompt
        picture = art.picture(prompt.picture, view.tumble_frames_left)
        if view.tumble_frames_left and picture:
            # The dice are thrown in from the right, and slow down.
            x = 2 * view.tumble_frames_left**2 + 2 * view.tumble_frames_left
            self._canvas.stamp(picture, PICTURE._replace(x=x))
            return
        match prompt:
            case Reel():
                self._draw_reel(prompt)
            case Direction() if prompt.steps:
                # Translators: Turn the knob in either direction. About 12 characters.
                words = view.caption or view.say(msg("either way"))
                self._draw_spin(picture, words, left_sprite="ccw", right_sprite="cw")
            case Choose() if view.selected is not None or prompt.layout == "strip":
                self._draw_choice(prompt, picture)
            case Show() if prompt.rows:
                self._draw_picture(picture)
                table = lists.ScoreTable(
                    prompt.rows, view.caption, view.say(OUT), self._text_box.width
                )
                table.draw(self._canvas, self._draw_hint_below(table.lines))
            case _:
                self._draw_caption(picture)

    def _draw_picture(self, picture: Image.Image | None) -> bool:
        """Draw a picture at the left, if there is one and it fits. Returns whether it was drawn."""
        if picture is None or picture.height > PICTURE.height:
            return False
        self._canvas.stamp(picture, PICTURE)
        self._text_box = BESIDE_PICTURE
        return True

    def _count_lines(self, text: str) -> int:
        return len(lettering.wrap(text, PLAIN, self._text_box.width))

    def _draw_hint_below(self, lines: int) -> Box:
        """Draw the hint if it fits below this many lines. Returns the box left for those lines."""
        box = self._text_box
        hint = self._view.hint
        hint_height = LINE_HEIGHT * self._count_lines(hint)
        if not hint or LINE_HEIGHT * lines + hint_height > box.height:
            return box
        hint_box = box.inset(top=box.height - hint_height)
        self._canvas.text(hint, hint_box, (PLAIN,), "centre")
        self.undrawn_hint = ""
        # A dash on each side sets the hint apart from the text above.
        margin = (box.width - width(hint, PLAIN)) // 2
        if margin >= 8:
            for x in (box.x + margin - 8, box.right - margin + 3):
                self._canvas.fill(Box(x, hint_box.y + 6, 4, 1))
        return box.inset(bottom=hint_height)

    def _draw_caption(self, picture: Image.Image | None) -> None:
        """Draw a body that has no more than a picture, a caption and a hint."""
        caption = self._view.caption
        if picture and not caption and not self._view.hint:
            self._canvas.stamp(picture, BODY)
            return
        align: Align = "centre"
        if self._draw_picture(picture):
            align = "left"
        box = self._draw_hint_below(self._count_lines(caption))
        self._canvas.paragraph(caption, box, BOLD_OR_PLAIN, align)

    def _draw_spin(
        self, picture: Image.Image | None, words: str, left_sprite: str = "", right_sprite: str = ""
    ) -> None:
        """Draw a picture and, beside it, the clicks to go between two sprites, above some words.

        A direction and its reel share this layout, so that the first click changes little.
        """
        canvas = self._canvas
        if picture and picture.height <= SPIN_WINDOW.height:
            canvas.stamp(picture, SPIN_WINDOW)
        self._text_box = BODY.inset(left=SPIN_WINDOW.width + 1)
        box = self._draw_hint_below(3)  # two lines for the count, and one for the words
        count_box = box.inset(left=4, right=3).top_part(2 * LINE_HEIGHT - 2)
        canvas.stamp(art.numeral(str(self._view.clicks_left)), count_box)
        if left_sprite:
            canvas.stamp(sprite(left_sprite), count_box, "left")
        if right_sprite:
            canvas.stamp(sprite(right_sprite), count_box, "right")
        words_box = box.inset(top=2 * LINE_HEIGHT).top_part(LINE_HEIGHT)
        if self._view.wrong_way:
            other_way = self._view.say(OTHER_WAY)
            canvas.label(other_way, words_box.inset(left=7), BOLD_OR_PLAIN, lit=True)
        else:
            canvas.label(words, words_box, BOLD_OR_PLAIN, "centre")

    def _draw_reel(self, reel: Reel) -> None:
        face = art.face(reel.faces[self._view.selected or 0])
        if not self._view.clicks_left:
            self._draw_spin(face, self._view.to_go, right_sprite="tick")
        elif reel.direction == CCW:
            self._draw_spin(face, self._view.to_go, left_sprite="ccw")
        else:
            self._draw_spin(face, self._view.to_go, right_sprite="cw")
        self._canvas.stamp(sprite("window-left"), SPIN_WINDOW, "left")
        self._canvas.stamp(sprite("window-right"), SPIN_WINDOW, "right")

    def _draw_choice(self, prompt: Choose, prompt_picture: Image.Image | None) -> None:
        view = self._view
        option = prompt.options[view.selected or 0]
        picture = art.picture(option.picture) or prompt_picture
        if prompt.layout == "cards":
            self._draw_picture(picture)
            self._draw_card(option)
            return
        # The picture is left out unless every option fits beside it.
        if max(map(lists.option_width, prompt.options)) <= BESIDE_PICTURE.width:
            self._draw_picture(picture)
        options: lists.Strip | lists.OptionList
        if prompt.layout == "strip":
            options = lists.Strip(prompt.options, self._text_box.width)
        else:
            options = lists.OptionList(prompt.options, self._text_box.width)
        caption_lines = []
        if view.caption:
            # The caption gets at most three of the four lines, which leaves one for the options.
            caption_lines = view.caption.split("\n", maxsplit=2)
        box = self._draw_hint_below(len(caption_lines) + options.lines)
        for line in caption_lines:
            self._canvas.label(line, box.top_part(LINE_HEIGHT), BOLD_OR_PLAIN, "centre")
            box = box.inset(top=LINE_HEIGHT)
        options.draw(self._canvas, box, view.selected)

    def _draw_card(self, option: Option) -> None:
        """Draw a short label as a heading over its detail, or else all of it as running text."""
        detail = "\n".join(text for text in (option.detail, self._view.caption) if text)
        if detail and width(option.label, PLAIN) <= self._text_box.width:
            box = self._draw_hint_below(1 + self._count_lines(detail))
            self._canvas.label(option.label, box.top_part(LINE_HEIGHT), BOLD_OR_PLAIN)
            self._canvas.paragraph(detail, box.inset(top=LINE_HEIGHT), (PLAIN,))
        else:
            text = f"{option.label}\n{detail}".strip()
            box = self._draw_hint_below(self._count_lines(text))
            # From the top and not centred, so that each card begins where the last did.
            height = lettering.fit(text, box.size, BOLD_OR_PLAIN).height
            self._canvas.paragraph(text, box.top_part(height), BOLD_OR_PLAIN)


def _draw_reveal(canvas: Canvas, face: Face) -> None:
    """Fill the screen with one face, large enough to be read from across the table."""
    canvas.stamp(art.face(face, large=True), SCREEN)
    flourish = sprite("fumes") if isinstance(face, Skull) else sprite("sparkles")
    canvas.stamp(flourish, SCREEN, "left")
    canvas.stamp(flourish.transpose(Image.Transpose.FLIP_LEFT_RIGHT), SCREEN, "right")


def _code_to_show(view: View) -> Image.Image | None:
    """The prompt's QR code, unless a secret or a list that is being browsed needs the screen."""
    prompt = view.prompt
    if not isinstance(prompt.picture, Code) or view.secret:
        return None
    if isinstance(prompt, Choose) and view.selected is not None:
        return None
    return art.picture(prompt.picture)


def _draw_code_screen(canvas: Canvas, view: View, code: Image.Image) -> None:
    """Draw a QR code at full height, with the prompt's text beside it.

    People type an address or a password from this text, so it is made small if that keeps it whole.
    """
    canvas.stamp(code, SCREEN, "left")
    box = SCREEN.inset(left=code.width + 2)
    heading = " ".join(text for text in (view.prompt.who, view.title) if text)
    canvas.label(heading, box.top_part(LINE_HEIGHT + 1), (*BOLD_OR_PLAIN, SMALL), "centre")
    canvas.dotted_line(box.x, HEADER.bottom, box.right)
    caption_box = box.inset(top=BODY.y)
    if view.hint:
        caption_box = caption_box.inset(bottom=LINE_HEIGHT)
    canvas.paragraph(view.caption, caption_box, (PLAIN, SMALL), "centre")
    canvas.label(view.hint, box.inset(top=box.height - LINE_HEIGHT), (PLAIN, SMALL), "centre")


def _draw_note(canvas: Canvas, note: str) -> None:
    """Draw a lit card over the header, and over as much of the body as the note needs."""
    text_box = SCREEN.inset(2, 2, 2, 2)
    text_height = lettering.fit(note, text_box.size, (PLAIN,)).height
    card = SCREEN.top_part(text_height + 4)
    cleared_height = card.height
    if card.height > BODY.y:
        cleared_height += 1  # a dark row parts the card from the rest of the body
    canvas.fill(SCREEN.top_part(cleared_height), DARK)
    canvas.pill(card)
    canvas.text(note, text_box.top_part(text_height), (PLAIN,), "centre", DARK)
