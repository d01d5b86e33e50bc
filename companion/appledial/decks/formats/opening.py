"""A table's first rows as the host is shown them, and a first idea of what their columns hold.

The idea is only ever offered, on the page or in the command's hint. No card is read by it.
"""

import shlex
from collections import Counter
from collections.abc import Sequence

from appledial.decks.formats.columns import (
    CARD_ROLES,
    Header,
    Row,
    Table,
    has_prompt,
    own_header,
    values_in,
    width,
)
from appledial.decks.labels import kind_typed, read_pick
from appledial.decks.markup import has_blank, is_question, tidy
from appledial.decks.questions import Layout, Opening, name_key

_SHOWN_COLUMNS, _SHOWN_LETTERS = 30, 80


def opening_of(table: Table, header: Header | None, unclear: bool = False) -> Opening:
    """The columns of an `unclear` table are left for the host to choose."""
    shown = [cells if isinstance(cells, dict) else {0: cells} for _, cells in table.rows]
    across = range(_across(table.rows))
    rows = [[tidy(cells.get(at, "")[:_SHOWN_LETTERS]) for at in across] for cells in shown]
    if header:
        roles, above = header.roles, header.index + 1
    else:
        likely = likely_layout(table)
        roles = {} if unclear else dict(enumerate(likely.columns))
        above = likely.header_rows
    return Opening(table.sheet, rows, [roles.get(at, "ignore") for at in across], above)


def columns_hint(table: Table) -> str:
    """The flags that would read this very table, as far as its cards show."""
    likely = likely_layout(table)
    sheet = name_key(table.sheet)
    scope = f"{sheet}=" if table.has_siblings else ""
    columns = shlex.quote(scope + ",".join(likely.columns))
    header_rows = shlex.quote(f"{scope}{likely.header_rows}")
    hint = (
        "Say what the columns hold, from the left. For example, add: "
        f"--columns {columns} --header-rows {header_rows}"
    )
    if table.has_siblings:
        hint += f"\nTo leave the sheet out, add: --skip-sheet {shlex.quote(sheet)}"
    return hint


def likely_layout(table: Table) -> Layout:
    above = _likely_header_rows(table)
    values = [values_in(table.rows[above:], at) for at in range(_across(table.rows))]
    roles = [_role(column) for column in values]
    if "text" not in roles and (at := _likely_answers(roles, values)) is not None:
        roles[at] = "answer"
    if "text" in roles or "type" in roles:
        roles = _with_type(roles, values)
    return Layout(tuple(roles), above)


def first_full_row(rows: Sequence[Row]) -> int:
    """The index of the first row under any title lines, which are narrower than most rows."""
    widths = Counter(width(row) for row in rows if width(row) > 1)
    usual = max(widths, key=lambda each: (widths[each], each), default=0)
    return next(index for index, row in enumerate(rows) if width(row) >= usual)


def _across(rows: Sequence[Row]) -> int:
    last = max((max(cells) for _, cells in rows if isinstance(cells, dict) and cells), default=0)
    return min(last + 1, _SHOWN_COLUMNS)


def _likely_header_rows(table: Table) -> int:
    header, fault = own_header(table)
    if header:
        return header.index + 1
    if table.keyed:
        return 1
    if not fault:
        return 0
    top = first_full_row(table.rows)
    cells = table.rows[top][1]
    has_number = isinstance(cells, dict) and not all(_is_words([cell]) for cell in cells.values())
    if has_prompt(cells) or has_number:  # which no header has
        return top
    return top + 1


def _likely_answers(roles: list[str], values: list[list[str]]) -> int | None:
    """Answers are phrases that all differ, unlike their authors, ratings and numbers."""
    wordy = [at for at, role in enumerate(roles) if role == "ignore" and _is_words(values[at])]
    if not wordy:
        return None
    best = max(wordy, key=lambda at: (len(set(values[at])), _has_phrases(values[at])))
    if "prompt" not in roles or _has_phrases(values[best]):
        return best
    outnumbers_prompts = len(values[best]) > len(values[roles.index("prompt")])
    return best if outnumbers_prompts else None


def _role(values: list[str]) -> str:
    """What a column holds, if its own cells show that."""
    if not values:
        return "ignore"
    if all(map(kind_typed, values)):
        return "type"
    if all(read_pick(value) in (0, 1, 2, 3) for value in values) and len(set(values)) < len(values):
        return "pick"
    prompts = sum(has_blank(value) or is_question(value) for value in values)
    if 3 * prompts > 2 * len(values):
        return "prompt"
    return "text" if 10 * prompts > len(values) else "ignore"


def _with_type(roles: list[str], values: list[list[str]]) -> list[str]:
    """Cards of both kinds may be told apart by a column that has two words for all of them."""
    if "type" not in roles:
        cards = values[roles.index("text")]
        for at, column in enumerate(values):
            is_picks = roles[at] == "pick" and "2" in column
            if len(set(column)) == 2 and len(column) == len(cards) > 2 and not is_picks:
                roles = [*roles[:at], "type", *roles[at + 1 :]]
                break
    return ["text" if role in CARD_ROLES else role for role in roles]


def _is_words(values: list[str]) -> bool:
    return any(character.isalpha() for value in values for character in value)


def _has_phrases(values: list[str]) -> bool:
    return 2 * sum(" " in value for value in values) >= len(values)
