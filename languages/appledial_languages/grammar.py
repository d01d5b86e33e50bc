"""Lists, numbers and days of the year, as each language writes them. The rules are Babel's."""

from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Literal

from babel import Locale
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

from appledial_languages.catalogues import ENGLISH, Language
from appledial_languages.messages import NOTHING, Message, verbatim

_LEAP_YEAR = 2000


@cache
def locale_of(language: Language) -> Locale:
    if language is ENGLISH:
        return Locale("en", "GB")  # Our English is British: "Ana, Ben and Cy".
    return Locale.parse(language.code)


class _List(Message):
    def __init__(self, items: tuple[Message, ...], style: Literal["standard", "or"]) -> None:
        self.items = items
        self.style = style

    def in_language(self, language: Language) -> str:
        texts = [item.in_language(language) for item in self.items]
        return format_list(texts, self.style, locale_of(language))


class _Number(Message):
    def __init__(self, value: float) -> None:
        self.value = value

    def in_language(self, language: Language) -> str:
        return format_decimal(self.value, locale=locale_of(language))


class _Day(Message):
    def __init__(self, day: date) -> None:
        self.day = day

    def in_language(self, language: Language) -> str:
        return format_skeleton("MMMMd", self.day, locale=locale_of(language))


def listed(
    items: Iterable[Message | str], style: Literal["standard", "or"] = "standard"
) -> Message:
    """A list in a sentence: "Ana and Ben", or "Ana, Ben and Cy". A string is shown as it is."""
    messages = tuple(verbatim(item) if isinstance(item, str) else item for item in items)
    if not messages:
        return NOTHING
    if len(messages) == 1:
        return messages[0]
    return _List(messages, style)


def number(value: float) -> Message:
    """A number that may be large, or have a fraction: "100,000" in English, "100.000" in German."""
    return _Number(value)


def day_of_year(month: int, day: int) -> Message:
    """A date with no year: "4 January" in English, "4 de enero" in Spanish."""
    return _Day(date(_LEAP_YEAR, month, day))
