import pytest

from appledial.games.seats import Void
from tests.support.evening import labels


@pytest.fixture
def night(evening):
    night = evening().start()
    night.play_on()
    night.host("rematch")
    night.play_on()
    night.dial.wait(3)
    return night


def test_the_story_waits_for_the_last_bite_and_a_rematch_is_still_a_click_and_a_press(night):
    dial = night.dial
    assert dial.prompt.reveal
    dial.turn(1)
    assert labels(dial) == ["Rematch", "Scores", "The story", "Tonight", "Change game or players"]
    night.choose("The story")
    told = night.public().game.outcome.story
    assert labels(dial) == [m.short_text for m in told.moments] + [a.title for a in told.awards]
    dial.press()
    dial.settle()
    dial.turn(1)
    dial.press()
    assert night.table.game.id == 3


@pytest.mark.parametrize("page", ["The story", "Tonight"])
def test_a_page_closes_when_the_game_is_reopened(night, page):
    night.dial.turn(1)
    night.choose(page)
    night.table.play(Void())
    night.dial.settle()
    assert night.dial.prompt.title == "Pick an apple"
