"""Messages about a place in a deck file. One file may need 100,000 of them, so they are small."""

from collections.abc import Callable

from appledial_languages import Language, Message, msg


class Remark(Message):
    """A warning or a reason, after the place that it is about: "party.csv:12: no text"."""

    def __init__(self, where: str, what: Message) -> None:
        self.where = where
        self.what = what

    def in_language(self, language: Language) -> str:
        # Translators: {place} is in a file, such as party.csv:12. {remark} says what is amiss.
        return msg("{place}: {remark}", place=self.where, remark=self.what).in_language(language)


class AboutCard(Message):
    """The message `words(detail, text)`, which is not made until it is read.

    The page shows only the first few, and until then this holds nothing but the card's own strings.
    """

    def __init__(self, words: Callable[[str, str], Message], detail: str, text: str) -> None:
        self.words = words
        self.detail = detail
        self.text = text

    def in_language(self, language: Language) -> str:
        return self.words(self.detail, self.text).in_language(language)
