"""Data folders for the store's tests: filling one, reading all of it, and harming it."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from random import Random
from zipfile import ZipFile, is_zipfile

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.games import record
from appledial.store.database import Database
from appledial.store.folder import FILE_NAME
from appledial.table.table import Table
from tests.support.evening import Evening
from tests.support.finished_games import random_game, store
from tests.support.paths import DATA
from tests.support.random_play import KINDS

PAGE = 4096
NOON = datetime(2026, 12, 27, 12)
RELEASED = (DATA / "stored" / "format-1", DATA / "stored" / "format-2")


def busy_table(folder, games=12):
    """With old games of each kind, a pack, a ban, a guest's card and a dealt game in progress."""
    with closing(Evening(folder, dial=False)) as night:
        store(
            night.database, [random_game(seed, KINDS[seed % len(KINDS)]) for seed in range(games)]
        )
        prompts = tuple(BrownCard(f"Why is shed {n} ____?", 1) for n in range(20))
        night.use_pack(Pack("Sheds", prompts, tuple(f"the shed {n}" for n in range(150))))
        night.host("ban", card={"text": "the shed 7"}, on=True)
        night.phone("Ana", "sit", name="Ana")
        night.phone("Ana", "add-card", card={"text": "Gerald's kayak"})
        night.start("rotten-apples", ("Ben", "Cy"), phones=True).play_on()
        night.host("rematch")
        night.play_on(until=lambda: night.state.rounds)
    return folder


def opened(folder):
    """A table on this folder, to be closed through its `database`."""
    return Table(Database(folder), Random(0))


def records_of(table):
    """Each game that the table has, finished or not, by its number."""
    games = {game.id: table.history.load(game.id) for game in table.history.games()}
    if table.game:
        games[table.game.id] = table.game.state.header, table.game.moves
    return {number: record.write(*game) for number, game in games.items()}


def records_in(folder):
    with closing(Database(folder)) as database:
        return records_of(Table(database, Random(0)))


def rows(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return sorted(connection.iterdump())


def run_sql(folder, sql):
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as connection:
        connection.executescript(sql)


def overwrite(file, at, data):
    """From another process: closing the file in this one would drop SQLite's locks on it."""
    script = f"f = open({str(file)!r}, 'r+b'); f.seek({at}); f.write({data!r})"
    subprocess.run([sys.executable, "-ISc", script], check=True)


@contextmanager
def no_file_past(size):
    """Writes beyond this many bytes fail, as on a full or worn card."""
    resource = pytest.importorskip("resource")
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, roomy[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, roomy)


def format_of(data):
    return int.from_bytes(data[60:64])


def database_in(backup):
    with ZipFile(backup) as packed:
        return packed.read(FILE_NAME)


def holding(folder, name):
    """The files anywhere under the folder, unpacked if they are backups, that hold the name."""
    found = []
    for path in sorted(filter(lambda path: path.is_file(), folder.rglob("*"))):
        data = database_in(path) if is_zipfile(path) else path.read_bytes()
        if name.lower().encode() in data.lower():
            found.append(path.relative_to(folder).as_posix())
    return found


def killed_at_each_step(strace, folder, script):
    """Runs a script on a fresh copy of the folder, killing it at its first rename, then at its
    second, and so on. Yields each copy as the kill left it, and last as a whole run does."""
    for step in count(1):
        copy = shutil.copytree(folder, folder.with_name(f"killed-{step}"))
        kill = ("-qo", "/dev/null", "-e", f"inject=/^rename:signal=KILL:when={step}")
        run = subprocess.run([strace, *kill, sys.executable, "-Bc", script, copy], timeout=60)
        if run.returncode == 0:
            assert step > 1
            yield copy
            return
        assert run.returncode == -9
        yield copy
