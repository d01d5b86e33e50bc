"""Reading CSV and TSV: choosing the separator, and splitting the lines into rows.

`csv.Sniffer` cannot choose for a deck. Cards are prose, full of commas, and a deck's rows often
differ in length or follow a title. So each separator is tried on a sample of the file, and judged
by what it gives: a header, types or picks, or at least rows that do not look like prose.

Each row is split separately, so that a row with a broken quote costs only that row.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from appledial.decks.bullets import without_bullet
from appledial.decks.draft import Draft
from appledial.decks.formats import grid
from appledial.decks.formats.columns import HEADER_SEARCH_ROWS, find_header
from appledial.decks.formats.lines import heading_kind
from appledial.decks.formats.rows import Row
from appledial.decks.labels import LIKELY_PICKS, english_kind, english_role, is_colour, read_pick
from appledial.decks.limits import MAX_CARDS, MAX_SOURCE_LENGTH, MAX_VALUES, TOO_LONG
from appledial.decks.markup import COMMENT, quote
from appledial.spreadsheet import unescape_formula
from appledial_languages import msg

_SEPARATORS = "\t;,|"
_NO_SEPARATOR = "\0"  # A file that holds this character is refused, so no line splits at it.
_EXCEL_SEP_LINE = re.compile(r'"?sep=(?P<separator>[\t;,|])"?[\t;, ]*', re.IGNORECASE)
_SAMPLE_ROWS = 200
_SAMPLE_LINES = 5 * _SAMPLE_ROWS
_MAX_ROW_LENGTH = 3 * MAX_SOURCE_LENGTH
_MAX_LINES_IN_ROW = 1_000
_MAX_UNCLOSED_QUOTES = 1_000

_csv_reader = partial(csv.reader, skipinitialspace=True, strict=True)


class _Evidence(NamedTuple):
    """The signs that a separator is the file's own. They compare in order, the strongest first."""

    columns_named: int
    rows_with_type_or_pick: int
    is_unspaced: bool  # "a,b" as a spreadsheet writes it, and not "a, b"
    has_even_rows: bool  # Nearly all the rows have the same number of cells.


def read(draft: Draft, lines: list[str]) -> None:
    declared = _EXCEL_SEP_LINE.fullmatch(lines[0])
    if declared:
        separator = declared["separator"]
        lines[0] = ""
    else:
        separator = _choose_separator(draft.name, lines)
    grid.read(draft, f"{draft.name}:", _split_rows(draft, lines, separator))


def looks_like_table(name: str, text: str) -> bool:
    """Whether the start of a file is a table, even though the file is not named as CSV."""
    all_lines = [line for line in text.split("\n") if line][:_SAMPLE_LINES]
    # Microsoft Word puts a tab after a list's bullet or number, and that tab makes no column.
    all_lines = [without_bullet(line) for line in all_lines]
    # A heading such as "[answers]" suggests a text deck, with one card a line.
    has_headings = any(heading_kind(line) for line in all_lines[:_SAMPLE_ROWS])
    lines = [line for line in all_lines if not COMMENT.match(line)]
    for separator in _SEPARATORS:
        rows = _sample_rows(name, lines, separator)
        header = find_header(rows)
        if header and len(header.roles) > 1:
            header_row = rows[header.first_card_row - 1]
            header_line = lines[header_row.number - 1]
            if header_line == all_lines[0]:
                return True
            # Under other rows, and with a space, "questions, answers" is as likely to be a card.
            may_be_card = header.first_card_row > 1 and f"{separator} " in header_line
            if not has_headings and not may_be_card:
                return True
        elif not has_headings:
            if separator == "\t" and _count_rows_with_type_or_pick(rows) > 0:
                return True
            if _has_even_rows(rows, at_least=2) and _is_mostly_unspaced(lines, separator):
                return True
    return False


def _choose_separator(name: str, lines: list[str]) -> str:
    """The separator with the best evidence. With none, each line is one card, commas and all."""
    sample = list(islice((line for line in lines if line), _SAMPLE_LINES))
    evidence = {separator: _evidence_for(separator, name, sample) for separator in _SEPARATORS}
    best = max(evidence, key=lambda separator: evidence[separator])
    if any(evidence[best]):
        return best
    return _NO_SEPARATOR


def _evidence_for(separator: str, name: str, lines: list[str]) -> _Evidence:
    rows = _sample_rows(name, lines, separator)
    header = find_header(rows)
    columns_named = 0
    if header and max(header.labels) > 0:  # A header of one column says nothing of the separator.
        columns_named = len(header.roles)
        # Nor does one translated label in prose, as in "Fragen, die keiner stellt".
        if columns_named == 1 and not english_role(header.labels[min(header.roles)]):
            header_line = lines[rows[header.first_card_row - 1].number - 1]
            if not _is_unspaced(header_line, separator):
                columns_named = 0
    # The last lines are judged separately, because title lines may outnumber the rows under them.
    ends_unspaced = len(lines) > 3 and all(_is_unspaced(line, separator) for line in lines[-3:])
    return _Evidence(
        columns_named=columns_named,
        rows_with_type_or_pick=_count_rows_with_type_or_pick(rows),
        is_unspaced=ends_unspaced or _is_mostly_unspaced(lines, separator),
        has_even_rows=_has_even_rows(rows, at_least=3),
    )


def _is_mostly_unspaced(lines: list[str], separator: str) -> bool:
    return sum(_is_unspaced(line, separator) for line in lines) > len(lines) / 2


def _is_unspaced(line: str, separator: str) -> bool:
    """Whether the line uses the separator as a spreadsheet does, and not as prose does.

    Prose follows a comma with a space, a closing quotation mark, or three digits as in "10,000".
    It does not start a line with a comma, or with a row number and a comma.
    """
    mark = re.escape(separator)
    pattern = rf"{mark}(?![ ”'’]|\"(?: |$)|\d{{3}})|^{mark}|^\d+{mark}\D"
    return re.search(pattern, line[:_MAX_ROW_LENGTH]) is not None


def _has_even_rows(rows: list[Row], at_least: int) -> bool:
    """Whether nearly all the rows split into the same number of cells, as prose would not."""
    rows_by_width = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    even_rows = max(rows_by_width.values(), default=0)
    return even_rows >= at_least and even_rows >= 0.75 * len(rows)


def _count_rows_with_type_or_pick(rows: list[Row]) -> int:
    """How many rows have a type before their text, or a pick after it."""
    count = 0
    for row in rows:
        if len(row.cells) > 1:
            first, *_, last = row.cells.values()
            # Only English counts: German prose has a comma in "Fragen, die keiner stellt".
            starts_with_type = english_kind(first) and not is_colour(first)
            if starts_with_type or read_pick(last) in LIKELY_PICKS:
                count += 1
    return count


def _sample_rows(name: str, lines: list[str], separator: str) -> list[Row]:
    rows = _split_rows(Draft(name), lines.copy(), separator)
    return list(islice(rows, _SAMPLE_ROWS))


def _split_rows(draft: Draft, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty, each numbered by its first line.

    Each of `lines` is emptied once it has been read, so that a large file is not held twice.
    """
    padding = separator + " \t"
    next_row_start = 0  # A row with a line break in a quoted cell takes several lines.
    row_count = 0
    cell_count = 0
    unclosed_quotes = 0
    for index, line in enumerate(lines):
        if index > 0:
            lines[index - 1] = ""
        if index < next_row_start or not line.strip(padding):
            continue
        number = index + 1
        row_count += 1
        # The first rows may be titles and a header, so they are not counted as cards.
        draft.check_limit(row_count - HEADER_SEARCH_ROWS, MAX_CARDS, "cards")
        if len(line) > _MAX_ROW_LENGTH:
            yield Row(number, {}, error=TOO_LONG)
            continue

        if '"' not in line:
            fields = line.split(separator)
        else:
            reader = _csv_reader(_lines_for_one_row(lines, index), delimiter=separator)
            try:
                fields = next(reader)
                next_row_start = index + reader.line_num
            except csv.Error:
                if reader.line_num > 2:  # Only a long search for the closing quote is slow.
                    unclosed_quotes += 1
                    draft.check_limit(unclosed_quotes, _MAX_UNCLOSED_QUOTES, "unclosed quotes")
                fields = _split_badly_quoted_line(line, separator)
        if not fields:
            # Translators: A quote is a quotation mark, in a CSV file.
            error = msg(
                "a quote is not closed, or not doubled inside quotes: {text}", text=quote(line)
            )
            yield Row(number, {}, error)
            continue

        cell_count += len(fields)
        draft.check_limit(cell_count, MAX_VALUES, "cells")
        cells = {}
        for column, field in enumerate(fields):
            if text := field.strip():
                cells[column] = unescape_formula(text)
        if cells:
            yield Row(number, cells)


def _split_badly_quoted_line(line: str, separator: str) -> list[str]:
    """The cells of a line that breaks CSV's quoting rules, or none if its meaning is in doubt."""
    space_after_closing_quote = rf'" ++(?={re.escape(separator)}|$)'
    mended = re.sub(space_after_closing_quote, '"', line)
    try:
        return next(_csv_reader([mended], delimiter=separator))
    except csv.Error:
        if separator in ("\t", _NO_SEPARATOR):  # Such files are often written with no quoting.
            return line.split(separator)
        return []


def _lines_for_one_row(lines: list[str], start: int) -> Iterator[str]:
    """The lines from `start` on, but too few for an unclosed quote to swallow the whole file."""
    length = 0
    for index in range(start, min(start + _MAX_LINES_IN_ROW, len(lines))):
        length += len(lines[index])
        if length > _MAX_ROW_LENGTH:
            return
        yield lines[index] + "\n"
