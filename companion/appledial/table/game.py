"""The game on the table: its state, its moves, and how much of it has been seen."""

from functools import cached_property

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.interface import Showing
from appledial.games.rulebook import Move, Rules, State
from appledial.games.seats import Rename


class Game(Struct, frozen=True, dict=True):
    id: int
    state: State
    moves: tuple[Move, ...] = ()
    opened: int = 0
    """The beat at which a witch with no steps to turn asked to look."""
    settled: int = 0
    """The last beat whose reel has been shut or whose bite has been shown round."""
    exported: bool = False
    """Its record has been given out, so it has no secret left and cannot be reopened."""

    @cached_property
    def round_key(self) -> str:
        """Differs for each round, and for each gap between two."""
        return f"{self.id}.{len(self.state.rounds)}.{self.state.in_round:d}"

    @cached_property
    def rules(self) -> Rules:
        return rulebook.rules_of(self.state.header)

    @property
    def showing(self) -> Showing:
        """What must still be seen before play goes on."""
        return self.state.to_be_seen if self.settled < self.state.beat else None

    @property
    def undo_point(self) -> int:
        """How many moves an undo would leave."""
        brought = self.moves and isinstance(self.moves[-1], self.rules.undone_with_cause)
        return len(self.moves) - (2 if brought else 1)

    @cached_property
    def renames(self) -> int:
        """Cached, because every seat's view asks at every move."""
        return list(map(type, self.moves)).count(Rename)

    @property
    def cue(self) -> object:
        """Differs for each beat of each game."""
        return self.id, self.state.beat
