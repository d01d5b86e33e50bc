"""Serving the routes on a port, through uvicorn."""

import asyncio
import errno
import socket
from typing import cast

import uvicorn
from starlette.types import ASGIApp

from appledial.errors import Refused
from appledial.web import turnstile
from appledial.web.sockets import MAX_MESSAGE


def listen(port: int, lan: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        why = "another program is using it" if error.errno == errno.EADDRINUSE else error.strerror
        raise Refused(f"Cannot open port {port}: {why}. Choose one with --port.") from None
    # Accepted sockets inherit this. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def serve(app: ASGIApp, listener: socket.socket) -> None:
    """Until SIGINT or SIGTERM."""
    config = uvicorn.Config(
        app,
        http=cast(type[asyncio.Protocol], turnstile.Turnstile),
        backlog=turnstile.BACKLOG,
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
    turnstile.prepare()
    await uvicorn.Server(config).serve([listener])
