"""Closing connections that have stalled, so that they cannot use up memory and sockets.

Uvicorn has no limit on how long a request may take to arrive, and it answers WebSocket pings
without looking at how much it has yet to send. Its `http` setting takes any asyncio protocol, so
ours notes each connection's transport and then steps aside for uvicorn's own. After that, a
connection is watched only through asyncio's transport interface and through ASGI.

A socket that has merely gone silent, such as a sleeping phone's, is closed by uvicorn's own pings,
after 20 to 40 seconds.
"""

import asyncio
import time
from typing import Any, cast

from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

MAX_CONNECTIONS = 500
"""Windows' select() fails above 512 sockets. The limits in `sockets.py` allow about 400."""
REQUEST_TIMEOUT = 5
"""Seconds for which a connection may stay open with no request being answered."""
READING_TIMEOUT = 10
"""Seconds for which a client may read nothing of what is waiting to be sent to it."""
MAX_UNSENT = 2**20
"""Bytes that may be queued for one WebSocket. Views are never queued, but replies to pings are."""
_SWEEP_EVERY = 0.25


class _Connection:
    def __init__(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        self.requests = 0
        """How many requests are being answered. An open WebSocket counts as one."""
        self.is_websocket = False
        self.idle_since = time.monotonic()
        self.client_read_at = self.idle_since
        """When the client last read some of what we sent, or had nothing left to read."""
        self._unsent_before = 0

    @property
    def unsent(self) -> int:
        return self.transport.get_write_buffer_size()

    @property
    def idle(self) -> bool:
        return self.requests == 0 and self.unsent == 0

    @property
    def closed(self) -> bool:
        return self.transport.is_closing() and self.unsent == 0

    def note_progress(self, now: float) -> None:
        if not self.idle:
            self.idle_since = now
        if self.unsent == 0 or self.unsent < self._unsent_before:
            self.client_read_at = now
        self._unsent_before = self.unsent

    def is_overdue(self, now: float) -> bool:
        if self.is_websocket and self.unsent > MAX_UNSENT:
            return True
        idle_too_long = now - self.idle_since > REQUEST_TIMEOUT
        stopped_reading = now - self.client_read_at > READING_TIMEOUT
        return idle_too_long or stopped_reading


class Connections:
    """Wraps the ASGI app. Give uvicorn this as its app and `protocol()` as its `http` setting."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._open: dict[object, _Connection] = {}
        """Keyed by the addresses of the two ends, which is all that ASGI says of a connection."""

    def protocol(self) -> type[asyncio.Protocol]:
        admit = self._admit

        class NotingProtocol(asyncio.Protocol):
            def __init__(self, **settings: Any) -> None:
                # Of uvicorn's two parsers, h11 limits the size of headers and httptools does not.
                self._http: asyncio.Protocol = H11Protocol(**settings)

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                transport.set_protocol(self._http)
                self._http.connection_made(transport)
                admit(cast(asyncio.Transport, transport))

        return NotingProtocol

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = self._open.get((scope["client"], scope["server"]))
        if connection is None:  # It has closed already.
            await self._app(scope, receive, send)
            return

        async def send_and_note(message: Message) -> None:
            await send(message)  # This waits while the client is behind.
            connection.client_read_at = time.monotonic()

        connection.is_websocket = scope["type"] == "websocket"
        connection.requests += 1
        try:
            await self._app(scope, receive, send_and_note)
        finally:
            connection.requests -= 1
            connection.idle_since = time.monotonic()

    async def sweep(self) -> None:
        """Abort overdue connections, for ever. A plain close would wait for the client to read."""
        while True:
            await asyncio.sleep(_SWEEP_EVERY)
            now = time.monotonic()
            self._forget_closed()
            for connection in self._open.values():
                connection.note_progress(now)
                if connection.is_overdue(now):
                    connection.transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        ends = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        self._open[ends] = _Connection(transport)
        if len(self._open) > MAX_CONNECTIONS:
            self._forget_closed()
        if len(self._open) > MAX_CONNECTIONS:
            # The new connection is idle too, so it is dropped if all the others are busy.
            idle = (connection for connection in self._open.values() if connection.idle)
            longest_idle = min(idle, key=lambda connection: connection.idle_since)
            longest_idle.transport.abort()

    def _forget_closed(self) -> None:
        self._open = {ends: each for ends, each in self._open.items() if not each.closed}
