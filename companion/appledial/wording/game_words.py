"""`GameWords`, which each game fills with its own words, and the structs that go into it."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict

from msgspec import Struct, field
from msgspec.structs import replace

from appledial.decks.translated import Sentence
from appledial.games.dearie.box import Face
from appledial.games.house import PRINTED, House
from appledial.games.interface import Reveal, ScoreName
from appledial.games.rotten.dealt_state import JudgedAnswer
from appledial_languages import NOTHING, Message, msg

WhyFirst = Literal["named", "die", "birthday", "tie", "again", "bots"]
"""How the first player was chosen. "again" is a rematch, and "bots" a quick game against bots."""


class StepWords(TypedDict, total=False):
    """The words on the screen for one step of a game."""

    title: Message
    caption: Message
    hint: Message
    """What to do with the dial's knob."""
    button: Message
    """The label of the button that a browser shows for a step that takes one press."""
    browser_caption: Message
    """The caption for a browser, if `caption` suits only the dial."""


class Question(Struct, frozen=True):
    """The words for a change that must be confirmed before it is made."""

    label: Message
    """The button or menu entry that offers the change."""
    title: Message
    """The question itself."""
    cost: Message
    """What the change will do."""


class Consequence(Struct, frozen=True):
    """Something that a move brings about besides itself."""

    warning: Message
    """The sentence for the question, in the future tense."""
    news: Message = NOTHING
    """The sentence for the announcement, if the table is told."""


class Undoing(Struct, frozen=True):
    """The words for undoing one move."""

    question: Message
    news: Message


class HouseRule(Struct, frozen=True):
    """The words for one field of `House`."""

    label: Message
    note: Message = NOTHING
    number_phrase: Callable[[int], Message] | None = None
    """For a rule that is a number, states the rule in a few words: "First to 7"."""


class WayToPlay(Struct, frozen=True):
    """One way to play a game, as a list of games offers it."""

    detail: Message
    """A few words to go beside the game's title."""
    icon: str
    blurb: Message


class Line(Struct):
    """A line of the history's account of a game."""

    text: Message
    interruption: bool = field(default=False, name="aside")
    """Whether the line tells of something outside the turns, such as a correction or an arrival."""


class RoundAccount(Struct):
    """One round, as the history tells it."""

    opening: Message
    """Who began the round, and with what."""
    void: bool = False
    brown_card: Sentence | None = None
    lines: list[Line] = []
    answers: tuple[JudgedAnswer, ...] = ()
    result: Message = NOTHING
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
    """One game's words. Those for the admin moves, which all games share, are not here."""

    title: str
    """The game's name, which is the same in every language."""
    ways: dict[str, WayToPlay]
    """The ways to play the game, by their `Rules.way`."""
    who_goes_first: StepWords
    """The screen that asks who goes first."""
    goes_first: Callable[[WhyFirst, str], Message]
    """Announces that the player with this name goes first."""
    points: Callable[[int], Message]
    """A score as a label, such as "3 points"."""
    scores: dict[ScoreName, Message]
    """The label of each score."""
    house_rules: dict[str, HouseRule]
    """The fields of `House` that apply to this game. The host's form is made from these."""
    announcement: Callable[[Any], Message]
    """What everyone is told after a move that interrupts play, such as a skip. Else nothing."""
    question: Callable[[Any], Question | None]
    """What is asked before a move that must be confirmed."""
    undoing: Callable[[Any], Undoing | None]
    """The words for undoing a move, if it has any of its own."""
    new_leader: Callable[[str], Consequence]
    """The player with this name is to lead the round."""
    new_points: Callable[[str, int], Consequence]
    """A player's points are to change to this number."""
    points_taken_back: Callable[[str, int], Consequence]
    """As `new_points`, because a round is void."""
    headline: Callable[[Any, Reveal], tuple[Message, Message]]
    """From a state: whose turn it is and to do what, and a line of help."""
    why_won: Callable[[Any], Message]
    """From the last state of a game that was won on its scores: a sentence that says how."""
    start_account: Callable[[Any], RoundAccount]
    """From the state at the start of a round: the beginning of its account."""
    add_to_account: Callable[[RoundAccount, Any, Any, Any], None]
    """Adds a move to its round's account. Takes the state before, the move, and the state after."""

    def house_changes(self, house: House) -> list[Message]:
        """How these house rules differ from the printed rules, in a few words for each change."""
        changes = []
        for name, rule in self.house_rules.items():
            value = getattr(house, name)
            if value == getattr(PRINTED, name):
                continue
            if rule.number_phrase:
                changes.append(rule.number_phrase(value))
            else:
                changes.append(rule.label)
        return changes

    def with_preset(self, house: House, preset: Mapping[str, object]) -> House:
        """Apply a preset to this game's house rules, and leave the other game's as they are."""
        changes = {name: value for name, value in preset.items() if name in self.house_rules}
        return replace(house, **changes)

    def house_differences(self, before: House, after: House) -> list[Message]:
        """What a change of house rules does to this game, in a sentence for each rule."""
        sentences = []
        for name, rule in self.house_rules.items():
            old = getattr(before, name)
            new = getattr(after, name)
            if old == new:
                continue
            if rule.number_phrase:
                sentences.append(
                    msg("{rule}: {new}, not {old}.", rule=rule.label, new=new, old=old)
                )
            elif new:
                sentences.append(msg("{rule}: on.", rule=rule.label))
            else:
                sentences.append(msg("{rule}: off.", rule=rule.label))
        return sentences
