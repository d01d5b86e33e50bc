"""Small pieces of grammar, and the shapes that each game fills with its own words."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.sentence import Part
from appledial.games.dearie.box import Face
from appledial.games.house import PRINTED, House
from appledial.games.interface import ScoreName, Showing
from appledial.games.rotten.dealt_state import JudgedAnswer

WhyFirst = Literal["named", "die", "birthday", "tie", "again", "bots"]


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


class StepWords(TypedDict, total=False):
    title: str
    caption: str
    hint: str
    """What to do with the knob."""
    button: str
    """The same for a browser, where the step is one press."""
    browser_caption: str
    """The caption in a browser, where the dial's would speak of the dial."""


class Question(Struct, frozen=True):
    """A change that is asked about first."""

    label: str
    title: str
    cost: str


class HouseRule(Struct, frozen=True):
    label: str
    note: str = ""
    changed: str = ""
    """What the table is told of a number that is not the printed one. It stands at the `{}`."""


class Way(Struct, frozen=True):
    """One way to play a game, as a list of games offers it."""

    detail: str
    icon: str
    blurb: str


class Line(Struct):
    text: str
    aside: bool = False
    """An interruption: a correction, an arrival, a leaving, a Garden of Eden."""


class Chapter(Struct):
    """One round, as the history tells it."""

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


class GameWords(Struct, frozen=True, kw_only=True):
    title: str
    ways: dict[str, Way]
    """By where the cards are."""
    leader: str
    first: StepWords
    """Asking who goes first."""
    goes_first: dict[WhyFirst, str]
    point: str
    scores: dict[ScoreName, str]
    house_rules: dict[str, HouseRule]
    """The fields of `House` that this game heeds. The host's form is made from these."""
    announced: dict[type, str]
    """What the table is told of the game's own moves that are outside the run of play."""
    asked: dict[type, Question]
    """How the game's own mending moves are offered."""
    undone: dict[type, str]
    """The game's own moves that can be undone, where their tags will not do."""
    headline: Callable[[Any, Showing], tuple[str, str]]
    """Whose turn it is and to do what, and a line of help."""
    why_won: Callable[[Any], str]
    open_chapter: Callable[[Any], Chapter]
    tell: Callable[[Chapter, Any, Any, Any], None]
    """Adds a move of its round to a chapter, given the states before and after."""

    def house_changes(self, house: House) -> list[str]:
        """How this game differs from the printed rules, a few words for each change."""
        return [
            (rule.changed or rule.label).format(getattr(house, name))
            for name, rule in self.house_rules.items()
            if getattr(house, name) != getattr(PRINTED, name)
        ]

    def with_preset(self, house: House, preset: Mapping[str, object]) -> House:
        """The other game's rules stay as they are."""
        return replace(house, **{name: preset[name] for name in self.house_rules if name in preset})

    def house_differences(self, before: House, after: House) -> list[str]:
        """What a change of house rules does to this game, a sentence for each rule."""
        said = []
        for name, rule in self.house_rules.items():
            if (old := getattr(before, name)) != (new := getattr(after, name)):
                now = f"{new}, not {old}" if rule.changed else "on" if new else "off"
                said.append(f"{rule.label}: {now}.")
        return said
