"""The companion and the firmware as processes that can be killed at any instant."""

import asyncio
import json
import os
import sys
from asyncio.subprocess import Process
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from subprocess import DEVNULL, PIPE
from typing import Any, BinaryIO
from urllib.parse import urlsplit

from scripts.soak import Json
from tests.support.paths import ROOT


class Program:
    def __init__(self, log: Path) -> None:
        self.log, self.up = log, False
        self.process: Process | None = None
        self._listening: asyncio.Task[None] | None = None

    async def _spawn(self, *arguments: object, **options: Any) -> Process:
        command = [sys.executable, "-m", "scripts.soak.launch", *map(str, arguments)]
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, stdout=PIPE, stderr=log, cwd=ROOT, **options
            )
        return self.process

    @property
    def died(self) -> bool:
        return self.process is not None and self.process.returncode is not None

    async def kill(self) -> None:
        process, self.process, self.up = self.process, None, False
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if self._listening:
            await self._listening
        self.up = False


class Companion(Program):
    """`appledial play` as a process. Each start takes a free port, and `life` counts the starts."""

    def __init__(self, folder: Path, rng: Random, flags: Sequence[object]) -> None:
        super().__init__(folder / "companion.log")
        self._folder, self._rng, self._flags = folder, rng, flags
        self.life, self.host_url = 0, ""

    @property
    def port(self) -> int | None:
        return urlsplit(self.host_url).port

    async def start(self) -> None:
        self.life += 1
        # A new seed each time: with the same one, a second roll would hide behind the same number.
        flags = ["--seed", self._rng.getrandbits(32), "--data", self._folder / "data", *self._flags]
        process = await self._spawn(
            "companion", self._folder, "play", "--no-browser", "--port", 0, *flags, stdin=DEVNULL
        )
        self._listening = asyncio.create_task(self._listen(process))

    async def _listen(self, process: Process) -> None:
        assert process.stdout
        async for line in process.stdout:
            if line.startswith(b"Host:"):
                self.host_url, self.up = line.split()[1].decode(), process is self.process
            else:
                with self.log.open("ab") as log:
                    log.write(line)


class Firmware(Program):
    def __init__(
        self, folder: Path, rng: Random, link: Path, on_report: Callable[[Json], None]
    ) -> None:
        super().__init__(folder / "firmware.log")
        self._rng, self._link, self._on_report = rng, link, on_report
        self._settings = folder / "settings.toml"
        self._settings.write_text(f'panel = "{rng.choice(["ssd1306", "sh1106"])}"\n')
        self.frame: Json | None = None

    async def start(self) -> None:
        ours, theirs = os.pipe()
        await self._spawn(
            *("firmware", self._rng.getrandbits(32), "run", "--sim"),
            *("--link", self._link, "--settings", self._settings),
            stdin=PIPE,
            pass_fds=[theirs],
            env=os.environ | {"SOAK_EYE": str(theirs)},
        )
        os.close(theirs)
        self._listening = asyncio.create_task(self._watch(os.fdopen(ours, "rb", 0)))

    async def _watch(self, pipe: BinaryIO) -> None:
        reader = asyncio.StreamReader()
        protocol = asyncio.StreamReaderProtocol(reader)
        await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, pipe)
        async for line in reader:
            if line.endswith(b"\n"):
                report = json.loads(line)
                if "text" in report:
                    self.frame, self.up = report, self.process is not None
                self._on_report(report)
        self.frame = None

    async def do(self, verb: str) -> None:
        """Work the knob, and wait until that is done or the process is dead."""
        if process := self.process:
            assert process.stdin and process.stdout
            with suppress(ConnectionError):
                process.stdin.write(f"{verb}\n".encode())
                reply = await process.stdout.readline()
                assert reply.strip() in (b"ok", b""), reply
