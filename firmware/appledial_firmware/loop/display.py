"""Keeps the panel showing the newest view, through bus errors, loose wires and losses of power."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.errors import Fault
from appledial_firmware.logic import notices
from appledial_firmware.logic.view import View
from appledial_firmware.settings import Settings

log = logging.getLogger(__name__)

REFRESH_EVERY = 2.0
LULL, LONGEST_DELAY = 0.25, 1.0
"""A refresh waits for a lull between frames, but not for ever."""
FIRST_RETRY, LAST_RETRY = 0.02, 0.5


class Display:
    def __init__(
        self, board: Board, settings: Settings, on_frame: Callable[[], None] = lambda: None
    ) -> None:
        self.shown: View | None = None
        """The view last sent to the panel, or None if it is not known to have gone whole."""
        self.secret = False
        """Whether any part of a secret view may be in the panel's memory."""
        self.fault = ""
        self.deadline = -math.inf
        """When `update` and `refresh` must next be called, even with the same view."""
        self._board = board
        self._panel = Panel(board, settings)
        self._on_frame = on_frame
        self._retry = FIRST_RETRY
        self._refresh_due = -math.inf
        self._pieces: Iterator[bool] | None = None
        """What is left of a refresh that has begun."""

    def update(self, view: View, now: float) -> None:
        if view == self.shown or (self.fault and now < self.deadline):
            return
        afresh, covers = self.shown is None, self.secret and not view.secret
        with self._minding_faults(now):
            self._write(view)
            self.fault, self._retry = "", FIRST_RETRY
            if afresh:
                self._refresh_due = self.deadline = now + REFRESH_EVERY
            elif covers:  # On a panel that has just lost power, the changes alone may not cover.
                self._pieces, self.deadline = self._panel.refresh(), now
                self._refresh_due = now + REFRESH_EVERY
            elif not self._pieces:
                self.deadline = max(
                    self._refresh_due, min(now + LULL, self._refresh_due + LONGEST_DELAY)
                )

    def refresh(self, now: float) -> bool:
        """After an `update`, send one small piece if one is due. Returns whether more follow."""
        if self.shown is None or now < self.deadline:
            return False
        with self._minding_faults(now):
            if not self._pieces:
                self._pieces, self._refresh_due = self._panel.refresh(), now + REFRESH_EVERY
            if not self.shown.brightness:  # waking it sends everything
                self._panel.check()
            elif next(self._pieces, False):
                return True
            self._pieces, self.deadline = None, self._refresh_due
            self._on_frame()
        return False

    def close(self, can_power_off: bool, powering_off: bool) -> None:
        """Leave the panel dark and empty, unless the Pi is going down. Then it says when to unplug,
        since a dark screen would be taken for "now"."""
        if not powering_off:
            self._panel.close()  # before asking, which takes time: it may show a secret
        if powering_off or (can_power_off and self._board.going_down()):
            with suppress(Fault):
                self._panel.show(draw(View(notices.POWERING_OFF)))
            self._panel.release()

    @contextmanager
    def _minding_faults(self, now: float) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            if str(fault) != self.fault:
                log.warning("%s", fault)
            self.shown, self.fault, self._pieces = None, str(fault), None
            # Soon at first, since a secret may be stuck on the screen.
            self.deadline, self._retry = now + self._retry, min(2 * self._retry, LAST_RETRY)

    def _write(self, view: View) -> None:
        self.shown, self.secret = None, self.secret or view.secret
        try:
            self._panel.show(draw(view), view.brightness)
            self.shown, self.secret = view, view.secret
        finally:
            self._on_frame()
