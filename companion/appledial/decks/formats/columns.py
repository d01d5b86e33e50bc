"""Telling what each column of a deck's spreadsheet holds, from its header or the user's choice.

What a column holds is its role, one of `labels.ROLES`. A table needs no header if each row has just
one card. Any other table without a header is unclear, and the user must name its columns.

A card's kind is prompt or answer, and is given in a "type" column. A prompt's pick is the number of
answers that it takes.
"""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct

from appledial.decks.formats.rows import Cells, Row, Table, column_values, has_prompt
from appledial.decks.labels import (
    english_role,
    is_colour,
    is_doubtful,
    is_plural_kind,
    is_vague,
    kind_named,
    kinds_in_type_column,
    kinds_named,
    read_pick,
    role_named,
    without_note,
)
from appledial.decks.markup import quote
from appledial.decks.questions import Kind, Layout
from appledial_languages import NOTHING, Message, msg

HEADER_SEARCH_ROWS = 30  # how far down a header is looked for
CARD_ROLES = {"text", "prompt", "answer"}
_MAX_TITLE_ROWS = 4
_FLAG_VALUES = {"0", "1", "2", "3", "true", "false"}


class Header(Struct, frozen=True):
    first_card_row: int  # an index among the rows that are not empty; the header is the row above
    labels: Cells  # "" for a column that the host named, and that has no label
    roles: dict[int, str]  # by column; a column that is not read has no role


def find_header(rows: Sequence[Row]) -> Header | None:
    """The first row that names two different roles, or else a row near the top that names one."""
    with_one_role = None
    for index, row in enumerate(rows[:HEADER_SEARCH_ROWS]):
        roles = _roles_named_by(row.cells)
        if len(set(roles.values())) > 1:
            return Header(index + 1, row.cells, roles)
        if roles and with_one_role is None and _is_header_with_one_role(rows, index, min(roles)):
            with_one_role = Header(index + 1, row.cells, roles)
    return with_one_role


def header_of(table: Table) -> Header | None:
    """The header that is written in a table, if there is one that can be understood."""
    rows = table.top_rows
    if table.first_row_is_header:
        rows = rows[:1]
    header = find_header(rows)
    if header:
        _drop_false_translated_columns(header, table.top_rows)
        _drop_false_pick_columns(header, table.top_rows)
    return header


def header_from_layout(rows: Sequence[Row], layout: Layout, first_row_is_header: bool) -> Header:
    """A header with the roles that the user chose."""
    first_card_row = 1 if first_row_is_header else min(layout.header_rows, len(rows))
    labels = dict.fromkeys(range(len(layout.columns)), "")
    if first_card_row > 0:
        labels.update(rows[first_card_row - 1].cells)
    else:  # The first row may be wider than the layout.
        labels.update(dict.fromkeys(rows[0].cells, ""))
    roles = {column: role for column, role in enumerate(layout.columns) if role != "ignore"}
    return Header(first_card_row, labels, roles)


def why_unclear(table: Table, header: Header | None) -> Message:
    """Why the table's columns cannot be told apart, or `NOTHING` if they can."""
    if header:
        return _why_header_misleads(table, header)
    rows = [row for row in table.top_rows if not row.error]
    if rows:
        roles = {role_named(cell) for cell in rows[0].cells.values()}
        if "type" in roles and roles <= {"type", "pick", "pack"}:
            return msg("the header has a type column but no text column")
    if table.first_row_is_header or _has_several_text_columns(rows):
        # Translators: type,text is the first row of a file. Use your words for those columns.
        return msg("there is no header like type,text to tell these columns apart")
    return NOTHING


def split_headerless_row(cells: Cells) -> tuple[Kind | None, list[str], str]:
    """A row's kind, its texts and its pick, in a table that has no header.

    The first cell may be a type such as "prompt". A pick is read only after a single text.
    """
    texts = list(cells.values())
    kind = None
    pick = ""
    if len(texts) > 1 and kind_named(texts[0]):
        kind = kind_named(texts.pop(0))
    if len(texts) == 2 and read_pick(texts[-1]) is not None:
        pick = texts.pop()
    return kind, texts, pick


def _roles_named_by(cells: Cells) -> dict[int, str]:
    """The role of each column if this row is a header. Empty if the row names no column of cards.

    A translated label never takes a role from an English one, since it may head a translation.
    """
    english = {column: role for column, cell in cells.items() if (role := english_role(cell))}
    english_roles = set(english.values())
    kinds = kinds_named([without_note(cell) for cell in cells.values()])
    roles = {}
    for column, cell in cells.items():
        role = kinds.get(without_note(cell)) or role_named(cell)
        if column in english:
            roles[column] = english[column]
        elif role and role not in english_roles:
            roles[column] = role
    english = _roles_that_agree(cells, english)
    roles = _roles_that_agree(cells, roles)
    if english.keys() <= roles.keys():
        return roles
    return english


def _roles_that_agree(cells: Cells, roles: dict[int, str]) -> dict[int, str]:
    """Cards are in one text column, or in columns of prompts and of answers, never in both."""
    named = set(roles.values())
    names_a_kind = "prompt" in named or "answer" in named
    if "text" in named and ("type" in named or not names_a_kind):
        text_column = _choose_text_column(cells, roles)
        return {
            column: role
            for column, role in roles.items()
            if column == text_column or role not in CARD_ROLES
        }
    if names_a_kind:
        return {column: role for column, role in roles.items() if role not in ("text", "type")}
    return {}


def _choose_text_column(cells: Cells, roles: dict[int, str]) -> int:
    """Where a header has both "Card" and "Text", the "Card" column only numbers the cards."""
    text_columns = [column for column, role in roles.items() if role == "text"]
    for column in text_columns:
        if not cells[column].lower().startswith("card") and not is_doubtful(cells[column]):
            return column
    return text_columns[0]


def _is_header_with_one_role(rows: Sequence[Row], index: int, column: int) -> bool:
    """Whether a row whose only label is in `column` is a header, not a card or a card's type."""
    row = rows[index]
    label = row.cells[column]
    if has_prompt(row) or (len(row.cells) == 1 and is_doubtful(label)):
        return False
    # In the row "answer,wasps", the word "answer" may be that one card's type.
    if len(row.cells) > 1 and kind_named(label) and not is_plural_kind(label):
        below = rows[index + 1 : index + 1 + HEADER_SEARCH_ROWS]
        if not _is_full_column_of_cards(below, column):
            return False
    if index == 0:
        return True
    # Further down, the label is likely to be a card, unless only a few title rows are above it.
    if index > _MAX_TITLE_ROWS or any(map(has_prompt, rows[:index])):
        return False
    return not is_colour(label) and not label.endswith(".")


def _is_full_column_of_cards(rows: Sequence[Row], column: int) -> bool:
    values = [row.cells.get(column, "") for row in rows if not row.error]
    if not values or "" in values:
        return False
    return not any(map(kind_named, values))


def _drop_false_translated_columns(header: Header, rows: Sequence[Row]) -> None:
    """Beside an English column of cards, ignore a translated label that its values belie.

    "Art" is German for a type, but in an English file it may head a column of pictures.
    """
    translated = [column for column in header.roles if not english_role(header.labels[column])]
    english_roles = {role for column, role in header.roles.items() if column not in translated}
    if CARD_ROLES.isdisjoint(english_roles):
        return
    for column in translated:
        values = set(column_values(rows[header.first_card_row :], column))
        role = header.roles[column]
        no_types = role == "type" and not kinds_in_type_column(values)
        no_picks = role == "pick" and all(read_pick(value) is None for value in values)
        if no_types or no_picks:
            del header.roles[column]


def _drop_false_pick_columns(header: Header, rows: Sequence[Row]) -> None:
    """Ignore a pick column with a vague label, such as "Field", if any value in it is not a pick.

    Also ignore it if another column has a clear label, such as "Pick".
    """
    pick_columns = [column for column, role in header.roles.items() if role == "pick"]
    vague_columns = [column for column in pick_columns if is_vague(header.labels[column])]
    has_clear_column = len(pick_columns) > len(vague_columns)
    for column in vague_columns:
        values = column_values(rows[header.first_card_row :], column)
        if has_clear_column or any(read_pick(value) is None for value in values):
            del header.roles[column]


def _why_header_misleads(table: Table, header: Header) -> Message:
    """A column labelled "black" may hold true and false, rather than black cards."""
    if len(header.labels) == 1:
        return NOTHING
    card_rows = table.top_rows[header.first_card_row :]
    for column, role in header.roles.items():
        if role in ("prompt", "answer"):
            values = {value.lower() for value in column_values(card_rows, column)}
            if values and values <= _FLAG_VALUES:
                label = quote(header.labels[column])
                return msg("{column} holds no cards, so the columns are not clear", column=label)
    return NOTHING


def _has_several_text_columns(rows: Sequence[Row]) -> bool:
    """Whether rows with several texts are the table's shape, and not just a few stray commas."""
    is_wide = [_has_several_texts(row) for row in rows]
    if sum(is_wide) > len(rows) / 2:
        return True
    # Many title rows may come first. If so, the wide rows run on to the end of this sample.
    if is_wide[-3:] == [True, True, True]:
        return True
    # Two wide rows together at the start also count. Title rows may come first, but not a prompt.
    for row, (this_is_wide, next_is_wide) in zip(rows, pairwise(is_wide), strict=False):
        if this_is_wide and next_is_wide:
            return True
        if has_prompt(row):
            break
    return False


def _has_several_texts(row: Row) -> bool:
    _, texts, pick = split_headerless_row(row.cells)
    number = read_pick(pick) or 0
    return len(texts) > 1 or number > 3  # So large a number is not a pick, but a column of its own.
