"""Every capital is at least 9 pixels tall, which is 2 mm on the 1.3" panel."""

import string
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from appledial_firmware import gallery
from appledial_firmware.drawing import art, lettering
from appledial_firmware.drawing.canvas import DARK, LIT
from appledial_firmware.drawing.lettering import Font
from tests.support.small_type import LEAST, capital_height, small_type

FONTS = [each for each in vars(lettering).values() if isinstance(each, Font)]
GALLERY = gallery.screens()


def test_every_font_file_is_one_of_those_measured():
    folder = Path(lettering.__file__).parent / "fonts"
    files = {path.name.partition(".")[0] for path in folder.glob("*.gz")}
    assert files == {name for font in FONTS for name in font.files}


def test_one_font_is_small_and_the_others_are_tall_enough():
    capitals = string.ascii_uppercase + string.digits + "ÅÉÑØÜŁŠΑΔΩБЖЯ"
    small = [f for f in FONTS if min(capital_height(each, f) for each in capitals) < LEAST]
    assert small == [lettering.SMALL]
    assert min(art.numeral(each).height for each in string.digits) >= LEAST


@pytest.mark.parametrize("name", GALLERY)
def test_no_screen_has_small_type(name):
    assert small_type(GALLERY[name], has_code=name == "code") == []


@pytest.mark.parametrize("word", ["press", "Eat", "3 left", "out", "10", "Ben"])
@pytest.mark.parametrize("ink", [LIT, DARK])
def test_the_search_finds_small_type_lit_or_dark(word, ink):
    picture = Image.new("1", (128, 64))
    picture.paste(LIT, (31, 43), lettering.line(word, lettering.SMALL))
    assert small_type(picture if ink == LIT else ImageChops.invert(picture))
