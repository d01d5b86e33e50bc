"""`appledial backup` and `restore`, and the backups that a table keeps by itself."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

from appledial.cli import main
from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.shelf.packs import add_packs
from appledial.store import backup_files, recent_backups
from appledial.store.database import Database
from appledial.store.folder import FILE_NAME, draft_folder
from appledial.store.schemas import VERSION
from appledial.table.table import Table
from tests.support.finished_games import poisoning, store
from tests.support.stored import NOON, records_in, rows


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def night(evening):
    """A running table with a history, a pack and a game in progress."""
    night = evening(dial=False)
    store(night.database, [poisoning()] * 2)
    add_packs(night.table, "ours.txt", (Pack("Ours", (BrownCard("Why ____?", 1),), ("wasps",)),))
    night.start("rotten-apples", phones=True).play_on(until=lambda: night.state.rounds)
    return night


@pytest.fixture
def backup(night, tmp_path):
    assert run("backup", tmp_path / "saved", "--data", night.table.database.folder).exit_code == 0
    return tmp_path / "saved"


@pytest.fixture
def other(tmp_path):
    """A stopped table with one game."""
    with closing(Database(tmp_path / "other")) as database:
        store(database, [poisoning(("Xia", "Yan", "Zed"))])
    return tmp_path / "other"


def test_a_backup_of_a_running_table_restores_all_of_it_and_keeps_what_was_there(
    night, backup, other
):
    before = rows(other)
    for kept_in in ("replaced-1", "replaced-2"):
        assert str(other / kept_in) in run("restore", backup, "--data", other).stdout
    assert rows(other) == rows(night.table.database.folder) and rows(other / "replaced-1") == before
    with closing(Database(other)) as database:
        assert Table(database, Random()).game == night.table.game
    assert {path.stat().st_mode & 0o77 for path in (backup, other / FILE_NAME)} == {0}
    assert not list(backup.parent.rglob(".draft*"))


def test_a_killed_tables_log_goes_aside_with_its_file(night, backup, tmp_path):
    killed = tmp_path / "killed"
    killed.mkdir()
    night.host("stop")
    for path in night.table.database.folder.glob(f"{FILE_NAME}*"):
        (killed / path.name).write_bytes(path.read_bytes())
    assert run("restore", backup, "--data", killed).exit_code == 0
    assert rows(killed / "replaced-1") == rows(night.table.database.folder) != rows(killed)


def test_backup_replaces_nothing_and_names_each_fault(night, backup, tmp_path):
    before, folder = backup.read_bytes(), night.table.database.folder
    for file, data, cause in (
        (backup, folder, "never replaces a file"),
        (tmp_path / "nowhere/saved", folder, "Cannot write in"),
        (tmp_path / "new", tmp_path / "nowhere", "No table keeps its games"),
    ):
        result = run("backup", file, "--data", data)
        assert result.exit_code == 1 and cause in result.stderr
    assert backup.read_bytes() == before and not (tmp_path / "new").exists()


BACK_UP_AS_A_USER = """
import os, pathlib, sys
from appledial.store import backup_files
if os.getuid() == 0:  # Root may write to anything.
    os.setuid(65534)
backup_files.write(*map(pathlib.Path, sys.argv[1:]))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")
def test_a_read_only_card_is_backed_up_to_a_folder_whose_name_is_not_unicode(other):
    with TemporaryDirectory() as name:  # Any account can reach this one.
        card, stick = shutil.copytree(other, Path(name, "card")), Path(name, "caf\udce9")
        stick.mkdir()
        for path, mode in ((card.parent, 0o755), (stick, 0o777), (card / FILE_NAME, 0o444)):
            path.chmod(mode)
        card.chmod(0o555)
        subprocess.run([sys.executable, "-c", BACK_UP_AS_A_USER, card, stick / "b"], check=True)
        assert run("restore", stick / "b", "--data", other).exit_code == 0
    assert set(rows(other)) >= set(rows(other / "replaced-1"))


def test_a_damaged_table_is_backed_up_as_far_as_it_can_be_read_and_is_left_alone(night, tmp_path):
    night.database.run("UPDATE moves SET move = x'ff00' WHERE game = 1")
    result = run("backup", tmp_path / "new", "--data", night.table.database.folder)
    assert result.exit_code == 0 and "Game 1 was lost." in result.stderr
    assert run("restore", tmp_path / "new", "--data", tmp_path / "other").exit_code == 0
    assert records_in(tmp_path / "other").keys() == {2, 3}
    assert len(night.table.history.games()) == 2


def test_restore_is_refused_while_the_table_runs(night, backup):
    result = run("restore", backup, "--data", night.table.database.folder)
    assert result.exit_code == 1 and "already running" in result.stderr


def repacked(sql="", change=lambda data: data):
    def harm(backup):
        with ZipFile(backup) as packed:
            copy = backup.parent / "copy"
            copy.write_bytes(packed.read(FILE_NAME))
        with closing(sqlite3.connect(copy)) as connection:
            connection.executescript(sql)
        with ZipFile(backup, "w", ZIP_DEFLATED) as packed:
            packed.writestr(FILE_NAME, change(copy.read_bytes()))

    return harm


def rewritten(change):
    return lambda backup: backup.write_bytes(change(backup.read_bytes()))


def unpacked(backup):
    with ZipFile(backup) as packed:
        database = packed.read(FILE_NAME)
    backup.write_bytes(database)


NOT_WHOLE, DAMAGED = "is not a whole backup", "is damaged, or is not appledial's"
HARMS = [
    (lambda backup: backup.unlink(), "No such file"),
    (rewritten(lambda data: b""), NOT_WHOLE),
    (rewritten(lambda data: data[:-1]), NOT_WHOLE),
    (rewritten(lambda data: data.replace(b"\n", b"\r\n")), NOT_WHOLE),
    (rewritten(lambda data: data.replace(FILE_NAME.encode(), b"shopping-list.txt")), NOT_WHOLE),
    (unpacked, NOT_WHOLE),
    (repacked(change=lambda data: b""), DAMAGED),
    (repacked(change=lambda data: data[:-4096]), DAMAGED),
    (repacked("DROP TABLE tallies"), DAMAGED),
    (repacked("DELETE FROM moves WHERE number = 0"), DAMAGED),
    (repacked("PRAGMA application_id = 7"), DAMAGED),
    (repacked(f"PRAGMA user_version = {VERSION + 1}"), "comes from a newer appledial"),
]


def test_a_bad_or_newer_backup_is_refused_and_nothing_changes(backup, other):
    good, before = backup.read_bytes(), contents(other)
    for number, (harm, cause) in enumerate(HARMS):
        backup.write_bytes(good)
        harm(backup)
        result = run("restore", backup, "--data", other)
        assert result.exit_code == 1 and cause in result.stderr, (number, result.output)
        assert contents(other) == before


def test_a_changed_byte_anywhere_is_refused_or_changes_nothing(night, backup, other):
    good, whole, rng = backup.read_bytes(), rows(night.table.database.folder), Random(1)
    places = [*range(48), *rng.sample(range(len(good)), 20), *range(len(good) - 85, len(good))]
    for at in places:
        backup.write_bytes(good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :])
        with draft_folder(other) as draft:
            try:
                backup_files.unpack(backup, "it", draft)
            except Refused:
                continue
            assert rows(draft) == whole


def test_a_backup_that_would_not_fit_on_the_disk_is_refused(backup, other, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1_000))
    assert "of room on this disk" in run("restore", backup, "--data", other).stderr


def kept_after(night, moments):
    for day, hour in moments:
        night.table.backups.add(NOON.replace(day=day, hour=hour))
    return [(int(b.when[8:10]), int(b.when[11:13])) for b in night.table.backups.listing()][::-1]


def test_no_number_of_backups_tonight_pushes_out_those_of_earlier_evenings(evening):
    earlier = [(day, hour) for day in (6, 13, 20) for hour in (19, 20, 21)]
    assert kept_after(evening(dial=False), earlier + [(27, hour) for hour in range(10, 22)]) == [
        *((day, hour) for day in (6, 13, 20) for hour in (19, 21)),
        *((27, hour) for hour in (10, 17, 18, 19, 20, 21)),
    ]


def test_the_latest_days_are_kept_in_the_order_made_whatever_the_clock_says(evening):
    days = [(day, 12) for day in range(28, 20, -1)]
    assert kept_after(evening(dial=False), days) == days[-recent_backups.DAYS_KEPT :]


def test_what_a_restore_replaced_never_ages_out(evening):
    night = evening(dial=False)
    for day in range(1, 9):
        night.table.backups.add(NOON.replace(day=day), replaced=True)
    kept_after(night, [(day, 12) for day in range(10, 18)])
    assert sum(backup.replaced for backup in night.table.backups.listing()) == 8


def test_a_run_of_corrections_on_the_ending_screen_makes_one_backup(evening):
    night = evening(dial=False).start("rotten-apples")
    night.play_on()
    backups, loser = night.table.backups, min(night.state.players, key=lambda p: p.points).name
    backups.add(NOON)
    for second in range(5):
        night.host("correct", name=loser, points=1 + second % 2)
        assert not backups.is_due(second)
    assert backups.is_due(200)


def test_one_is_wanted_when_a_game_ends_and_at_a_start_only_if_there_is_none(evening):
    night = evening(dial=False).start()
    assert not night.table.backups.is_requested
    night.host("stop")
    assert night.table.backups.is_requested
    night.restart()
    assert night.table.backups.is_requested
    night.table.backups.add(NOON)
    night.restart()
    assert not night.table.backups.is_requested
