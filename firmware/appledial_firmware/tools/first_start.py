"""The self-test that a dial takes on its own screen, until its settings name a panel.

The knob is learned first, so that it can then be used to choose the panel. Every step gives up
after a while, and the dial then starts with the settings that it has. Nothing is saved in that
case, so the next start tries again.
"""

import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace
from PIL import Image

from appledial_firmware import settings
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.logic.knob import Knob
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import PRESS_GUARD
from appledial_firmware.protocol import Show
from appledial_firmware.settings import Controller, Settings
from appledial_firmware.tools import selftest
from appledial_firmware.watchdog import Watchdog

WAIT_FOR_PARTS = 15.0
"""Seconds for the bus and the pins to appear, since the service starts early in a boot."""
FAULT_PAGES = 3
CHOOSE_PANEL = "Turn until the frame is whole and upright, then press."
PANELS: tuple[tuple[Controller, bool], ...] = (
    ("sh1106", False),
    ("ssd1306", False),
    ("sh1106", True),
    ("ssd1306", True),
)
"""Each controller, and whether it is upside down. The commonest comes first."""


class WatchedBuilder(selftest.Builder):
    """The person at the dial. systemd's watchdog is fed while they take their time."""

    def __init__(self, watchdog: Watchdog) -> None:
        self._watchdog = watchdog

    def tell(self, text: str) -> None:
        super().tell(f"Self-test: {text}")

    def wait(self, seconds: float) -> None:
        self._watchdog.feed()
        time.sleep(seconds)


def framed_question() -> Image.Image:
    return selftest.framed_picture("This way up?", "Frame whole?\nYes: press\nNo: turn")


def run_first_start(
    board: Board, builder: selftest.Builder, known: Settings, path: Path
) -> Settings:
    """The settings to run with: those that were learned, even if not saved, or else `known`."""
    found = known
    if not _parts_appear(board, builder, known):
        return found  # the running dial reports what is missing
    builder.tell("If you have a ready-made board, name it with `appledial-firmware board` instead.")
    try:
        found = _learn_panel(board, builder, _learn_knob(board, builder, known))
        settings.save(path, found)
        builder.tell(f"Settings: saved in {path}.")
        _show(board, builder, found, selftest.PASSED, pages=1)
    except Fault as fault:
        builder.tell(str(fault))
        notice = Show(title="Nothing saved", caption=str(fault), hint="starting anyway...")
        _show(board, builder, found, notice, FAULT_PAGES)
    return found


def _parts_appear(board: Board, builder: selftest.Builder, known: Settings) -> bool:
    give_up = board.clock() + WAIT_FOR_PARTS
    while board.clock() < give_up:
        with suppress(Fault):
            selftest.check_parts(board, known)
            return True
        builder.wait(0.5)
    return False


def _learn_knob(board: Board, builder: selftest.Builder, known: Settings) -> Settings:
    with (
        closing(Pins(board, replace(known, reversed=False), wake=lambda: None)) as pins,
        closing(Panel(board, known)) as panel,
    ):
        return selftest.KnobTest(board, builder, panel, pins, known).run()


def _learn_panel(board: Board, builder: selftest.Builder, known: Settings) -> Settings:
    """Drive the panel as another of `PANELS` at each click, until a press accepts one."""
    builder.wait(PRESS_GUARD)  # a double tap on the last screen must not answer this one
    picture = framed_question()
    with closing(Pins(board, known, wake=lambda: None)) as pins:
        knob = Knob(pins.levels, known.edges_per_click, keys=known.has_keys)
        builder.tell(CHOOSE_PANEL)
        index = 0
        while True:
            controller, upside_down = PANELS[index % len(PANELS)]
            found = replace(known, panel=controller, upside_down=upside_down)
            with closing(Panel(board, found)) as panel:
                panel.show(picture)
                clicks = _next_clicks(board, builder, pins, knob)
            if not clicks:
                return replace(found, i2c_address=panel.address)
            index += clicks


def _next_clicks(board: Board, builder: selftest.Builder, pins: Pins, knob: Knob) -> int:
    """Wait for a turn or a press. Returns the clicks clockwise, or 0 for a press."""
    give_up = board.clock() + selftest.PRESS_TIMEOUT
    while board.clock() < give_up:
        builder.wait(0.05)
        now = board.clock()
        kinds = [gesture.kind for gesture in knob.feed(pins.drain(), now)]
        if clicks := kinds.count("cw") - kinds.count("ccw"):
            return clicks
        if "press" in kinds or "release" in kinds:
            return 0
    raise Fault("No picture was chosen. Restart the dial to try again.")


def _show(
    board: Board, builder: selftest.Builder, known: Settings, notice: Show, pages: int
) -> None:
    with suppress(Fault), closing(Panel(board, known)) as panel:
        for page in range(pages):
            panel.show(draw(View(notice, page=page)))
            builder.wait(known.page_after)
