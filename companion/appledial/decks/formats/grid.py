"""Rows of cells, from CSV, a workbook or JSON: finding the header, and the cards under it."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice

from msgspec import Struct

from appledial.decks.draft import MAX_PACK_NAME, Draft, Entry, Kind, Opening, Unclear
from appledial.decks.formats.lines import heading
from appledial.decks.labels import (
    column_named,
    is_colour,
    is_vague,
    kind_named,
    kind_typed,
    read_pick,
)
from appledial.decks.markup import has_blank, is_question, quote, tidy

HEADER_ROWS = 30  # how far down a header is looked for
_ROWS_ABOVE_ONE_WORD = 4
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 5, 30, 80
_CARDS = {"text", "prompt", "answer"}
_FLAGS = {"0", "1", "2", "3", "true", "false"}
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
        if roles and lone is None and _may_head(cells, roles, rows[:index], rows[index + 1 :]):
            lone = Header(index, cells, roles)
    return lone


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
    """Collect the cards of a table whose rows are at `place` and their number.

    The columns that the host told are those of a table that is `alone` in its file, or has no
    header. The first row of one that is `keyed` is a header, understood or not.
    """
    rest = iter(table)
    rows = list(islice(rest, HEADER_ROWS))
    if not rows:
        return
    header = find_header(rows[:1] if keyed else rows)
    if header:
        _drop_vague(header, rows)
    fault = _fault(rows, header, keyed)
    if draft.told.columns and (alone or fault):
        header = _as_told(draft, place, rows, keyed)
        fault = "" if _CARDS & set(draft.told.columns) else "no column is said to hold cards"
    if fault:
        number, cells = rows[max(header.index, 0)] if header else max(rows[:5], key=_width)
        raise Unclear(
            f"{place}{number}: {fault}: {preview(cells) if isinstance(cells, dict) else cells}. "
            "Say which column is which, or head them in the file.",
            _opening(rows, header, above=0 if _has_prompt(rows[0][1]) else 1),
        )
    if alone and (header or max(map(_width, rows)) > 1):
        draft.opening = _opening(rows, header, above=0)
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


def preview(cells: Cells) -> str:
    return ", ".join(quote(cell) for cell in islice(cells.values(), 8)) + "..." * (len(cells) > 8)


def _width(row: Row) -> int:
    return len(row[1]) if isinstance(row[1], dict) else 0


def _has_prompt(cells: Cells | Unreadable) -> bool:
    return isinstance(cells, dict) and any(has_blank(c) or is_question(c) for c in cells.values())


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [cells[at] for _, cells in rows if isinstance(cells, dict) and at in cells]


def _drop_vague(header: Header, rows: Sequence[Row]) -> None:
    """A column headed "fields" holds picks only if it seems to, and no other does."""
    picks = [at for at, role in header.roles.items() if role == "pick"]
    for at in filter(lambda at: is_vague(header.labels[at]), picks):
        values = _column(rows[header.index + 1 :], at)
        if not all(is_vague(header.labels[p]) for p in picks) or (
            values and not any(map(read_pick, values))
        ):
            del header.roles[at]


def _fault(rows: Sequence[Row], header: Header | None, keyed: bool) -> str:
    """Why the columns cannot be told apart, if they cannot."""
    if header:
        for at, role in header.roles.items():
            values = {value.lower() for value in _column(rows[header.index + 1 :], at)}
            if kind_named(role) and len(header.labels) > 1 and values and values <= _FLAGS:
                return f"{quote(header.labels[at])} holds no cards, so the columns are not clear"
        return ""
    below = [cells for _, cells in rows if isinstance(cells, dict)]
    named = {column_named(cell) for cells in below[:1] for cell in cells.values()}
    if "type" in named and named <= {"type", "pick", "pack"}:
        return "the header has a type column but no text column"
    crowded = [
        len(texts) > 1 or (read_pick(pick) or 0) > 3 for texts, _, pick in map(_split, below)
    ]
    if keyed or 2 * sum(crowded) > len(crowded) or crowded[:3] == [True] * 3:
        return "there is no header like type,text to tell these columns apart"
    return ""


def _as_told(draft: Draft, place: str, rows: Sequence[Row], keyed: bool) -> Header:
    columns = draft.told.columns
    index = 0 if keyed else min(draft.told.header_rows, len(rows)) - 1
    number, top = rows[max(index, 0)]
    cells = top if isinstance(top, dict) else {}
    labels = {at: f"column {at + 1}" for at in (*range(len(columns)), *cells)}
    if index >= 0:
        draft.warn(f"{place}{number}", f"taken for the header: {preview(cells)}")
        labels |= cells
    return Header(index, labels, {at: role for at, role in enumerate(columns) if role != "ignore"})


def _opening(rows: Sequence[Row], header: Header | None, above: int) -> Opening:
    """With no header, `above` is how many rows are likely to be one."""
    above = header.index + 1 if header else above
    shown = [row if isinstance(row, dict) else {0: row} for _, row in rows[: above + _SHOWN_ROWS]]
    across = range(min(max(max(cells, default=0) for cells in shown) + 1, _SHOWN_COLUMNS))
    roles = header.roles if header else {}
    return Opening(
        [[tidy(cells.get(at, "")[:_SHOWN_LETTERS]) for at in across] for cells in shown],
        [roles.get(at, "ignore") for at in across],
        above,
    )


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


def _may_head(
    cells: Cells, roles: dict[int, str], above: Sequence[Row], below: Sequence[Row]
) -> bool:
    """Whether a row that names one thing is a header, and not a card or a card's type."""
    at = min(roles)
    if _has_prompt(cells):
        return False
    if len(cells) > 1 and kind_named(cells[at]) and not cells[at].lower().endswith("s"):
        under = [row.get(at, "") for _, row in below[:HEADER_ROWS] if isinstance(row, dict)]
        if not (under and all(under)) or any(map(kind_named, under)):
            return False
    return not above or (
        len(above) <= _ROWS_ABOVE_ONE_WORD
        and not is_colour(cells[at])
        and not cells[at].endswith(".")
        and not any(_has_prompt(row) for _, row in above)
    )


def _read_headed(
    draft: Draft, place: str, rows: Iterable[Row], header: Header, kind: Kind | None, pack: str
) -> None:
    column = {role: at for at, role in reversed(header.roles.items())}
    type_at, pick_at, pack_at = (column.get(role, -1) for role in ("type", "pick", "pack"))
    kinds = {at: kind_named(role) or kind for at, role in header.roles.items() if role in _CARDS}
    # Two lists side by side may each be followed by a column of packs.
    packs_at = [at for at, role in header.roles.items() if role == "pack"][:_SHOWN_COLUMNS]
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
        texts, typed, pick = _split(cells)
        if len(cells) == 1 and (named := heading(texts[0])):
            kind = named
        elif not typed and draft.comment(where, texts[0]):
            continue
        elif len(texts) == 1:
            _add(draft, Entry(where, texts[0], typed or kind, pick, (pack,)))
        else:
            why = "several cells of text, but no header like type,text or prompts,answers"
            draft.skip(where, f"{why}; {_SPLIT} {preview(cells)}")


def _split(cells: Cells) -> tuple[list[str], Kind | None, str]:
    """The texts in a row with no header, any type before them, and any pick after a lone one."""
    texts = list(cells.values())
    if typed := kind_named(texts[0]) if len(texts) > 1 else None:
        del texts[0]
    pick = texts.pop() if len(texts) == 2 and read_pick(texts[1]) is not None else ""
    return texts, typed, pick


def _add(draft: Draft, entry: Entry) -> None:
    if isinstance(entry.source, Unreadable):
        draft.skip(entry.where, str(entry.source))
    else:
        draft.add(entry)
