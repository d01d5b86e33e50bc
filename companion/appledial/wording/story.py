"""The `Story` of a finished game, and the words for every moment and award that one can have.

`history/story.py` chooses which of them a game gets.
"""

from typing import Literal

from msgspec import Struct, field

from appledial.decks.sentence import Part
from appledial.games.dearie.box import Face
from appledial.games.names import STEVE
from appledial.wording.phrases import counted

Emblem = Literal[Face, "apple", "witch", "crown", "card", "steve", "seed", "eden"]
"""The picture beside a moment or an award."""


class Moment(Struct, frozen=True):
    """A highlight of the game, in a sentence or two."""

    round: int
    """The round's number, counting from 1 and including void rounds, as every page does."""
    emblem: Emblem
    """In Apple Dearie, the face that was in the window."""
    title: str
    text: str
    short_text: str = field(name="brief")
    """The same in a few words, which fit on the dial."""


class Quote(Struct, frozen=True):
    """A sentence that was read out in a round that was judged."""

    round: int
    sentence: tuple[Part, ...]
    author: str | None
    """`None` is Steve."""
    note: str
    """Why it is quoted, such as "picked by Ana"."""


class Award(Struct, frozen=True):
    emblem: Emblem
    title: str
    holders: tuple[str, ...]
    """The names of those who won the award."""
    why: str


class Story(Struct, frozen=True):
    """A game's highlights. People have the names that they ended with. Any part may be empty."""

    moments: tuple[Moment, ...] = ()
    """In the order that they happened. A game with dealt cards has `lines` instead."""
    lines: tuple[Quote, ...] = ()
    """Each round's winning sentence, in order. If one is `steves_best`, it is left out here."""
    steves_best: Quote | None = None
    awards: tuple[Award, ...] = ()


class MomentWords(Struct, frozen=True):
    """The words for one kind of moment. A name in braces is one of the moment's facts."""

    title: str
    short_text: str
    texts: tuple[str, ...]
    """Several ways to say the same thing, so that a story does not repeat itself."""


# `{guest}` is the player who was offered the apple. A guest has not seen its face, so these texts
# never say that a guest knew what it was.
MOMENTS = {
    "passed-the-win": MomentWords(
        "The one that got away",
        "{guest} passed up the win",
        (
            "{guest} said no to {witch}. It was {apple}, and would have won the game.",
            "One bite of this {colour} and {guest} had won. {guest} passed.",
            "{witch} held out the winning apple. {guest} did not like the look of it.",
        ),
    ),
    "passed": MomentWords(
        "No, thank you",
        "{guest} passed up {apple}",
        (
            "{guest} did not trust {witch}, and turned down {apple}.",
            "{witch} really was holding {apple}. {guest} sniffed it, and passed.",
            "{guest} smelt poison, and passed. It was {apple}.",
        ),
    ),
    "dodged-the-end": MomentWords(
        "A narrow escape",
        "{guest} dodged a fatal skull",
        (
            "One more poison would have finished {guest}, who passed. It was a skull.",
            "{witch} held out the skull that would have put {guest} out. {guest} passed.",
            "{guest} was one bite from the grave, and this was the bite. {guest} said no.",
        ),
    ),
    "dodged": MomentWords(
        "Well sniffed",
        "{guest} dodged a skull",
        (
            "{guest} did not trust {witch}. Quite right: it was a skull.",
            "{witch} was holding a skull. {guest} was suddenly not hungry.",
            "“Apple Dearie?” said {witch}, over a skull. {guest} was not fooled.",
        ),
    ),
    "murdered": MomentWords(
        "Murder in the orchard",
        "{witch} finished off {guest}",
        (
            "{witch} saw the skull and chose {guest}, who had one life left. {guest} bit.",
            "{witch} knew it was poison, and knew it would finish {guest}. It did.",
            "{guest} trusted {witch} one last time. {witch} had seen the skull.",
        ),
    ),
    "poisoned": MomentWords(
        "In cold blood",
        "{witch} chose to poison {guest}",
        (
            "{witch} saw the skull, looked round the table, and chose {guest}, who bit.",
            "{witch} knew it was poison, and could have asked someone else. {guest} ate it.",
            "{guest} could have passed, but trusted {witch}, who had seen the skull.",
        ),
    ),
    "gave-the-win": MomentWords(
        "One bluff too many",
        "{witch} gave {guest} the win",
        (
            "{witch} saw {apple} and offered it to {guest}, of all people, who ate it and won.",
            "{witch} knew this apple would win it for {guest}, and offered it anyway.",
        ),
    ),
    "gave": MomentWords(
        "Too kind",
        "{witch} fed {guest} {apple}",
        (
            "{witch} saw {apple} and dared {guest} to eat it. {guest} did.",
            "{witch} knew it was {apple}, and still chose {guest}, who tucked in.",
        ),
    ),
    "dared": MomentWords(
        "Nerves of steel",
        "{guest} risked it all for {points}",
        (
            "One poison from the end, {guest} could have passed, and bit. It was {apple}.",
            "A skull would have finished {guest}, who ate anyway, and got {apple}.",
        ),
    ),
    "forced-skull": MomentWords(
        "The short straw",
        "{guest} had to eat a skull",
        (
            "Nobody else was left to ask, so {guest} had to eat. It was a skull.",
            "{guest} was last in line, and the skull was waiting. Nobody is to blame.",
        ),
    ),
    "forced-apple": MomentWords(
        "A windfall",
        "{guest} had to eat {apple}",
        (
            "{guest} was made to eat it, and it was {apple}.",
            "Last in line, {guest} had no choice but to swallow {apple}.",
        ),
    ),
    # With real dials the table sees only the bite, so these say nothing of what led up to it.
    "out": MomentWords(
        "The last bite",
        "A skull put {guest} out",
        (
            "{guest} found one skull too many, and was out.",
            "{guest} had one life left, and bit into a skull.",
        ),
    ),
    "out-by": MomentWords(
        "Murder in the orchard",
        "{witch} finished off {guest}",
        (
            "{witch} held out the apple, and {guest} bit. The skull put {guest} out.",
            "{guest} had one life left, and the apple from {witch} took it.",
        ),
    ),
    "won": MomentWords(
        "The winning bite",
        "{guest} won with {apple}",
        (
            "{guest} bit into {apple}, and that was the game.",
            "It was {apple}, and it was all that {guest} needed.",
        ),
    ),
    "survived": MomentWords(
        "Still standing",
        "{guest} lived to score {points}",
        (
            "A skull would have finished {guest}. It was {apple}.",
            "One poison from the end, {guest} bit into {apple}.",
        ),
    ),
    "led": MomentWords(
        "Out in front",
        "{guest} took the lead",
        (
            "{guest} bit into {apple}, and took the lead.",
            "It was {apple}, and it put {guest} ahead of everyone.",
        ),
    ),
    "opened": MomentWords(
        "Off the mark",
        "{winner} scored first",
        (
            "{winner} knew what makes {picker} laugh, and took the first card.",
            "The first Brown Card went from {picker} to {winner}.",
        ),
    ),
    "steve": MomentWords(
        "Steve strikes",
        "{picker} picked Steve",
        (
            "{picker} heard everyone's best effort, and chose a card drawn at random.",
            f"{STEVE} never saw the Brown Card, and still won {{picker}} over.",
            f"The whole table was passed over for {STEVE}, and {{picker}} kept the card.",
        ),
    ),
    "levelled": MomentWords(
        "Neck and neck",
        "{winner} drew level",
        (
            "{picker} picked {winner}, who drew level with the lead, one card from winning.",
            "{winner} caught up, thanks to {picker}. One more card would do it.",
        ),
    ),
    "decided": MomentWords(
        "The decider",
        "{winner} took the last card",
        (
            "{picker} chose the answer that won the game, and it belonged to {winner}.",
            "{winner} needed one more Brown Card, and {picker} handed it over.",
        ),
    ),
    "steve-decided": MomentWords(
        "Steve decides it",
        "{picker} won by picking Steve",
        (f"{{picker}} needed one more Brown Card, and got it by picking {STEVE}.",),
    ),
}


_NUMBER_WORDS = {1: "one", 2: "two", 3: "three", 4: "four", 5: "five"}


def apple(colour: str, points: int) -> str:
    """An apple as a story names it, such as "a red three"."""
    return f"a {colour} {_NUMBER_WORDS[points]}"


def picked_by(picker: str) -> str:
    return f"picked by {picker}"


def lost_with_seeds(seeds: int) -> str:
    return f"lost, but drew {counted(seeds, 'seed')}"


class AwardWords(Struct, frozen=True):
    """The words for one kind of award."""

    emblem: Emblem
    title: str
    why: str
    """May have a `{}`, for the holder's count with its `unit`, such as "2 skulls"."""
    unit: str = ""

    def award(self, holders: tuple[str, ...], count: int) -> Award:
        why = self.why.format(counted(count, self.unit))
        return Award(self.emblem, self.title, holders, why)


AWARDS = {
    "poisoner": AwardWords("witch", "Wickedest witch", "Talked people into {}", "skull"),
    "dodger": AwardWords("skull", "Best nose", "Dodged {}", "skull"),
    "fussy": AwardWords("apple", "Fussiest eater", "Passed up {}", "point"),
    "trusting": AwardWords("skull", "Most trusting", "Chose to eat {}", "skull"),
    "generous": AwardWords("apple", "Kindest witch", "Gave away {}", "point"),
    "cornered": AwardWords("apple", "Last in line", "Was made to eat {}", "apple"),
    "sweet-tooth": AwardWords("apple", "Sweet tooth", "Ate {}", "good apple"),
    "unlucky": AwardWords("skull", "Rotten luck", "Bit into {}", "skull"),
    "charmed": AwardWords("crown", "Charmed life", "Took {} and found no skull", "bite"),
    "spotter": AwardWords("steve", "Steve's biggest fan", "Picked him in {}", "round"),
    "pet": AwardWords("card", "Picker's pet", "Won {} from one Picker", "card"),
    "comeback": AwardWords("crown", "The comeback", "Won from {} behind", "card"),
    "reborn": AwardWords("eden", "Born again", "Scored straight after Eden"),
    "kingmaker": AwardWords("crown", "Kingmaker", "Handed over the winning card"),
    "so-near": AwardWords("card", "So near", "Ended one card short"),
    "darling": AwardWords("seed", "People's choice", "Got {}", "“Pick this!” seed"),
    "mistaken": AwardWords("steve", "Most like Steve", "Got {}", "“That's Steve!” seed"),
    "detective": AwardWords("steve", "Steve detector", "Unmasked him in {}", "round"),
    "shameless": AwardWords("seed", "Shameless", "Talked up their own answer in {}", "round"),
}
