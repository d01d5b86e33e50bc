"""One round as the history tells it, and one event as the statistics count it."""

from msgspec import Struct

from appledial.decks.sentence import Part
from appledial.games.dearie.box import Face
from appledial.games.rotten.dealt_cards import JudgedAnswer

Event = tuple[str, int, int | None]
"""A statistic, the seat that it counts for, and the other seat of a pair."""


class Line(Struct):
    text: str
    aside: bool = False
    """An interruption: a correction, an arrival, a leaving, a Garden of Eden."""


class Chapter(Struct):
    """One round."""

    opening: str
    void: bool = False
    brown_card: tuple[Part, ...] = ()
    lines: list[Line] = []
    answers: tuple[JudgedAnswer, ...] = ()
    result: str = ""
    """Empty if the round was cut short."""
    face: Face | None = None
    points: int = 0
    steve: bool = False
    afterwards: list[Line] = []
