"""Which column of a table is which: by its header, by the host's word, or not to be told."""

from collections.abc import Sequence
from itertools import islice

from msgspec import Struct

from appledial.decks.draft import Draft, Kind, Opening, Unclear
from appledial.decks.labels import (
    column_named,
    is_colour,
    is_vague,
    kind_named,
    read_pick,
)
from appledial.decks.markup import has_blank, is_question, quote, tidy

HEADER_ROWS = 30  # how far down a header is looked for
_ROWS_ABOVE_ONE_WORD = 4
_SHOWN_ROWS, _SHOWN_COLUMNS, _SHOWN_LETTERS = 5, 30, 80
CARD_ROLES = {"text", "prompt", "answer"}
_FLAGS = {"0", "1", "2", "3", "true", "false"}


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


def settle(
    draft: Draft, place: str, rows: Sequence[Row], alone: bool, keyed: bool
) -> Header | None:
    """The header of a table that opens with these rows, if it needs one. Raises `Unclear`.

    The host's word is for a table that is `alone` in its file, or cannot be read without it.
    The first row of one that is `keyed` is a header, understood or not.
    """
    if header := find_header(rows[:1] if keyed else rows):
        _drop_vague(header, rows)
    fault = _fault(rows, header, keyed)
    if draft.told.columns and (alone or fault):
        header = _as_told(draft, place, rows, keyed)
        fault = "" if CARD_ROLES & set(draft.told.columns) else "no column is said to hold cards"
    if fault:
        number, cells = rows[max(header.index, 0)] if header else max(rows[:5], key=_width)
        raise Unclear(
            f"{place}{number}: {fault}: {preview(cells) if isinstance(cells, dict) else cells}. "
            "Say which column is which, or head them in the file.",
            _opening(rows, header, above=0 if _has_prompt(rows[0][1]) else 1),
        )
    if alone and (header or max(map(_width, rows)) > 1):
        draft.opening = _opening(rows, header, above=0)
    return header


def split_bare(cells: Cells) -> tuple[list[str], Kind | None, str]:
    """The texts in a row with no header, any type before them, and any pick after a lone one."""
    texts = list(cells.values())
    if typed := kind_named(texts[0]) if len(texts) > 1 else None:
        del texts[0]
    pick = texts.pop() if len(texts) == 2 and read_pick(texts[1]) is not None else ""
    return texts, typed, pick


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
    vague = [at for at in picks if is_vague(header.labels[at])]
    for at in vague:
        values = _column(rows[header.index + 1 :], at)
        if len(picks) > len(vague) or None in map(read_pick, values):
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
        len(texts) > 1 or (read_pick(pick) or 0) > 3 for texts, _, pick in map(split_bare, below)
    ]
    if keyed or 2 * sum(crowded) > len(crowded) or crowded[:2] == [True, True]:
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
