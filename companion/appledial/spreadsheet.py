"""Writing CSV in which no cell can run as a formula.

A spreadsheet runs a cell that starts with `=`, `+`, `-` or `@`. An apostrophe in front makes the
cell plain text, so `to_csv` adds one, and `unescape_formula` takes it off again.
"""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# This also matches a formula that has apostrophes in front already. That cell gets one more, so
# that `unescape_formula` can always take one off and give back the original text.
_FORMULA = re.compile(r"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠])")
_SEMICOLON_BEFORE_FORMULA = re.compile(r""";(?=["\s]*+[=+\-@＝＋－＠])""")


def to_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """UTF-8, with the byte-order mark that Excel needs to tell UTF-8 from the local code page."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        first, *rest = map(_escape_formula, row)
        writer.writerow([first, *map(_escape_after_semicolons, rest)])
    return out.getvalue().encode("utf-8-sig")


def unescape_formula(cell: str) -> str:
    """The text of a cell, without the apostrophe that kept the cell from being a formula."""
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell


def _escape_formula(cell: str | int) -> str | int:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return f"'{cell}"
    return cell


def _escape_after_semicolons(cell: str | int) -> str | int:
    """Put an apostrophe after each semicolon that is followed by a formula.

    A spreadsheet that splits rows at semicolons honours the quotes of only the first cell. In any
    later cell, the text after a semicolon would become a cell of its own.
    """
    if isinstance(cell, str):
        return _SEMICOLON_BEFORE_FORMULA.sub(";'", cell)
    return cell
