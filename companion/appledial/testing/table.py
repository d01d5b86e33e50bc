"""The table that `simulated_table` gives to a test."""

import json
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from random import Random
from typing import Any, Self

from appledial.games import record
from appledial.testing import autoplay
from appledial.testing.knob import select
from appledial.testing.phone import SimulatedPhone
from appledial.testing.table_and_dial import TableAndDial
from appledial.views.public import table_view


class SimulatedTable:
    """A table with a game on it. Use it in a `with` statement, or call `close`."""

    def __init__(
        self, running: TableAndDial, phones: Sequence[str], rng: Random, cleanup: ExitStack
    ) -> None:
        """`rng` makes the stand-in players' choices. `cleanup` is closed with the table."""
        assert running.dial is not None
        self.dial = running.dial
        self._running = running
        self._rng = rng
        self._phones = {name: SimulatedPhone(name, lambda: running.room) for name in phones}
        self._cleanup = cleanup
        self._closed = False
        self._sockets = cleanup.enter_context(ExitStack())
        self._connect_phones()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the table, and delete its games. Its state and record can still be read."""
        self._closed = True
        self._cleanup.close()

    @property
    def state(self) -> dict[str, Any]:
        """What `GET /api/table` would give."""
        language = self._running.table.settings.language
        view: dict[str, Any] = json.loads(language.encode(table_view(self._running.room)))
        return view

    def record(self) -> str:
        """The game's record so far, with all its secrets."""
        game = self._running.table.current()
        return record.write(game.state.header, game.moves).decode()

    def choose(self, choice: int | str) -> None:
        """Turn the dial's knob to an option, given by its index or its label, and press."""
        self._check_open()
        select(self.dial, choice)

    def phone(self, name: str) -> SimulatedPhone:
        """The phone of the player who sat down with this name."""
        if name not in self._phones:
            raise ValueError(
                f"{name!r} has no phone. The players who have one are {list(self._phones)}."
                " Give them out with simulated_table(..., phones=True)."
            )
        return self._phones[name]

    def play_until(self, condition: Callable[[dict[str, Any]], object]) -> None:
        """Play for everyone until `condition(state)` holds. Fails if the game ends first."""
        self._play_until(lambda: condition(self.state))

    def play_to_end(self) -> None:
        """Play for everyone until the game is over."""
        self._play_until(lambda: autoplay.is_finished(self._running.room))

    def _play_until(self, done: Callable[[], object]) -> None:
        self._check_open()
        room = self._running.room
        autoplay.play_until(done, room, self.dial, self._rng, self._phones.values())

    def restart(self) -> None:
        """Cut the table's power, start it again, and resume the game at the same step."""
        self._check_open()
        self._sockets.close()
        self._running.restart()
        self._connect_phones()
        room = self._running.room
        if room.link.connected and room.dial.in_menu:
            self.choose(0)  # The dial asks whether to resume.

    def _check_open(self) -> None:
        if self._closed:
            raise ValueError("This table is closed. Play on it inside its `with` statement.")

    def _connect_phones(self) -> None:
        for name in self._phones:
            self._sockets.enter_context(self._running.room.places.socket_open(name))
