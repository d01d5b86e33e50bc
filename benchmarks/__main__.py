"""`python -m benchmarks`, which `make bench` runs."""

import os
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from benchmarks import (
    boardgame,
    deck_memory,
    decks,
    dial,
    footprint,
    growth,
    large_shelf,
    marathon,
    moves,
    results,
    whole_games,
)

PARTS = {
    "dial": dial,
    "moves": moves,
    "footprint": footprint,
    "growth": growth,
    "marathon": marathon,
    "decks": decks,
    "large_shelf": large_shelf,
    "deck_memory": deck_memory,
    "whole_games": whole_games,
}


@click.command(context_settings={"help_option_names": ["-h", "--help"]})
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """Measure everything, and rewrite benchmarks/results.json and docs/measurements.md's tables.

    Given PARTS, it measures and prints only those, and writes nothing.
    """
    if sys.platform != "linux":
        raise click.ClickException("The benchmarks read /proc, so they run only on Linux.")
    if "moves" in (parts or PARTS):
        boardgame.install()
    figures: dict[str, Any] = {}
    loads = {"before": round(os.getloadavg()[0], 2)}
    # Not in /tmp, which is often in memory, where a sync would cost nothing.
    with TemporaryDirectory(prefix="scratch-", dir=results.FILE.parent) as scratch:
        for name in parts or PARTS:
            summary, _, _ = str(PARTS[name].__doc__).partition("\n")
            click.echo(f"{name}: {summary}", err=True)
            (folder := Path(scratch, name)).mkdir()
            figures[name] = PARTS[name].measure(folder)
            loads[name] = round(os.getloadavg()[0], 2)
            if parts:
                click.echo(re.sub(r", samples=\[.*?\]", "", repr(figures[name])))
    if not parts:
        ratios = results.ratios(figures["dial"], figures["moves"], figures["large_shelf"])
        machine = results.machine(results.FILE.parent, loads)
        measured = results.Results(ratios=ratios, machine=machine, **figures)
        results.save(measured)
        click.echo(results.tables(measured))


main(prog_name="python -m benchmarks")
