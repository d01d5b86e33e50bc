"""The whole firmware on one thread in virtual time, worked by a person's verbs."""

from collections.abc import Iterable
from typing import Self

from PIL import Image

from appledial_firmware.logic.knob import HOLD, SETTLE, Edge
from appledial_firmware.logic.view import describe
from appledial_firmware.loop.display import Display
from appledial_firmware.loop.stepper import Stepper
from appledial_firmware.protocol import HEARTBEAT, RETRY, Peer, Prompt
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard

CLICK, TAP = 0.06, 0.08
_MOMENT = 0.001


class SimulatedDial:
    """Verbs act as an unhurried person does: they wait until the screen takes input, act, and
    watch any dice land. With `at_once=True` they do neither."""

    def __init__(
        self,
        host: Peer | None = None,
        *,
        settings: Settings | None = None,
        seed: int = 0,
        can_power_off: bool = False,
        settings_fault: str = "",
    ) -> None:
        self.host = host
        self.now = 0.0
        self.sounds: list[str] = []
        self._settings = settings or Settings()
        self._can_power_off, self._settings_fault = can_power_off, settings_fault
        self.board = SimulatedBoard(self._settings, lambda: self.now, seed)
        self._plugged = True
        self._boot()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._stepper.close()
        self._display.close(self._can_power_off, self._stepper.machine.powering_off)

    # The hand.

    def turn(self, clicks: int, *, at_once: bool = False, seconds_each: float = CLICK) -> None:
        """Negative is counterclockwise."""
        self._begin(at_once)
        for _ in range(abs(clicks)):
            self._play(self.board.click_edges(1 if clicks > 0 else -1, self.now, seconds_each))
            self._draw()
            self._refresh()
        self._end(at_once)

    def press(self, *, at_once: bool = False) -> None:
        self._push(TAP, at_once)

    def hold(self, *, at_once: bool = False) -> None:
        self._push(HOLD + TAP, at_once)

    def button(self, down: bool) -> None:
        """Push or let go, at once."""
        self._play(self.board.button_edges(down, self.now))
        self._run(SETTLE + _MOMENT)
        self._draw()

    def wait(self, seconds: float) -> None:
        self._run(seconds)
        self._draw()

    def settle(self) -> None:
        """Wait until the link is up, if it can be, and guards and animations are over."""
        self._await_link()
        # Bounded, because a host whose bots are playing may never stop sending new screens.
        for _ in range(20):
            delay = self._stepper.machine.ready_at(self.now) - self.now
            if delay <= 0:
                break
            self._run(delay + _MOMENT)
        self._draw()

    # Mishaps.

    def unplug(self) -> None:
        """Cut the link without warning, so that each side has to notice the silence."""
        self._plugged = False

    def plug(self) -> None:
        self._plugged = True
        self._await_link()

    def restart(self) -> None:
        """Kill the firmware and start it anew."""
        self.close()
        self._boot()

    def fail_bus(self, transfers: int = 1) -> None:
        """Make the next I2C transfers break off half way."""
        self.board.bus.failures = transfers

    # The eye.

    def text(self) -> str:
        """What was last sent to the panel, in words; empty while it is blanked or failing."""
        self.wait(0)
        return describe(self._display.shown) if self._display.shown else ""

    def picture(self) -> Image.Image:
        self.wait(0)
        return self.board.oled.picture()

    @property
    def secret(self) -> bool:
        """Whether any part of a secret may be in the panel's memory."""
        self.wait(0)
        return self._display.secret

    @property
    def prompt(self) -> Prompt | None:
        self._exchange()
        widget = self._stepper.machine.widget
        return widget.prompt if widget else None

    @property
    def selected(self) -> int | None:
        """The index of the selected option, or of the reel's face."""
        self._exchange()
        widget = self._stepper.machine.widget
        return widget.selected if widget else None

    def _boot(self) -> None:
        self._display = Display(self.board, self._settings)
        self._stepper = Stepper(
            self.board,
            self._settings,
            can_power_off=self._can_power_off,
            settings_fault=self._settings_fault,
            on_sound=self.sounds.append,
        )
        self._await_link()
        self._draw()

    def _await_link(self) -> None:
        self._exchange()
        give_up = self.now + 2 * HEARTBEAT
        live = self._stepper.machine.live
        while self.host and self._plugged and not live(self.now) and self.now < give_up:
            self._run(RETRY)

    def _begin(self, at_once: bool) -> None:
        if at_once:
            self._exchange()
        else:
            self.settle()

    def _end(self, at_once: bool) -> None:
        widget = self._stepper.machine.widget
        if widget and not at_once and widget.tumble_ends > self.now:
            self._run(widget.tumble_ends - self.now + _MOMENT)
        self._draw()

    def _push(self, seconds: float, at_once: bool) -> None:
        self._begin(at_once)
        self._play(self.board.button_edges(True, self.now))
        self._run(seconds)
        self._play(self.board.button_edges(False, self.now))
        self._run(SETTLE + _MOMENT)
        self._end(at_once)

    def _play(self, edges: Iterable[Edge]) -> None:
        for edge in edges:
            self.now = edge[0]
            self.board.drive(edge)
        self._exchange()

    def _run(self, seconds: float) -> None:
        """Jump from one deadline to the next. The host's are unknown, so it is polled often."""
        until = self.now + seconds
        while True:
            self.now = max(self.now, min(until, self._stepper.deadline, self.now + RETRY))
            self._exchange()
            if self._display.fault or self.now >= self._display.deadline:
                self._draw()
                self._refresh()
            if self.now >= until:
                return

    def _exchange(self) -> None:
        """Pass frames both ways until neither side has more to say at this instant."""
        to_host = self._stepper.step()
        for _ in range(100):
            if self.host is None:
                return
            if to_host and self._plugged:
                self.host.receive(to_host, self.now)
            to_dial = self.host.poll(self.now)
            if not (to_dial and self._plugged and (to_host := self._stepper.step(to_dial))):
                return

    def _draw(self) -> None:
        machine = self._stepper.machine
        self._display.update(machine.view(self.now), self.now)
        machine.panel_fault = self._display.fault

    def _refresh(self) -> None:
        while self._display.refresh(self.now):
            pass
