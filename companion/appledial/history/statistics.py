"""The statistics that start arguments, from the store's running totals."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict

from appledial.history.summary import Tally
from appledial.wording.statistics import STATISTICS, Statistic

ROWS = 12
"""A full table. A board reads only this many leaders, however many people have played."""


class Totals(Protocol):
    def leaders(self, stat: str, limit: int) -> list[Tally]: ...

    def total(self, stat: str, player: str, other: str = "") -> int: ...

    def spelling(self, name: str) -> str: ...


class Row(Struct):
    player: str
    other: str
    count: int
    out_of: int | None


class Board(Statistic, frozen=True, kw_only=True):
    rows: list[Row]


def boards(totals: Totals) -> list[Board]:
    """Every board that has something on it."""
    spelling = cache(totals.spelling)
    every = (Board(**asdict(each), rows=_rows(totals, each, spelling)) for each in STATISTICS)
    return [board for board in every if board.rows]


def _rows(totals: Totals, statistic: Statistic, spelling: Callable[[str], str]) -> list[Row]:
    leaders = totals.leaders(statistic.stat, ROWS)
    if statistic.out_of is None:
        return [Row(spelling(t.player), spelling(t.other), t.count, None) for t in leaders]
    regulars = totals.leaders(statistic.out_of, ROWS)
    # Ranking shares among the regulars keeps a guest's one lucky try from burying them.
    ranked = regulars if statistic.by_share else leaders + regulars
    rows = [
        Row(
            player, "", totals.total(statistic.stat, player), totals.total(statistic.out_of, player)
        )
        for player in sorted({spelling(tally.player) for tally in ranked})
    ]

    def standing(row: Row) -> tuple[Fraction | int, Fraction | int]:
        share = Fraction(row.count, row.out_of or 1)
        return (share, row.out_of or 0) if statistic.by_share else (row.count, share)

    return sorted(rows, key=standing, reverse=True)[:ROWS]
