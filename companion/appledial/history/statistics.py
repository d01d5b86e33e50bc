"""The history's leader boards, from the totals that the store keeps over all games."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict

from appledial.history.summary import Tally
from appledial.wording.statistics import STATISTICS, Statistic

MAX_ROWS = 12
"""Enough for a full table. A board reads only this many leaders, however many have played."""

DisplayName = Callable[[str], str]
"""Turns any spelling of a player's name into the one that the history shows."""


class Totals(Protocol):
    """What the boards need from the store."""

    def leaders(self, stat: str, limit: int) -> list[Tally]: ...

    def total(self, stat: str, player: str, other: str = "") -> int: ...

    def display_name(self, name: str) -> str: ...


class Row(Struct):
    player: str
    other: str
    """The second player, for a statistic about pairs. Otherwise empty."""
    count: int
    out_of: int | None
    """The player's tries, as in "3 wins out of 8 games". `None` if the statistic counts none."""


class Board(Statistic, frozen=True, kw_only=True):
    """A statistic with its leaders, best first."""

    rows: list[Row]


def boards(totals: Totals) -> list[Board]:
    """Every board that has something on it."""
    display_name = cache(totals.display_name)
    found = []
    for statistic in STATISTICS:
        if rows := _rows(totals, statistic, display_name):
            found.append(Board(**asdict(statistic), rows=rows))
    return found


def _rows(totals: Totals, statistic: Statistic, display_name: DisplayName) -> list[Row]:
    leaders = totals.leaders(statistic.stat, MAX_ROWS)
    if statistic.out_of is None:
        return [
            Row(display_name(tally.player), display_name(tally.other), tally.count, None)
            for tally in leaders
        ]

    most_tries = totals.leaders(statistic.out_of, MAX_ROWS)
    if statistic.by_share:
        # Only those with the most tries are ranked, so a guest's one lucky try cannot bury them.
        ranked = most_tries
        rank = _share_then_tries
    else:
        ranked = leaders + most_tries
        rank = _count_then_share
    rows = []
    for player in sorted({display_name(tally.player) for tally in ranked}):
        count = totals.total(statistic.stat, player)
        out_of = totals.total(statistic.out_of, player)
        rows.append(Row(player, "", count, out_of))
    rows.sort(key=rank, reverse=True)
    return rows[:MAX_ROWS]


def _share_then_tries(row: Row) -> tuple[Fraction | int, ...]:
    return _share(row), row.out_of or 0


def _count_then_share(row: Row) -> tuple[Fraction | int, ...]:
    return row.count, _share(row)


def _share(row: Row) -> Fraction:
    return Fraction(row.count, row.out_of or 1)
