"""Drives Debian's Firefox, headless, through its built-in WebDriver BiDi."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from websockets.sync.client import ClientConnection, connect

from scripts.browsers.programs import install, running
from scripts.browsers.window import PATIENCE, Failure, Size, wait_for

# Remote control turns off its updates and telemetry, and with no DNS it can reach nobody else.
_PREFERENCES = 'user_pref("network.dns.disabled", true);\n'


@contextmanager
def firefox(home: Path) -> Iterator["Firefox"]:
    install(["firefox-esr"])
    (home / "user.js").write_text(_PREFERENCES)
    flags = ["--headless", "--no-remote", "--profile", str(home), "--remote-debugging-port", "0"]
    with running(home, "firefox-esr", *flags) as log:
        address = wait_for("Firefox to start", lambda: re.search(r"ws://\S+", log.read_text()))
        with connect(f"{address[0]}/session", proxy=None, max_size=None) as socket:
            yield Firefox(socket)


class Firefox:
    def __init__(self, socket: ClientConnection) -> None:
        self._socket = socket
        self._errors: list[str] = []
        self.version = self._ask("session.new", capabilities={})["capabilities"]["browserVersion"]
        self._ask("session.subscribe", events=["log.entryAdded"])

    def _ask(self, method: str, **params: object) -> Any:
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE)))["type"] == "event":
            if message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise Failure(f"{method}: {message['message']}")
        return message["result"]

    def new_window(self, size: Size) -> str:
        window = self._ask("browsingContext.create", type="window")["context"]
        viewport = {"width": size[0], "height": size[1]}
        self._ask("browsingContext.setViewport", context=window, viewport=viewport)
        return str(window)

    def go(self, window: str, url: str) -> None:
        self._ask("browsingContext.navigate", context=window, url=url, wait="complete")

    def evaluate(self, window: str, expression: str) -> str:
        target = {"context": window}
        reply = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return str(reply["result"]["value"])

    def perform(self, window: str, source: dict[str, Any]) -> None:
        self._ask("input.performActions", context=window, actions=[source])

    def screenshot(self, window: str) -> str:
        return str(self._ask("browsingContext.captureScreenshot", context=window)["data"])

    def errors(self) -> list[str]:
        return self._errors
