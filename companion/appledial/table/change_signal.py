"""The one way that anything learns of a change. The dial, the pages and the bots all watch it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class ChangeSignal:
    def __init__(self) -> None:
        self._watchers: list[Callable[[], None]] = []
        self._open_batches = 0

    def watch(self, watcher: Callable[[], None]) -> None:
        """Call `watcher` after each change, once the watchers added before it have been called.

        A watcher may update its own state, but must not change the table.
        """
        self._watchers.append(watcher)

    def send(self) -> None:
        if self._open_batches:
            return
        for watcher in self._watchers:
            watcher()

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Send one signal for all the changes made inside, at the end, even after a refusal."""
        self._open_batches += 1
        try:
            yield
        finally:
            self._open_batches -= 1
            self.send()
