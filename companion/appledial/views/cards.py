"""The cards that a phone is sent: its hand, or the two Brown Cards that a Picker chooses from."""

from functools import lru_cache

from msgspec import Struct

from appledial.decks.translated import card_in
from appledial_languages import Language, Translatable


class Card(Struct, frozen=True):
    id: int
    text: str
    """Empty for a blank Green Apple."""


class Cards(Translatable[tuple[Card, ...]]):
    """The cards with these `ids`, which are indexes into `texts`. An id past its end is a blank."""

    def __init__(self, ids: tuple[int, ...], texts: tuple[str, ...]) -> None:
        self.ids = ids
        self.texts = texts

    def in_language(self, language: Language) -> tuple[Card, ...]:
        return _cards_in(language, self.ids, self.texts)


NO_CARDS = Cards((), ())


@lru_cache(maxsize=64)  # Every phone is sent its hand after each move, and few moves change one.
def _cards_in(language: Language, ids: tuple[int, ...], texts: tuple[str, ...]) -> tuple[Card, ...]:
    cards = []
    for card in ids:
        text = card_in(language, texts[card]) if card < len(texts) else ""
        cards.append(Card(card, text))
    return tuple(cards)
