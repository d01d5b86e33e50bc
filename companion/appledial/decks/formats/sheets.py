"""Choosing how to read each sheet of a workbook. Each sheet is a table of its own.

A `Layout` from the host is for the sheet that it names, or else for the first sheet that needs one.
It is used for another sheet only if the two sheets have the same header.
"""

from msgspec import Struct
from msgspec.structs import replace

from appledial.decks.draft import Draft
from appledial.decks.formats import grid
from appledial.decks.formats.columns import header_of, why_unclear
from appledial.decks.formats.preview import (
    columns_hint,
    first_full_row,
    guess_layout,
    make_preview,
)
from appledial.decks.formats.rows import PREVIEW_ROWS, Row, Table, quote_row
from appledial.decks.labels import kinds_named
from appledial.decks.markup import quote
from appledial.decks.questions import Layout, Question, label_key
from appledial.decks.remarks import Remark
from appledial_languages import Message, in_a_row, msg

_HeaderKey = frozenset[tuple[int, str]]  # a header's columns and labels, ignoring case


class _HostChoice(Struct, frozen=True):
    """The layout that the host gave for one sheet."""

    sheet: str
    layout: Layout


def read(draft: Draft, rows_by_sheet: dict[str, list[Row]]) -> None:
    are_several = len(rows_by_sheet) > 1
    kinds = kinds_named(rows_by_sheet)
    tables = []
    for sheet, rows in rows_by_sheet.items():
        place = f"{draft.name}:{sheet}:" if are_several else f"{draft.name}:"
        kind = kinds.get(sheet)
        tables.append(Table(place, rows[:PREVIEW_ROWS], sheet, kind, is_one_of_several=are_several))

    layouts = _choose_layouts(draft, tables)
    sheets_read = sum(not layout.left_out for layout in layouts.values())
    for table in tables:
        layout = layouts.get(table.sheet)
        if layout is None:
            _show_unread_sheet(draft, table, left_out=False)
        elif layout.left_out:
            _show_unread_sheet(draft, table, left_out=True)
        else:
            # Each of several sheets is a pack, unless its name is a kind, such as "Prompts".
            if sheets_read > 1 and table.kind is None:
                table = replace(table, pack=table.sheet)
            grid.read_table(draft, table, rows_by_sheet[table.sheet], layout)


def _show_unread_sheet(draft: Draft, table: Table, left_out: bool) -> None:
    header = header_of(table)
    preview = make_preview(table, header, is_unclear=bool(why_unclear(table, header)))
    preview.left_out = left_out
    draft.tables.append(preview)


def _choose_layouts(draft: Draft, tables: list[Table]) -> dict[str, Layout]:
    """The layout for each sheet, by name.

    A sheet has none if it needs columns and the host's are for another sheet. The host is asked.
    """
    options = draft.options
    if len(tables) == 1:
        sheet = tables[0].sheet
        return {sheet: options.sheets.get(label_key(sheet), options)}

    layouts = {}
    labelled = set()  # the sheets that have a header, or a name such as "Prompts"
    unclear = set()  # the sheets whose columns cannot be told apart
    for table in tables:
        header = header_of(table)
        if header or table.kind:
            labelled.add(table.sheet)
        if why_unclear(table, header):
            unclear.add(table.sheet)
        if label_key(table.sheet) in options.sheets:
            layouts[table.sheet] = options.sheets[label_key(table.sheet)]

    # Columns that the host gave with no sheet's name go to the first sheet that needs them: an
    # unclear one, or else any sheet if none is labelled.
    remaining = [table.sheet for table in tables if table.sheet not in layouts]
    need_columns = [sheet for sheet in remaining if sheet in unclear]
    if not labelled:
        need_columns += [sheet for sheet in remaining if sheet not in unclear]
    if options.columns and need_columns:
        layouts[need_columns[0]] = options

    choices = _host_choices_by_header(tables, layouts)
    for table in tables:
        sheet = table.sheet
        if sheet in layouts:
            continue
        if sheet in labelled and sheet not in unclear:
            layouts[sheet] = Layout(types=options.types)
        elif shared := _layout_for_same_header(draft, table, choices):
            layouts[sheet] = shared
        elif options.columns and sheet in need_columns:
            doubt = msg("the columns that you named are for another sheet.")
            _ask(draft, table, doubt, blocks=True)
        elif labelled and sheet not in labelled:
            _ask(draft, table, msg("not read: unlike the other sheets, this one has no header."))
            layouts[sheet] = Layout(left_out=True)
        else:
            if sheet not in unclear:  # `grid.read_table` asks about an unclear sheet.
                _ask(draft, table, msg("no header says which kind of card this sheet holds."))
            layouts[sheet] = Layout(types=options.types)
    return layouts


def _header_key(row: Row) -> _HeaderKey:
    return frozenset((column, label_key(cell)) for column, cell in row.cells.items())


def _host_choices_by_header(
    tables: list[Table], layouts: dict[str, Layout]
) -> dict[_HeaderKey, _HostChoice]:
    """For each header, the first sheet with that header whose columns the host has named."""
    choices: dict[_HeaderKey, _HostChoice] = {}
    for table in tables:
        layout = layouts.get(table.sheet)
        if layout is None or layout.left_out or not layout.columns:
            continue
        if 0 < layout.header_rows <= len(table.top_rows):
            header_row = table.top_rows[layout.header_rows - 1]
            choices.setdefault(_header_key(header_row), _HostChoice(table.sheet, layout))
    return choices


def _layout_for_same_header(
    draft: Draft, table: Table, choices: dict[_HeaderKey, _HostChoice]
) -> Layout | None:
    """The layout that the host gave to another sheet with the same header, if there is one.

    The two headers may have different numbers of title rows above them.
    """
    possible_headers = table.top_rows[: first_full_row(table.top_rows) + 1]
    for index, row in enumerate(possible_headers):
        choice = choices.get(_header_key(row))
        if choice is None:
            continue
        if _swaps_kinds(choice.layout, guess_layout(table)):
            doubt = msg(
                "read as {sheet} is, but these cards seem to be of the other kind.",
                sheet=quote(choice.sheet),
            )
            _ask(draft, table, doubt)
        return Layout(choice.layout.columns, header_rows=index + 1, types=choice.layout.types)
    return None


def _swaps_kinds(chosen: Layout, guessed: Layout) -> bool:
    """Whether some column holds prompts in one layout, and answers in the other."""
    for chosen_role, guessed_role in zip(chosen.columns, guessed.columns, strict=False):
        if {chosen_role, guessed_role} == {"prompt", "answer"}:
            return True
    return False


def _ask(draft: Draft, table: Table, doubt: Message, blocks: bool = False) -> None:
    first_row = table.top_rows[first_full_row(table.top_rows)]
    start = msg("The sheet starts with {cells}.", cells=quote_row(first_row))
    why = Remark(f"{draft.name}:{table.sheet}", in_a_row(doubt, start))
    draft.ask(Question("table", table.sheet, why, columns_hint(table), blocks))
