"""The sheets of a workbook, each a table of its own, and which of the host's answers fits which.

An answer is for the sheet that it names, or else for the first sheet that needs one. It is used for
another sheet only if the two have the same header.
"""

from msgspec.structs import replace

from appledial.decks.draft import Draft
from appledial.decks.formats import grid
from appledial.decks.formats.columns import OPENING_ROWS, Row, Table, own_header, preview
from appledial.decks.formats.opening import columns_hint, first_full_row, likely_layout, opening_of
from appledial.decks.labels import kind_named
from appledial.decks.markup import quote
from appledial.decks.questions import Layout, Question, name_key

_Header = frozenset[tuple[int, str]]


def read(draft: Draft, sheets: dict[str, list[Row]]) -> None:
    several = len(sheets) > 1
    tables = [
        Table(
            f"{draft.name}:{name}:" if several else f"{draft.name}:",
            rows[:OPENING_ROWS],
            sheet=name,
            kind=kind_named(name),
            has_siblings=several,
        )
        for name, rows in sheets.items()
    ]
    layouts = _layouts(draft, tables)
    decks = sum(not layout.left_out for layout in layouts.values())
    for table in tables:
        layout = layouts.get(table.sheet)
        if layout is None or layout.left_out:
            header, fault = own_header(table)
            draft.tables.append(opening_of(table, header, unclear=bool(fault)))
            draft.tables[-1].left_out = layout is not None
        else:
            pack = table.sheet if decks > 1 and not table.kind else ""
            grid.read_table(draft, replace(table, pack=pack), sheets[table.sheet], layout)


def _layouts(draft: Draft, tables: list[Table]) -> dict[str, Layout]:
    """How to read each sheet. One that cannot be read until the host answers has no layout."""
    told = draft.told
    layouts = {
        t.sheet: told.sheets[key] for t in tables if (key := name_key(t.sheet)) in told.sheets
    }
    if len(tables) == 1:
        return layouts or {tables[0].sheet: told}
    headers = {table.sheet: own_header(table) for table in tables}
    labelled = {table.sheet for table in tables if table.kind or headers[table.sheet][0]}
    unanswered = [table for table in tables if table.sheet not in layouts]
    unclear = [table for table in unanswered if headers[table.sheet][1]]
    if not labelled:
        unclear += [table for table in unanswered if not headers[table.sheet][1]]
    if told.columns and unclear:
        layouts[unclear[0].sheet] = told
    answered = _by_header(tables, layouts)
    for table in tables:
        name, (header, fault) = table.sheet, headers[table.sheet]
        if name in layouts:
            continue
        is_clear = name in labelled and not fault
        if not is_clear and (layout := _borrowed(draft, table, answered)):
            layouts[name] = layout
        elif told.columns and table in unclear:
            _ask(draft, table, "the columns that you named are for another sheet", blocks=True)
        elif labelled and name not in labelled:
            _ask(draft, table, "not read: unlike the other sheets, this one has no header")
            layouts[name] = Layout(left_out=True)
        else:
            if not (is_clear or header or fault):
                _ask(draft, table, "no header says which kind of card this sheet holds")
            layouts[name] = Layout(types=told.types)
    return layouts


def _header(row: Row) -> _Header:
    cells = row[1] if isinstance(row[1], dict) else {}
    return frozenset((at, name_key(cell)) for at, cell in cells.items())


def _by_header(
    tables: list[Table], layouts: dict[str, Layout]
) -> dict[_Header, tuple[str, Layout]]:
    """The first sheet that was answered for each header, and the answer."""
    answered: dict[_Header, tuple[str, Layout]] = {}
    for table in tables:
        layout = layouts.get(table.sheet, Layout())
        if layout.columns and not layout.left_out and 0 < layout.header_rows <= len(table.rows):
            answered.setdefault(_header(table.rows[layout.header_rows - 1]), (table.sheet, layout))
    return answered


def _borrowed(
    draft: Draft, table: Table, answered: dict[_Header, tuple[str, Layout]]
) -> Layout | None:
    """The answer about a sheet with the same header, which may be under other title lines."""
    for index, row in enumerate(table.rows[: first_full_row(table.rows) + 1]):
        if lent := answered.get(_header(row)):
            lender, layout = lent
            pairs = map(set, zip(layout.columns, likely_layout(table).columns, strict=False))
            if {"prompt", "answer"} in pairs:
                what = f"read as {quote(lender)} is, but these cards seem to be of the other kind"
                _ask(draft, table, what)
            return Layout(layout.columns, index + 1, layout.types)
    return None


def _ask(draft: Draft, table: Table, what: str, blocks: bool = False) -> None:
    top = table.rows[first_full_row(table.rows)][1]
    why = f"{draft.name}:{table.sheet}: {what}. The sheet starts with {preview(top)}."
    draft.ask(Question("table", table.sheet, why, columns_hint(table), blocks))
