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

from benchmarks import big_decks, boardgame, decks, dial, footprint, growth, marathon, moves
from benchmarks.figures import Pair, Timing
from benchmarks.processes import ROOT

FILE = ROOT / "benchmarks/results.json"
PAGE = ROOT / "docs/speed.md"
_TABLES = re.compile(r"(?<=<!-- figures -->\n).*?(?=<!-- /figures -->)", re.DOTALL)
_FLAT = 2
"""The percentage by which live memory may grow, once the caches have filled, and be flat."""
_BIG_DECK_MEGABYTES = 250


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
    dial: dial.Figures
    moves: moves.Figures
    footprint: footprint.Figures
    growth: growth.Figures
    marathon: marathon.Figures
    decks: decks.Figures
    big_decks: big_decks.Figures


def ratios(panel: dial.Figures, sockets: moves.Figures) -> dict[str, float]:
    return {
        "click_to_pixels_mean": panel.click_to_pixels.ratio_of_means,
        "click_to_pixels": panel.click_to_pixels.ratio,
        "frame_cpu": panel.frame_cpu.ratio,
        "move_to_screens": sockets.move_to_screens.ratio,
        "move_to_screens_saved": sockets.move_to_screens_saved.ratio,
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
        *_big_decks(results.big_decks),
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


def _budgets(results: Results) -> Iterator[str]:
    for name, size in results.footprint.peak_megabytes.items():
        limit = {"firmware": 45, "companion": 60}.get(name)
        target = _verdict(size, limit, " MB") if limit else "none: it holds the firmware too"
        yield f"Peak memory, {name} | {size} MB | {target}"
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


def _big_decks(figures: big_decks.Figures) -> list[str]:
    stages = " | ".join(next(iter(figures.peaks.values())))
    rows = (
        f"{name} | {' | '.join(f'{peak:.0f}' for peak in peaks.values())}"
        f" | {_verdict(max(peaks.values()), _BIG_DECK_MEGABYTES)}"
        for name, peaks in figures.peaks.items()
    )
    account = figures.account
    return [
        *_table(f"Peak MB so far, with a 23 MB deck | {stages} | Target", rows),
        f"A game's account takes {_ms(account.ours.median)} with that deck and"
        f" {_ms(account.baseline.median)} with a hundredth of it, under a load average of"
        f" {figures.load_average}.",
        "",
    ]
