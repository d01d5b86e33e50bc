"""Whether memory grows over 1,000 games.

The table, the store, the views and the firmware run together in a process of their own, without
the web server. The caches fill during the first 200 games.
"""

import gc
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from appledial.network.join_address import JoinAddress
from appledial.room.room import Room
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.views.host import host_view
from appledial.views.public import table_view
from appledial.views.seat import seat_view
from appledial_firmware.sim import SimulatedDial
from appledial_languages import ENGLISH
from benchmarks import games, processes

_SAMPLES = 10


class Sample(Struct):
    games: int
    megabytes: float
    blocks: int
    """Python's live allocations, which a leak raises and a fragmented heap does not."""


class Figures(Struct):
    samples: list[Sample]


def measure(folder: Path, count: int = 1_000) -> Figures:
    command = [sys.executable, "-m", __name__, str(folder), str(count)]
    output = subprocess.check_output(command, cwd=processes.ROOT, env=processes.ENVIRONMENT)
    return Figures(msgspec.json.decode(output, type=list[Sample]))


def _play(folder: Path, count: int) -> list[Sample]:
    rng, samples = Random(1), []
    with closing(Database(folder)) as database:
        database.run("PRAGMA synchronous = OFF")  # A sync takes no memory, and nothing is timed.
        table = Table(database, rng)
        room = Room(table, JoinAddress())
        with SimulatedDial(room) as dial:
            for number, (players, kind) in enumerate(games.evening(count), start=1):
                # A new name in every game, so that a cache with no limit would show.
                names = [f"Guest {number}", *rng.sample(games.NAMES, players - 1)]
                games.begin(table, kind, names)
                while table.playing:
                    table.play(games.next_move(table.current().state, rng))
                    dial.wait(0)
                    seat = seat_view(room, rng.choice(names), None)
                    ENGLISH.encode([table_view(room), host_view(room, None), seat])
                if number % (count // _SAMPLES) == 0:
                    gc.collect()
                    size = processes.megabytes(Path("/proc/self/status").read_text(), "VmRSS")
                    samples.append(Sample(number, size, sys.getallocatedblocks()))
    return samples


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(_play(Path(sys.argv[1]), int(sys.argv[2]))))
