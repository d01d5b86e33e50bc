"""CSV and other tables, as people really save them."""

import pytest

from tests.support.decks import cards, places, read, read_with_options, warnings

DECK = [("Beware of ____.", 1), ("Name two.", 2), "a café, shut", "wasps"]
TABLES = {
    "typed": (
        "type,text,pick\nprompt,Beware of _.,\n"
        'black,Name two.,2\nwhite,"a café, shut",\nanswer,wasps'
    ),
    "spaced": (
        "Type, Text, Pick\nBrown, Beware of _., 1\n"
        'QUESTIONS, Name two., 2.0\nGreen, "a café, shut" \nResponse., wasps'
    ),
    "titled": (
        "Cards\n\nAnswers below;;\nCard Text;Card Type;Picks\n"
        "Beware of _.;brown;1\n;;\nName two.;brown;2\na café, shut;green;\nwasps;green;-"
    ),
    "declared": (
        "sep=|\ntype|text|pick\nprompt|Beware of _.\n"
        "prompt|Name two.|2\nanswer|a café, shut\nanswer|wasps"
    ),
    "side by side": (
        "Black Cards\tPick\tWhite cards\nBeware of _.\t1\ta café, shut\nName two.\t2\twasps"
    ),
    "indexed": (
        ',prompts,pick,answers\n0,Beware of _.,1,"a café, shut"\n1,Name two.,2,\n2,,,wasps'
    ),
    "no header": 'Beware of _.\nName two.,2\n"a café, shut",\nwasps',
    "no header, tabs": "Beware of _.\t1\nName two.\t2\na café, shut\nwasps",
    "no header, typed": (
        "prompt;Beware of _.\nprompt;Name two.;2\nanswer;a café, shut\nanswer;wasps"
    ),
    "stacked": 'Prompts,Pick\nBeware of _.\nName two.,2\n\nAnswers\n"a café, shut"\nwasps',
    "pasted twice": (
        "type;text;pick\nprompt;Beware of _.\nprompt;Name two.;2\n"
        "type;text;pick\nanswer;a café, shut\nanswer;wasps"
    ),
    "annotated": (
        "Prompt Cards (one blank or two);Special;Response Cards\n"
        "Beware of _.;;a café, shut\nName two.;PICK 2;wasps"
    ),
    "marked": "Beware of _.\nName two. [[2]]\na café, shut\nwasps",
    "fenced": "```csv\ntext;pick\nBeware of _.\nName two.;2\na café, shut\nwasps\n```\n",
}


@pytest.mark.parametrize("shape", TABLES)
def test_every_shape_of_table(shape):
    reading = read("d.csv", TABLES[shape])
    assert (cards(reading), reading.skipped) == (DECK, ())


def test_a_spreadsheet_saved_as_text_is_still_a_table():
    assert cards(read("d.txt", TABLES["no header, tabs"].encode("utf-16"))) == DECK


def test_one_column_takes_its_kind_from_its_header_and_keeps_its_commas():
    assert cards(read("d.csv", "Our deck\nAnswers\nIs it soup?\na goose, used")) == [
        "Is it soup?",
        "a goose, used",
    ]


@pytest.mark.parametrize(
    "row",
    [
        "answer,a goose, used",
        "answer,a goose, used, twice",
        "answer,10,000",
        'answer,"never closed',
        'prompt,"Bring _," she said',
        "joker,a goose",
        "answer,",
        "answer," + "x" * 200_000,
    ],
    ids=lambda row: row[:30],
)
def test_a_row_that_cannot_be_read_whole_costs_only_itself(row):
    reading = read("d.csv", f'type,text,pick\nanswer,"two\nlines"\n{row}\nanswer,x\nanswer,"y, z"')
    assert (cards(reading), places(reading)) == (["two\nlines", "x", "y, z"], ["d.csv:4"])


def test_a_first_card_that_is_also_a_label_is_no_header():
    assert cards(read("d.csv", "answer,green\nanswer,wasps")) == ["green", "wasps"]
    assert cards(read("d.csv", "Answers,Answers\nowls,wasps")) == ["owls", "wasps"]


def test_headings_in_a_column_that_the_host_named_are_still_headings():
    text = "[prompts]\nSing.\n[answers]\nowls"
    found, _ = read_with_options("d.csv", text, columns=("prompt",), header_rows=0)
    assert found == [("Sing.", 1), "owls"]


def test_a_vague_heading_is_the_pick_only_over_numbers():
    reading = read("d.csv", "Question,Field\nWhy?,Biology")
    assert cards(reading) == [("Why?", 1)] and '"Field"' in warnings(reading)[0]
    text = "type,text,special\nprompt,_ or _?,PICK 2\nanswer,owls,new"
    assert cards(read("d.csv", text)) == [("____ or ____?", 2), "owls"]
    assert cards(read("d.json", '{"white": [{"text": "x", "special": false}]}')) == ["x"]


@pytest.mark.parametrize(
    "text",
    [
        "prompts,set,answers,set\nWhy?,A,wasps,B",
        "set,prompts,set,answers\nA,Why?,B,wasps",
        "set,prompts,pick,set,answers\nA,Why?,1,B,wasps",
    ],
)
def test_lists_side_by_side_each_keep_their_own_pack(text):
    reading = read("d.csv", text)
    assert [(pack.name, pack.answers) for pack in reading.packs] == [("A", ()), ("B", ("wasps",))]


def test_tabs_need_no_quoting():
    assert cards(read("d.tsv", 'type\ttext\nanswer\t"Hi," I said')) == ['"Hi," I said']


def test_text_outside_the_cards_is_reported():
    reading = read("d.csv", "Our deck\n,type,text,by\nnew!,answer,wasps,Ana")
    assert cards(reading) == ["wasps"]
    assert warnings(reading) == [
        'd.csv:1: above the header, so not read: "Our deck"',
        'd.csv:2: columns not read: "by"',
        'd.csv:3: under no heading, so not read: "new!"',
    ]


def test_a_card_in_two_packs_stays_in_each():
    reading = read("d.csv", "answers,pack\nwasps,A\nWasps.,B\nwasps,B\nowls,")
    assert {pack.name: pack.answers for pack in reading.packs} == {
        "A": ("wasps",),
        "B": ("Wasps.",),
        "d": ("owls",),
    }
    assert places(reading) == ["d.csv:4"]


def test_two_pack_columns_together_do_not_split_a_row_between_packs():
    [pack] = read("d.csv", "pack,set,prompts,answers\nA,B,Why?,wasps").packs
    assert (pack.name, len(pack.prompts), pack.answers) == ("A", 1, ("wasps",))
