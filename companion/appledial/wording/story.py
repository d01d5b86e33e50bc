"""What is told of a game once it is over: its shapes, and the words for its moments and awards."""

from typing import Literal

from msgspec import Struct

from appledial.decks.sentence import Part
from appledial.games.dearie.box import Face
from appledial.games.names import STEVE
from appledial.wording.phrases import counted

Emblem = Literal[Face, "apple", "witch", "crown", "card", "steve", "seed", "eden"]


class Moment(Struct, frozen=True):
    round: int
    """Counting from 1, void rounds included, as the table and the history do."""
    emblem: Emblem
    """In Apple Dearie, the face that stood in the window."""
    title: str
    text: str
    brief: str
    """For the dial."""


class Quote(Struct, frozen=True):
    """A sentence that was read out in a round that was judged."""

    round: int
    sentence: tuple[Part, ...]
    author: str | None
    """`None` is Steve."""
    note: str
    """What it did to be quoted."""


class Award(Struct, frozen=True):
    emblem: Emblem
    title: str
    holders: tuple[str, ...]
    why: str


class Story(Struct, frozen=True):
    """People go by the names that they had at the end. Any part may be empty."""

    moments: tuple[Moment, ...] = ()
    """In the order that they happened. A game with dealt cards has lines instead."""
    lines: tuple[Quote, ...] = ()
    """Each round's winning line, in order, but for one that is `steves_best`."""
    steves_best: Quote | None = None
    awards: tuple[Award, ...] = ()


class Telling(Struct, frozen=True):
    """The ways to tell one kind of moment."""

    title: str
    brief: str
    texts: tuple[str, ...]


# Whoever passes has not seen the face, so only a witch is ever said to have known.
MOMENTS = {
    "passed-the-win": Telling(
        "The one that got away",
        "{guest} passed up the win",
        (
            "{guest} said no to {witch}. It was {apple}, and would have won the game.",
            "One bite of this {colour} and {guest} had won. {guest} passed.",
            "{witch} held out the winning apple. {guest} did not like the look of it.",
        ),
    ),
    "passed": Telling(
        "No, thank you",
        "{guest} passed up {apple}",
        (
            "{guest} did not trust {witch}, and turned down {apple}.",
            "{witch} really was holding {apple}. {guest} sniffed it, and passed.",
            "{guest} smelt poison, and passed. It was {apple}.",
        ),
    ),
    "dodged-the-end": Telling(
        "A narrow escape",
        "{guest} dodged a fatal skull",
        (
            "One more poison would have finished {guest}, who passed. It was a skull.",
            "{witch} held out the skull that would have put {guest} out. {guest} passed.",
            "{guest} was one bite from the grave, and this was the bite. {guest} said no.",
        ),
    ),
    "dodged": Telling(
        "Well sniffed",
        "{guest} dodged a skull",
        (
            "{guest} did not trust {witch}. Quite right: it was a skull.",
            "{witch} was holding a skull. {guest} was suddenly not hungry.",
            "“Apple Dearie?” said {witch}, over a skull. {guest} was not fooled.",
        ),
    ),
    "murdered": Telling(
        "Murder in the orchard",
        "{witch} finished off {guest}",
        (
            "{witch} saw the skull and chose {guest}, who had one life left. {guest} bit.",
            "{witch} knew it was poison, and knew it would finish {guest}. It did.",
            "{guest} trusted {witch} one last time. {witch} had seen the skull.",
        ),
    ),
    "poisoned": Telling(
        "In cold blood",
        "{witch} chose to poison {guest}",
        (
            "{witch} saw the skull, looked round the table, and chose {guest}, who bit.",
            "{witch} knew it was poison, and could have asked someone else. {guest} ate it.",
            "{guest} could have passed, but trusted {witch}, who had seen the skull.",
        ),
    ),
    "gave-the-win": Telling(
        "One bluff too many",
        "{witch} gave {guest} the win",
        (
            "{witch} saw {apple} and offered it to {guest}, of all people, who ate it and won.",
            "{witch} knew this apple would win it for {guest}, and offered it anyway.",
        ),
    ),
    "gave": Telling(
        "Too kind",
        "{witch} fed {guest} {apple}",
        (
            "{witch} saw {apple} and dared {guest} to eat it. {guest} did.",
            "{witch} knew it was {apple}, and still chose {guest}, who tucked in.",
        ),
    ),
    "dared": Telling(
        "Nerves of steel",
        "{guest} risked it all for {points}",
        (
            "One poison from the end, {guest} could have passed, and bit. It was {apple}.",
            "A skull would have finished {guest}, who ate anyway, and got {apple}.",
        ),
    ),
    "forced-skull": Telling(
        "The short straw",
        "{guest} had to eat a skull",
        (
            "Nobody else was left to ask, so {guest} had to eat. It was a skull.",
            "{guest} was last in line, and the skull was waiting. Nobody is to blame.",
        ),
    ),
    "forced-apple": Telling(
        "A windfall",
        "{guest} had to eat {apple}",
        (
            "{guest} was made to eat it, and it was {apple}.",
            "Last in line, {guest} had no choice but to swallow {apple}.",
        ),
    ),
    "opened": Telling(
        "Off the mark",
        "{winner} scored first",
        (
            "{winner} knew what makes {picker} laugh, and took the first card.",
            "The first Brown Card went from {picker} to {winner}.",
        ),
    ),
    "steve": Telling(
        "Steve strikes",
        "{picker} picked Steve",
        (
            "{picker} heard everyone's best effort, and chose a card drawn at random.",
            f"{STEVE} never saw the Brown Card, and still won {{picker}} over.",
            f"The whole table was passed over for {STEVE}, and {{picker}} kept the card.",
        ),
    ),
    "levelled": Telling(
        "Neck and neck",
        "{winner} drew level",
        (
            "{picker} picked {winner}, who drew level with the lead, one card from winning.",
            "{winner} caught up, thanks to {picker}. One more card would do it.",
        ),
    ),
    "decided": Telling(
        "The decider",
        "{winner} took the last card",
        (
            "{picker} chose the answer that won the game, and it belonged to {winner}.",
            "{winner} needed one more Brown Card, and {picker} handed it over.",
        ),
    ),
    "steve-decided": Telling(
        "Steve decides it",
        "{picker} won by picking Steve",
        (f"{{picker}} needed one more Brown Card, and got it by picking {STEVE}.",),
    ),
}


def apple(colour: str, points: int) -> str:
    return f"a {colour} {('one', 'two', 'three', 'four', 'five')[points - 1]}"


def picked(picker: str) -> str:
    return f"picked by {picker}"


def seeded(seeds: int) -> str:
    return f"lost, but drew {counted(seeds, 'seed')}"


class Prize(Struct, frozen=True):
    emblem: Emblem
    title: str
    why: str
    """The count stands at the `{}`, with its `unit`."""
    unit: str = ""

    def award(self, holders: tuple[str, ...], count: int) -> Award:
        why = self.why.format(counted(count, self.unit))
        return Award(self.emblem, self.title, holders, why)


PRIZES = {
    "poisoner": Prize("witch", "Wickedest witch", "Talked people into {}", "skull"),
    "dodger": Prize("skull", "Best nose", "Dodged {}", "skull"),
    "fussy": Prize("apple", "Fussiest eater", "Passed up {}", "point"),
    "trusting": Prize("skull", "Most trusting", "Chose to eat {}", "skull"),
    "generous": Prize("apple", "Kindest witch", "Gave away {}", "point"),
    "cornered": Prize("apple", "Last in line", "Was made to eat {}", "apple"),
    "spotter": Prize("steve", "Steve's biggest fan", "Picked him in {}", "round"),
    "pet": Prize("card", "Picker's pet", "Won {} from one Picker", "card"),
    "comeback": Prize("crown", "The comeback", "Won from {} behind", "card"),
    "reborn": Prize("eden", "Born again", "Scored straight after Eden"),
    "kingmaker": Prize("crown", "Kingmaker", "Handed over the winning card"),
    "so-near": Prize("card", "So near", "Ended one card short"),
    "darling": Prize("seed", "People's choice", "Got {}", "“Pick this!” seed"),
    "mistaken": Prize("steve", "Most like Steve", "Got {}", "“That's Steve!” seed"),
    "detective": Prize("steve", "Steve detector", "Unmasked him in {}", "round"),
    "shameless": Prize("seed", "Shameless", "Talked up their own answer in {}", "round"),
}
