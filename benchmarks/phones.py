"""Eight phones playing whole games of Rotten Apples at a running table."""

import json
from collections.abc import Sequence
from itertools import cycle
from random import Random
from typing import Any

from benchmarks.clients import Client, Exchange, exchange
from benchmarks.games import NAMES
from benchmarks.processes import Program


class Phones:
    def __init__(self, server: Program, languages: Sequence[str] = ("en",)) -> None:
        """The phones take the `languages` in turn."""
        self._server, self._rng = server, Random(1)
        self.host_cookie = self._cookie(server.greeting[server.greeting.index("/host") :].strip())
        self._clients = {
            name: Client(server.port, f"/ws/seat?lang={language}", self._cookie("/join"))
            for name, language in zip(NAMES, cycle(languages))
        }
        self._views: dict[str, Any] = {n: json.loads(c.take()) for n, c in self._clients.items()}
        for name, client in self._clients.items():
            client.send(_message("sit", name=name))
            self._await_reply(name)
        self.catch_up()
        while self.table["dial"] == "disconnected":  # Its arrival would pass for a move's result.
            self._views[NAMES[0]] = json.loads(self._clients[NAMES[0]].take())
        self.catch_up()

    @property
    def table(self) -> Any:
        return self._views[NAMES[0]]["table"]

    @property
    def game(self) -> Any:
        return self.table["game"]

    def close(self) -> None:
        for client in self._clients.values():
            client.close()

    def catch_up(self) -> None:
        for name, client in self._clients.items():
            client.send(_message("ping"))
            self._await_reply(name)

    def host(self, do: str, **fields: object) -> Exchange:
        """Act as the host, who then leaves, so that a move goes to the eight phones alone."""
        host = Client(self._server.port, "/ws/host", self.host_cookie)
        host.take()
        done = exchange(host, _message(do, **fields), list(self._clients.values()))
        while not _is_reply(json.loads(host.take())):
            pass
        host.close()
        self._views = dict(zip(NAMES, map(json.loads, done.messages), strict=True))
        self.catch_up()
        return done

    def add_card(self, text: str) -> None:
        self._clients[NAMES[0]].send(_message("add-card", card={"text": text}))
        self._await_reply(NAMES[0])
        self.catch_up()

    def type_birthday(self, text: str) -> None:
        self._clients[NAMES[0]].send(_message("my-birthday", text=text))
        self._await_reply(NAMES[0])
        self.catch_up()

    def start(self) -> Exchange:
        return self.host("start", game="rotten-apples", phones=True)

    def prepare(self) -> None:
        if self.game is None or self.game["outcome"]:
            self.start()

    def move(self) -> Exchange:
        before = self._games()
        name, do, fields = self._choose()
        move = _message(do, round_key=self.game["round_key"], **fields)
        done = exchange(self._clients[name], move, list(self._clients.values()))
        self._views = dict(zip(NAMES, map(json.loads, done.messages), strict=True))
        if any(old == new for old, new in zip(before, self._games(), strict=True)):
            raise AssertionError(f"The clock stopped before every phone had the result of {do}.")
        self._await_reply(name)
        return done

    def _games(self) -> list[Any]:
        """The game as each phone has it."""
        return [view["table"]["game"] for view in self._views.values()]

    def _choose(self) -> tuple[str, str, dict[str, object]]:
        game, rng = self.game, self._rng
        dealt, picker = game["dealt"], game["picker"]
        if game["phase"] == "choose":
            card = rng.choice(self._views[picker]["seat"]["brown_cards"])
            return picker, "play-brown", {"card": card["id"]}
        if game["phase"] == "answer":
            name = rng.choice(dealt["waiting_for"])
            cards = rng.sample(self._views[name]["seat"]["hand"], game["blanks"])
            return name, "hand-in", {"cards": [card["id"] for card in cards]}
        if game["phase"] == "read":
            return picker, "read", {"answer": len(dealt["answers"])}
        return picker, "favour", {"answer": rng.randrange(dealt["total"])}

    def _await_reply(self, name: str) -> None:
        while not _is_reply(message := json.loads(self._clients[name].take())):
            self._views[name] = message

    def _cookie(self, path: str) -> str:
        return self._server.get(path)["Set-Cookie"].split(";")[0]


def _message(do: str, **fields: object) -> bytes:
    return json.dumps({"do": do, **fields}).encode()


def _is_reply(message: dict[str, Any]) -> bool:
    if message.get("error"):
        raise RuntimeError(message["error"])
    return "reply" in message
