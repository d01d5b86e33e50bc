"""JSON decks, as people really save them."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from appledial.decks.draft import Draft
from appledial.decks.formats import json_text
from appledial.decks.questions import ImportOptions
from appledial.errors import Refused
from tests.support.decks import cards, places, read, warnings

PACKS = {"a": {"name": "A", "white": [0, 1]}, "b": {"name": "B", "white": [1, 7, -1]}}


@pytest.mark.parametrize(
    "packs", [{"packs": PACKS}, {"packs": list(PACKS.values())}, {**PACKS, "order": ["a", "b"]}]
)
def test_packs_by_index_lose_no_card(packs):
    reading = read("d.json", json.dumps({"white": ["x", "y", "z"], **packs}))
    assert {pack.name: pack.answers for pack in reading.packs} == {
        "A": ("x", "y"),
        "B": ("y",),
        "d": ("z",),
    }
    assert warnings(reading) == ['d.json:packs: "B" lists something that is not a card\'s index']


def test_many_decks_calls():
    reading = read(
        "d.json5",
        """{name: 'N: "x"', /* a: b */ responses: ['x'], calls: [
            [['One ', {index: 0}], [{text: 'two '}, {index: 1}]],
            [[{}, {}]],
            [[{}, ' again ', {index: 0}]],
            [[{index: 1}, ' before ', {index: 0}]],
            [['odd ', 7]],
        ]}""",
    )
    assert cards(reading) == [("One ____\ntwo ____", 2), ("____ ____", 2), "x"]
    assert places(reading) == [f"d.json5:calls[{index}]" for index in (2, 3, 4)]


@pytest.mark.parametrize(
    "deck",
    [
        [{"definition": {"pack": {"name": "Shed"}, "white": ["x"]}}],
        {"name": "Shed", "cards": {"white": ["x"]}},
        {"cards": [{"cardType": "A", "text": "x", "expansion": "Shed"}]},
    ],
)
def test_wrapped_json_keeps_its_pack(deck):
    [pack] = read("d.json", json.dumps(deck)).packs
    assert (pack.name, pack.answers) == ("Shed", ("x",))


def test_cardcast_blanks_side_by_side_stay_two():
    assert cards(read("d.json", '{"calls": [{"text": ["", "", "!"]}]}')) == [("____ ____!", 2)]


def test_json_that_may_hold_unread_cards_is_reported():
    reading = read("d.json", '{"white": ["x"], "black": "Why?", "blue": ["y"], "by": "Ana"}')
    assert [warning.split('"')[1] for warning in warnings(reading)] == ["black", "blue"]


def test_a_value_under_an_unknown_key_is_not_taken_for_a_card():
    reading = read("d.json", '["wasps", {"author": "Ana"}]')
    assert cards(reading) == ["wasps"]
    assert [str(skipped.why) for skipped in reading.skipped] == ["no text"]


def parsed(text):
    return json_text.parse(Draft("d", ImportOptions()), text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (
            "{a: 1, $é_2/* : */:2, true: null, \\u0062: 3,}",
            {"a": 1, "$é_2": 2, "true": None, "b": 3},
        ),
        ("\ufeff[1,\xa0// ] '\n 2 /* \" */, /**/ ] // end", [1, 2]),
        ("[+1, .5, 5., -.5e1, 0xFf, -0x1, +Infinity]", [1, 0.5, 5.0, -5.0, 255, -1, float("inf")]),
        (
            r"""['say "hi"', 'it\'s', "\"\'", '\\', '\\"']""",
            ['say "hi"', "it's", "\"'", "\\", '\\"'],
        ),
        (r"['\x41\x22\v\0\q\/', '\ud83d\ude00\U0001F600']", ['A"\v\0q/', "😀😀"]),
        ("['a\\\nb\\\r\nc\td']", ["abc\td"]),
        ("['// a', \"/* b */\", 'c,]', 'd: e']", ["// a", "/* b */", "c,]", "d: e"]),
    ],
)
def test_all_that_json5_adds_is_read(text, value):
    assert parsed(text) == value


@settings(max_examples=60)
@given(
    st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    ),
    st.booleans(),
)
def test_plain_json_is_read_as_it_was_written(value, escaped):
    assert parsed(json.dumps(value, ensure_ascii=escaped, indent=1)) == value


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("[/*\n*/ 'a\\\nb',\n'c' 'd']", "d:4: .* missing comma"),
        ("{\na: [\n'b',\n", "d:2: .* never closed"),
        ("[\n'a,\n'b']", "d:2: .* never closed"),
        ("['a']\n /* b", "d:2: .* never closed"),
        ("[\nwasps]", "d:2: .* missing comma, quote"),
        ("[1/**/2]", "d:1: .* missing comma"),
        ("[1,,]", "d:1: .* missing comma"),
        ("[\n007]", "d:2: .* number"),
        pytest.param(f"[{'1' * 5000}]", "d:1: .* number", id="a long number"),
        ("[\n'\\ud83d']", "d:2: .* backslash"),
        ("['C:\\users']", "d:1: .* backslash"),
        ("['\\U00110000']", "d:1: .* backslash"),
        ("{a: 1, 'a': 2}", "same key twice"),
        ("[" * 33 + "]" * 33, "nested too deeply"),
    ],
)
def test_bad_json5_is_refused_with_its_line_and_cause(text, why):
    with pytest.raises(Refused, match=why):
        parsed(text)
