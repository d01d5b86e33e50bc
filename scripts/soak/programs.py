"""The companion and the firmware as processes that can be killed at any instant."""

import asyncio
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

_REPOSITORY = Path(__file__).parents[2]


class Program:
    def __init__(self, log):
        self.log, self.process, self.up = log, None, False
        self._listening = None

    async def _spawn(self, *arguments, **options):
        command = [sys.executable, "-m", "scripts.soak.launch", *map(str, arguments)]
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *command, stdout=PIPE, stderr=log, cwd=_REPOSITORY, **options
            )

    @property
    def died(self):
        return self.process is not None and self.process.returncode is not None

    async def kill(self):
        process, self.process, self.up = self.process, None, False
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if self._listening:
            await self._listening
        self.up = False


class Companion(Program):
    """Each start takes a free port. `life` counts the starts."""

    def __init__(self, folder, rng, flags):
        super().__init__(folder / "companion.log")
        self._folder, self._rng, self._flags = folder, rng, flags
        self.life, self.host_url = 0, ""

    async def start(self):
        self.life += 1
        # A new seed each time: with the same one, a second roll would hide behind the same number.
        flags = ["--seed", self._rng.getrandbits(32), "--data", self._folder / "data", *self._flags]
        await self._spawn(
            "companion", self._folder, "play", "--no-browser", "--port", 0, *flags, stdin=DEVNULL
        )
        self._listening = asyncio.create_task(self._listen(self.process))

    async def _listen(self, process):
        async for line in process.stdout:
            if line.startswith(b"Host:"):
                self.host_url, self.up = line.split()[1].decode(), process is self.process
            else:
                with self.log.open("ab") as log:
                    log.write(line)


class Firmware(Program):
    def __init__(self, folder, rng, link, on_report):
        super().__init__(folder / "firmware.log")
        self._rng, self._link, self._on_report = rng, link, on_report
        self._settings = folder / "settings.toml"
        self._settings.write_text(f'panel = "{rng.choice(["ssd1306", "sh1106"])}"\n')
        self.frame = None

    async def start(self):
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

    async def _watch(self, pipe):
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

    async def do(self, verb):
        """Work the knob, and wait until that is done or the process is dead."""
        if process := self.process:
            with suppress(ConnectionError):
                process.stdin.write(f"{verb}\n".encode())
                reply = await process.stdout.readline()
                assert reply.strip() in (b"ok", b""), reply
