"""A kill at any step of a change to the data folder loses nothing."""

import shutil
from contextlib import closing

import pytest

from appledial.store import backup_files
from appledial.store.database import Database
from appledial.store.folder import FILE_NAME
from appledial.upkeep import restoring
from tests.support.evening import Evening
from tests.support.finished_games import poisoning, store
from tests.support.stored import (
    NOON,
    RELEASED,
    holding,
    killed_at_each_step,
    opened,
    records_in,
    run_sql,
)

OPENING = "import sys, pathlib; folder = pathlib.Path(sys.argv[1])\n"


@pytest.fixture
def folder(tmp_path):
    """As a killed table leaves it: one game in the file and in a backup, and two in the log."""
    with closing(Evening(tmp_path / "running", dial=False)) as night:
        store(night.database, [poisoning(("Wilhelmina", "Ben", "Cy"))])
        night.table.backups.add(NOON)
        night.database.empty_log()
        store(night.database, [poisoning()] * 2)
        return shutil.copytree(night.table.database.folder, tmp_path / "table")


def test_a_backup_is_whole_or_has_no_name(folder, strace, tmp_path):
    script = "from appledial.store.backup_files import write; write(folder, folder / 'mine')"
    for killed in killed_at_each_step(strace, folder, OPENING + script):
        if (killed / "mine").exists():
            restoring.restore(killed / "mine", killed)
        assert len(records_in(killed)) == 3


def test_a_restore_is_done_or_not_and_the_old_database_keeps_its_log(folder, strace):
    script = "from appledial.upkeep.restoring import restore\n"
    script += "restore(next(folder.glob('backups/*.backup')), folder)"
    outcomes = set()
    for killed in killed_at_each_step(strace, folder, OPENING + script):
        backup_files.write(killed, killed / "mine")  # With no table started first.
        restoring.restore(killed / "mine", killed / "elsewhere")
        assert records_in(killed / "elsewhere") == records_in(killed)
        games = len(records_in(killed))
        outcomes.add((games, *(len(records_in(old)) for old in killed.glob("replaced-*"))))
        assert not list(killed.glob(".draft*"))
    assert outcomes == {(3,), (1, 3)}


def test_an_upgrade_is_taken_up_again_and_the_old_format_is_kept(strace, tmp_path):
    (folder := tmp_path / "table").mkdir()
    shutil.copy(RELEASED[0] / FILE_NAME, folder)
    script = "from appledial.store.database import Database; Database(folder)"
    for killed in killed_at_each_step(strace, folder, OPENING + script):
        assert len(records_in(killed)) == 4
        (old,) = killed.glob(f"replaced-*/{FILE_NAME}")
        assert old.read_bytes() == (RELEASED[0] / FILE_NAME).read_bytes()


def test_a_repair_is_taken_up_again(folder, strace):
    run_sql(folder, "DELETE FROM moves WHERE game = 2")
    script = "from appledial.store.database import Database; Database(folder).repair()"
    for killed in killed_at_each_step(strace, folder, OPENING + script):
        table = opened(killed)
        with closing(table.database):
            table.database.repair()
            assert table.settings.losses.games == (2,) and len(table.history.games()) == 2
        assert len(list(killed.glob(f"replaced-*/{FILE_NAME}"))) == 1


FORGET = """
from random import Random
from appledial.store.database import Database
from appledial.players.claims import Claims
from appledial.table.table import Table
from appledial.upkeep.anonymiser import Anonymiser
table = Table(Database(folder), Random())
anonymiser = Anonymiser(table, Claims(table))
anonymiser.anonymise("Wilhelmina")
anonymiser.progress.finish_request(*anonymiser.rewrite_copies(["Wilhelmina"]))
"""


def test_making_someone_anonymous_is_finished_at_the_next_start(folder, strace):
    shutil.copytree(folder, folder / "replaced-1", ignore=shutil.ignore_patterns("backups"))
    outcomes = set()
    for killed in killed_at_each_step(strace, folder, OPENING + FORGET):
        with closing(Evening(killed, dial=False)) as night:
            night.room.anonymiser.resume()
            night.finish_forgetting()
            untouched = bool(night.table.history.game_ids_with("Wilhelmina"))
            outcomes.add((untouched, bool(holding(killed, "Wilhelmina"))))
        restoring.restore(next(killed.glob("backups/*.backup")), killed / "elsewhere")
        kept = (killed, killed / "replaced-1", killed / "elsewhere")
        assert [len(records_in(each)) for each in kept] == [3, 3, 1]
    assert outcomes == {(True, True), (False, False)}


def test_a_first_start_leaves_a_folder_that_opens(strace, tmp_path):
    (folder := tmp_path / "table").mkdir()
    script = "from appledial.store.database import Database; Database(folder)"
    for killed in killed_at_each_step(strace, folder, OPENING + script):
        Database(killed).close()
        assert not list(killed.glob("replac*"))
