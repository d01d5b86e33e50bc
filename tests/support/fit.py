"""Which of a language's words do not fit on the dial, found by watching the firmware draw them.

The dial drops no text. It shows a long line in parts, with an ellipsis, and a long caption in
pages. Nobody should have to wait for those to read our own words, or to take a turn.
"""

from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

from appledial_firmware.drawing import header, lettering
from appledial_firmware.drawing.canvas import Canvas
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drawing.lettering import PLAIN
from appledial_firmware.logic.describing import describe
from appledial_languages import ENGLISH

_RELEASED_LABEL = "Change game or players"
"""Four pixels too long, but it must stay, since programs choose options by their labels."""


@dataclass
class Drawing:
    """What was written for one view."""

    lines: list = field(default_factory=list)
    """Each text that was given one line, with the line's width and the text's smallest font."""
    paragraphs: list = field(default_factory=list)
    """Each text that was wrapped, with its box and its smallest font."""
    pages: int = 1

    @property
    def texts(self):
        return [text for text, _, _ in self.lines + self.paragraphs if text]


@contextmanager
def watching():
    """Yields a function that draws a view, and returns its `Drawing`."""
    drawings = []
    split_to_fit, text, scroll_bar = lettering.split_to_fit, Canvas.text, Canvas.scroll_bar

    def watch_line(words, width, fonts):
        drawings[-1].lines.append((words, width, fonts[-1]))
        return split_to_fit(words, width, fonts)

    def watch_paragraph(canvas, words, box, fonts, *rest):
        drawings[-1].paragraphs.append((words, box, fonts[-1]))
        pages = text(canvas, words, box, fonts, *rest)
        drawings[-1].pages = max(drawings[-1].pages, pages)
        return pages

    def watch_scroll_bar(canvas, box, page, pages):
        drawings[-1].pages = max(drawings[-1].pages, pages)
        scroll_bar(canvas, box, page, pages)

    def drawing_of(view):
        drawings.append(Drawing())
        draw(view)
        return drawings.pop()

    with (
        patch.object(lettering, "split_to_fit", watch_line),
        patch.object(Canvas, "text", watch_paragraph),
        patch.object(Canvas, "scroll_bar", watch_scroll_bar),
        patch.object(header, "_heading_images", header._heading_images.__wrapped__),  # No cache.
    ):
        yield drawing_of


def misfits(sights, language):
    """A line for each text that does not fit, with the room that it has and where it is."""
    found = {}
    with watching() as drawing_of:
        for sight in sights:
            view = sight.view_in(language)
            drawing = drawing_of(view)
            faults = [*_cut_lines(drawing), *_broken_words(drawing), *_missing_glyphs(view)]
            if sight.is_step and drawing.pages > 1:
                english = drawing_of(sight.view_in(ENGLISH))
                if drawing.pages > english.pages:
                    faults.append(_extra_pages(view, drawing, english))
            for fault in faults:
                found.setdefault(fault, sight.name)
    return [f"{fault} [{name}]" for fault, name in found.items()]


def _room(text, width, font):
    characters = len(text) * width // lettering.width(text, font)
    return f"{width} px, or about {characters} characters"


def _cut_lines(drawing):
    for text, width, font in drawing.lines:
        if "\n" in text:  # A list's label and its detail, which would have to take turns.
            text = text.replace("\n", "  ")
        needed = lettering.width(text, font)
        if needed > width and text != _RELEASED_LABEL:
            yield f"Cut short: {text!r} needs {needed} px, and has {_room(text, width, font)}."


def _broken_words(drawing):
    for text, box, font in drawing.paragraphs:
        for word in text.replace("-", "- ").split():
            is_address = any(character.isdigit() or character == "/" for character in word)
            if lettering.width(word, font) > box.width and not is_address:
                yield f"Broken in two: {word!r} has {_room(word, box.width, font)}."


def _missing_glyphs(view):
    for character in sorted(lettering.missing_glyphs(describe(view), PLAIN)):
        yield f"No glyph: {character!r}, U+{ord(character):04X}."


def _extra_pages(view, drawing, english):
    fault = f"{drawing.pages} pages, where English has {english.pages}"
    for text, box, font in drawing.paragraphs:
        lines = len(lettering.wrap(text, font, box.width))
        room = box.height // font.line_height * english.pages
        if lines > room:
            return f"{fault}: {text!r} has {room} lines of {_room(text, box.width, font)}."
    texts = [text for text in (view.caption, view.hint) if text]
    return f"{fault}: {texts} and the scores or options share 4 lines of about 22 characters."
