import random

import pytest
import zxingcpp
from PIL import Image, ImageOps

from appledial_firmware import frames, gallery
from appledial_firmware.drawing import art, lettering
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drawing.lettering import BOLD_OR_PLAIN, PLAIN
from appledial_firmware.logic.describing import describe
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import (
    CW,
    Apple,
    Choose,
    Code,
    Dice,
    Direction,
    Icon,
    Option,
    Reel,
    Row,
    Show,
    Skull,
)
from tests.support.pictures import SCREENS, assert_matches
from tests.support.prompt_host import dial_with
from tests.support.small_type import small_type

FOLDER = SCREENS / "firmware"
GALLERY = gallery.screens()
EVERY_FACE = [Skull(), *(Apple(points) for points in (None, 1, 2, 3, 5))]


def pages(prompt, selected=None, count=12):
    return [draw(View(prompt, selected, page=page)).tobytes() for page in range(count)]


@pytest.mark.parametrize("name", GALLERY)
def test_each_screen_is_as_recorded(name):
    assert_matches(GALLERY[name], name, FOLDER)


def test_no_reference_is_left_over():
    assert {path.stem for path in FOLDER.iterdir()} == set(GALLERY)


def test_the_glow_does_not_tell_one_face_from_another():
    lit = [
        draw(View(Reel(who="Al", faces=(face,), direction=CW), 0)).histogram()[255]
        for face in EVERY_FACE
    ]
    assert max(lit) < 1.03 * min(lit)
    assert min(lit[1:]) <= lit[0] <= max(lit[1:]), "the skull is neither brightest nor darkest"


def test_faces_fill_forty_pixels_and_all_differ():
    assert {art.face(face).getbbox() for face in EVERY_FACE} == {(0, 0, 40, 40)}
    assert len({art.face(face).tobytes() for face in EVERY_FACE}) == len(EVERY_FACE)


def test_every_icon_is_drawn_and_no_other_sprite_can_be_named():
    assert {art.picture(Icon(name)).size for name in art.ICONS} == {(40, 40)}
    assert art.picture(Icon("skull-large")) is None


@pytest.mark.parametrize(
    "text",
    [
        "http://192.168.100.200:8457/join",
        "http://10.42.0.1:8457/join",
        "WIFI:T:WPA;S:appledial-7f3a;P:kq7m-x2vd-9hrt-w4cn-z;;",
        "http://192.168.100.200:8457/pair?code=0123456789abcdef0123456789abcdef",
    ],
)
def test_a_code_on_the_panel_scans(text):
    dial, _ = dial_with(Show(title="Scan", caption=text[:20], picture=Code(text), hint="press"))
    photo = ImageOps.expand(dial.picture().convert("L"), 8)  # the dark glass round the pixels
    photo = photo.resize((photo.width * 4, photo.height * 4), Image.Resampling.NEAREST)
    assert [code.text for code in zxingcpp.read_barcodes(photo)] == [text]


@pytest.mark.parametrize(
    "pair",
    [
        ("W" * 23 + "a", "W" * 23 + "b"),
        ("Zoe", "Zoë"),
        ("Женя", "Жена"),
        ("美咲", "美月"),
        ("민준" * 11 + "서", "민준" * 11 + "연"),
        ("张伟", "张丽"),
        ("Nguyễn", "Nguyện"),
        ("🐍", "🦊"),
        ("علي", "عمر"),
    ],
)
def test_names_that_differ_look_different_wherever_they_stand(pair):
    for place in (
        lambda name: pages(Show(who=name, title="Pick an apple")),
        lambda name: pages(Show(title=f"{name} is poisoned")),
        lambda name: pages(Show(caption=f"Hand to {name}.", picture=Apple(1))),
        lambda name: pages(Choose(options=(Option("Al"), Option(name, "10 pts"))), 0),
        lambda name: pages(Show(rows=(Row(name, 10, 2), *[Row("Al", 1)] * 11))),
    ):
        assert place(pair[0]) != place(pair[1])


@pytest.mark.parametrize("count", range(1, 13))
@pytest.mark.parametrize("name", ["Al", "Bartholomew Higginbottom"])
def test_every_score_comes_round_without_a_touch(count, name):
    def table(changed):
        rows = tuple(Row(name, 7 if index == changed else 1, 2) for index in range(count))
        return pages(Show(rows=rows), count=3)

    assert all(table(index) != table(None) for index in range(count))


@pytest.mark.parametrize("size", [(128, 40), (84, 40), (62, 16)])
def test_wrapping_loses_nothing_and_overflows_nothing(size):
    text = "A well-known " + "x" * 60 + " at http://192.168.100.200:8457/join\n\n" + "美咲" * 20
    block = lettering.fit(text, size, BOLD_OR_PLAIN)
    lines = [line for page in block.pages for line in page]
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert max(lettering.line(line, block.font).width for line in lines) <= size[0]
    assert block.height <= size[1]


def test_accents_look_the_same_however_they_were_typed():
    assert lettering.line("Zoe\u0308", PLAIN) == lettering.line("Zoë", PLAIN)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אבג offers", ["ג", "ב", "א", " offers"]),
        ("אב, גד", ["ד", "ג", " ,", "ב", "א"]),
        ("אב ____ גד", ["ד", "ג", " ____ ", "ב", "א"]),
        ("אב 12 גד", ["ד", "ג", " 12 ", "ב", "א"]),
        ("אב (ג) ד", ["ד", " (", "ג", ") ", "ב", "א"]),
    ],
)
def test_hebrew_is_drawn_from_right_to_left(text, seen):
    drawn = lettering.line(text, PLAIN)
    x = 0
    for piece in seen:
        expected = lettering.line(piece, PLAIN)
        assert drawn.crop((x, 0, x + expected.width, PLAIN.height)) == expected, piece
        x += expected.width + 1
    assert x == drawn.width + 1


def test_any_prompt_that_the_link_admits_can_be_drawn():
    chance = random.Random(1)

    def text():
        length = chance.choice((0, 0, 1, 5, 24, 300))
        return "".join(chance.choices("aW i-.:/\n\t\0\u0301\u200d\u202eЖ美한א🍎", k=length))

    def face():
        return chance.choice((Skull(), Apple(), Apple(chance.randrange(100))))

    def picture():
        code = Code(chance.choice("a🍎") * chance.choice((1, 200)))
        return chance.choice((None, face(), Dice((6,)), Dice((1, 2)), code, Icon(text())))

    def several(make):
        return tuple(make() for _ in range(chance.choice((1, 2, 6))))

    def row():
        return Row(text(), chance.randrange(100), chance.choice((0, 3, 99)), chance.random() < 0.5)

    for _ in range(100):
        shared = {name: text() for name in ("who", "title", "caption", "hint")}
        shared["picture"] = picture()
        options = several(lambda: Option(text(), text(), picture()))
        layout = chance.choice(("list", "cards", "strip"))
        for prompt, selected in (
            (Show(**shared, rows=chance.choice(((), several(row) * 2))), None),
            (Choose(**shared, options=options, layout=layout), len(options) - 1),
            (Direction(**shared, steps=chance.randrange(7)), None),
            (Reel(**shared, faces=several(face), direction=CW), 0),
        ):
            assert frames.dial_reader().feed(frames.encode(prompt)) == [prompt]
            view = View(prompt, selected, page=chance.randrange(-3, 9), note=text())
            assert draw(view).size == (128, 64)
            assert prompt.title in describe(view)


def test_a_sheet_holds_each_picture_in_its_cell():
    two = {name: GALLERY[name] for name in ("waiting", "tumble")}
    cell = gallery.sheet(two, scale=1).crop((144, 8, 272, 72))
    assert cell.convert("1", dither=Image.Dither.NONE).tobytes() == two["tumble"].tobytes()


@pytest.mark.parametrize("layout", ["show", "cards", "unselected"])
def test_each_word_of_a_200_character_card_comes_round_at_full_size(layout):
    def drawn(changed):
        text = " ".join("pear" if place == changed else "plum" for place in range(40))
        prompt, selected = {
            "show": (Show(caption=text, hint="press"), None),
            "cards": (Choose(options=(Option(text),), layout="cards", hint="press"), 0),
            "unselected": (Choose(caption=text, options=(Option("Yes"),), selected=None), None),
        }[layout]
        return [draw(View(prompt, selected, page=page)) for page in range(3)]

    same = drawn(None)
    assert all(drawn(place) != same for place in range(40))
    assert not any(map(small_type, same))
