"""A spin can be looked at once, one way, whatever happens to the link or to either side."""

import pytest

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Apple
from appledial.games.house import House
from appledial_firmware.protocol import Reel
from tests.support.evening import labels
from tests.support.headers import dearie_header

# From the start, clockwise is all apples and counterclockwise all skulls.
RING = ("red",) * 7 + ("skull",) * 6
PLAYERS = ("Ana", "Ben", "Cy", "Dee")


def rolled(night, value=3, house=House()):  # noqa: B008
    night.table.start(dearie_header((Apple(RING, 0),) * 3, players=PLAYERS, house=house))
    night.table.play(dearie.Pick(0))
    night.table.play(dearie.Roll(value))
    if night.dial:
        night.dial.settle()
    return night


def pull_the_cable(night):
    night.dial.unplug()
    night.dial.wait(5)
    assert not night.dial.secret
    assert night.public().dial == "disconnected"
    night.dial.plug()


def kill_the_firmware(night):
    night.dial.restart()


def kill_the_companion(night):
    night.restart()
    night.choose("Resume round 1")


def open_the_menu(night):
    night.dial.hold()
    assert not night.dial.secret
    night.choose("Back")


MISHAPS = [pull_the_cable, kill_the_firmware, kill_the_companion, open_the_menu]


@pytest.mark.parametrize("mishap", MISHAPS)
def test_no_look_the_other_way_and_no_second_roll(evening, mishap):
    night = rolled(evening())
    night.dial.turn(1)
    assert "[apple 3]" in night.dial.text()
    mishap(night)
    night.dial.settle()
    assert "For Ana's eyes only" in night.dial.text() and not night.dial.secret
    night.dial.press()
    night.dial.turn(-3)
    assert "[skull]" not in night.dial.text() and "other way" in night.dial.text()
    night.dial.turn(2)
    night.dial.press()
    assert "Offer it to" in night.dial.text()
    assert night.table.game.moves == (dearie.Pick(0), dearie.Roll(3), dearie.Spin("cw"))


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_roll_stands_and_sounds_once(evening, mishap):
    night = rolled(evening(), 5)
    mishap(night)
    night.dial.settle()
    assert "[die 5]" in night.dial.text()
    assert night.table.game.moves == (dearie.Pick(0), dearie.Roll(5))
    if mishap is not kill_the_firmware:
        assert night.dial.sounds == ["roll"]


def test_a_click_that_never_reached_the_table_shows_nothing(evening):
    night = rolled(evening())
    night.dial.unplug()
    night.dial.turn(2)
    assert "[apple" not in night.dial.text() and not isinstance(night.dial.prompt, Reel)


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_shut_reel_stays_shut_even_after_undo(evening, mishap):
    night = rolled(evening())
    night.dial.turn(3)
    night.dial.press()
    night.choose("Cy")
    night.menu("Undo", "Yes")
    mishap(night)
    night.dial.settle()
    assert "Offer it to" in night.dial.text()
    night.dial.hold()
    assert "Undo" not in labels(night.dial)
    with pytest.raises(Refused, match="cannot take back a witch's roll, a spin"):
        night.host("undo", mark=night.table.revision)


def test_with_no_steps_the_holder_still_looks(evening):
    night = rolled(evening(), 1)
    for move in (dearie.Spin("ccw"), dearie.Offer("Ben"), dearie.Pass(), dearie.Roll(1)):
        night.table.play(move)
    for move in (dearie.Spin("ccw"), dearie.Offer("Cy"), dearie.Pass(), dearie.Roll(1)):
        night.table.play(move)
    night.dial.turn(2)
    assert "1 - 1 = 0" in night.dial.text()
    night.dial.press()
    assert "[skull]" in night.dial.text()
    kill_the_companion(night)
    assert "For Cy's eyes only" in night.dial.text()


def test_a_double_tap_on_the_offer_eats_nothing_even_when_the_bite_is_forced(evening):
    night = rolled(evening())
    night.host("remove-player", name="Cy")
    night.host("remove-player", name="Dee")
    night.dial.turn(3)
    night.dial.press()
    night.dial.press()
    night.dial.press(at_once=True)
    assert "You must eat" in night.dial.text()
    assert night.state.phase == "decide"


def test_hidden_colours_stay_hidden_from_the_witch_too(evening):
    night = rolled(evening(), house=House(hidden_colours=True))
    night.dial.turn(3)
    assert "[apple" in night.dial.text() and "[apple 3]" not in night.dial.text()
    assert night.public().game.apple.colour is None


def test_the_screen_gets_a_secret_only_once_a_lost_dial_has_covered_it(evening):
    night = rolled(evening())
    night.dial.turn(1)
    night.dial.unplug()
    assert night.host_view().step is None
    night.host("use", device="screen")
    night.host("lift")
    for _ in range(50):
        assert not (night.dial.secret and night.host_view().step.prompt)
        night.dial.wait(0.1)
    assert night.host_view().step.prompt.direction == 1


def test_a_live_dial_gives_the_secret_up_at_once_and_gets_it_back_covered(evening):
    night = rolled(evening())
    night.dial.turn(1)
    night.host("use", device="screen")
    night.host("lift")
    assert night.host_view().step.prompt is None
    night.dial.wait(0)
    assert not night.dial.secret and night.host_view().step.prompt
    night.host("use", device="dial")
    assert night.host_view().step is None
    night.dial.settle()
    assert "For Ana's eyes only" in night.dial.text()


def test_one_browser_at_a_time_has_the_cover_up(evening):
    night = rolled(evening(dial=False))
    step = night.host_view().step
    night.host("answer", prompt=step.id, value=-1)
    with pytest.raises(Refused, match="moved on"):
        night.host("answer", prompt=step.id, value=1)
    assert night.host_view("laptop").step.prompt is None
    night.host("lift", "laptop")
    night.host("lift", "tablet")
    assert night.host_view("laptop").step.prompt is None
    assert len(night.host_view("tablet").step.prompt.faces) == 3
    night.host("cover", "tablet")
    assert night.host_view("tablet").step.prompt is None


def test_the_offer_and_the_decision_show_what_they_need(evening):
    night = rolled(evening())
    night.host("correct", name="Ben", points=7, poison=2)
    night.dial.turn(3)
    night.dial.press()
    assert "> Ben 7🍎 2☠\nCy 0🍎 0☠" in night.dial.text()
    night.dial.press()
    for _ in range(2):
        assert "Ana offers\nRed: 6☠ in 13\nYou: 7🍎 2☠" in night.dial.text()
        night.dial.turn(1)
