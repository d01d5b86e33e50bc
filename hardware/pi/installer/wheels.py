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
from hardware.pi.installer.system import InstallError

_CACHE = "dist/pi-wheels"
_PYTHON_BOUND = re.compile(r"python_full_version (<|>=) '([\d.]+)'")


@dataclass(frozen=True)
class Target:
    """The processor, and the versions of Python and glibc, that the wheels must run on."""

    machine: str
    python: str
    glibc: str


BOOKWORM = Target("aarch64", "3.11.2", "2.36")
TRIXIE = Target("aarch64", "3.13.5", "2.41")


def gather(checkout: Path, target: Target) -> Path:
    """Return a folder of the wheels for a target, downloading them the first time.

    The folder is kept, since a laptop on the dial's hotspot has no internet.
    """
    project = tomllib.loads((checkout / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    pins = pins_for((checkout / CONSTRAINTS).read_text(encoding="utf-8"), target.python)
    key = hashlib.sha256(repr((target, wanted, pins)).encode()).hexdigest()[:12]
    folder = checkout / _CACHE / key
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
    pins = []
    for line in constraints.splitlines():
        pin, _, marker = line.partition(";")
        if not line.startswith("#") and _marker_allows(marker, python):
            pins.append(pin.strip())
    return pins


def _marker_allows(marker: str, python: str) -> bool:
    """Whether a version of Python is within every bound that a pin's marker sets on it."""
    version = _parse_version(python)
    for sign, bound in _PYTHON_BOUND.findall(marker):
        if sign == "<" and version >= _parse_version(bound):
            return False
        if sign == ">=" and version < _parse_version(bound):
            return False
    return True


def _list_platforms(target: Target) -> list[str]:
    """Every manylinux tag that the target runs. pip does not work out the older ones by itself."""
    newest = _parse_version(target.glibc)[1]
    tags = [f"manylinux_2_{minor}" for minor in range(newest, 16, -1)]
    tags.append("manylinux2014")  # Another name for manylinux_2_17.
    return [f"{tag}_{target.machine}" for tag in tags]


def _download(wanted: list[str], pins: list[str], target: Target, draft: Path) -> Path:
    """Download the wheels into a new folder inside `draft`, and return that folder."""
    (draft / CONSTRAINTS).write_text("\n".join(pins), encoding="utf-8")
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    command += [f"--platform={platform}" for platform in _list_platforms(target)]
    command += ["--implementation=cp", f"--python-version={target.python}"]
    command += ["--constraint", str(draft / CONSTRAINTS), "--dest", str(draft / "wheels")]
    done = subprocess.run([*command, *wanted], stdin=subprocess.DEVNULL)
    if done.returncode != 0:
        raise InstallError(
            "pip could not download the Pi's wheels, as it says above, and the dial is as it was. "
            "The dial's hotspot has no internet: before you join it, run "
            "`python3 hardware/pi/install.py download` on a network that has."
        )
    return draft / "wheels"


def _parse_version(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]
