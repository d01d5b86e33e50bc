"""Pi OS's packages and the project's own environment: the only steps that use the network."""

import hashlib
import os
import sys
from pathlib import Path

from hardware.pi.installer.system import System

HOME = "/opt/appledial"
# lgpio comes from Pi OS, because PyPI has no wheel of it for Trixie's Python.
PACKAGES = ("python3-venv", "python3-lgpio", "polkitd")

_CONSTRAINTS = "constraints.txt"
_STAMP = f"{HOME}/installed-from"
_ONLINE = (
    "Mend what it reported (if the Pi has no internet because its hotspot is up, "
    "`sudo nmcli connection down appledial-hotspot` returns it to your Wi-Fi)"
)


def install_packages(system: System, names: tuple[str, ...]) -> None:
    missing = [
        name
        for name in names
        if system.ask("dpkg-query", "-W", "-f=${db:Status-Status}", name) != "installed"
    ]
    if missing:
        system.run("apt-get", "update", cure=_ONLINE)
        system.run("apt-get", "install", "-y", "--no-install-recommends", *missing, cure=_ONLINE)


def install_project(system: System, checkout: Path) -> None:
    """The environment sees Pi OS's packages, for lgpio. Where Pi OS's gpiozero or Pillow is not
    the pinned version, pip puts that one in the environment, which is searched first."""
    stamp = f"{_fingerprint(checkout)}\n"
    if system.read(_STAMP) == stamp:
        return
    system.run("/usr/bin/python3", "-m", "venv", "--system-site-packages", HOME)
    # Wheels only: compiling anything on a Zero takes longer than the rest of the build.
    pip = (f"{HOME}/bin/python", "-m", "pip", "install", "--no-cache-dir", "--only-binary=:all:")
    system.run(*pip, "--constraint", str(checkout / _CONSTRAINTS), str(checkout), cure=_ONLINE)
    system.run("sync")  # The stamp must not reach the card before the files that it vouches for.
    system.write(_STAMP, stamp)


def _fingerprint(checkout: Path) -> str:
    digest = hashlib.sha256(repr(sys.version_info[:2]).encode())
    sources = [*(checkout / "firmware").rglob("*"), *(checkout / "companion").rglob("*")]
    for path in sorted([checkout / "pyproject.toml", checkout / _CONSTRAINTS, *sources]):
        name = path.relative_to(checkout)
        if path.is_file() and "__pycache__" not in name.parts:
            digest.update(os.fsencode(name) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()
