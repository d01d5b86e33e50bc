"""Single cards, as people type them and as pages name them."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from appledial.decks.capitals import capitalised
from appledial.decks.cards import BrownCard, Deck, Skipped, identity
from appledial.decks.draft import Entry
from appledial.decks.encoded import Stored, stored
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


def checked(typed: AnyCard) -> AnyCard:
    """By the rules for a card in a file, but with nothing taken for markup."""
    source = from_plain(typed.text)
    if not typed.blanks and has_blank(typed.text):
        raise Refused("A Green Apple has no blank in it. Only a Brown Card does.")
    card = to_card(Entry("", source, "prompt" if typed.blanks else "answer"))
    if isinstance(card, Skipped):
        raise Refused(f"That is no card: {card.why}.")
    if isinstance(card, BrownCard) and typed.blanks == 2 and not has_blank(card.text):
        return AnyCard(card.text, 2)
    return AnyCard.of(card)


def in_style(text: str, answers: Sequence[str]) -> str:
    """With the capital and the full stop of most of these, or it would stand out among them."""
    sample = [answers[at] for at in range(0, len(answers), len(answers) // _SAMPLE + 1)]
    if 2 * sum(card[0].isupper() for card in sample) > len(sample):
        text = capitalised(text)
    ((stop, _),) = Counter(map(full_stop, sample)).most_common(1)
    bare = text.removesuffix(full_stop(text))
    return bare + stop if bare[-1:].isalnum() else text


def place_of(card: AnyCard, pack: Stored) -> int | None:
    """Among the pack's cards of its kind."""
    deck, wanted = pack.deck(), identity(card.text)
    texts = (prompt.text for prompt in deck.prompts) if card.blanks else deck.answers
    return next((at for at, text in enumerate(texts) if identity(text) == wanted), None)


def take_out(card: AnyCard, pack: Stored) -> int:
    """Returns where it was."""
    if (at := place_of(card, pack)) is None:
        raise Refused("That card is no longer in this pack.")
    del (pack.prompts if card.blanks else pack.answers)[at]
    return at


def put_in(card: AnyCard, pack: Stored, at: int | None = None) -> bool:
    """At the end, by default. False if the pack has it already."""
    if place_of(card, pack) is not None:
        return False
    cards, new = pack.prompts if card.blanks else pack.answers, stored(as_deck([card]))
    cards.insert(len(cards) if at is None else at, *new.prompts, *new.answers)
    return True
