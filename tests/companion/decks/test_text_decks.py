"""Lists of cards in plain text, as people really save them."""

import pytest

from appledial.errors import Refused
from tests.support.decks import cards, read, warnings


@pytest.mark.parametrize(
    ("prompts", "answers"),
    [
        ("[prompts]", "[answers]"),
        (" [ Brown Cards ] ", "[GREEN APPLES]"),
        ("Questions:", "# Answers"),
        ("Prompts", "Answers"),
    ],
)
def test_headings_say_which_is_which(prompts, answers):
    reading = read("d.txt", f"{prompts}\nSing.\n\n{answers}\nIs it soup?\n[sigh]\n#1\\nfan")
    assert cards(reading) == [("Sing.", 1), "Is it soup?", "[sigh]", "#1\nfan"]
    assert warnings(reading) == ['d.txt:6: read as a card, not a heading: "[sigh]"']


def test_without_headings_the_doubtful_are_named():
    reading = read("d.txt", "A ___.\nB ___.\nWhy?\nSing.")
    assert cards(reading) == [("A ____.", 1), ("B ____.", 1), ("Why?", 1), "Sing."]
    assert warnings(reading) == [
        'd.txt:3: read as a prompt by its "?" alone: "Why?"',
        'd.txt:4: read as an answer, among prompts: "Sing."',
    ]
    assert read("d.txt", "A ___.\nwasps\ngeese").warnings == ()


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        *((name, "prompt") for name in ("black.txt", "BlackCards2.csv", "party questions (1).txt")),
        *((name, "answer") for name in ("cah_white_de.txt", "Green Apples.csv", "my_whites.tsv")),
        *((name, None) for name in ("Snow White.txt", "questions and answers.txt", "white/d.txt")),
    ],
)
def test_a_file_named_for_one_kind_holds_it(name, kind):
    reading = read(name, "Sing.\nWhy?")
    stated = {"prompt": [("Sing.", 1), ("Why?", 1)], "answer": ["Sing.", "Why?"]}
    assert cards(reading) == stated.get(kind, [("Why?", 1), "Sing."])
    assert bool(reading.warnings) == (kind is None)


def test_a_files_name_yields_to_a_heading_or_a_type_and_is_doubted_if_the_cards_disagree():
    assert cards(read("black.txt", "Sing.\n[answers]\nwasps")) == [("Sing.", 1), "wasps"]
    assert cards(read("black.csv", "type,text\n,Sing.\nA,wasps")) == [("Sing.", 1), "wasps"]
    assert cards(read("black.json", '["Sing."]')) == [("Sing.", 1)]
    for name, text in (("white.txt", "wasps\nA __"), ("devblack.txt", "A __\nSing.\nB?\nC?\nD?")):
        assert warnings(read(name, text))[0].startswith(f"{name}:2: read as")


@pytest.mark.parametrize(
    ("name", "prompts", "answers"),
    [
        ("white_elephant.txt", 2, 200),
        ("Blackpool.txt", 30, 25),
        ("Family answers to everything.txt", 2, 2),
        ("questions & apples.txt", 1, 2),
    ],
)
def test_a_word_in_a_mixed_files_name_does_not_decide(name, prompts, answers):
    lines = [f"I like {n} ____." for n in range(prompts)] + [f"owl {n}" for n in range(answers)]
    [pack] = read(name, "\n".join(lines)).packs
    assert (len(pack.prompts), len(pack.answers)) == (prompts, answers)


@pytest.mark.parametrize("line", ["#answers", "[White Cards (460)]", "# White cards (460)"])
def test_a_heading_may_be_cramped_or_carry_a_note(line):
    assert cards(read("d.txt", f"[prompts]\nSing.\n{line}\n#black")) == [("Sing.", 1), "#black"]


@pytest.mark.parametrize("line", ["White Cards", "[Antwoorden]"])
def test_what_may_have_been_meant_for_a_heading_is_pointed_out(line):
    reading = read("d.txt", f"[prompts]\nSing.\n{line}\nbees")
    assert warnings(reading) == [f'd.txt:3: read as a card, not a heading: "{line}"']


def test_comments_under_a_header_are_not_cards_unless_they_have_a_type():
    text = "prompts,answers\n# base set\n#\xa0more, later\nWhy?,bees"
    assert cards(read("d.csv", text)) == [("Why?", 1), "bees"]
    assert cards(read("d.csv", "text,type\n# base set\n# of goats,answer")) == ["# of goats"]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_comments_are_not_cards_and_the_first_is_named(name):
    reading = read(name, "# Ours, by Ana\n##\n#1 fan\n  # More\nwasps")
    assert (cards(reading), len(reading.warnings)) == (["#1 fan", "wasps"], 1)
    assert warnings(reading)[0].startswith(f"{name}:1: comments are not read")


def test_quotation_marks_round_every_line_come_off():
    text = '# Ours\n[answers]\n"a ""free"" lunch",\n"a \\"gift\\"",\n“owls” \n`wasps`\n»Igel«'
    assert cards(read("d.txt", text)) == ['a "free" lunch', 'a "gift"', "owls", "wasps", "Igel"]


def test_another_games_blank_is_pointed_out():
    assert warnings(read("d.txt", "[prompts]\nI fear %s.\n100%s of ___\n[answers]\n{}")) == [
        'd.txt:2: "%s" is text; write a blank as ____'
    ]


@pytest.mark.parametrize("pick", ["(Pick 2)", "[PICK 2]", "[[2]]", "(Draw 1, Pick 2):"])
def test_a_pick_may_open_the_first_card(pick):
    reading = read("d.txt", f"{pick} Name two.\nowls")
    assert (cards(reading), reading.warnings) == ([("Name two.", 2), "owls"], ())


def test_a_title_above_the_first_heading_is_reported():
    assert '"Our deck"' in warnings(read("d.txt", "Our deck\n[answers]\nwasps"))[0]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_cards_that_look_like_a_header_or_columns_stay_cards(name):
    lines = ["wasps", "green", "10,000 bees", "a goose, used", "black; blue", "owls", "Answers"]
    assert cards(read(name, "\n".join(lines))) == lines


def test_prose_in_a_text_deck_is_no_header():
    lines = ["wasps", "questions, answers", "{sigh}"]
    assert cards(read("d.txt", "\n".join(lines))) == lines


def test_a_stray_byte_late_in_a_long_file_is_noticed():
    data = b"a\n" + ("é" * 500 + "\n").encode() * 500
    assert read("d.txt", data).warnings == ()
    assert warnings(read("d.txt", data + b"caf\xe9"))[0].startswith("d.txt:2: not UTF-8")
    with pytest.raises(Refused, match=r"d\.txt:502: this is not utf-8"):
        read("d.txt", data + b"caf\xe9", "utf-8")
