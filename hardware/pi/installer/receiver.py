"""The Pi's end of `--ssh`. It fetches the source from the laptop, and runs the installer in it.

The laptop sends this file's text for the Pi to run, so the file imports nothing of ours.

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
_TIMEOUT_SECONDS = 600


def ask_for_wheels(folder: Path) -> None:
    """Have the laptop fill the folder with wheels for this Pi's processor, Python and glibc."""
    _, glibc = platform.libc_ver()
    target = [platform.machine(), platform.python_version(), glibc]
    _ask_for_files(f"wheels {json.dumps(target)}", folder)


def _ask_for_files(what: str, folder: Path) -> None:
    print(QUESTION + what, flush=True)
    size = b""
    while not size.endswith(b"\n"):
        size += _read_exactly(1)
    archive = _read_exactly(int(size))
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)


def _read_exactly(size: int) -> bytes:
    """Read standard input with no buffer, since the installer that we start reads it next."""
    data = bytearray()
    while len(data) < size:
        more = b""
        readable, _, _ = select.select([0], [], [], _TIMEOUT_SECONDS)
        if readable:
            more = os.read(0, min(size - len(data), 65536))
        if not more:
            raise ConnectionError("The laptop stopped sending")
        data += more
    return bytes(data)


def main(arguments: list[str]) -> int:
    try:
        with tempfile.TemporaryDirectory(prefix="appledial-") as folder:
            _ask_for_files("source", Path(folder))
            return _run_and_relay([sys.executable, f"{folder}/hardware/pi/install.py", *arguments])
    except OSError as error:
        print(f"The Pi cannot take the installer: {error}. Is its card full or read-only?")
        return 1


def _run_and_relay(command: list[str]) -> int:
    """Run the installer and pass on its output, so that a dropped connection cannot stop it."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as child:
        assert child.stdout
        for line in child.stdout:
            with suppress(OSError):
                os.write(1, line)
    return child.returncode
