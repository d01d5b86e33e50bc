"""JSON decks, as people really save them."""

import json

import pytest

from tests.support.decks import cards, places, read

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
    assert reading.warnings == ('d.json:packs: "B" lists something that is not a card\'s index',)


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
    assert [warning.split('"')[1] for warning in reading.warnings] == ["black", "blue"]
