from tests.support.game_screens import game_screens
from tests.support.pictures import SCREENS, assert_matches

FOLDER = SCREENS / "games"


def test_every_screen_of_the_games_matches_its_reference(tmp_path):
    screens = game_screens(tmp_path)
    for name, picture in screens.items():
        assert_matches(picture, name, FOLDER)
    assert {path.stem for path in FOLDER.glob("*.png")} == set(screens)
