"""Every limit refuses by name. How quickly is a matter for measurement, not for tests."""

import json
import zipfile

import pytest

from appledial.errors import Refused
from tests.support.decks import cards, edited, parts_of, raw_workbook, read, workbook, zipped

MB = 2**20
ROW = '<row><c t="s"><v>0</v></c></row>'
LAUGHS = '<!DOCTYPE x [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><x>&b;</x>'
SHEET_ENTRY = '<sheet name="S" sheetId="1" r:id="rId1"/>'


def with_sheets(count):
    """Each of them names the same part."""
    data = raw_workbook("<row/>" * 10_000)
    return edited(data, "xl/workbook.xml", "</sheets>", SHEET_ENTRY * count + "</sheets>")


OVER = {
    "limit is 8 MB": ("d.txt", lambda: bytes(8 * MB + 1)),
    "too many lines": ("d.txt", lambda: "\n" * 1_100_001),
    "txt has too many cards": ("d.txt", lambda: "a\n" * 100_001),
    "csv has too many cards": ("d.csv", lambda: "prompts,answers\n" + "a,b\n" * 50_001),
    "json has too many cards": ("d.json", lambda: json.dumps({"white": ["a"] * 100_001})),
    # A sheet with no workbook round it: were the rows not counted first, it would be "damaged".
    "xlsx has too many cards": ("d.xlsx", lambda: zipped({"sheet.xml": ROW * 100_031})),
    "too many tags and entities": ("d.txt", lambda: ("<i>" * 1000 + "\n") * 501),
    "too many cells": ("d.csv", lambda: "type,text\n" + ("a" + "," * 20_000 + "\n") * 101),
    "unclosed quotes": ("d.csv", lambda: "type,text\n" + ('a,"b\n' + "c\n" * 2 + 'a,"b"\n') * 1001),
    "csv has too many packs": (
        "d.csv",
        lambda: "text,pack\n" + "".join(f"a,p{n}\n" for n in range(1001)),
    ),
    "json has too many packs": ("d.json", lambda: json.dumps([{"white": ["a"]}] * 1001)),
    "entries in its packs": (
        "d.json",
        lambda: json.dumps({"white": ["a"], "packs": [{"white": [0] * 500_001}]}),
    ),
    "different keys": ("d.json", lambda: json.dumps([{f"k{n}": "a"} for n in range(1001)])),
    "nested too deeply": ("d.json", lambda: '{"white":' + "[" * 1_000_000),
    "too many values": ("d.json", lambda: "[" + "[]," * 1_000_001 + "]"),
    "too large when unpacked": ("d.xlsx", lambda: raw_workbook(" " * (32 * MB + 1))),
    "too many XML tags": ("d.xlsx", lambda: raw_workbook("<c/>" * 1_000_001)),
    "for each byte of its size": ("d.xlsx", lambda: raw_workbook("", "<si/>" * 900_000)),
    "too many XML attributes": ("d.xlsx", lambda: raw_workbook('<c a="" b="" c="">' * 700_000)),
    "cell that is too large": ("d.xlsx", lambda: raw_workbook(f"<t>{'a' * MB}</t>")),
    "too many characters": (
        "d.xlsx",
        lambda: raw_workbook(f"<x>{ROW * 4000}</x>", f"<si><t>{'a' * 9000}</t></si>"),
    ),
    "too many parts": ("d.xlsx", lambda: zipped({"a": b"PK\x01\x02" * 10_001}, zipfile.ZIP_STORED)),
    "too many rows": ("d.xlsx", lambda: raw_workbook('<row r="999999999"><c><v>1</v></c></row>')),
    "xlsx has too many cells": ("d.xlsx", lambda: raw_workbook('<row><c r="XFD1"/></row>' * 3100)),
    "not a valid column": ("d.xlsx", lambda: raw_workbook('<row><c r="ZZZZZZZ1"/></row>')),
    "too many sheets": ("d.xlsx", lambda: with_sheets(1000)),
    "sheets share one part": ("d.xlsx", lambda: with_sheets(999)),
    "declares XML entities": ("d.xlsx", lambda: zipped({"a.xml": LAUGHS})),
    "it declares XML": ("d.xlsx", lambda: zipped({"a.xml": LAUGHS.encode("utf-16")})),
    "no readable part": ("d.xlsx", lambda: raw_workbook("<x/>", method=zipfile.ZIP_BZIP2)),
}


@pytest.mark.parametrize("message", OVER)
def test_a_file_past_a_limit_is_refused(message):
    name, make = OVER[message]
    with pytest.raises(Refused, match=message):
        read(name, make())


def test_a_claimed_dimension_costs_nothing():
    sheet = f'<x><dimension ref="A1:XFD99999999999"/>{ROW}</x>'
    assert cards(read("d.xlsx", raw_workbook(sheet, "<si><t>wasps</t></si>"))) == ["wasps"]


def test_a_picture_is_not_unpacked():
    parts = parts_of(workbook({"S": [["wasps"]]})) | {"xl/media/image1.bmp": bytes(49 * MB)}
    assert cards(read("d.xlsx", zipped(parts))) == ["wasps"]


def test_thirty_thousand_cards_are_all_read():
    answers = [f"goose {number}" for number in range(30_000)]
    assert cards(read("d.csv", "\n".join(["Answers", *answers]))) == answers
