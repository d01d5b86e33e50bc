"""The Sir Isaac Newton rule: the first Picker is the player whose birthday is nearest January 4.

A birthday is stored as MM-DD, with no year. This module also reads birthdays as people type them.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import date

from appledial.errors import Refused
from appledial.games.rotten import month_names
from appledial_languages import Message, grammar, msg, plural, verbatim

MAX_TYPED = 60
"""The most characters in a typed birthday."""

_LEAP_YEAR = 2000  # So that February 29 is a birthday.
_DAYS_IN_YEAR = 366
_NEWTONS_BIRTHDAY = date(_LEAP_YEAR, 1, 4)
_NUMBER_OR_WORD = re.compile(r"\d+|[^\W\d_]+")
_IGNORED_WORDS = ("st", "nd", "rd", "th", "of", "the")


def nearest(birthdays: Mapping[str, str]) -> list[str]:
    """The names whose birthdays are nearest January 4. There are several if they tie."""
    distances = {name: _days_from_newton(birthday) for name, birthday in birthdays.items()}
    shortest = min(distances.values(), default=0)
    return [name for name, distance in distances.items() if distance == shortest]


def _days_from_newton(birthday: str) -> int:
    """The distance from January 4, going round the year in whichever direction is shorter."""
    days_after = (_parse_stored(birthday) - _NEWTONS_BIRTHDAY).days % _DAYS_IN_YEAR
    return min(days_after, _DAYS_IN_YEAR - days_after)


def in_words(birthday: str) -> Message:
    """A stored birthday as people say it, such as "4 January"."""
    day = _parse_stored(birthday)
    return grammar.day_of_year(day.month, day.day)


def _parse_stored(birthday: str) -> date:
    match = re.fullmatch(r"([0-9]{2})-([0-9]{2})", birthday)
    if match:
        month, day = map(int, match.groups())
        if _is_real_date(month, day):
            return date(_LEAP_YEAR, month, day)
    raise Refused(
        verbatim(f"A birthday is a real date written MM-DD, and {birthday[:20]!r} is not.")
    )


def _is_real_date(month: int, day: int) -> bool:
    try:
        date(_LEAP_YEAR, month, day)
    except ValueError:
        return False
    return True


def possible_dates(text: str, language_codes: Sequence[str] = ()) -> list[str]:
    """Each date, as MM-DD, that a typed birthday can mean. "3/4" can be April 3 or March 4.

    The month can be named in English, or in any of these languages.
    """
    if len(text) > MAX_TYPED:
        raise Refused(
            plural(
                "A birthday can have at most {count} character.",
                "A birthday can have at most {count} characters.",
                MAX_TYPED,
            )
        )
    dates = []
    for month, day in _months_and_days(text, language_codes):
        stored = f"{month:02}-{day:02}"
        if _is_real_date(month, day) and stored not in dates:
            dates.append(stored)
    if not dates:
        raise Refused(
            # Translators: give the examples as they are written in your language.
            msg('"{text}" is not a date. Try "Jan 4", "4 January" or "30/12".', text=text)
        )
    return dates


def _months_and_days(text: str, language_codes: Sequence[str]) -> list[tuple[int, int]]:
    """Each (month, day) that the text may mean, whether or not the calendar has that date.

    A year is allowed and ignored. It has four digits, or it has two and is the last number.
    """
    tokens = _NUMBER_OR_WORD.findall(unicodedata.normalize("NFKC", text).lower())
    numbers = [token for token in tokens if token.isdecimal()]
    words = [token for token in tokens if not token.isdecimal() and token not in _IGNORED_WORDS]
    short_numbers = [int(number) for number in numbers if len(number) <= 2]
    long_years = [number for number in numbers if len(number) == 4]
    has_other_numbers = len(short_numbers) + len(long_years) < len(numbers)
    if len(long_years) > 1 or has_other_numbers:
        return []

    # The name of a month, a day, and perhaps a year. Beside a month, a word that is too short to be
    # one is ignored, as in "4 de enero" or "1er août".
    long_words = [word for word in words if len(word) >= month_names.SHORTEST]
    if len(long_words) == 1 and short_numbers and len(numbers) <= 2:
        month = month_names.month_named(long_words[0], language_codes)
        if month is None:
            return []
        return [(month, short_numbers[0])]

    # A month and a day as numbers, and perhaps a year.
    if not words and len(short_numbers) >= 2 and len(numbers) <= 3:
        first, second = short_numbers[:2]
        if numbers[0] in long_years:  # A date that starts with its year is year-month-day.
            return [(first, second)]
        return [(second, first), (first, second)]
    return []
