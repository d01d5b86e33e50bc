"""CSV that a spreadsheet opens as text: no cell of it can run as a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Apostrophes already in front are guarded too, so that `unguard` undoes `to_csv` exactly.
_FORMULA = re.compile(r"'*+(?:[\t\r\n]|\s*+[=+\-@＝＋－＠])")
_FORMULA_AFTER_SEMICOLON = re.compile(r""";(?=["\s]*+[=+\-@＝＋－＠])""")


def to_csv(rows: Iterable[Sequence[str | int]]) -> bytes:
    """UTF-8 with the byte-order mark that Excel needs to tell it from the local code page."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    for first, *rest in rows:
        writer.writerow([_guard(first), *(_guard_semicolons(_guard(cell)) for cell in rest)])
    return out.getvalue().encode("utf-8-sig")


def unguard(cell: str) -> str:
    """The text of a cell, without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guard(cell: str | int) -> str | int:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _guard_semicolons(cell: str | int) -> str | int:
    """A spreadsheet that splits rows at semicolons honours the quotes of only the first cell."""
    return _FORMULA_AFTER_SEMICOLON.sub(";'", cell) if isinstance(cell, str) else cell
