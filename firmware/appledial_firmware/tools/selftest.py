"""Walks a builder through panel, button, knob, buzzer and link, and saves what it learns."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Literal

import click
from msgspec.structs import replace
from PIL import Image

from appledial_firmware import frames, settings
from appledial_firmware.drawing.canvas import DARK, Canvas
from appledial_firmware.drawing.layouts import SCREEN, draw
from appledial_firmware.drawing.lettering import EITHER, PLAIN
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.drivers import tunes
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.link.listener import SCHEME, Listener, NobodyCame
from appledial_firmware.link.ports import Port, PortError, open_port
from appledial_firmware.logic import notices
from appledial_firmware.logic.knob import BUTTON, CYCLE, A, B, Edge, Knob, Levels
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import SILENCE, VERSION, Hello, Icon, Show
from appledial_firmware.settings import Settings

CLICKS = 6
PATIENCE = 60.0
TRIES = 3
BUZZER_PIN = 13

FRAMED = "Is there a thin frame along all four edges, with no speckled stripe?"
UPRIGHT = "Is the writing the right way up?"
BUZZER_FITTED = f"Is a buzzer fitted to GPIO{BUZZER_PIN} (header pin 33)?"
HEARD = "Did you hear a short tune?"
PRESS = Show(title="Self-test", picture=Icon("knob"), caption="Press the knob, and let go.")
TURN = Show(
    title="Self-test", picture=Icon("knob"), caption=f"Turn {CLICKS} clicks clockwise, then press."
)
PASSED = Show(title="Self-test", picture=Icon("crown"), caption="Screen, knob and button work.")


class Builder:
    """The person at the terminal."""

    def tell(self, text: str) -> None:
        click.echo(text)

    def ask(self, question: str) -> bool:
        return click.confirm(question, default=None)

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


def framed_picture() -> Image.Image:
    """Its frame is on the outermost pixels, so the two columns between controllers show."""
    canvas = Canvas(0)
    canvas.fill(SCREEN)
    canvas.fill(SCREEN.inset(1, 1, 1, 1), DARK)
    canvas.stamp(sprite("apple"), SCREEN.inset(left=8), "left")
    canvas.text("This way up", SCREEN.inset(48, 10, 2, 36), EITHER, "centre")
    canvas.text("Is the frame\nwhole?", SCREEN.inset(50, 28, 4, 8), (PLAIN,), "centre")
    return canvas.image


def run_selftest(board: Board, builder: Builder, path: Path | None, link: str) -> Settings:
    """Raises a `Fault` at the first thing that does not work. With no path, nothing is saved."""
    found = settings.load(path) if path else Settings()
    # The pins first: if the dial's service is running it holds them, and would draw over us.
    with closing(Pins(board, replace(found, reversed=False), wake=lambda: None)) as pins:
        found = _learn_panel(board, builder, found)
        with closing(Panel(board, found)) as panel:
            bench = _Bench(board, builder, panel, pins, found)
            bench.check_button()
            found = bench.learn_knob()
    with closing(Panel(board, found)) as panel:
        panel.show(draw(View(PASSED)))
        found = _learn_buzzer(board, builder, found)
        if board.low_voltage():
            builder.tell(f"Supply: {notices.LOW_VOLTAGE}")
        if path:
            settings.save(path, found)
        builder.tell(f"Settings: saved in {path}." if path else "Settings: not saved.")
        _check_link(builder, link)
    builder.tell("The self-test passed.")
    return found


def _learn_panel(board: Board, builder: Builder, known: Settings) -> Settings:
    other: Literal["ssd1306", "sh1106"] = "ssd1306" if known.panel == "sh1106" else "sh1106"
    for controller in (known.panel, other):
        found = replace(known, panel=controller)
        with closing(Panel(board, found)) as panel:
            panel.show(framed_picture())
            if builder.ask(FRAMED):
                upside_down = known.upside_down == builder.ask(UPRIGHT)
                found = replace(found, upside_down=upside_down, i2c_address=panel.address)
                turned = ", mounted upside down" if upside_down else ""
                builder.tell(f"Panel: {controller.upper()} at 0x{found.i2c_address:X}{turned}.")
                return found
    raise Fault(
        "The panel answers but shows no good picture. It must be a 128x64 SSD1306, SSD1309 or "
        "SH1106; if it is, check that VCC is on 3.3 V and try shorter wires."
    )


class _Bench:
    def __init__(
        self, board: Board, builder: Builder, panel: Panel, pins: Pins, known: Settings
    ) -> None:
        self._board, self._builder, self._panel, self._pins = board, builder, panel, pins
        self._known = known
        self._levels = list(pins.levels)

    def check_button(self) -> None:
        if self._until_press(PRESS) is None:
            pin = f"GPIO{self._known.pin_button}"
            raise Fault(
                f"No press was seen. Check that SW goes to {pin} and the switch's other leg to GND."
                if self._levels[BUTTON]
                else f"The button reads as always pushed. Check that {pin} is not wired to GND, "
                "and that a KY-040's + goes to 3.3 V."
            )
        self._builder.tell("Button: works.")

    def learn_knob(self) -> Settings:
        for _ in range(TRIES):
            seen = self._until_press(TURN) or []
            moved = [len({levels[line] for levels in seen}) > 1 for line in (A, B)]
            travel = _travel(seen)
            for per_click in (4, 2):
                if abs(abs(travel) - CLICKS * per_click) <= per_click:  # a click off either way
                    kind = "full-step" if per_click == 4 else "half-step"
                    swapped = ", with A and B swapped" if travel < 0 else ""
                    self._builder.tell(f"Knob: {kind}, {per_click} edges a click{swapped}.")
                    return replace(self._known, edges_per_click=per_click, reversed=travel < 0)
            if not all(moved):
                break
            self._builder.tell(f"That was {abs(travel)} edges, not {2 * CLICKS} or {4 * CLICKS}.")
        wires = (f"A (CLK) on GPIO{self._known.pin_a}", f"B (DT) on GPIO{self._known.pin_b}")
        if dead := [wire for wire, alive in zip(wires, moved, strict=True) if not alive]:
            raise Fault(
                f"Nothing changed on {' or '.join(dead)}. Check the wire, and that the "
                "encoder's middle leg goes to GND."
            )
        raise Fault(
            "The turns did not add up. Check that the encoder's middle leg, and no other, goes to "
            "GND, then count the clicks slowly."
        )

    def _until_press(self, request: Show) -> list[Levels] | None:
        """The levels that the lines went through before the press, or None if none came."""
        self._panel.show(draw(View(request)))
        self._follow(self._pins.drain())  # whatever was done while answering questions
        seen = [(-math.inf, self._now())]
        knob = Knob(self._now())
        self._builder.tell(request.caption)
        give_up = self._board.clock() + PATIENCE
        pushed = give_up
        while (now := self._board.clock()) < give_up:
            edges = self._pins.drain()
            seen += self._follow(edges)
            for kind, when in knob.feed(edges, now):
                if kind == "down":
                    pushed = when
                elif kind in ("press", "release"):
                    return [levels for when, levels in seen if when < pushed]
            self._builder.wait(0.05)
        return None

    def _follow(self, edges: list[Edge]) -> list[tuple[float, Levels]]:
        states = []
        for when, line, level in edges:
            self._levels[line] = level
            states.append((when, self._now()))
        return states

    def _now(self) -> Levels:
        return self._levels[A], self._levels[B], self._levels[BUTTON]


def _travel(seen: list[Levels]) -> int:
    """Net edges clockwise."""
    phases = [CYCLE.index(levels[:2]) for levels in seen]
    return sum((new - old + 1) % 4 - 1 for old, new in pairwise(phases))


def _learn_buzzer(board: Board, builder: Builder, known: Settings) -> Settings:
    if known.pin_buzzer is None:
        taken = BUZZER_PIN in (known.pin_a, known.pin_b, known.pin_button)
        if taken or not builder.ask(BUZZER_FITTED):
            builder.tell("Buzzer: none.")
            return known
        known = replace(known, pin_buzzer=BUZZER_PIN)
    with closing(Pins(board, known, wake=lambda: None)) as pins:
        for hertz, seconds in (*tunes.TUNES["win"], (0, 0.0)):
            pins.tone(hertz)
            builder.wait(seconds)
    builder.tell(
        "Buzzer: works."
        if builder.ask(HEARD)
        else f"Buzzer: silent. It must be a passive piezo, between GPIO{known.pin_buzzer} and GND."
    )
    return known


def _check_link(builder: Builder, link: str) -> None:
    reader = frames.dial_reader()
    builder.tell(f"Listening for the table on {link}...")
    with _connected(link) as port:
        give_up = time.monotonic() + SILENCE
        while port and (left := give_up - time.monotonic()) > 0:
            for message in reader.feed(port.read(left)):
                if isinstance(message, Hello) and message.version != VERSION:
                    notice = notices.mismatch(message.version)
                    raise Fault(f"{notice.title} ({notice.hint}). {notice.caption}")
                builder.tell("Link: the table answers.")
                return
    builder.tell("Link: open, but no table is calling yet. `appledial play` will find it.")


@contextmanager
def _connected(link: str) -> Iterator[Port | None]:
    with ExitStack() as opened:
        try:
            if link.startswith(SCHEME):
                port = opened.enter_context(closing(Listener(link))).accept(SILENCE)
            else:
                port = open_port(link)
        except NobodyCame:
            yield None
            return
        except PortError as error:
            raise Fault(f"{error} If this dial uses another link, name it with --link.") from None
        with closing(port):
            yield port
