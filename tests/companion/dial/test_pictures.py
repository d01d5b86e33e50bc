from tests.support.game_screens import game_screens
from tests.support.pictures import SCREENS, assert_matches
from tests.support.small_type import small_type

FOLDER = SCREENS / "games"
CODES = ("join-wifi", "join-table")


def test_every_screen_of_the_games_matches_its_reference_and_has_no_small_type(tmp_path):
    screens = game_screens(tmp_path)
    for name, picture in screens.items():
        assert_matches(picture, name, FOLDER)
        assert small_type(picture, has_code=name in CODES) == [], name
    assert {path.stem for path in FOLDER.glob("*.png")} == set(screens)
