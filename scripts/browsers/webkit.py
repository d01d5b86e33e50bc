"""Drives Debian's WebKitGTK, which is Safari's engine, by WebDriver on a virtual screen."""

import json
import re
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

from scripts.browsers.programs import install, running
from scripts.browsers.window import PATIENCE, Failure, Size, wait_for

# This driver does not report a page's errors, so each page keeps them from our first look at it.
_KEEP_ERRORS = """if (!window.thrown) {
  window.thrown = [];
  addEventListener("error", (event) => thrown.push(event.message));
  addEventListener("unhandledrejection", (event) => thrown.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => thrown.push(event.violatedDirective));
}"""
# Its toolbar would keep a window wider than a phone.
_STYLE = "* { min-width: 0; margin: 0; padding: 0; }"


@contextmanager
def webkit(home: Path) -> Iterator["WebKit"]:
    install(["WebKitWebDriver", "Xvfb"])
    (home / "gtk-3.0").mkdir()
    (home / "gtk-3.0/gtk.css").write_text(_STYLE)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with running(home, "Xvfb", "-displayfd", "1", "-screen", "0", "2000x1200x24") as said:
        screen = wait_for("Xvfb to start", lambda: re.search(r"(?m)^\d+$", said.read_text()))
        variables = {"DISPLAY": f":{screen[0]}", "XDG_CONFIG_HOME": str(home)}
        with running(home, "WebKitWebDriver", f"--port={port}", **variables):
            wait_for("WebKit's driver to start", lambda: _listens(port))
            yield WebKit(port)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class WebKit:
    def __init__(self, port: int) -> None:
        self._port, self._path, self._window = port, "/session", ""
        self._errors: list[str] = []
        session = self._ask("", {"capabilities": {}})
        self._path += f"/{session['sessionId']}"
        self.version = session["capabilities"]["browserVersion"]

    def _ask(self, path: str, body: object = None) -> Any:
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE)) as connection:
            connection.request(method, self._path + path, text)
            response = connection.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise Failure(f"{self._path}{path}: {value}")
        return value

    def _ask_in(self, window: str, path: str, body: object = None) -> Any:
        if window != self._window:
            self._ask("/window", {"handle": window})
            self._window = window
        return self._ask(path, body)

    def new_window(self, size: Size) -> str:
        window = self._ask("/window/new", {"type": "window"})["handle"]
        toolbar = int(self.evaluate(window, "outerHeight - innerHeight"))
        self._ask_in(window, "/window/rect", {"width": size[0], "height": size[1] + toolbar})
        return str(window)

    def go(self, window: str, url: str) -> None:
        self._ask_in(window, "/url", {"url": url})

    def evaluate(self, window: str, expression: str) -> str:
        script = f"{_KEEP_ERRORS} return [{expression}, thrown.splice(0)]"
        value, thrown = self._ask_in(window, "/execute/sync", {"script": script, "args": []})
        self._errors += thrown
        return str(value)

    def perform(self, window: str, source: dict[str, Any]) -> None:
        self._ask_in(window, "/actions", {"actions": [source]})

    def screenshot(self, window: str) -> str:
        return str(self._ask_in(window, "/screenshot"))

    def errors(self) -> list[str]:
        return self._errors
