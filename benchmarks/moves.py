"""The time from sending a move until eight clients hold its result, against boardgame.io.

This process holds eight bare WebSockets to each server, on loopback and with no compression. The
clock stops when all eight have a whole message, which is then parsed and checked. No browser code
runs on either side, and the servers take turns.

Our side is `appledial play --no-dial`, playing every move of whole games, with its data on the
checkout's disk. The sync is the time in SQLite's COMMIT, which `stopwatch` measures inside the
server. `boardgame` describes the baseline, and `floor` an empty server on our stack.
"""

import json
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from statistics import median

from msgspec import Struct

from benchmarks import boardgame, floor, processes
from benchmarks.clients import Exchange
from benchmarks.figures import Pair, Timing, in_turn
from benchmarks.phones import Phones

LANGUAGES = ("en", "de", "es", "fr")
PAUSE = 0.01
"""Seconds before each move, so that every server is idle and no socket is slowed as a flood."""


class Figures(Struct):
    move_to_screens: Pair
    move_to_screens_saved: Pair
    """Against boardgame.io's FlatFile store. Its writes can slow our syncs, so it runs apart."""
    sync: Timing
    """The part of our move that is SQLite's COMMIT, which writes the log and syncs it."""
    less_sync: Timing
    with_dial: Timing
    """Our move again, with the firmware linked and drawing on the same machine."""
    message_bytes: dict[str, float]
    floor: Pair
    floor_saved: Pair
    """An empty server against the same two baselines, in the same turns."""
    four_languages: Pair
    """Phones in four languages against phones in English, both with the Family pack."""


Side = Phones | boardgame.Seats | floor.Sockets


def play(sides: Sequence[Side], moves: int) -> list[list[Exchange]]:
    made: dict[object, list[Exchange]] = {side: [] for side in sides}
    for side in in_turn(sides, moves):
        side.prepare()
        time.sleep(PAUSE)
        made[side].append(side.move())
    return list(made.values())


def measure(folder: Path, moves: int = 1_000) -> Figures:
    with ExitStack() as stack:
        enter = stack.enter_context
        seats = enter(boardgame.seated(folder))
        link = f"socket://127.0.0.1:{enter(processes.firmware(folder)).port}"
        linked = enter(processes.companion(folder / "linked", "--dial", link))
        alone = enter(
            processes.companion(folder / "alone", "--no-dial", module="benchmarks.stopwatch")
        )
        sides = [enter(closing(Phones(table))) for table in (alone, linked)]
        empty = enter(floor.connected(folder))
        ours, with_dial, least, baseline = play((*sides, empty, seats), moves)
        saving_seats = enter(boardgame.seated(folder, saving=True))
        ours_again, least_again, saved = play((sides[0], empty, saving_seats), moves)
    syncs = syncs_within(ours, folder / "alone")
    return Figures(
        Pair.of(seconds(ours), seconds(baseline)),
        Pair.of(seconds(ours_again), seconds(saved)),
        Timing.of(syncs),
        Timing.of([move.seconds - sync for move, sync in zip(ours, syncs, strict=True)]),
        Timing.of(seconds(with_dial)),
        {"ours": _size(ours), "baseline": _size(baseline)},
        Pair.of(seconds(least), seconds(baseline)),
        Pair.of(seconds(least_again), seconds(saved)),
        measure_languages(folder, moves),
    )


def measure_languages(folder: Path, moves: int) -> Pair:
    with ExitStack() as stack:
        sides = []
        for languages in (LANGUAGES, ("en",)):
            data = folder / "-".join(languages)
            table = stack.enter_context(processes.companion(data, "--no-dial"))
            phones = stack.enter_context(closing(Phones(table, languages)))
            phones.host("set-children", on=True)  # This leaves only the Family pack in play.
            sides.append(phones)
        four, one = play(sides, moves)
    return Pair.of(seconds(four), seconds(one))


def seconds(moves: list[Exchange]) -> list[float]:
    return [move.seconds for move in moves]


def syncs_within(moves: list[Exchange], data: Path) -> list[float]:
    """Each move's time in COMMIT, as `stopwatch` noted it. Linux's processes share one clock."""
    commits, syncs = json.loads((data / "commits.json").read_text()), []
    for move in moves:
        ended = move.began + move.seconds
        syncs.append(sum(took for began, took in commits if move.began < began < ended - took))
    if not all(syncs):
        raise AssertionError("A move reached the phones before it was committed.")
    return syncs


def _size(moves: list[Exchange]) -> float:
    return median(len(message) for move in moves for message in move.messages)
