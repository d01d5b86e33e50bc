"""Rows of cells, from CSV or a workbook: finding the header, and the cards under it."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from msgspec import Struct

from appledial.decks.draft import MAX_PACK_NAME, Draft, Entry, Kind
from appledial.decks.formats.lines import heading
from appledial.decks.labels import column_named, is_colour, kind_named, read_pick
from appledial.decks.markup import has_blank, quote
from appledial.errors import Refused

HEADER_ROWS = 30  # how far down a header is looked for
_ROWS_ABOVE_ONE_WORD = 4
_SPLIT = "head each column, and in CSV quote any card that holds the separator:"


class Unreadable(str):
    """Stands for a cell whose text cannot be had, and says why."""


Cells = dict[int, str]  # by column, stripped, with the empty ones left out
Row = tuple[int, Cells | Unreadable]


class Header(Struct, frozen=True):
    index: int  # among the rows that are not empty
    labels: Cells
    roles: dict[int, str]


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first row that names two things, or else one near the top that names one."""
    lone = None
    for index, (_, cells) in enumerate(rows[:HEADER_ROWS]):
        if isinstance(cells, Unreadable):
            continue
        roles = _roles(cells)
        if len(set(roles.values())) > 1:
            return Header(index, cells, roles)
        if roles and lone is None and _may_head(cells, roles, rows[:index]):
            lone = Header(index, cells, roles)
    return lone


def read(
    draft: Draft, place: str, table: Iterable[Row], kind: Kind | None = None, pack: str = ""
) -> None:
    """Collect the cards of a table whose rows are at `place:N`."""
    rest = iter(table)
    rows = list(islice(rest, HEADER_ROWS))
    if rows and isinstance(top := rows[0][1], dict):
        named = {column_named(cell) for cell in top.values()}
        if "type" in named and named <= {"type", "pick", "pack"}:
            raise Refused(f"{place}:{rows[0][0]}: the header has a type column but no text column.")
    header = find_header(rows)
    if header is None:
        _read_bare(draft, place, chain(rows, rest), kind, pack)
        return
    for number, cells in rows[: header.index]:
        if isinstance(cells, Unreadable):
            draft.skip(f"{place}:{number}", str(cells))
        else:
            draft.warn(f"{place}:{number}", f"above the header, so not read: {preview(cells)}")
    if unread := {at: label for at, label in header.labels.items() if at not in header.roles}:
        draft.warn(f"{place}:{rows[header.index][0]}", f"columns not read: {preview(unread)}")
    _read_headed(draft, place, chain(rows[header.index + 1 :], rest), header, kind, pack)


def preview(cells: Cells) -> str:
    return ", ".join(quote(cell) for cell in islice(cells.values(), 8)) + "..." * (len(cells) > 8)


def _roles(cells: Cells) -> dict[int, str]:
    """What each column holds, if this row can be a header."""
    roles = {at: role for at, cell in cells.items() if (role := column_named(cell))}
    named = list(roles.values())
    kinds = {"prompt", "answer"} & set(named)
    if "text" in named and ("type" in named or not kinds):
        # Of "Card" and "Text", the first only numbers the cards.
        texts = [at for at in roles if roles[at] == "text"]
        best = min(texts, key=lambda at: cells[at].lower().startswith("card"))
        return {
            at: role
            for at, role in roles.items()
            if role not in kinds and (role != "text" or at == best)
        }
    return {at: role for at, role in roles.items() if role not in ("text", "type")} if kinds else {}


def _may_head(cells: Cells, roles: dict[int, str], above: Sequence[Row]) -> bool:
    """Whether a row that names one thing is a header, and not a card or a card's type."""
    at = min(roles)
    if any(has_blank(cell) or cell.endswith("?") for cell in cells.values()):
        return False
    if len(cells) > 1 and kind_named(cells[at]) and not cells[at].lower().endswith("s"):
        return False
    texts = [cell for _, row in above if isinstance(row, dict) for cell in row.values()]
    return not above or (
        len(above) <= _ROWS_ABOVE_ONE_WORD
        and not is_colour(cells[at])
        and not cells[at].endswith(".")
        and not any(has_blank(text) or text.endswith("?") for text in texts)
    )


def _read_headed(
    draft: Draft, place: str, rows: Iterable[Row], header: Header, kind: Kind | None, pack: str
) -> None:
    column = {role: at for at, role in reversed(header.roles.items())}
    type_at, pick_at, pack_at = (column.get(role, -1) for role in ("type", "pick", "pack"))
    kinds = {
        at: kind_named(role) or kind
        for at, role in header.roles.items()
        if role in ("text", "prompt", "answer")
    }
    first = min(header.labels)
    for number, cells in rows:
        where = f"{place}:{number}"
        if isinstance(cells, Unreadable):
            draft.skip(where, str(cells))
        elif cells == header.labels and len(cells) > 1:  # two files pasted together
            continue
        elif len(kinds) == len(cells) == 1 and type_at < 0 and (named := _section(cells, kinds)):
            kinds = dict.fromkeys(kinds, named)
        elif any(at not in header.labels and at > first for at in cells):
            draft.skip(where, f"text under no heading; {_SPLIT} {preview(cells)}")
        elif not (filled := [at for at in cells if at in kinds]):
            draft.skip(where, f"no card text in this row: {preview(cells)}")
        elif (typed := cells.get(type_at)) and not kind_named(typed):
            draft.skip(where, f"the type is neither prompt nor answer: {preview(cells)}")
        else:
            _note_margin(draft, where, cells, first)
            packs = (cells.get(pack_at, pack)[:MAX_PACK_NAME],)
            for at in filled:
                its_kind = kind_named(typed) if typed else kinds[at]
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
        where = f"{place}:{number}"
        if isinstance(cells, Unreadable):
            draft.skip(where, str(cells))
            continue
        texts, pick, its_kind = list(cells.values()), "", kind
        if len(texts) == 1 and (named := heading(texts[0])):
            kind = named
            continue
        if len(texts) > 1 and (typed := kind_named(texts[0])):
            texts, its_kind = texts[1:], typed
        if len(texts) == 2 and read_pick(texts[1]) is not None:
            pick = texts.pop()
        if len(texts) == 1:
            _add(draft, Entry(where, texts[0], its_kind, pick, (pack,)))
        else:
            why = "several cells of text, but no header like type,text or prompts,answers"
            draft.skip(where, f"{why}; {_SPLIT} {preview(cells)}")


def _add(draft: Draft, entry: Entry) -> None:
    if isinstance(entry.source, Unreadable):
        draft.skip(entry.where, str(entry.source))
    else:
        draft.add(entry)
