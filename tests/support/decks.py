"""Deck files for the tests, and what a reading of one comes to."""

import io
import json
import zipfile

import openpyxl
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS

from appledial.decks.cards import mix
from appledial.decks.questions import ImportOptions
from appledial.decks.reading import finish_reading, read_deck, read_draft
from tests.support.paths import DATA

DECKS = DATA / "decks"
SHEET = "xl/worksheets/sheet1.xml"
FIELD_CASES = sorted(path.name for path in (DECKS / "field").iterdir() if path.is_dir())


def field_case(name):
    """Its files, and the cards that they give together, or a word of their refusal.

    Any `flags` among what is stated are for `deck check`.
    """
    stated = json.loads((DECKS / "field" / f"{name}.expected.json").read_bytes())
    return sorted((DECKS / "field" / name).iterdir()), stated


def read(name, content, encoding=None):
    return read_deck(name, content.encode() if isinstance(content, str) else content, encoding)


def read_with_options(name, content, **options):
    """The cards of a file, read with these `ImportOptions`, and what each question is about."""
    data = content.encode() if isinstance(content, str) else content
    draft = read_draft(name, data, options=ImportOptions(**options))
    return cards(finish_reading(draft)), [question.about for question in draft.questions]


def cards(reading):
    """Prompts as (text, blanks), then answers as text."""
    deck = mix(reading.packs)
    return [*((card.text, card.blanks) for card in deck.prompts), *deck.answers]


def warnings(reading):
    return [str(warning) for warning in reading.warnings]


def places(reading):
    return [item.where for item in reading.skipped]


def workbook(sheets, edit=None):
    """A workbook as openpyxl, an independent writer, saves it."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(book)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content, method, 1)
    return out.getvalue()


def raw_workbook(sheet, strings="", method=zipfile.ZIP_DEFLATED):
    """A workbook with exactly this XML in its sheet and in its shared strings."""
    parts = parts_of(workbook({"S": []}))
    space = f'xmlns="{SHEET_MAIN_NS}" xmlns:x="{SHEET_MAIN_NS}"'
    parts[SHEET] = f"<worksheet {space}>{sheet}</worksheet>"
    parts["xl/strings.xml"] = f"<sst {space}>{strings}</sst>"
    listed = f'<Override PartName="/xl/strings.xml" ContentType="{SHARED_STRINGS}"/></Types>'
    return edited(zipped(parts), "[Content_Types].xml", "</Types>", listed, method)


def edited(data, part, old, new, method=zipfile.ZIP_DEFLATED):
    parts = parts_of(data)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())}, method)
