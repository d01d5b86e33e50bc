"""xlsx workbooks: the text of every sheet's cells.

This streams the XML itself, keeping only cells that hold something. openpyxl takes several times
as long, and builds every empty row and cell up to whatever position a file claims.
"""

import posixpath
import re
from functools import lru_cache

from appledial.decks.draft import MAX_CARDS, MAX_PACKS, MAX_SOURCE_LENGTH, Draft
from appledial.decks.formats import rows as table
from appledial.decks.formats.archive import Archive, Damaged, local, parse
from appledial.decks.formats.rows import Cells, Row, Unreadable
from appledial.decks.labels import kind_named
from appledial.decks.markup import quote, tidy
from appledial.errors import Refused

_LAST_ROW, _LAST_COLUMN = 1_048_576, 16_384
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_BUILT_IN_FORMATS = {
    **{"0": "General", "1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00"},
    **{"9": "0%", "10": "0.00%", "49": "@"},
}
_PLAIN_FORMAT = re.compile(r"(#,##)?0(?:\.(0{1,9}))?(%?)")
_AS_TEXT = "format the cell as Text and type it again"


def read(draft: Draft, data: bytes) -> None:
    try:
        sheets = _sheets(draft, Archive(draft, data))
    except Damaged as error:
        raise Refused(
            f"{draft.name} is damaged, or is not an xlsx workbook ({error}). "
            "Save it again as xlsx or CSV."
        ) from None
    labelled = [bool(kind_named(name) or table.find_header(rows)) for name, rows in sheets]
    decks = []
    for (name, rows), is_labelled in zip(sheets, labelled, strict=True):
        if is_labelled or not any(labelled):
            decks.append((name, rows))
        else:
            draft.warn(
                f"{draft.name}:{name}", "not read: unlike the other sheets, it has no header"
            )
    for name, rows in decks:
        kind = kind_named(name)
        place = f"{draft.name}:{name}" if len(sheets) > 1 else draft.name
        table.read(draft, place, rows, kind, pack=name if len(decks) > 1 and not kind else "")


def _sheets(draft: Draft, archive: Archive) -> list[tuple[str, list[Row]]]:
    """The name and rows of each sheet that is shown and has something in it."""
    book = dict(_links(archive, "").values()).get("officeDocument", "xl/workbook.xml")
    links = _links(archive, book)
    parts = dict(links.values())
    listed = [attributes for _, attributes in archive.elements(book, "sheet")]
    draft.limit(len(listed), MAX_PACKS, "sheets")
    unpacked = []
    for sheet in listed:
        name = tidy(sheet.get("name", "")[:40]).replace("\n", " ")
        if sheet.get("state", "visible") != "visible":
            draft.warn(f"{draft.name}:{name}", "not read: the sheet is hidden")
        else:
            unpacked.append((name, archive.unpack(links.get(sheet.get("id", ""), ("", ""))[1])))
    cells = _CellReader(draft, _formats(archive, parts["styles"]) if "styles" in parts else [])
    if "sharedStrings" in parts:
        cells.read(archive.unpack(parts["sharedStrings"]))
    return [(name, rows) for name, xml in unpacked if (rows := cells.read(xml))]


def _links(archive: Archive, part: str) -> dict[str, tuple[str, str]]:
    """The type and path of each part that this one refers to, by id."""
    folder, file = posixpath.split(part)
    links = {}
    for _, link in archive.elements(posixpath.join(folder, f"_rels/{file}.rels"), "Relationship"):
        path = posixpath.normpath(posixpath.join(folder[:200], link.get("Target", "")))
        links[link.get("Id", "")] = (posixpath.basename(link.get("Type", "")), path.lstrip("/"))
    return links


def _formats(archive: Archive, part: str) -> list[str]:
    """The number format of each cell style; empty for a built-in date, time or currency."""
    codes = dict(_BUILT_IN_FORMATS)
    formats = []
    section = ""
    for tag, attributes in archive.elements(part, "numFmt", "cellStyleXfs", "cellXfs", "xf"):
        number = attributes.get("numFmtId", "0")
        if tag == "numFmt":
            codes[number] = attributes.get("formatCode", "")[:40]
        elif tag != "xf":
            section = tag
        elif section == "cellXfs":
            formats.append(codes.get(number, ""))
    return formats


class _CellReader:
    """Reads the shared strings, then each sheet: both spell their text the same way."""

    def __init__(self, draft: Draft, formats: list[str]) -> None:
        self._draft = draft
        self._formats = formats
        self._shared: list[str] = []
        self._rows: list[Row] = []
        self._rows_read = 0
        self._row_number = self._column = 0
        self._cells: Cells = {}
        self._cell: dict[str, str] = {}
        self._characters: list[str] = []
        self._value = ""
        self._has_formula = self._is_phonetic = False

    def read(self, xml: bytes) -> list[Row]:
        self._rows, self._row_number = [], 0
        parse(xml, self._start, self._end, self._characters.append)
        return self._rows

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if ":" in tag:
            tag = local(tag)
        if tag == "v" or tag == "t":
            self._characters.clear()
        elif tag == "c" or tag == "si":
            self._cell, self._value, self._has_formula = attributes, "", False
        elif tag == "row":
            self._row_number = int(attributes.get("r", self._row_number + 1))
            self._cells, self._column = {}, -1
        elif tag == "f":
            self._has_formula = True
        elif tag == "rPh":  # a reading aid shown above Japanese text
            self._is_phonetic = True

    def _end(self, tag: str) -> None:
        if ":" in tag:
            tag = local(tag)
        if tag == "v" or tag == "t":
            if not self._is_phonetic and len(self._value) <= MAX_SOURCE_LENGTH:
                self._value += "".join(self._characters)
            self._characters.clear()
        elif tag == "c":
            letters = self._cell.get("r", "").rstrip("0123456789")
            self._column = _column(letters) if letters else self._column + 1
            if (self._value or self._has_formula) and (text := self._text()):
                self._cells[self._column] = text
        elif tag == "si":
            self._shared.append(_unescaped(self._value))
        elif tag == "row" and self._cells:
            self._end_row()
        elif tag == "rPh":
            self._is_phonetic = False

    def _end_row(self) -> None:
        if not 1 <= self._row_number <= _LAST_ROW:
            raise Damaged(f"a row is beyond {_LAST_ROW:,}, the last that a sheet can have")
        self._rows.append((self._row_number, self._cells))
        self._cells = {}
        self._rows_read += 1
        self._draft.limit(self._rows_read - table.HEADER_ROWS, MAX_CARDS, "cards")

    def _text(self) -> str:
        value, kind = self._value, self._cell.get("t", "n")
        if kind == "str" or kind == "inlineStr":
            return _unescaped(value)
        if not value:
            return Unreadable("a formula with no saved result; open the workbook and save it")
        if kind == "s":
            return self._shared[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if kind == "e":
            return Unreadable(f"the cell shows the error {quote(value)}; {_AS_TEXT}")
        style = int(self._cell.get("s", 0))
        code = self._formats[style] if style < len(self._formats) else "General"
        return _number(value, code if kind == "n" else "")


def _unescaped(value: str) -> str:
    value = value[: MAX_SOURCE_LENGTH + 1]
    if "_x" in value:
        value = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), value)
    return value.strip()


def _number(value: str, code: str) -> str:
    """A number as its cell shows it. What was typed for a date or a price is not in the file."""
    if code.lower() in ("general", "@"):
        return f"{float(value):.15g}"
    if plain := _PLAIN_FORMAT.fullmatch(code):
        commas, decimals, percent = plain.groups("")
        return format(float(value), f"{',' if commas else ''}.{len(decimals)}{percent or 'f'}")
    return Unreadable(f"the spreadsheet made this a date, time or amount; {_AS_TEXT}")


@lru_cache(maxsize=_LAST_COLUMN)
def _column(letters: str) -> int:
    number = 0
    for letter in letters[:4].upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    if not 1 <= number <= _LAST_COLUMN:
        raise Damaged(f"a column is beyond {_LAST_COLUMN:,}, the last that a sheet can have")
    return number - 1
