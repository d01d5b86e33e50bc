"""The one way that anything learns of a change: the dial, the pages and the clock all watch it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class ChangeSignal:
    def __init__(self) -> None:
        self._watchers: list[Callable[[], None]] = []
        self._holds = 0

    def watch(self, watcher: Callable[[], None]) -> None:
        """Watchers are called in the order that they came, and must change nothing themselves."""
        self._watchers.append(watcher)

    def send(self) -> None:
        for watcher in () if self._holds else self._watchers:
            watcher()

    @contextmanager
    def once(self) -> Iterator[None]:
        """For a deed of several changes: one signal, at its end, even if it is refused."""
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self.send()
