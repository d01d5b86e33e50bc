"""`appledial backup` and `restore`, and the backups that a table keeps by itself."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from click.testing import CliRunner

from appledial.cli import main
from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.store import backup_files, recent_backups
from appledial.store.database import FILE_NAME, VERSION, Database
from appledial.table.table import Table
from tests.support.finished_games import poisoning, store

NOON = datetime(2026, 12, 27, 12)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def rows(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        return sorted(connection.iterdump())


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def night(evening):
    """A running table with a history, a pack and a game in progress."""
    night = evening(dial=False)
    store(night.database, [poisoning()] * 2)
    night.table.add_packs("ours.txt", (Pack("Ours", (BrownCard("Why ____?", 1),), ("wasps",)),))
    night.start("rotten-apples", phones=True).play_on(until=lambda: night.state.rounds)
    return night


@pytest.fixture
def backup(night, tmp_path):
    assert run("backup", tmp_path / "saved", "--data", night.table.folder).exit_code == 0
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
    assert rows(other) == rows(night.table.folder) and rows(other / "replaced-1") == before
    with closing(Database(other)) as database:
        assert Table(database, Random()).game == night.table.game
    assert {path.stat().st_mode & 0o77 for path in (backup, other / FILE_NAME)} == {0}
    assert not list(backup.parent.rglob(".draft*"))


def test_a_killed_tables_log_goes_aside_with_its_file(night, backup, tmp_path):
    killed = tmp_path / "killed"
    killed.mkdir()
    night.host("stop")
    for path in night.table.folder.glob(f"{FILE_NAME}*"):
        (killed / path.name).write_bytes(path.read_bytes())
    assert run("restore", backup, "--data", killed).exit_code == 0
    assert rows(killed / "replaced-1") == rows(night.table.folder) != rows(killed)


def test_backup_replaces_nothing_and_names_each_fault(night, backup, tmp_path):
    before, folder = backup.read_bytes(), night.table.folder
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


def test_a_table_that_could_not_be_restored_is_not_backed_up(night, tmp_path):
    night.database.run("UPDATE moves SET move = x'ff00'")
    result = run("backup", tmp_path / "new", "--data", night.table.folder)
    assert "is damaged" in result.stderr and not (tmp_path / "new").exists()


def test_restore_is_refused_while_the_table_runs(night, backup):
    result = run("restore", backup, "--data", night.table.folder)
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


def past_the_limit(backup):
    with backup.open("r+b") as file:
        file.truncate(backup_files.MAX_BYTES + 1)


NOT_WHOLE, DAMAGED = "is not a whole backup", "is damaged, or is not appledial's"
HARMS = [
    (lambda backup: backup.unlink(), "No such file"),
    (rewritten(lambda data: b""), NOT_WHOLE),
    (rewritten(lambda data: data[:-1]), NOT_WHOLE),
    (rewritten(lambda data: data.replace(b"\n", b"\r\n")), NOT_WHOLE),
    (rewritten(lambda data: data.replace(FILE_NAME.encode(), b"shopping-list.txt")), NOT_WHOLE),
    (unpacked, NOT_WHOLE),
    (past_the_limit, "the limit is 1024 MB"),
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
    good, whole, rng = backup.read_bytes(), rows(night.table.folder), Random(1)
    places = [*range(48), *rng.sample(range(len(good)), 20), *range(len(good) - 85, len(good))]
    for at in places:
        backup.write_bytes(good[:at] + bytes([good[at] ^ 1 << rng.randrange(8)]) + good[at + 1 :])
        with backup_files.drafts(other) as draft:
            try:
                backup_files.unpack(backup, "it", draft, lambda copy: None)
            except Refused:
                continue
            assert rows(draft) == whole


def test_the_last_few_are_kept_in_the_order_made_whatever_the_clock_says(night):
    backups = night.table.backups
    backups.add(NOON.replace(day=30), replaced=True)
    for day in range(28, 21, -1):
        backups.add(NOON.replace(day=day))
    assert [(backup.when, backup.holds, backup.replaced) for backup in backups.listing()] == [
        (f"2026-12-{day} 12:00", "2 games", day == 30)
        for day in (*range(22, 22 + recent_backups.KEPT), 30)
    ]


def test_one_is_wanted_when_a_game_ends_and_at_a_start_only_if_there_is_none(evening):
    night = evening(dial=False).start()
    assert not night.table.backups.wanted
    night.host("stop")
    assert night.table.backups.wanted
    night.restart()
    assert night.table.backups.wanted
    night.table.backups.add(NOON)
    night.restart()
    assert not night.table.backups.wanted


@pytest.mark.parametrize("erase", [("anonymise", {"name": "Xia"}), ("delete-game", {"game": 1})])
def test_what_is_erased_leaves_the_backups_too_but_only_once_there_is_a_new_one(evening, erase):
    night = evening(dial=False)
    store(night.database, [poisoning(("Xia", "Yan", "Zed"))])
    backups = night.table.backups

    def remembered():
        files = (ZipFile(backups.path(backup.file)) for backup in backups.listing())
        return [b"Xia" in file.read(FILE_NAME) for file in files]

    backups.add(NOON)
    night.host(erase[0], **erase[1])
    night.database.run("ALTER TABLE packs RENAME TO lost")
    with pytest.raises(Refused, match="damaged"):
        backups.add(NOON)
    assert remembered() == [True]
    night.database.run("ALTER TABLE lost RENAME TO packs")
    night.restart()
    assert night.table.backups.wanted
    for kept in ([False], [False, False]):
        night.table.backups.add(NOON)
        assert remembered() == kept
