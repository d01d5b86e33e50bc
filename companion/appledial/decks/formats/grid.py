"""Rows of cells, from CSV, a workbook or JSON: the cards in them."""

from collections.abc import Iterable
from itertools import chain, islice

from appledial.decks.draft import MAX_PACK_NAME, Draft, Entry, Kind
from appledial.decks.formats.columns import (
    CARD_ROLES,
    HEADER_ROWS,
    Cells,
    Header,
    Row,
    Unreadable,
    preview,
    settle,
    split_bare,
)
from appledial.decks.formats.lines import heading
from appledial.decks.labels import (
    kind_named,
    kind_typed,
)

_SPLIT = "head each column, and in CSV quote any card that holds the separator:"


def read(
    draft: Draft,
    place: str,
    table: Iterable[Row],
    kind: Kind | None = None,
    pack: str = "",
    *,
    alone: bool = True,
    keyed: bool = False,
) -> None:
    """Collect the cards of a table whose rows are at `place` and their number."""
    rest = iter(table)
    rows = list(islice(rest, HEADER_ROWS))
    if not rows:
        return
    header = settle(draft, place, rows, alone, keyed)
    if header is None:
        _read_bare(draft, place, chain(rows, rest), kind, pack)
        return
    for number, cells in rows[: max(header.index, 0)]:
        if isinstance(cells, Unreadable):
            draft.skip(f"{place}{number}", str(cells))
        else:
            draft.warn(f"{place}{number}", f"above the header, so not read: {preview(cells)}")
    if unread := {at: label for at, label in header.labels.items() if at not in header.roles}:
        number = rows[max(header.index, 0)][0]
        draft.warn(f"{place}{number}", f"columns not read: {preview(unread)}")
    _read_headed(draft, place, chain(rows[header.index + 1 :], rest), header, kind, pack)


def _read_headed(
    draft: Draft, place: str, rows: Iterable[Row], header: Header, kind: Kind | None, pack: str
) -> None:
    column = {role: at for at, role in reversed(header.roles.items())}
    type_at, pick_at, pack_at = (column.get(role, -1) for role in ("type", "pick", "pack"))
    kinds = {
        at: kind_named(role) or kind for at, role in header.roles.items() if role in CARD_ROLES
    }
    # Two lists side by side may each be followed by a column of packs.
    packs_at = [at for at, role in header.roles.items() if role == "pack"][:2]
    pack_of = {at: next((p for p in packs_at if p > at), pack_at) for at in kinds}
    first = min(header.labels)
    for number, cells in rows:
        where = f"{place}{number}"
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
        elif (typed := cells.get(type_at)) and not kind_typed(typed):
            draft.skip(where, f"the type is neither prompt nor answer: {preview(cells)}")
        else:
            _note_margin(draft, where, cells, first)
            for at in filled:
                packs = (cells.get(pack_of[at], pack)[:MAX_PACK_NAME],)
                its_kind = kind_typed(typed) if typed else kinds[at]
                # Beside a column of prompts, the pick is theirs.
                pick = "" if its_kind == "answer" and len(kinds) > 1 else cells.get(pick_at, "")
                _add(draft, Entry(where, cells[at], its_kind, pick, packs))


def _section(cells: Cells, kinds: dict[int, Kind | None]) -> Kind | None:
    """The other kind, if this row's one cell starts a section of it further down a column."""
    [(at, cell)] = cells.items()
    named = heading(cell, bare=True) if at in kinds else None
    return named if named != kinds.get(at) else None


def _note_margin(draft: Draft, where: str, cells: Cells, first: int) -> None:
    """Left of the header, row numbers are expected and anything else is reported."""
    if first and (text := {at: c for at, c in cells.items() if at < first and not c.isdigit()}):
        draft.warn(where, f"under no heading, so not read: {preview(text)}")


def _read_bare(draft: Draft, place: str, rows: Iterable[Row], kind: Kind | None, pack: str) -> None:
    for number, cells in rows:
        where = f"{place}{number}"
        if isinstance(cells, Unreadable):
            draft.skip(where, str(cells))
            continue
        texts, typed, pick = split_bare(cells)
        if len(cells) == 1 and (named := heading(texts[0])):
            kind = named
        elif not typed and draft.comment(where, texts[0]):
            continue
        elif len(texts) == 1:
            _add(draft, Entry(where, texts[0], typed or kind, pick, (pack,)))
        else:
            why = "several cells of text, but no header like type,text or prompts,answers"
            draft.skip(where, f"{why}; {_SPLIT} {preview(cells)}")


def _add(draft: Draft, entry: Entry) -> None:
    if isinstance(entry.source, Unreadable):
        draft.skip(entry.where, str(entry.source))
    else:
        draft.add(entry)
