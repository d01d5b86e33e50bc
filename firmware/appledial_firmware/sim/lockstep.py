"""The whole firmware on one thread in virtual time, for tests that turn and press the knob."""

from collections.abc import Iterable
from typing import Self

from PIL import Image

from appledial_firmware.logic.knob import DEBOUNCE, HOLD, Edge
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import Widget
from appledial_firmware.loop.display import Display
from appledial_firmware.loop.stepper import Stepper
from appledial_firmware.protocol import CCW, CW, HEARTBEAT, RETRY, Peer
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.sim.reading import ReadableDial
from appledial_languages import ENGLISH, Language

CLICK_SECONDS = 0.06
TAP_SECONDS = 0.08
_MOMENT = 0.001
"""Added to a wait, so that it ends just after a deadline and not exactly on it."""


class SimulatedDial(ReadableDial):
    """A simulated dial that exchanges real frames with `host`.

    `turn`, `press` and `hold` act as an unhurried person does: they wait until the screen takes
    input, act, and watch any dice land. With `at_once=True` they skip both waits.
    """

    def __init__(
        self,
        host: Peer | None = None,
        *,
        settings: Settings | None = None,
        seed: int = 0,
        can_power_off: bool = False,
        settings_fault: str = "",
        language: Language = ENGLISH,
    ) -> None:
        self.host = host
        self.now = 0.0
        self.sounds: list[str] = []
        self._settings = settings or Settings()
        self._can_power_off = can_power_off
        self._settings_fault = settings_fault
        self.board = SimulatedBoard(self._settings, lambda: self.now, seed)
        self._plugged = True
        self._boot(language)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._stepper.close()
        machine = self._stepper.machine
        self._display.close(self._can_power_off, machine.powering_off, machine.language)

    # Working the knob.

    def turn(
        self, clicks: int, *, at_once: bool = False, seconds_each: float = CLICK_SECONDS
    ) -> None:
        """Negative clicks are counterclockwise."""
        direction = CW if clicks > 0 else CCW
        self._before_gesture(at_once)
        for _ in range(abs(clicks)):
            self._play(self.board.click_edges(direction, self.now, seconds_each))
            self._draw()
            self._refresh()
        self._after_gesture(at_once)

    def press(self, *, at_once: bool = False) -> None:
        self._push(TAP_SECONDS, at_once)

    def hold(self, *, at_once: bool = False) -> None:
        self._push(HOLD + TAP_SECONDS, at_once)

    def button(self, down: bool) -> None:
        """Push or let go, at once."""
        self._play(self.board.button_edges(down, self.now))
        self._pass_time(DEBOUNCE + _MOMENT)
        self._draw()

    def wait(self, seconds: float) -> None:
        self._pass_time(seconds)
        self._draw()

    def settle(self) -> None:
        """Wait until the link is up, if it can be, and guards and animations are over."""
        self._wait_for_link()
        # Bounded, because a host whose bots are playing may never stop sending new screens.
        for _ in range(20):
            delay = self._stepper.machine.ready_at(self.now) - self.now
            if delay <= 0:
                break
            self._pass_time(delay + _MOMENT)
        self._draw()

    # Mishaps.

    def unplug(self) -> None:
        """Cut the link without warning, so that each side has to notice the silence."""
        self._plugged = False

    def plug(self) -> None:
        self._plugged = True
        self._wait_for_link()

    def restart(self) -> None:
        """Stop the firmware cleanly, and start it again on the same board."""
        self.close()
        self._boot(self._stepper.machine.language)

    def fail_bus(self, transfers: int = 1) -> None:
        """Make the next transfers to the panel break off half way."""
        self.board.bus.failures = transfers

    # Reading the screen.

    def picture(self) -> Image.Image:
        self.wait(0)
        return self.board.oled.picture()

    @property
    def secret(self) -> bool:
        """Whether any part of a secret may be in the panel's memory."""
        self.wait(0)
        return self._display.secret

    def _current_widget(self) -> Widget | None:
        self._exchange()
        return self._stepper.machine.widget

    def _shown_view(self) -> View | None:
        self.wait(0)
        return self._display.shown

    def _boot(self, language: Language) -> None:
        self._display = Display(self.board, self._settings)
        self._stepper = Stepper(
            self.board,
            self._settings,
            can_power_off=self._can_power_off,
            settings_fault=self._settings_fault,
            language=language,
            on_sound=self.sounds.append,
        )
        self._wait_for_link()
        self._draw()

    def _wait_for_link(self) -> None:
        self._exchange()
        give_up = self.now + 2 * HEARTBEAT
        while self.host and self._plugged and self.now < give_up:
            if self._stepper.machine.is_connected(self.now):
                return
            self._pass_time(RETRY)

    def _before_gesture(self, at_once: bool) -> None:
        if at_once:
            self._exchange()
        else:
            self.settle()

    def _after_gesture(self, at_once: bool) -> None:
        widget = self._stepper.machine.widget
        if widget and not at_once and widget.tumble_ends > self.now:
            self._pass_time(widget.tumble_ends - self.now + _MOMENT)
        self._draw()

    def _push(self, seconds: float, at_once: bool) -> None:
        self._before_gesture(at_once)
        self._play(self.board.button_edges(True, self.now))
        self._pass_time(seconds)
        self._play(self.board.button_edges(False, self.now))
        self._pass_time(DEBOUNCE + _MOMENT)
        self._after_gesture(at_once)

    def _play(self, edges: Iterable[Edge]) -> None:
        for edge in edges:
            self.now, _, _ = edge
            self.board.drive(edge)
        self._exchange()

    def _pass_time(self, seconds: float) -> None:
        """Jump from each of the dial's deadlines to the next.

        The host's deadlines are unknown, so no jump is longer than `RETRY`.
        """
        until = self.now + seconds
        while True:
            next_stop = min(until, self._stepper.deadline, self.now + RETRY)
            self.now = max(self.now, next_stop)
            self._exchange()
            if self._display.fault or self.now >= self._display.deadline:
                self._draw()
                self._refresh()
            if self.now >= until:
                return

    def _exchange(self) -> None:
        """Pass frames both ways until neither side has more to say at this instant.

        The rounds are limited, so that two sides that always reply cannot loop for ever.
        """
        to_host = self._stepper.step()
        for _ in range(100):
            if self.host is None:
                return
            if to_host and self._plugged:
                self.host.receive(to_host, self.now)
            to_dial = self.host.poll(self.now)
            if not to_dial or not self._plugged:
                return
            to_host = self._stepper.step(to_dial)
            if not to_host:
                return

    def _draw(self) -> None:
        machine = self._stepper.machine
        self._display.update(machine.view(self.now), self.now)
        machine.panel_fault = self._display.fault

    def _refresh(self) -> None:
        while self._display.refresh(self.now):
            pass
