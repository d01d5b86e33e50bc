"""The programs as real processes."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

from tests.support.clients import fetch
from tests.support.page_words import plain


def eventually(check, seconds=30):
    """Wait for something that another process is doing. The limit is for a hang, not a speed."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def appledial(*arguments, **options):
    command = [sys.executable, "-m", "appledial", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Server:
    """`appledial play`, which comes back on the same port and data after a kill."""

    def __init__(self, data, *flags, seed=1, program=(sys.executable, "-m", "appledial")):
        self.data, self.port, self.process = data, 0, None
        self._command = [*program, "play", "--no-browser", "--data", data, *flags]
        self._command += [] if seed is None else ["--seed", seed]
        if "--lan" in flags and "--address" not in flags:
            self._command += ["--address", "127.0.0.1"]
        self._log = data.with_suffix(".log")

    @contextmanager
    def running(self):
        try:
            yield self.start()
        finally:
            self.kill()

    def start(self):
        self.launch()
        return self.wait_until_up()

    def launch(self, **options):
        command = [*map(str, self._command), "--port", str(self.port)]
        with self._log.open("a") as log:
            options |= {"stdout": subprocess.PIPE, "stderr": log, "cwd": self.data.parent}
            self.process = subprocess.Popen(command, text=True, **options)

    def wait_until_up(self):
        host, table, _, _ = (self.process.stdout.readline() for _ in range(4))
        assert table.startswith("Table:"), self.errors()
        self.host_url = host.split(maxsplit=1)[1].strip()
        self.url = table.split()[1].rstrip("/")
        self.port = int(self.url.rsplit(":", 1)[1])
        self.table()
        return self

    def table(self, language="en"):
        return json.loads(fetch(self, f"/api/table?lang={language}").body)

    def host_cookie(self):
        return self._cookie(self.host_url.removeprefix(self.url))

    def phone_cookie(self):
        return self._cookie("/join")

    def _cookie(self, path):
        return fetch(self, path).headers["Set-Cookie"].split(";")[0]

    def errors(self):
        return self._log.read_text()

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
            self.process = None


class Firmware:
    """`appledial-firmware run --sim`, worked by the verbs that it takes on standard input."""

    def __init__(self, link, settings):
        self._command = [sys.executable, "-m", "appledial_firmware", "run", "--sim"]
        self._command += ["--link", link, "--settings", str(settings)]

    def start(self):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, encoding="utf-8")
        return self

    def do(self, verb):
        print(verb, file=self.process.stdin, flush=True)
        reply = self.process.stdout.readline().strip()
        assert not reply.startswith("error"), reply
        return reply

    def shows(self, *texts):
        """Wait for a screen with any of these on it."""

        def screen():
            shown = plain(self.do("screen"))
            return any(text in shown for text in texts) and shown

        return eventually(screen)

    def kill(self):
        self.process.kill()
        self.process.communicate()
