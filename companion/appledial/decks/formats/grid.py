"""Rows of cells, from CSV, a workbook or JSON: the cards in them."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice

from appledial.decks.draft import MAX_LINES, MAX_PACK_NAME, Draft, Entry
from appledial.decks.formats.columns import (
    CARD_ROLES,
    OPENING_ROWS,
    Cells,
    Header,
    Row,
    Table,
    Unreadable,
    own_header,
    preview,
    split_bare,
    told_header,
)
from appledial.decks.formats.lines import heading
from appledial.decks.formats.opening import columns_hint, first_full_row, opening_of
from appledial.decks.formats.type_words import settle_types
from appledial.decks.labels import kind_named, kind_typed
from appledial.decks.questions import Kind, Layout, Question

_SPLIT = "head each column, and in CSV quote any card that holds the separator:"


def read(draft: Draft, place: str, rows: Iterable[Row], *, keyed: bool = False) -> None:
    """Collect the cards of a file's one table, whose rows are at `place` and their number."""
    rest = iter(rows)
    if first := list(islice(rest, OPENING_ROWS)):
        layout = draft.told.sheets.get("", draft.told)
        read_table(draft, Table(place, first, keyed=keyed), chain(first, rest), layout)


def read_table(draft: Draft, table: Table, rows: Iterable[Row], layout: Layout) -> None:
    """Collect the cards in all a table's `rows`, or else ask which column is which."""
    rest = iter(rows)
    top = list(islice(rest, OPENING_ROWS + min(layout.header_rows, MAX_LINES)))
    header, fault = own_header(table)
    if layout.columns:
        header = told_header(top, layout, table.keyed)
        fault = "" if CARD_ROLES & set(layout.columns) else "no column is said to hold cards"
    opening = opening_of(table, header, unclear=bool(fault))
    draft.tables.append(opening)
    if fault:
        number, cells = top[max(header.index, 0) if header else first_full_row(table.rows)]
        why = f"{table.place}{number}: {fault}: {preview(cells)}."
        draft.ask(Question("table", table.sheet, why, columns_hint(table), blocks=True))
    elif header is None:
        _read_bare(draft, table, chain(top, rest))
    else:
        _note_header(draft, table.place, top, header, is_told=bool(layout.columns))
        typed = _read_headed(draft, table, chain(top[header.index + 1 :], rest), header)
        opening.types = settle_types(draft, table, layout, typed)


def _note_header(draft: Draft, place: str, top: list[Row], header: Header, is_told: bool) -> None:
    number, labels = top[max(header.index, 0)]
    if is_told and header.index >= 0:
        draft.warn(f"{place}{number}", f"taken for the header: {preview(labels)}")
    for above, cells in top[: max(header.index, 0)]:
        if isinstance(cells, Unreadable):
            draft.skip(f"{place}{above}", str(cells))
        else:
            draft.warn(f"{place}{above}", f"above the header, so not read: {preview(cells)}")
    if unread := {at: label for at, label in header.labels.items() if at not in header.roles}:
        draft.warn(f"{place}{number}", f"columns not read: {preview(unread)}")


def _read_headed(
    draft: Draft, table: Table, rows: Iterable[Row], header: Header
) -> dict[str, list[int]]:
    """Returns the indexes of the entries that have a type, by the text of that cell."""
    typed_entries = defaultdict(list)
    column = {role: at for at, role in reversed(header.roles.items())}
    type_at, pick_at, pack_at = (column.get(role, -1) for role in ("type", "pick", "pack"))
    kinds = {
        at: kind_named(role) or table.kind
        for at, role in header.roles.items()
        if role in CARD_ROLES
    }
    # Two lists side by side may each be followed by a column of packs.
    packs_at = [at for at, role in header.roles.items() if role == "pack"][:2]
    pack_of = {at: next((p for p in packs_at if p > at), pack_at) for at in kinds}
    first = min(header.labels)
    for number, cells in rows:
        where = f"{table.place}{number}"
        if isinstance(cells, Unreadable):
            draft.skip(where, str(cells))
        elif cells == header.labels and len(cells) > 1:  # two files pasted together
            continue
        elif len(kinds) == len(cells) == 1 and type_at < 0 and (named := _section(cells, kinds)):
            kinds = dict.fromkeys(kinds, named)
        elif not kind_typed(cells.get(type_at, "")) and draft.comment(where, cells.get(first, "")):
            continue
        elif any(at not in header.labels and at > first for at in cells):
            draft.skip(where, f"text under no heading; {_SPLIT} {preview(cells)}")
        elif not (filled := [at for at in cells if at in kinds]):
            draft.skip(where, f"no card text in this row: {preview(cells)}")
        else:
            typed = cells.get(type_at)
            _note_margin(draft, where, cells, first)
            for at in filled:
                packs = (cells.get(pack_of[at], table.pack)[:MAX_PACK_NAME],)
                its_kind = kind_typed(typed) if typed else kinds[at]
                # Beside a column of prompts, the pick is theirs.
                pick = "" if its_kind == "answer" and len(kinds) > 1 else cells.get(pick_at, "")
                if typed:
                    typed_entries[typed].append(len(draft.entries))
                _add(draft, Entry(where, cells[at], its_kind, pick, packs))
    return typed_entries


def _section(cells: Cells, kinds: dict[int, Kind | None]) -> Kind | None:
    """The kind of the section that this row's one cell starts, further down a column.

    A bare word for the column's own kind is a card.
    """
    [(at, cell)] = cells.items()
    named = heading(cell, bare=True) if at in kinds else None
    if named and named == kinds[at]:
        return heading(cell)
    return named


def _note_margin(draft: Draft, where: str, cells: Cells, first: int) -> None:
    """Left of the header, row numbers are expected and anything else is reported."""
    if first and (text := {at: c for at, c in cells.items() if at < first and not c.isdigit()}):
        draft.warn(where, f"under no heading, so not read: {preview(text)}")


def _read_bare(draft: Draft, table: Table, rows: Iterable[Row]) -> None:
    kind = table.kind
    heading_row = 0
    for number, cells in rows:
        where = f"{table.place}{number}"
        if isinstance(cells, Unreadable):
            draft.skip(where, str(cells))
            continue
        texts, typed, pick = split_bare(cells)
        if len(cells) == 1 and (named := heading(texts[0])):
            kind = named
            heading_row = number
        elif not typed and draft.comment(where, texts[0]):
            continue
        elif len(texts) == 1:
            _add(draft, Entry(where, texts[0], typed or kind, pick, (table.pack,), heading_row))
        else:
            why = "several cells of text, but no header like type,text or prompts,answers"
            draft.skip(where, f"{why}; {_SPLIT} {preview(cells)}")


def _add(draft: Draft, entry: Entry) -> None:
    if isinstance(entry.source, Unreadable):
        draft.skip(entry.where, str(entry.source))
    else:
        draft.add(entry)
