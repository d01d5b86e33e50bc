"""A table's first rows as the host is shown them, with a guess at what their columns hold.

The guess is only ever suggested, on the page or in the command's hint. No card is read by it.
"""

import shlex
from collections import Counter
from collections.abc import Sequence

from appledial.decks.formats.columns import CARD_ROLES, Header, header_of, why_unclear
from appledial.decks.formats.rows import Row, Table, UnreadableCell, column_values, has_prompt
from appledial.decks.labels import LIKELY_PICKS, kind_in_type_cell, read_pick
from appledial.decks.markup import looks_like_prompt, tidy
from appledial.decks.questions import Layout, TablePreview, label_key
from appledial_languages import NOTHING, Message, verbatim

_MAX_COLUMNS_SHOWN = 30
_MAX_CELL_LENGTH_SHOWN = 80


def make_preview(table: Table, header: Header | None, is_unclear: bool) -> TablePreview:
    """The table's first rows, with the roles from its header, or else with guessed roles.

    An unclear table with no header has every column set to "ignore", for the host to choose.
    """
    columns = range(_count_columns_shown(table.top_rows))
    rows = []
    for row in table.top_rows:
        cells = {0: UnreadableCell(row.error)} if row.error else row.cells
        rows.append([_cell_shown(cells.get(column, "")) for column in columns])
    if header:
        roles = [header.roles.get(column, "ignore") for column in columns]
        return TablePreview(table.sheet, rows, roles, header.first_card_row)
    guess = guess_layout(table)
    if is_unclear:
        return TablePreview(table.sheet, rows, ["ignore"] * len(columns), guess.header_rows)
    return TablePreview(table.sheet, rows, list(guess.columns), guess.header_rows)


def columns_hint(table: Table) -> str:
    """The command-line flags that would read this table, as far as its cards show."""
    guess = guess_layout(table)
    sheet = label_key(table.sheet)
    prefix = f"{sheet}=" if table.is_one_of_several else ""
    columns = shlex.quote(prefix + ",".join(guess.columns))
    header_rows = shlex.quote(prefix + str(guess.header_rows))
    hint = (
        "Say what the columns hold, from the left. For example, add: "
        f"--columns {columns} --header-rows {header_rows}"
    )
    if table.is_one_of_several:
        hint += f"\nTo leave the sheet out, add: --skip-sheet {shlex.quote(sheet)}"
    return hint


def guess_layout(table: Table) -> Layout:
    header_rows = _guess_header_rows(table)
    card_rows = table.top_rows[header_rows:]
    column_count = _count_columns_shown(table.top_rows)
    values = [column_values(card_rows, column) for column in range(column_count)]
    roles = [_guess_role(cells) for cells in values]
    if "text" not in roles:
        answer_column = _guess_answer_column(roles, values)
        if answer_column is not None:
            roles[answer_column] = "answer"
    elif "type" not in roles:
        type_column = _guess_type_column(roles, values)
        if type_column is not None:
            roles[type_column] = "type"
    if "text" in roles or "type" in roles:
        # Each card's kind then comes from its type or its own text, and not from its column.
        roles = ["text" if role in CARD_ROLES else role for role in roles]
    return Layout(tuple(roles), header_rows)


def first_full_row(rows: Sequence[Row]) -> int:
    """The index of the first row under any title rows, which have fewer cells than most rows."""
    rows_by_width = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    # The commonest width, and of two that are as common, the greater.
    usual_width = max(rows_by_width, key=lambda width: (rows_by_width[width], width), default=0)
    return next(index for index, row in enumerate(rows) if len(row.cells) >= usual_width)


def _cell_shown(cell: str) -> Message:
    if isinstance(cell, UnreadableCell):
        return cell.why
    if not cell:
        return NOTHING
    return verbatim(tidy(cell[:_MAX_CELL_LENGTH_SHOWN]))


def _count_columns_shown(rows: Sequence[Row]) -> int:
    last_column = max((max(row.cells) for row in rows if row.cells), default=0)
    return min(last_column + 1, _MAX_COLUMNS_SHOWN)


def _guess_header_rows(table: Table) -> int:
    header = header_of(table)
    if header:
        return header.first_card_row
    if table.first_row_is_header:
        return 1
    if not why_unclear(table, header):
        return 0
    index = first_full_row(table.top_rows)
    row = table.top_rows[index]
    # No header holds a prompt or a number.
    is_header = not has_prompt(row) and all(map(_has_letters, row.cells.values()))
    if is_header:
        return index + 1
    return index


def _guess_role(cells: list[str]) -> str:
    """A column's role, judged by its cells alone. A column of answers comes out as "ignore"."""
    if not cells:
        return "ignore"
    if all(map(kind_in_type_cell, cells)):
        return "type"
    has_repeats = len(set(cells)) < len(cells)  # Row numbers have none.
    if has_repeats and all(read_pick(cell) in LIKELY_PICKS for cell in cells):
        return "pick"
    prompt_count = sum(map(looks_like_prompt, cells))
    if prompt_count > len(cells) * 2 / 3:
        return "prompt"
    if prompt_count > len(cells) / 10:
        return "text"
    return "ignore"


def _guess_answer_column(roles: list[str], values: list[list[str]]) -> int | None:
    """The column most like answers: phrases that all differ, unlike authors or ratings."""
    candidates = []
    for column, role in enumerate(roles):
        if role == "ignore" and any(map(_has_letters, values[column])):
            candidates.append(column)
    if not candidates:
        return None

    def likeness_to_answers(column: int) -> tuple[int, bool]:
        return len(set(values[column])), _is_mostly_phrases(values[column])

    best = max(candidates, key=likeness_to_answers)
    if "prompt" not in roles or _is_mostly_phrases(values[best]):
        return best
    # Single words beside prompts may be authors' names, unless the column has more cells.
    prompts = values[roles.index("prompt")]
    if len(values[best]) > len(prompts):
        return best
    return None


def _guess_type_column(roles: list[str], values: list[list[str]]) -> int | None:
    """A column that gives one of just two words to every card may tell the two kinds apart."""
    card_count = len(values[roles.index("text")])
    if card_count <= 2:
        return None
    for column, cells in enumerate(values):
        holds_picks = roles[column] == "pick" and "2" in cells
        if len(cells) == card_count and len(set(cells)) == 2 and not holds_picks:
            return column
    return None


def _has_letters(cell: str) -> bool:
    return any(character.isalpha() for character in cell)


def _is_mostly_phrases(cells: list[str]) -> bool:
    return sum(" " in cell for cell in cells) >= len(cells) / 2
