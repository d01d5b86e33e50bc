"""Which month a typed word names, in English or another language. The names are Babel's."""

import unicodedata
from collections.abc import Iterable
from functools import cache

from babel.dates import get_month_names

from appledial_languages.grammar import babel_locale

SHORTEST = 3
"""The fewest letters that can name a month."""


def month_named(word: str, language_codes: Iterable[str]) -> int | None:
    """The month, from 1 to 12, whose name begins with this word. `None` if none does, or several.

    The other languages are tried only if English has no such month, which saves loading them.
    """
    months = months_beginning_with(word, "en")
    if not months:
        for code in language_codes:
            months |= months_beginning_with(word, code)
    if len(months) != 1:
        return None
    return months.pop()


def months_beginning_with(word: str, language_code: str) -> set[int]:
    """The months that a word could name in one language. Capitals and accents do not matter."""
    letters = _plain_letters(word)
    if len(letters) < SHORTEST:
        return set()
    return {month for name, month in spellings(language_code) if name.startswith(letters)}


@cache
def spellings(language_code: str) -> frozenset[tuple[str, int]]:
    """Each way that a language writes a month, in plain letters, with that month's number."""
    found = set()
    with babel_locale(language_code) as locale:
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):  # In a date, and by itself.
                for month, name in get_month_names(width, context, locale).items():
                    found.add((_plain_letters(name), month))
    return frozenset(found)


def _plain_letters(text: str) -> str:
    """The text in small letters, with no accents or punctuation: "fevr" for "Févr."."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if c.isalpha())
