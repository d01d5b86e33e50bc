"""A bare WebSocket client, used for both our server and boardgame.io's. It has no compression."""

import select
import socket
from collections import deque
from collections.abc import Sequence
from time import perf_counter

from msgspec import Struct
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

_PATIENCE = 30
_SOCKET_IO_PING, _SOCKET_IO_PONG = b"2", b"3"


class Client:
    def __init__(self, port: int, path: str, cookie: str = "") -> None:
        self.inbox: deque[bytes] = deque()
        self._socket = socket.create_connection(("127.0.0.1", port), _PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{path}"))
        request = self._protocol.connect()
        request.headers["Cookie"] = cookie
        self._protocol.send_request(request)
        self._flush()

    def fileno(self) -> int:
        return self._socket.fileno()

    def close(self) -> None:
        self._socket.close()

    def send(self, message: bytes) -> None:
        self._protocol.send_text(message)
        self._flush()

    def take(self) -> bytes:
        while not self.inbox:
            self.read()
        return self.inbox.popleft()

    def read(self) -> None:
        if not (data := self._socket.recv(65_536)):
            raise ConnectionError("The server closed a socket.")
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                if event.data == _SOCKET_IO_PING:
                    self._protocol.send_text(_SOCKET_IO_PONG)
                else:
                    self.inbox.append(bytes(event.data))
        self._flush()

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            self._socket.sendall(data)


class Exchange(Struct):
    began: float
    seconds: float
    messages: list[bytes]


def exchange(mover: Client, move: bytes, everyone: Sequence[Client]) -> Exchange:
    """Send a move, and stop the clock when everyone has a whole message. The caller checks them."""
    began = perf_counter()
    mover.send(move)
    while waiting := [client for client in everyone if not client.inbox]:
        ready, _, _ = select.select(waiting, [], [], _PATIENCE)
        if not ready:
            raise TimeoutError(f"Not everyone was told of {move!r}.")
        for client in ready:
            client.read()
    return Exchange(began, perf_counter() - began, [client.take() for client in everyone])
