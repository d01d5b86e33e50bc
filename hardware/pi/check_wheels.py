"""Check that the Pi will compile nothing: `python hardware/pi/check_wheels.py`. Needs the network.

Every runtime dependency must have an aarch64 wheel of its pinned version. uv is asked, because pip
reads environment markers from the machine that it runs on, whatever target it is given.
"""

import subprocess
import sys
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13")
# Bookworm's glibc. A wheel that runs on it also runs on Trixie's.
PLATFORM = "aarch64-manylinux_2_36"


def has_wheels(python: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:"]
    command += [f"--python-version={python}", f"--python-platform={PLATFORM}"]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL).returncode == 0


def main() -> int:
    failed = [python for python in PYTHONS if not has_wheels(python)]
    for python in PYTHONS:
        verdict = "FAILED, as uv says above" if python in failed else "every package has a wheel"
        print(f"Python {python} on a Pi: {verdict}")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
