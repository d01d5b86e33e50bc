"""Cards, packs and decks as plain values.

A card's text is plain text. A Brown Card takes one or two answers, and has either that many
blanks, each written as `BLANK`, or none. No pack and no deck holds a card twice.
"""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import force_setattr

BLANK = "____"
_QUOTATION_MARK = re.compile("« | »|[‘’‚‛“”„‟‹›«»「」『』＂＇]")

Item = TypeVar("Item")


class BrownCard(Struct, frozen=True):
    text: str
    blanks: int

    def __post_init__(self) -> None:
        if self.blanks not in (1, 2):
            raise ValueError("A Brown Card has one or two blanks")


class Pack(Struct, frozen=True):
    name: str
    prompts: tuple[BrownCard, ...]
    answers: tuple[str, ...]


class Deck(Struct, frozen=True):
    """Tuples, or the cards of `encoded.py`."""

    prompts: Sequence[BrownCard]
    answers: Sequence[str]

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if isinstance(cards := getattr(self, name), list):  # as msgspec decodes a sequence
                force_setattr(self, name, tuple(cards))


class Skipped(Struct, frozen=True):
    where: str
    why: str


class Reading(Struct, frozen=True):
    packs: tuple[Pack, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]


def identity(text: str) -> bytes:
    """What two cards share when one repeats the other: all but case, the style of quotation
    marks and a final full stop.

    It is a digest, or finding the repeats in a deck would take a second copy of it.
    """
    text = text.casefold().removesuffix(".").replace('"', "'")
    if not text.isascii():
        text = _QUOTATION_MARK.sub("'", text.removesuffix("。"))
    return blake2b(text.encode(), digest_size=15).digest()


def firsts(cards: Iterable[Item], texts: Iterable[str]) -> list[Item]:
    """The cards with these texts, keeping the first of any repeats."""
    kept: dict[bytes, Item] = {}
    for card, text in zip(cards, texts, strict=True):
        kept.setdefault(identity(text), card)
    return list(kept.values())


def mix(packs: Sequence[Pack]) -> Deck:
    """One deck of all these packs, keeping the first of any repeats."""
    prompts = [card for pack in packs for card in pack.prompts]
    answers = [card for pack in packs for card in pack.answers]
    return Deck(firsts(prompts, (card.text for card in prompts)), firsts(answers, answers))
