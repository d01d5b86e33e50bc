"""Workbooks, as people really save them."""

import datetime

import pytest

from appledial.decks.questions import Layout
from appledial.errors import Refused
from tests.support.decks import (
    SHEET,
    cards,
    edited,
    parts_of,
    places,
    raw_workbook,
    read,
    read_with_options,
    warnings,
    workbook,
    zipped,
)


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
    assert [warning.split(": ")[0] for warning in warnings(reading)] == [
        "d.xlsx:Old",
        "d.xlsx:Read me",
    ]


def test_the_hosts_columns_are_for_the_sheet_that_needs_them():
    data = workbook({"Prompts": [["Sing."]], "Answers": [["Notiz", "Wort"], ["alt", "Igel"]]})
    with pytest.raises(Refused, match=r'd\.xlsx:Answers:1: .*"Notiz", "Wort"'):
        read("d.xlsx", data)
    assert read_with_options("d.xlsx", data, columns=("ignore", "text")) == (
        [("Sing.", 1), "Igel"],
        [],
    )


SETUPS = [["Setup", "By"], ["I fear _.", "Ana"]]
FEAR = ("I fear ____.", 1)


@pytest.mark.parametrize(
    "other", [[["Punchline", "By"], ["cold tea", "Cy"]], [["Punchline"], ["cold tea"]]]
)
def test_an_answer_about_one_sheet_is_not_forced_on_another(other):
    data = workbook({"Setups": SETUPS, "Jokes": other})
    columns = ("prompt", "ignore")
    with pytest.raises(Refused, match=r"d\.xlsx:Jokes: .*another sheet"):
        read_with_options("d.xlsx", data, columns=columns)
    for layout, found in ((Layout(("answer",)), ["cold tea"]), (Layout(left_out=True), [])):
        sheets = {"jokes": layout}
        assert read_with_options("d.xlsx", data, columns=columns, sheets=sheets) == (
            [FEAR, *found],
            [],
        )


def test_sheets_with_the_same_header_share_an_answer_whatever_is_above_it():
    data = workbook({"A": SETUPS, "B": [["More"], ["SETUP", "by"], ["Why?", "Cy"]]})
    for options in ({"columns": ("prompt",)}, {"sheets": {"a": Layout(("prompt",))}}):
        assert read_with_options("d.xlsx", data, **options) == ([FEAR, ("Why?", 1)], [])


def test_a_shared_answer_that_the_cards_contradict_is_asked_about():
    data = workbook({"A": SETUPS, "B": [SETUPS[0], ["cold tea", "Cy"]]})
    assert read_with_options("d.xlsx", data, columns=("prompt",))[1] == ["table"]


def test_a_sheet_taken_for_notes_is_asked_about_and_can_be_read():
    data = workbook({"Prompts": [["Sing."]], "Jokes": [["owls"]]})
    assert read_with_options("d.xlsx", data) == ([("Sing.", 1)], ["table"])
    sheets = {"jokes": Layout(("answer",), 0)}
    assert read_with_options("d.xlsx", data, sheets=sheets) == ([("Sing.", 1), "owls"], [])


def test_sheets_that_are_bare_lists_are_each_asked_about():
    data = workbook({"Setups": [["Sing."]], "Jokes": [["owls"]]})
    assert read_with_options("d.xlsx", data)[1] == ["table", "table"]


def test_a_damaged_workbook_is_refused_in_our_own_words():
    broken = edited(workbook({"S": [["wasps"]]}), SHEET, "</row>", "</wor>")
    for data in (broken, b"PK\x03\x04 cut short", zipped({"a.txt": "owls"})):
        with pytest.raises(Refused) as refusal:
            read("d.xlsx", data)
        assert str(refusal.value) == (
            "d.xlsx is damaged, or is not an xlsx workbook: its contents cannot be read. "
            "Save it again as xlsx or CSV."
        )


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
    assert "#DIV/0!" in str(reading.skipped[0].why)
    assert "no saved result" in str(reading.skipped[1].why)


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
