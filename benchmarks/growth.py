"""Whether a long history slows the table: 10,000 stored games against 10.

The histories repeat 300 games among 200 people. The history page is `/api/history`, with its
statistics. A launch is timed until the table's first response, which does not wait for the check
of the whole database that every start makes in the background.
"""

from contextlib import ExitStack, closing
from datetime import datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from random import Random
from time import perf_counter, sleep

from msgspec import Struct

from appledial.history.summary import summarise
from appledial.store import records
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial.table.game import Game
from appledial.table.table import Table
from benchmarks import games, moves, processes
from benchmarks.figures import Pair, in_turn
from benchmarks.footprint import time_starts
from benchmarks.phones import Phones

_DISTINCT_GAMES = 300
_PEOPLE = [f"Guest {number}" for number in range(200)]


class Figures(Struct):
    """In each pair, ours has the long history and the baseline the short one."""

    stored: list[int]
    history_page: Pair
    program_start: Pair
    game_start: Pair
    move: Pair


def measure(folder: Path, many: int = 10_000, few: int = 10) -> Figures:
    played = play(folder / "played", min(many, _DISTINCT_GAMES))
    stores = [fill(folder / name, played, n) for name, n in (("many", many), ("few", few))]
    launches = [partial(processes.companion, store, "--no-dial") for store in stores]
    with ExitStack() as stack:
        servers = [stack.enter_context(launch()) for launch in launches]
        history: list[list[float]] = [[], []]
        for side in in_turn((0, 1), 200):
            began = perf_counter()
            servers[side].get("/api/history")
            history[side].append(perf_counter() - began)

        tables = [stack.enter_context(closing(Phones(server))) for server in servers]
        starts: list[list[float]] = [[], []]
        for side in in_turn((0, 1), 50):
            sleep(0.1)  # Each phone pings three times a turn, and the table hangs up on a flood.
            phones = tables[side]
            starts[side].append(phones.start().seconds)
            phones.host("stop")
            phones.host("delete-game", game=phones.game["id"])
        move = Pair.of(*map(moves.seconds, moves.play(tables, 300)))
    return Figures(
        [many, few], Pair.of(*history), Pair(*time_starts(9, *launches)), Pair.of(*starts), move
    )


def play(folder: Path, count: int) -> list[Game]:
    rng, played = Random(1), []
    with closing(Database(folder)) as database:
        database.run("PRAGMA synchronous = OFF")  # Nothing here is timed or kept.
        table = Table(database, rng)
        for players, kind in games.evening(count):
            games.begin(table, kind, rng.sample(_PEOPLE, players))
            while table.playing:
                table.play(games.next_move(table.current().state, rng))
            played.append(table.current())
    return played


def fill(folder: Path, played: list[Game], count: int) -> Path:
    with closing(Database(folder)) as database, database.transaction():
        history = FinishedGames(database)
        for game in islice(cycle(played), count):
            id = records.create(database, game.state.header, datetime.now())
            records.add_moves(database, id, 0, game.moves)
            history.add_summary(id, summarise(game.state), game.moves)
    return folder
