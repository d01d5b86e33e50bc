from datetime import date, timedelta

import pytest

from appledial.errors import Refused
from appledial.games.rotten.birthdays import in_words, nearest, possible_dates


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
        possible_dates(typed)


def test_long_text_is_refused_and_not_cut_to_another_date():
    with pytest.raises(Refused, match="at most 60"):
        possible_dates("Jan" + " " * 56 + "14")


def test_every_day_reads_back_from_how_it_is_spoken():
    for offset in range(366):
        day = f"{date(2000, 1, 1) + timedelta(offset):%m-%d}"
        assert possible_dates(in_words(day)) == [day]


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
