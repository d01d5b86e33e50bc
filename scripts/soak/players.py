"""The people: a hand on the dial, and browsers that reconnect and send again as the pages do."""

import asyncio
import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from http.client import HTTPException
from random import Random
from typing import Any, Protocol
from urllib.parse import urlsplit

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection, connect

from scripts.soak import Json
from scripts.soak.programs import Companion, Firmware
from scripts.soak.referee import cards_in
from tests.support import clients


class Note(Protocol):
    """Keeps an event for the judge."""

    def __call__(self, who: str, kind: str, data: object, life: int | None = None) -> None: ...


class Browser:
    def __init__(self, name: str, path: str, companion: Companion, note: Note) -> None:
        self.name, self._path, self._companion, self._note = name, path, companion, note
        self.cookie = ""
        self.view: Json | None = None
        self.socket: ClientConnection | None = None
        self._lifted: set[str] = set()

    async def stay_connected(self) -> None:
        companion = self._companion
        while True:
            life, url = companion.life, f"ws://{urlsplit(companion.host_url).netloc}{self._path}"
            if companion.up:
                with suppress(OSError, EOFError, WebSocketException):
                    headers = {"Cookie": self.cookie}
                    async with connect(url, additional_headers=headers, proxy=None) as socket:
                        if life == companion.life:
                            await self._listen(socket, life)
            self.view = self.socket = None
            await asyncio.sleep(0.15)

    async def _listen(self, socket: ClientConnection, life: int) -> None:
        self.socket, self._lifted = socket, set()
        async for text in socket:
            if "table" in (view := json.loads(text)):
                step = (view.get("seat") or {}).get("step") or {}
                self._note(self.name, "view", (view, step.get("id") in self._lifted), life)
                self.view = view

    def drop(self) -> None:
        if self.socket:
            self.socket.transport.abort()

    async def send(self, do: str, times: int = 1, **fields: object) -> None:
        for _ in range(times):
            if self.socket:
                with suppress(WebSocketException):
                    await self.socket.send(json.dumps({"do": do, **fields}))

    async def lift(self, step: Json) -> None:
        self._lifted.add(step["id"])
        await self.send("lift")

    async def fetch(self, path: str, body: bytes | None = None) -> bytes | None:
        """The response, or None if it is a refusal or the server was killed first."""
        if not self._companion.up:
            return None
        request = (self._companion, path, "POST" if body else "GET", body)
        with suppress(OSError, HTTPException):
            response = await asyncio.to_thread(clients.fetch, *request, Cookie=self.cookie)
            return response.body if response.status == 200 else None
        return None


async def play_on_phone(
    phone: Browser, rng: Random, note: Note, picks_by_phone: Callable[[], bool]
) -> None:
    """Whatever the newest view asks for is sent, often twice. A choice, once made, is kept."""
    chosen: dict[object, Any] = {}
    while True:
        await asyncio.sleep(rng.uniform(0.15, 0.4))
        if not (view := phone.view):
            continue
        game, seat, taps = view["table"]["game"], view["seat"], rng.choice((1, 1, 2))
        if seat["status"] == "none":
            await phone.send("sit", name=phone.name)
        elif step := seat["step"]:
            if step["prompt"] is None:
                await phone.lift(step)
            else:
                value = chosen.setdefault(step["id"], rng.choice(_values(step["prompt"])))
                note(phone.name, "answer", {"id": step["id"], "value": value})
                await phone.send("answer", taps, prompt=step["id"], value=value)
        elif game and game.get("dealt") and (game["picker"] != phone.name or picks_by_phone()):
            move = _card_move(phone.name, game, seat, rng)
            if move:
                key = (game["round_key"], game["phase"], len(game["dealt"]["answers"]))
                do, fields, kind, choice = chosen.setdefault(key, move)
                note(phone.name, "deed", (game["round"], kind, phone.name, choice))
                await phone.send(do, taps, round_key=game["round_key"], **fields)


def _values(prompt: Json) -> Sequence[int]:
    if prompt.get("steps"):
        return (1, -1)
    return range(len(prompt.get("options", "1")))


def _card_move(
    name: str, game: Json, seat: Json, rng: Random
) -> tuple[str, Json, str, object] | None:
    """The message and its fields, then the same move in the referee's words."""
    read = game["dealt"]["answers"]
    if name in game["dealt"]["waiting_for"]:
        cards = rng.sample(seat["hand"], game["blanks"])
        return "hand-in", {"cards": [card["id"] for card in cards]}, "hand-in", cards_in(cards)
    match game["phase"] if name == game["picker"] else None:
        case "choose":
            card = rng.choice(seat["brown_cards"])
            return "play-brown", {"card": card["id"]}, "brown", cards_in(card)
        case "read":
            return "read", {"answer": len(read)}, "read", cards_in(read[-1:])
        case "judge":
            place = rng.randrange(len(read))
            return "favour", {"answer": place}, "favour", place
    return None


async def work_the_dial(
    firmware: Firmware, rng: Random, picks_by_phone: Callable[[], bool]
) -> None:
    while True:
        await asyncio.sleep(0.05)
        frame = firmware.frame
        if firmware.up and frame and frame["text"] and (verb := _verb(frame, rng, picks_by_phone)):
            await firmware.do(verb)


def _verb(frame: Json, rng: Random, picks_by_phone: Callable[[], bool]) -> str | None:
    prompt, selected, way = frame["prompt"], frame["selected"], rng.choice((1, -1))
    if not prompt.get("who"):
        if "reveal" in prompt:
            return "press"
        if "options" in prompt and prompt["options"][0]["label"].startswith("Resume"):
            return f"turn {-selected}" if selected else "press"
        return None
    if picks_by_phone() or prompt.get("passive"):
        return None
    if prompt["t"] == "direction" and prompt["steps"]:
        return f"turn {way * rng.randint(1, 7)}"
    if prompt["t"] == "reel" and selected < len(prompt["faces"]) - 1:
        # A witch who dislikes what she sees tries the other way.
        return f"turn {prompt['direction'] * rng.choice((-2, 2, 6, 6))}"
    if prompt["t"] == "choose" and (selected is None or rng.random() < 0.3):
        return f"turn {way * rng.randint(1, 2)}"
    return "press"
