"""CSV and TSV: choosing the separator, and splitting rows so that a bad one costs only itself."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice

from appledial.decks.bullets import split_mark
from appledial.decks.draft import MAX_CARDS, MAX_SOURCE_LENGTH, MAX_VALUES, TOO_LONG, Draft
from appledial.decks.formats import grid
from appledial.decks.formats.columns import HEADER_ROWS, Row, Unreadable, find_header
from appledial.decks.formats.lines import heading
from appledial.decks.labels import is_colour, kind_named, read_pick
from appledial.decks.markup import COMMENT, quote
from appledial.spreadsheet import unguard

_SEPARATORS = "\t;,|"
_ONE_COLUMN = "\0"  # never in the text
_DECLARED = re.compile(r'"?sep=([\t;,|])"?[\t;, ]*', re.IGNORECASE)  # Excel's first line
_SAMPLE_ROWS = 200
_MAX_ROW_LENGTH = 3 * MAX_SOURCE_LENGTH
_MAX_ROW_LINES = 1_000
_MAX_BAD_QUOTES = 1_000
_reader = partial(csv.reader, skipinitialspace=True, strict=True)


def has_columns(name: str, opening: str) -> bool:
    """Whether a file that does not call itself CSV is a table all the same."""
    written = [line for line in opening.split("\n") if line][: 5 * _SAMPLE_ROWS]
    # Word puts a tab after a list's bullet or number, and that makes no column.
    written = [split_mark(line)[1] for line in written]
    headed = any(heading(line) for line in written[:_SAMPLE_ROWS])
    lines = [line for line in written if not COMMENT.match(line)]
    for separator in _SEPARATORS:
        rows = _sample(name, lines, separator)
        header = find_header(rows)
        if header and len(header.roles) > 1:
            # Further down, "questions, answers" is as likely to be a card.
            line = lines[rows[header.index][0] - 1]
            if line == written[0] or not (headed or (header.index and f"{separator} " in line)):
                return True
        elif not headed and (
            (separator == "\t" and _marked(rows))
            or (_is_regular(rows, 2) and _is_tight(lines, separator))
        ):
            return True
    return False


def read(draft: Draft, lines: list[str]) -> None:
    if declared := _DECLARED.fullmatch(lines[0]):
        lines[0], separator = "", declared[1]
    else:
        separator = _separator(draft.name, lines)
    grid.read(draft, f"{draft.name}:", _rows(draft, lines, separator))


def _separator(name: str, lines: list[str]) -> str:
    """The separator with the best evidence. With none, each line is one card, commas and all."""
    lines = list(islice((line for line in lines if line), 5 * _SAMPLE_ROWS))
    scores = {each: _evidence(_sample(name, lines, each), lines, each) for each in _SEPARATORS}
    best = max(scores, key=scores.__getitem__)
    return best if any(scores[best]) else _ONE_COLUMN


def _evidence(rows: list[Row], lines: list[str], separator: str) -> tuple[int, int, bool, bool]:
    header = find_header(rows)
    named = len(header.roles) if header and max(header.labels) > 0 else 0
    # Title lines may outnumber the rows under them.
    ends_tight = len(lines) > 3 and all(_is_tight([line], separator) for line in lines[-3:])
    return named, _marked(rows), ends_tight or _is_tight(lines, separator), _is_regular(rows, 3)


def _is_tight(lines: list[str], separator: str) -> bool:
    """Prose follows a comma with a space, or a closing quote, and a spreadsheet does not."""
    mark = re.escape(separator)
    tight = re.compile(rf"{mark}(?![ ”'’]|\"(?: |$)|\d{{3}})|^{mark}|^\d+{mark}\D")
    return 2 * sum(bool(tight.search(line[:_MAX_ROW_LENGTH])) for line in lines) > len(lines)


def _is_regular(rows: list[Row], fewest: int) -> bool:
    """Whether nearly all the rows have the same few cells, as prose would not."""
    widths = Counter(len(cells) for _, cells in rows if isinstance(cells, dict) and len(cells) > 1)
    return max(widths.values(), default=0) >= max(fewest, 0.75 * len(rows))


def _marked(rows: list[Row]) -> int:
    """How many rows have a type before their text, or a pick after it."""
    split = [list(cells.values()) for _, cells in rows if isinstance(cells, dict)]
    return sum(
        len(cells) > 1 and (read_pick(cells[-1]) in (0, 1, 2, 3) or _is_type(cells[0]))
        for cells in split
    )


def _is_type(cell: str) -> bool:
    return bool(kind_named(cell)) and not is_colour(cell)


def _sample(name: str, lines: list[str], separator: str) -> list[Row]:
    return list(islice(_rows(Draft(name), lines.copy(), separator), _SAMPLE_ROWS))


def _rows(draft: Draft, lines: list[str], separator: str) -> Iterator[Row]:
    """The rows that are not empty, each with the number of its first line. It uses the lines up."""
    padding = separator + " \t"
    end = rows = cells = bad_quotes = 0
    for start, line in enumerate(lines):
        if start:
            lines[start - 1] = ""
        if start < end or not line.strip(padding):
            continue
        rows += 1
        draft.limit(rows - HEADER_ROWS, MAX_CARDS, "cards")
        if len(line) > _MAX_ROW_LENGTH:
            yield start + 1, Unreadable(TOO_LONG)
            continue
        fields = line.split(separator)
        if '"' in line:
            reader = _reader(_row_lines(lines, start), delimiter=separator)
            try:
                fields, end = next(reader), start + reader.line_num
            except csv.Error:
                bad_quotes += reader.line_num > 2
                draft.limit(bad_quotes, _MAX_BAD_QUOTES, "unclosed quotes")
                if not (fields := _mend(line, separator)):
                    why = f"a quote is not closed, or not doubled inside quotes: {quote(line)}"
                    yield start + 1, Unreadable(why)
                    continue
        cells += len(fields)
        draft.limit(cells, MAX_VALUES, "cells")
        if row := {at: unguard(text) for at, field in enumerate(fields) if (text := field.strip())}:
            yield start + 1, row


def _mend(line: str, separator: str) -> list[str]:
    """The cells of a line that breaks CSV's quoting rules, if it can have only one meaning."""
    padded = re.sub(rf'" ++(?={re.escape(separator)}|$)', '"', line)
    try:
        return next(_reader([padded], delimiter=separator))
    except csv.Error:
        # Tab-separated files are often written with no quoting at all.
        return line.split(separator) if separator in ("\t", _ONE_COLUMN) else []


def _row_lines(lines: list[str], start: int) -> Iterator[str]:
    """Lines for one row, which run out before an unclosed quote swallows the file."""
    room = _MAX_ROW_LENGTH
    for at in range(start, min(start + _MAX_ROW_LINES, len(lines))):
        if (room := room - len(lines[at])) < 0:
            return
        yield lines[at] + "\n"
