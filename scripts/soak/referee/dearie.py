"""The referee's Apple Dearie."""

from collections.abc import Iterator
from typing import Any, Self

from scripts.soak import Json
from scripts.soak.referee.game import Game, Moment, Step

POINTS = {"green": 1, "yellow": 2, "red": 3, "purple": 5}
_DUE = {"pick": "pick", "roll": "roll", "spin": "spin", "offer": "offer"}
_DUE |= {"pass": "decide", "eat": "decide"}


def worth(face: str) -> Any:
    """A face as the dial shows it: its points, or "skull"."""
    return POINTS.get(face, "skull")


class Dearie(Game):
    def __init__(self, header: Json) -> None:
        super().__init__(header, header.get("house", {}).get("points_to_win", 11))
        self.middle = set(range(len(header["apples"])))
        self.bite: Step | None = None
        self.shown = 0
        """Counts rolls and bites."""
        self.opened = set[Step]()
        self._clear_round()

    def _clear_round(self) -> None:
        self.apple: int | None = None
        self.position = 0
        self.held: list[str] = []
        self.askable = set[str]()
        self.offered_faces = set[str]()
        self._clear_turn()

    def _clear_turn(self) -> None:
        self.roll: int | None = None
        self.way = 0
        self.seen: list[str] = []
        self.offered: str | None = None

    @property
    def over(self) -> bool:
        return super().over or (not self.middle and self.apple is None)

    @property
    def _phase(self) -> str:
        if self.apple is None:
            return "pick"
        if self.roll is None:
            return "roll"
        if not self.seen:
            return "spin"
        return "decide" if self.offered else "offer"

    @property
    def _faces(self) -> list[str]:
        return [] if self.apple is None else self.header["apples"][self.apple]["faces"]

    @property
    def _points(self) -> int | None:
        """What the apple in play is known to be worth."""
        colours = set(self._faces) - {"skull"}
        return POINTS[colours.pop()] if len(colours) == 1 else None

    @property
    def _steps(self) -> int:
        return max(0, (self.roll or 0) - max(0, len(self.held) - 2))

    def _watching(self, name: str) -> bool:
        return self.apple is not None and name in self.living and name not in self.askable

    def _play(self, move: Json) -> Step:
        kind = move["move"]
        witch = self.leader
        assert _DUE.get(kind) == self._phase, f"{self._phase} was due, not {move}"
        if kind == "pick":
            self._pick(move["apple"])
            return "pick", witch, self._points
        if kind == "roll":
            self.roll = move["value"]
            self.shown += 1
            if not self._steps:
                self.seen = [self._faces[self.position]]
            return "roll", witch, None
        if kind == "spin":
            self.way = {"cw": 1, "ccw": -1}[move["direction"]]
            for _ in range(self._steps):
                self.position = (self.position + self.way) % len(self._faces)
                self.seen.append(self._faces[self.position])
            return "spin", witch, self.way
        if kind == "offer":
            assert move["to"] in self.askable - set(self.held), f"{move['to']} could not be asked"
            self.offered = move["to"]
            return "offer", witch, self.offered
        asked = self.offered
        assert asked
        self.offered_faces.add(self.seen[-1])
        if kind == "eat":
            self._eat(asked)
        else:
            self._pass(asked)
        return "decide", asked, kind

    def _pick(self, apple: int) -> None:
        assert apple in self.middle, f"apple {apple} is not in the middle"
        self.middle.remove(apple)
        self.apple = apple
        self.position = self.header["apples"][apple]["start"]
        self.held = [self.leader]
        self.askable = set(self.living)
        self.bite = None

    def _pass(self, asked: str) -> None:
        self.leader = asked
        self.held.append(asked)
        assert self.askable - set(self.held), f"{asked} had to eat"
        self._clear_turn()

    def _eat(self, eater: str) -> None:
        face = self.seen[-1]
        seat = self.seats[eater]
        if face == "skull":
            self._change(eater, poison=seat.poison + 1)
        else:
            self._change(eater, points=seat.points + POINTS[face])
        if eater in self.living:
            self.leader = eater
        self.bite = (eater, worth(face))
        self.opened |= {(self.round, each) for each in self.offered_faces}
        self.shown += 1
        self.round += 1
        self._clear_round()

    def _settle(self) -> None:
        if self.apple is not None:
            self.askable &= set(self.living)
            if self.offered not in self.askable:
                self.offered = None
            can_offer = self.leader in self.askable and self.askable - set(self.held)
            if self.offered or can_offer:
                return
            if not self.seen and len(self.held) == 1:
                self.middle.add(self.apple)
            self.leader = self.held[0]
            self.round += 1
            self._clear_round()
        self._pass_the_lead_on()

    def undoable(self, mends: list[Json], facts: Json) -> Iterator[Self]:
        picks = [{"move": "pick", "apple": apple} for apple in self.middle]
        # A pick that is undone was never rolled for, so one apple of each colour stands for all.
        yield from {game.deed: game for game in self._each_legal(picks)}.values()
        offers = [{"move": "offer", "to": name} for name in self.seats]
        yield from self._each_legal([*offers, {"move": "pass"}, *mends])

    def moments(self) -> list[Moment]:
        witch = self.leader
        shown = self.shown
        reveal = (("reveal", "", self.bite[1]),) if self.bite else ()
        if self.over:
            return [Moment(self._told("over"), reveal, opened=frozenset(self.opened))]
        spin = Moment(self._told("spin"), (("spin", witch, (self.roll, self._steps)),))
        match self._phase:
            case "pick" if self.bite:
                return [
                    Moment(self._told("reveal"), reveal, showing=shown),
                    Moment(self._told("pick"), (("pick", witch, None),), shut=shown),
                ]
            case "spin":
                return [spin]
            case "offer":
                reel = ("reel", witch, (self.way, tuple(map(worth, self.seen))))
                looking = Moment(spin.facts, (reel,), showing=shown)
                offering = Moment(self._told("offer"), (("offer", witch, None),), shut=shown)
                return [looking, offering] if self._steps else [spin, looking, offering]
            case "decide":
                return [Moment(self._told("decide"), (("decide", self.offered, None),), shut=shown)]
            case phase:
                return [Moment(self._told(phase), ((phase, witch, None),))]

    def _told(self, phase: str) -> Json:
        between_rounds = phase in ("reveal", "over") and self.apple is None
        round = self.round - 1 if between_rounds else self.round
        facts = self._facts(phase, round, bite=self.bite)
        if phase == "over":
            return facts | {"witch": None, "apple": None, "held": [], "roll": None, "offered": None}
        facts |= {"witch": self.leader, "apple": self._points, "held": self.held}
        return facts | {"roll": self.roll, "offered": self.offered}
