"""A table as rows of cells, whether it came from a CSV file, a workbook's sheet or a JSON list."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Self

from msgspec import Struct

from appledial.decks.markup import looks_like_prompt, quote
from appledial.decks.questions import Kind
from appledial_languages import NOTHING, Language, Message

PREVIEW_ROWS = 100  # how many of a table's rows the host is shown, to point out where cards start
_MAX_CELLS_QUOTED = 8

Cells = dict[int, str]
"""A row's stripped texts by column, counting from 0. Empty cells are left out."""


class UnreadableCell(str):
    """Takes the place of a cell whose text is lost, such as a date. It holds `why` in English."""

    why: Message

    def __new__(cls, why: Message) -> Self:
        cell = super().__new__(cls, why)
        cell.why = why
        return cell


class Row(Struct, frozen=True, gc=False):
    number: int  # as the user would count it, for messages
    cells: Cells
    error: Message = NOTHING  # why the row could not be split into cells; such a row has none


class Table(Struct, frozen=True):
    place: str  # what goes before a row's number in a message, such as "party.xlsx:Jokes:"
    top_rows: list[Row]  # the first `PREVIEW_ROWS` rows that are not empty
    sheet: str = ""
    kind: Kind | None = None  # the kind that the sheet's name gives to its cards
    pack: str = ""  # the pack for cards that name none
    # True for a JSON list, whose first row is its objects' keys, even if no key is a known label.
    first_row_is_header: bool = False
    is_one_of_several: bool = False  # whether the workbook has other sheets

    def where(self, row: Row) -> str:
        return f"{self.place}{row.number}"


def column_values(rows: Sequence[Row], column: int) -> list[str]:
    return [row.cells[column] for row in rows if column in row.cells]


def has_prompt(row: Row) -> bool:
    return any(map(looks_like_prompt, row.cells.values()))


class QuotedCells(Message):
    """The first few cells, for a message."""

    def __init__(self, cells: Iterable[Message | str]) -> None:
        self.cells = tuple(islice(cells, _MAX_CELLS_QUOTED + 1))

    def in_language(self, language: Language) -> str:
        quoted = []
        for cell in self.cells[:_MAX_CELLS_QUOTED]:
            if isinstance(cell, UnreadableCell):
                cell = cell.why
            if isinstance(cell, Message):
                cell = cell.in_language(language)
            quoted.append(quote(cell))
        if len(self.cells) > _MAX_CELLS_QUOTED:
            return ", ".join(quoted) + "..."
        return ", ".join(quoted)


def quote_row(row: Row) -> Message:
    return row.error or QuotedCells(row.cells.values())
