"""Type columns in a sheet's own words."""

import pytest

from appledial.errors import Refused
from tests.support.decks import cards, read, read_with_options, warnings, workbook

DECK = [("I fear ____.", 1), ("Sing.", 1), "Is it soup?", "owls"]


def table(prompt, answer, blank="_"):
    rows = [(answer, "Is it soup?"), (prompt, f"I fear {blank}."), (prompt.upper(), "Sing.")]
    return "type,text\n" + "".join(f"{word},{text}\n" for word, text in [*rows, (answer, "owls")])


@pytest.mark.parametrize(
    "words", [("Setup", "Punchline"), ("0", "1"), ("1", "0"), ("a", "b"), ("Vraag", "Antwoord")]
)
def test_the_word_whose_cards_have_the_blanks_marks_the_prompts(words):
    reading = read("d.csv", table(*words))
    assert cards(reading) == DECK
    assert f'the type "{words[0]}" marks prompts' in warnings(reading)[0]


def test_the_hosts_mark_counts_as_a_blank():
    assert read_with_options("d.csv", table("X", "Y", "%s"), blank="%s") == (DECK, [])


@pytest.mark.parametrize(
    "text",
    [
        table("Setup", "Punchline", "geese"),
        table("Setup", "Punchline") + "Punchline,a ___ b",
        table("Setup", "Punchline") + "Rule,Drink.",
        "type,text\nSetup,Sing.\nPunchline,-_-\n" + "".join(f"Punchline,x{n}\n" for n in range(9)),
    ],
    ids=["no blanks", "blanks in both", "three words", "a stray underscore"],
)
def test_words_that_the_cards_do_not_explain_are_named(text):
    with pytest.raises(Refused, match=r'(?s)(?=.*"Setup")(?=.*"Punchline").*--type'):
        read("d.csv", text)


def test_the_hosts_word_outweighs_the_blanks():
    types = {"SETUP": "answer", "punchline": "prompt", "Rule": "ignore"}
    found = read_with_options("d.csv", table("Setup", "Punchline") + "Rule,Drink.", types=types)
    assert found == ([("Is it soup?", 1), ("owls", 1), "I fear _.", "Sing."], [])


def test_a_strange_word_among_ours_is_skipped_and_asked_about():
    assert read_with_options("d.csv", table("Question", "Punchline")) == (DECK[:2], ["table"])


def test_each_sheet_is_told_by_its_own_cards():
    sheets = {
        "One": [["type", "text"], [0, "I fear _."], [1, "Is it soup?"]],
        "Two": [["type", "text"], [1, "Eat _."], [0, "owls"]],
    }
    assert cards(read("d.xlsx", workbook(sheets))) == [DECK[0], ("Eat ____.", 1), *DECK[2:]]
