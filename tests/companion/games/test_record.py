"""Records as files: the samples, headers, and how people save them."""

import json
import re

import pytest

from appledial.errors import Refused
from appledial.games import record, rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import real_cards
from tests.support.paths import DATA, DOCS
from tests.support.records import (
    apple,
    correct,
    dearie_header,
    move,
    only,
    pick,
    play,
    read,
    refused,
    rotten_header,
    without,
)

SAMPLES = sorted((DATA / "records").glob("*.jsonl"))
MANUAL = DOCS / "formats.md"
SAVED = {
    "as it is": str.encode,
    "with a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "by PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "with no last line end": lambda text: text.rstrip().encode(),
    "with blank lines": lambda text: ("\n" + text.replace("\n", " \n\t\n")).encode(),
    "with added keys": lambda text: text.replace("}\n", ', "at": [1, {}]}\n').encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_gives_its_result(sample, saved):
    state = read(SAVED[saved](sample.read_text("utf-8")))
    assert record.result(state) == json.loads(sample.with_suffix(".result.json").read_bytes())


def test_the_samples_are_there():
    assert len(SAMPLES) >= 3


@pytest.mark.parametrize(
    ("rule", "header"),
    [
        ("The record is empty", " "),
        ("not valid JSON, from character 1.", "Ana,Ben,Cy"),
        ("cut short", "{"),
        ("This must be keys and values. This value is a list.", "[]"),
        ("nested too deeply", '{"x": ' + "[" * 2_000_000),
        ("too large to say where", "[" + "[]," * 600_000 + "[]]"),
        ('"format" is missing', pick(0)),
        ("This is format 2", dearie_header(format=2)),
        ("apple-dearie or rotten-apples", dearie_header(game="chess")),
        ('"first" is missing', without(dearie_header(), "first")),
        ('"apples" is missing', without(dearie_header(), "apples")),
        ("3 to 12 players, not 2", dearie_header(players=2)),
        ("3 to 12 players, not 13", dearie_header() | {"players": list("ABCDEFGHIJKLM")}),
        ("names must be distinct", dearie_header() | {"players": ["Ana", "Ben", "Ana"]}),
        ("cannot be blank", dearie_header() | {"players": ["Ana", "Ben", ""]}),
        ("at most 200", dearie_header() | {"players": ["Ana", "Ben", "x" * 201]}),
        ('"players[2]" must be text', dearie_header() | {"players": ["Ana", "Ben", 3]}),
        ("'Zed' is not a player", dearie_header(first="Zed")),
        ("'Zed' is not a player", dearie_header(bots=["Zed"])),
        ("1 to 200 apples", dearie_header() | {"apples": []}),
        ("1 to 200 apples", dearie_header(*[only("red")] * 201)),
        ('"apples[0].faces" must have at least 2 entries, and has 1.', dearie_header(apple("red"))),
        ('"apples[0].faces" can have at most 24', dearie_header(apple(*["red"] * 25))),
        ("'blue' is not allowed in \"apples[0].faces[1]\"", dearie_header(apple("red", "blue"))),
        ("Apple 0 must start on one of its faces", dearie_header(apple("red", "red", start=2))),
        ("Apple 0 must start on one of its faces", dearie_header(apple("red", "red", start=-1))),
        ('"house.poison_limit" must be at least 1.', dearie_header(house={"poison_limit": 0})),
        ('"house.jokers" is not a known key.', dearie_header(house={"jokers": True})),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_header_is_an_error_on_line_1(rule, header):
    refused(rule, header)


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("cut short", '{"move": "pick", "app'),
        ("not valid JSON", '{"move": "pick", "apple": 0} {"move": "roll", "value": 1}'),
        ('"move" is missing', dearie_header()),
        ('"apple" is missing', move("pick")),
        ('"apple" must be a whole number. This value is text.', pick("0")),
        ('"apple" must be a whole number. This value is empty.', pick(None)),
        ('"apple" is given twice.', '{"move": "pick", "apple": "0", "apple": 0}'),
        ('"points" can be at most 40.', correct("Ben", points=41)),
        ("Use one of these: ccw, cw.", move("spin", direction="left")),
        ('"apple" must be a whole number. This value is true or false.', pick(True)),
        ('"apple" must be a whole number. This value is a decimal number.', pick(0.5)),
    ],
)
def test_a_malformed_move_names_its_line_and_the_fault(rule, line):
    refused(rule, dearie_header(), line)


def test_blank_lines_count_in_the_line_number():
    refused("not in the middle", dearie_header(), "", "", pick(9))


@pytest.mark.parametrize("mark", [b"", "".encode("utf-8-sig")])
def test_text_in_another_encoding_names_its_line(mark):
    data = (json.dumps(rotten_header()) + '\n{"move": "join", "player": "Zoë"}').encode("cp1252")
    with pytest.raises(Refused, match="line 2: this is not UTF-8"):
        read(mark + data)


def test_a_record_has_a_limit_of_moves(monkeypatch):
    monkeypatch.setattr(record, "MAX_MOVES", 5)
    full = [rotten_header(), *[correct("Ben", points=1)] * 5]
    assert play(*full, "", "").players[1].points == 1
    refused("at most 5 moves", *full, correct("Ben", points=1))


def test_a_record_is_written_as_the_contract_shows_it():
    header = rulebook.decode_header(json.dumps(dearie_header(only("red"))))
    lines = record.write(header, [dearie.Pick(0)]).decode().splitlines()
    assert json.loads(lines[0]) == json.loads(json.dumps(dearie_header(only("red"))))
    assert lines[1:] == ['{"move": "pick", "apple": 0}']


def test_a_line_separator_in_a_name_does_not_end_the_line():
    line = json.dumps(rotten_header() | {"players": ["Ana", "B\u2028en"]}, ensure_ascii=False)
    assert play(line).players[1].name == "B\u2028en"


def test_a_move_of_the_other_game_is_refused():
    with pytest.raises(Refused, match="another game"):
        rulebook.apply(play(dearie_header()), real_cards.Prompt(1))


def test_the_manuals_examples_replay_and_it_lists_every_move():
    manual = MANUAL.read_text("utf-8")
    examples = re.findall(r"```jsonl\n(.*?)```", manual, re.DOTALL)
    assert [read(example.encode()).players[1].points for example in examples] == [1, 3, 1]
    for kind in rulebook.Move.__args__:
        assert f"| `{kind.__struct_config__.tag}` |" in manual
