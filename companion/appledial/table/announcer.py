"""The line of news that every screen shows, such as "Ben has left". It is never stored."""

from collections.abc import Sequence

from appledial.table.change_signal import ChangeSignal
from appledial_languages import NOTHING, Message


class Announcer:
    def __init__(self, changed: ChangeSignal) -> None:
        self._changed = changed
        self.text = NOTHING
        self.count = 0
        """Counts announcements, so that a screen can tell when the same words are said again."""
        self.nudged: Sequence[str] = ()
        """Whose attention the news calls for."""

    def say(self, text: Message, nudged: Sequence[str] = ()) -> None:
        """Signal a change, with this news. With no text, any earlier news stays up."""
        if text:
            self.text = text
            self.nudged = nudged
            self.count += 1
        self._changed.send()

    def clear(self) -> None:
        self.text = NOTHING
