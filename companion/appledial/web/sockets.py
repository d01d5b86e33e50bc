"""The live connections: each is sent its own newest view, and none can hold up another."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from appledial.errors import Refused
from appledial.games.decoding import decode

MAX_MESSAGE = 16_384
"""Room for two of the longest cards, in any script."""
MAX_WATCHERS = 200
"""Sockets with no seat and no host key."""
MAX_EACH = 16
"""Sockets of one seated phone, or of the host."""

_BURST = 40
_FLOOD = 100
"""A socket is closed once its slowed messages outnumber its timely ones by this many."""
_TOO_BUSY, _MISUSE = 1013, 1008


class Viewer:
    """One socket. `view` gives what it may see, and `act` does what it asks."""

    def __init__(
        self,
        socket: WebSocket,
        messages: Any,
        view: Callable[["Viewer"], object],
        act: Callable[["Viewer", Any], object],
        per_second: float = 20,
    ) -> None:
        self.socket, self._view, self._act = socket, view, act
        self._messages = messages
        self._per_second = per_second
        self._sent = b""
        self._sending = asyncio.Lock()
        self.stale = asyncio.Event()

    async def serve(self) -> None:
        await self.socket.accept()
        self.stale.set()
        writer = asyncio.create_task(self._write())
        try:
            with suppress(WebSocketDisconnect):
                await self._read()
        finally:
            writer.cancel()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect):
            while await self.stale.wait():
                await self._flush()

    async def _flush(self, reply: object = None) -> None:
        # The view is built only when it can be sent, so a slow reader has no queue: it skips.
        async with self._sending:
            if self.stale.is_set():
                self.stale.clear()
                view = msgspec.json.encode(self._view(self))
                if view != self._sent:
                    self._sent = view
                    await self._send(view)
            if reply:
                await self._send(msgspec.json.encode(reply))

    async def _send(self, data: bytes) -> None:
        try:
            await self.socket.send_text(data.decode())
        except RuntimeError:  # The other task has already seen it close.
            raise WebSocketDisconnect from None

    async def _read(self) -> None:
        clock = asyncio.get_running_loop().time
        allowed_at, slowed = 0.0, 0
        while (message := await self.socket.receive())["type"] == "websocket.receive":
            reply = self._reply(message.get("text") or message.get("bytes") or "")
            await asyncio.sleep(0)  # Every page has the result before this one has its reply.
            await self._flush(reply)
            allowed_at = max(allowed_at, clock() - _BURST / self._per_second) + 1 / self._per_second
            slowed = slowed + 1 if allowed_at > clock() else max(0, slowed - 1)
            if slowed > _FLOOD:
                await self.socket.close(_MISUSE, "Too many messages.")
                return
            await asyncio.sleep(max(0, allowed_at - clock()))

    def _reply(self, text: str | bytes) -> object:
        try:
            action = decode(self._messages, text)
        except Refused as refusal:
            return {"reply": _ref(text), "error": str(refusal), "result": None}
        try:
            return {"reply": action.ref, "error": None, "result": self._act(self, action)}
        except Refused as refusal:
            return {"reply": action.ref, "error": str(refusal), "result": None}


class _Referenced(msgspec.Struct):
    ref: int = 0


def _ref(text: str | bytes) -> int:
    """A page waits for its reply. msgspec would not read past half of an emoji to find the ref."""
    try:
        return msgspec.convert(json.loads(text), _Referenced).ref
    except (ValueError, RecursionError):
        return 0


class OpenSockets:
    """Sockets in groups, so that a crowd of watchers cannot shut out a player or the host."""

    def __init__(self) -> None:
        self._groups: dict[Viewer, str] = {}

    def refresh(self) -> None:
        for viewer in self._groups:
            viewer.stale.set()

    async def admit(self, viewer: Viewer, group: str = "") -> None:
        if list(self._groups.values()).count(group) >= (MAX_EACH if group else MAX_WATCHERS):
            await viewer.socket.accept()
            await viewer.socket.close(_TOO_BUSY, "Too many pages are open on this table.")
            return
        self._groups[viewer] = group
        try:
            await viewer.serve()
        finally:
            del self._groups[viewer]
