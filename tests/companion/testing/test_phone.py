import json

import pytest

from appledial.testing import simulated_table
from appledial_firmware.protocol import Apple, Skull

NAMES = ["Ana", "Ben", "Cy"]


@pytest.fixture
def dealt():
    """Ana has played a Brown Card with one blank, and each hand has a blank card."""
    options = {"cards": "phones", "house": {"blank_apples": 1}}
    with simulated_table("rotten-apples", NAMES, first="Ana", **options) as table:
        table.phone("Ana").choose(0)
        assert table.state["game"]["blanks"] == 1
        yield table


def test_only_the_witchs_phone_sees_the_faces_and_a_restart_covers_them():
    options = {"rolls": [2], "apples": [["green", "skull", "red"]] * 3, "phones": True}
    with simulated_table("apple-dearie", NAMES, first="Ana", **options) as table:
        ana, ben = table.phone("Ana"), table.phone("Ben")
        ana.choose(0)
        ana.press()
        ana.spin("ccw")
        assert ana.prompt.faces == (Apple(3), Skull())
        assert ben.prompt is None and not table.dial.secret
        with pytest.raises(ValueError, match="not your turn"):
            ben.lift_cover()

        table.restart()
        assert ana.prompt is None
        ana.lift_cover()
        assert ana.prompt.faces[-1] == Skull()
        ana.press()
        assert ana.options == ["Ben", "Cy"]
        ana.choose("Ben")
        ben.choose(0)
        assert table.state["game"]["bite"]["face"] == "skull"


def test_a_written_answer_is_read_out_gets_a_seed_and_wins(dealt):
    ana, ben, cy = map(dealt.phone, NAMES)
    ben.hand_in("", written=["forty geese"])
    cy.hand_in(next(text for text in cy.hand if text))
    while dealt.state["game"]["phase"] == "read":
        ana.press()
    (bens,) = [index for index, text in enumerate(ana.options) if "orty geese" in text]
    cy.plant_seed(bens, "steve")
    seeds = dealt.state["game"]["dealt"]["answers"][bens]["seeds"]
    assert seeds == [{"player": "Cy", "kind": "steve"}]
    ana.choose(bens)
    assert [player["points"] for player in dealt.state["game"]["players"]] == [0, 1, 0]


def test_the_garden_of_eden_replaces_the_chosen_cards(dealt):
    ben = dealt.phone("Ben")
    printed = [text for text in ben.hand if text]
    ben.use_eden(*printed[:2])
    assert set(printed) - set(ben.hand) == set(printed[:2])
    assert json.loads(dealt.record().splitlines()[-1])["move"] == "eden"


@pytest.mark.parametrize(
    ("name", "act", "cause"),
    [
        ("Ben", lambda phone: phone.choose(0), "no options"),
        ("Ben", lambda phone: phone.press(), "no single button"),
        ("Ben", lambda phone: phone.spin("cw"), "nothing to spin"),
        ("Ben", lambda phone: phone.spin("left"), "'left' is not a direction"),
        ("Ben", lambda phone: phone.hand_in(10), "10 is not an option"),
        ("Ben", lambda phone: phone.hand_in(0, 1), "The table refused Ben's phone"),
        ("Ben", lambda phone: phone.hand_in("", written="geese"), "written must be a list"),
        ("Ben", lambda phone: phone.plant_seed(0, "best"), "'best' is not a kind of seed"),
        ("Ben", lambda phone: phone.plant_seed(-1), "The table refused Ben's phone"),
        ("Ana", lambda phone: phone.hand_in(0), "The table refused Ana's phone"),
    ],
)
def test_an_impossible_move_is_named_and_not_made(dealt, name, act, cause):
    before = dealt.record()
    with pytest.raises(ValueError, match=cause):
        act(dealt.phone(name))
    assert dealt.record() == before
