"""The virtual Pi's reading of the screen. Booting it is too slow for the suite."""

import pytest
from PIL import Image

from scripts.virtual_pi import play, screen
from tests.support.pictures import SCREENS


def picture(name):
    with Image.open(SCREENS / "games" / f"{name}.png") as stored:
        return stored.convert("1")


CUES = {
    "choose-a-game": play.LOBBY,
    "reel": play.SPINNING,
    "offer": play.OFFERING,
    "winner": play.ENDING,
}


@pytest.mark.parametrize("name", CUES)
def test_each_screen_shows_its_own_cue_and_no_other(name):
    assert [cue for cue in CUES.values() if screen.shows(picture(name), cue)] == [CUES[name]]


def test_only_the_lit_option_is_selected():
    menu = picture("menu")
    assert screen.shows(menu, "Back") and screen.shows(menu, "Help")
    assert screen.selects(menu, "Back") and not screen.selects(menu, "Help")
