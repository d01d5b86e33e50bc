"""The referee's Rotten Apples with real cards."""

from collections.abc import Iterator
from typing import Self

from scripts.soak import Json
from scripts.soak.referee.game import Moment, Step
from scripts.soak.referee.rotten import Rotten


class RealCards(Rotten):
    def __init__(self, header: Json) -> None:
        super().__init__(header)
        self.blanks = 0
        self.rolls: tuple[int, ...] = ()

    @property
    def _in_round(self) -> bool:
        return self.blanks > 0

    def _end_round(self) -> None:
        self.blanks = 0
        self.rolls = ()
        self.round += 1

    def deal(self, move: Json) -> None:
        assert not self.rolls and len(move["rolls"]) == self.blanks, f"{move} was not due"
        self.rolls = tuple(move["rolls"])

    def _play(self, move: Json) -> Step:
        picker = self.leader
        winner = move.get("to")
        if not self._in_round:
            assert move["move"] == "prompt", f"a Brown Card was due, not {move}"
            self.blanks = move["blanks"]
            return "blanks", picker, self.blanks
        assert move["move"] in ("award", "award-steve"), f"an award was due, not {move}"
        assert winner is None or winner in self.living, f"{winner} is not at the table"
        self._award(winner)
        return "award", picker, winner

    def undoable(self, mends: list[Json], facts: Json) -> Iterator[Self]:
        if rolls := facts["roll"]:
            for game in self._each_legal([{"move": "prompt", "blanks": len(rolls)}]):
                game.deal({"move": "steve", "rolls": rolls})
                yield game
        awards = [{"move": "award", "to": name} for name in self.seats]
        yield from self._each_legal([*awards, {"move": "award-steve"}, *mends])

    def moments(self) -> list[Moment]:
        if self.over:
            return [Moment(self._told("over"))]
        if self._in_round:
            return [Moment(self._told("award", self.rolls), (("award", self.leader, self.rolls),))]
        return [Moment(self._told("prompt"), (("blanks", self.leader, None),))]
