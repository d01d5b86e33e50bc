"""What is on disk, against power cuts, full disks, files that cannot be read, and a second copy."""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from appledial.errors import Refused
from appledial.store.database import Database
from appledial.store.folder import FILE_NAME
from appledial.store.schemas import VERSION
from appledial.table.table import Table
from appledial_firmware import protocol
from tests.support.cable import Cable
from tests.support.clients import host_client
from tests.support.processes import Server, appledial, eventually
from tests.support.random_play import KINDS, next_move, random_header
from tests.support.remote import begin

LOG = f"{FILE_NAME}-wal"
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")


@contextmanager
def game_on_the_dial(folder, *wrapper):
    """Apple Dearie in a real process, with Ana about to pick."""
    with closing(Cable()) as dial:
        program = (*wrapper, sys.executable, "-m", "appledial")
        server = Server(folder, "--dial", dial.name, program=program)
        with server.running():
            begin(server, "apple-dearie")
            dial.until(lambda prompt: prompt.who == "Ana")
            with host_client(server) as host:
                yield server, host, dial
    assert server.errors() == ""


def system_calls(trace):
    """Each call as its text, the line where it began and the line where it returned."""
    begun, calls = {}, []
    for number, line in enumerate(trace.replace("\\", "").splitlines()):
        thread, text = line.split(maxsplit=1)
        if text.endswith("<unfinished ...>"):
            begun[thread] = (text, number)
        else:
            start, began = begun.pop(thread, ("", number))
            calls.append((start + text, began, number))
    return sorted(calls, key=lambda call: call[1])


def test_a_move_is_synced_before_any_page_or_the_dial_is_told(tmp_path, strace):
    trace = tmp_path / "trace"
    watched = "trace=pwrite64,fsync,fdatasync,write,sendto,sendmsg"
    # With -D the traced program is still our child, and so is what a kill ends.
    wrapper = (strace, "-Dfy", "--seccomp-bpf", "-s8192", "-e", watched, "-o", trace)
    with game_on_the_dial(tmp_path / "table", *wrapper) as (_, host, dial):
        for value in (0, 0, protocol.CW, 0, 0, 0):
            dial.answer(value)
        host.until(lambda view: view["table"]["game"]["bite"])
    eventually(lambda: "killed by SIGKILL" in trace.read_text())
    calls = system_calls(trace.read_text())

    def first(pattern, after=-1):
        found = [call for call in calls if call[1] > after and re.match(pattern, call[0])]
        assert found, f"no call like {pattern}"
        return found[0]

    results = {
        "pick": ('"phase":"roll"', '"name":"die"'),
        "roll": ('"roll":{', '"t":"direction"'),
        "spin": (None, '"t":"reel"'),
        "offer": ('"offered":"Ben"', '"who":"Ben"'),
        "eat": ('"bite":{', '"reveal":'),
    }
    for move, (on_page, on_dial) in results.items():
        _, _, written = first(rf'pwrite64\(\d+<.*-wal>.*"move":"{move}"')
        _, _, synced = first(r"f(data)?sync\(\d+<.*-wal>.* = 0$", after=written)
        assert first(rf"write\(\d+</dev/pts/.*{on_dial}")[1] > synced, move
        if on_page:
            assert first(rf"send\w+\(\d+<socket:.*{on_page}")[1] > synced, move


def test_a_kill_at_any_sync_of_the_first_start_leaves_a_folder_that_opens(tmp_path, strace):
    create = (
        "import sys, pathlib, appledial.store.database as d; d.Database(pathlib.Path(sys.argv[1]))"
    )
    for sync in range(1, 40):
        folder = tmp_path / str(sync)
        kill = f"inject=fsync,fdatasync:signal=KILL:when={sync}"
        command = [strace, "-qo", os.devnull, "-e", kill, sys.executable, "-c", create, folder]
        finished = subprocess.run(command, timeout=60).returncode == 0
        assert opened(folder) is None
        if finished:
            break
    assert finished and sync > 1


def opened(folder):
    """The game that a start would resume."""
    with closing(Database(folder)) as database:
        return Table(database, Random(0)).game


def files(folder):
    return {
        name: (folder / name).read_bytes() for name in (FILE_NAME, LOG) if (folder / name).exists()
    }


def lay_out(folder, contents):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, data in contents.items():
        (folder / name).write_bytes(data)
    return folder


def played(folder, kind, moves):
    """The files as a power cut would leave them, and the game and log's size after each move."""
    rng = Random(kind)
    with closing(Database(folder)) as database:
        table = Table(database, rng)
        table.start(random_header(rng, kind))
        shown = [(table.game, (folder / LOG).stat().st_size)]
        while table.playing and len(shown) < moves:
            table.play(next_move(table.game.state, rng))
            shown.append((table.game, (folder / LOG).stat().st_size))
        return files(folder), shown


@pytest.mark.parametrize("kind", KINDS)
def test_a_log_cut_off_anywhere_opens_to_the_last_whole_move(tmp_path, kind):
    whole, shown = played(tmp_path / "played", kind, 8)
    rng, log = Random(1), whole[LOG]
    edges = [size + nudge for _, size in shown for nudge in (-1, 0)]
    for cut in (0, 31, 32, *edges, *rng.sample(range(len(log)), 10)):
        # A torn write leaves a short file, or one of full length that ends in rubbish.
        rubbish = bytes(byte ^ 0xFF for byte in log[cut : cut + rng.choice((0, 5_000))])
        folder = lay_out(tmp_path / "cut", whole | {LOG: log[:cut] + rubbish})
        kept = [game for game, size in shown if size <= cut]
        assert opened(folder) == (kept[-1] if kept else None), cut


@linux_only
def test_a_full_disk_refuses_the_move_says_so_and_play_goes_on_when_there_is_room(tmp_path):
    import resource

    with game_on_the_dial(tmp_path / "table") as (server, host, dial):
        dial.answer(0)
        before = server.table()["game"]
        roomy = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        full = (server.data / LOG).stat().st_size + 100
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (full, roomy[1]))

        refused = dial.answer(0)
        assert re.match("Not saved: the disk is full.*Make room", refused.note)
        assert isinstance(refused, protocol.Show), "the roll was shown"
        assert (server.table()["announcement"] or {}).get("text") == refused.note
        assert host.ask("add-player", name="Dee")["error"] == refused.note
        assert server.table()["game"] == before

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
        (roll,) = dial.answer(0).picture.values
        assert server.table()["announcement"] is None
    game = opened(tmp_path / "table")
    assert len(game.moves) == 2 and game.moves[-1].value == roll


def with_sql(sql, closed=True):
    def harm(folder):
        with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as connection:
            connection.executescript(sql)
            as_if_killed = files(folder)
        return files(folder) if closed else as_if_killed

    return harm


def with_bytes(change):
    return lambda folder: {FILE_NAME: change((folder / FILE_NAME).read_bytes())}


DAMAGED, NEWER = "cannot be read at all.*restore.*move it aside", "newer.*Upgrade"
HARMS = {
    "text": (with_bytes(lambda data: b"my shopping list\n"), DAMAGED),
    "one byte": (with_bytes(lambda data: b"x"), DAMAGED),
    "cut in its header": (with_bytes(lambda data: data[:60]), DAMAGED),
    "no header": (with_bytes(lambda data: bytes(100) + data[100:]), DAMAGED),
    "only a header": (with_bytes(lambda data: data[:4096].ljust(len(data), b"\0")), DAMAGED),
    "emptied beside its log": (
        lambda folder: with_sql("DELETE FROM packs", closed=False)(folder) | {FILE_NAME: b""},
        DAMAGED,
    ),
    "another program's": (with_sql("PRAGMA application_id = 7"), DAMAGED),
    "another program's, of a high version": (
        with_sql("PRAGMA application_id = 0; PRAGMA user_version = 40"),
        DAMAGED,
    ),
    "newer": (with_sql(f"PRAGMA user_version = {VERSION + 1}"), NEWER),
    "newer in the log": (with_sql(f"PRAGMA user_version = {VERSION + 1}", closed=False), NEWER),
}


@pytest.mark.parametrize("name", HARMS)
def test_a_file_that_cannot_be_used_is_explained_and_left_as_it_is(tmp_path, name):
    harm, advice = HARMS[name]
    played(tmp_path / "played", "dearie", 6)
    harmed = harm(tmp_path / "played")
    folder = lay_out(tmp_path / "harmed", harmed)
    with pytest.raises(Refused, match=advice):
        opened(folder)
    assert {name: data for name, data in files(folder).items() if data or name in harmed} == harmed


def test_a_second_copy_refuses_to_start_until_the_first_is_dead(serve):
    server = serve("--no-dial")
    before = files(server.data)
    second = appledial("play", "--no-dial", "--no-browser", "--port", 0, "--data", server.data)
    assert second.returncode == 1 and "Traceback" not in second.stderr
    assert f"already running on {server.data}" in second.stderr
    assert files(server.data) == before and server.table()["game"] is None
    server.kill()
    assert opened(server.data) is None


def test_another_programs_lock_is_not_waited_out_and_play_goes_on_after_it(evening):
    night = evening(dial=False).start()
    assert night.database.run("PRAGMA busy_timeout") == [(100,)]
    with closing(sqlite3.connect(night.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refused, match=r"another program has the database open. Close it"):
            night.host("stop")
    night.host("stop")


def test_a_write_that_sqlite_forbids_is_not_blamed_on_a_full_disk(evening):
    night = evening(dial=False)
    night.database.run("PRAGMA query_only = ON")
    with pytest.raises(Refused, match=r"may not write to its data folder. Mend the permissions"):
        night.host("add-player")


OPEN_AS_A_USER = """
import os, pathlib, sys
from appledial.errors import why_refused
from appledial.store.database import Database
if os.getuid() == 0:  # Root may write to anything.
    os.setuid(65534)
print(why_refused(Database, pathlib.Path(sys.argv[1])))
"""


@linux_only
def test_a_read_only_database_is_named_and_no_read_only_log_is_left_beside_it():
    with TemporaryDirectory() as name:  # Any account can reach this one.
        folder = Path(name)
        folder.chmod(0o777)

        def start():
            return subprocess.check_output(
                [sys.executable, "-c", OPEN_AS_A_USER, folder], text=True
            )

        assert start() == "\n"
        before = set(folder.iterdir())
        (folder / FILE_NAME).chmod(0o400)
        assert f"may not write to {folder / FILE_NAME}" in start()
        assert set(folder.iterdir()) == before
        (folder / FILE_NAME).chmod(0o600)
        assert start() == "\n"
