"""xlsx workbooks: each sheet's cells as they are shown, read by openpyxl within fixed limits.

calamine is faster, but gives 110% as 1.1 and an error as an empty cell, with no way to tell.
"""

import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from appledial.decks.draft import (
    MAX_CARDS,
    MAX_CHARACTERS,
    MAX_PACKS,
    MAX_SOURCE_LENGTH,
    MAX_VALUES,
    Draft,
)
from appledial.decks.formats import sheets
from appledial.decks.formats.columns import HEADER_ROWS, Cells, Row, Unreadable
from appledial.decks.markup import quote, tidy
from appledial.decks.questions import name_key
from appledial.errors import Refused

MAX_UNPACKED = 32 * 1024 * 1024
MAX_PARTS = 10_000
# openpyxl makes every empty row and cell that comes before one in the file.
MAX_ROWS, MAX_CELLS = 5_000_000, 50_000_000
_MAX_TAGS_A_BYTE = 20  # a real workbook has about one, and openpyxl is slow over each

_HUGE_ELEMENT = re.compile(rb"<[^<]{1000000}")
_FAR_COLUMN = re.compile(rb'<c r="[A-Z]{4}')
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")
_RESPELT = {
    # Excel's "Strict" workbooks differ in their namespaces, which openpyxl does not know.
    b"purl.oclc.org/ooxml/spreadsheetml/": b"schemas.openxmlformats.org/spreadsheetml/2006/",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
    b"_x005F_": b"_x005f_",  # an escaped underscore, which it would otherwise unescape twice
}
_PLAIN_FORMAT = re.compile(r"(#,##)?0(?:\.(0{1,9}))?(%?)")
_AS_TEXT = "format the cell as Text and type it again"
_UNSAVED = Unreadable("a formula with no saved result; open the workbook and save it")

# They tell of what would be lost on saving, such as a drop-down list.
warnings.filterwarnings("ignore", module="openpyxl")


def read(draft: Draft, data: bytes) -> None:
    try:
        found = _sheets(draft, _Unpacked(draft, data))
    except Refused:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise _damaged(draft.name, "its contents cannot be read") from None
    sheets.read(draft, found)


def _damaged(name: str, cause: str) -> Refused:
    return Refused(
        f"{name} is damaged, or is not an xlsx workbook: {cause}. Save it again as xlsx or CSV."
    )


class _Unpacked(io.BytesIO):
    """The workbook with its XML counted and stored flat, since openpyxl unpacks with no bound."""

    def __init__(self, draft: Draft, data: bytes) -> None:
        draft.limit(data.count(b"PK\x01\x02"), MAX_PARTS, "parts")
        self._name = draft.name
        self.sheets = size = tags = attributes = rows = 0
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(self, "w") as flat:
            for name in packed.namelist():
                xml = _unpack(draft, packed, name, MAX_UNPACKED - size + 1)
                if (size := size + len(xml)) > MAX_UNPACKED:
                    raise Refused(
                        f"{draft.name} is too large when unpacked: "
                        f"the limit is {MAX_UNPACKED >> 20} MB. Save it as CSV."
                    )
                tags += sum(xml.count(mark) for mark in (b"<", b"/>", b"&", b"_x"))
                draft.limit(tags, MAX_VALUES, "XML tags")
                attributes += xml.count(b"=")
                draft.limit(attributes, MAX_VALUES, "XML attributes")
                # Rows that end in a value. openpyxl would take many seconds to count so far.
                rows += xml.count(b"</v></c></row>") + xml.count(b"</is></c></row>")
                draft.limit(rows - HEADER_ROWS, MAX_CARDS, "cards")
                self.sheets += len(_SHEET.findall(xml))
                draft.limit(self.sheets, MAX_PACKS, "sheets")
                if _HUGE_ELEMENT.search(xml):
                    raise Refused(f"{draft.name} has a cell that is too large: the limit is 1 MB.")
                flat.writestr(name, xml)
        draft.limit(tags // len(data), _MAX_TAGS_A_BYTE, "XML tags for each byte of its size")
        self._unread = 5 * self.tell()  # it is opened twice, and each time read up to twice

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        self._unread -= len(data)
        if self._unread < 0:
            raise _damaged(self._name, "its sheets share one part")
        return data


def _unpack(draft: Draft, packed: zipfile.ZipFile, name: str, most: int) -> bytes:
    if not name.lower().endswith((".xml", ".rels")):
        return b""  # a picture, say
    # Other methods, which no spreadsheet writes, are unpacked with no bound on memory.
    if packed.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged(draft.name, f"it has no readable part {quote(name)}")
    with packed.open(name) as part:
        xml = part.read(most)
    if b"<!DOCTYPE" in xml.replace(b"\0", b""):  # in UTF-16 too
        raise _damaged(draft.name, "it declares XML entities")
    if _FAR_COLUMN.search(xml):
        raise _damaged(draft.name, "a cell's address is not a valid column and row")
    for written, spelling in _RESPELT.items():
        xml = xml.replace(written, spelling)
    return xml


def _sheets(draft: Draft, file: _Unpacked) -> dict[str, list[Row]]:
    """The name and rows of each sheet that is shown and has something in it."""
    book = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    if len(book.sheetnames) < file.sheets:
        raise _damaged(draft.name, "a sheet is missing")
    names = {sheet.title: tidy(sheet.title[:40]).replace("\n", " ") for sheet in book}
    if len(set(map(name_key, names.values()))) < len(book.worksheets):
        raise Refused(f"{draft.name} has two sheets with the same name. Rename one of them.")
    for sheet in book:
        if sheet.sheet_state != "visible":
            draft.warn(f"{draft.name}:{names[sheet.title]}", "not read: the sheet is hidden")
    texts = dict(_texts(draft, book))
    if any(text is _UNSAVED for text in texts.values()):
        # openpyxl gives formulas or their saved results, never both.
        book = openpyxl.load_workbook(file, read_only=True, keep_links=False, data_only=True)
        texts.update(_texts(draft, book))
    file.close()  # It is the size of the deck, and openpyxl's cycles would keep it.
    filled: dict[str, dict[int, Cells]] = defaultdict(lambda: defaultdict(dict))
    for (title, row, column), text in texts.items():
        if text:
            filled[title][row][column] = text
    draft.limit(sum(map(len, filled.values())) - HEADER_ROWS, MAX_CARDS, "cards")
    return {names[title]: list(rows.items()) for title, rows in filled.items()}


def _texts(draft: Draft, book: Any) -> Iterator[tuple[tuple[str, int, int], str]]:
    """The sheet, row and column of each cell that holds something, and its text."""
    rows = cells = characters = 0
    for sheet in (sheet for sheet in book if sheet.sheet_state == "visible"):
        sheet.reset_dimensions()  # some writers claim too few, and the rest would be dropped
        for row in sheet.iter_rows():
            draft.limit(rows := rows + 1, MAX_ROWS, "rows")
            draft.limit(cells := cells + len(row), MAX_CELLS, "cells")
            for cell in row:
                # A formula whose saved result is empty text has no value, but has this type.
                if cell is not EMPTY_CELL and (cell.value is not None or cell.data_type == "str"):
                    text = _text(cell)
                    draft.limit(characters := characters + len(text), MAX_CHARACTERS, "characters")
                    yield (sheet.title, cell.row, cell.column - 1), text


def _text(cell: Any) -> str:
    """A cell as it is shown. What was typed for a date or a price is not in the file."""
    match cell.data_type:
        case "s" | "str":
            return unescape((cell.value or "")[: MAX_SOURCE_LENGTH + 1]).strip()
        case "f":
            return _UNSAVED
        case "b":
            return "TRUE" if cell.value else "FALSE"
        case "e":
            return Unreadable(f"the cell shows the error {quote(cell.value)}; {_AS_TEXT}")
        # openpyxl calls a format that it does not know, such as a Chinese date, "General" too.
        case "n" if cell.number_format == "General" and cell.style_array.numFmtId:
            pass
        case "n" if cell.number_format.lower() in ("general", "@"):
            return f"{cell.value:.15g}"
        case "n" if plain := _PLAIN_FORMAT.fullmatch(cell.number_format):
            commas, decimals, percent = plain.groups("")
            return format(cell.value, f"{',' if commas else ''}.{len(decimals)}{percent or 'f'}")
    return Unreadable(f"the spreadsheet made this a date, time or amount; {_AS_TEXT}")
