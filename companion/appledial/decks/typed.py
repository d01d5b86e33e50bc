"""Single cards, as people type them and as pages name them."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from appledial.decks.capitals import capitalised
from appledial.decks.cards import BrownCard, Deck, Pack, Skipped
from appledial.decks.draft import Entry
from appledial.decks.markup import from_plain, has_blank
from appledial.decks.sentence import full_stop
from appledial.decks.sifting import to_card
from appledial.errors import Refused

_SAMPLE = 50


class AnyCard(Struct, frozen=True):
    text: str
    blanks: Literal[0, 1, 2] = 0
    """0 for a Green Apple. In a Brown Card that is typed, any written blanks overrule it."""

    @classmethod
    def of(cls, card: BrownCard | str) -> "AnyCard":
        return cls(card) if isinstance(card, str) else cls(card.text, 2 if card.blanks == 2 else 1)


def as_deck(cards: Sequence[AnyCard]) -> Deck:
    prompts = tuple(BrownCard(card.text, card.blanks) for card in cards if card.blanks)
    return Deck(prompts, tuple(card.text for card in cards if not card.blanks))


def as_cards(deck: Pack | Deck) -> list[AnyCard]:
    return [*map(AnyCard.of, deck.prompts), *map(AnyCard, deck.answers)]


def checked(typed: AnyCard) -> AnyCard:
    """By the rules for a card in a file, but with nothing taken for markup."""
    source = from_plain(typed.text)
    if not typed.blanks and "__" in typed.text:  # One underscore may be a face: -_-
        raise Refused("A Green Apple has no blank in it. Only a Brown Card does.")
    card = to_card(Entry("", source, "prompt" if typed.blanks else "answer"))
    if isinstance(card, Skipped):
        raise Refused(f"That is no card: {card.why}.")
    if isinstance(card, BrownCard) and typed.blanks == 2 and not has_blank(card.text):
        return AnyCard(card.text, 2)
    return AnyCard.of(card)


def in_style(text: str, answers: Sequence[str]) -> str:
    """With the capital and the punctuation of most of these, or it would stand out among them."""
    text = _with_marks_of("\n".join(answers), text)
    sample = [answers[at] for at in range(0, len(answers), len(answers) // _SAMPLE + 1)]
    if 2 * sum(card[0].isupper() for card in sample) > len(sample):
        text = capitalised(text)
    ((stop, _),) = Counter(map(full_stop, sample)).most_common(1)
    bare = text.removesuffix(full_stop(text))
    return bare + stop if bare[-1:].isalnum() else text


def _with_marks_of(deck: str, text: str) -> str:
    """A phone's keyboard curls quotation marks and joins dots and hyphens, and a deck may not."""
    if deck.count("’") > deck.count("'"):
        text = re.sub(r"""(?<![^\s(\["“])'""", "‘", text).replace("'", "’")
    else:
        text = re.sub("[‘’ʼ´`]", "'", text)
    if deck.count("“") + deck.count("”") > deck.count('"'):
        text = re.sub(r'(?<![^\s(\[])"', "“", text).replace('"', "”")
    else:
        text = re.sub("[“”„]", '"', text)
    if deck.count("…") > deck.count("..."):
        text = text.replace("...", "…")
    else:
        text = text.replace("…", "...")
    if "—" not in deck and "–" not in deck:
        text = re.sub(" ?— ?| – ", " - ", text).replace("–", "-").strip()
    return text
