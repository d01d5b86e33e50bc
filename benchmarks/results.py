"""Saves a whole run of the benchmarks, and holds their targets.

Every sample goes into results.json. The tables in docs/measurements.md are made from the same
figures, between its `<!-- figures -->` marks, and a test checks that the two files agree.
"""

import os
import platform
import re
import subprocess
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

import msgspec
from msgspec import Struct

import benchmarks.deck_memory
import benchmarks.decks
import benchmarks.dial
import benchmarks.footprint
import benchmarks.growth
import benchmarks.large_shelf
import benchmarks.marathon
import benchmarks.moves
from benchmarks import boardgame, dial, large_shelf, moves
from benchmarks.figures import Pair, Timing
from benchmarks.processes import ROOT

FILE = ROOT / "benchmarks/results.json"
PAGE = ROOT / "docs/measurements.md"
_TABLES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- /figures -->)", re.DOTALL)
_GROWTH_PERCENT = 2
"""How much Python's live allocations may grow over the marathon, once the caches have filled."""
_PROGRAM_MEGABYTES = {"firmware": 45, "companion": 60, "companion, four languages": 60}
"""`companion --sim` has no target, because the firmware runs inside it."""
_EVENING_MEGABYTES = 100
_UPLOAD_MEGABYTES = 300
_IDLE_PERCENT = 1

_PLAIN_NAMES = {
    "firmware": "the firmware",
    "companion": "the table",
    "companion, four languages": "the table with four languages loaded",
    "companion --sim": "the table with an emulated dial",
    "apple-dearie": "Apple Dearie",
    "real-cards": "Rotten Apples with real cards",
    "phones": "Rotten Apples on phones",
}
"""What the manual calls the programs and games that results.json has as keys."""


class Machine(Struct):
    cpu: str
    cores: int
    file_system: str
    software: list[str]
    load_averages: dict[str, float]
    """The one-minute load average, before the run and after each of its parts."""


class Results(Struct, kw_only=True):
    format: int = 1
    ratios: dict[str, float]
    machine: Machine
    # In full, because from Python 3.14 a field hides the module of the same name.
    dial: benchmarks.dial.Figures
    moves: benchmarks.moves.Figures
    footprint: benchmarks.footprint.Figures
    growth: benchmarks.growth.Figures
    marathon: benchmarks.marathon.Figures
    decks: benchmarks.decks.Figures
    large_shelf: benchmarks.large_shelf.Figures
    deck_memory: benchmarks.deck_memory.Figures
    whole_games: dict[str, Timing]


def ratios(
    panel: dial.Figures, sockets: moves.Figures, shelf: large_shelf.Figures
) -> dict[str, float]:
    """The headline ratios of ours to the baseline, which stand at the top of results.json."""
    return {
        "click_to_pixels_mean": panel.click_to_pixels.ratio_of_means,
        "click_to_pixels": panel.click_to_pixels.ratio,
        "frame_cpu": panel.frame_cpu.ratio,
        "move_to_screens": sockets.move_to_screens.ratio,
        "move_to_screens_saved": sockets.move_to_screens_saved.ratio,
        "move_four_languages": sockets.four_languages.ratio,
        "start_large_shelf": shelf.start.ratio,
        "edit_large_shelf": max(shelf.save.ratio, shelf.ban.ratio),
        "game_bytes_large_shelf": round(shelf.game_bytes / shelf.game_bytes_baseline, 3),
    }


def machine(folder: Path, load_averages: dict[str, float]) -> Machine:
    model = re.search(r"(?:model name|Model)\s+: (.*)", Path("/proc/cpuinfo").read_text())
    disk = subprocess.check_output(["df", "--output=fstype", folder], text=True).split()[-1]
    software = [f"Python {platform.python_version()}", *boardgame.versions()]
    software += [f"{name} {version(name)}" for name in ("luma.oled", "Pillow")]
    cpu = model[1] if model else platform.machine()
    return Machine(cpu, os.cpu_count() or 1, disk, software, load_averages)


def save(results: Results) -> None:
    """Rewrite results.json, with each list of samples on one line, and the manual's tables."""
    text = msgspec.json.format(msgspec.json.encode(results).decode())
    FILE.write_text(re.sub(r"\[[\s\d.,e-]+\]", lambda m: "".join(m[0].split()), text) + "\n")
    PAGE.write_text(_TABLES.sub(lambda _: tables(results), PAGE.read_text("utf-8")), "utf-8")


def tables(results: Results) -> str:
    """The generated part of the manual's page, as Markdown."""
    host = results.machine
    loads = host.load_averages.values()
    compared = "Ours | Baseline | Ratio | Target"
    many, few = results.growth.stored
    shelf = f"{results.large_shelf.cards:,} cards | Built-in deck"
    deck = f"A deck of {results.decks.cards:,} cards"
    lines = [
        f"Measured on {host.cores} cores ({host.cpu}) and {host.file_system}, under a load"
        f" average of {min(loads):.1f} to {max(loads):.1f}: {', '.join(host.software)}.",
        "",
        *_table(f"The dial | {compared}", _dial_rows(results)),
        *_table(f"A move reaching eight phones | {compared}", _move_rows(results)),
        *_table(
            f"A long history | {many:,} games | {few} games | Ratio | Target",
            _history_rows(results),
        ),
        *_table(f"Many cards | {shelf} | Ratio | Target", _shelf_rows(results)),
        *_table("Memory and idle CPU | Measured | Target", _budget_rows(results)),
        *_table(
            f"{deck} | Time to check | Peak memory to check | Peak memory to upload and play"
            " | Target for play",
            _deck_rows(results),
        ),
    ]
    return "\n" + "\n".join(lines) + "\n"


def _table(heading: str, rows: Iterator[str]) -> list[str]:
    """The heading and each row are cells with bars between. A row may leave out its last cells."""
    rule = " | ".join("---" for _ in heading.split("|"))
    lines = [f"| {row} |" for row in (heading, rule, *rows)]
    return [*lines, ""]


def _ms(value: float) -> str:
    if value < 1_000:
        return f"{value:.3g} ms"
    return f"{value:,.0f} ms"


def _spread(timing: Timing) -> str:
    return f"{_ms(timing.median)}, p99 {_ms(timing.p99)}"


def _verdict(value: float, target: float | None, unit: str = "") -> str:
    if target is None:
        return "none"
    if value <= target:
        return f"{target}{unit}, met"
    return f"{target}{unit}, **missed**"


def _compare(label: str, ours: float, baseline: float, target: float | None) -> str:
    ratio = ours / baseline
    return f"{label} | {_ms(ours)} | {_ms(baseline)} | {ratio:.3f} | {_verdict(ratio, target)}"


def _compare_medians(label: str, pair: Pair, target: float | None) -> str:
    return _compare(label, pair.ours.median, pair.baseline.median, target)


def _dial_rows(results: Results) -> Iterator[str]:
    panel = results.dial
    clicks = panel.click_to_pixels
    label = "Click to screen, mean (`click_to_pixels_mean`)"
    yield _compare(label, clicks.ours.mean, clicks.baseline.mean, 0.4)
    yield _compare("Click to screen, p99", clicks.ours.p99, clicks.baseline.p99, 1.0)
    yield _compare_medians("Click to screen, median (`click_to_pixels`)", clicks, None)
    for game, median in panel.click_medians_by_game.items():
        yield f"Click to screen in {_PLAIN_NAMES[game]} | {_ms(median)}"

    on_spi = panel.spi.click_to_pixels
    yield _compare("Click to screen on SPI, mean", on_spi.ours.mean, on_spi.baseline.mean, 0.5)
    yield _compare_medians("Click to screen on SPI, median", on_spi, 0.5)
    yield f"Transfers for a click on SPI, mean | {panel.spi.transfers_per_click} | 2"

    whole_frame = _ms(panel.frame_wire.baseline.median)
    yield f"Bus time for a click | {_spread(panel.click_wire)} | {whole_frame}"
    yield f"Bus time for any frame | {_spread(panel.frame_wire.ours)} | {whole_frame}"
    traffic = panel.bus_bytes
    yield (
        f"Bus bytes for each changed byte | {traffic.ours / traffic.changed:.2f}"
        f" | {traffic.baseline / traffic.changed:.2f}"
    )
    yield _compare_medians("CPU time to send a frame (`frame_cpu`)", panel.frame_cpu, 0.2)

    first_frame = results.footprint.first_frame
    yield _compare_medians("Launch to first frame", first_frame, 1.5)
    pins_open = results.footprint.pins_open
    yield _compare("Launch to working knob", pins_open.median, first_frame.baseline.median, None)

    for way, timing in results.whole_games.items():
        slowest = max(timing.samples)
        verdict = _verdict(slowest / 1000, 2, " s")
        yield f"A whole game in a test, slowest: {way} | {_ms(slowest)} | | | {verdict}"


def _move_rows(results: Results) -> Iterator[str]:
    sockets = results.moves
    move = sockets.move_to_screens
    yield _compare_medians("Against boardgame.io in memory (`move_to_screens`)", move, 1.5)
    yield _compare("Against boardgame.io in memory, p99", move.ours.p99, move.baseline.p99, None)
    label = "Against boardgame.io saving to files (`move_to_screens_saved`)"
    yield _compare_medians(label, sockets.move_to_screens_saved, 1.0)
    yield _compare_medians("An empty server, against boardgame.io in memory", sockets.floor, None)
    label = "An empty server, against boardgame.io saving to files"
    yield _compare_medians(label, sockets.floor_saved, None)
    label = "Four languages, against one (`move_four_languages`)"
    yield _compare_medians(label, sockets.four_languages, 1.3)
    yield f"The sync to disk alone | {_spread(sockets.sync)}"
    yield f"A move without its sync | {_spread(sockets.less_sync)}"
    yield f"A move with a dial connected | {_spread(sockets.with_dial)}"
    sizes = sockets.message_bytes
    yield f"Bytes sent to each phone | {sizes['ours']:,.0f} | {sizes['baseline']:,.0f}"


def _history_rows(results: Results) -> Iterator[str]:
    growth = results.growth
    yield _compare_medians("Making a move", growth.move, 1.5)
    yield _compare_medians("Starting a game", growth.game_start, 1.5)
    yield _compare_medians("Launch to first response", growth.program_start, 1.5)
    yield _compare_medians("Loading the history page", growth.history_page, 1.5)


def _shelf_rows(results: Results) -> Iterator[str]:
    shelf = results.large_shelf
    yield _compare_medians("Starting a game (`start_large_shelf`)", shelf.start, 2)
    label = f"Starting a game from {large_shelf.PACKS} packs"
    yield _compare_medians(label, shelf.start_many_packs, None)
    yield _compare_medians("Saving a card (`edit_large_shelf`)", shelf.save, 2)
    yield _compare_medians("Banning a card (`edit_large_shelf`)", shelf.ban, 2)
    ratio = shelf.game_bytes / shelf.game_bytes_baseline
    yield (
        f"Bytes stored for a game (`game_bytes_large_shelf`) | {shelf.game_bytes:,}"
        f" | {shelf.game_bytes_baseline:,} | {ratio:.3f} | {_verdict(ratio, 2)}"
    )


def _budget_rows(results: Results) -> Iterator[str]:
    for program, size in results.footprint.peak_megabytes.items():
        verdict = _verdict(size, _PROGRAM_MEGABYTES.get(program), " MB")
        yield f"Peak memory of {_PLAIN_NAMES[program]} | {size} MB | {verdict}"
    for file, size in results.deck_memory.uploads.items():
        verdict = _verdict(size, _UPLOAD_MEGABYTES, " MB")
        yield f"Peak memory to upload a file at the size limit: {file} | {size} MB | {verdict}"
    for program, percent in results.footprint.idle_percent.items():
        verdict = _verdict(percent, _IDLE_PERCENT, "%")
        yield f"Idle CPU of {_PLAIN_NAMES[program]} | {percent}% of a core | {verdict}"

    # The caches are still filling at the first sample, so growth is counted from the second.
    _, early, *_, last = results.marathon.samples
    when = f"after {early.games} and {last.games:,} games"
    growth = 100 * (last.blocks / early.blocks - 1)
    verdict = _verdict(growth, _GROWTH_PERCENT, "% more")
    yield f"Python's live allocations {when} | {early.blocks:,} and {last.blocks:,} | {verdict}"
    yield f"Resident memory {when} | {early.megabytes} and {last.megabytes} MB | none"


def _deck_rows(results: Results) -> Iterator[str]:
    for file_format, timing in results.decks.load.items():
        to_check = results.decks.peak_megabytes[file_format]
        to_play = results.deck_memory.evenings[file_format]
        verdict = _verdict(to_play, _EVENING_MEGABYTES, " MB")
        seconds = timing.median / 1000
        yield f"{file_format} | {seconds:.2f} s | {to_check} MB | {to_play} MB | {verdict}"
