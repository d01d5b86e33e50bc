"""results.json, and the tables that docs/speed.md makes of it."""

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
PAGE = ROOT / "docs/speed.md"
_TABLES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- /figures -->)", re.DOTALL)
_FLAT = 2
"""The percentage by which live memory may grow, once the caches have filled, and be flat."""
_EVENING_MEGABYTES = 100
_UPLOAD_MEGABYTES = 300


class Machine(Struct):
    cpu: str
    cores: int
    file_system: str
    software: list[str]
    load_averages: dict[str, float]
    """Over the last minute, before the run and after each of its parts."""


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


def ratios(
    panel: dial.Figures, sockets: moves.Figures, shelf: large_shelf.Figures
) -> dict[str, float]:
    return {
        "click_to_pixels_mean": panel.click_to_pixels.ratio_of_means,
        "click_to_pixels": panel.click_to_pixels.ratio,
        "frame_cpu": panel.frame_cpu.ratio,
        "move_to_screens": sockets.move_to_screens.ratio,
        "move_to_screens_saved": sockets.move_to_screens_saved.ratio,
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
    text = msgspec.json.format(msgspec.json.encode(results).decode())
    FILE.write_text(re.sub(r"\[[\s\d.,e-]+\]", lambda m: "".join(m[0].split()), text) + "\n")
    PAGE.write_text(_TABLES.sub(lambda _: tables(results), PAGE.read_text("utf-8")), "utf-8")


def tables(results: Results) -> str:
    host = results.machine
    loads = host.load_averages.values()
    lines = [
        f"Measured on {host.cores} cores ({host.cpu}) and {host.file_system}, under a load"
        f" average of {min(loads):.1f} to {max(loads):.1f}: {', '.join(host.software)}.",
        "",
        *_table("Against a baseline | Ours | Baseline | Ratio | Target", _ratios(results)),
        *_table("Budget | Measured | Target", _budgets(results)),
        *_table("Detail | Ours | Baseline", _details(results)),
        *_table(f"Loading {results.decks.cards:,} cards | Median | Peak memory", _decks(results)),
    ]
    return "\n" + "\n".join(lines) + "\n"


def _table(heading: str, rows: Iterator[str]) -> list[str]:
    rule = " | ".join("---" for _ in heading.split("|"))
    return [*(f"| {row} |" for row in (heading, rule, *rows)), ""]


def _ms(value: float) -> str:
    return f"{value:.3g} ms" if value < 1_000 else f"{value:,.0f} ms"


def _spread(timing: Timing) -> str:
    return f"{_ms(timing.median)}, p99 {_ms(timing.p99)}"


def _verdict(value: float, target: float, unit: str = "") -> str:
    return f"{target}{unit}, {'met' if value <= target else '**missed**'}"


def _ratio(name: str, ours: float, baseline: float, target: float | None) -> str:
    ratio = ours / baseline
    verdict = _verdict(ratio, target) if target else "none"
    return f"{name} | {_ms(ours)} | {_ms(baseline)} | {ratio:.3f} | {verdict}"


def _medians(name: str, pair: Pair, target: float | None) -> str:
    return _ratio(name, pair.ours.median, pair.baseline.median, target)


def _ratios(results: Results) -> Iterator[str]:
    clicks, grown = results.dial.click_to_pixels, results.growth
    mean = "`click_to_pixels_mean` (modelled bus)"
    yield _ratio(mean, clicks.ours.mean, clicks.baseline.mean, 0.4)
    yield _ratio("The same, p99", clicks.ours.p99, clicks.baseline.p99, 1.0)
    yield _medians("`click_to_pixels`: the same, median", clicks, None)
    yield _medians("`frame_cpu`", results.dial.frame_cpu, 0.2)
    yield _medians("`move_to_screens`, sync included", results.moves.move_to_screens, 1.5)
    yield _medians("`move_to_screens_saved`", results.moves.move_to_screens_saved, 1.0)
    yield _medians("First frame, against the bare imports", results.footprint.first_frame, 1.5)
    pins, imports = results.footprint.pins_open, results.footprint.first_frame.baseline
    yield _ratio("First frame drawn and pins open, the same", pins.median, imports.median, None)
    many, few = grown.stored
    yield _medians(f"A move, with {many:,} stored games against {few}", grown.move, 1.5)
    yield _medians("Starting a game, the same", grown.game_start, 1.5)
    yield _medians("Starting the companion, the same", grown.program_start, 1.5)
    yield _medians("The history page, the same", grown.history_page, 1.5)
    shelf = results.large_shelf
    name = f"`start_large_shelf`: starting a game, {shelf.cards:,} cards against the built-in deck"
    yield _medians(name, shelf.start, 2)
    yield _medians(f"The same, in {large_shelf.PACKS} packs", shelf.start_many_packs, None)
    yield _medians("`edit_large_shelf`, the greater of two: saving a card", shelf.save, 2)
    yield _medians("And banning one", shelf.ban, 2)
    ratio = shelf.game_bytes / shelf.game_bytes_baseline
    yield (
        f"`game_bytes_large_shelf`: what a game adds to the database | {shelf.game_bytes:,} bytes"
        f" | {shelf.game_bytes_baseline:,} bytes | {ratio:.3f} | {_verdict(ratio, 2)}"
    )


def _budgets(results: Results) -> Iterator[str]:
    for name, size in results.footprint.peak_megabytes.items():
        limit = {"firmware": 45, "companion": 60}.get(name)
        target = _verdict(size, limit, " MB") if limit else "none: it holds the firmware too"
        yield f"Peak memory, {name} | {size} MB | {target}"
    for name, size in results.deck_memory.evenings.items():
        target = _verdict(size, _EVENING_MEGABYTES, " MB")
        yield f"Peak memory, an evening with a large deck in {name} | {size} MB | {target}"
    for name, size in results.deck_memory.uploads.items():
        target = _verdict(size, _UPLOAD_MEGABYTES, " MB")
        yield f"Peak memory, uploading a file at the limit: {name} | {size} MB | {target}"
    for name, percent in results.footprint.idle_percent.items():
        yield f"Idle CPU, {name} | {percent}% of a core | {_verdict(percent, 1, '%')}"
    _, early, *_, last = results.marathon.samples
    when = f"after {early.games} and {last.games:,} games"
    verdict = _verdict(100 * (last.blocks / early.blocks - 1), _FLAT, "% more")
    yield f"Python's live allocations {when} | {early.blocks:,} and {last.blocks:,} | {verdict}"
    yield f"Resident memory {when} | {early.megabytes} and {last.megabytes} MB |"


def _details(results: Results) -> Iterator[str]:
    panel, sockets = results.dial, results.moves
    clicks, traffic, move = panel.click_to_pixels, panel.bus_bytes, sockets.move_to_screens
    yield (
        f"Modelled wire time of {len(clicks.ours.samples):,} clicks in {panel.games} games"
        f" | {_spread(panel.click_wire)} | {_ms(panel.frame_wire.baseline.median)}"
    )
    for kind, median in panel.click_medians_by_game.items():
        yield f"The median click, {kind} alone | {_ms(median)} |"
    yield (
        f"Modelled wire time of all {len(panel.frame_wire.ours.samples):,} frames"
        f" | {_spread(panel.frame_wire.ours)} | {_ms(panel.frame_wire.baseline.median)}"
    )
    ours, baseline = traffic.ours / traffic.changed, traffic.baseline / traffic.changed
    yield f"Bus bytes for each byte that changed | {ours:.2f} | {baseline:.2f}"
    yield f"{len(move.ours.samples):,} moves | {_spread(move.ours)} | {_spread(move.baseline)}"
    yield f"The sync alone | {_spread(sockets.sync)} | nothing is written"
    yield f"Each move less its sync | {_spread(sockets.less_sync)} |"
    yield f"Moves with a dial linked, sync included | {_spread(sockets.with_dial)} |"
    yield "Bytes sent to a seat for a move | " + " | ".join(
        f"{size:,.0f}" for size in sockets.message_bytes.values()
    )


def _decks(results: Results) -> Iterator[str]:
    for name, timing in results.decks.load.items():
        yield f"{name} | {timing.median / 1000:.2f} s | {results.decks.peak_megabytes[name]} MB"
