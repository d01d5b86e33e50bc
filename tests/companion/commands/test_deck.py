import json
import re
import shlex

import pytest
from click.testing import CliRunner

from appledial.commands.deck import deck
from appledial.decks.translated import card_in
from appledial.errors import Refused
from appledial_languages import language
from tests.support.decks import DECKS, FIELD_CASES, cards, field_case, read, workbook


def run(*arguments, charset="utf-8"):
    return CliRunner(charset).invoke(deck, list(map(str, arguments)), catch_exceptions=False)


def checked(*arguments):
    return json.loads(run("check", "--json", *arguments).stdout)


@pytest.fixture
def two_packs(tmp_path):
    path = tmp_path / "d.csv"
    path.write_text("answers,pack\nwasps,Bugs\ngeese,Birds\nWasps.,Birds\nгусь,Birds\n", "utf-8")
    return path


def test_json_has_the_promised_shape():
    found = checked(DECKS / "deck-compact.json")
    stated = json.loads((DECKS / "expected.json").read_bytes())
    assert {key: found[key] for key in stated} == stated
    assert found["skipped"] == [
        {"where": "deck-compact.json:black[4]", "why": "three blanks; the game takes one or two"}
    ]
    assert found["warnings"] == ["too few prompts to play: 4", "too few answers to play: 4"]


@pytest.mark.parametrize("case", FIELD_CASES)
def test_decks_as_people_publish_them(case):
    files, stated = field_case(case)
    flags = stated.pop("flags", [])
    if "refused" in stated:
        with pytest.raises(Refused, match=stated["refused"]):
            checked(*files, *flags)
    else:
        found = checked(*files, *flags)
        assert {key: found[key] for key in stated} == stated


TITLES = [[f"Title line {number}"] for number in range(40)]
SETUPS = [["Setup", "By"], ["I fear _.", "Ana"], ["Why?", "Ben"]]
JOKES = [["By", "Joke"], ["Ana", "cold tea"], ["Ana", "a wet dog"]]
BOTH = "Nr;Vraag;Antwoord\n1;I fear _.;cold tea\n2;Why?;a wet dog\n"
HINTED = {
    "columns.csv": BOTH,
    "titles.csv": "Who wrote these?\n" + "Title\n" * 7 + BOTH,
    "padded-titles.csv": "Title;;\n" * 40 + BOTH,
    "known-header.csv": "Title\n" * 40 + BOTH.replace("Vraag;Antwoord", "prompts;answers"),
    "no-header.csv": "I fear _.;cold tea\nWhy?;a wet dog\n",
    "own-header.csv": "Soort,Kaart\nF,I fear _.\nF,Why?\nX,cold tea\nX,a wet dog\n",
    "words.csv": "type,text\nF 1,I fear _.\nF 2,Why?\nX,cold tea\nX,a wet dog\n",
    "dots.txt": "[prompts]\nI fear ….\nWhy?\n[answers]\ncold tea\na wet dog",
    "bullets.txt": "[prompts]\n- I fear _.\n- Why?\n[answers]\n7. cold tea\n3. a wet dog",
    "sheets.xlsx": workbook({"Ana's $setups": TITLES + SETUPS, "Jokes=fun": JOKES}),
    "notes.xlsx": workbook({"Prompts": [["I fear _."], ["Why?"]], "Jokes": JOKES}),
}


@pytest.mark.parametrize("name", HINTED)
def test_following_the_hints_reads_the_file(tmp_path, name):
    content = HINTED[name]
    (path := tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    try:
        said = run("check", path).stdout
    except Refused as refusal:
        said = str(refusal)
    hints = re.findall(r"(?:For example|If it does|numbers off), add: (.*)", said)
    found = checked(path, *shlex.split(" ".join(hints)))
    assert hints and not found["skipped"]
    assert [card["text"] for card in found["prompts"]] == ["I fear ____.", "Why?"]
    assert found["answers"] == ["cold tea", "a wet dog"]


def test_a_sheet_can_be_left_out():
    [path], _ = field_case("two-sheets")
    found = checked(path, "--columns", "prompt", "--skip-sheet", "PUNCHLINES")
    assert (len(found["prompts"]), found["answers"]) == (2, [])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--skip-sheet Jokes", 'called "jokes". Sheets here: Setups, Punchlines'),
        ("--skip-sheet Setups --skip-sheet Punchlines", "has no cards"),
        ("--header-rows Setups=2", "no --columns"),
        ("--header-rows -1", "header rows must be 0, 1, 2 or more"),
        ("--type Setup", "as in --type Setup=prompt"),
    ],
)
def test_a_slip_in_the_flags_is_named(flags, cause):
    [path], _ = field_case("two-sheets")
    with pytest.raises(Refused, match=cause):
        checked(path, *flags.split())


def test_flags_say_which_column_is_which():
    [path], _ = field_case("unknown-header")
    with pytest.raises(Refused, match=r'(?s)"things/nouns", "note", "box".*--columns'):
        checked(path)
    things = ["A Rusty Gate", "A Damp Sock", "Nine Wasps", "A Tin Whistle"]
    assert checked(path, "--columns", "answers")["answers"] == things
    assert checked(path, "--columns", "white,ignore", "--header-rows", 2)["answers"] == things[1:]
    found = checked(path, "--columns", "ignore,prompt", "--header-rows", 0)
    assert [card["text"] for card in found["prompts"][:2]] == ["note", "Loud, and proud of it."]
    with pytest.raises(Refused, match='cannot hold "joke"'):
        checked(path, "--columns", "joke")


def test_flags_say_which_file_is_which(tmp_path):
    (one := tmp_path / "white.txt").write_text("Sing.")
    (two := tmp_path / "2.txt").write_text("Why?")
    assert "--prompts FILE" in run("check", two).stdout
    found = checked("--prompts", one, "--answers", two)
    assert (found["prompts"], found["answers"]) == ([{"text": "Sing.", "blanks": 1}], ["Why?"])
    assert found["guessed"] == 0


def test_with_no_file_it_checks_the_built_in_deck():
    output = run("check").stdout
    assert "Everyday (model-written)" in output
    assert output.endswith("Enough for up to 12 players.\n")


def test_files_are_one_deck_and_repeats_across_them_are_listed():
    found = checked(DECKS / "deck-clean.csv", DECKS / "deck-many.json5")
    assert (len(found["prompts"]), len(found["answers"]), len(found["skipped"])) == (4, 4, 8)
    assert found["skipped"][0]["why"].startswith("a repeat of deck-clean.csv:2")


@pytest.mark.parametrize(("prompts", "answers", "short"), [(6, 32, 0), (5, 32, 1), (5, 31, 2)])
def test_the_smallest_playable_deck(tmp_path, prompts, answers, short):
    path = tmp_path / "d.txt"
    lines = [f"{n} __" for n in range(prompts)] + [f"{n} geese" for n in range(answers)]
    path.write_text("\n".join(lines))
    assert len(checked(path)["warnings"]) == short
    assert ("Enough for up to 2 players" in run("check", path).stdout) == (not short)


def test_choosing_packs(two_packs):
    assert checked(two_packs)["answers"] == ["wasps", "geese", "гусь"]
    assert checked(two_packs, "--pack", "birds")["answers"] == ["geese", "Wasps.", "гусь"]
    assert checked(two_packs, "--pack", "bu")["packs"] == [
        {"name": "Bugs", "prompts": 0, "answers": 1}
    ]
    for name, problem in (("b", "several packs"), ("fish", "not a pack here")):
        with pytest.raises(Refused, match=f"{problem}. Choose from: Bugs, Birds"):
            run("check", two_packs, "--pack", name)


def test_the_family_pack_is_given_card_for_card_in_another_language():
    english = checked("--pack", "Family")
    german = checked("--pack", "Family", "--language", "de")
    assert german["answers"] == [card_in(language("de"), text) for text in english["answers"]]
    assert german["answers"] != english["answers"] and german["packs"] == english["packs"]
    for translated, original in zip(german["prompts"], english["prompts"], strict=True):
        assert translated["text"] != original["text"]
        assert translated["blanks"] == original["blanks"]
    exported = run("export", "--pack", "Family", "--language", "de").stdout
    assert german["answers"][0] in exported


def test_an_unknown_language_is_refused_with_the_codes():
    with pytest.raises(Refused, match=r'"xx" is not a language here. Choose from: en, .*de'):
        run("check", "--language", "xx")


def test_a_narrow_terminal_gets_the_report_all_the_same(tmp_path):
    path = tmp_path / "d.txt"
    path.write_bytes("гусь\nГусь".encode("cp1251"))
    output = run("check", path, "--encoding", "cp1251", charset="cp1252").stdout
    assert 'd.txt:2: a repeat of d.txt:1: "????"' in output


def test_export_keeps_the_cards_and_the_report_apart(two_packs):
    result = run("export", two_packs)
    assert cards(read("e.csv", result.stdout_bytes)) == ["wasps", "geese", "гусь"]
    assert "a repeat" in result.stderr


def test_export_never_replaces_a_file(two_packs, tmp_path):
    run("export", two_packs, "--pack", "Bugs", "-o", tmp_path / "e.csv")
    with pytest.raises(Refused, match="already exists"):
        run("export", two_packs, "-o", tmp_path / "e.csv")
    assert cards(read("e.csv", (tmp_path / "e.csv").read_bytes())) == ["wasps"]


def test_missing_files_and_folders_are_refused(tmp_path):
    with pytest.raises(Refused, match="Cannot read"):
        run("check", tmp_path / "none.txt")
    with pytest.raises(Refused, match="Cannot write"):
        run("export", "-o", tmp_path / "none" / "e.csv")


def test_questions_are_listed_in_the_order_of_their_files(tmp_path):
    paths = [tmp_path / "first.txt", tmp_path / "second.txt"]
    for path in paths:
        path.write_text("[answers]\n- wasps\n- geese\n- bees\nmoths\n")
    warnings = checked(*paths)["warnings"]
    asked_about = [warning.split(":")[0] for warning in warnings if "--bullets" in warning]
    assert asked_about == ["first.txt", "second.txt"]
