"""Cards as each reader sees them.

A game holds one text for each card. The Family pack's cards are in English there, and are looked
up by that text in the reader's language. Any other card is shown as it is. So the language of a
card depends on the card and the reader alone, and cannot show who played it.
"""

from functools import lru_cache

from appledial.decks.cards import BrownCard
from appledial.decks.sentence import Part, fill, plain
from appledial_languages import Language, Message, Translatable


def card_in(language: Language, text: str) -> str:
    if not text:  # To gettext, the empty text stands for the catalogue's header.
        return text
    return language.family_pack.gettext(text)


class CardText(Message):
    """The words of a Green Apple or of a Brown Card."""

    def __init__(self, text: str) -> None:
        self.text = text

    def in_language(self, language: Language) -> str:
        return card_in(language, self.text)


class Sentence(Translatable[tuple[Part, ...]]):
    """A Brown Card with these answers in its blanks. `english` says that all are in English."""

    def __init__(
        self, card: BrownCard, answers: tuple[str, ...] = (), english: bool = True
    ) -> None:
        self.card = card
        self.answers = answers
        self.english = english

    def in_language(self, language: Language) -> tuple[Part, ...]:
        return _fill_in(language, self.card, self.answers, self.english)


# After every move of a round, the pages show again each sentence that has been read out so far.
@lru_cache(maxsize=64)
def _fill_in(
    language: Language, card: BrownCard, answers: tuple[str, ...], english: bool
) -> tuple[Part, ...]:
    shown_card = BrownCard(card_in(language, card.text), card.blanks)
    shown_answers = tuple(card_in(language, answer) for answer in answers)
    untranslated = shown_card == card and shown_answers == answers
    return fill(shown_card, shown_answers, english=english and untranslated)


class SentenceInOneLanguage(Sentence):
    """A sentence that every reader is shown in the same language."""

    def __init__(self, sentence: Sentence, language: Language) -> None:
        super().__init__(sentence.card, sentence.answers, sentence.english)
        self.language = language

    def in_language(self, language: Language) -> tuple[Part, ...]:
        return super().in_language(self.language)


class PlainSentence(Message):
    """A sentence as one text, with its answers unmarked."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    def in_language(self, language: Language) -> str:
        return plain(self.sentence.in_language(language))


class AnswersAlone(Message):
    """A sentence's answers, as they stand in it, without the Brown Card's words."""

    def __init__(self, sentence: Sentence) -> None:
        self.sentence = sentence

    def in_language(self, language: Language) -> str:
        return " / ".join(part.text for part in self.sentence.in_language(language) if part.answer)
