"""`listen://127.0.0.1:PORT`: the dial's end of a link within one machine.

It binds to loopback only and serves one peer at a time. Any web page can post to a local port, so
a peer is told nothing, and is not listened to, unless its first line is a good frame.
"""

import os
import select
import socket
import time
from contextlib import suppress
from urllib.parse import urlsplit

from appledial_firmware import frames
from appledial_firmware.link.ports import CHUNK, WRITE_TIMEOUT, Port, PortError, as_port_error
from appledial_firmware.protocol import SILENCE

SCHEME = "listen://"
FIRST_LINE_TIMEOUT = 1.5


class NobodyCame(PortError):
    pass


def _port_number(url: str) -> int:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname in ("127.0.0.1", "localhost") and parts.port is not None:
            return parts.port
    raise PortError(f"Cannot listen at {url}. Only loopback is served: listen://127.0.0.1:PORT.")


class Listener:
    def __init__(self, url: str) -> None:
        port = _port_number(url)
        try:
            self._server = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise PortError(
                f"Cannot listen at {url}: {os.strerror(error.errno or 0)}. "
                "Stop the other dial, or choose another port."
            ) from None
        self._server.setblocking(False)
        self._woken, self._waker = socket.socketpair()
        self.url = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def accept(self, timeout: float = 10.0) -> Port:
        """Wait for a peer that speaks the protocol."""
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0 and self._wait(self._server, left):
            with suppress(OSError), self._server.accept()[0] as peer:
                if greeting := self._greeting(peer):
                    return _Peer(socket.socket(fileno=peer.detach()), greeting)
        raise NobodyCame(f"Nothing has connected to {self.url}.")

    def _greeting(self, peer: socket.socket) -> bytes:
        data = b""
        deadline = time.monotonic() + FIRST_LINE_TIMEOUT
        while b"\n" not in data.lstrip():
            left = deadline - time.monotonic()
            if len(data) > frames.MAX_FRAME or left <= 0 or not self._wait(peer, left):
                return b""
            if not (more := peer.recv(CHUNK)):
                return b""
            data += more
        first_line = data.lstrip().partition(b"\n")[0]
        return data if frames.dial_reader().feed(first_line + b"\n") else b""

    def _wait(self, source: socket.socket, timeout: float) -> bool:
        with as_port_error(self.url):
            ready, _, _ = select.select([source, self._woken], [], [], timeout)
        if self._woken in ready:
            raise PortError(f"{self.url} is closed.")
        return bool(ready)

    def interrupt(self) -> None:
        """From another thread, make `accept` raise, now and from here on."""
        self._waker.close()

    def close(self) -> None:
        for each in (self._waker, self._woken, self._server):
            each.close()


class _Peer:
    def __init__(self, peer: socket.socket, greeting: bytes) -> None:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.settimeout(WRITE_TIMEOUT)
        self._socket, self._unread = peer, greeting
        self._heard = time.monotonic()

    def read(self, timeout: float) -> bytes:
        data, self._unread = self._unread, b""
        with as_port_error("The table"):
            if not data and select.select([self._socket], [], [], timeout)[0]:
                data = self._socket.recv(CHUNK)
                if not data:
                    raise ConnectionError
        if data:
            self._heard = time.monotonic()
        elif time.monotonic() - self._heard > 2 * SILENCE:
            raise PortError("The table fell silent, so its place is free for another.")
        return data

    def write(self, data: bytes) -> None:
        with as_port_error("The table"):
            self._socket.sendall(data)

    def interrupt(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._socket.close()
