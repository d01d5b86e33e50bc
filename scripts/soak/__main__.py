"""The long soak. Tables play side by side until enough has gone wrong, then finish their games."""

import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from itertools import count, takewhile
from pathlib import Path
from random import Random
from typing import Any

import click

from scripts.soak import crowd, tally
from scripts.soak.evidence import Fault
from scripts.soak.plans import GAMES, random_plan
from scripts.soak.troubled_table import TroubledTable

MISHAPS = ("kill_companion", "kill_in_mid_request", "kill_firmware", "kill_firmware", "unplug")
HOUSE = {"points_to_win": 6, "poison_limit": 2, "dial_rolls": True}


def total(counts: Counter[str], *groups: str) -> int:
    return sum(number for name, number in counts.items() if name.startswith(groups))


def shortfalls(counts: Counter[str], kills: int, faults: int) -> list[str]:
    """What must still happen before the run can pass."""
    short = tally.missing(counts)
    if total(counts, "kills") < kills:
        short.append(f"{kills:,} kills")
    if total(counts, "link", "bus") < faults:
        short.append(f"{faults:,} link and bus faults")
    return short


async def soak(
    folder: Path,
    counts: Counter[str],
    seed: int,
    tables: int,
    kills: int,
    faults: int,
    minutes: float,
) -> list[Fault]:
    began = time.monotonic()

    def wanted(_: int) -> bool:
        return bool(shortfalls(counts, kills, faults)) and time.monotonic() - began < 60 * minutes

    async def table(number: int) -> list[Fault]:
        rng = Random(f"{seed} {number}")
        names = list(GAMES)
        own = folder / f"table-{number}"
        troubled = TroubledTable(own, rng.random(), counts, HOUSE, 1.5, number % 2 == 1)
        games = (names[n % len(names)] for n in takewhile(wanted, count(number)))
        mishaps = (rng.choice(MISHAPS) for _ in takewhile(wanted, count()))
        return await troubled.play((random_plan(game, rng) for game in games), mishaps)

    playing = [asyncio.create_task(table(number)) for number in range(tables)]
    while (await asyncio.wait(playing, timeout=30))[1]:
        click.echo(
            f"{time.monotonic() - began:5.0f} s: {total(counts, 'games')} games,"
            f" {total(counts, 'kills')} kills, {total(counts, 'link', 'bus')} link and bus faults"
        )
    return [fault for task in playing for fault in task.result()]


@click.command(context_settings={"show_default": True})
@click.option("--seed", default=1, help="Fixes the choices. The instants still vary.")
@click.option("--tables", default=10)
@click.option("--kills", default=1_000)
@click.option("--faults", default=10_000, help="On the link and the I2C bus together.")
@click.option("--minutes", default=60.0, help="Start no game after this.")
def main(**options: Any) -> None:
    """Play under kills and faults, and check everything that was shown against the records."""
    if sys.platform != "linux":
        raise click.ClickException("The soak needs Linux.")
    folder = Path(tempfile.mkdtemp(prefix="appledial-soak-"))
    counts = Counter[str]()
    click.echo(f"Playing in {folder}")
    found = asyncio.run(soak(folder, counts, **options))
    for name, number in sorted(counts.items()):
        click.echo(f"{number:9,}  {name}")
    for kind, times in Counter(kind for kind, _ in found).items():
        click.echo(f"FAILED {times} times: {kind}")
        click.echo("\n".join([f"    {why}" for each, why in found if each == kind][:5]))
    if found:
        raise click.ClickException(f"The logs and the evidence are kept in {folder}.")
    shutil.rmtree(folder)
    if short := shortfalls(counts, options["kills"], options["faults"]):
        raise click.ClickException(
            f"Nothing failed, but the time ran out without these: {'; '.join(short)}."
        )
    click.echo("Nothing lost, nothing made twice, no second look, no leak; every game finished.")
    crowd.main()


if __name__ == "__main__":
    main()
