"""Reading the cards in a table's rows, whether they came from CSV, a workbook or JSON."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from appledial.decks.draft import Draft, Entry
from appledial.decks.formats.columns import (
    CARD_ROLES,
    Header,
    header_from_layout,
    header_of,
    split_headerless_row,
    why_unclear,
)
from appledial.decks.formats.lines import heading_kind, kind_after_bare_heading
from appledial.decks.formats.preview import columns_hint, first_full_row, make_preview
from appledial.decks.formats.rows import (
    PREVIEW_ROWS,
    Cells,
    QuotedCells,
    Row,
    Table,
    UnreadableCell,
    quote_row,
)
from appledial.decks.formats.type_words import apply_type_words
from appledial.decks.labels import kind_in_type_cell, kind_named
from appledial.decks.limits import MAX_LINES, MAX_PACK_NAME
from appledial.decks.markup import COMMENT
from appledial.decks.questions import Kind, Layout, Question
from appledial.decks.remarks import Remark
from appledial_languages import NOTHING, Message, msg

_NO_COLUMN = -1  # for a column that the table lacks; looking it up in a row finds no cell


def read(
    draft: Draft, place: str, rows: Iterable[Row], *, first_row_is_header: bool = False
) -> None:
    """Read a file that is one table. `place` and `first_row_is_header` are as in `Table`."""
    rest = iter(rows)
    top_rows = list(islice(rest, PREVIEW_ROWS))
    if top_rows:
        table = Table(place, top_rows, first_row_is_header=first_row_is_header)
        layout = draft.options.sheets.get("", draft.options)
        read_table(draft, table, chain(top_rows, rest), layout)


def read_table(draft: Draft, table: Table, rows: Iterable[Row], layout: Layout) -> None:
    """Add the cards in all of a table's `rows` to the draft, or else ask which column is which."""
    rest = iter(rows)
    # The host may say that the header is further down than `table.top_rows` goes.
    top_rows = list(islice(rest, PREVIEW_ROWS + min(layout.header_rows, MAX_LINES)))
    header: Header | None
    if layout.columns:
        header = header_from_layout(top_rows, layout, table.first_row_is_header)
        problem = NOTHING
        if CARD_ROLES.isdisjoint(layout.columns):
            problem = msg("no column is said to hold cards")
    else:
        header = header_of(table)
        problem = why_unclear(table, header)
    preview = make_preview(table, header, is_unclear=bool(problem))
    draft.tables.append(preview)

    if problem:
        row = top_rows[first_full_row(table.top_rows)]
        if header:
            row = _header_row(top_rows, header)
        # Translators: {reason} says why a table is unclear, and {cells} quotes one of its rows.
        what = msg("{reason}: {cells}.", reason=problem, cells=quote_row(row))
        why = Remark(table.where(row), what)
        draft.ask(Question("table", table.sheet, why, columns_hint(table), blocks=True))
    elif header is None:
        _read_without_header(draft, table, chain(top_rows, rest))
    else:
        _warn_of_unread_text(draft, table, top_rows, header, chosen_by_host=bool(layout.columns))
        reader = _RowReader(draft, table, header)
        for row in chain(top_rows[header.first_card_row :], rest):
            reader.read(row)
        preview.types = apply_type_words(draft, table, layout, reader.indexes_by_type)


def _header_row(top_rows: list[Row], header: Header) -> Row:
    """The row that holds the header, or the first row if the host said that no row does."""
    return top_rows[max(header.first_card_row - 1, 0)]


def _warn_of_unread_text(
    draft: Draft, table: Table, top_rows: list[Row], header: Header, chosen_by_host: bool
) -> None:
    """Warn of the rows above the cards, and of the columns that have no role."""
    header_row = _header_row(top_rows, header)
    if header.first_card_row > 0:
        if chosen_by_host:
            what = msg("taken for the header: {cells}", cells=quote_row(header_row))
            draft.warn(table.where(header_row), what)
        for row in top_rows[: header.first_card_row - 1]:
            if row.error:
                draft.skip(table.where(row), row.error)
            else:
                what = msg("above the header, so not read: {cells}", cells=quote_row(row))
                draft.warn(table.where(row), what)
    unread: list[Message | str] = []
    for column, label in header.labels.items():
        if column not in header.roles:
            unread.append(label or msg("column {number}", number=column + 1))
    if unread:
        what = msg("columns not read: {cells}", cells=QuotedCells(unread))
        draft.warn(table.where(header_row), what)


class _RowReader:
    """Reads the rows under a header into a draft, one at a time."""

    def __init__(self, draft: Draft, table: Table, header: Header) -> None:
        self.indexes_by_type: dict[str, list[int]] = defaultdict(list)
        """For each text in the type column, the indexes of the draft's entries that have it."""

        self._draft = draft
        self._table = table
        self._labels = header.labels
        self._first_column = min(header.labels)
        self._type_column = _first_column_with("type", header)
        self._pick_column = _first_column_with("pick", header)
        # For each column of cards: its cards' kind, if known, and the column that names their pack.
        self._kinds: dict[int, Kind | None] = {}
        self._pack_columns: dict[int, int] = {}
        pack_columns = [column for column, role in header.roles.items() if role == "pack"]
        card_columns = [column for column, role in header.roles.items() if role in CARD_ROLES]
        for column in card_columns:
            self._kinds[column] = kind_named(header.roles[column]) or table.kind
            self._pack_columns[column] = _pack_column_for(column, card_columns, pack_columns)
        self._first_heading = header.labels[card_columns[0]]

    def read(self, row: Row) -> None:
        cells = row.cells
        where = self._table.where(row)
        if row.error:
            self._draft.skip(where, row.error)
        elif cells == self._labels and len(cells) > 1:
            pass  # The header comes again where two files were pasted together.
        elif kind := self._heading_kind(cells):
            self._kinds = dict.fromkeys(self._kinds, kind)
        elif self._is_comment(cells):
            self._draft.note_comment(where, cells[self._first_column])
        elif self._has_unlabelled_cell(cells):
            why = msg(
                "text under no heading; "
                "head each column, and in CSV quote any card that holds the separator: {cells}",
                cells=quote_row(row),
            )
            self._draft.skip(where, why)
        elif self._kinds.keys().isdisjoint(cells):
            self._draft.skip(where, msg("no card text in this row: {cells}", cells=quote_row(row)))
        else:
            if self._first_column > 0:
                self._warn_of_text_in_margin(where, cells)
            self._add_cards(where, cells)

    def _heading_kind(self, cells: Cells) -> Kind | None:
        """The kind that the row names, if it is a heading partway down the only column of cards."""
        if len(cells) != 1 or len(self._kinds) != 1 or self._type_column != _NO_COLUMN:
            return None
        [(column, cell)] = cells.items()
        if column not in self._kinds:
            return None
        kind = kind_after_bare_heading(cell, self._first_heading)
        if kind and kind == self._kinds[column]:
            # In a column of answers, the bare word "Answers" is a card, but "[answers]" is not.
            return heading_kind(cell)
        return kind

    def _is_comment(self, cells: Cells) -> bool:
        """A row that starts with "# " is a comment, unless the row has a type."""
        if not COMMENT.match(cells.get(self._first_column, "")):
            return False
        return kind_in_type_cell(cells.get(self._type_column, "")) is None

    def _has_unlabelled_cell(self, cells: Cells) -> bool:
        """A cell under no label is usually the rest of a card that was cut at an unquoted comma."""
        return any(column > self._first_column for column in cells.keys() - self._labels.keys())

    def _warn_of_text_in_margin(self, where: str, cells: Cells) -> None:
        """Left of the header, row numbers are expected, and anything else is reported."""
        unread = []
        for column, cell in cells.items():
            if column < self._first_column and not cell.isdigit():
                unread.append(cell)
        if unread:
            what = msg("under no heading, so not read: {cells}", cells=QuotedCells(unread))
            self._draft.warn(where, what)

    def _add_cards(self, where: str, cells: Cells) -> None:
        type_cell = cells.get(self._type_column)
        for column, text in cells.items():
            if column not in self._kinds:
                continue
            kind = self._kinds[column]
            if type_cell:
                # The type overrules the column. `apply_type_words` decides unfamiliar types later.
                kind = kind_in_type_cell(type_cell)
                self.indexes_by_type[type_cell].append(len(self._draft.entries))
            pick = cells.get(self._pick_column, "")
            if kind == "answer" and len(self._kinds) > 1:
                pick = ""  # The row's pick belongs to the prompt beside this answer.
            pack = cells.get(self._pack_columns[column], self._table.pack)
            _add_entry(self._draft, Entry(where, text, kind, pick, (pack[:MAX_PACK_NAME],)))


def _first_column_with(role: str, header: Header) -> int:
    for column, its_role in header.roles.items():
        if its_role == role:
            return column
    return _NO_COLUMN


def _pack_column_for(card_column: int, card_columns: list[int], pack_columns: list[int]) -> int:
    """The column that names the pack for the cards in `card_column`.

    Two columns of cards may each have their own, either before ("pack,prompts,pack,answers") or
    after ("prompts,pack,answers,pack").
    """
    if not pack_columns:
        return _NO_COLUMN
    every_other_column = sorted(pack_columns + card_columns)[::2]
    one_before_each = len(pack_columns) == len(card_columns) and every_other_column == pack_columns
    if one_before_each:
        return pack_columns[card_columns.index(card_column)]
    for column in pack_columns[:2]:
        if column > card_column:
            return column
    return pack_columns[0]


def _read_without_header(draft: Draft, table: Table, rows: Iterable[Row]) -> None:
    """Each row is a heading, a comment, or one card with perhaps a type before and a pick after."""
    section_kind = table.kind
    heading_line = 0
    for row in rows:
        where = table.where(row)
        if row.error:
            draft.skip(where, row.error)
            continue
        row_kind, texts, pick = split_headerless_row(row.cells)
        text = texts[0]
        if len(row.cells) == 1 and heading_kind(text):
            section_kind = heading_kind(text)
            heading_line = row.number
        elif row_kind is None and COMMENT.match(text):
            draft.note_comment(where, text)
        elif len(texts) == 1:
            kind = row_kind or section_kind
            _add_entry(draft, Entry(where, text, kind, pick, (table.pack,), heading_line))
        else:
            why = msg(
                "several cells of text, but no header like type,text or prompts,answers; "
                "head each column, and in CSV quote any card that holds the separator: {cells}",
                cells=quote_row(row),
            )
            draft.skip(where, why)


def _add_entry(draft: Draft, entry: Entry) -> None:
    if isinstance(entry.source, UnreadableCell):
        draft.skip(entry.where, entry.source.why)
    else:
        draft.add(entry)
