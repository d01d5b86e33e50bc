"""What holds up the bots and the answer clock: anything that hides the game from the table."""

from appledial.dial.controller import DialController
from appledial.table.lesson import Lesson
from appledial.table.table import Table
from appledial.wording.waiting import Pause


class Pauses:
    def __init__(self, table: Table, dial: DialController, lesson: Lesson) -> None:
        self._table = table
        self._dial = dial
        self._lesson = lesson
        self._pausing_pages: set[object] = set()

    def set_for_page(self, page: object, on: bool) -> None:
        """Pause or go on, as a host's page hides the game or shows it again."""
        if on and page not in self._pausing_pages:
            self._pausing_pages.add(page)
            self._table.changed.send()
        elif not on and page in self._pausing_pages:
            self._pausing_pages.remove(page)
            self._table.changed.send()

    @property
    def reason(self) -> Pause | None:
        if self._lesson.slides:
            return "slides"
        if self._dial.in_menu:
            return "dial-menu"
        if self._pausing_pages:
            return "host"
        return None
