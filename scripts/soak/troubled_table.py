"""One table: it plays game after game while things go wrong, and has each game judged."""

import asyncio
import json
import pickle
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

from scripts.soak import Json, judge, players, referee
from scripts.soak.cable import Cable
from scripts.soak.programs import Companion, Firmware
from tests.support.clients import fetch

NAMES = ("Ana", "Ben", "Cy", "Dee")
GAMES: dict[str, Json] = {
    "Apple Dearie on the dial": {"game": "apple-dearie"},
    "Rotten Apples with real cards": {"game": "rotten-apples"},
    "Rotten Apples on phones, picked on the dial": {"game": "rotten-apples", "phones": True},
    "Apple Dearie between dial and phones": {"game": "apple-dearie"},
    "Rotten Apples on phones": {"game": "rotten-apples", "phones": True},
}
STALLED_AFTER = 120


class Stalled(Exception):
    pass


class TroubledTable:
    """`counts` is shared between tables. Mishaps come some `calm` seconds apart."""

    def __init__(
        self,
        folder: Path,
        seed: float,
        counts: Counter[str],
        house: Json,
        calm: float,
        by_discovery: bool,
    ) -> None:
        self.faults: list[judge.Fault] = []
        self.events: list[judge.Event] = []
        self._folder, self._counts, self._house, self._calm = folder, counts, house, calm
        self._seed, self._by_discovery = seed, by_discovery
        self._game, self._answered, self._old_news = "", asyncio.Event(), set[str]()

    def _rng(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    async def play(self, games: Iterable[str], mishaps: Iterable[str]) -> list[judge.Fault]:
        """Takes names from `GAMES`, and the names of the mishaps below."""
        folder, note = self._folder, self._note
        self._cable = cable = Cable(folder, self._rng("cable"), self._counts, self._tapped)
        flags = [] if self._by_discovery else ["--dial", cable.by_id]
        self._companion = companion = Companion(folder, self._rng("companion"), flags)
        self._firmware = Firmware(folder, self._rng("firmware"), cable.gadget, self._reported)
        self._host = players.Browser("host", "/ws/host", companion, note)
        self._phones = [players.Browser(name, "/ws/seat", companion, note) for name in NAMES]
        self._browsers = [self._host, players.Browser("TV", "/ws/table", companion, note)]
        self._browsers += self._phones
        try:
            await companion.start()
            await self._firmware.start()
            await self._play(games, mishaps)
        except* Stalled as stalls:
            self.faults.append((judge.STALL, str(stalls.exceptions[0])))
        finally:
            await companion.kill()
            await self._firmware.kill()
            cable.unplug()
        key = companion.host_url.partition("key=")[2] or "key="
        for program in (companion, self._firmware):
            self.faults += judge.judge_output(program.log.read_text(), key)
        return self.faults

    async def _play(self, games: Iterable[str], mishaps: Iterable[str]) -> None:
        await self._until(lambda: self._companion.up)
        await asyncio.to_thread(self._hand_out_cookies)

        def by_phone() -> bool:
            return self._game == "Rotten Apples on phones"

        work = [browser.stay_connected() for browser in self._browsers]
        work.append(players.work_the_dial(self._firmware, self._rng("hand"), by_phone))
        for phone in self._phones:
            work.append(players.play_on_phone(phone, self._rng(phone.name), self._note, by_phone))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in work]
            await self._set_the_table()
            self._over = False
            trouble = group.create_task(self._make_trouble(mishaps))
            for self._game in games:
                await self._play_one()
            self._over = True
            await trouble
            for task in tasks:
                task.cancel()

    def _hand_out_cookies(self) -> None:
        key = urlsplit(self._companion.host_url).query
        for browser in (self._host, *self._phones):
            response = fetch(self._companion, f"/host?{key}" if browser is self._host else "/join")
            browser.cookie = response.getheader("set-cookie").partition(";")[0]

    async def _set_the_table(self) -> None:
        host = self._host
        assert await host.fetch("/api/decks?name=marked.txt", referee.DECK.encode())
        await self._until(lambda: host.view and len(host.view["table"]["lineup"]) == len(NAMES))
        await host.send("set-house", house=self._house)
        assert host.view
        for pack in host.view["host"]["packs"]:
            await host.send("choose-pack", pack=pack["id"], chosen=not pack["builtin"])

    async def _play_one(self) -> None:
        host, rng = self._host, self._rng(f"host {self._counts.total()}")

        async def begin(table: Json) -> None:
            if table["dial"] == "unused":
                await host.send("use", device="dial")
            await host.send("start", **GAMES[self._game], first=rng.choice(NAMES))

        async def switch(table: Json) -> None:
            if "between" in self._game and rng.random() < 0.05:
                await host.send("use", device="dial" if table["dial"] == "unused" else "screen")

        # A dial that is cut off may still show the last game's public cards.
        prompts = [event.data for event in self.events if event.kind == "prompt"]
        self._old_news = {p["id"] for p in prompts if p["t"] != "reel" and not p.get("secret")}
        self.events = []
        game = (await self._host_until(lambda game: game, begin))["id"]
        await self._host_until(lambda game: game and game["outcome"], switch)
        for _ in range(STALLED_AFTER * 5):
            if exported := await host.fetch(f"/export/games/{game}.jsonl"):
                break
            await asyncio.sleep(0.2)
        else:
            raise Stalled("the finished game has no record")
        self.evidence = ([json.loads(line) for line in exported.splitlines()], game, self.events[:])
        if faults := judge.judge(*self.evidence):
            (self._folder / f"game-{game}.pickle").write_bytes(pickle.dumps(self.evidence))
        self.faults += [(kind, f"{self._folder.name}, game {game}, {why}") for kind, why in faults]
        self._counts[f"games: {self._game}"] += 1
        self._counts["checked: recorded moves"] += len(self.evidence[0]) - 1
        for event in self.evidence[2]:
            if event.kind in ("view", "prompt", "frame"):
                self._counts[f"checked: {event.kind}s"] += 1
        await self._host_until(lambda game: not game, lambda _: host.send("new-game"))
        await asyncio.sleep(0.1)  # For this game's last prompt to pass the tap.

    async def _host_until(
        self, reached: Callable[[Json | None], object], nudge: Callable[[Json], Awaitable[None]]
    ) -> Any:
        last, since = None, time.monotonic()
        while True:
            if table := self._host.view and self._host.view["table"]:
                if reached(table["game"]):
                    return table["game"]
                if table["game"] != last:
                    last, since = table["game"], time.monotonic()
                await nudge(table)
            self._check_alive(since)
            await asyncio.sleep(0.2)

    async def _until(self, check: Callable[[], object]) -> None:
        since = time.monotonic()
        while not check():
            self._check_alive(since)
            await asyncio.sleep(0.05)

    def _check_alive(self, since: float) -> None:
        for program in (self._companion, self._firmware):
            if program.died:
                raise Stalled(f"{program.log} ends: {program.log.read_text()[-500:]}")
        if time.monotonic() - since > STALLED_AFTER:
            raise Stalled(f"{self._folder.name} is stuck; its dial shows {self._firmware.frame}")

    def _note(self, who: str, kind: str, data: object, life: int | None = None) -> None:
        self.events.append(judge.Event(life or self._companion.life, who, kind, data))
        if kind in ("answer", "deed"):
            self._answered.set()

    def _tapped(self, message: Json) -> None:
        if message["t"] == "answer":
            self._note("dial", "answer", message)
        elif "id" in message and message["t"] != "hold":
            self._note("cable", "prompt", message)

    def _reported(self, report: Json) -> None:
        if "touched" in report:
            self._note("dial", "touch", None)
        elif "bus_failed" in report:
            self._counts["bus: write failed"] += 1
        elif report.get("prompt", {}).get("id") not in self._old_news:
            self._note("dial", "frame", report)

    async def _make_trouble(self, mishaps: Iterable[str]) -> None:
        rng = self._rng("mishaps")
        for mishap in mishaps:
            # One in ten strikes a program that may still be starting.
            if rng.random() < 0.9:
                await self._until(lambda: self._host.view and self._firmware.up)
                await asyncio.sleep(rng.uniform(0, 2 * self._calm))
            await asyncio.sleep(rng.uniform(0, 0.5))
            if rng.random() < 0.5:  # Half are aimed at the instants when a move is being made.
                self._answered.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._answered.wait(), 3 * self._calm)
                await asyncio.sleep(rng.uniform(0, 0.01))
            if self._over:
                return
            await getattr(self, f"_{mishap}")(rng)
            if rng.random() < 0.7:
                browser = rng.choice(self._browsers)
                self._counts["browsers: dropped"] += browser.socket is not None
                browser.drop()

    async def _kill_companion(self, rng: Random) -> None:
        await self._restart(self._companion)
        self._counts["kills: companion"] += 1

    async def _kill_firmware(self, rng: Random) -> None:
        await self._restart(self._firmware)
        self._counts["kills: firmware"] += 1

    async def _restart(self, program: Companion | Firmware) -> None:
        self._check_alive(time.monotonic())
        await program.kill()
        await asyncio.sleep(0.05)  # Its last words pass the tap before the next start's are due.
        self._cable.forget()
        await program.start()

    async def _unplug(self, rng: Random) -> None:
        self._cable.unplug(dial_notices=rng.random() < 0.5)
        self._counts["link: unplugged and renamed"] += 1
        await asyncio.sleep(rng.uniform(0, 2 * self._calm))
        self._cable.plug()
