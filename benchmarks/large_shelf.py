"""Whether many cards slow the table: 100,000 cards against the built-in deck.

Each side is a running table with eight phones. The large one has numbered copies of the built-in
cards as well as the built-in deck, in one pack or in 200. A start is timed until every phone has
its hand, and an edit until the host has its reply. A game's bytes are the mean growth in the
database's used pages. The ratio `edit_large_shelf` is the greater of those for saving and banning.
"""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

from msgspec import Struct

from appledial.store.folder import FILE_NAME
from benchmarks import decks, moves, processes
from benchmarks.clients import Client
from benchmarks.figures import Pair, in_turn
from benchmarks.phones import Phones

PACKS = 200
"""About as many packs as the largest published deck has."""


class Figures(Struct):
    """In each pair, ours has the large shelf and the baseline the built-in deck."""

    cards: int
    start: Pair
    start_many_packs: Pair
    save: Pair
    ban: Pair
    game_bytes: int
    game_bytes_baseline: int


class _Table:
    """A running table with eight phones, and the host's socket."""

    def __init__(self, stack: ExitStack, folder: Path, deck: list[dict[str, Any]]) -> None:
        self._folder = folder
        server = stack.enter_context(processes.companion(folder, "--no-dial"))
        self.phones = stack.enter_context(closing(Phones(server)))
        sent = json.dumps(deck).encode()
        server.request("POST", "/api/decks?name=deck.json", self.phones.host_cookie, sent)
        self.phones.catch_up()
        self._server = server

    def time_host(self, do: str, **fields: object) -> float:
        """Seconds from the host's message to its reply, which follows the commit and the view."""
        with closing(Client(self._server.port, "/ws/host", self.phones.host_cookie)) as host:
            pack = json.loads(host.take())["host"]["packs"][-1]["id"]
            message = json.dumps({"do": do, "pack": pack, **fields}).encode()
            began = perf_counter()
            host.send(message)
            while not (reply := host.take()).startswith(b'{"reply"'):
                pass
            seconds = perf_counter() - began
        if error := json.loads(reply)["error"]:
            raise RuntimeError(error)
        return seconds

    def bytes_used(self) -> int:
        uri = f"{(self._folder / FILE_NAME).resolve().as_uri()}?mode=ro"
        with closing(sqlite3.connect(uri, uri=True)) as database:
            sql = "SELECT (page_count - freelist_count) * page_size"
            sql += " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            used: int = database.execute(sql).fetchone()[0]
        return used


Seconds = dict[_Table, list[float]]


def measure(folder: Path, cards: int = 100_000, rounds: int = 30, games: int = 10) -> Figures:
    prompts, answers = decks.numbered(cards)
    in_one = [_pack("All", prompts, answers)]
    in_many = [_pack(f"Pack {n}", prompts[n::PACKS], answers[n::PACKS]) for n in range(PACKS)]
    # A built-in pack cannot be edited, so the baseline has one small pack of its own.
    small = [_pack("Few", [], answers[:rounds])]
    with ExitStack() as stack:
        large = _Table(stack, folder / "large", in_one)
        plain = _Table(stack, folder / "plain", small)
        saves, bans = _edits((large, plain), answers, rounds)
        game_bytes = _bytes_a_game((large, plain), games)
        many = _Table(stack, folder / "many", in_many)
        starts = _starts((large, many, plain), rounds)
    return Figures(
        cards,
        Pair.of(starts[large], starts[plain]),
        Pair.of(starts[many], starts[plain]),
        Pair.of(saves[large], saves[plain]),
        Pair.of(bans[large], bans[plain]),
        game_bytes[large],
        game_bytes[plain],
    )


def _pack(name: str, prompts: list[tuple[str, int]], answers: list[str]) -> dict[str, Any]:
    black = [{"text": text, "pick": blanks} for text, blanks in prompts]
    return {"name": name, "black": black, "white": answers}


def _edits(tables: Sequence[_Table], answers: list[str], rounds: int) -> tuple[Seconds, Seconds]:
    """The times to save a card, and to ban one."""
    saves: Seconds = {table: [] for table in tables}
    bans: Seconds = {table: [] for table in tables}
    for table in in_turn(tables, rounds):
        sleep(0.1)
        was = {"text": answers[len(saves[table])]}
        card = {"text": f"{was['text']} again"}
        saves[table].append(table.time_host("save-card", card=card, was=was))
        bans[table].append(table.time_host("ban", card=card, on=True))
        table.phones.catch_up()
    return saves, bans


def _bytes_a_game(tables: Sequence[_Table], games: int) -> dict[_Table, int]:
    """The mean bytes that a game adds, after the first. A guest adds a card before each game."""
    sizes: dict[_Table, list[int]] = {table: [] for table in tables}
    for table in in_turn(tables, games + 1):
        table.phones.add_card(f"a guest's card, number {len(sizes[table])}")
        table.phones.start()
        while not table.phones.game["outcome"]:
            moves.play([table.phones], 1)
        sizes[table].append(table.bytes_used())
    return {table: (its[-1] - its[0]) // games for table, its in sizes.items()}


def _starts(tables: Sequence[_Table], rounds: int) -> Seconds:
    starts: Seconds = {table: [] for table in tables}
    for table in in_turn(tables, rounds):
        sleep(2)  # The backup that follows a game must not run beside the next start.
        table.phones.catch_up()
        starts[table].append(table.phones.start().seconds)
        table.phones.host("stop")
    return starts
