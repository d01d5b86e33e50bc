"""What all the ways to play share: the seats, the moves that mend them, and what may be shown."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from scripts.soak import Json

Step = tuple[Any, ...]

MENDS = ("join", "leave", "correct", "eden")
"""The moves that can come at any point of a round."""


class Seat(NamedTuple):
    points: int = 0
    poison: int = 0
    eden_used: bool = False
    present: bool = True


@dataclass(frozen=True)
class Moment:
    """What the pages and the dial may show, from one change of theirs to the next."""

    facts: Json
    """What the table page should say."""
    asks: tuple[Step, ...] = ()
    """The steps that are due. Each is its kind, whose it is, and what it shows."""
    public: frozenset[str] = frozenset()
    hands: dict[str, frozenset[str]] = field(default_factory=dict)
    authors: tuple[str | None, ...] = ()
    opened: frozenset[Step] = frozenset()
    """What the story may tell: a round with an offered face, or with cards and an author."""
    showing: int | None = None
    """The number of the reel or the bite that is being shown. Both are counted together."""
    shut: int = 0
    """The number of a reel or a bite that has been put away for good."""


def mend_deed(move: Json) -> Step:
    """One of `MENDS`, as a value that can be counted. It names no round, since it fits in any."""
    scores = tuple((name, move[name]) for name in Seat._fields if name in move)
    return move["move"], move["player"], scores, tuple(sorted(move.get("cards", ())))


class Game(ABC):
    """One state of a game. `after` gives the next, and leaves this one as it was."""

    def __init__(self, header: Json, target: int) -> None:
        self.header = header
        self.target = target
        self.seats = dict.fromkeys(header["players"], Seat())
        self.leader: str = header["first"]
        """The witch, or the Picker."""
        self.late_winners = set[str]()
        """Who came back during this round of dealt cards with enough to win."""
        self.round = 1
        """The round in play, or else the next one."""
        self.move: Json = {}
        """The player's move that led here."""
        self.deed: Step = ()
        """That move as it was asked for: its round, its kind, whose it was, and the choice."""

    def after(self, move: Json) -> Self:
        game = copy(self)
        vars(game).update({name: copy(value) for name, value in vars(self).items()})
        game.move = move
        assert not self.over or move["move"] in ("correct", "join"), f"{move} came after the end"
        if move["move"] in MENDS:
            game.deed = mend_deed(move)
            game._mend(move)
        else:
            game.deed = (self.round, *game._play(move))
        game._settle()
        return game

    def deal(self, move: Json) -> None:
        """Add a dealer's move to the player's move that brought it."""
        raise AssertionError(f"the dealer has no part in this game: {move}")

    @abstractmethod
    def moments(self) -> list[Moment]: ...

    @abstractmethod
    def undoable(self, mends: list[Json], facts: Json) -> Iterator[Self]:
        """The games that follow this one by a move that an undo may take back.

        Only these `mends` are tried, and any dice fall as `facts` has them.
        """

    @abstractmethod
    def _play(self, move: Json) -> Step:
        """Make a move of the round. Returns its kind, whose it was, and what was chosen."""

    @abstractmethod
    def _settle(self) -> None:
        """Void a round that cannot go on, and pass the lead on from someone who has gone."""

    @property
    def living(self) -> list[str]:
        limit = self.header.get("house", {}).get("poison_limit", 3)
        return [name for name, seat in self.seats.items() if seat.present and seat.poison < limit]

    @property
    def over(self) -> bool:
        scores = (self.seats[name].points for name in self.living if name not in self.late_winners)
        return len(self.living) <= 1 or any(points >= self.target for points in scores)

    def _watching(self, name: str) -> bool:
        """Whether a living player has no part in the round in play."""
        return False

    def _facts(self, phase: str, round: int, **more: object) -> Json:
        players = [
            (name, seat.points, seat.poison, seat.eden_used, not self.over and self._watching(name))
            for name, seat in self.seats.items()
            if seat.present
        ]
        return {"round": max(1, round), "phase": phase, "players": players, **more}

    def _change(self, name: str, **fields: Any) -> None:
        self.seats[name] = self.seats[name]._replace(**fields)

    def _mend(self, move: Json) -> None:
        name = move["player"]
        seat = self.seats.get(name, Seat(present=False))
        if move["move"] == "join":
            assert not seat.present, f"{name} joined twice"
            self.seats[name] = seat._replace(present=True)
            return
        assert seat.present, f"{name} is not at the table for {move}"
        if move["move"] == "leave":
            self._change(name, present=False)
        elif move["move"] == "eden":
            assert not seat.eden_used, f"{name} went to the Garden of Eden twice"
            self._change(name, eden_used=True)
        else:
            self._change(name, **{score: move[score] for score in Seat._fields if score in move})

    def _pass_the_lead_on(self) -> None:
        """The leader stays if living. Otherwise the next living player round the table leads."""
        names = list(self.seats)
        living = self.living
        at = names.index(self.leader)
        able = (name for name in names[at:] + names[:at] if name in living)
        self.leader = next(able, self.leader)

    def _each_legal(self, moves: list[Json]) -> Iterator[Self]:
        for move in moves:
            try:
                game = self.after(move)
            except AssertionError:
                continue
            yield game
