"""Keeps the panel showing the newest view, through bus errors, loose wires and losses of power.

`update` sends a view that has changed. A panel gives no sign that it has lost power, so `refresh`
also sends everything again every few seconds, in pieces that are too small to delay a click.
A frame here is one picture on the panel, not a message on the link.
"""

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
from appledial_firmware.protocol import Code
from appledial_firmware.settings import Settings
from appledial_languages import NOTHING, Language

log = logging.getLogger(__name__)

REFRESH_EVERY = 2.0
LULL = 0.25
"""A refresh that is due waits until there has been no new frame for this many seconds."""
LONGEST_DELAY = 1.0
"""The most seconds that a refresh waits for a lull."""
FIRST_RETRY = 0.02
"""Seconds before a failed panel is tried again: few, since a secret may be stuck on the screen."""
LONGEST_RETRY = 0.5
"""The wait doubles after each failure, up to this many seconds."""


class Display:
    """Draws views on a `Panel`, and tries again when the panel fails.

    `on_frame` is called after each attempt to send a view, and after each whole refresh.
    """

    def __init__(
        self, board: Board, settings: Settings, on_frame: Callable[[], None] = lambda: None
    ) -> None:
        self.shown: View | None = None
        """The view last sent to the panel, or None if it is not known to have gone whole."""
        self.secret = False
        """Whether any part of a secret view may be in the panel's memory."""
        self.fault = NOTHING
        self.deadline = -math.inf
        """When `update` and `refresh` must next be called, even with the same view."""
        self._board = board
        self._panel = Panel(board, settings)
        self._on_frame = on_frame
        self._retry_delay = FIRST_RETRY
        self._refresh_due = -math.inf
        self._refresh_in_progress: Iterator[bool] | None = None
        """What is left of a refresh that has begun."""

    def update(self, view: View, now: float) -> None:
        """Send the view, unless it is already shown or a failed panel is not yet due a retry."""
        if view == self.shown or (self.fault and now < self.deadline):
            return
        sends_everything = self.shown is None
        covers_a_secret = self.secret and not view.secret
        with self._catch_faults(now):
            self._write(view)
            self.fault = NOTHING
            self._retry_delay = FIRST_RETRY
            if sends_everything:
                self._refresh_due = now + REFRESH_EVERY
                self.deadline = self._refresh_due
            elif covers_a_secret:
                # On a panel that has just lost power, the changed bytes alone may not cover it.
                self._begin_refresh(now)
                self.deadline = now
            elif not self._refresh_in_progress:
                # Put the next refresh off until a lull, but by no more than `LONGEST_DELAY`.
                after_lull = min(now + LULL, self._refresh_due + LONGEST_DELAY)
                self.deadline = max(self._refresh_due, after_lull)

    def refresh(self, now: float) -> bool:
        """After an `update`, send one piece of a refresh if due. Returns whether more follow."""
        if self.shown is None or now < self.deadline:
            return False
        with self._catch_faults(now):
            pieces = self._refresh_in_progress or self._begin_refresh(now)
            if self.shown.brightness:
                more_follow = next(pieces, False)
                if more_follow:
                    return True
            else:
                # A blanked panel needs no refresh, because it is sent everything when it wakes.
                self._panel.keep_off()
            self._refresh_in_progress = None
            self.deadline = self._refresh_due
            self._on_frame()
        return False

    def _begin_refresh(self, now: float) -> Iterator[bool]:
        self._refresh_in_progress = self._panel.refresh()
        self._refresh_due = now + REFRESH_EVERY
        return self._refresh_in_progress

    def close(self, can_power_off: bool, powering_off: bool, language: Language) -> None:
        """Leave the panel dark and empty or, if the Pi is shutting down, saying when to unplug.

        During a shutdown, a dark screen would be taken to mean that it is safe to unplug.
        """
        if not powering_off:
            # The panel may show a secret, so blank it first: `is_shutting_down` can take seconds.
            self._panel.close()
        if powering_off or (can_power_off and self._board.is_shutting_down()):
            with suppress(Fault):
                self._panel.show(draw(View(notices.powering_off(language))))
            self._panel.release()

    @contextmanager
    def _catch_faults(self, now: float) -> Iterator[None]:
        """If the panel fails, record the fault and set a time to try again."""
        try:
            yield
        except Fault as fault:
            if fault.message != self.fault:
                log.warning("%s", fault)
            self.shown = None
            self.fault = fault.message
            self._refresh_in_progress = None
            self.deadline = now + self._retry_delay
            self._retry_delay = min(2 * self._retry_delay, LONGEST_RETRY)

    def _write(self, view: View) -> None:
        # Until the whole frame has gone, the panel may hold parts of both the old view and the new.
        self.shown = None
        self.secret = self.secret or view.secret
        try:
            shows_qr_code = isinstance(view.prompt.picture, Code)
            self._panel.show(draw(view), view.brightness, shows_qr_code)
            self.shown = view
            self.secret = view.secret
        finally:
            self._on_frame()
