"""Getting the browsers, and running a program for as long as it is needed."""

import os
import shutil
import signal
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

PACKAGES = {"firefox-esr": "firefox-esr", "WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb"}
"""Debian's package for each program."""


def install(programs: Iterable[str]) -> None:
    missing = [PACKAGES[program] for program in programs if not shutil.which(program)]
    if not missing:
        return
    command = ["apt-get", "install", "--no-install-recommends", *missing, "fonts-liberation"]
    if not shutil.which("apt-get"):
        raise click.ClickException(f"This runs on Debian, and needs its {', '.join(missing)}.")
    if os.geteuid():
        raise click.ClickException(f"Only root can install. First run: sudo {' '.join(command)}")
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    for step in (["apt-get", "update"], command):
        if subprocess.call([*step, "-qq"], env=environment):
            raise click.ClickException(
                f"This failed, and needs Debian's packages: {' '.join(step)}"
            )


@contextmanager
def running(home: Path, *command: str, **variables: str) -> Iterator[Path]:
    """Run a program with its files in `home`, and yield its log file. Its children end with it."""
    log = home / f"{Path(command[0]).name}.log"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield log
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()
