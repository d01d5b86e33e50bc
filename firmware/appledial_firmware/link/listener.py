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
from appledial_firmware.link.ports import READ_SIZE, WRITE_TIMEOUT, Port, PortError, as_port_error
from appledial_firmware.protocol import SILENCE

SCHEME = "listen://"
FIRST_LINE_TIMEOUT = 1.5


class AcceptTimeout(PortError):
    """No peer connected in the time allowed."""


def _port_number(url: str) -> int:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.hostname in ("127.0.0.1", "localhost") and parts.port is not None:
            return parts.port
    raise PortError(f"Cannot listen at {url}. Only loopback is served: listen://127.0.0.1:PORT.")


class Listener:
    """A listening socket. `url` is the address to give to the host."""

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
        # Closing one end of this pair makes the other readable, which ends a `select`.
        self._interrupt_reader, self._interrupt_writer = socket.socketpair()
        _, bound_port = self._server.getsockname()
        self.url = f"socket://127.0.0.1:{bound_port}"

    def accept(self, timeout: float = 10.0) -> Port:
        """Wait for a peer that speaks the protocol."""
        deadline = time.monotonic() + timeout
        while True:
            time_left = deadline - time.monotonic()
            if time_left <= 0 or not self._wait_until_readable(self._server, time_left):
                raise AcceptTimeout(f"Nothing has connected to {self.url}.")
            with suppress(OSError):
                peer, _ = self._server.accept()
                with peer:
                    if greeting := self._read_greeting(peer):
                        # Detached, so that leaving the `with` does not close the connection.
                        return _SocketPort(socket.socket(fileno=peer.detach()), greeting)

    def _read_greeting(self, peer: socket.socket) -> bytes:
        """All that the peer has sent, if its first line is a good frame, and otherwise `b""`."""
        data = b""
        deadline = time.monotonic() + FIRST_LINE_TIMEOUT
        while b"\n" not in data.lstrip():
            time_left = deadline - time.monotonic()
            if len(data) > frames.MAX_FRAME or time_left <= 0:
                return b""
            if not self._wait_until_readable(peer, time_left):
                return b""
            more = peer.recv(READ_SIZE)
            if not more:
                return b""
            data += more
        first_line, _, _ = data.lstrip().partition(b"\n")
        if frames.dial_reader().feed(first_line + b"\n"):
            return data
        return b""

    def _wait_until_readable(self, source: socket.socket, timeout: float) -> bool:
        with as_port_error(self.url):
            ready, _, _ = select.select([source, self._interrupt_reader], [], [], timeout)
        if self._interrupt_reader in ready:
            raise PortError(f"{self.url} is closed.")
        return bool(ready)

    def interrupt(self) -> None:
        """From another thread, make the current `accept` raise, and every later one too."""
        self._interrupt_writer.close()

    def close(self) -> None:
        for each in (self._interrupt_writer, self._interrupt_reader, self._server):
            each.close()


class _SocketPort:
    """An accepted connection as a `Port`. The first read returns the peer's greeting."""

    def __init__(self, peer: socket.socket, greeting: bytes) -> None:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        peer.settimeout(WRITE_TIMEOUT)
        self._socket = peer
        self._unread = greeting
        self._heard_at = time.monotonic()

    def read(self, timeout: float) -> bytes:
        data = self._unread or self._receive(timeout)
        self._unread = b""
        if data:
            self._heard_at = time.monotonic()
        elif time.monotonic() - self._heard_at > 2 * SILENCE:
            raise PortError("The table fell silent, so its place is free for another.")
        return data

    def _receive(self, timeout: float) -> bytes:
        with as_port_error("The table", has_cable=False):
            readable, _, _ = select.select([self._socket], [], [], timeout)
            if not readable:
                return b""
            data = self._socket.recv(READ_SIZE)
            if not data:  # the peer has hung up
                raise ConnectionError
            return data

    def write(self, data: bytes) -> None:
        with as_port_error("The table", has_cable=False):
            self._socket.sendall(data)

    def interrupt(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._socket.close()
