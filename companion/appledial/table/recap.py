"""The story of the finished game on the table, and tonight's tally.

Every view asks for both, so each is cached until what it was made from changes.
"""

from msgspec.structs import replace

from appledial.errors import NotSaved
from appledial.games.dearie import rules as dearie
from appledial.games.rulebook import Move
from appledial.history.story import story
from appledial.table import guesses
from appledial.table.game import Game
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
            self._story = self._tell(game)
            self._story_moves = game.moves
        return self._story

    def _tell(self, game: Game) -> Story:
        """The record's story, and the award for guessing, of which the record knows nothing."""
        state = game.state
        told = story(state.header, game.moves, state)
        if isinstance(state, dearie.State) and state.ending and not state.header.practice:
            award = guesses.best_guesser(self._table, state)
            if award:
                return replace(told, awards=(award, *told.awards))
        return told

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
