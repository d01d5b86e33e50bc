"""Sir Isaac Newton: birthdays as people type them, and whose is nearest January 4."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date

from appledial.errors import Refused

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
MAX_TYPED = 60
_LEAP_YEAR = 2000  # The calendar has 366 days.
_NEWTON = date(_LEAP_YEAR, 1, 4)
_FILLER = ("st", "nd", "rd", "th", "of", "the")


def _day(month: int, day: int) -> date | None:
    try:
        return date(_LEAP_YEAR, month, day)
    except ValueError:
        return None


def _stored(birthday: str) -> date:
    match = re.fullmatch(r"([0-9]{2})-([0-9]{2})", birthday)
    day = _day(int(match[1]), int(match[2])) if match else None
    if day is None:
        raise Refused(f"A birthday is a real date written MM-DD, and {birthday[:20]!r} is not.")
    return day


def spoken(birthday: str) -> str:
    day = _stored(birthday)
    return f"{day.day} {MONTHS[day.month - 1]}"


def nearest(birthdays: Mapping[str, str]) -> list[str]:
    """Whoever is nearest January 4, counting round the year in both directions."""
    gaps = {name: (_stored(day) - _NEWTON).days % 366 for name, day in birthdays.items()}
    distances = {name: min(gap, 366 - gap) for name, gap in gaps.items()}
    return [name for name, days in distances.items() if days == min(distances.values())]


def readings(text: str) -> list[str]:
    """Each date, as MM-DD, that typed text can mean. With two, the table must be asked."""
    if len(text) > MAX_TYPED:
        raise Refused(f"A birthday can have at most {MAX_TYPED} characters.")
    plain = unicodedata.normalize("NFKC", text).lower()
    tokens = [token for token in re.findall(r"\d+|[^\W\d_]+", plain) if token not in _FILLER]
    words = [token for token in tokens if not token.isdecimal()]
    digits = [token for token in tokens if token.isdecimal()]
    year_first = bool(digits) and len(digits[0]) == 4
    numbers = [int(token) for token in digits if len(token) <= 2]
    years = [token for token in digits if len(token) == 4]
    pairs: list[tuple[int, int]] = []
    if len(numbers) + len(years) == len(digits) and len(years) <= 1:
        # A two-digit year comes last, and like any year it is not kept.
        if len(words) == 1 and len(words[0]) >= 3 and numbers and len(digits) <= 2:
            months = enumerate(MONTHS, start=1)
            pairs = [(n, numbers[0]) for n, name in months if name.lower().startswith(words[0])]
        elif not words and len(numbers) >= 2 and len(digits) <= 3:
            first, second = numbers[:2]
            pairs = [(first, second)] if year_first else [(second, first), (first, second)]
    days = [f"{month:02}-{day:02}" for month, day in pairs if _day(month, day)]
    if not days:
        raise Refused(f'"{text}" is not a date. Try "Jan 4", "4 January" or "30/12".')
    return list(dict.fromkeys(days))
