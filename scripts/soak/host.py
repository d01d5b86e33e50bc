"""The host's evening: seating the players, and seeing each game through with its errands."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable, Iterable
from random import Random
from typing import Any

from scripts.soak import Json
from scripts.soak.browser import Browser
from scripts.soak.card_edits import CardEditor
from scripts.soak.cards import cards_in
from scripts.soak.mending import Mender
from scripts.soak.plans import GAMES, Plan
from scripts.soak.players import FOUNDERS, Manners
from scripts.soak.shelf_judge import Deck

_ERRAND_CHANCE = 0.07
"""The chance of starting an errand at each look at the table. There are five looks a second."""
_SWITCH_CHANCE = 0.05


class Host:
    """`check_alive` is given the time of the last progress, and raises if the table is stuck."""

    def __init__(
        self,
        page: Browser,
        mender: Mender,
        editor: CardEditor,
        manners: Manners,
        rng: Random,
        check_alive: Callable[[float], None],
    ) -> None:
        self._page = page
        self._mender = mender
        self._editor = editor
        self._manners = manners
        self._rng = rng
        self._check_alive = check_alive

    async def play(self, plan: Plan) -> tuple[list[Json], int]:
        """Play one game to its end. Returns the game's record and its number."""
        runs = list(plan.during)

        async def start(table: Json) -> None:
            if table["dial"] == "unused":
                await self._page.ask("use", device="dial")
            await self._page.ask("start", **GAMES[plan.game], first=plan.first)

        async def meddle(table: Json) -> None:
            if "between" in plan.game and self._rng.random() < _SWITCH_CHANCE:
                device = "dial" if table["dial"] == "unused" else "screen"
                await self._page.send("use", device=device)
            if runs and self._rng.random() < _ERRAND_CHANCE:
                await self._run(runs.pop(0))

        self._manners.waiting = True
        self._manners.picks_by_phone = plan.game == "Rotten Apples on phones"
        await self._until(_has_the_founders, self._seat_the_founders)
        await self._run(plan.lobby)
        game = (await self._until(lambda table: table["game"], start))["id"]
        edits_before = len(self._editor.entries)
        await self._run(plan.opening)
        self._manners.waiting = False
        await self._until(_outcome, meddle)
        await self._run(plan.ending)
        await self._until(_outcome, meddle)
        exported = await self._retry(lambda: self._page.fetch(f"/export/games/{game}.jsonl"))
        record = [json.loads(line) for line in exported.splitlines()]
        self._editor.entries.insert(edits_before, Deck(cards_in(record[0].get("deck"))))
        return record, game

    async def put_the_game_away(self) -> None:
        await self._until(lambda table: not table["game"], lambda _: self._page.ask("new-game"))

    async def read_the_shelf(self) -> None:
        await self._retry(self._editor.read_the_shelf)

    async def _run(self, errands: Iterable[str]) -> None:
        for errand in errands:
            await self._retry(self._page.newest_view)
            if errand in self._mender.errands:
                await self._mender.run(errand)
            else:
                await self._editor.run(errand)

    async def _seat_the_founders(self, table: Json) -> None:
        seated = [seat["name"] for seat in table["lineup"]]
        for name in seated:
            if name not in FOUNDERS:
                await self._page.ask("remove-player", name=name)
        for name in FOUNDERS:
            if name not in seated:
                await self._mender.seat(name)

    async def _until(
        self, reached: Callable[[Json], object], nudge: Callable[[Json], Awaitable[object]]
    ) -> Any:
        """Nudge the table until `reached` gives something for its newest view, and return that."""
        last = None
        since = time.monotonic()
        while True:
            if view := await self._page.newest_view():
                table = view["table"]
                if result := reached(table):
                    return result
                if table["game"] != last:
                    last = table["game"]
                    since = time.monotonic()
                await nudge(table)
            self._check_alive(since)
            await asyncio.sleep(0.2)

    async def _retry(self, attempt: Callable[[], Awaitable[object]]) -> Any:
        since = time.monotonic()
        while not (result := await attempt()):
            self._check_alive(since)
            await asyncio.sleep(0.1)
        return result


def _has_the_founders(table: Json) -> bool:
    return {seat["name"] for seat in table["lineup"]} == set(FOUNDERS)


def _outcome(table: Json) -> object:
    return table["game"]["outcome"]
