"""A page's socket, which reconnects as the pages do and keeps every view for the judge."""

import asyncio
import json
from contextlib import suppress
from http.client import HTTPException
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from scripts.soak import Json
from scripts.soak.evidence import Note, Outcome
from scripts.soak.programs import Companion
from tests.support import clients

_PATIENCE = 60
"""Seconds to wait for a reply from a running table before hanging up."""


class Reply(NamedTuple):
    outcome: Outcome
    result: Any = None


class Browser:
    def __init__(self, name: str, path: str, companion: Companion, note: Note) -> None:
        self.name = name
        self._path = path
        self._companion = companion
        self._note = note
        self.cookie = ""
        self.view: Json | None = None
        self.socket: ClientConnection | None = None
        self._lifted: set[str] = set()
        self._refs = count(1)
        self._awaited: dict[int, asyncio.Future[Reply]] = {}

    async def stay_connected(self) -> None:
        companion = self._companion
        while True:
            life = companion.life
            url = f"ws://{urlsplit(companion.host_url).netloc}{self._path}"
            if companion.up:
                with suppress(OSError, EOFError, WebSocketException):
                    headers = {"Cookie": self.cookie}
                    async with connect(url, additional_headers=headers, proxy=None) as socket:
                        if life == companion.life:
                            await self._listen(socket, life)
            self.view = self.socket = None
            for ref in list(self._awaited):
                self._resolve(ref, Reply("unknown"))
            await asyncio.sleep(0.15)

    async def _listen(self, socket: ClientConnection, life: int) -> None:
        self.socket = socket
        self._lifted = set()
        async for text in socket:
            message = json.loads(text)
            if "reply" in message:
                outcome: Outcome = "refused" if message["error"] else "done"
                self._resolve(message["reply"], Reply(outcome, message["result"]))
            else:
                step = (message.get("seat") or {}).get("step") or {}
                # The cover that was lifted to choose a direction stays up for its reel.
                ids = {step.get("id"), (step.get("prompt") or {}).get("after")}
                self._note(self.name, "view", (message, bool(ids & self._lifted)), life)
                self.view = message

    def _resolve(self, ref: int, reply: Reply) -> None:
        future = self._awaited.pop(ref, None)
        if future and not future.cancelled():
            future.set_result(reply)

    def drop(self) -> None:
        if self.socket:
            self.socket.transport.abort()

    async def send(self, do: str, times: int = 1, **fields: object) -> None:
        for _ in range(times):
            if self.socket:
                with suppress(WebSocketException):
                    await self.socket.send(json.dumps({"do": do, **fields}))

    async def ask(self, do: str, times: int = 1, **fields: Any) -> Reply:
        """Send a message, and wait for its first reply or for the connection to break."""
        if not self.socket:
            return Reply("refused")
        ref = next(self._refs)
        reply = self._awaited[ref] = asyncio.Future[Reply]()
        await self.send(do, times, ref=ref, **fields)
        try:
            return await asyncio.wait_for(reply, _PATIENCE)
        except TimeoutError:
            self.drop()
            return Reply("unknown")

    async def newest_view(self) -> Json | None:
        """A view that holds all that was done before this call, if the table can be reached."""
        reply = await self.ask("ping")
        return self.view if reply.outcome == "done" else None

    async def lift(self, step: Json) -> None:
        self._lifted.add(step["id"])
        await self.send("lift")

    async def fetch(self, path: str, body: bytes | None = None) -> bytes | None:
        """The response, or None if the server refused the request or was killed first."""
        if not self._companion.up:
            return None
        request = (self._companion, path, "POST" if body else "GET", body)
        with suppress(OSError, HTTPException):
            response = await asyncio.to_thread(clients.fetch, *request, Cookie=self.cookie)
            return response.body if response.status == 200 else None
        return None
