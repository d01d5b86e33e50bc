"""The Sir Isaac Newton rule: the first Picker is the player whose birthday is nearest January 4.

A birthday is stored as MM-DD, with no year. This module also reads birthdays as people type them.
"""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date

from appledial.errors import Refused

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
MAX_TYPED = 60
"""The most characters in a typed birthday."""

_LEAP_YEAR = 2000  # So that February 29 is a birthday.
_DAYS_IN_YEAR = 366
_NEWTONS_BIRTHDAY = date(_LEAP_YEAR, 1, 4)
_NUMBER_OR_WORD = re.compile(r"\d+|[^\W\d_]+")
_IGNORED_WORDS = ("st", "nd", "rd", "th", "of", "the")
_SHORTEST_MONTH_NAME = 3


def nearest(birthdays: Mapping[str, str]) -> list[str]:
    """The names whose birthdays are nearest January 4. There are several if they tie."""
    distances = {name: _days_from_newton(birthday) for name, birthday in birthdays.items()}
    shortest = min(distances.values(), default=0)
    return [name for name, distance in distances.items() if distance == shortest]


def _days_from_newton(birthday: str) -> int:
    """The distance from January 4, going round the year in whichever direction is shorter."""
    days_after = (_parse_stored(birthday) - _NEWTONS_BIRTHDAY).days % _DAYS_IN_YEAR
    return min(days_after, _DAYS_IN_YEAR - days_after)


def in_words(birthday: str) -> str:
    """A stored birthday as people say it, such as "4 January"."""
    day = _parse_stored(birthday)
    return f"{day.day} {MONTHS[day.month - 1]}"


def _parse_stored(birthday: str) -> date:
    match = re.fullmatch(r"([0-9]{2})-([0-9]{2})", birthday)
    if match:
        month, day = map(int, match.groups())
        if _is_real_date(month, day):
            return date(_LEAP_YEAR, month, day)
    raise Refused(f"A birthday is a real date written MM-DD, and {birthday[:20]!r} is not.")


def _is_real_date(month: int, day: int) -> bool:
    try:
        date(_LEAP_YEAR, month, day)
    except ValueError:
        return False
    return True


def possible_dates(text: str) -> list[str]:
    """Each date, as MM-DD, that a typed birthday can mean. "3/4" can be April 3 or March 4."""
    if len(text) > MAX_TYPED:
        raise Refused(f"A birthday can have at most {MAX_TYPED} characters.")
    dates = []
    for month, day in _months_and_days(text):
        stored = f"{month:02}-{day:02}"
        if _is_real_date(month, day) and stored not in dates:
            dates.append(stored)
    if not dates:
        raise Refused(f'"{text}" is not a date. Try "Jan 4", "4 January" or "30/12".')
    return dates


def _months_and_days(text: str) -> list[tuple[int, int]]:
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

    # The name of a month, a day, and perhaps a year.
    if len(words) == 1 and short_numbers and len(numbers) <= 2:
        day = short_numbers[0]
        return [(month, day) for month in _months_starting_with(words[0])]

    # A month and a day as numbers, and perhaps a year.
    if not words and len(short_numbers) >= 2 and len(numbers) <= 3:
        first, second = short_numbers[:2]
        if numbers[0] in long_years:  # A date that starts with its year is year-month-day.
            return [(first, second)]
        return [(second, first), (first, second)]
    return []


def _months_starting_with(word: str) -> list[int]:
    if len(word) < _SHORTEST_MONTH_NAME:
        return []
    return [number for number, name in enumerate(MONTHS, start=1) if name.lower().startswith(word)]
