import json
from collections import Counter

import pytest
from click.testing import CliRunner

from appledial.commands.simulate import simulate
from appledial.errors import Refused
from appledial.games.dearie import trials


def run(*arguments):
    words = ["apple-dearie", *map(str, arguments)]
    return CliRunner().invoke(simulate, words, catch_exceptions=False).stdout


def figures(*arguments):
    return json.loads(run("--seed", 1, "--json", *arguments))


def box_of(tmp_path, face, count):
    (tmp_path / "box.toml").write_text(f"[[dials]]\ncount = {count}\nfaces = {[face, face]}")
    return tmp_path / "box.toml"


def test_our_box_takes_10_to_20_rounds_and_the_short_game_spares_most_tables_an_early_exit():
    printed, short = figures("--games", 300), figures("--games", 300, "--short")
    assert printed["players"] == 4
    assert 10 <= printed["median_rounds"] <= 20
    assert short["median_rounds"] <= 0.6 * printed["median_rounds"]
    assert printed["out_early"] > 0.6 * 300
    assert short["out_early"] < 0.15 * 300


def test_each_ending_takes_5_percent_of_games_at_some_table():
    tables = [figures("--games", 150, "--players", players)["endings"] for players in (3, 6)]
    for ending in ("points", "last-standing", "no-apples"):
        assert max(table[ending] for table in tables) >= 0.05 * 150


def test_a_box_of_one_apple_gives_figures_that_can_be_worked_out(tmp_path):
    assert figures("--games", 10, "--box", box_of(tmp_path, "red", 1)) == {
        "games": 10,
        "median_rounds": 1,
        "endings": {"points": 0, "last-standing": 0, "no-apples": 10},
        "players": 4,
        "fewest_rounds": 1,
        "most_rounds": 1,
        "out_early": 0,
    }


def test_a_box_of_skulls_always_puts_someone_out_early(tmp_path):
    text = run("--games", 10, "--players", 3, "--box", box_of(tmp_path, "skull", 20))
    assert "Last one standing  100.0%\n" in text
    assert "Someone out early  100.0%\n" in text


def test_a_seed_repeats_the_games_and_another_does_not():
    first, again, other = (run("--games", 20, "--bots", 1, "--seed", seed) for seed in (1, 1, 2))
    assert first == again != other
    assert "an even share is 25.0%" in first


def test_the_skill_is_sharp_unless_given_and_changes_the_games():
    usual = figures("--games", 5, "--bots", 4)
    gentle = figures("--games", 5, "--bots", 4, "--skill", "gentle")
    assert (usual.pop("skill"), gentle.pop("skill")) == ("sharp", "gentle")
    assert usual != gentle
    assert "Bots' skill        gentle\n" in run("--games", 1, "--bots", 1, "--skill", "gentle")


def test_a_shared_win_is_split(tmp_path):
    wins = figures("--games", 5, "--bots", 1, "--box", box_of(tmp_path, "skull", 1))["bot_wins"]
    assert 0 < wins["share"] <= 0.3334
    assert wins["interval"][0] < wins["share"] < wins["interval"][1]


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775))]
)
def test_the_interval_is_wilsons(wins, games, interval):
    results = trials.TrialResults(None, [], Counter(), 0, [1.0] * wins + [0.0] * (games - wins))
    assert trials.bot_share(results) == pytest.approx((wins / games, *interval), abs=1e-4)


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["--players", 2], "--players takes 3 to 12"),
        (["--players", 13], "--players takes 3 to 12"),
        (["--games", 0], "--games takes 1 to 100,000"),
        (["--games", 100_001], "--games takes 1 to 100,000"),
        (["--bots", 5], "--bots takes 0 to 4"),
        (["--bots", -1], "--bots takes 0 to 4"),
        (["--box", "gone.toml"], "Cannot read gone.toml"),
    ],
)
def test_bad_input_is_refused(arguments, why):
    with pytest.raises(Refused, match=why):
        run(*arguments)


def test_rotten_apples_has_no_box_to_judge():
    with pytest.raises(Refused, match="Only apple-dearie"):
        CliRunner().invoke(simulate, ["rotten-apples"], catch_exceptions=False)
