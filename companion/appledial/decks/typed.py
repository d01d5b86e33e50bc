"""Cards that people type in: checking them, and restyling a typed answer to match its deck.

`AnyCard`, which holds a card of either kind, is also how the web pages refer to a card.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from appledial.decks.capitals import capitalise
from appledial.decks.card_rules import make_card
from appledial.decks.cards import BrownCard, Deck, Pack, Skipped
from appledial.decks.draft import Entry
from appledial.decks.markup import from_plain, has_blank
from appledial.decks.questions import Kind
from appledial.decks.sentence import final_full_stop
from appledial.errors import Refused
from appledial_languages import msg

_STYLE_SAMPLE_SIZE = 50
# A straight quotation mark opens a quotation at the start, or after a space or a bracket.
_OPENING_SINGLE_QUOTE = re.compile(r"""(?<![^\s(\["“])'""")
_OPENING_DOUBLE_QUOTE = re.compile(r'(?<![^\s(\[])"')


class AnyCard(Struct, frozen=True):
    """A Brown Card or a Green Apple."""

    text: str
    blanks: Literal[0, 1, 2] = 0
    """0 for a Green Apple. In a typed Brown Card, any blanks in the text overrule this number."""

    @classmethod
    def of(cls, card: BrownCard | str) -> "AnyCard":
        if isinstance(card, str):
            return cls(card)
        if card.blanks == 2:
            return cls(card.text, 2)
        return cls(card.text, 1)


def as_deck(cards: Sequence[AnyCard]) -> Deck:
    prompts = tuple(BrownCard(card.text, card.blanks) for card in cards if card.blanks)
    answers = tuple(card.text for card in cards if not card.blanks)
    return Deck(prompts, answers)


def as_cards(deck: Pack | Deck) -> list[AnyCard]:
    return [*map(AnyCard.of, deck.prompts), *map(AnyCard, deck.answers)]


def check_typed_card(typed: AnyCard) -> AnyCard:
    """The card as it should be stored. Raises `Refused` if it is not playable.

    The rules are those for a card in a file, except that HTML tags and entities stay as typed.
    """
    kind: Kind = "prompt" if typed.blanks else "answer"
    if kind == "answer" and "__" in typed.text:  # One underscore may be a face: -_-
        raise Refused(msg("A Green Apple has no blank in it. Only a Brown Card does."))
    card = make_card(Entry(where="", source=from_plain(typed.text), kind=kind))
    if isinstance(card, Skipped):
        raise Refused(msg("That is no card: {reason}.", reason=card.why))
    if isinstance(card, BrownCard) and typed.blanks == 2 and not has_blank(card.text):
        return AnyCard(card.text, 2)  # a question that takes two answers
    return AnyCard.of(card)


def match_deck_style(text: str, answers: Sequence[str]) -> str:
    """The typed `text`, with the capital and the punctuation that most of the `answers` have.

    Without this, everyone could see which of a round's answers was typed.
    """
    text = _match_typography(text, "\n".join(answers))
    step = len(answers) // _STYLE_SAMPLE_SIZE + 1
    sample = [answers[index] for index in range(0, len(answers), step)]
    if sum(answer[0].isupper() for answer in sample) > len(sample) / 2:
        text = capitalise(text)
    without_stop = text.removesuffix(final_full_stop(text))
    if not without_stop[-1:].isalnum():  # An ending such as "!" or ")" is the writer's own.
        return text
    stops = Counter(map(final_full_stop, sample))
    usual_stop, _ = stops.most_common(1)[0]
    return without_stop + usual_stop


def _match_typography(text: str, deck_text: str) -> str:
    """Use the deck's quotation marks, dots and dashes.

    A phone's keyboard curls quotation marks, and joins dots and hyphens, where a deck may not.
    """
    if deck_text.count("’") > deck_text.count("'"):
        text = _OPENING_SINGLE_QUOTE.sub("‘", text).replace("'", "’")
    else:
        text = re.sub("[‘’ʼ´`]", "'", text)
    if deck_text.count("“") + deck_text.count("”") > deck_text.count('"'):
        text = _OPENING_DOUBLE_QUOTE.sub("“", text).replace('"', "”")
    else:
        text = re.sub("[“”„]", '"', text)
    if deck_text.count("…") > deck_text.count("..."):
        text = text.replace("...", "…")
    else:
        text = text.replace("…", "...")
    if "—" not in deck_text and "–" not in deck_text:
        text = re.sub(" ?— ?| – ", " - ", text).replace("–", "-").strip()
    return text
