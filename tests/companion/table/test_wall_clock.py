from datetime import UTC, date, datetime

import pytest

SECONDS = int(datetime(2031, 5, 4, 20, 15, 30, tzinfo=UTC).timestamp())


def game(night):
    night.start() if night.table.game is None else night.host("rematch")
    night.host("stop")


def dates(night):
    return [f"{each.date} {each.time}" for each in reversed(night.table.history.games())]


def test_a_hosts_time_dates_the_games_since_power_on_and_no_earlier_one(evening):
    night = evening(dial=False, lan=True, standalone=True)
    game(night)
    night.restart()
    earlier = dates(night)
    game(night)
    night.host("set-clock", seconds=SECONDS)
    game(night)
    assert dates(night) == [*earlier, "2031-05-04 20:15", "2031-05-04 20:15"]


@pytest.mark.parametrize("seconds", [0, 2**33])
def test_any_time_that_can_be_sent_can_be_kept(evening, seconds):
    night = evening(dial=False, lan=True, standalone=True)
    game(night)
    night.host("set-clock", seconds=seconds)
    assert abs(int(dates(night)[0][:4]) - datetime.fromtimestamp(seconds, UTC).year) <= 1


def test_a_laptop_keeps_its_own_time(evening):
    night = evening(dial=False)
    night.host("set-clock", seconds=SECONDS)
    assert night.table.clock.now().year == date.today().year
