"""Edges on the knob's three lines to clicks, presses and holds. No I/O and no clock of its own.

Clockwise, with 1 released and 0 closed to ground:

    A   ‾‾‾|_______|‾‾‾‾‾‾‾
    B   ‾‾‾‾‾‾‾|_______|‾‾‾
        11  01  00  10  11
        ^       ^       ^      rests: 11, and on a half-step encoder also 00

What always holds:

- A click is a whole journey from one rest to the next. Chatter only steps back and forth, so it
  never adds or reverses one, and A and B need no debouncing.
- A lost edge costs at most one click.
- The button has moved only once its line has been still for `SETTLE` seconds.
- Clicks made while the button is down are dropped: pushing a knob jogs it.
"""

import math
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

A, B, BUTTON = range(3)
SETTLE = 0.02
HOLD = 0.5
CHATTER = 0.01

Levels = tuple[int, int, int]
Edge = tuple[float, int, int]
"""A time, a line and its new level."""

CYCLE = ((1, 1), (0, 1), (0, 0), (1, 0))


class Gesture(NamedTuple):
    """`down` opens every push. It ends in `press`, or in `hold` and then `release`."""

    kind: Literal["cw", "ccw", "down", "press", "hold", "release"]
    time: float


class Encoder:
    def __init__(self, a: int, b: int, edges_per_click: int) -> None:
        self._per_click = edges_per_click
        self._phase = CYCLE.index((a, b))
        self._travel = None if self._phase % edges_per_click else 0
        """Edges clockwise since the last rest, if that is known."""
        self._left_rest = self._clicked = -math.inf
        self._heading = 0

    def move(self, a: int, b: int, time: float) -> int:
        """Take the new levels; return 1 for a click clockwise, -1 for the other way, else 0."""
        phase = CYCLE.index((a, b))
        step = (phase - self._phase + 1) % 4 - 1
        self._phase = phase
        if step == 2:
            self._travel = self._after_lost_edge()
        elif self._travel is not None:
            if self._travel == 0:
                self._left_rest = time
            self._travel += step
        if phase % self._per_click:
            return 0
        click = (self._travel or 0) // self._per_click
        self._travel = 0
        if click:
            self._heading, self._clicked = click, time
        return click

    def _after_lost_edge(self) -> int | None:
        """A and B changed together, so either way round is possible and nothing is counted.

        Where the jump may have crossed a rest, that click is the one lost and the next must count.
        """
        if self._travel is None or abs(self._travel) != self._per_click - 1:
            return None
        if self._per_click == 2 and self._left_rest - self._clicked < CHATTER:
            return self._heading  # one step back just after a click is its bounce
        return 1 if self._travel > 0 else -1


class Knob:
    def __init__(self, levels: Levels, edges_per_click: int = 4) -> None:
        self._levels = list(levels)
        self._encoder = Encoder(levels[A], levels[B], edges_per_click)
        # A push already under way at the start was not meant for us, and never becomes a hold.
        self._down = self._unwanted = not levels[BUTTON]
        self._hold_at = math.inf
        self._bounce_began = 0.0
        self._still_at = math.inf
        self._undecided: list[Gesture] = []
        """Clicks made while the button's line bounces, which may yet prove to be a glitch."""

    @property
    def deadline(self) -> float:
        """When `feed` must next be called, even with no edges."""
        return self._still_at if self._still_at < math.inf else self._hold_at

    def feed(self, edges: Iterable[Edge], now: float) -> list[Gesture]:
        """Take edges in time order. Edges with one timestamp are one change."""
        gestures: list[Gesture] = []
        for time, together in groupby(edges, itemgetter(0)):
            self._pass_time(time, gestures)
            before = self._levels[BUTTON]
            for _, line, level in together:
                self._levels[line] = level
            if self._levels[BUTTON] != before:
                if self._still_at == math.inf:
                    self._bounce_began = time
                self._still_at = time + SETTLE
            if click := self._encoder.move(self._levels[A], self._levels[B], time):
                gesture = Gesture("cw" if click > 0 else "ccw", time)
                if self._still_at < math.inf:
                    if self._levels[BUTTON] or not self._down:
                        self._undecided.append(gesture)
                elif not self._down:
                    gestures.append(gesture)
        self._pass_time(now, gestures)
        return gestures

    def _pass_time(self, now: float, gestures: list[Gesture]) -> None:
        while now >= self.deadline:
            if self._still_at < math.inf:
                self._settle(gestures)
            else:
                gestures.append(Gesture("hold", self._hold_at))
                self._hold_at = math.inf

    def _settle(self, gestures: list[Gesture]) -> None:
        down, time = not self._levels[BUTTON], self._bounce_began
        if down and not self._down:
            gestures.append(Gesture("down", time))
            self._hold_at = time + HOLD
        elif self._down and not down:
            if not self._unwanted:
                gestures.append(Gesture("press" if self._hold_at < math.inf else "release", time))
            self._hold_at, self._unwanted = math.inf, False
        if not down:
            gestures += self._undecided
        self._down, self._still_at, self._undecided = down, math.inf, []
