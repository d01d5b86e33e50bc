"""Lists, numbers and days of the year, as each language writes them. The rules are Babel's.

Babel's data takes over a megabyte for each language, and we need very little of it. So its answers
are kept, and its data is let go after each question.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Literal

from babel import Locale, localedata
from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal

from appledial_languages.catalogues import ENGLISH, Language
from appledial_languages.messages import NOTHING, Message, verbatim

_LEAP_YEAR = 2000
_Style = Literal["standard", "or"]


@contextmanager
def babel_locale(code: str) -> Iterator[Locale]:
    """Loads a language's data, which takes some milliseconds. Cache what you find in it."""
    if code == ENGLISH.code:
        code = "en_GB"  # Our English is British: "Ana, Ben and Cy".
    try:
        yield Locale.parse(code)
    finally:
        localedata.clear_caches()


@lru_cache(maxsize=128)
def _list_template(code: str, style: _Style, length: int) -> str:
    with babel_locale(code) as locale:
        return format_list(["{}"] * length, style, locale)


@lru_cache(maxsize=128)
def _number_text(code: str, value: float) -> str:
    with babel_locale(code) as locale:
        return format_decimal(value, locale=locale)


@cache
def _day_texts(code: str) -> dict[date, str]:
    year = (date(_LEAP_YEAR, 1, 1) + timedelta(days) for days in range(366))
    with babel_locale(code) as locale:
        return {day: format_skeleton("MMMMd", day, locale=locale) for day in year}


class _List(Message):
    def __init__(self, items: tuple[Message, ...], style: _Style) -> None:
        self.items = items
        self.style = style

    def in_language(self, language: Language) -> str:
        texts = [item.in_language(language) for item in self.items]
        return _list_template(language.code, self.style, len(texts)).format(*texts)


class _Number(Message):
    def __init__(self, value: float) -> None:
        self.value = value

    def in_language(self, language: Language) -> str:
        return _number_text(language.code, self.value)


class _Day(Message):
    def __init__(self, day: date) -> None:
        self.day = day

    def in_language(self, language: Language) -> str:
        return _day_texts(language.code)[self.day]


def listed(items: Iterable[Message | str], style: _Style = "standard") -> Message:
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
