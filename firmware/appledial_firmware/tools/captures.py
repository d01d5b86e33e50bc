"""A logic analyser's CSV export, and what the real input code makes of it."""

import csv
import io
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.files import read_text
from appledial_firmware.logic.knob import HOLD, Gesture, Knob, Levels
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard

MAX_ROWS = 1_000_000
MAX_PREAMBLE = 100
MAX_TIME = 1e10

Sample = tuple[float, Levels]

_SHAPE = "A capture is CSV: a header, then rows of time,a,b,button."
_NAMES = (
    {"time", "t", "timestamp", "seconds"},
    {"a", "clk"},
    {"b", "dt"},
    {"button", "btn", "sw", "switch"},
)
_UNITS = {"ms": 1e-3, "us": 1e-6, "µs": 1e-6, "μs": 1e-6, "ns": 1e-9}
_LEVELS = {"0": 0, "1": 1, "false": 0, "true": 1, "low": 0, "high": 1}
_COMMENT = re.compile(r";|#(?![A-Z#])")  # but not a spreadsheet's #N/A or ####
_ALL_LEVELS = {(a, b, c): (a, b, c) for a in (0, 1) for b in (0, 1) for c in (0, 1)}


class _Layout(NamedTuple):
    delimiter: str
    first_row: int
    """The index of the first line of samples."""
    columns: list[int]
    """Of the time, A, B and, if there is one, the button."""
    seconds_per_unit: float


def read(path: Path) -> list[Sample]:
    text = read_text(path)
    if text.count("\n") > MAX_ROWS + MAX_PREAMBLE:
        raise Fault(f"{path} is too long: the limit is {MAX_ROWS:,} rows. Export changes only.")
    try:
        return list(_samples(text))
    except Fault as error:
        raise Fault(f"{path}: {error}") from None
    except csv.Error:
        raise Fault(
            f"{path}: a value is far too long, or a quotation mark is never closed. {_SHAPE}"
        ) from None


def _samples(text: str) -> Iterator[Sample]:
    layout = _layout(text.split("\n", MAX_PREAMBLE)[:MAX_PREAMBLE])
    time_column, *level_columns = layout.columns
    lines = io.StringIO(text)
    for _ in range(layout.first_row):
        lines.readline()
    rows = csv.reader(lines, delimiter=layout.delimiter, skipinitialspace=True)
    latest = -math.inf
    for row in rows:
        try:
            time = _number(row[time_column]) * layout.seconds_per_unit
            a, b, button, *_ = *(_level(row[column]) for column in level_columns), 1
            if time < latest:
                raise ValueError("the time goes backwards. Sort the rows by time")
        except (IndexError, ValueError) as error:
            if not "".join(row).strip() or _COMMENT.match(row[0]):
                continue
            why = "a value is missing" if isinstance(error, IndexError) else error
            raise Fault(f"line {layout.first_row + rows.line_num}: {why}.") from None
        latest = time
        yield time, _ALL_LEVELS[a, b, button]
    if latest == -math.inf:
        raise Fault(f"there are no samples. {_SHAPE}")


def _layout(lines: list[str]) -> _Layout:
    """Columns go by their names where the header has ours, and otherwise by their order."""
    for index, line in enumerate(lines):
        for delimiter in "\t;,":
            cells = _cells(line, delimiter)
            names = [re.findall(r"[^\W_]+", cell.lower()) for cell in cells]
            found = [_column(names, aliases) for aliases in _NAMES]
            if found[1] is not None and found[2] is not None:
                after = _cells(next(filter(str.strip, lines[index + 1 :]), ""), delimiter)
                return _named(delimiter, index + 1, names, found, after)
            if len(cells) >= 3 and _is_sample(cells):
                header = next(filter(str.strip, reversed(lines[:index])), "")
                unit = _unit(re.findall(r"[^\W_]+", _cells(header, delimiter)[0].lower()))
                count = 4 if len(cells) > 3 and cells[3].strip() else 3
                if len(cells) > 4 and cells[4].strip():
                    raise Fault(f"line {index + 1}: too many columns. Head them time,a,b,button.")
                return _Layout(delimiter, index, list(range(count)), unit)
    raise Fault(f"there are no samples. {_SHAPE}")


def _named(
    delimiter: str, first_row: int, names: list[list[str]], found: list[int | None], row: list[str]
) -> _Layout:
    time, a, b, button = found
    spare = [column for column, name in enumerate(names) if name and column not in found]
    if time is None and not spare:
        raise Fault(f"line {first_row}: there is no time column. {_SHAPE}")
    time = spare.pop(0) if time is None else time
    # A fourth column of levels is the button, whatever it is called.
    if button is None and spare == [3] and len(row) > 3 and row[3].strip() in _LEVELS:
        button = 3
    columns = [column for column in (time, a, b, button) if column is not None]
    return _Layout(delimiter, first_row, columns, _unit(names[time]))


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True)) or [""]


def _column(names: list[list[str]], aliases: set[str]) -> int | None:
    """The column called, say, `a`, `Channel A` or `time [s]`."""
    for column, words in enumerate(names):
        kept = [word for word in words if word not in ("channel", "pin", "s", *_UNITS)]
        if len(kept) == 1 and kept[0] in aliases:
            return column
    return None


def _unit(words: list[str]) -> float:
    return next((_UNITS[word] for word in words if word in _UNITS), 1.0)


def _is_sample(cells: list[str]) -> bool:
    try:
        _number(cells[0])
    except ValueError:
        return False
    return True


def _number(cell: str) -> float:
    try:
        number = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        number = math.nan
    if not abs(number) < MAX_TIME:
        raise ValueError(f"the time {cell[:20]!r} is not a number of seconds")
    return number


def _level(cell: str) -> int:
    level = _LEVELS.get(cell)
    if level is None:
        level = _LEVELS.get(re.sub(r"[.,]0*\Z", "", cell.strip().lower()))
    if level is None:
        raise ValueError(f"the level {cell[:20]!r} is neither 0 nor 1")
    return level


def decode(samples: list[Sample], edges_per_click: Literal[2, 4] = 4) -> list[Gesture]:
    """Play the samples into the simulated pins in virtual time."""
    now, levels = samples[0]
    settings = Settings(edges_per_click=edges_per_click)
    board = SimulatedBoard(settings, lambda: now)
    for line, level in enumerate(levels):
        board.drive((now, line, level))
    pins = Pins(board, settings, wake=lambda: None)
    knob = Knob(pins.levels, edges_per_click)
    gestures = []
    for time, new in samples:
        if new != levels:
            now = max(time, math.nextafter(now, math.inf))  # two rows are two changes
            for line in range(3):
                if new[line] != levels[line]:
                    board.drive((now, line, new[line]))
            levels = new
            gestures += knob.feed(pins.drain(), now)
    gestures += knob.feed([], now + 2 * HOLD)
    pins.close()
    return [gesture for gesture in gestures if gesture.kind != "down"]
