"""`simulated_table`, used by its public names as the manual describes them."""

import json
import os
import subprocess
import sys

import pytest

from appledial.games import record
from appledial.testing import simulated_table
from appledial_firmware.settings import Settings

NAMES = ["Ana", "Ben", "Cy"]
SHORT = {"points_to_win": 4, "brown_cards_to_win": 2}
DEARIE = {"game": "apple-dearie", "house": SHORT}
ROTTEN = {"game": "rotten-apples", "house": SHORT}
DIAL_ROLLS = DEARIE | {"dials": "table", "house": SHORT | {"dial_rolls": True}}
WAYS = {
    "apple dearie": DEARIE,
    "apple dearie on phones": DEARIE | {"phones": True},
    "a phone, the dial and a bot": DEARIE | {"phones": ["Ben"], "bots": ["Cy"]},
    "real dials": DEARIE | {"dials": "table"},
    "real dials, and the dial as the die": DIAL_ROLLS,
    "real dials, and phones": DIAL_ROLLS | {"phones": True},
    "real cards": ROTTEN,
    "dealt on the dial": ROTTEN | {"cards": "phones", "phones": False},
    "dealt on phones": ROTTEN | {"cards": "phones"},
    "blank cards, and one phone": ROTTEN
    | {"cards": "phones", "phones": ["Ana"], "house": SHORT | {"blank_apples": 3}},
}


def game(table):
    return table.state["game"]


def moves(table):
    return [json.loads(line) for line in table.record().splitlines()[1:]]


def played_to_the_end(**options):
    with simulated_table(players=NAMES, **options) as table:
        table.play_to_end()
    return table


@pytest.mark.parametrize("way", WAYS)
def test_one_seed_plays_one_whole_game_whose_record_replays(way):
    first, again, other = (played_to_the_end(seed=seed, **WAYS[way]) for seed in (1, 1, 2))
    assert first.record() == again.record() != other.record()
    outcome = game(first)["outcome"]
    assert outcome["winners"] and outcome["ending"] == record.replay(first.record()).ending


@pytest.mark.parametrize("way", WAYS)
def test_a_restart_after_any_move_comes_back_to_the_same_step(way):
    with simulated_table(players=NAMES, **WAYS[way]) as table:
        for _ in range(12):
            before = table.state
            table.restart()
            assert game(table) == before["game"]
            assert table.state["lineup"] == before["lineup"]
            if game(table)["outcome"]:
                break
            table.play_until(lambda state, before=before: state["game"] != before["game"])
        table.play_to_end()
        finished = table.record()
        table.restart()
        assert table.record() == finished


def test_set_rolls_and_apples_decide_the_bite_across_a_restart():
    apples = [["green", "red", "skull", "purple"]] * 6
    with simulated_table("apple-dearie", NAMES, first="Cy", rolls=[1, 2], apples=apples) as table:
        table.choose(0)
        table.dial.press()
        table.dial.turn(-1)  # Back from green, to purple.
        table.dial.press()
        table.choose("Ana")
        table.choose(1)
        table.restart()
        table.dial.press()
        assert game(table)["roll"]["steps"] == 2
        table.dial.turn(2)
        table.dial.press()
        table.choose("Ben")
        assert game(table)["must_eat"]
        table.dial.press()
        assert (game(table)["bite"]["eater"], game(table)["bite"]["face"]) == ("Ben", "red")
        table.dial.press()
        assert game(table)["phase"] == "pick"


def test_a_spin_of_no_steps_is_two_presses():
    with simulated_table("apple-dearie", [*NAMES, "Dee"], rolls=[1, 1, 1]) as table:
        for _ in range(2):
            table.play_until(lambda state: state["game"]["phase"] == "decide")
            table.choose(1)
        table.dial.press()
        assert game(table)["roll"]["steps"] == 0
        table.dial.press()
        table.dial.press()
        assert game(table)["phase"] == "offer"


def test_with_real_dials_a_round_is_a_set_roll_a_name_and_a_face():
    with simulated_table(players=NAMES, first="Ana", rolls=[4, 2], **DIAL_ROLLS) as table:
        for choice in (0, 0, "Ben", 3):
            table.choose(choice)
        assert [move.get("value") for move in moves(table)] == [4, 2, None]
        assert (game(table)["bite"]["eater"], game(table)["bite"]["face"]) == ("Ben", "red")


def test_bots_and_steve_throw_the_set_rolls():
    with simulated_table("apple-dearie", NAMES, first="Cy", bots=["Cy"], rolls=[6]) as table:
        table.dial.wait(4)
        assert moves(table)[1] == {"move": "roll", "value": 6}
    with simulated_table("rotten-apples", NAMES, rolls=[6, 1]) as table:
        table.choose(1)
        assert game(table)["steve"]["rolls"] == [6, 1]
        table.choose(-1)
        assert moves(table)[-1] == {"move": "award-steve"}


def test_choosing_wakes_a_blank_screen_and_lifts_a_cover():
    with simulated_table(
        "rotten-apples", NAMES, first="Ana", cards="phones", phones=False
    ) as table:
        table.dial.wait(400)
        assert table.dial.text() == ""
        table.choose(1)
        for _ in range(game(table)["blanks"]):
            table.choose(3)
        table.choose(0)
        assert game(table)["dealt"]["handed_in"] == ["Ben"]


def test_playing_on_leaves_the_menu_and_says_when_it_cannot_get_there():
    with simulated_table("rotten-apples", NAMES) as table:
        table.dial.hold()
        table.play_until(lambda state: state["game"]["round"] == 2)
        table.dial.unplug()
        table.restart()
        with pytest.raises(AssertionError, match="stuck"):
            table.play_to_end()
        table.dial.plug()
        with pytest.raises(AssertionError, match="ended before"):
            table.play_until(lambda state: state["game"]["round"] == 99)


@pytest.mark.parametrize(
    "settings",
    [Settings(bus="spi", pin_left=5, pin_right=6), Settings(board="waveshare-hat")],
    ids=["spi and keys", "hat"],
)
def test_other_parts_are_fitted_and_play_the_same_game(settings):
    usual = played_to_the_end(**DEARIE)
    fitted = played_to_the_end(settings=settings, **DEARIE)
    assert fitted.record() == usual.record()
    assert fitted.dial.board.bus.wire_time < usual.dial.board.bus.wire_time / 2  # SPI is faster.


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"game": "chess"}, "'chess' is not a game"),
        ({"players": "Ana"}, "players must be a list"),
        ({"players": ["Ana", "Ben"]}, "takes 3 to 12 players"),
        ({"players": ["Ana", "Ben", 3]}, "3 is not a name"),
        ({"players": ["Ana", "Ben", " Cy"]}, "would spell ' Cy' as 'Cy'"),
        ({"players": ["Ana", "Ben", "ana"]}, "already a player called Ana"),
        ({"first": "Zed"}, "'Zed' is not a player"),
        ({"rolls": [7]}, "7 is not a roll"),
        ({"rolls": 3}, "rolls must be a list"),
        ({"apples": []}, "1 to 200 apples"),
        ({"apples": ["green", "skull"]}, "Each of the apples must be a list"),
        ({"apples": [["blue", "skull"]]}, "'blue' is not a face"),
        ({"apples": [["green"]]}, "at least 2 entries"),
        ({"game": "rotten-apples", "apples": [["green", "skull"]]}, "has no apples"),
        ({"house": {"points": 3}}, "'points' is not a house rule"),
        ({"house": {"points_to_win": 99}}, "can be at most 30"),
        ({"cards": "table"}, "cards is not for apple-dearie"),
        ({"game": "rotten-apples", "cards": "dial"}, r"one of \['table', 'phones'\]"),
        ({"dials": "real"}, r"one of \['table'\]"),
        ({"game": "rotten-apples", "dials": "table"}, "dials is not for rotten-apples"),
        ({"dials": "table", "apples": [["green", "skull"]]}, "has no apples"),
        ({"game": "rotten-apples", "bots": ["Cy"]}, "play only Apple Dearie"),
        ({"phones": ["Cy"], "bots": ["Cy"]}, "'Cy' is not a player that phones can name"),
        ({"settings": {"bus": "spi"}}, "settings must be"),
        ({"settings": Settings(panel="SH1106")}, "not allowed: .*SH1106"),
        ({"house": {"dial_rolls": True}}, "dial_rolls is for another way"),
    ],
)
def test_a_bad_argument_is_named_and_leaves_nothing_behind(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(ValueError, match=cause):
        simulated_table(**{"game": "apple-dearie", "players": NAMES} | arguments)
    assert list(tmp_path.iterdir()) == []


def test_an_impossible_choice_is_named_and_makes_no_move():
    with simulated_table("apple-dearie", NAMES) as table:
        for choice in ("Blue", 4, -5, None):
            with pytest.raises(ValueError, match=r"not an option.* 0 to 3, or one of \['Green'"):
                table.choose(choice)
        table.choose(-1)
        with pytest.raises(ValueError, match="no options to choose from"):
            table.choose(0)
        with pytest.raises(ValueError, match="'Ana' has no phone"):
            table.phone("Ana")
    for act in (table.restart, table.play_to_end, lambda: table.choose(0)):
        with pytest.raises(ValueError, match="closed"):
            act()
    assert [move["move"] for move in moves(table)] == ["pick"]


WATCHED_GAME = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print(event))
from appledial.testing import simulated_table

with simulated_table("apple-dearie", ["Ana", "Ben", "Cy"], first="Ana",
                     rolls=[2, 6], apples=[["green", "skull", "skull"]] * 6) as table:
    table.choose(0)
    table.dial.press()
    assert table.state["game"]["roll"]["value"] == 2
    table.restart()
    table.play_to_end()
assert "pytest" not in sys.modules
"""


def test_it_needs_no_pytest_and_causes_no_socket_file_or_warning(tmp_path):
    folders = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "TMPDIR"), str(tmp_path))
    command = [sys.executable, "-W", "error", "-c", WATCHED_GAME]
    assert subprocess.check_output(command, cwd=tmp_path, env=os.environ | folders) == b""
    assert list(tmp_path.iterdir()) == []
