"""Check that no install compiles anything: `python hardware/pi/check_wheels.py`. Needs the network.

Every runtime dependency must have a wheel of its pinned version for the Pi, and with the dev extra
for a laptop. uv is asked, because pip reads environment markers from the machine that it runs on,
whatever target it is given.
"""

import subprocess
import sys
from pathlib import Path

PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
MACHINES = {
    # Bookworm's glibc. A wheel that runs on it also runs on Trixie's.
    "a Pi": ["--python-platform=aarch64-manylinux_2_36"],
    "Linux": ["--python-platform=x86_64-manylinux_2_36", "--extra=dev"],
    "macOS": ["--python-platform=aarch64-apple-darwin", "--extra=dev"],
    "Windows": ["--python-platform=x86_64-pc-windows-msvc", "--extra=dev"],
}


def has_wheels(python: str, machine: str) -> bool:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml"]
    command += ["--constraint=constraints.txt", "--only-binary=:all:"]
    command += [f"--python-version={python}", *MACHINES[machine]]
    root = Path(__file__).parents[2]
    return subprocess.run(command, cwd=root, stdout=subprocess.DEVNULL).returncode == 0


def main() -> int:
    status = 0
    for machine in MACHINES:
        for python in PYTHONS:
            if has_wheels(python, machine):
                print(f"Python {python} on {machine}: every package has a wheel")
            else:
                print(f"Python {python} on {machine}: FAILED, as uv says above")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
