"""Timed samples and their statistics, and the order in which the sides take turns."""

import statistics
from collections.abc import Iterator, Sequence
from typing import Self, TypeVar

from msgspec import Struct

Side = TypeVar("Side")


class Timing(Struct):
    """Timed samples and their statistics, in milliseconds."""

    mean: float
    median: float
    p99: float
    samples: list[float]

    @classmethod
    def of(cls, seconds: Sequence[float]) -> Self:
        samples = [round(1000 * each, 3) for each in seconds]
        p99 = sorted(samples)[len(samples) * 99 // 100]
        return cls(
            round(statistics.fmean(samples), 4), round(statistics.median(samples), 4), p99, samples
        )


class Pair(Struct):
    ours: Timing
    baseline: Timing

    @classmethod
    def of(cls, ours: Sequence[float], baseline: Sequence[float]) -> Self:
        return cls(Timing.of(ours), Timing.of(baseline))

    @property
    def ratio(self) -> float:
        return round(self.ours.median / self.baseline.median, 3)

    @property
    def ratio_of_means(self) -> float:
        return round(self.ours.mean / self.baseline.mean, 3)


def in_turn(sides: Sequence[Side], rounds: int) -> Iterator[Side]:
    """Each side once a round, and each first as often, so that drift falls on all alike."""
    for number in range(rounds):
        first = number % len(sides)
        yield from (*sides[first:], *sides[:first])
