"""The table's lesson, on the dial."""

from functools import partial

from appledial.dial.navigation import Navigation
from appledial.steps.screens import OnPress, Screen, show
from appledial.table.lesson import Lesson
from appledial.wording.slides import DIAL_HINT


def start_lesson(nav: Navigation, game: str, then: OnPress | None = None) -> OnPress:
    """A press that shows this game's slides. `then` opens the page to come back to."""
    return nav.action(partial(nav.lesson.start, game), then)


def slide(lesson: Lesson) -> Screen:
    shown = lesson.slides[lesson.place]
    return show(
        partial(lesson.turn_to, lesson.place + 1),
        title=shown.title,
        caption=shown.short_text,
        hint=DIAL_HINT,
        turn_answers=True,
    )
