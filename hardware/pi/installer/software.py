"""Pi OS's packages, and the project's versions: the only steps that may use the network.

Each version has its own virtual environment in /opt/appledial/versions, built beside the one in
use. The two links in /opt/appledial/bin point into the version that runs.
"""

import hashlib
import os
import sys
from collections.abc import Callable
from pathlib import Path

from hardware.pi.installer.system import System

HOME = "/opt/appledial"
# lgpio comes from Pi OS, because PyPI has no wheel of it for Trixie's Python.
PACKAGES = ("python3-venv", "python3-lgpio", "polkitd")
CONSTRAINTS = "constraints.txt"

FetchWheels = Callable[[Path], None]
"""Fills a folder with wheels from the laptop."""

_VERSIONS = f"{HOME}/versions"
_PROGRAMS = ("appledial", "appledial-firmware")
_COMPILED = ("*.mo", "appledial_languages/*/pages.js", "own_name.txt")
"""A build writes these into the checkout. They must not make it look like a new version."""
_CURE_IF_OFFLINE = (
    "Mend what it reported (the Pi needs the internet for this, and has none on its hotspot)"
)


def install_packages(system: System, names: list[str]) -> None:
    missing = [name for name in names if not _is_installed(system, name)]
    if missing:
        system.run("apt-get", "update", cure=_CURE_IF_OFFLINE)
        install = ("apt-get", "install", "-y", "--no-install-recommends")
        system.run(*install, *missing, cure=_CURE_IF_OFFLINE)


def _is_installed(system: System, package: str) -> bool:
    return system.output_of("dpkg-query", "-W", "-f=${db:Status-Status}", package) == "installed"


def build(system: System, checkout: Path, fetch_wheels: FetchWheels | None) -> str:
    """Build this checkout's version, unless it is already built, and return its folder.

    The environment sees Pi OS's packages, for lgpio. Where Pi OS's gpiozero or Pillow is not the
    pinned version, pip puts that one in the environment, which is searched first.
    """
    version = f"{_VERSIONS}/{_fingerprint(checkout)}"
    stamp = f"{version}/complete"
    if system.path(stamp).exists():
        return version
    # Wheels only: compiling anything on a Zero takes longer than the rest of the build.
    pip = [f"{version}/bin/python", "-m", "pip", "install", "--no-cache-dir", "--only-binary=:all:"]
    cure = _CURE_IF_OFFLINE
    if fetch_wheels:
        cure = "Mend what it reported"
        pip += ["--quiet", "--no-index", "--find-links", str(checkout / "wheels")]
        if not system.dry_run:
            fetch_wheels(checkout / "wheels")
    pip += ["--constraint", str(checkout / CONSTRAINTS), str(checkout)]
    system.run("/usr/bin/python3", "-m", "venv", "--clear", "--system-site-packages", version)
    system.run(*pip, cure=cure)
    system.run("sync")  # The stamp must not reach the card before the files that it vouches for.
    system.write(stamp, "")
    return version


def use(system: System, version: str) -> None:
    for program in _PROGRAMS:
        system.link(f"{HOME}/bin/{program}", f"{version}/bin/{program}")


def remove_unused_versions(system: System) -> None:
    in_use = [system.link_target(f"{HOME}/bin/{program}") for program in _PROGRAMS]
    for version in system.glob(f"{_VERSIONS}/*"):
        if not any(program.startswith(f"{version}/") for program in in_use):
            # The stamp goes first, so that a half-deleted version cannot pass for a whole one.
            system.remove(f"{version}/complete")
            system.remove(version)


def sources(checkout: Path) -> list[Path]:
    """The files that the project is built from."""
    named = ("pyproject.toml", CONSTRAINTS, "README.md", "LICENSE")
    paths = [checkout / name for name in named]
    for folder in ("firmware", "companion", "languages"):
        paths += files_in(checkout, folder)
    return [path for path in paths if not any(map(path.match, _COMPILED))]


def files_in(checkout: Path, folder: str) -> list[Path]:
    paths = sorted((checkout / folder).rglob("*"))
    return [path for path in paths if path.is_file() and path.parent.name != "__pycache__"]


def _fingerprint(checkout: Path) -> str:
    """A version's name, which changes with any source file and with Python's minor version."""
    digest = hashlib.sha256(repr(sys.version_info[:2]).encode())
    for path in sources(checkout):
        name = os.fsencode(path.relative_to(checkout))
        digest.update(name + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:12]
