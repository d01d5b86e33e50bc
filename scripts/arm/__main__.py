"""Plays every kind of game on an emulated Zero 2 W's processor, with the Pi's own wheels.

Python is Debian's for arm64, under qemu-user. The pins and the panel are simulated. Each game's
record must be the one that this machine gives for the same seed.
"""

import sys
import tempfile
import time
from pathlib import Path

import click

from appledial.games import rulebook
from hardware.pi.installer import wheels
from scripts import debian

SYSTEMS = {"bookworm": wheels.BOOKWORM, "trixie": wheels.TRIXIE}

_CHECKOUT = Path(__file__).parents[2]
_PACKAGES = "python3,python3-pip-whl,libstdc++6,tzdata"
_SEED = "1"

Command = tuple[str | Path, ...]


@click.command()
@click.argument("picked", nargs=-1, type=click.Choice(SYSTEMS), metavar="...")
def main(picked: tuple[str, ...]) -> None:
    """Play each game on an emulated Arm processor. Name bookworm or trixie to run only that."""
    debian.get_tools("qemu-user-static")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        # Built here, because an emulated program cannot start another, as pip would have to.
        debian.run(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", folder, _CHECKOUT)
        (project,) = folder.glob("*.whl")
        games = [_demo_arguments(rules) for rules in rulebook.ALL]
        expected = {game: _play((sys.executable,), game, folder) for game in games}
        for system in picked or SYSTEMS:
            python = _install(system, project, folder / system)
            for game in games:
                began = time.monotonic()
                if _play(python, game, folder) != expected[game]:
                    sys.exit(f"{system} FAILED: {game} went differently on Arm, with seed {_SEED}.")
                seconds = time.monotonic() - began
                click.echo(f"{system:8}  ok  {game} has the same record as here ({seconds:.0f} s)")


def _install(system: str, project: Path, site: Path) -> Command:
    """Have the system's own pip fill `site`, and return the command for a Python that uses it."""
    root = _root(system)
    python = (
        *("qemu-aarch64-static", "-cpu", "cortex-a53", "-L", root),
        *("-E", f"PYTHONPATH={site}", root / "usr/bin/python3", "-s"),
    )
    (pip,) = root.glob("usr/share/python-wheels/pip-*.whl")
    debian.run(
        *(*python, pip / "pip", "--isolated", "install", "--no-compile", "--no-index"),
        *("--find-links", wheels.gather(_CHECKOUT, SYSTEMS[system])),
        *("--constraint", _CHECKOUT / "constraints.txt", "--target", site, project),
    )
    describe = "import platform as p; print('Python', p.python_version(), 'on', p.machine())"
    click.echo(f"{system:8}  ok  installed for {debian.run(*python, '-c', describe).strip()}")
    return python


def _root(system: str) -> Path:
    """Debian's arm64 packages, unpacked. None of their scripts is run, so it needs no binfmt."""

    def build(folder: Path) -> None:
        archive = folder / "root.tar"
        options = ("--variant=extract", "--architectures=arm64", f"--include={_PACKAGES}")
        debian.bootstrap(system, archive, *options)
        debian.run("tar", "--extract", "--exclude=./dev", "--file", archive, cwd=folder)
        archive.unlink()
        if not (folder / "lib").exists():  # Trixie keeps the loader in /usr/lib.
            (folder / "lib").symlink_to("usr/lib")

    return debian.cached(f"arm64-{system}", [_PACKAGES], build)


def _demo_arguments(rules: rulebook.Rules) -> str:
    if rules.cards:
        return f"{rules.game} --cards {rules.cards}"
    if rules.dials:
        return f"{rules.game} --dials {rules.dials}"
    return rules.game


def _play(python: Command, game: str, folder: Path) -> tuple[str, bytes]:
    """Have bots play a whole game. Returns the result as it was printed, and the record."""
    record = folder / "record"
    demo: Command = ("-m", "appledial", "demo", *game.split(), "--seed", _SEED, "--record", record)
    result = debian.run(*python, *demo, cwd=folder), record.read_bytes()
    record.unlink()
    return result


if __name__ == "__main__":
    main()
