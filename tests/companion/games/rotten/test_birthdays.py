from datetime import date, timedelta
from pathlib import Path

import pytest

from appledial.errors import Refused
from appledial.games.rotten import month_names
from appledial.games.rotten.birthdays import in_words, nearest, possible_dates
from appledial_languages import ENGLISH, Language, codes

CODES = sorted({*codes(), "de", "es", "fr"})


@pytest.mark.parametrize(
    "typed",
    [
        *("Jan 4", "4 January", "january 4th", "the 4th of JANUARY", "4jan", "Jan. 04", " 4-Jan "),
        *("January 4, 1990", "4 Jan 90", "1990 Jan 4", "1990-01-04", "1990/1/4", "Ｊａｎ　４"),
    ],
)
def test_ways_to_type_newtons_birthday(typed):
    assert possible_dates(typed) == ["01-04"]


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        *((typed, ["12-30"]) for typed in ("30/12", "12/30", "30.12.", "12-30-1985", "30 12 85")),
        ("٣٠/١٢", ["12-30"]),
        ("1２/25", ["12-25"]),
        ("Sept 1st", ["09-01"]),
        ("August 22nd", ["08-22"]),
        ("29 Feb", ["02-29"]),
        ("5/5", ["05-05"]),
        ("3/4", ["04-03", "03-04"]),
        ("03.04.1990", ["04-03", "03-04"]),
    ],
)
def test_only_a_date_that_reads_two_ways_gives_two(typed, days):
    assert possible_dates(typed) == days


@pytest.mark.parametrize(
    "typed",
    ["", "4", "Jan", "Jan 1990", "30 Feb", "31/4", "13/13", "0/5", "Ju 4", "Jan Feb 4", "1/2/3/4"],
)
def test_what_is_not_a_date_is_refused_with_examples(typed):
    with pytest.raises(Refused, match=r'is not a date\. Try "Jan 4"'):
        possible_dates(typed, CODES)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        *(
            (typed, "01-04")
            for typed in ("4. Januar", "4 de enero", "4 janv.", "4 ene", "4 JANVIER")
        ),
        *((typed, "08-01") for typed in ("1er août", "le 1er aout", "1º de agosto", "1 ago")),
        *((typed, "03-09") for typed in ("9. März", "9 Marz", "9. Ma\u0308rz", "am 9. Mär. 1990")),
        ("el 30 de diciembre de 1985", "12-30"),
        ("29 févr.", "02-29"),
        ("14 juil", "07-14"),
    ],
)
def test_a_month_can_be_named_in_another_language(typed, day):
    assert possible_dates(typed, CODES) == [day]


@pytest.mark.parametrize(
    ("typed", "languages"),
    [
        ("4 de enero", ["de", "fr"]),
        ("4 jui", ["fr"]),  # June or July.
        ("4 listopad", ["cs", "hr"]),  # November in Czech, and October in Croatian.
        ("4 enero mars", CODES),
        ("premier janvier 05", CODES),
        ("3 de 4", CODES),
    ],
)
def test_a_month_is_never_guessed(typed, languages):
    with pytest.raises(Refused, match="is not a date"):
        possible_dates(typed, languages)


def test_no_spelling_names_two_months():
    """An English month is taken as soon as it is found, so no start of one may mean another."""
    spellings = {spelling for code in CODES for spelling in month_names.spellings(code)}
    for name, month in month_names.spellings("en"):
        spellings.update((name[:end], month) for end in range(month_names.SHORTEST, len(name)))
    for name, month in spellings:
        named = [month_names.months_beginning_with(name, code) for code in CODES]
        assert set().union(*named) == {month}, name


def test_no_other_language_is_loaded_for_english_or_for_numbers():
    month_names.spellings.cache_clear()
    possible_dates("4 January", CODES)
    possible_dates("30/12", CODES)
    assert month_names.spellings.cache_info().currsize == 1


def test_long_text_is_refused_and_not_cut_to_another_date():
    with pytest.raises(Refused, match="at most 60"):
        possible_dates("Jan" + " " * 56 + "14")


@pytest.mark.parametrize("code", CODES)
def test_every_day_reads_back_from_how_it_is_spoken(code):
    """A page sends these words back, when its reader chooses what "3/4" meant."""
    reader = ENGLISH if code == "en" else Language(code, Path())  # A date needs no catalogue.
    for offset in range(366):
        day = f"{date(2000, 1, 1) + timedelta(offset):%m-%d}"
        assert possible_dates(in_words(day).in_language(reader), CODES) == [day]


@pytest.mark.parametrize(
    ("days", "first"),
    [
        (("12-30", "01-09"), "AB"),
        (("12-31", "01-09"), "A"),
        (("12-29", "01-09"), "B"),
        # Both are 57 days off only if the year has a February 29.
        (("03-01", "11-08"), "AB"),
        (("07-04", "07-05", "07-06"), "AC"),
    ],
)
def test_distance_runs_both_ways_round_a_year_of_366_days(days, first):
    assert nearest(dict(zip("ABC", days, strict=False))) == list(first)
