"""On the laptop: the wheels that a Pi needs, to build the project and to run it.

The project itself travels as source, so no index is ever asked for a package of its name.
"""

import hashlib
import re
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from hardware.pi.installer.software import CONSTRAINTS
from hardware.pi.installer.system import Stopped

_KEPT = "dist/pi-wheels"
_PYTHON_BOUND = re.compile(r"python_full_version (<|>=) '([\d.]+)'")


@dataclass(frozen=True)
class Target:
    machine: str
    python: str
    glibc: str


BOOKWORM, TRIXIE = Target("aarch64", "3.11.2", "2.36"), Target("aarch64", "3.13.5", "2.41")


def gather(checkout: Path, target: Target) -> Path:
    """A folder of them. It is kept, since a laptop on the dial's hotspot has no internet."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    pins = pins_for((checkout / CONSTRAINTS).read_text(encoding="utf-8"), target.python)
    key = hashlib.sha256(repr((target, wanted, pins)).encode()).hexdigest()[:12]
    folder = checkout / _KEPT / key
    if not folder.exists():
        print(f"download wheels for Python {target.python} on {target.machine}", flush=True)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as draft:
            _download(wanted, pins, target, Path(draft)).rename(folder)
    return folder


def pins_for(constraints: str, python: str) -> list[str]:
    """The pins without their markers, which pip would judge by the laptop and not by the Pi.

    Only Python's version chooses between two pins of a package. A pin for another system can stay,
    as it installs nothing.
    """
    lines = (line.partition(";") for line in constraints.splitlines() if not line.startswith("#"))
    return [
        pin.strip()
        for pin, _, marker in lines
        if all(
            (_numbers(python) < _numbers(bound)) == (sign == "<")
            for sign, bound in _PYTHON_BOUND.findall(marker)
        )
    ]


def _download(wanted: list[str], pins: list[str], target: Target, draft: Path) -> Path:
    (draft / CONSTRAINTS).write_text("\n".join(pins), encoding="utf-8")
    # pip does not work out the older tags that a glibc also runs.
    tags = [*(f"_2_{minor}" for minor in range(_numbers(target.glibc)[1], 16, -1)), "2014"]
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += [f"--platform=manylinux{tag}_{target.machine}" for tag in tags]
    command += ["--implementation=cp", f"--python-version={target.python}"]
    command += ["--constraint", str(draft / CONSTRAINTS), "--dest", str(draft / "wheels")]
    if subprocess.run([*command, *wanted], stdin=subprocess.DEVNULL).returncode:
        raise Stopped(
            "pip could not download the Pi's wheels, as it says above, and the dial is as it was. "
            "The dial's hotspot has no internet: before you join it, run "
            "`python3 hardware/pi/install.py download` on a network that has."
        )
    return draft / "wheels"


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
