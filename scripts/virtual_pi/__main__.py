"""Boots each system, runs the scenarios on it, and reports."""

import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click

from scripts import debian
from scripts.virtual_pi import image, scenarios
from scripts.virtual_pi.breadboard import breadboard
from scripts.virtual_pi.dial import Failed
from scripts.virtual_pi.machine import Pi

SCENARIOS = {
    "breadboard": breadboard,
    "install": scenarios.install,
    "power": scenarios.power,
    "wifi": scenarios.wifi,
    "faults": scenarios.faults,
    "update": scenarios.update,
    "hat": scenarios.hat,
    "tethered": scenarios.tethered,
}
_JOURNAL_LINES = 60


@click.command()
@click.argument("picked", nargs=-1, type=click.Choice((*image.SYSTEMS, *SCENARIOS)), metavar="...")
def main(picked: tuple[str, ...]) -> None:
    """Boot a virtual Pi, install the dial on it, and play.

    Name any of the systems (bookworm, trixie) and the scenarios (breadboard, install, power, wifi,
    faults, update, hat, tethered) to run only those. Any after install brings install with it.
    """
    systems = [name for name in image.SYSTEMS if name in picked] or image.SYSTEMS
    chosen = set(picked).intersection(SCENARIOS) or set(SCENARIOS)
    if chosen != {"breadboard"}:
        chosen.add("install")
    names = [name for name in SCENARIOS if name in chosen]
    debian.get_tools(image.TOOLS)
    image.parts()
    with ProcessPoolExecutor(len(systems)) as side_by_side:
        passed = list(side_by_side.map(partial(_check, names=names), systems))
    sys.exit(not all(passed))


def _check(system: str, names: list[str]) -> bool:
    pi = Pi(system, Path(tempfile.mkdtemp(prefix=f"appledial-{system}-")))
    began = time.monotonic()
    try:
        pi.switch_on()
        for name in names:
            for check in SCENARIOS[name](pi):
                minutes, seconds = divmod(round(time.monotonic() - began), 60)
                click.echo(f"{system:8} {minutes:2}:{seconds:02}  ok  {check}")
    except (Failed, OSError, subprocess.TimeoutExpired) as failure:
        pi.dial.picture().resize((512, 256)).save(pi.folder / "screen.png")
        journal = pi.journal()
        (pi.folder / "journal.txt").write_text(journal)
        click.echo("\n".join(journal.splitlines()[-_JOURNAL_LINES:]))
        click.echo(f"\n{system} FAILED: {failure}")
        click.echo(f"screen.png, journal.txt and the card are kept in {pi.folder}.")
        return False
    finally:
        pi.pull_plug()
    shutil.rmtree(pi.folder)
    return True


if __name__ == "__main__":
    main()
