"""What is told of the finished game on the table. Every view asks, so each part is kept."""

from appledial.errors import NotSaved
from appledial.history.story import story
from appledial.table.table import Table
from appledial.table.tonight import Tonight, tonight
from appledial.wording.story import Story


class Recap:
    def __init__(self, table: Table, keeps_time: bool) -> None:
        self._table, self._keeps_time = table, keeps_time
        self._story: tuple[object, Story] = None, Story()
        self._tonight: tuple[object, Tonight | None] = None, None

    @property
    def story(self) -> Story:
        game = self._table.current()
        if self._story[0] is not game.moves:
            self._story = game.moves, story(game.state.header, game.moves, game.state)
        return self._story[1]

    @property
    def tonight(self) -> Tonight | None:
        table = self._table
        state = table.current().state
        if state.ending is None or state.header.practice:
            return None
        if self._tonight[0] != (key := (table.revision, table.clock.told)):
            try:
                self._tonight = key, tonight(table, self._keeps_time)
            except NotSaved:  # The disk has failed, which must not take the ending with it.
                self._tonight = key, None
        return self._tonight[1]
