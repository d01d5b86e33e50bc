"""Files that write their blanks with something other than underscores."""

import pytest

from appledial.errors import Refused
from tests.support.decks import cards, read, read_with_options


@pytest.mark.parametrize(
    ("mark", "written"),
    [
        ("…", "I swapped ... for …."),
        ("...", "I swapped …… for ...."),
        ("…", "I swapped ........ for &hellip;."),
        ("%s", "I swapped %s for %s."),
        ("{}", "I swapped {0} for {1}."),
        ("<blank>", "I swapped [BLANK] for <blank>."),
        ("*", "I swapped *** for *."),
        ("a", "I swapped a for a."),
        ("$(x)", "I swapped $(x) for $(x)."),
    ],
)
def test_the_named_mark_is_a_blank(mark, written):
    assert read_with_options("d.txt", written, blank=mark) == (
        [("I swapped ____ for ____.", 2)],
        [],
    )


def test_marks_side_by_side_stay_two_blanks():
    assert read_with_options("d.txt", "{}{}!", blank="{}")[0] == [("____ ____!", 2)]


@pytest.mark.parametrize("mark", ["…", "...", "%s", "{}", "[blank]", "BLANK", "-----"])
@pytest.mark.parametrize("name", ["d.txt", "questions.csv", "Snow White.txt"])
def test_a_mark_in_most_cards_is_never_passed_over(name, mark):
    lines = [f"I fear {mark}", f"Why {mark} here", "Sing"]
    with pytest.raises(Refused, match="--blank"):
        read(name, "\n".join(lines))
    found, questions = read_with_options(name, "\n".join(lines), blank="_", kind="prompt")
    assert (found, questions) == ([(line, 1) for line in lines], [])


@pytest.mark.parametrize("blank", [None, "…"])
def test_answers_keep_their_dots(blank):
    text = "wait…\nand then…"
    kept = (["wait…", "and then…"], [])
    assert read_with_options("answers.txt", text, blank=blank) == kept
    assert read_with_options("d.txt", text, blank=blank, kind="answer") == kept
    assert read_with_options("d.txt", f"[answers]\n{text}", blank=blank) == kept


def test_beside_our_own_blanks_dots_are_text():
    reading = read("d.txt", "[prompts]\nWell… ___?\nAnd then…\nSo…")
    assert (cards(reading)[0], reading.warnings) == (("Well… ____?", 1), ())


def test_a_mark_in_the_prompts_alone_is_asked_about_but_stops_nothing():
    text = "[prompts]\nI fear …\n[answers]\nowls\nwait…"
    assert read_with_options("d.txt", text) == ([("I fear …", 1), "owls", "wait…"], ["blank"])
    assert read_with_options("d.txt", text, blank="…") == (
        [("I fear ____", 1), "owls", "wait…"],
        [],
    )


@pytest.mark.parametrize("mark", ["", " ", "x" * 21])
def test_a_mark_must_be_a_mark(mark):
    with pytest.raises(Refused, match="1 to 20 characters"):
        read_with_options("d.txt", "owls", blank=mark)
