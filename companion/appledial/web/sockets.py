"""The open WebSockets. Each is sent its own newest view, and none can hold up another.

A socket has two tasks. One reads the page's actions and replies to them. The other waits until the
view is stale, builds it again, and sends it if its bytes have changed.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette import status
from starlette.websockets import WebSocket, WebSocketDisconnect

from appledial.errors import Refused
from appledial.games.decoding import decode
from appledial.web.languages import own_language, table_language
from appledial_languages import Language, Message, msg

MAX_MESSAGE = 16_384
"""The largest message, in bytes. It fits an answer of two written cards, in any alphabet."""
MAX_WATCHERS = 200
"""The most sockets with no seat and no host key."""
MAX_PER_GROUP = 16
"""The most sockets of one seated phone, or of the host."""

_BURST = 40
"""How many messages a page may send at once before it is slowed down."""
_MAX_STRIKES = 100
"""A socket with more strikes is closed. A slowed message adds one, and a timely one removes one."""


class _Reply(msgspec.Struct):
    reply: int
    """The `ref` of the action that this answers."""
    error: Message | None = None
    result: object = None


class Viewer:
    """One open page."""

    def __init__(
        self,
        socket: WebSocket,
        actions: Any,
        build_view: Callable[["Viewer"], object],
        perform: Callable[["Viewer", Any], object],
        per_second: float = 20,
    ) -> None:
        """`actions` is the union of the actions that this page may send, at up to `per_second`."""
        self.socket = socket
        self.stale = asyncio.Event()
        self._own_language = own_language(socket)
        self._actions = actions
        self._build_view = build_view
        self._perform = perform
        self._seconds_per_message = 1 / per_second
        self._last_view = b""
        self._sending = asyncio.Lock()

    @property
    def language(self) -> Language:
        return self._own_language or table_language(self.socket)

    async def serve(self) -> None:
        await self.socket.accept()
        self.stale.set()
        writer = asyncio.create_task(self._write())
        try:
            with suppress(WebSocketDisconnect):
                await self._read()
        finally:
            writer.cancel()

    async def close(self, code: int, reason: Message) -> None:
        await self.socket.close(code, reason.in_language(self.language))

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect):
            while True:
                await self.stale.wait()
                await self._flush()

    async def _flush(self, reply: _Reply | None = None) -> None:
        """Send the view if it has changed, and then the reply if there is one."""
        # A view is built only when it can be sent, so a slow page has no queue: it skips views.
        async with self._sending:
            if self.stale.is_set():
                self.stale.clear()
                view = self.language.encode(self._build_view(self))
                if view != self._last_view:
                    self._last_view = view
                    await self._send(view)
            if reply:
                await self._send(self.language.encode(reply))

    async def _send(self, data: bytes) -> None:
        try:
            await self.socket.send_text(data.decode())
        except RuntimeError:  # The other task has already seen the socket close.
            raise WebSocketDisconnect from None

    async def _read(self) -> None:
        loop = asyncio.get_running_loop()
        next_allowed_at = 0.0
        strikes = 0
        while True:
            message = await self.socket.receive()
            if message["type"] != "websocket.receive":
                return
            reply = self._reply_to(message.get("text") or message.get("bytes") or "")
            # Let the other pages' writers run before this page gets its reply.
            await asyncio.sleep(0)
            await self._flush(reply)

            # A page that has been quiet has saved up time, but only enough for one burst.
            now = loop.time()
            earliest = now - _BURST * self._seconds_per_message
            next_allowed_at = max(next_allowed_at, earliest) + self._seconds_per_message
            if next_allowed_at > now:
                strikes += 1
            elif strikes:
                strikes -= 1
            if strikes > _MAX_STRIKES:
                await self.close(status.WS_1008_POLICY_VIOLATION, msg("Too many messages."))
                return
            await asyncio.sleep(max(0, next_allowed_at - now))

    def _reply_to(self, text: str | bytes) -> _Reply:
        try:
            action = decode(self._actions, text)
        except Refused as refusal:
            return _Reply(_find_ref(text), error=refusal.message)
        try:
            return _Reply(action.ref, result=self._perform(self, action))
        except Refused as refusal:
            return _Reply(action.ref, error=refusal.message)


class _AnyMessage(msgspec.Struct):
    ref: int = 0


def _find_ref(text: str | bytes) -> int:
    """The `ref` of a message that could not be decoded, since the page is waiting for a reply.

    This uses `json`, because msgspec rejects a lone UTF-16 surrogate, as in a cut-off emoji.
    """
    try:
        return msgspec.convert(json.loads(text), _AnyMessage).ref
    except (ValueError, RecursionError):
        return 0


class OpenSockets:
    """Counts sockets in groups, so that a crowd of watchers cannot shut out players or the host."""

    def __init__(self) -> None:
        self._groups: dict[Viewer, str] = {}

    def mark_stale(self) -> None:
        for viewer in self._groups:
            viewer.stale.set()

    async def serve(self, viewer: Viewer, group: str = "") -> None:
        """Serve a page until its socket closes. With no `group`, the page counts as a watcher."""
        limit = MAX_PER_GROUP if group else MAX_WATCHERS
        if list(self._groups.values()).count(group) >= limit:
            await viewer.socket.accept()
            # Translators: At most 100 characters, since a socket closes with this as its reason.
            reason = msg("Too many pages are open on this table.")
            await viewer.close(status.WS_1013_TRY_AGAIN_LATER, reason)
            return
        self._groups[viewer] = group
        try:
            await viewer.serve()
        finally:
            del self._groups[viewer]
