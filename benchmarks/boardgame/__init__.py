"""The baseline for a move: boardgame.io's server, and eight clients that play on it.

The game has 8 hands of 10 and a secret pile of 400, and a move plays a card and draws one. The
set-up favours boardgame.io: it runs in production mode with undo off, is warmed up first, and is
sent Socket.IO's frames without its client library.

The saving baseline uses the FlatFile store, in a folder beside ours. That store never syncs, and
boardgame.io tells the clients before it writes, so only its reading of the match is timed.
node-persist is pinned at 3.1.0, because 3.1.3 holds each write back for up to a second.
"""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from appledial.decks.cards import mix
from appledial.decks.reading import builtin
from benchmarks.clients import Client, Exchange, exchange
from benchmarks.processes import running

_HERE = Path(__file__).parent
_SEATS = 8
_MOVES_A_MATCH = 100
"""boardgame.io's log of a match grows with each move, so matches are shorter than our games."""
_WARM_UP = 3_000
"""Moves made before any is timed, so that Node has compiled the hot code."""
_EVENT = b"42/cards,"


def install() -> None:
    if (_HERE / "node_modules/node-persist").exists():
        return
    if not (npm := shutil.which("npm")):
        raise click.ClickException("The boardgame.io baseline needs Node.js and npm on the PATH.")
    command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    if subprocess.run(command, cwd=_HERE).returncode:
        raise click.ClickException("npm could not install boardgame.io; its message is above.")


def versions() -> list[str]:
    package = json.loads((_HERE / "node_modules/boardgame.io/package.json").read_text())
    node = subprocess.check_output(["node", "--version"], text=True).strip().lstrip("v")
    return [f"Node.js {node}", f"boardgame.io {package['version']}"]


class Seats:
    def __init__(self, port: int) -> None:
        path = "/socket.io/?EIO=4&transport=websocket"
        self._clients = [Client(port, path) for _ in range(_SEATS)]
        self._match, self._moves = 0, _MOVES_A_MATCH
        for client in self._clients:
            client.take()
            client.send(b"40/cards,")
            client.take()

    def close(self) -> None:
        for client in self._clients:
            client.close()

    def prepare(self) -> None:
        if self._moves < _MOVES_A_MATCH:
            return
        self._match, self._moves = self._match + 1, 0
        for seat, client in enumerate(self._clients):
            client.send(_event("sync", str(self._match), str(seat), None, _SEATS))
            client.take()
            for seated in self._clients[: seat + 1]:  # Each is told who is connected.
                seated.take()

    def move(self) -> Exchange:
        seat = self._moves % _SEATS
        payload = {"type": "play", "args": [self._moves % 10], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": payload}
        move = _event("update", action, self._moves, str(self._match), str(seat))
        done = exchange(self._clients[seat], move, self._clients)
        self._moves += 1
        for message in done.messages:
            kind, _, state, *_ = json.loads(message.removeprefix(_EVENT))
            if (kind, state["_stateID"], len(state["G"]["hand"])) != ("update", self._moves, 10):
                raise AssertionError("The clock stopped before every seat had the result.")
        return done


@contextmanager
def seated(folder: Path, saving: bool = False) -> Iterator[Seats]:
    cards = folder / "cards.json"
    cards.write_text(json.dumps(mix(builtin()).answers))
    store = [folder / "flat-file"] if saving else []
    with (
        running(("node", _HERE / "server.js", cards, *store), "Listening") as server,
        closing(Seats(server.port)) as seats,
    ):
        for _ in range(_WARM_UP):
            seats.prepare()
            seats.move()
        if store and not any(store[0].iterdir()):
            raise AssertionError("boardgame.io saved nothing.")
        yield seats


def _event(*arguments: object) -> bytes:
    return _EVENT + json.dumps(arguments).encode()
