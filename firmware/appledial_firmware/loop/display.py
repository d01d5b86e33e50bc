"""Keeps the panel showing the newest view, through bus errors and loose wires."""

import logging
import math
from collections.abc import Callable

from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.errors import Fault
from appledial_firmware.logic.view import View
from appledial_firmware.settings import Settings

log = logging.getLogger(__name__)

CHECK_EVERY = 2.0
FIRST_RETRY, LAST_RETRY = 0.02, 0.5


class Display:
    def __init__(
        self, board: Board, settings: Settings, on_frame: Callable[[], None] = lambda: None
    ) -> None:
        self.shown: View | None = None
        """The view on the panel, or None if it is not known to be whole."""
        self.secret = False
        """Whether any part of a secret view may be in the panel's memory."""
        self.fault = ""
        self.deadline = -math.inf
        """When `update` must next be called, even with the same view."""
        self._panel = Panel(board, settings)
        self._on_frame = on_frame
        self._retry = FIRST_RETRY

    def update(self, view: View, now: float) -> None:
        if now < self.deadline and (self.fault or view == self.shown):
            return
        try:
            if view == self.shown:
                self._panel.check()
            else:
                self._write(view)
        except Fault as fault:
            if str(fault) != self.fault:
                log.warning("%s", fault)
            self.shown, self.fault = None, str(fault)
            # Soon at first, since a secret may be stuck on the screen.
            self.deadline, self._retry = now + self._retry, min(2 * self._retry, LAST_RETRY)
        else:
            self.fault, self._retry, self.deadline = "", FIRST_RETRY, now + CHECK_EVERY

    def _write(self, view: View) -> None:
        self.shown, self.secret = None, self.secret or view.secret
        try:
            self._panel.show(draw(view), view.brightness)
            self.shown, self.secret = view, view.secret
        finally:
            self._on_frame()

    def close(self) -> None:
        self._panel.close()
