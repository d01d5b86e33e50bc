"""The table is always told who goes first, and why."""

import pytest

from appledial.games.house import House
from tests.support.evening import labels


def seated(night, **birthdays):
    for name, day in birthdays.items():
        night.host("add-player", name=name)
        night.host("set-birthday", name=name, text=day)
    return night


@pytest.mark.parametrize(
    ("game", "first", "cy", "why"),
    [
        ("apple-dearie", "Cy", "", "Cy ate an apple last, so goes first."),
        ("apple-dearie", None, "June 1", "The die chose {}."),
        ("rotten-apples", "Cy", "June 1", "The table named Cy to pick first."),
        ("rotten-apples", None, "June 1", "Ben picks first, with the birthday nearest January 4."),
        (
            "rotten-apples",
            None,
            "Jan 9",
            "Birthdays tied, and the die chose {}.",
        ),
        ("rotten-apples", None, "", "The die chose {}."),
    ],
)
def test_a_start_says_why(evening, game, first, cy, why):
    night = seated(evening(), Ana="May 1", Ben="30/12", Cy=cy)
    night.host("start", game=game, first=first)
    night.dial.settle()
    assert night.public().announcement.text == why.format(*night.public().game.awaited)
    assert night.public().announcement.text in night.dial.text()


def test_a_rematch_says_why(evening):
    night = evening(dial=False).start()
    night.play_on()
    eater = night.public().game.bite.eater
    night.host("rematch")
    assert str(night.table.announcer.text) == f"{eater} took the last bite, so goes first."


def test_a_rematch_has_the_picker_who_really_picked_first(evening):
    night = evening(dial=False).start("rotten-apples")
    night.host("make-picker", name="Ben")
    night.play_on()
    night.host("rematch")
    assert str(night.table.announcer.text) == "Ben picks first, as in the last game."


@pytest.mark.parametrize(
    ("cy", "asks", "note"),
    [
        ("", True, "No birthday is known for Cy, so you will be asked who picks first."),
        ("Jan 9", False, "Ben and Cy tie on birthdays, so the die will choose who picks first."),
        ("June 1", False, "Ben picks first, with the birthday nearest January 4."),
    ],
)
def test_the_lobby_says_that_birthdays_decide_only_when_they_do(evening, cy, asks, note):
    dearie, _, rotten, _ = (
        seated(evening(dial=False), Ana="May 1", Ben="30/12", Cy=cy).host_view().games
    )
    assert (rotten.asks_first, rotten.first_note) == (asks, note)
    assert dearie.asks_first and dearie.first_question == "Who ate an apple most recently?"


def test_pressing_on_seats_regulars_and_never_starts_the_game(evening):
    night = seated(evening(), Ana="May 1", Ben="30/12", Cy="June 1", Dee="July 1")
    night.host("start", game="rotten-apples")
    night.host("stop")
    night.host("new-game")
    for name in night.table.roster.names:
        night.host("remove-player", name=name)
    night.choose("Rotten Apples")
    for _ in range(12):
        night.dial.press()
    assert night.table.roster.names[:5] == ["Ana", "Ben", "Cy", "Dee", "Pippin"]
    assert night.table.roster.full and night.dial.selected > 0 and night.table.game is None
    assert labels(night.dial)[:3] == ["Start with 12", "One press a round", "How to play"]


def test_the_short_game_says_what_it_changes_and_changes_nothing_else(evening):
    night = evening()
    night.host("set-house", house={"offer_back": True, "no_steve": True})
    night.choose("Apple Dearie", "Rules: the house's", "Short game")
    assert "Points to win: 6, not 11. Poison limit: 4, not 3." in night.dial.text()
    night.choose("Yes")
    assert night.table.settings.preferences.house == House(6, 4, offer_back=True, no_steve=True)
    assert labels(night.dial)[night.dial.selected] == "Rules: the house's"
