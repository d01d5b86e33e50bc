"""Serving the routes on a port, through uvicorn."""

import asyncio
import errno
import logging
import socket
import sys
import traceback
from contextlib import suppress

import h11
import uvicorn

from appledial.errors import Obstructed, Refused
from appledial.network.join_address import JoinAddress
from appledial.web.connections import Connections
from appledial.web.sockets import MAX_MESSAGE

_OPEN_FILES = 4_096
"""A full house of pages takes some 400, and macOS begins with 256."""


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        why = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        cure = "Choose one with --port."
        raise Obstructed("port", f"Cannot open port {port}: {why}. {cure}") from None
    # Accepted sockets inherit this. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # And this. Uvicorn parses all that is waiting in one go, while every other page waits.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    # And this, or the kernel would hold megabytes for each client that has stopped reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    return listener


async def serve(
    connections: Connections, listener: socket.socket, address: JoinAddress, stopping: asyncio.Event
) -> None:
    """Until SIGINT, SIGTERM or `stopping`."""
    config = uvicorn.Config(
        connections,
        http=connections.protocol(),
        backlog=128,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        access_log=False,  # It would hold the host key.
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    _allow_open_files()
    server, starting = uvicorn.Server(config), set()

    def worth_logging(record: logging.LogRecord) -> bool:
        if record.exc_info and record.exc_info[1]:
            return _is_our_fault(record.exc_info[1])
        return not server.should_exit  # Uvicorn complains of an upload that stopping cut short.

    for name in ("uvicorn.error", "asyncio"):
        logging.getLogger(name).addFilter(worth_logging)

    def open_to_network() -> None:
        """Linux will not listen on one port twice, so loopback gives way. Open pages stay open."""
        for old in server.servers:
            old.close()
        try:
            resume(listen(address.port, lan=True))
        except Refused:
            resume(listen(address.port, lan=False))
            raise

    def resume(new: socket.socket) -> None:
        starting.add(asyncio.create_task(server.startup([new])))

    address.on_letting_in = open_to_network
    asked = asyncio.create_task(stopping.wait())
    asked.add_done_callback(lambda _: setattr(server, "should_exit", True))
    await server.serve([listener])


def _is_our_fault(error: BaseException) -> bool:
    """Garbled requests and reset connections fail in uvicorn or asyncio, and never reach us."""
    if isinstance(error, h11.LocalProtocolError):  # A reply that uvicorn's own 400 overtook.
        return False
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(frame.f_globals.get("__name__", "").startswith("appledial") for frame in frames)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
