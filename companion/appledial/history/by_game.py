"""Each game's part in the history."""

from collections.abc import Iterator
from typing import Any, Protocol

from appledial.games import rulebook
from appledial.history import dearie, rotten
from appledial.history.chapter import Chapter, Event


class Historian(Protocol):
    GAMES: str
    WINS: str
    """The names of two statistics. Like those of `events`, they are stored."""

    def events(self, state: Any) -> Iterator[Event]: ...

    def open_chapter(self, state: Any) -> Chapter: ...

    def tell(self, chapter: Chapter, before: Any, move: Any, after: Any) -> None:
        """Add a move that was made in the chapter's round, and was not announced."""


HISTORIANS: dict[str, Historian] = {rulebook.DEARIE.game: dearie, rulebook.REAL_CARDS.game: rotten}
