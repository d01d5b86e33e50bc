"""The referee's Apple Dearie with real dials."""

from collections.abc import Iterator
from typing import Self

from scripts.soak import Json
from scripts.soak.referee.dearie import POINTS, worth
from scripts.soak.referee.game import Game, Moment, Step


class RealDials(Game):
    def __init__(self, header: Json) -> None:
        super().__init__(header, header.get("house", {}).get("points_to_win", 11))
        self.rolls: list[int] = []
        self.asked = set[str]()
        """Everyone who could eat at any roll of this round."""
        self.bite: Step | None = None
        self.no_apples = False
        self.opened = set[Step]()

    @property
    def over(self) -> bool:
        return super().over or self.no_apples

    @property
    def _eaters(self) -> list[str]:
        return [name for name in self.living if name != self.leader]

    def _play(self, move: Json) -> Step:
        match move["move"]:
            case "roll":
                if not self.rolls:
                    self.asked = set()
                self.asked = self.asked | set(self._eaters)
                assert len(self.rolls) < len(self.asked), "the last player had to eat"
                self.rolls.append(move["value"])
                self.bite = None
            case "no-apples":
                self.no_apples = True
            case _:
                return self._eat(move["eater"], move["face"], move.get("from"))
        return move["move"], "", None

    def _eat(self, eater: str, face: str, offerer: str | None) -> Step:
        assert eater in self._eaters, f"{eater} could not eat"
        suspects = self._suspects(eater)
        seat = self.seats[eater]
        if face == "skull":
            self._change(eater, poison=seat.poison + 1)
        else:
            self._change(eater, points=seat.points + POINTS[face])
        in_doubt = eater not in self.living and len(suspects) > 1
        assert in_doubt == (offerer is not None), f"who offered to {eater} was asked wrongly"
        assert offerer is None or offerer in suspects, f"{offerer} could not offer"
        self.leader = eater if eater in self.living else offerer or suspects[0]
        self.bite = (eater, worth(face))
        self.opened.add((self.round, face))
        self.rolls = []
        self.round += 1
        return ("offerer", eater, offerer) if offerer else ("face", eater, worth(face))

    def _suspects(self, eater: str) -> list[str]:
        """Who could have offered the apple. The rolls tell whether it has left the first witch."""
        others = [name for name in self.living if name != eater]
        if not self.rolls or not self.asked <= set(self.living):
            return others
        was_passed = len(self.rolls) > 1
        return [name for name in others if (name != self.leader) == was_passed] or others

    def _settle(self) -> None:
        if self.rolls and self.leader not in self.living:
            self.rolls = []
            self.round += 1
        if not self.rolls:
            self._pass_the_lead_on()

    def undoable(self, mends: list[Json], facts: Json) -> Iterator[Self]:
        moves: list[Json] = [{"move": "no-apples"}, *mends]
        if facts["roll"]:
            moves.append({"move": "roll", "value": facts["roll"]})
        if facts["bite"]:
            eater, points = facts["bite"]
            face = next(face for face in ("skull", *POINTS) if worth(face) == points)
            bite = {"move": "bite", "eater": eater, "face": face}
            moves += [bite | {"from": name} for name in (None, *self.seats)]
        yield from self._each_legal(moves)

    def moments(self) -> list[Moment]:
        """A bite is told in up to three steps, each with a way back, so all are due at once."""
        facts: Json = {"apple": None, "held": [], "offered": None, "bite": self.bite}
        if self.over:
            round = self.round if self.rolls else self.round - 1
            facts = self._facts("over", round, witch=None, roll=None, **facts)
            return [Moment(facts, opened=frozenset(self.opened))]
        roll = self.rolls[-1] if self.rolls else None
        facts = self._facts("eat", self.round, witch=self.leader, roll=roll, **facts)
        asks: list[Step] = [("eater", "", (roll, frozenset(self._eaters)))]
        asks += [(kind, name, None) for name in self._eaters for kind in ("face", "offerer")]
        return [Moment(facts, tuple(asks))]
