"""Badly behaved clients of a test's own server, on bare sockets."""

import socket
import time
from contextlib import suppress

TEXT, BINARY, PING = 0x81, 0x82, 0x89


def dial_up(server, data=b""):
    """A connection with a small window, so that not reading it soon tells on the server."""
    connection = socket.socket()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2_048)
    connection.settimeout(30)
    connection.connect(("127.0.0.1", server.port))
    connection.sendall(data)
    return connection


def request(path, *headers, method="GET"):
    lines = (f"{method} {path} HTTP/1.1", "Host: 127.0.0.1", *headers, "", "")
    return "\r\n".join(lines).encode("latin-1")


def handshake(path, cookie=""):
    key = "Sec-WebSocket-Key: " + "A" * 22 + "=="
    upgrade = ("Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13", key)
    return request(path, *upgrade, f"Cookie: {cookie}")


def web_socket(server, path="/ws/table", cookie=""):
    connection = dial_up(server, handshake(path, cookie))
    assert connection.recv(12) == b"HTTP/1.1 101"
    return connection


def frame(payload, kind=TEXT):
    return bytes((kind, 0x80 | len(payload), 0, 0, 0, 0)) + payload


def pour(connection, data, seconds):
    """Send `data` over and over for so long, and say how many bytes were taken."""
    data, sent, until = data * (1 + 65_536 // len(data)), 0, time.monotonic() + seconds
    with suppress(OSError):
        while (left := until - time.monotonic()) > 0:
            connection.settimeout(left)
            sent += connection.send(data[sent % len(data) :])
    return sent


def the_rest(connection):
    """All that arrives until the server hangs up."""
    data = b""
    with connection, suppress(ConnectionError):
        while more := connection.recv(65_536):
            data += more
    return data
