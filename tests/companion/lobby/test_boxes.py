from collections import Counter
from random import Random

import pytest

from appledial.errors import Refused
from appledial.games.dearie.box import MAX_BOX_BYTES, Kind, kind_of, shuffled
from appledial.lobby import boxes

DIAL = '[[dials]]\nfaces = ["green", "skull"]\n'
BOX = f'# Zoë\'s box\n{DIAL}count = 2\n\n[[dials]]\nfaces = ["red", "purple", "skull"]\n'


def test_our_box_is_the_one_that_the_rules_describe():
    assert Counter(map(kind_of, boxes.our_box())) == {
        Kind("green", 2, 8): 3,
        Kind("yellow", 3, 8): 6,
        Kind("red", 4, 8): 8,
        Kind("purple", 5, 8): 7,
    }


@pytest.mark.parametrize(
    "data",
    [
        BOX.encode(),
        BOX.encode("utf-8-sig"),
        BOX.replace("\n", "\r\n").encode("utf-16"),
        BOX.replace("green", " Green").replace("skull", "SKULL").encode(),
        f'format = 1\nname = "Mine"\n{BOX}'.encode(),
    ],
)
def test_a_box_is_read_as_people_save_it(tmp_path, data):
    (tmp_path / "mine.toml").write_bytes(data)
    rings = (("green", "skull"), ("green", "skull"), ("red", "purple", "skull"))
    assert boxes.load_box(tmp_path / "mine.toml") == rings


def test_the_largest_box():
    box = boxes.read_box("big.toml", f"[[dials]]\nfaces = {['red'] * 24}\n".encode() * 200)
    assert box == (("red",) * 24,) * 200


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "at least one [[dials]] entry"),
        (DIAL.replace("[[dials]]", "[dials]"), "at least one [[dials]] entry"),
        (DIAL + DIAL.replace("dials", "dial"), "'dial' is not part of a box"),
        ("count = 3\n" + DIAL, "'count' is not part of a box"),
        (DIAL + "count = ", "not valid TOML"),
        (DIAL.replace('"green"', "green"), "line 2"),
        (DIAL.replace('"green"', "“green”"), "straight quotes"),
        ("format = 2\n" + DIAL, "needs an upgrade"),
        ('format = "1"\n' + DIAL, "a plain number with no quotes"),
        ("format = 0\n" + DIAL, "a plain number with no quotes"),
        (DIAL + "[[dials]]\ncount = 2", 'entry 2: "faces" is missing'),
        (DIAL + "cuont = 2", 'entry 1: "cuont" is not a known key'),
        (DIAL + 'count = "2"', 'entry 1: "count" must be a whole number. This value is text.'),
        (
            DIAL + "count = 2026-01-04",
            '"count" must be a whole number. This value is a date or a time.',
        ),
        ("dials = [3]", "entry 1: This must be keys and values. This value is a whole number."),
        ('[[dials]]\nfaces = ["red", 2]', '"faces[1]" must be text. This value is a whole number.'),
        (DIAL + "count = 0", "count must be 1 or more"),
        (DIAL + "count = 201", "at most 200 dials"),
        (DIAL + "count = 1_000_000_000_000", "at most 200 dials"),
        (DIAL * 201, "at most 200 dials"),
        ('[[dials]]\nfaces = "red"', '"faces" must be a list. This value is text.'),
        ('[[dials]]\nfaces = ["red"]', "2 to 24 faces, and this one has 1"),
        (f"[[dials]]\nfaces = {['red'] * 25}", "2 to 24 faces, and this one has 25"),
        (
            DIAL.replace("green", "blue"),
            "'blue' is not a face. Use skull, green, yellow, red, purple",
        ),
        ("a = " + "[" * 5000, "nested too deeply"),
        (DIAL + "a." * 101 + "a = 1", "line 3: A line can have at most 100 full stops"),
        (DIAL + "#" * MAX_BOX_BYTES, "too large"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_box_is_refused_with_its_name_and_the_cause(text, why):
    with pytest.raises(Refused, match=r"^mine\.toml") as refusal:
        boxes.read_box("mine.toml", text.encode())
    assert why in str(refusal.value)


def test_a_box_in_another_encoding_names_its_line():
    with pytest.raises(Refused, match=r"mine\.toml: line 1: this is not UTF-8"):
        boxes.read_box("mine.toml", BOX.encode("cp1252"))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(Refused, match=r"Cannot read .*gone\.toml"):
        boxes.load_box(tmp_path / "gone.toml")


def test_the_order_of_apples_each_ring_and_each_start_are_drawn_afresh():
    box, rng = (("green", "red", "skull"), ("purple", "skull")), Random(0)
    games = [shuffled(box, rng) for _ in range(1500)]
    assert all(sorted(tuple(sorted(a.faces)) for a in game) == list(box) for game in games)
    assert len(set(games)) == 2 * (6 * 3) * (2 * 2)
