"""The types that scripts are checked against. Nothing here needs Node."""

from enum import Enum
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct, field

from scripts.lint_js.__main__ import EXEMPT
from scripts.lint_js.declarations import declarations, module
from tests.support.paths import ROOT


class Colour(Enum):
    RED = "red"
    GREEN = "green"


class Pip(Struct, tag_field="t", tag="pip", omit_defaults=True):
    place: tuple[int, float]
    ripe: bool = False


class Tree(Struct):
    colour: Colour | None
    way: Literal[-1, 1]
    pips: dict[str, tuple[Pip | None, ...]]
    grafts: list["Tree"]
    common_name: Annotated[str, Meta(title="Name")] = field(default="", name="common-name")


def test_each_struct_that_a_root_reaches_is_spelt_as_its_json():
    assert module("orchard", {"Tree": Tree, "Plot": Tree | None}).splitlines() == [
        'declare module "orchard" {',
        "  export type Plot = Tree | null;",
        "  export type Tree = {",
        '    "colour": "red" | "green" | null;',
        '    "way": -1 | 1;',
        '    "pips": Record<string, Array<Pip | null>>;',
        '    "grafts": Array<Tree>;',
        '    "common-name": string;',
        "  };",
        "  export type Pip = {",
        '    "t": "pip";',
        '    "place": [number, number];',
        '    "ripe"?: boolean;',
        "  };",
        "}",
    ]


def test_a_page_need_not_send_a_default():
    assert '"common-name"?: string;' in module("orchard", {"Tree": Tree}, sent=True)


def test_an_unknown_type_is_refused_rather_than_left_unchecked():
    with pytest.raises(TypeError, match="no TypeScript spelling"):
        module("orchard", {"Seed": complex})


def test_the_real_views_and_messages_are_declared():
    _, views, messages, history, constants = declarations().split("declare module")
    for name in ("TableView", "HostView", "SeatView", "PlayerView", "Reel"):
        assert f"export type {name} = {{" in views
    assert "export type PhoneAction = Ping | " in messages
    assert '"do": "hand-in";' in messages
    assert "export type Profile = {" in history
    assert "export const LONGEST_TEXT: 200;" in constants


def test_a_deleted_script_leaves_no_exemption_for_a_new_one():
    assert [name for name in EXEMPT if not (ROOT / name).is_file()] == []
