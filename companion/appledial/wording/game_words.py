"""`GameWords`, which each game fills with its own words, and the structs that go into it."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict

from msgspec import Struct, field
from msgspec.structs import replace

from appledial.decks.sentence import Part
from appledial.games.dearie.box import Face
from appledial.games.house import PRINTED, House
from appledial.games.interface import Reveal, ScoreName
from appledial.games.rotten.dealt_state import JudgedAnswer

WhyFirst = Literal["named", "die", "birthday", "tie", "again", "bots"]
"""How the first player was chosen. "again" is a rematch, and "bots" a quick game against bots."""


class StepWords(TypedDict, total=False):
    """The words on the screen for one step of a game."""

    title: str
    caption: str
    hint: str
    """What to do with the dial's knob."""
    button: str
    """The label of the button that a browser shows for a step that takes one press."""
    browser_caption: str
    """The caption for a browser, if `caption` suits only the dial."""


class Question(Struct, frozen=True):
    """The words for a change that must be confirmed before it is made."""

    label: str
    """The button or menu entry that offers the change."""
    title: str
    """The question itself."""
    cost: str
    """What the change will do."""


class HouseRule(Struct, frozen=True):
    """The words for one field of `House`."""

    label: str
    note: str = ""
    number_phrase: str = ""
    """For a rule that is a number, how to state it, with `{}` for the number: "First to {}"."""


class WayToPlay(Struct, frozen=True):
    """One way to play a game, as a list of games offers it."""

    detail: str
    """A few words to go beside the game's title."""
    icon: str
    blurb: str


class Line(Struct):
    """A line of the history's account of a game."""

    text: str
    interruption: bool = field(default=False, name="aside")
    """Whether the line tells of something outside the turns, such as a correction or an arrival."""


class RoundAccount(Struct):
    """One round, as the history tells it."""

    opening: str
    """Who began the round, and with what."""
    void: bool = False
    brown_card: tuple[Part, ...] = ()
    lines: list[Line] = []
    answers: tuple[JudgedAnswer, ...] = ()
    result: str = ""
    """Who scored what. Empty if the round was cut short."""
    face: Face | None = None
    """The face that was eaten."""
    points: int = 0
    """What the eaten face scored."""
    steve: bool = False
    """Whether the Picker chose Steve's answer."""
    afterwards: list[Line] = []
    """Interruptions between this round and the next."""


class GameWords(Struct, frozen=True, kw_only=True):
    """One game's words.

    `announcements`, `questions` and `undo_names` hold templates by type of move, in which `{move}`
    stands for the move. Those for the admin moves, which all games share, are in
    `announcements.py`.
    """

    title: str
    ways: dict[str, WayToPlay]
    """The ways to play the game, by their `Rules.way`."""
    leader: str
    """What the game calls the player who leads a round."""
    who_goes_first: StepWords
    """The screen that asks who goes first."""
    goes_first: dict[WhyFirst, str]
    """Announces who goes first, with `{}` for the name."""
    point: str
    """What the game calls one point."""
    scores: dict[ScoreName, str]
    """The label of each score."""
    house_rules: dict[str, HouseRule]
    """The fields of `House` that apply to this game. The host's form is made from these."""
    announcements: dict[type, str]
    """What everyone is told after a move that interrupts play, such as a skip."""
    questions: dict[type, Question]
    """What is asked before a move that must be confirmed."""
    undo_names: dict[type, str]
    """What an undo calls a move. A move that is not here is called by its tag in the record."""
    headline: Callable[[Any, Reveal], tuple[str, str]]
    """From a state: whose turn it is and to do what, and a line of help."""
    why_won: Callable[[Any], str]
    """From the last state of a game that was won on its scores: a sentence that says how."""
    start_account: Callable[[Any], RoundAccount]
    """From the state at the start of a round: the beginning of its account."""
    add_to_account: Callable[[RoundAccount, Any, Any, Any], None]
    """Adds a move to its round's account. Takes the state before, the move, and the state after."""

    def house_changes(self, house: House) -> list[str]:
        """How these house rules differ from the printed rules, in a few words for each change."""
        changes = []
        for name, rule in self.house_rules.items():
            value = getattr(house, name)
            if value == getattr(PRINTED, name):
                continue
            if rule.number_phrase:
                changes.append(rule.number_phrase.format(value))
            else:
                changes.append(rule.label)
        return changes

    def with_preset(self, house: House, preset: Mapping[str, object]) -> House:
        """Apply a preset to this game's house rules, and leave the other game's as they are."""
        changes = {name: value for name, value in preset.items() if name in self.house_rules}
        return replace(house, **changes)

    def house_differences(self, before: House, after: House) -> list[str]:
        """What a change of house rules does to this game, in a sentence for each rule."""
        sentences = []
        for name, rule in self.house_rules.items():
            old = getattr(before, name)
            new = getattr(after, name)
            if old == new:
                continue
            if rule.number_phrase:
                sentences.append(f"{rule.label}: {new}, not {old}.")
            elif new:
                sentences.append(f"{rule.label}: on.")
            else:
                sentences.append(f"{rule.label}: off.")
        return sentences
