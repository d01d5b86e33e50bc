"""Our reference pictures of the OLED.

`APPLEDIAL_RECORD=1 pytest` writes the references anew. Look at them before committing.
"""

from appledial.testing import assert_picture
from tests.support.paths import DATA

SCREENS = DATA / "screens"


def assert_matches(picture, name, folder):
    assert_picture(picture, folder / f"{name}.png")
