"""Serving the routes on a port, through uvicorn."""

import asyncio
import errno
import logging
import socket
import sys
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp

from appledial.errors import Obstructed, Refused
from appledial.table.join_address import JoinAddress
from appledial.web.sockets import MAX_MESSAGE

_OPEN_FILES = 4_096
"""A full house of pages takes some 400, and macOS begins with 256."""
_NOT_OUR_FAULTS = (
    "Invalid UTF-8",
    "can't handle event type",  # A reply that uvicorn's own 400 overtook.
    "data_received() call failed",  # Only uvicorn's parsers run there.
    "Too many open files",
    "graceful shutdown exceeded",  # An upload was still coming in.
)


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
    return listener


async def serve(
    app: ASGIApp, listener: socket.socket, address: JoinAddress, stopping: asyncio.Event
) -> None:
    """Until SIGINT, SIGTERM or `stopping`."""
    # No limit_concurrency: it counts idle connections and closes none, so it only makes it
    # cheaper to shut everyone out.
    config = uvicorn.Config(
        app,
        http="h11",  # It limits a request's headers, which httptools does not.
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
    for name in ("uvicorn.error", "asyncio"):
        logging.getLogger(name).addFilter(_is_our_fault)
    _allow_open_files()
    server, starting = uvicorn.Server(config), set()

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


def _is_our_fault(record: logging.LogRecord) -> bool:
    text = f"{record.msg} {record.exc_info[1] if record.exc_info else ''}"
    return not any(fault in text for fault in _NOT_OUR_FAULTS)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, _OPEN_FILES)), hard))
