"""One table: it plays game after game while things go wrong, and has each game judged."""

import asyncio
import pickle
import time
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from scripts.soak import Json, leaks, players, tally
from scripts.soak.browser import Browser
from scripts.soak.cable import Cable
from scripts.soak.card_edits import CardEditor
from scripts.soak.evidence import STALL, Event, Fault
from scripts.soak.host import Host
from scripts.soak.judge import judge
from scripts.soak.mending import Mender
from scripts.soak.plans import Plan
from scripts.soak.programs import Companion, Firmware
from scripts.soak.shelf_judge import judge_shelf
from tests.support.clients import fetch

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
        self.faults: list[Fault] = []
        self.events: list[Event] = []
        self._folder = folder
        self._counts = counts
        self._house = house
        self._calm = calm
        self._seed = seed
        self._by_discovery = by_discovery
        self._manners = players.Manners()
        self._answered = asyncio.Event()
        self._requested = asyncio.Event()
        """Set as an undo, a mending move or a card edit is sent."""
        self._old_news = set[str]()

    def _rng(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    async def play(self, plans: Iterable[Plan], mishaps: Iterable[str]) -> list[Fault]:
        """Play the plans. Each mishap names a method below, and none comes before play begins."""
        folder = self._folder
        note = self._note
        self._cable = cable = Cable(folder, self._rng("cable"), self._counts, self._tapped)
        flags = [] if self._by_discovery else ["--dial", cable.by_id]
        self._companion = companion = Companion(folder, self._rng("companion"), flags)
        self._firmware = Firmware(folder, self._rng("firmware"), cable.gadget, self._reported)
        self._page = page = Browser("host", "/ws/host", companion, note)
        phones = {name: Browser(name, "/ws/seat", companion, note) for name in players.WITH_PHONES}
        self._phones = list(phones.values())
        self._browsers = [page, Browser("TV", "/ws/table", companion, note), *self._phones]
        on_edit = self._requested.set
        self.editor = CardEditor(page, phones, self._rng("cards"), self._counts, on_edit)
        mender = Mender(page, phones, self._rng("mends"), note)
        self._host = Host(
            page, mender, self.editor, self._manners, self._rng("host"), self._check_alive
        )
        try:
            await companion.start()
            await self._firmware.start()
            await self._play(plans, mishaps)
        except* Stalled as stalls:
            self.faults.append((STALL, str(stalls.exceptions[0])))
        finally:
            await companion.kill()
            await self._firmware.kill()
            cable.unplug()
        key = companion.host_url.partition("key=")[2] or "key="
        for program in (companion, self._firmware):
            self.faults += leaks.in_output(program.log.read_text(), key)
        self._keep("shelf", judge_shelf(self.editor.entries), self.editor.entries)
        return self.faults

    async def _play(self, plans: Iterable[Plan], mishaps: Iterable[str]) -> None:
        await self._until(lambda: self._companion.up)
        await asyncio.to_thread(self._hand_out_cookies)
        manners = self._manners
        work = [browser.stay_connected() for browser in self._browsers]
        work.append(players.work_the_dial(self._firmware, self._rng("hand"), manners))
        for phone in self._phones:
            work.append(players.play_on_phone(phone, self._rng(phone.name), self._note, manners))
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each) for each in work]
            await self._until(lambda: all(browser.view for browser in self._browsers))
            await self.editor.upload_the_deck()
            await self._page.ask("set-house", house=self._house)
            self._over = False
            trouble = group.create_task(self._make_trouble(mishaps))
            for plan in plans:
                await self._play_one(plan)
            self._over = True
            await trouble
            # So that the last edits, too, are read back from the disk.
            await self._kill_companion(self._rng("last kill"))
            await self._host.read_the_shelf()
            for task in tasks:
                task.cancel()

    def _hand_out_cookies(self) -> None:
        key = urlsplit(self._companion.host_url).query
        for browser in (self._page, *self._phones):
            response = fetch(self._companion, f"/host?{key}" if browser is self._page else "/join")
            browser.cookie = response.getheader("set-cookie").partition(";")[0]

    async def _play_one(self, plan: Plan) -> None:
        # A dial that is cut off may still show the last game's public cards.
        prompts = [event.data for event in self.events if event.kind == "prompt"]
        self._old_news = {p["id"] for p in prompts if p["t"] != "reel" and not p.get("secret")}
        self.events = []
        record, game = await self._host.play(plan)
        events = self.events[:]
        self.evidence = (record, game, events)
        history = judge(record, game, events)
        self._keep(f"game-{game}", history.faults, self.evidence)
        self._counts.update(tally.played(history.turns))
        self._counts[f"games: {plan.game}"] += 1
        self._counts["checked: recorded moves"] += len(record) - 1
        for event in events:
            if event.kind in ("view", "prompt", "frame"):
                self._counts[f"checked: {event.kind}s"] += 1
            elif event.kind == "request" and event.data.outcome == "unknown":
                self._counts["played: undos and mends left with no reply"] += 1
        await self._host.put_the_game_away()
        await asyncio.sleep(0.1)  # For this game's last prompt to pass the tap.

    def _keep(self, name: str, faults: list[Fault], evidence: object) -> None:
        if faults:
            (self._folder / f"{name}.pickle").write_bytes(pickle.dumps(evidence))
        self.faults += [(kind, f"{self._folder.name}, {name}, {why}") for kind, why in faults]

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
        self.events.append(Event(life or self._companion.life, who, kind, data))
        if kind in ("answer", "deed"):
            self._answered.set()
        elif kind == "request":
            self._requested.set()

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
        await self._until(lambda: self._over or not self._manners.waiting)
        for mishap in mishaps:
            # One in ten strikes a program that may still be starting.
            if rng.random() < 0.9:
                await self._until(lambda: self._page.view and self._firmware.up)
                await asyncio.sleep(rng.uniform(0, 2 * self._calm))
            await asyncio.sleep(rng.uniform(0, 0.5))
            if rng.random() < 0.5:  # Half are aimed at the instants when a move is being made.
                await self._await_next(self._answered)
                await asyncio.sleep(rng.uniform(0, 0.01))
            if self._over:
                return
            await getattr(self, f"_{mishap}")(rng)
            if rng.random() < 0.7:
                browser = rng.choice(self._browsers)
                self._counts["browsers: dropped"] += browser.socket is not None
                browser.drop()

    async def _await_next(self, sending: asyncio.Event) -> None:
        sending.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(sending.wait(), 3 * self._calm)

    async def _kill_in_mid_request(self, rng: Random) -> None:
        await self._await_next(self._requested)
        await asyncio.sleep(rng.uniform(0, 0.003))
        await self._kill_companion(rng)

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
