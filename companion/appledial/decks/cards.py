"""Cards, packs and decks as plain values.

A prompt is a Brown Card, and an answer is a Green Apple, which is just its text. A card's text has
no markup. A Brown Card takes one or two answers, and has either that many blanks, each written as
`BLANK`, or none. No pack and no deck holds a card twice.
"""

import re
from collections.abc import Sequence
from hashlib import blake2b

from msgspec import Struct

from appledial_languages import Message

BLANK = "____"
MAX_BLANKS = 2
IDENTITY_BYTES = 15
_QUOTATION_MARK = re.compile("« | »|[‘’‚‛“”„‟‹›«»「」『』＂＇]")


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
    """Something in a deck file that did not become a card."""

    where: str  # such as "party.csv:12"
    why: Message


class Reading(Struct, frozen=True):
    """The result of reading one deck file."""

    packs: tuple[Pack, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[Message, ...]


def identity(text: str) -> bytes:
    """A digest that is equal for two cards when one repeats the other.

    Case, the style of quotation marks and a final full stop are ignored. The database stores the
    digest, so any change to this function is a change of the database's format.
    """
    text = text.casefold().removesuffix(".").replace('"', "'")
    if not text.isascii():
        text = _QUOTATION_MARK.sub("'", text.removesuffix("。"))
    return blake2b(text.encode(), digest_size=IDENTITY_BYTES).digest()


def mix(packs: Sequence[Pack | Deck]) -> Deck:
    """One deck of all these packs, keeping the first of any repeats."""
    prompts: dict[bytes, BrownCard] = {}
    answers: dict[bytes, str] = {}
    for pack in packs:
        for prompt in pack.prompts:
            prompts.setdefault(identity(prompt.text), prompt)
        for answer in pack.answers:
            answers.setdefault(identity(answer), answer)
    return Deck(tuple(prompts.values()), tuple(answers.values()))
