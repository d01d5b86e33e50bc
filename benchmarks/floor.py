"""The least that a move can take on our stack: a server with no game in it.

It is Starlette on uvicorn, set up as ours is. For each message it syncs one row to SQLite, and then
sends a fixed text, as long as a phone's view, to each of its sockets.
"""

import socket
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket

from benchmarks import processes
from benchmarks.clients import Client, Exchange, exchange
from benchmarks.games import NAMES

_VIEW = "x" * 3_250
_MOVE = b'{"do": "hand-in", "round_key": "1.1.0", "cards": [17]}'


class Sockets:
    def __init__(self, port: int) -> None:
        self._clients = [Client(port, "/") for _ in NAMES]
        for client in self._clients:
            client.take()

    def prepare(self) -> None:
        """There is never a game to start."""

    def move(self) -> Exchange:
        return exchange(self._clients[0], _MOVE, self._clients)

    def close(self) -> None:
        for client in self._clients:
            client.close()


@contextmanager
def connected(folder: Path) -> Iterator[Sockets]:
    command = (sys.executable, "-m", "benchmarks.floor", folder / "floor.sqlite3")
    with (
        processes.running(command, "Listening") as server,
        closing(Sockets(server.port)) as sockets,
    ):
        yield sockets


def _serve(path: str) -> None:
    database = sqlite3.connect(path)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (move TEXT)"
    )
    sockets: list[WebSocket] = []

    async def serve_socket(own: WebSocket) -> None:
        await own.accept()
        sockets.append(own)
        await own.send_text(_VIEW)
        async for move in own.iter_text():
            with database:
                database.execute("INSERT INTO moves VALUES (?)", (move,))
            for each in sockets:
                await each.send_text(_VIEW)

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print(f"Listening on 127.0.0.1:{listener.getsockname()[1]}", flush=True)
    config = uvicorn.Config(
        Starlette(routes=[WebSocketRoute("/", serve_socket)]),
        loop="asyncio",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        lifespan="off",
        log_level="error",
    )
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    _serve(sys.argv[1])
