"""Lists with bullets and numbers, as word processors, chats and spreadsheets leave them."""

import json

import pytest

from tests.support.decks import cards, read, read_with_options, workbook

ANSWERS = ["cold tea", "99 red wasps", "-40 degrees", "1. FC Köln"]


@pytest.mark.parametrize("name", ["answers.txt", "answers"])
@pytest.mark.parametrize(
    "mark",
    [
        "- ",
        "* ",
        "• ",
        "  - ",
        "\u200b- ",
        "\x1b[32m- ",
        "•\t",
        "\uf0b7\t",
        "o\t",
        "–\xa0",
        "{}. ",
        "{})\t",
        "({}) ",
        "{}.\t",
    ],
)
def test_a_mark_on_every_card_comes_off(name, mark):
    text = "\n".join(mark.format(place) + card for place, card in enumerate(ANSWERS, 1))
    reading = read(name, text)
    assert (cards(reading), reading.warnings) == (ANSWERS, ())


@pytest.mark.parametrize(
    "numbers", [range(1, 13), [1, 2, 4, 5, 6], [1, 2, 3, 1, 2, 3], range(101, 110)], ids=str
)
def test_the_count_may_pass_nine_skip_or_start_again(numbers):
    text = "\n".join(f"{number:2}. owl {at}" for at, number in enumerate(numbers))
    assert cards(read("answers.txt", text)) == [f"owl {at}" for at in range(len(numbers))]


@pytest.mark.parametrize(
    "text",
    [
        "[prompts]\n1. Sing.\n2. (Pick 2) Two.\n[answers]\n1) owls\n2) bees",
        "[prompts]\n1. Sing.\n2. Two. (Pick 2)\n[answers]\n3. owls\n4. bees\n5.",
        "Questions\n1.\tSing.\n2.\t[[2]] Two.\nAnswers\n•\towls\n•\tbees",
        "[prompts]\nSing.\n(Pick 2) Two.\n[answers]\n- owls\n[answers]\nbees",
        '# Prompts\n- "Sing."\n- "Two. [[2]]"\n# Answers\n# Birds\n1. "owls"\n# Bugs\n* "bees"',
        "type,text,pick\nprompt,1. Sing.\nanswer,2. owls\nprompt,3. Two.,2\nanswer,4. bees",
        "prompts;pick;answers\n1. Sing.;;- owls\n2. Two.;2;- bees",
        "prompts,answers\nSing.,• owls\n(Pick 2) Two.,• bees",
        json.dumps({"black": ["Sing.", "[[2]] Two."], "white": ["1. owls", "2. bees"]}),
        workbook({"Prompts": [["1. Sing."], ["2. Two.", 2]], "Answers": [["• owls"], ["• bees"]]}),
    ],
    ids=range(10),
)
def test_each_list_of_a_file_has_its_own_marks(text):
    assert cards(read("d", text)) == [("Sing.", 1), ("Two.", 2), "owls", "bees"]


@pytest.mark.parametrize(
    "answers",
    [
        ["1. FC Köln", "- 40 degrees", "cold tea", "owls"],
        ["1.5 litres", "2.5 children", "3.14"],
        ["*sigh*", "*cough*"],
        ["-40 degrees", "-ish"],
    ],
)
def test_marks_that_belong_to_their_cards_stay(answers):
    reading = read("answers.txt", "\n".join(answers))
    assert (cards(reading), reading.warnings) == (answers, ())


def test_the_only_card_of_its_kind_or_pack_is_no_list():
    text = "type,text,pack\nprompt,1. FC _ won.,A\nanswer,- 40 degrees,B\nanswer,owls,A"
    assert set(cards(read("d.csv", text))) == {("1. FC ____ won.", 1), "- 40 degrees", "owls"}


@pytest.mark.parametrize(
    ("lines", "bare"),
    [
        (["Our cards", "- owls", "- bees"], ["Our cards", "owls", "bees"]),
        (["1. FC Köln", "3. Oktober", "1. Mai"], ["FC Köln", "Oktober", "Mai"]),
    ],
)
def test_the_host_is_asked_about_marks_that_may_be_either(lines, bare):
    text = "\n".join(lines)
    assert read_with_options("answers.txt", text) == (lines, ["bullets"])
    assert read_with_options("answers.txt", text, bullets="keep") == (lines, [])
    assert read_with_options("answers.txt", text, bullets="remove") == (bare, [])


def test_taking_marks_off_a_doubtful_list_spares_the_other_lists():
    text = "[prompts]\nSing.\n- Why?\n- How?\n[answers]\n1. FC Köln\nowls"
    found, _ = read_with_options("d.txt", text, bullets="remove")
    assert found == [("Sing.", 1), ("Why?", 1), ("How?", 1), "1. FC Köln", "owls"]
