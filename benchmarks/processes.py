"""Runs the programs as real processes on loopback, and reads their memory and CPU from /proc."""

import http.client
import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from msgspec import Struct

ROOT = Path(__file__).parents[1]
ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
"""Lets Python cache our bytecode, as an installed program and the baseline's libraries have."""


class Program(Struct):
    pid: int
    greeting: str

    @property
    def port(self) -> int:
        return int(re.findall(r"127\.0\.0\.1:(\d+)", self.greeting)[0])

    def get(self, path: str, cookie: str = "") -> http.client.HTTPMessage:
        return self.request("GET", path, cookie)

    def request(
        self, method: str, path: str, cookie: str, sent: bytes | None = None
    ) -> http.client.HTTPMessage:
        """Read a whole response, and return its headers."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)
        with closing(connection):
            connection.request(method, path, sent, {"Cookie": cookie} if cookie else {})
            response = connection.getresponse()
            body = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path} failed: {body!r}")
        return response.headers

    def peak_megabytes(self) -> float:
        return megabytes(Path(f"/proc/{self.pid}/status").read_text(), "VmHWM")

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def megabytes(status: str, field: str) -> float:
    """A size from the text of /proc/PID/status, in millions of bytes."""
    return round(int(re.findall(rf"{field}:\s+(\d+) kB", status)[0]) * 1024 / 1e6, 1)


@contextmanager
def running(command: Sequence[object], ready: str) -> Iterator[Program]:
    """Run a command for the length of the block. Its first line of output must hold `ready`."""
    with subprocess.Popen(
        [str(word) for word in command],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        cwd=ROOT,
        env=ENVIRONMENT,
    ) as process:
        assert process.stdout is not None
        greeting = process.stdout.readline()
        try:
            if ready in greeting:
                yield Program(process.pid, greeting)
        finally:
            process.terminate()
            rest, _ = process.communicate()
        if ready not in greeting:
            raise RuntimeError(f"{command} did not start:\n{greeting}{rest}")


@contextmanager
def companion(data: Path, *flags: str, module: str = "appledial") -> Iterator[Program]:
    options = ("--data", data, "--port", 0, "--seed", 1, "--no-browser", *flags)
    with running((sys.executable, "-m", module, "play", *options), "Host:") as program:
        program.get("/api/table")
        yield program


def simulated(folder: Path) -> tuple[object, ...]:
    """The firmware's arguments. The settings file is never made, so the defaults hold."""
    return "run", "--sim", "--link", "listen://127.0.0.1:0", "--settings", folder / "none.toml"


def firmware(folder: Path) -> AbstractContextManager[Program]:
    """The dial on the simulated board, once its first frame is drawn and its pins are open."""
    return running((sys.executable, "-m", "appledial_firmware", *simulated(folder)), "running")
