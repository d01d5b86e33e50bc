"""Which column of a table is which: by its header, by the host's word, or not to be told."""

from collections.abc import Sequence
from itertools import islice, takewhile

from msgspec import Struct

from appledial.decks.labels import (
    column_named,
    is_colour,
    is_vague,
    kind_named,
    read_pick,
)
from appledial.decks.markup import has_blank, is_question, quote
from appledial.decks.questions import Kind, Layout

HEADER_ROWS = 30  # how far down a header is looked for
OPENING_ROWS = 100  # how far down the host is shown, to point one out
_ROWS_ABOVE_ONE_WORD = 4
CARD_ROLES = {"text", "prompt", "answer"}
_FLAGS = {"0", "1", "2", "3", "true", "false"}


class Unreadable(str):
    """Stands for a cell whose text cannot be had, and says why."""


Cells = dict[int, str]  # by column, stripped, with the empty ones left out
Row = tuple[int, Cells | Unreadable]


class Table(Struct, frozen=True):
    place: str  # what goes before a row's number, in a message
    rows: list[Row]  # the first `OPENING_ROWS`
    sheet: str = ""
    kind: Kind | None = None
    pack: str = ""
    keyed: bool = False  # whether the first row is a header, understood or not
    has_siblings: bool = False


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


def own_header(table: Table) -> tuple[Header | None, str]:
    """The header that a table has, if any, and why its columns cannot be told apart, if so."""
    if header := find_header(table.rows[:1] if table.keyed else table.rows):
        _drop_vague(header, table.rows)
    return header, _fault(table.rows, header, table.keyed)


def told_header(rows: Sequence[Row], layout: Layout, keyed: bool) -> Header:
    """The header as the host names it. Its index is -1 if the cards start in the first row."""
    index = 0 if keyed else min(layout.header_rows, len(rows)) - 1
    top = rows[max(index, 0)][1]
    cells = top if isinstance(top, dict) else {}
    labels = {at: f"column {at + 1}" for at in (*range(len(layout.columns)), *cells)}
    if index >= 0:
        labels |= cells
    roles = {at: role for at, role in enumerate(layout.columns) if role != "ignore"}
    return Header(index, labels, roles)


def split_bare(cells: Cells) -> tuple[list[str], Kind | None, str]:
    """The texts in a row with no header, any type before them, and any pick after a lone one."""
    texts = list(cells.values())
    if typed := kind_named(texts[0]) if len(texts) > 1 else None:
        del texts[0]
    pick = texts.pop() if len(texts) == 2 and read_pick(texts[1]) is not None else ""
    return texts, typed, pick


def preview(cells: Cells | Unreadable) -> str:
    if isinstance(cells, Unreadable):
        return str(cells)
    return ", ".join(quote(cell) for cell in islice(cells.values(), 8)) + "..." * (len(cells) > 8)


def width(row: Row) -> int:
    return len(row[1]) if isinstance(row[1], dict) else 0


def has_prompt(cells: Cells | Unreadable) -> bool:
    return isinstance(cells, dict) and any(has_blank(c) or is_question(c) for c in cells.values())


def values_in(rows: Sequence[Row], at: int) -> list[str]:
    return [cells[at] for _, cells in rows if isinstance(cells, dict) and at in cells]


def _drop_vague(header: Header, rows: Sequence[Row]) -> None:
    """A column headed "fields" holds picks only if it seems to, and no other does."""
    picks = [at for at, role in header.roles.items() if role == "pick"]
    vague = [at for at in picks if is_vague(header.labels[at])]
    for at in vague:
        values = values_in(rows[header.index + 1 :], at)
        if len(picks) > len(vague) or None in map(read_pick, values):
            del header.roles[at]


def _fault(rows: Sequence[Row], header: Header | None, keyed: bool) -> str:
    """Why the columns cannot be told apart, if they cannot."""
    if header:
        for at, role in header.roles.items():
            values = {value.lower() for value in values_in(rows[header.index + 1 :], at)}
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
    # Any title lines come before the first prompt.
    titles = len(list(takewhile(lambda cells: not has_prompt(cells), below)))
    starts_crowded = any(crowded[at : at + 2] == [True, True] for at in range(titles + 1))
    ends_crowded = crowded[-3:] == [True, True, True]
    if keyed or 2 * sum(crowded) > len(crowded) or starts_crowded or ends_crowded:
        return "there is no header like type,text to tell these columns apart"
    return ""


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
    if has_prompt(cells):
        return False
    if len(cells) > 1 and kind_named(cells[at]) and not cells[at].lower().endswith("s"):
        under = [row.get(at, "") for _, row in below[:HEADER_ROWS] if isinstance(row, dict)]
        if not (under and all(under)) or any(map(kind_named, under)):
            return False
    return not above or (
        len(above) <= _ROWS_ABOVE_ONE_WORD
        and not is_colour(cells[at])
        and not cells[at].endswith(".")
        and not any(has_prompt(row) for _, row in above)
    )
