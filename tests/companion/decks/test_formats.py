"""Each format, as people really save it."""

import codecs
import datetime
import json

import pytest

from appledial.decks.draft import Told
from appledial.decks.reading import collect, sift
from appledial.errors import Refused
from tests.support.decks import (
    DECKS,
    SHEET,
    cards,
    edited,
    parts_of,
    raw_workbook,
    read,
    workbook,
    zipped,
)

SAMPLES = sorted(DECKS.glob("deck-*"))
DECK = [("Beware of ____.", 1), ("Name two.", 2), "a café, shut", "wasps"]


def expected(name):
    stated = json.loads((DECKS / name).read_bytes())
    return [*((card["text"], card["blanks"]) for card in stated["prompts"]), *stated["answers"]]


def places(reading):
    return [item.where for item in reading.skipped]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
@pytest.mark.parametrize("renamed", [None, "upload", "deck.txt"])
def test_every_sample_gives_the_same_cards_whatever_its_name(path, renamed):
    assert cards(read(renamed or path.name, path.read_bytes())) == expected("expected.json")


def test_the_awkward_sample():
    reading = read("awkward.json", (DECKS / "awkward.json").read_bytes())
    assert cards(reading) == expected("awkward.expected.json")
    assert len(reading.skipped) == 4


# Encodings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(encoding, end):
    reading = read("d.txt", f"wasps{end}café’s{end}".encode(encoding))
    assert cards(reading) == ["wasps", "café’s"]
    assert ["Windows-1252" in warning for warning in reading.warnings] == [True] * (
        encoding == "cp1252"
    )


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_big_endian_marks(encoding):
    assert cards(read("d.txt", "\ufeffcafé".encode(encoding))) == ["café"]


def test_the_warning_names_the_first_line_that_is_not_utf_8():
    assert read("d.txt", b"wasps\ncaf\xe9\nZo\xeb").warnings[0].startswith("d.txt:2: not UTF-8")


def test_a_named_encoding_overrides():
    assert cards(read("d.txt", "гусь".encode("cp1251"), "cp1251")) == ["гусь"]
    assert cards(read("d.txt", codecs.BOM_UTF8 + b"[prompts]\nHi", "utf-8")) == [("Hi", 1)]


@pytest.mark.parametrize(
    ("name", "content", "encoding", "cause"),
    [
        ("d.txt", b"ok\n\x81", None, "d.txt:2: this is not UTF-8 or Windows-1252"),
        ("d.txt", codecs.BOM_UTF8 + b"ok\ncaf\xe9", None, "d.txt:2: this is not utf-8"),
        ("d.txt", "ok\nno".encode("utf-16")[:-1], None, "d.txt:2: this is not utf-16"),
        ("d.txt", "".encode("utf-16"), None, "no cards"),
        ("d.txt", b"ok\n\xff", "utf-8", "d.txt:2: this is not utf-8"),
        ("d.txt", "wasps".encode("utf-16-le"), None, "UTF-16 with no byte-order mark"),
        *(("d.txt", b"ok", name, "not a text encoding") for name in ("x", "zlib", "punycode")),
        ("d.txt", b" \n\n", None, "d.txt has no cards"),
        ("d.json", b"", None, "no cards"),
        ("d.csv", b"type,text\n", None, "no cards"),
        ("d.csv", b"type,pick\nprompt,1\n", None, "no text column"),
        ("d.csv", b"Why ___?,wasps\nHow ___?,geese\n", None, "no header like"),
        ("d.csv", b"a goose, loud\nowls, wise\nwasps, cross\n", None, '"a goose", "loud"'),
        ("d.csv", b"Fragen;Antworten\nWer?;a\n;b\n;c\n;d\n", None, '"Fragen", "Antworten"'),
        ("d.txt", b'"a gate","loud"\n"a sock","damp"\n', None, '"a gate", "loud"'),
        ("d.csv", b"1,wasps\n2,geese\n", None, "columns apart"),
        ("d.csv", b"wasps,17\ngeese,18\nowls,2\n", None, "columns apart"),
        ("d.txt", b"Wort|Notiz\nIgel|alt\nQuark|neu\n", None, '"Wort", "Notiz"'),
        ("d.csv", b"text,black\nWhy?,true\nwasps,false\n", None, '"black" holds no cards'),
        ("d.json", b'[{"karte": "Igel"}]', None, 'columns apart: "karte"'),
        ("d.txt", b"# only\n# comments\n", None, "no cards in it. d.txt:1: comments"),
        ("d.txt", b"SQLite format 3\0", None, "an SQLite database"),
        ("d.txt", b"BEGIN;\nINSERT INTO cards VALUES ('a');", None, "database, written as SQL"),
        ("d.yml", b"white:\n- wasps", None, "is YAML"),
        ("d.js", b"export default ['wasps']", None, "source code"),
        ("d.xls", b"\xd0\xcf\x11\xe0....", None, "old Office file"),
        ("d.txt", b"{\\rtf1 wasps}", None, "rich text"),
        ("d.ods", b"PK\x03\x04", None, "cannot be read"),
        ("d.xlsx", b"PK\x03\x04 cut short", None, "damaged"),
        ("d.json", b'{"white": [\n"a"\n"b"]}', None, "d.json:3: this is not valid JSON"),
        ("d.json", b'{"white": ["a"', None, "cut short"),
        ("d.json", b'{"white": ["a"]} {}', None, "more text after"),
        ("d.json", b'{"white": ["a"], "white": ["b:"]}', None, "same key twice"),
        ("d.json", b'{"cats": 3}', None, "JSON, but not a deck"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, content, encoding, cause):
    with pytest.raises(Refused, match=cause):
        read(name, content, encoding)


# Text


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
    assert reading.warnings == ('d.txt:6: read as a card, not a heading: "[sigh]"',)


def test_without_headings_the_doubtful_are_named():
    reading = read("d.txt", "A ___.\nB ___.\nWhy?\nSing.")
    assert cards(reading) == [("A ____.", 1), ("B ____.", 1), ("Why?", 1), "Sing."]
    assert reading.warnings == (
        'd.txt:3: read as a prompt by its "?" alone: "Why?"',
        'd.txt:4: read as an answer, among prompts: "Sing."',
    )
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
        assert read(name, text).warnings[0].startswith(f"{name}:2: read as")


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


@pytest.mark.parametrize("line", ["White Cards", "[Antworten]"])
def test_what_may_have_been_meant_for_a_heading_is_pointed_out(line):
    reading = read("d.txt", f"[prompts]\nSing.\n{line}\nbees")
    assert reading.warnings == (f'd.txt:3: read as a card, not a heading: "{line}"',)


def test_comments_under_a_header_are_not_cards_unless_they_have_a_type():
    text = "prompts,answers\n# base set\n#\xa0more, later\nWhy?,bees"
    assert cards(read("d.csv", text)) == [("Why?", 1), "bees"]
    assert cards(read("d.csv", "text,type\n# base set\n# of goats,answer")) == ["# of goats"]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_comments_are_not_cards_and_the_first_is_named(name):
    reading = read(name, "# Ours, by Ana\n##\n#1 fan\n  # More\nwasps")
    assert (cards(reading), len(reading.warnings)) == (["#1 fan", "wasps"], 1)
    assert reading.warnings[0].startswith(f"{name}:1: comments are not read")


def test_quotation_marks_round_every_line_come_off():
    text = '# Ours\n[answers]\n"a ""free"" lunch",\n"a \\"gift\\"",\n“owls” \n`wasps`'
    assert cards(read("d.txt", text)) == ['a "free" lunch', 'a "gift"', "owls", "wasps"]


def test_another_games_blank_is_pointed_out():
    assert read("d.txt", "[prompts]\nI fear %s.\n100%s of ___\n[answers]\n{}").warnings == (
        'd.txt:2: "%s" is text; write a blank as ____',
    )


def test_a_title_above_the_first_heading_is_reported():
    assert '"Our deck"' in read("d.txt", "Our deck\n[answers]\nwasps").warnings[0]


@pytest.mark.parametrize("name", ["d.txt", "d.csv"])
def test_cards_that_look_like_a_header_or_columns_stay_cards(name):
    lines = ["wasps", "green", "10,000 bees", "a goose, used", "black; blue", "owls", "Answers"]
    assert cards(read(name, "\n".join(lines))) == lines


def test_prose_in_a_text_deck_is_no_header():
    lines = ["wasps", "questions, answers", "{sigh}"]
    assert cards(read("d.txt", "\n".join(lines))) == lines


# Tables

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


def test_a_vague_heading_is_the_pick_only_over_numbers():
    reading = read("d.csv", "Question,Field\nWhy?,Biology")
    assert cards(reading) == [("Why?", 1)] and '"Field"' in reading.warnings[0]
    text = "type,text,special\nprompt,_ or _?,PICK 2\nanswer,owls,new"
    assert cards(read("d.csv", text)) == [("____ or ____?", 2), "owls"]
    assert cards(read("d.json", '{"white": [{"text": "x", "special": false}]}')) == ["x"]


def test_lists_side_by_side_each_keep_their_own_pack():
    reading = read("d.csv", "prompts,set,answers,set\nWhy?,A,wasps,B")
    assert [(pack.name, pack.answers) for pack in reading.packs] == [("A", ()), ("B", ("wasps",))]


def test_tabs_need_no_quoting():
    assert cards(read("d.tsv", 'type\ttext\nanswer\t"Hi," I said')) == ['"Hi," I said']


def test_text_outside_the_cards_is_reported():
    reading = read("d.csv", "Our deck\n,type,text,by\nnew!,answer,wasps,Ana")
    assert cards(reading) == ["wasps"]
    assert reading.warnings == (
        'd.csv:1: above the header, so not read: "Our deck"',
        'd.csv:2: columns not read: "by"',
        'd.csv:3: under no heading, so not read: "new!"',
    )


def test_a_card_in_two_packs_stays_in_each():
    reading = read("d.csv", "answers,pack\nwasps,A\nWasps.,B\nwasps,B\nowls,")
    assert {pack.name: pack.answers for pack in reading.packs} == {
        "A": ("wasps",),
        "B": ("Wasps.",),
        "d": ("owls",),
    }
    assert places(reading) == ["d.csv:4"]


# Workbooks


def test_sheets_are_kinds_or_packs_and_the_rest_are_reported():
    def hide(book):
        book["Old"].sheet_state = "hidden"

    sheets = {
        "Read me": [["Type your cards on the other sheets."]],
        "Prompts": [["Sing."], ["Name two.", 2]],
        "Birds": [["Answers"], ["geese"]],
        "Old": [["Answers"], ["dodos"]],
        "Empty": [],
    }
    reading = read("d.xlsx", workbook(sheets, hide))
    assert cards(reading) == [("Sing.", 1), ("Name two.", 2), "geese"]
    assert [pack.name for pack in reading.packs] == ["d", "Birds"]
    assert [warning.split(": ")[0] for warning in reading.warnings] == [
        "d.xlsx:Old",
        "d.xlsx:Read me",
    ]


def test_the_hosts_columns_are_for_the_sheet_that_needs_them():
    data = workbook({"Prompts": [["Sing."]], "Answers": [["Notiz", "Wort"], ["alt", "Igel"]]})
    with pytest.raises(Refused, match=r'd\.xlsx:Answers:1: .*"Notiz", "Wort"'):
        read("d.xlsx", data)
    draft = collect("d.xlsx", data, told=Told(columns=("ignore", "text")))
    assert cards(sift(draft)) == [("Sing.", 1), "Igel"]


def test_cells_that_are_not_text_read_as_shown_or_are_skipped():
    def formats(book):
        for cell, code in (("A4", "0%"), ("A5", "#,##0"), ("A10", '"$"0.00')):
            book["S"][cell].number_format = code

    values = ["Answers", 1984, 0.1 + 0.2, 1.1, 10000, True]
    values += [datetime.date(2020, 1, 2), "=A2", "#NAME?", 5]
    reading = read("d.xlsx", workbook({"S": [[value] for value in values]}, formats))
    assert cards(reading) == ["1984", "0.3", "110%", "10,000", "TRUE"]
    assert places(reading) == [f"d.xlsx:{row}" for row in (7, 8, 9, 10)]


def test_the_spellings_of_other_writers():
    strings = (
        '<si><r><t xml:space="preserve">a </t></r><r><rPr><b/></rPr><t>bold</t></r>'
        '<rPh sb="0" eb="1"><t>aid</t></rPh></si>'
        "<si><t>two_x000D_\nlines _x005F_x0041_</t></si>"
    )
    sheet = (
        '<x:dimension ref="A1"/><x:sheetData>'
        '<x:row><x:c t="s"><x:v>0</x:v></x:c></x:row><x:row><x:c/><x:c t="s"><x:v>1</x:v></x:c>'
        '</x:row><x:row r="1048576"><x:c r="XFD1048576" t="str"><x:f>A1</x:f><x:v>far</x:v></x:c>'
        "</x:row></x:sheetData>"
    )
    reading = read("d.xlsx", raw_workbook(sheet, strings))
    assert cards(reading) == ["a bold", "two\nlines _x0041_", "far"]


def test_a_formula_reads_as_its_saved_result():
    results = ['t="str"><f>B1</f><v>wasps</v>', 't="str"><f>B2</f><v/>', "><f>1+1</f><v>2</v>"]
    results += ['t="e"><f>1/0</f><v>#DIV/0!</v>', "><f>B5</f>", ">"]
    reading = read("d.xlsx", raw_workbook("".join(f"<row><c {c}</c></row>" for c in results)))
    assert (cards(reading), places(reading)) == (["wasps", "2"], ["d.xlsx:4", "d.xlsx:5"])
    assert "#DIV/0!" in reading.skipped[0].why
    assert "no saved result" in reading.skipped[1].why


def test_a_date_in_a_regional_format_is_not_read_as_a_number():
    def percent(book):
        book["S"]["A2"].number_format = "0%"

    data = workbook({"S": [["wasps"], [43832]]}, percent)
    reading = read("d.xlsx", edited(data, "xl/styles.xml", 'numFmtId="9"', 'numFmtId="31"'))
    assert (cards(reading), places(reading)) == (["wasps"], ["d.xlsx:2"])


def test_a_strict_workbook():
    data, usual = workbook({"S": [["wasps"]]}), "schemas.openxmlformats.org/{}/2006"
    book = "xl/workbook.xml"
    for part, space in (
        (SHEET, "spreadsheetml"),
        (book, "spreadsheetml"),
        (book, "officeDocument"),
    ):
        data = edited(data, part, usual.format(space), f"purl.oclc.org/ooxml/{space}")
    assert cards(read("d.xlsx", data)) == ["wasps"]


def test_a_lost_sheet_is_not_passed_over():
    parts = parts_of(workbook({"Birds": [["geese"]], "Bugs": [["wasps"]]}))
    del parts[SHEET]
    with pytest.raises(Refused, match="a sheet is missing"):
        read("d.xlsx", zipped(parts))


# JSON

PACKS = {"a": {"name": "A", "white": [0, 1]}, "b": {"name": "B", "white": [1, 7, -1]}}


@pytest.mark.parametrize(
    "packs", [{"packs": PACKS}, {"packs": list(PACKS.values())}, {**PACKS, "order": ["a", "b"]}]
)
def test_packs_by_index_lose_no_card(packs):
    reading = read("d.json", json.dumps({"white": ["x", "y", "z"], **packs}))
    assert {pack.name: pack.answers for pack in reading.packs} == {
        "A": ("x", "y"),
        "B": ("y",),
        "d": ("z",),
    }
    assert reading.warnings == ('d.json:packs: "B" lists something that is not a card\'s index',)


def test_many_decks_calls():
    reading = read(
        "d.json5",
        """{name: 'N: "x"', /* a: b */ responses: ['x'], calls: [
            [['One ', {index: 0}], [{text: 'two '}, {index: 1}]],
            [[{}, {}]],
            [[{}, ' again ', {index: 0}]],
            [[{index: 1}, ' before ', {index: 0}]],
            [['odd ', 7]],
        ]}""",
    )
    assert cards(reading) == [("One ____\ntwo ____", 2), ("____ ____", 2), "x"]
    assert places(reading) == [f"d.json5:calls[{index}]" for index in (2, 3, 4)]


@pytest.mark.parametrize(
    "deck",
    [
        [{"definition": {"pack": {"name": "Shed"}, "white": ["x"]}}],
        {"name": "Shed", "cards": {"white": ["x"]}},
        {"cards": [{"cardType": "A", "text": "x", "expansion": "Shed"}]},
    ],
)
def test_wrapped_json_keeps_its_pack(deck):
    [pack] = read("d.json", json.dumps(deck)).packs
    assert (pack.name, pack.answers) == ("Shed", ("x",))


def test_cardcast_blanks_side_by_side_stay_two():
    assert cards(read("d.json", '{"calls": [{"text": ["", "", "!"]}]}')) == [("____ ____!", 2)]


def test_json_that_may_hold_unread_cards_is_reported():
    reading = read("d.json", '{"white": ["x"], "black": "Why?", "blue": ["y"], "by": "Ana"}')
    assert [warning.split('"')[1] for warning in reading.warnings] == ["black", "blue"]
