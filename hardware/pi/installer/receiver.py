"""The Pi's end of `--ssh`. The laptop sends this file's text to be run, so it stands alone.

The Pi leads: it prints a question, and the laptop answers on standard input with a zip file, after
a line that gives its size. Whatever else the Pi prints is for the owner.
"""

import io
import json
import os
import platform
import select
import subprocess
import sys
import tempfile
import zipfile
from contextlib import suppress
from pathlib import Path

QUESTION = "appledial asks for "
# A laptop that has vanished must not keep the next run waiting for ever.
_PATIENCE = 600


def ask_for_wheels(folder: Path) -> None:
    facts = [platform.machine(), platform.python_version(), platform.libc_ver()[1]]
    _ask(f"wheels {json.dumps(facts)}", folder)


def _ask(what: str, folder: Path) -> None:
    print(QUESTION + what, flush=True)
    size = b""
    while not size.endswith(b"\n"):
        size += _read(1)
    zipfile.ZipFile(io.BytesIO(_read(int(size)))).extractall(folder)


def _read(size: int) -> bytes:
    data = bytearray()
    while len(data) < size:
        ready = select.select([0], [], [], _PATIENCE)[0]
        more = os.read(0, min(size - len(data), 65536)) if ready else b""
        if not more:
            raise ConnectionError("The laptop stopped sending")
        data += more
    return bytes(data)


def main(arguments: list[str]) -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="appledial-") as folder:
            _ask("source", Path(folder))
            return _relay([sys.executable, f"{folder}/hardware/pi/install.py", *arguments])
    except OSError as error:
        print(f"The Pi cannot take the installer: {error}. Is its card full or read-only?")
        return 1


def _relay(command: list[str]) -> int:
    """The installer prints through this process, so that it goes on if the connection drops."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        for line in child.stdout or ():
            with suppress(OSError):
                os.write(1, line)
    return child.returncode
