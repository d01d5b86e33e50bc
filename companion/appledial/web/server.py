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
from appledial_languages import msg

_OPEN_FILES = 4_096
"""The limit on open files to ask for. macOS's default is 256, and open pages can take about 400."""


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = msg(
                "Cannot open port {port}: another program is using it. Choose one with --port.",
                port=port,
            )
        else:
            message = msg(
                "Cannot open port {port}: {reason}. Choose one with --port.",
                port=port,
                reason=error.strerror or str(error),
            )
        raise Obstructed("port", message) from None
    # Accepted sockets inherit these three options.
    # asyncio turns Nagle's algorithm off only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # The receive buffer is small, because every other page waits while uvicorn parses all of it.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
    # So is the send buffer, or the kernel would hold megabytes for a client that stops reading.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 65_536)
    return listener


async def serve(
    connections: Connections, listener: socket.socket, address: JoinAddress, stopping: asyncio.Event
) -> None:
    """Serve until SIGINT or SIGTERM arrives, or `stopping` is set."""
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
        access_log=False,  # The log would hold the host key.
        log_level="error",
        timeout_graceful_shutdown=2,
    )
    _allow_open_files()
    server = uvicorn.Server(config)
    _log_only_our_faults(server)
    startups = []  # asyncio drops a task that nothing refers to.

    def serve_on(new_listener: socket.socket) -> None:
        startups.append(asyncio.create_task(server.startup([new_listener])))

    def open_port_to_network() -> None:
        """Swap the loopback listener for one on every address. Open pages stay connected.

        The old listener is closed first, because Linux will not listen on one port twice.
        """
        for old in server.servers:
            old.close()
        try:
            serve_on(listen(address.port, lan=True))
        except Refused:
            serve_on(listen(address.port, lan=False))
            raise

    async def exit_when_asked() -> None:
        await stopping.wait()
        server.should_exit = True

    address.open_port_to_network = open_port_to_network
    waiting_to_exit = asyncio.create_task(exit_when_asked())
    try:
        await server.serve([listener])
    finally:
        waiting_to_exit.cancel()


def _log_only_our_faults(server: uvicorn.Server) -> None:
    def is_worth_logging(record: logging.LogRecord) -> bool:
        if record.exc_info:
            _, error, _ = record.exc_info
            if error:
                return _is_our_fault(error)
        return not server.should_exit  # Uvicorn complains of an upload that stopping cut short.

    for name in ("uvicorn.error", "asyncio"):
        logging.getLogger(name).addFilter(is_worth_logging)


def _is_our_fault(error: BaseException) -> bool:
    """Garbled requests and reset connections fail in uvicorn or asyncio, and never reach us."""
    if isinstance(error, h11.LocalProtocolError):  # Uvicorn had already replied with its own 400.
        return False
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    return any(frame.f_globals.get("__name__", "").startswith("appledial") for frame in frames)


def _allow_open_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = max(soft, min(hard, _OPEN_FILES))
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
