import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from appledial.cli import main
from appledial_firmware import __version__
from tests.support.paths import DATA

RECORDS = DATA / "records"


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)


@pytest.mark.parametrize("sample", sorted(RECORDS.glob("*.jsonl")), ids=lambda path: path.stem)
def test_replay_gives_each_samples_result(sample):
    expected = json.loads(sample.with_suffix(".result.json").read_text())
    assert json.loads(run("replay", sample, "--json").stdout) == expected


def test_replay_reads_as_a_scoreboard():
    lines = run("replay", RECORDS / "dearie-apples-run-out.jsonl").stdout.splitlines()
    assert lines[3] == "  Ivy     6 points, 3 poison, out"
    assert lines[-1] == "Ben wins! No apples are left: the most points (6)."


def test_replay_names_the_line_and_the_rule(tmp_path):
    lines = (RECORDS / "dearie-three-passes.jsonl").read_text().splitlines()
    (tmp_path / "bad.jsonl").write_text("\n".join([*lines[:-1], '{"move": "pass"}']))
    result = run("replay", tmp_path / "bad.jsonl", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"line {len(lines)}:" in result.stderr and "must eat" in result.stderr


@pytest.mark.parametrize(
    ("game", "players"),
    [("apple-dearie", 3), ("apple-dearie", 12), ("rotten-apples", 2), ("rotten-apples", 12)],
)
def test_demo_plays_to_the_end_and_one_seed_gives_one_record(tmp_path, monkeypatch, game, players):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "home"))
    paths = [tmp_path / name for name in "abc"]
    results = [
        run("demo", game, "--players", players, "--seed", seed, "--record", path, "--json").stdout
        for seed, path in zip((7, 7, 8), paths, strict=True)
    ]
    result = json.loads(results[0])
    assert result["over"] and result["winners"] and len(result["players"]) == players
    assert run("replay", paths[0], "--json").stdout == results[0]
    assert paths[0].read_bytes() == paths[1].read_bytes() != paths[2].read_bytes()
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(
    ("game", "key", "value"),
    [("apple-dearie", "dials", "table"), ("rotten-apples", "cards", "phones")],
)
def test_demo_plays_each_games_other_way(tmp_path, game, key, value):
    path = tmp_path / "game.jsonl"
    result = run("demo", game, f"--{key}", value, "--seed", 1, "--record", path, "--json")
    assert json.loads(result.stdout)["over"]
    assert json.loads(path.read_bytes().splitlines()[0])[key] == value


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("replay missing.jsonl", "Cannot read missing.jsonl"),
        ("replay .", "Cannot read ."),
        ("demo apple-dearie --players 2", "takes 3 to 12 players"),
        ("demo rotten-apples --record .", "Cannot write ."),
        ("demo rotten-apples --dials table", "dials is not for rotten-apples"),
        ("demo chess", "'chess' is not one of"),
        ("play --sim --no-dial", "Choose one of"),
        ("play --standalone", "needs --lan"),
        ("play --lan --address here", "192.168.1.20"),
        ("play --no-dial --data file/data", "Cannot keep games in"),
    ],
)
def test_bad_input_gets_a_plain_message(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    Path("file").touch()
    result = run(*arguments.split())
    assert result.exit_code != 0 and cause in result.stderr


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run("play", "--no-dial", "--data", tmp_path, "--port", taken.getsockname()[1])
    assert result.exit_code == 1 and "another program is using it" in result.stderr


def test_help_lists_every_command_and_version_is_told():
    listed = run("--help").stdout.partition("Commands:")[2].split()
    assert {"play", "demo", "replay", "simulate", "deck", "doctor"} <= set(listed)
    assert __version__ in run("--version").stdout


def test_a_mistyped_command_gets_a_suggestion():
    assert "'play'" in run("plya").stderr


def test_a_command_imports_no_other_and_no_reader_that_it_does_not_use():
    code = (
        "import sys; from appledial.cli import main; main.get_command(None, 'replay');"
        "print([m for m in sys.modules if 'commands.' in m or 'decks.f' in m or m == 'uvicorn'])"
    )
    imported = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert imported.strip() == "['appledial.commands.replay']"
