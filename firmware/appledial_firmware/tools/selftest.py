"""Walks a builder through panel, button, knob, buzzer and link, and saves what it learns."""

import math
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise
from pathlib import Path

import click
from msgspec.structs import replace
from PIL import Image

from appledial_firmware import frames, settings
from appledial_firmware.drawing.canvas import DARK, SCREEN, Canvas
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drawing.lettering import BOLD_OR_PLAIN, PLAIN
from appledial_firmware.drawing.sprites import sprite
from appledial_firmware.drivers import tunes
from appledial_firmware.drivers.board import Board
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.link.listener import SCHEME, AcceptTimeout, Listener
from appledial_firmware.link.ports import Port, PortError, open_port
from appledial_firmware.logic import notices
from appledial_firmware.logic.knob import BUTTON, CYCLE, A, B, Edge, Knob, Levels, step_between
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import SILENCE, VERSION, Hello, Icon, Show, ToDial
from appledial_firmware.settings import Controller, Settings
from appledial_languages import ENGLISH

CLICKS = 6
PRESS_TIMEOUT = 60.0
TRIES = 3
BUZZER_PIN = 13

ASK_FRAMED = "Is there a thin frame along all four edges, with no speckled stripe?"
ASK_UPRIGHT = "Is the writing the right way up?"
ASK_BUZZER_FITTED = f"Is a buzzer fitted to GPIO{BUZZER_PIN} (header pin 33)?"
ASK_TUNE_HEARD = "Did you hear a short tune?"
PRESS = Show(title="Self-test", picture=Icon("knob"), caption="Press the knob, and let go.")
TURN = Show(
    title="Self-test", picture=Icon("knob"), caption=f"Turn {CLICKS} clicks clockwise, then press."
)
PRESS_CENTRE = Show(title="Self-test", caption="Press the middle key, or push the joystick in.")
PUSH_KEYS = Show(title="Self-test", caption="Push right, then left, then the middle.")
PASSED = Show(title="Self-test", picture=Icon("crown"), caption="Screen and controls work.")


class Builder:
    """The person at the terminal."""

    def tell(self, text: str) -> None:
        click.echo(text)

    def ask(self, question: str) -> bool:
        return click.confirm(question, default=None)

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)


def framed_picture(heading: str = "This way up", text: str = "Is the frame\nwhole?") -> Image.Image:
    """The test picture, with a frame on its outermost pixels.

    Driving a panel as the wrong controller shifts the picture by two columns, which loses an edge.
    """
    canvas = Canvas(page=0)
    canvas.fill(SCREEN)
    canvas.fill(SCREEN.inset(1, 1, 1, 1), DARK)
    canvas.stamp(sprite("apple"), SCREEN.inset(left=6), "left")
    canvas.text(heading, SCREEN.inset(42, 4, 2, 45), BOLD_OR_PLAIN, "centre")
    canvas.text(text, SCREEN.inset(44, 20, 4, 3), (PLAIN,), "centre")
    return canvas.image


def check_parts(board: Board, known: Settings) -> None:
    """Open the pins and the panel, and let them go. Raises a `Fault` if either cannot be had."""
    # The pins come first. If another dial holds them, its panel is left alone.
    with closing(Pins(board, known, wake=lambda: None)):
        panel = Panel(board, known)
        panel.open()
        panel.release()


def run_selftest(board: Board, builder: Builder, path: Path | None, link: str) -> Settings:
    """Test each part, and save the settings that were learned in `path`, if there is one.

    Raises a `Fault` at the first thing that does not work.
    """
    found = settings.load(path) if path else Settings()
    # The pins are opened before the panel. If the dial's service is running it holds them, so the
    # test stops before both draw on the panel. `reversed` is off, to see how A and B are wired.
    with closing(Pins(board, replace(found, reversed=False), wake=lambda: None)) as pins:
        found = _learn_panel(board, builder, found)
        with closing(Panel(board, found)) as panel:
            found = KnobTest(board, builder, panel, pins, found).run()
    with closing(Panel(board, found)) as panel:
        panel.show(draw(View(PASSED)))
        found = _learn_buzzer(board, builder, found)
        if board.low_voltage():
            builder.tell(f"Supply: {notices.LOW_VOLTAGE!s}")
        if path:
            settings.save(path, found)
            builder.tell(f"Settings: saved in {path}.")
        else:
            builder.tell("Settings: not saved.")
        _check_link(builder, link)
    builder.tell("The self-test passed.")
    return found


def _learn_panel(board: Board, builder: Builder, known: Settings) -> Settings:
    """Find the panel's controller, its address and which way up it is mounted."""
    # Two tries are enough, because the SSD1306's driver also works an SSD1309.
    other: Controller = "ssd1306" if known.panel == "sh1106" else "sh1106"
    controllers = [known.panel] if known.board else [known.panel, other]
    for controller in controllers:
        found = replace(known, panel=controller)
        with closing(Panel(board, found)) as panel:
            panel.show(framed_picture())
            if not builder.ask(ASK_FRAMED):
                continue
            upside_down = known.upside_down
            if not builder.ask(ASK_UPRIGHT):
                upside_down = not upside_down
            name = f"{controller.upper()} at 0x{panel.address:X}"
            if known.bus == "spi":
                name = f"{controller.upper()} on SPI"
            if upside_down:
                builder.tell(f"Panel: {name}, mounted upside down.")
            else:
                builder.tell(f"Panel: {name}.")
            return replace(found, upside_down=upside_down, i2c_address=panel.address)
    if known.board:
        raise Fault(
            f"The panel shows no good picture. Check that the board is the {known.board}, "
            "and that it sits on all its pins."
        )
    if known.bus == "spi":
        raise Fault(
            "The panel shows no good picture. It must be a 128x64 SSD1306, SSD1309 or SH1106. "
            f"Check its wires, with DC on GPIO{known.pin_dc} and RES on GPIO{known.pin_reset}."
        )
    raise Fault(
        "The panel answers but shows no good picture. It must be a 128x64 SSD1306, SSD1309 or "
        "SH1106; if it is, check that VCC is on 3.3 V and try shorter wires."
    )


class KnobTest:
    """Asks the builder to work the knob or the keys, and watches the three lines."""

    def __init__(
        self, board: Board, builder: Builder, panel: Panel, pins: Pins, known: Settings
    ) -> None:
        self._board = board
        self._builder = builder
        self._panel = panel
        self._pins = pins
        self._known = known
        self._levels = list(pins.levels)

    def run(self) -> Settings:
        """The settings, with what was learned. Raises a `Fault` if a part does not work."""
        if self._known.has_keys:
            return self._learn_keys()
        self._check_button()
        return self._learn_encoder()

    def _learn_keys(self) -> Settings:
        """Check all three keys, and find whether left and right are swapped."""
        known = self._known
        if self._record_until_press(PRESS_CENTRE) is None:
            raise self._dead_key(known.pin_button)
        self._builder.tell("Button: works.")
        recording = self._record_until_press(PUSH_KEYS) or []
        lines = self._pins.lines
        for number in (known.pin_right, known.pin_left):
            if number is not None and not _line_moved(lines[number], recording):
                raise self._dead_key(number)
        first_pushed = next(levels for levels in recording if 0 in (levels[A], levels[B]))
        swapped = first_pushed[A] == 0 and not known.board
        if swapped:
            self._builder.tell("Keys: work, with left and right swapped.")
        else:
            self._builder.tell("Keys: work.")
        return replace(known, reversed=swapped)

    def _dead_key(self, number: int) -> Fault:
        if board := self._known.board:
            return Fault(f"No push was seen on GPIO{number}. Check that the board is the {board}.")
        return Fault(f"No push was seen on GPIO{number}. Check that its key joins it to GND.")

    def _check_button(self) -> None:
        if self._record_until_press(PRESS) is not None:
            self._builder.tell("Button: works.")
            return
        pin = f"GPIO{self._known.pin_button}"
        if self._levels[BUTTON] == 0:
            raise Fault(
                f"The button reads as always pushed. Check that {pin} is not wired to GND, "
                "and that a KY-040's + goes to 3.3 V."
            )
        raise Fault(
            f"No press was seen. Check that SW goes to {pin} and the switch's other leg to GND."
        )

    def _learn_encoder(self) -> Settings:
        """Find the encoder's direction and its edges per click, from `CLICKS` clicks clockwise."""
        request = TURN
        for _ in range(TRIES):
            recording = self._record_until_press(request) or []
            travel = _net_edges_clockwise(recording)
            edge_count = abs(travel)
            for per_click in (4, 2):
                if abs(edge_count - CLICKS * per_click) <= per_click:  # a click off either way
                    self._report_encoder(per_click, swapped=travel < 0)
                    return replace(self._known, edges_per_click=per_click, reversed=travel < 0)
            self._check_both_lines_moved(recording)
            self._builder.tell(f"That was {edge_count} edges, not {2 * CLICKS} or {4 * CLICKS}.")
            request = replace(TURN, title="Try again")
        raise Fault(
            "The turns did not add up. Check that the encoder's middle leg, and no other, goes to "
            "GND, then count the clicks slowly."
        )

    def _report_encoder(self, edges_per_click: int, swapped: bool) -> None:
        kind = "full-step" if edges_per_click == 4 else "half-step"
        if swapped:
            self._builder.tell(
                f"Knob: {kind}, {edges_per_click} edges a click, with A and B swapped."
            )
        else:
            self._builder.tell(f"Knob: {kind}, {edges_per_click} edges a click.")

    def _check_both_lines_moved(self, recording: list[Levels]) -> None:
        dead_wires = []
        if not _line_moved(A, recording):
            dead_wires.append(f"A (CLK) on GPIO{self._known.pin_a}")
        if not _line_moved(B, recording):
            dead_wires.append(f"B (DT) on GPIO{self._known.pin_b}")
        if dead_wires:
            raise Fault(
                f"Nothing changed on {' or '.join(dead_wires)}. Check the wire, and that the "
                "encoder's middle leg goes to GND."
            )

    def _record_until_press(self, request: Show) -> list[Levels] | None:
        """Show a request, and return the levels that the lines go through before the next press.

        Returns None if no press comes in time.
        """
        self._panel.show(draw(View(request)))
        self._apply_edges(self._pins.drain())  # whatever was done while answering questions
        history = [(-math.inf, self._current_levels())]
        knob = Knob(self._current_levels())
        self._builder.tell(request.caption)
        give_up = self._board.clock() + PRESS_TIMEOUT
        pushed_at = give_up
        while (now := self._board.clock()) < give_up:
            edges = self._pins.drain()
            history += self._apply_edges(edges)
            for gesture in knob.feed(edges, now):
                if gesture.kind == "down":
                    pushed_at = gesture.time
                elif gesture.kind in ("press", "release"):
                    return [levels for when, levels in history if when < pushed_at]
            self._builder.wait(0.05)
        return None

    def _apply_edges(self, edges: list[Edge]) -> list[tuple[float, Levels]]:
        """Bring the levels up to date. Returns each edge's time, with the levels after it."""
        history = []
        for when, line, level in edges:
            self._levels[line] = level
            history.append((when, self._current_levels()))
        return history

    def _current_levels(self) -> Levels:
        return self._levels[A], self._levels[B], self._levels[BUTTON]


def _line_moved(line: int, recording: list[Levels]) -> bool:
    return len({levels[line] for levels in recording}) > 1


def _net_edges_clockwise(recording: list[Levels]) -> int:
    phases = [CYCLE.index((a, b)) for a, b, _ in recording]
    return sum(step_between(old, new) for old, new in pairwise(phases))


def _learn_buzzer(board: Board, builder: Builder, known: Settings) -> Settings:
    if known.pin_buzzer is None:
        if known.board or BUZZER_PIN in known.pins_in_use() or not builder.ask(ASK_BUZZER_FITTED):
            builder.tell("Buzzer: none.")
            return known
        known = replace(known, pin_buzzer=BUZZER_PIN)
    with closing(Pins(board, known, wake=lambda: None)) as pins:
        for hertz, seconds in tunes.TUNES["win"]:
            pins.tone(hertz)
            builder.wait(seconds)
        pins.tone(tunes.SILENT)
    if builder.ask(ASK_TUNE_HEARD):
        builder.tell("Buzzer: works.")
    else:
        builder.tell(
            f"Buzzer: silent. It must be a passive piezo, between GPIO{known.pin_buzzer} and GND."
        )
    return known


def _check_link(builder: Builder, link: str) -> None:
    builder.tell(f"Listening for the table on {link}...")
    with _open_link(link) as port:
        message = _first_message(port) if port else None
    if message is None:
        builder.tell("Link: open, but no table is calling yet. `appledial play` will find it.")
    elif isinstance(message, Hello) and message.version != VERSION:
        notice = notices.version_mismatch(ENGLISH, message.version)
        raise Fault(f"{notice.title} ({notice.hint}). {notice.caption}")
    else:
        builder.tell("Link: the table answers.")


def _first_message(port: Port) -> ToDial | None:
    """The first message to arrive within `SILENCE` seconds, if any does."""
    reader = frames.dial_reader()
    give_up = time.monotonic() + SILENCE
    while (now := time.monotonic()) < give_up:
        if messages := reader.feed(port.read(give_up - now)):
            return messages[0]
    return None


@contextmanager
def _open_link(link: str) -> Iterator[Port | None]:
    """The open port, or None if the link is a `listen://` address and nothing connects to it."""
    with ExitStack() as opened:
        try:
            if link.startswith(SCHEME):
                listener = opened.enter_context(closing(Listener(link)))
                port = listener.accept(SILENCE)
            else:
                port = open_port(link)
        except AcceptTimeout:
            yield None
            return
        except PortError as error:
            raise Fault(f"{error} If this dial uses another link, name it with --link.") from None
        with closing(port):
            yield port
