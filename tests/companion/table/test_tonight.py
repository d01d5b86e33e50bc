from datetime import datetime, timedelta

import pytest

from appledial.games import rulebook
from appledial.games.seats import Correct
from appledial.lobby import starting
from appledial.players import renaming, seating
from appledial.table.tonight import set_clock
from appledial.table.wall_clock import WallClock

EVENING = datetime(2031, 5, 4, 20, 0)


class Computer:
    """A table with a system clock and an uptime that move only when they are told to."""

    def __init__(self, evening, pi):
        self.night = evening(dial=False, lan=True, standalone=pi)
        self.date, self.uptime = datetime(2030, 1, 1) if pi else EVENING, 40
        self._fit_clock()
        for name in ("Ana", "Ben", "Cy"):
            seating.add_player(self.night.table, name)

    def _fit_clock(self):
        self.night.table.clock = WallClock(lambda: self.date, lambda: self.uptime)

    def wait(self, **time):
        self.date += timedelta(**time)
        self.uptime += timedelta(**time).total_seconds()

    def restart(self, power_cut=False):
        """A Pi's clock carries on from where it stopped, however long the power was off."""
        self.uptime = 0 if power_cut else self.uptime
        self.wait(seconds=40)
        self.night.restart()
        self._fit_clock()

    def game(self, winner, **fields):
        self.wait(minutes=5)
        starting.start(self.night.table, rulebook.DEARIE, "Cy", **fields)
        self.wait(minutes=30)
        if winner:
            self.night.table.play(Correct(winner, points=11))
        else:
            self.night.host("stop")

    def tally(self):
        tonight = self.night.public().game.outcome.tonight
        return tonight and [f"{p.name} {p.wins}/{p.games}" for p in tonight.players]


@pytest.fixture
def laptop(evening):
    return Computer(evening, pi=False)


@pytest.fixture
def pi(evening):
    return Computer(evening, pi=True)


def test_it_begins_with_the_second_game_that_is_played_out(laptop):
    laptop.game("Ben")
    assert laptop.tally() is None
    laptop.game(None)
    assert laptop.tally() is None
    laptop.game(None, practice=True)
    laptop.night.host("add-player", name="Dee")
    laptop.game("Dee")
    assert laptop.tally() == ["Dee 1/1", "Ben 1/2", "Ana 0/2", "Cy 0/2"]
    laptop.game(None, practice=True)
    assert laptop.tally() is None


def test_it_lasts_through_midnight_and_a_restart_but_not_to_the_next_evening(laptop):
    for winner in ("Ana", "Ben", "Ben"):
        laptop.game(winner)
        laptop.wait(hours=2)
        laptop.restart(power_cut=True)
    assert laptop.date.day == 5 and laptop.tally() == ["Ben 2/3", "Ana 1/3", "Cy 0/3"]
    laptop.wait(hours=12)
    laptop.restart()
    assert laptop.tally() is None
    laptop.game("Cy")
    laptop.game("Cy")
    assert laptop.tally() == ["Cy 2/2", "Ana 0/2", "Ben 0/2"]


def test_it_follows_a_deleted_game_and_a_reopened_one(laptop):
    table = laptop.night.table
    for winner in ("Ana", "Ben", "Ben"):
        laptop.game(winner)
    assert laptop.tally()[0] == "Ben 2/3"
    table.delete_game(1)
    assert laptop.tally() == ["Ben 2/2", "Ana 0/2", "Cy 0/2"]
    table.play(Correct("Ben", points=0))
    table.play(Correct("Cy", points=11))
    assert laptop.tally() == ["Ben 1/2", "Cy 1/2", "Ana 0/2"]


def test_wins_follow_a_player_through_every_change_of_name(laptop):
    table = laptop.night.table
    laptop.game("Ana")
    table.clear()
    renaming.rename(table, "Ana", "Anna", same_person=True)
    laptop.game("Anna")
    renaming.rename(table, "Anna", "Annie", same_person=True)
    assert laptop.tally() == ["Annie 2/2", "Ben 0/2", "Cy 0/2"]


def test_an_old_change_of_name_does_not_join_two_who_played_side_by_side(laptop):
    table = laptop.night.table
    renaming.rename(table, "Ana", "Dee")
    seating.add_player(table, "Ana")
    laptop.game("Ana")
    seating.remove_player(table, "Ana")
    laptop.game("Dee")
    assert laptop.tally()[:2] == ["Ana 1/1", "Dee 1/2"]


def test_a_pi_goes_by_its_uptime_when_its_clock_jumps_or_the_table_restarts(pi):
    pi.game("Ana")
    pi.date += timedelta(days=400)
    pi.game("Ben")
    assert pi.tally() == ["Ana 1/2", "Ben 1/2", "Cy 0/2"]
    pi.wait(days=1)
    pi.game("Cy")
    pi.restart()
    pi.game("Cy")
    assert pi.tally() == ["Cy 2/2", "Ana 0/2", "Ben 0/2"]


@pytest.mark.parametrize("told", [False, True])
def test_a_pi_does_not_take_last_weeks_games_for_tonights(pi, told):
    pi.game("Ana")
    pi.restart(power_cut=True)
    pi.game("Ben")
    if told:
        set_clock(pi.night.table, EVENING)
    pi.game("Ben")
    assert pi.tally() == ["Ben 2/2", "Ana 0/2", "Cy 0/2"]


def test_a_pi_finds_the_games_before_a_power_cut_once_it_is_told_the_time(pi):
    set_clock(pi.night.table, EVENING)
    pi.game("Ana")
    pi.restart(power_cut=True)
    pi.game("Ana")
    assert pi.tally() is None
    set_clock(pi.night.table, EVENING + timedelta(hours=2))
    assert pi.tally() == ["Ana 2/2", "Ben 0/2", "Cy 0/2"]
