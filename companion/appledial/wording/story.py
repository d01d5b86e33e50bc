"""The `Story` of a finished game, and the notes under the lines that it quotes.

`history/story.py` makes one, with the words of `moments.py` and `awards.py`.
"""

from typing import Literal

from msgspec import Struct, field

from appledial.decks.translated import Sentence
from appledial.games.dearie.box import Face
from appledial_languages import Message, msg, plural

Emblem = Literal[Face, "apple", "witch", "crown", "card", "steve", "seed", "eden"]
"""The picture beside a moment or an award."""


class Moment(Struct, frozen=True):
    """A highlight of the game, in a sentence or two."""

    round: int
    """The round's number, counting from 1 and including void rounds, as every page does."""
    emblem: Emblem
    """In Apple Dearie, the face that was in the window."""
    title: Message
    text: Message
    short_text: Message = field(name="brief")
    """The same in a few words, which fit on the dial."""


class Quote(Struct, frozen=True):
    """A sentence that was read out in a round that was judged."""

    round: int
    sentence: Sentence
    author: str | None
    """`None` is Steve."""
    note: Message
    """Why it is quoted, such as "picked by Ana"."""


class Award(Struct, frozen=True):
    emblem: Emblem
    title: Message
    holders: tuple[str, ...]
    """The names of those who won the award."""
    why: Message
    kind: str = ""
    """The award's key in `AWARDS`. Empty for the best guesser's, which the history never has."""


class Story(Struct, frozen=True):
    """A game's highlights. People have the names that they ended with. Any part may be empty."""

    moments: tuple[Moment, ...] = ()
    """In the order that they happened. A game with dealt cards has `lines` instead."""
    lines: tuple[Quote, ...] = ()
    """Each round's winning sentence, in order. If one is `steves_best`, it is left out here."""
    steves_best: Quote | None = None
    awards: tuple[Award, ...] = ()


def picked_by(picker: str) -> Message:
    return msg("picked by {picker}", picker=picker)


def lost_with_seeds(seeds: int) -> Message:
    # Translators: said of one of Steve's answers, on which the players put seeds.
    return plural("lost, but drew {count} seed", "lost, but drew {count} seeds", seeds)
