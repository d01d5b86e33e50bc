import codecs
import csv
import io

import pytest

from appledial import spreadsheet
from appledial.decks.cards import BrownCard, Deck, mix
from appledial.decks.export import to_csv
from appledial.decks.reading import builtin, read_deck

FORMULAS = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " =1", "＝1", "'=1", "''-1"]


def cells(data):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@pytest.mark.parametrize("text", FORMULAS)
def test_no_cell_is_a_formula_and_the_guard_comes_off_again(text):
    [[cell]] = cells(spreadsheet.to_csv([[text]]))
    assert cell == "'" + text
    assert spreadsheet.unescape_formula(cell) == text


def test_numbers_and_ordinary_text_are_left_alone():
    row = [-3, "'tis", 'a "b", c\nd', "é=", ""]
    assert cells(spreadsheet.to_csv([row])) == [["-3", *row[1:]]]
    assert spreadsheet.unescape_formula("'tis") == "'tis"


def test_awkward_cards_read_back_the_same():
    deck = Deck(
        (BrownCard("Name two.", 2), BrownCard("=____\n\n____", 2), BrownCard("a_b?", 1)),
        ("=1+1", "'=2", "<i>", "&amp;", "a\\nb", "a;=1", "Why?", "__", "text", "[prompts]", '"'),
    )
    reading = read_deck("d.csv", to_csv(deck))
    assert (mix(reading.packs), reading.skipped, reading.warnings) == (deck, (), ())


@pytest.mark.parametrize("name", ["white.csv", "black.txt", "d.json", "d.xlsx", "d.sql", "d"])
def test_cards_that_look_like_a_files_own_marks_read_back_under_any_name(name):
    prompts = ["Two. (Pick 2)", "[[2]]", "是_。", "＿？", "my_cat ate ____", "# Why?", "a<u></u>"]
    answers = ("# 1 fan", '"Hi"', "Two. (Pick 2)", "a\n[prompts]\nb", "a\nCREATE TABLE b (", "_")
    deck = Deck(tuple(BrownCard(text, 1) for text in prompts), answers)
    reading = read_deck(name, to_csv(deck))
    assert (mix(reading.packs), reading.skipped, reading.warnings) == (deck, (), ())


def test_the_built_in_deck_reads_back_the_same():
    deck = mix(builtin())
    assert mix(read_deck("d.csv", to_csv(deck)).packs) == deck


@pytest.mark.parametrize(
    ("prompts", "answers"),
    [
        (["1. Why?", "2. How?"], ["- owls", "• bees"]),
        (["Sing."], ["1. FC Köln", "3. Oktober", "owls"]),
        ([], ["- 40 degrees"]),
        (["And then…", "So...", "(Pick 2) of what?"], ["owls"]),
    ],
)
def test_cards_that_look_like_a_list_or_another_games_blanks_read_back(prompts, answers):
    deck = Deck(tuple(BrownCard(text, 1) for text in prompts), tuple(answers))
    reading = read_deck("d.csv", to_csv(deck))
    assert (mix(reading.packs), reading.skipped, reading.warnings) == (deck, (), ())


def test_among_ordinary_cards_they_are_written_plainly():
    deck = Deck((BrownCard("So… ____", 1),), ("1. FC Köln", "owls"))
    assert [row[0] for row in cells(to_csv(deck))[1:]] == ["So… ____", "1. FC Köln", "owls"]
