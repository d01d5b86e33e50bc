"""The referee's Picker and score in Rotten Apples, wherever the cards are."""

from abc import abstractmethod

from scripts.soak import Json
from scripts.soak.referee.game import Game


class Rotten(Game):
    def __init__(self, header: Json) -> None:
        super().__init__(header, header.get("house", {}).get("brown_cards_to_win", 3))

    @property
    @abstractmethod
    def _in_round(self) -> bool: ...

    @abstractmethod
    def _end_round(self) -> None:
        """Clear the table, whether the round was won or is void."""

    def _award(self, author: str | None) -> None:
        """`None` is Steve, whose answer scores for the Picker."""
        assert author != self.leader, f"{author} is the Picker, and was awarded"
        self.leader = author or self.leader
        self._change(self.leader, points=self.seats[self.leader].points + 1)
        self._end_round()

    def _settle(self) -> None:
        if self._in_round and self.leader not in self.living:
            self._end_round()
        self._pass_the_lead_on()

    def _told(self, phase: str, roll: tuple[int, ...] = ()) -> Json:
        if not self.over:
            return self._facts(phase, self.round, picker=self.leader, roll=roll)
        round = self.round if self._in_round else self.round - 1
        return self._facts("over", round, picker=None, roll=())
