"""Reading xlsx workbooks with openpyxl: the text of each cell, as a spreadsheet would show it.

The calamine library is faster, but it reads 110% as 1.1 and an error as an empty cell, and gives no
sign that it has done so.
"""

import re
import warnings
from collections import defaultdict
from functools import lru_cache
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils.escape import unescape

from appledial.decks.draft import Draft
from appledial.decks.formats import sheets
from appledial.decks.formats.columns import HEADER_SEARCH_ROWS
from appledial.decks.formats.rows import Cells, Row, UnreadableCell
from appledial.decks.formats.workbook_zip import DamagedWorkbook, UnpackedWorkbook
from appledial.decks.limits import MAX_CARDS, MAX_CHARACTERS, MAX_SOURCE_LENGTH
from appledial.decks.markup import quote, tidy_line
from appledial.decks.questions import label_key
from appledial.errors import Refused
from appledial_languages import msg

# These limits count empty rows and cells too, since openpyxl yields all those before a filled one.
_MAX_ROWS = 5_000_000
_MAX_CELLS = 50_000_000
_MAX_SHEET_NAME = 40

_SIMPLE_NUMBER_FORMAT = re.compile(r"(#,##)?0(?:\.(0{1,9}))?(%?)")  # such as 0, #,##0.00 or 0%
_FORMULA = UnreadableCell(msg("a formula with no saved result; open the workbook and save it"))
# A date or a price is stored as a number, so the text that was typed cannot be recovered.
_DATE_OR_AMOUNT = UnreadableCell(
    msg(
        "the spreadsheet made this a date, time or amount; "
        "format the cell as Text and type it again"
    )
)

_CellsBySheet = defaultdict[str, defaultdict[int, Cells]]  # by the sheet's title and row number

# openpyxl warns of what would be lost on saving, such as a drop-down list, but we never save.
warnings.filterwarnings("ignore", module="openpyxl")


def read(draft: Draft, data: bytes) -> None:
    try:
        rows_by_sheet = _read_sheets(draft, UnpackedWorkbook(draft, data))
    except Refused:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file.
        raise DamagedWorkbook(draft.name, msg("its contents cannot be read")) from None
    sheets.read(draft, rows_by_sheet)


def _read_sheets(draft: Draft, file: UnpackedWorkbook) -> dict[str, list[Row]]:
    """The rows of each sheet that is visible and not empty, by the sheet's name."""
    book = openpyxl.load_workbook(file, read_only=True, keep_links=False)
    if len(book.sheetnames) < file.sheet_count:
        raise DamagedWorkbook(draft.name, msg("a sheet is missing"))
    names = {sheet.title: tidy_line(sheet.title[:_MAX_SHEET_NAME]) for sheet in book}
    different_names = {label_key(name) for name in names.values()}
    if len(different_names) < len(book.worksheets):
        why = msg("{file} has two sheets with the same name. Rename one of them.", file=draft.name)
        raise Refused(why)
    for sheet in book:
        if sheet.sheet_state != "visible":
            draft.warn(f"{draft.name}:{names[sheet.title]}", msg("not read: the sheet is hidden"))

    cells_by_sheet: _CellsBySheet = defaultdict(lambda: defaultdict(dict))
    formula_count = _read_cells(draft, book, into=cells_by_sheet)
    if formula_count:
        # openpyxl gives formulas or their saved results, never both. Results replace formulas here.
        book = openpyxl.load_workbook(file, read_only=True, keep_links=False, data_only=True)
        _read_cells(draft, book, into=cells_by_sheet)
    # Free the unpacked copy now, since openpyxl's reference cycles would keep it in memory.
    file.close()

    rows_by_sheet = {}
    for title, cells_by_number in cells_by_sheet.items():
        rows = [Row(number, cells) for number, cells in cells_by_number.items() if cells]
        if rows:
            rows_by_sheet[names[title]] = rows
    row_count = sum(len(rows) for rows in rows_by_sheet.values())
    # The first rows may be titles and a header, so they are not counted as cards.
    draft.check_limit(row_count - HEADER_SEARCH_ROWS, MAX_CARDS, "cards")
    return rows_by_sheet


def _read_cells(draft: Draft, book: Any, into: _CellsBySheet) -> int:
    """Store the text of every cell in the visible sheets. Return how many cells are formulas."""
    formula_count = 0
    row_count = 0
    cell_count = 0
    character_count = 0
    for sheet in book:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs claim too few rows, and the rest would be dropped.
        for row in sheet.iter_rows():
            row_count += 1
            cell_count += len(row)
            draft.check_limit(row_count, _MAX_ROWS, "rows")
            draft.check_limit(cell_count, _MAX_CELLS, "cells")
            for cell in row:
                # A formula whose saved result is empty text has no value, but has the type "str".
                if cell is not EMPTY_CELL and (cell.value is not None or cell.data_type == "str"):
                    text = _cell_text(cell)
                    character_count += len(text)
                    draft.check_limit(character_count, MAX_CHARACTERS, "characters")
                    if text is _FORMULA:
                        formula_count += 1
                    cells = into[sheet.title][cell.row]
                    if text:
                        cells[cell.column - 1] = text
                    else:  # An empty result removes the formula that the first reading stored.
                        cells.pop(cell.column - 1, None)
    return formula_count


def _cell_text(cell: Any) -> str:
    match cell.data_type:
        case "s" | "str":
            text = cell.value or ""
            # One character past the limit is enough to have the card skipped as too long.
            return unescape(text[: MAX_SOURCE_LENGTH + 1]).strip()
        case "n":
            return _number_text(cell)
        case "b":
            return "TRUE" if cell.value else "FALSE"
        case "f":
            return _FORMULA
        case "e":
            return _error_cell(quote(cell.value))
        case _:
            return _DATE_OR_AMOUNT


@lru_cache(maxsize=16)  # A whole column may show the same error.
def _error_cell(error: str) -> UnreadableCell:
    why = msg(
        "the cell shows the error {error}; format the cell as Text and type it again", error=error
    )
    return UnreadableCell(why)


def _number_text(cell: Any) -> str:
    # openpyxl says "General" also for a format that it does not know, such as a Chinese date.
    if cell.number_format == "General" and cell.style_array.numFmtId:
        return _DATE_OR_AMOUNT
    if cell.number_format.lower() in ("general", "@"):  # "@" is the format called Text.
        return f"{cell.value:.15g}"  # Fifteen digits hide rounding errors, as in 0.1 + 0.2.
    simple = _SIMPLE_NUMBER_FORMAT.fullmatch(cell.number_format)
    if simple is None:
        return _DATE_OR_AMOUNT
    thousands, decimals, percent = simple.groups("")
    separator = "," if thousands else ""
    if percent:
        return f"{cell.value:{separator}.{len(decimals)}%}"
    return f"{cell.value:{separator}.{len(decimals)}f}"
