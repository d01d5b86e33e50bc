"""The time from a click to the screen, and the CPU time of a frame, against luma's own driver.

Scripts play the three kinds of game in equal numbers, at tables of 4 and 8, by the simulated knob.

- A click is the measured time from its last edge until luma has handed over the last byte, plus
  the modelled time on the bus. That includes decoding and drawing and, if the click is a move, the
  table's commit and reply. Every click that changes the picture counts.
- `frame_cpu` is the measured time from an image to the bus, for every frame of those games.
- The baseline shows the same screens with luma's `ssd1306.display()` at its fastest: 1,034 bytes,
  with the frame in one transfer. After every frame, both modelled panels must hold the same bytes.
- The games are then played again with both sides on SPI.

Not counted: the kernel's time for each transfer, of which we make more than the baseline; waking
threads; the serial link; the panel's own refresh; and the firmware's periodic resending of the
picture, which can delay a click by 1.6 ms on I2C.

A click within one screen sends a few bytes, and a click that scrolls or changes the screen sends
most of a frame. The median lies at the edge of the first group, and can jump when a screen gains a
little text. So the target is on the mean.
"""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean, median
from time import perf_counter

from msgspec import Struct
from PIL import Image

from appledial.games.rotten import dealt_state
from appledial.network.join_address import JoinAddress
from appledial.room.room import Room
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.testing.autoplay import take_step
from appledial.testing.knob import select
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.logic.knob import BUTTON, Edge
from appledial_firmware.protocol import Choose
from appledial_firmware.settings import Settings
from appledial_firmware.sim import SimulatedDial
from appledial_firmware.sim.board import SimulatedBoard
from appledial_languages import Language
from benchmarks import games
from benchmarks.figures import Pair, Timing, in_turn
from benchmarks.wires import SpiWire, Stock, StockSpi, Wire


class Click(Struct):
    kind: str
    ours: float
    baseline: float
    wire: float
    transfers: int


class Traffic(Struct):
    """Bytes over all the frames: those that changed on the panel, and those each side sent."""

    changed: int = 0
    ours: int = 0
    baseline: int = 0


class Spi(Struct):
    click_to_pixels: Pair
    transfers_per_click: float
    """Ours, as a mean. The baseline always makes two."""


class Figures(Struct):
    games: int
    click_to_pixels: Pair
    click_wire: Timing
    """The part of each of our clicks that is modelled time on the bus."""
    click_medians_by_game: dict[str, float]
    frame_cpu: Pair
    frame_wire: Pair
    bus_bytes: Traffic
    spi: Spi


class TimedDial(SimulatedDial):
    """Times each click that changes the picture, and shows every frame through stock luma too."""

    def __init__(self, room: Room, settings: Settings) -> None:
        self.kind = ""
        self.clicks: list[Click] = []
        self.frames: list[Image.Image] = []
        self._wire = SpiWire() if settings.bus == "spi" else Wire()
        self._stock = StockSpi() if settings.bus == "spi" else Stock()
        self._last_edge: float | None = None
        super().__init__(room, settings=settings)

    def _boot(self, language: Language) -> None:
        _connect(self.board, self._wire)
        super()._boot(language)

    def _play(self, edges: Iterable[Edge]) -> None:
        *earlier, last = edges
        # The firmware has had no time for the earlier edges either, which counts against it.
        for edge in earlier:
            self.now = edge[0]
            self.board.drive(edge)
        self._last_edge = None if last[1] == BUTTON else perf_counter()
        super()._play([last])

    def _refresh(self) -> None:
        super()._refresh()
        self._wire.deliver()  # It runs between clicks, and gives way to one within 1.6 ms.

    def _draw(self) -> None:
        began, self._last_edge = self._last_edge, None
        decided = perf_counter()
        super()._draw()
        sent = perf_counter()
        view = self._display.shown
        assert view is not None, self._display.fault
        transfers_before = self._wire.transfer_count
        _, wire = self._wire.deliver()
        if not wire:
            return
        # Drawing it a second time gives the baseline warm caches.
        again = perf_counter()
        image = draw(view)
        self._stock.device.display(image)
        stock = perf_counter() - again + self._stock.deliver()[1]
        if self._wire.oled.memory != self._stock.oled.memory:
            raise AssertionError(f"The two panels differ at {view}.")
        if self.frames and image == self.frames[-1]:
            return
        self.frames.append(image)
        if began is not None:
            ours = sent - began + wire
            transfers = self._wire.transfer_count - transfers_before
            self.clicks.append(Click(self.kind, ours, decided - began + stock, wire, transfers))


def measure(folder: Path, count: int = 30) -> Figures:
    dial = _play_games(folder / "i2c", count, Settings())
    spi_clicks = _play_games(folder / "spi", count, Settings(bus="spi")).clicks
    clicks = dial.clicks
    return Figures(
        count,
        _click_times(clicks),
        Timing.of([click.wire for click in clicks]),
        {
            kind: round(1000 * median(click.ours for click in clicks if click.kind == kind), 3)
            for kind in dict.fromkeys(click.kind for click in clicks)
        },
        *_send(dial.frames),
        Spi(_click_times(spi_clicks), round(fmean(click.transfers for click in spi_clicks), 1)),
    )


def _click_times(clicks: list[Click]) -> Pair:
    return Pair.of([click.ours for click in clicks], [click.baseline for click in clicks])


def _play_games(folder: Path, count: int, settings: Settings) -> TimedDial:
    folder.mkdir()
    rng = Random(1)
    with closing(Database(folder)) as database:
        table = Table(database, Random(2))
        with TimedDial(Room(table, JoinAddress()), settings) as dial:
            for players, dial.kind in games.evening(count):
                games.begin(table, dial.kind, rng.sample(games.NAMES, players))
                while table.playing:
                    _step(dial, table, rng)
    return dial


def _step(dial: SimulatedDial, table: Table, rng: Random) -> None:
    dial.settle()
    game, prompt = table.current(), dial.prompt
    if not isinstance(game.state, dealt_state.State):
        take_step(dial, game, rng)
    elif game.state.phase == "answer":
        table.play(games.next_move(game.state, rng))
    elif isinstance(prompt, Choose):
        if prompt.secret:
            dial.press()
        select(dial, rng.randrange(len(prompt.options)))
    else:
        dial.press()


def _send(frames: list[Image.Image]) -> tuple[Pair, Pair, Traffic]:
    """Every frame, from an image to the bus's bytes: the CPU time, the wire time and the bytes."""
    ours, stock = Wire(), Stock()
    board = SimulatedBoard(Settings(), perf_counter)
    _connect(board, ours)
    shows = {ours: Panel(board, Settings()).show, stock: stock.device.display}
    for wire, show in shows.items():
        show(frames[0])
        wire.deliver()
    cpu: dict[Wire, list[float]] = {ours: [], stock: []}
    bus: dict[Wire, list[tuple[int, float]]] = {ours: [], stock: []}
    changed = 0
    for wire in in_turn((ours, stock), len(frames) - 1):
        image, before = frames[len(cpu[wire]) + 1], bytes(wire.oled.memory)
        began = perf_counter()
        shows[wire](image)
        cpu[wire].append(perf_counter() - began)
        bus[wire].append(wire.deliver())
        if wire is stock:
            changed += sum(old != new for old, new in zip(before, wire.oled.memory, strict=True))
    return (
        Pair.of(*cpu.values()),
        Pair.of(*([seconds for _, seconds in sent] for sent in bus.values())),
        Traffic(changed, *(sum(count for count, _ in sent) for sent in bus.values())),
    )


def _connect(board: SimulatedBoard, wire: Wire) -> None:
    board.oled = wire.oled
    board._i2c = board._spi = wire  # type: ignore[assignment]
