"""What a person does in a browser's window, on the few commands that every driver has."""

import base64
import json
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

Size = tuple[int, int]
T = TypeVar("T")

PATIENCE = 60
"""Seconds before a wait counts as a hang. It is long, to allow for a busy machine."""

_SIZE = "() => [innerWidth, innerHeight]"
_TEXTS = "(selector) => [...document.querySelectorAll(selector)].map((each) => each.textContent)"
# The middle of the first match, once a click there would reach it and be heeded.
_AIM = """(selector, words) => {
  const all = [...document.querySelectorAll(selector)];
  const target = all.find((each) => each.textContent.includes(words));
  if (!target || target.matches(":disabled, [aria-disabled=true]")) return null;
  target.scrollIntoView({ block: "center" });
  const box = target.getBoundingClientRect();
  const middle = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  return target.contains(document.elementFromPoint(...middle)) ? middle : null;
}"""


class Failure(Exception):
    pass


class Driver(Protocol):
    version: str

    def new_window(self, size: Size) -> str: ...
    def go(self, window: str, url: str) -> None: ...
    def evaluate(self, window: str, expression: str) -> str: ...
    def perform(self, window: str, source: dict[str, Any]) -> None:
        """Perform the actions of one of WebDriver's input sources."""

    def screenshot(self, window: str) -> str:
        """A PNG, in base64."""

    def errors(self) -> list[str]:
        """What any page's scripts have thrown, and what its security policy has refused."""


def wait_for(what: str, check: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE
    while not (result := check()):
        if time.monotonic() > deadline:
            raise Failure(f"Stuck, waiting for {what}.")
        time.sleep(0.05)
    return result


class Window:
    def __init__(self, driver: Driver, size: Size) -> None:
        self._driver, self._id = driver, driver.new_window(size)
        wait_for(f"a window of {size}", lambda: self.call(_SIZE) == list(size))

    def go(self, url: str) -> None:
        self._driver.go(self._id, url)

    def call(self, function: str, *arguments: object) -> Any:
        expression = f"JSON.stringify(({function})(...{json.dumps(arguments)}))"
        result = self._driver.evaluate(self._id, expression)
        if errors := self._driver.errors():
            raise Failure("A page reported an error:\n" + "\n".join(errors))
        return json.loads(result)

    def texts(self, selector: str) -> list[str]:
        return list(self.call(_TEXTS, selector))

    def sees(self, words: str, selector: str = "main") -> None:
        wait_for(f'"{words}" in {selector}', lambda: any(words in t for t in self.texts(selector)))

    def click(self, words: str = "", selector: str = "button") -> None:
        x, y = wait_for(f'{selector} "{words}"', lambda: self.call(_AIM, selector, words))
        actions = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        self._driver.perform(self._id, {"type": "pointer", "id": "mouse", "actions": actions})

    def type(self, text: str) -> None:
        actions = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self._driver.perform(self._id, {"type": "key", "id": "keys", "actions": actions})

    def png(self) -> bytes:
        return base64.b64decode(self._driver.screenshot(self._id))
