"""Cards, packs and decks as plain values.

A card's text is plain text. A Brown Card takes one or two answers, and has either that many
blanks, each written as `BLANK`, or none. No pack and no deck holds a card twice.
"""

import re
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

BLANK = "____"
IDENTITY_BYTES = 15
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
    prompts: tuple[BrownCard, ...]
    answers: tuple[str, ...]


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

    It is a digest, and the database stores it, so changing it is a change of format.
    """
    text = text.casefold().removesuffix(".").replace('"', "'")
    if not text.isascii():
        text = _QUOTATION_MARK.sub("'", text.removesuffix("。"))
    return blake2b(text.encode(), digest_size=IDENTITY_BYTES).digest()


def _firsts(cards: Iterable[Item], texts: Iterable[str]) -> tuple[Item, ...]:
    """The cards with these texts, keeping the first of any repeats."""
    kept: dict[bytes, Item] = {}
    for card, text in zip(cards, texts, strict=True):
        kept.setdefault(identity(text), card)
    return tuple(kept.values())


def mix(packs: Sequence[Pack | Deck]) -> Deck:
    """One deck of all these packs, keeping the first of any repeats."""
    prompts = [card for pack in packs for card in pack.prompts]
    answers = [card for pack in packs for card in pack.answers]
    return Deck(_firsts(prompts, (card.text for card in prompts)), _firsts(answers, answers))
