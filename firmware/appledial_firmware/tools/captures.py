"""Reads a logic analyser's CSV export, and plays it through the dial's real input code."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from bs4.dammit import UnicodeDammit

from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.files import read_file
from appledial_firmware.logic.knob import BUTTON, HOLD, A, B, Gesture, Knob, Levels
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard

MAX_ROWS = 1_000_000
MAX_PREAMBLE = 100
"""The header, or else the first sample, must be within this many lines of the top."""
MAX_TIME = 1e10
"""A number this large in the time column, whatever its unit, is refused as not a time."""

Sample = tuple[float, Levels]
"""A time in seconds, and the levels from then on."""

_EXPECTED_FORMAT = "A capture is CSV: a header, then rows of time,a,b,button."
_TIME_HEADINGS = {"time", "t", "timestamp", "seconds"}
_A_HEADINGS = {"a", "clk", "left"}
_B_HEADINGS = {"b", "dt", "right"}
_BUTTON_HEADINGS = {"button", "btn", "sw", "switch"}
# "µs" is spelt once with the micro sign, and once with the Greek letter mu.
_SECONDS_PER_UNIT = {"ms": 1e-3, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ns": 1e-9}
_IGNORED_IN_HEADINGS = {"channel", "pin", "s", *_SECONDS_PER_UNIT}
_LEVELS = {"0": 0, "1": 1, "false": 0, "true": 1, "low": 0, "high": 1}
_COMMENT = re.compile(r";|#(?![A-Z#])")
"""A comment begins with ; or #. A spreadsheet's #N/A or #### is a bad value, not a comment."""
_SHARED_LEVELS = {(a, b, button): (a, b, button) for a, b, button in product((0, 1), repeat=3)}
"""A million samples share these eight tuples, which saves memory."""


class _Layout(NamedTuple):
    """Where a file keeps its samples. Lines and columns are counted from 0."""

    delimiter: str
    first_line: int
    time_column: int
    a_column: int
    b_column: int
    button_column: int | None
    seconds_per_unit: float


def read(path: Path) -> list[Sample]:
    """The samples in a capture file. Raises a `Fault` that names the first bad line."""
    # Analysers save UTF-8, but a spreadsheet may save UTF-16 or Windows-1252.
    decoded = UnicodeDammit(read_file(path), user_encodings=["utf-8", "windows-1252"])
    text = (decoded.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_ROWS + MAX_PREAMBLE:
        raise Fault(f"{path} is too long: the limit is {MAX_ROWS:,} rows. Export changes only.")
    try:
        return list(_parse_samples(text))
    except Fault as error:
        raise Fault(f"{path}: {error}") from None
    except csv.Error:
        raise Fault(
            f"{path}: a value is far too long, or a quotation mark is never closed. "
            f"{_EXPECTED_FORMAT}"
        ) from None


def _parse_samples(text: str) -> Iterator[Sample]:
    layout = _find_layout(text.split("\n", MAX_PREAMBLE)[:MAX_PREAMBLE])
    lines = io.StringIO(text)
    for _ in range(layout.first_line):
        lines.readline()
    rows = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True)
    latest = -math.inf
    for row in rows:
        try:
            time, levels = _parse_row(row, layout)
            if time < latest:
                raise ValueError("the time goes backwards. Sort the rows by time")
        except ValueError as error:
            if _is_blank_or_comment(row):
                continue
            raise Fault(f"line {layout.first_line + rows.line_num}: {error}.") from None
        latest = time
        yield time, levels
    if latest == -math.inf:
        raise Fault(f"there are no samples. {_EXPECTED_FORMAT}")


def _parse_row(row: list[str], layout: _Layout) -> Sample:
    """Raises `ValueError`, with a message for the builder, if the row is not a sample."""
    try:
        time = _parse_time(row[layout.time_column]) * layout.seconds_per_unit
        a = _parse_level(row[layout.a_column])
        b = _parse_level(row[layout.b_column])
        button = 1
        if layout.button_column is not None:
            button = _parse_level(row[layout.button_column])
    except IndexError:
        raise ValueError("a value is missing") from None
    return time, _SHARED_LEVELS[a, b, button]


def _is_blank_or_comment(row: list[str]) -> bool:
    return not "".join(row).strip() or _COMMENT.match(row[0]) is not None


def _find_layout(lines: list[str]) -> _Layout:
    """Look for a header that names A and B or, failing that, for the first row of samples."""
    for index, line in enumerate(lines):
        for delimiter in "\t;,":
            if layout := _layout_from_header(lines, index, delimiter):
                return layout
            cells = _split_cells(line, delimiter)
            if len(cells) >= 3 and _is_time(cells[0]):
                return _layout_from_first_sample(lines, index, delimiter)
    raise Fault(f"there are no samples. {_EXPECTED_FORMAT}")


def _layout_from_header(lines: list[str], index: int, delimiter: str) -> _Layout | None:
    """The layout given by the headings in `lines[index]`, or None if they do not name A and B."""
    headings = [_words(cell) for cell in _split_cells(lines[index], delimiter)]
    time = _find_column(headings, _TIME_HEADINGS)
    a = _find_column(headings, _A_HEADINGS)
    b = _find_column(headings, _B_HEADINGS)
    button = _find_column(headings, _BUTTON_HEADINGS)
    if a is None or b is None:
        return None
    known = (time, a, b, button)
    unknown = [column for column, words in enumerate(headings) if words and column not in known]
    if time is None:
        if not unknown:
            raise Fault(f"line {index + 1}: there is no time column. {_EXPECTED_FORMAT}")
        time = unknown.pop(0)
    # A fourth column of levels is the button, whatever it is called.
    if button is None and unknown == [3]:
        first_sample = _split_cells(_first_nonblank(lines[index + 1 :]), delimiter)
        if _cell(first_sample, 3) in _LEVELS:
            button = 3
    return _Layout(delimiter, index + 1, time, a, b, button, _time_unit(headings[time]))


def _layout_from_first_sample(lines: list[str], index: int, delimiter: str) -> _Layout:
    """The layout of a file whose columns go by their order: time, A, B and perhaps the button."""
    cells = _split_cells(lines[index], delimiter)
    if _cell(cells, 4):
        raise Fault(f"line {index + 1}: too many columns. Head them time,a,b,button.")
    header = _first_nonblank(reversed(lines[:index]))
    time_heading = _split_cells(header, delimiter)[0]
    button_column = 3 if _cell(cells, 3) else None
    return _Layout(
        delimiter,
        first_line=index,
        time_column=0,
        a_column=1,
        b_column=2,
        button_column=button_column,
        seconds_per_unit=_time_unit(_words(time_heading)),
    )


def _first_nonblank(lines: Iterable[str]) -> str:
    for line in lines:
        if line.strip():
            return line
    return ""


def _split_cells(line: str, delimiter: str) -> list[str]:
    """The cells of one line. Even an empty line has one."""
    cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
    return cells or [""]


def _cell(cells: list[str], column: int) -> str:
    """The cell's text without spaces round it, or "" if the row is too short to have it."""
    if column < len(cells):
        return cells[column].strip()
    return ""


def _words(heading: str) -> list[str]:
    """The runs of letters and digits, in lower case: "Time [s]" gives "time" and "s"."""
    return re.findall(r"[^\W_]+", heading.lower())


def _find_column(headings: list[list[str]], names: set[str]) -> int | None:
    """The column headed by one of the names, as in `a`, `Channel A` or `time [s]`."""
    for column, words in enumerate(headings):
        kept = [word for word in words if word not in _IGNORED_IN_HEADINGS]
        if len(kept) == 1 and kept[0] in names:
            return column
    return None


def _time_unit(heading_words: list[str]) -> float:
    """The unit that the time's heading names, in seconds."""
    for word in heading_words:
        if word in _SECONDS_PER_UNIT:
            return _SECONDS_PER_UNIT[word]
    return 1.0


def _is_time(cell: str) -> bool:
    try:
        _parse_time(cell)
    except ValueError:
        return False
    return True


def _parse_time(cell: str) -> float:
    try:
        number = float(cell.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        number = math.nan
    if math.isnan(number) or abs(number) >= MAX_TIME:
        raise ValueError(f"the time {cell[:20]!r} is not a number of seconds")
    return number


def _parse_level(cell: str) -> int:
    if cell in _LEVELS:  # nearly every cell, so it is worth skipping the clean-up
        return _LEVELS[cell]
    cleaned = re.sub(r"[.,]0*\Z", "", cell.strip().lower())  # a spreadsheet may write 1 as 1.00
    if cleaned not in _LEVELS:
        raise ValueError(f"the level {cell[:20]!r} is neither 0 nor 1")
    return _LEVELS[cleaned]


def decode(
    samples: list[Sample], edges_per_click: Literal[2, 4] = 4, *, keys: bool = False
) -> list[Gesture]:
    """Play the samples into the simulated pins in virtual time, and return the gestures.

    With `keys`, A is the left key and B the right one.
    """
    now, levels = samples[0]
    settings = Settings(edges_per_click=edges_per_click)
    board = SimulatedBoard(settings, clock=lambda: now)
    for line, level in enumerate(levels):
        board.drive((now, line, level))
    pins = Pins(board, settings, wake=lambda: None)
    knob = Knob(pins.levels, edges_per_click, keys=keys)
    gestures = []
    for time, new_levels in samples:
        if new_levels == levels:
            continue
        # Two rows are two changes, even if their times are the same.
        now = max(time, math.nextafter(now, math.inf))
        for line in (A, B, BUTTON):
            if new_levels[line] != levels[line]:
                board.drive((now, line, new_levels[line]))
        levels = new_levels
        gestures += knob.feed(pins.drain(), now)
    gestures += knob.feed([], now + 2 * HOLD)  # let the last push run its course
    pins.close()
    return [gesture for gesture in gestures if gesture.kind != "down"]
