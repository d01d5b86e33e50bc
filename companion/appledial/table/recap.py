"""The story of the finished game on the table, and tonight's tally.

Every view asks for both, so each is cached until what it was made from changes.
"""

from appledial.errors import NotSaved
from appledial.games.rulebook import Move
from appledial.history.story import story
from appledial.table.table import Table
from appledial.table.tonight import Tonight, tonight
from appledial.wording.story import Story


class Recap:
    def __init__(self, table: Table, has_clock: bool) -> None:
        """`has_clock` is false on a Pi, which does not know the time when it starts."""
        self._table = table
        self._has_clock = has_clock
        self._story = Story()
        self._story_moves: tuple[Move, ...] | None = None
        self._tonight: Tonight | None = None
        self._tonight_key: object = None

    @property
    def story(self) -> Story:
        game = self._table.current()
        if self._story_moves is not game.moves:
            self._story = story(game.state.header, game.moves, game.state)
            self._story_moves = game.moves
        return self._story

    @property
    def tonight(self) -> Tonight | None:
        table = self._table
        state = table.current().state
        if state.ending is None or state.header.practice:
            return None
        key = (table.revision, table.clock.host_time)
        if self._tonight_key != key:
            try:
                self._tonight = tonight(table, self._has_clock)
            except NotSaved:  # The disk has failed, but the rest of the ending can still be shown.
                self._tonight = None
            self._tonight_key = key
        return self._tonight
