"""Names, and the mending moves that both games share."""

import pytest

from appledial.errors import Refused
from appledial.games import house, record
from appledial.games.names import (
    BOT_NAMES,
    DEFAULT_NAMES,
    check_free,
    name_key,
    typed_name,
    unused,
)
from appledial.wording.by_game import WORDS
from tests.support.records import (
    STOP,
    correct,
    dearie_header,
    join,
    leave,
    move,
    play,
    refused,
    rotten_header,
)

either_game = pytest.mark.parametrize("header", [dearie_header(), rotten_header()])


def rename(old, new):
    return move("rename", player=old, to=new)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Mary \t Ann\n", "Mary Ann"),
        ("Zoe\u0308", "Zoë"),
        ("<b>Bo</b>", "<b>Bo</b>"),
        ("李雷", "李雷"),
        ("👩\u200d🌾", "👩\u200d🌾"),
        ("x" * 32, "x" * 32),
    ],
)
def test_a_typed_name_is_tidied_and_otherwise_kept(typed, name):
    assert typed_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *((blank, "blank") for blank in ("", " \t", "\u200b", "\u3164", "\u2800", "\ufe0f")),
        *((f"a{c}b", "control") for c in ("\0", "\x1b", "\u202e", "\ud800")),
        ("x" * 33, "at most 32"),
    ],
)
def test_what_cannot_be_a_name(typed, why):
    with pytest.raises(Refused, match=why):
        typed_name(typed)


@pytest.mark.parametrize(
    "twin", ["ZOË ANN", "zoëann", "Zoe\u0308 Ann", "Ｚoë Ann", "Zoë\u200b Ann", "Zoë Ann\ufe0f"]
)
def test_names_that_look_the_same_are_the_same(twin):
    with pytest.raises(Refused, match="already a player called Zoë Ann"):
        check_free(twin, ["Ben", "Zoë Ann"])


def test_an_accent_makes_another_name():
    assert unused(["Zoe", "zoë", "Ben"], ["Zoë"]) == ["Zoe", "Ben"]


def test_there_are_names_for_a_full_table_of_guests_or_bots():
    assert len(DEFAULT_NAMES) == len(BOT_NAMES) == 12
    assert len({name_key(name) for name in DEFAULT_NAMES + BOT_NAMES}) == 24


@either_game
def test_a_leaver_keeps_the_seat_and_score_to_come_back_to(header):
    gone = [header, correct("Ben", points=2), leave("Ben")]
    assert record.result(play(*gone))["players"][1]["left"] is True
    back = play(*gone, join("ben")).players
    assert [(p.name, p.points, p.present) for p in back[1:]] == [("ben", 2, True), ("Cy", 0, True)]


@either_game
def test_a_name_can_be_corrected_even_after_the_end(header):
    state = play(header, rename("Ana", "ANA"), STOP, rename("Cy", "Si"))
    assert [player.name for player in state.players] == ["ANA", "Ben", "Si"]


def test_a_bot_can_join_and_stays_a_bot_when_it_returns():
    state = play(
        dearie_header(), move("join", player="Circe", bot=True), leave("Circe"), join("Circe")
    )
    assert [player.bot for player in state.players] == [False, False, False, True]


@either_game
@pytest.mark.parametrize(
    ("rule", "moves"),
    [
        ("already a player called Ben", [join("b en")]),
        ("already a player called Ben", [rename("Ana", "BEN")]),
        ("already a player called Ben", [leave("Ben"), rename("Ana", "Ben")]),
        ("cannot be blank", [join(" ")]),
        ("at most 32", [join("x" * 33)]),
        ("at most 32", [rename("Ana", "x" * 33)]),
        ("'Ana' is not a player", [rename("Ana", "Anna"), leave("Ana")]),
        ("Ben has left", [leave("Ben"), leave("Ben")]),
        ("gives points, poison or eden_used", [correct("Ben")]),
        ('"points" must be at least 0', [correct("Ben", points=-1)]),
        ('"points" can be at most 40', [correct("Ben", points=41)]),
        ("The table is full", [join(f"Guest {n}") for n in range(10)]),
        ("40 different", [*(go(f"G{n}") for n in range(37) for go in (join, leave)), join("Z")]),
    ],
)
def test_an_illegal_mending_move_names_its_line_and_the_rule(header, rule, moves):
    refused(rule, header, *moves)


def test_each_game_lists_only_its_own_house_rules():
    assert (
        WORDS["apple-dearie"].house_changes(house.PRINTED)
        == WORDS["rotten-apples"].house_changes(house.PRINTED)
        == []
    )
    every = house.House(7, 2, True, True, 5, True)
    assert list(map(str, WORDS["apple-dearie"].house_changes(every))) == [
        "First to 7",
        "Out at 2 poison",
        "Hidden colours",
        "Offer back",
    ]
    assert list(map(str, WORDS["rotten-apples"].house_changes(every))) == ["First to 5", "No Steve"]
