"""Turns edges on the knob's three lines into clicks, presses and holds, with no I/O or clock.

Clockwise, with 1 released and 0 closed to ground:

    A   ‾‾‾|_______|‾‾‾‾‾‾‾
    B   ‾‾‾‾‾‾‾|_______|‾‾‾
        11  01  00  10  11
        ^       ^       ^      rests: 11, and on a half-step encoder also 00

What always holds:

- A click is a whole journey from one rest to the next. Chatter only steps back and forth, so it
  never adds or reverses one, and A and B need no debouncing.
- A lost edge costs at most one click.
- The button has moved only once its line has been still for `DEBOUNCE` seconds.
- Clicks made while the button is down are dropped: pushing a knob or a joystick in jogs it.

With keys in place of the encoder, A is the left key and B the right. Each push is one click, once
the key's line has been still for `DEBOUNCE` seconds.
"""

import math
from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

# The three lines, which are also their places in `Levels`.
A = 0
B = 1
BUTTON = 2

DEBOUNCE = 0.02
HOLD = 0.5
"""Seconds for which the button must stay down to make a hold."""
CHATTER = 0.01
"""An edge of A or B within this many seconds of a click may be that click's bounce."""

Levels = tuple[int, int, int]
Edge = tuple[float, int, int]
"""A time, a line and its new level."""

CYCLE = ((1, 1), (0, 1), (0, 0), (1, 0))
"""The levels of A and B in clockwise order. A place in this cycle is called a phase."""
_BOTH_CHANGED = 2
"""The step between two phases when A and B change together, which means that an edge was lost."""


class Gesture(NamedTuple):
    """A click, or a stage of a push of the button.

    Every push begins with `down`. A short one ends in `press`, and a long one in `hold` and then
    `release`.
    """

    kind: Literal["cw", "ccw", "down", "press", "hold", "release"]
    time: float


def step_between(old_phase: int, new_phase: int) -> int:
    """1 for an edge clockwise, -1 for the other way, 0 for none, and 2 if A and B both changed."""
    step = (new_phase - old_phase) % len(CYCLE)
    if step == 3:
        return -1
    return step


class Encoder:
    """Counts the edges of A and B into clicks."""

    def __init__(self, a: int, b: int, edges_per_click: int) -> None:
        self._edges_per_click = edges_per_click
        self._phase = CYCLE.index((a, b))
        self._travel: int | None = None
        """Edges clockwise since the last rest, or None if that is not known."""
        if self._is_at_rest():
            self._travel = 0
        self._left_rest_at = -math.inf
        self._last_click_at = -math.inf
        self._last_click = 0

    def move(self, a: int, b: int, time: float) -> int:
        """Take the new levels; return 1 for a click clockwise, -1 for the other way, else 0."""
        phase = CYCLE.index((a, b))
        step = step_between(self._phase, phase)
        self._phase = phase
        if step == _BOTH_CHANGED:
            self._travel = self._travel_after_lost_edge()
        elif self._travel is not None:
            if self._travel == 0:
                self._left_rest_at = time
            self._travel += step
        if not self._is_at_rest():
            return 0
        # At a rest, the travel is a whole click either way, or 0 if the knob came back.
        click = (self._travel or 0) // self._edges_per_click
        self._travel = 0
        if click:
            self._last_click = click
            self._last_click_at = time
        return click

    def _is_at_rest(self) -> bool:
        return self._phase % self._edges_per_click == 0

    def _travel_after_lost_edge(self) -> int | None:
        """The travel after A and B have changed together, which could be either way round.

        Mostly it is unknown, and the click in progress is lost. But if the knob was one edge short
        of a rest, it is taken to have crossed that rest. The click that ended there is the one
        lost, and the next click must count.
        """
        if self._travel is None or abs(self._travel) != self._edges_per_click - 1:
            return None
        if self._edges_per_click == 2 and self._left_rest_at - self._last_click_at < CHATTER:
            # On a half-step encoder, an edge this soon after a click is taken for that click's
            # bounce, so the knob is still turning the way of that click.
            return self._last_click
        if self._travel > 0:
            return 1
        return -1


class Key:
    """Debounces one key, whose every push is a click of the given kind."""

    def __init__(self, level: int, kind: Literal["cw", "ccw"]) -> None:
        self._kind = kind
        self._level = level
        self._is_down = level == 0
        self.bounce_ends = math.inf
        """When `end_bounce` must be called."""

    def move(self, level: int, time: float) -> None:
        if level != self._level:
            self._level = level
            self.bounce_ends = time + DEBOUNCE

    def end_bounce(self) -> Gesture | None:
        """Believe the key's level. Returns a click if the key has gone down."""
        click = Gesture(self._kind, self.bounce_ends)
        self.bounce_ends = math.inf
        was_down = self._is_down
        self._is_down = self._level == 0
        if self._is_down and not was_down:
            return click
        return None


class Knob:
    """Turns the edges of all three lines into gestures."""

    def __init__(self, levels: Levels, edges_per_click: int = 4, *, keys: bool = False) -> None:
        self._levels = list(levels)
        self._encoder = Encoder(levels[A], levels[B], edges_per_click)
        self._keys: dict[int, Key] = {}
        """By line, the keys that take the encoder's place, if any do."""
        if keys:
            self._keys = {A: Key(levels[A], "ccw"), B: Key(levels[B], "cw")}
        self._is_down = levels[BUTTON] == 0
        """The state of the button after debouncing."""
        self._ignore_this_push = self._is_down
        """A push that was already under way at the start is neither a press nor a hold."""
        self._hold_at = math.inf
        """When the push in progress becomes a hold. Infinite with no push, or after the hold."""
        self._bounce_began = 0.0
        self._bounce_ends = math.inf
        self._clicks_during_bounce: list[Gesture] = []
        """These wait until the bounce ends, and count only if the button then proves to be up."""

    @property
    def deadline(self) -> float:
        """When `feed` must next be called, even with no edges."""
        deadline = self._bounce_ends if self._is_bouncing() else self._hold_at
        for key in self._keys.values():
            deadline = min(deadline, key.bounce_ends)
        return deadline

    def feed(self, edges: Iterable[Edge], now: float) -> list[Gesture]:
        """Take edges in time order. Edges with one timestamp are one change."""
        gestures: list[Gesture] = []
        for time, simultaneous in groupby(edges, key=itemgetter(0)):
            self._run_timers(time, gestures)
            button_before = self._levels[BUTTON]
            for _, line, level in simultaneous:
                self._levels[line] = level
            if self._levels[BUTTON] != button_before:
                if not self._is_bouncing():
                    self._bounce_began = time
                self._bounce_ends = time + DEBOUNCE
            if self._keys:
                for line, key in self._keys.items():
                    key.move(self._levels[line], time)
            elif click := self._encoder.move(self._levels[A], self._levels[B], time):
                self._add_click(Gesture("cw" if click > 0 else "ccw", time), gestures)
        self._run_timers(now, gestures)
        return gestures

    def _is_bouncing(self) -> bool:
        return self._bounce_ends < math.inf

    def _add_click(self, click: Gesture, gestures: list[Gesture]) -> None:
        if self._is_down and self._levels[BUTTON] == 0:
            return  # pushing the knob has jogged it
        if self._is_bouncing():
            self._clicks_during_bounce.append(click)
        else:
            gestures.append(click)

    def _run_timers(self, now: float, gestures: list[Gesture]) -> None:
        while now >= (due := self.deadline):
            keys_due = [key for key in self._keys.values() if key.bounce_ends == due]
            if keys_due:
                if click := keys_due[0].end_bounce():
                    self._add_click(click, gestures)
            elif self._is_bouncing():
                self._end_bounce(gestures)
            else:
                gestures.append(Gesture("hold", self._hold_at))
                self._hold_at = math.inf

    def _end_bounce(self, gestures: list[Gesture]) -> None:
        """Believe the button's level, which has been still for `DEBOUNCE` seconds."""
        was_down = self._is_down
        self._is_down = self._levels[BUTTON] == 0
        if self._is_down and not was_down:
            gestures.append(Gesture("down", self._bounce_began))
            self._hold_at = self._bounce_began + HOLD
        elif was_down and not self._is_down:
            self._end_push(gestures)
        if not self._is_down:
            gestures += self._clicks_during_bounce
        self._clicks_during_bounce = []
        self._bounce_ends = math.inf

    def _end_push(self, gestures: list[Gesture]) -> None:
        if self._ignore_this_push:
            self._ignore_this_push = False
        elif self._hold_at < math.inf:  # let go before it became a hold
            gestures.append(Gesture("press", self._bounce_began))
        else:
            gestures.append(Gesture("release", self._bounce_began))
        self._hold_at = math.inf
