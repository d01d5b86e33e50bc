"""Cards, packs and decks as plain values.

A card's text is plain text. A Brown Card takes one or two answers, and has either that many
blanks, each written as `BLANK`, or none. No pack and no deck holds a card twice.
"""

from collections.abc import Iterable

from msgspec import Struct

BLANK = "____"


class BrownCard(Struct, frozen=True):
    text: str
    blanks: int


class Pack(Struct, frozen=True):
    name: str
    prompts: tuple[BrownCard, ...]
    answers: tuple[str, ...]


class Deck(Struct, frozen=True):
    prompts: tuple[BrownCard, ...]
    answers: tuple[str, ...]


class Skipped(Struct, frozen=True):
    where: str
    why: str


class Reading(Struct, frozen=True):
    packs: tuple[Pack, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]


def identity(text: str) -> str:
    """What two cards share when one repeats the other: all but case and a final full stop."""
    return text.casefold().removesuffix(".")


def mix(packs: Iterable[Pack]) -> Deck:
    """One deck of all these packs, keeping the first of any repeats."""
    prompts: dict[str, BrownCard] = {}
    answers: dict[str, str] = {}
    for pack in packs:
        for prompt in pack.prompts:
            prompts.setdefault(identity(prompt.text), prompt)
        for answer in pack.answers:
            answers.setdefault(identity(answer), answer)
    return Deck(tuple(prompts.values()), tuple(answers.values()))
