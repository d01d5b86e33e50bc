"""A standalone dial whose table cannot start."""

import socket
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from appledial.store.folder import FILE_NAME, lock
from appledial.store.recent_backups import RecentBackups
from appledial.store.schemas import VERSION
from tests.support.evening import labels
from tests.support.rescues import Rescued, with_two_backups
from tests.support.stored import no_file_past


@pytest.fixture
def folder(tmp_path):
    return with_two_backups(tmp_path / "table")


@pytest.fixture
def rescued(folder, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    made = []
    yield lambda port=0: made.append(Rescued(folder, port)) or made[-1]
    for each in made:
        each.dial.close()


def test_a_damaged_database_gives_way_to_a_backup_and_is_kept(folder, rescued):
    (folder / FILE_NAME).write_bytes(b"torn")
    newest = max((folder / "backups").iterdir())
    newest.write_bytes(newest.read_bytes()[:-9])
    dial = rescued()
    assert "Games damaged" in dial.text() and "Restore a backup" in dial.text()
    dial.press()
    dial.press()
    assert dial.games is None and "Games damaged" in dial.text()
    dial.choose("Restore backup", "Restore 2 games")
    assert "not a whole backup" in dial.text() and (folder / FILE_NAME).read_bytes() == b"torn"
    dial.choose("Restore backup", "Restore 1 game")
    assert dial.games == 1 and (folder / "replaced-1" / FILE_NAME).read_bytes() == b"torn"


def test_with_no_backup_it_starts_afresh_but_only_when_told_twice(folder, rescued):
    (folder / FILE_NAME).write_bytes(b"torn")
    (folder / "backups").rename(folder.parent / "gone")
    dial = rescued()
    assert "There is no backup" in dial.text()
    assert labels(dial.dial) == ["Start afresh", "Play unsaved", "Try again", "Shut down"]
    dial.choose("Try again")
    assert "It still cannot start." in dial.text()
    dial.choose("Start afresh", "No, go back")
    assert dial.games is None
    dial.choose("Start afresh", "Yes")
    assert dial.games == 0 and (folder / "replaced-1" / FILE_NAME).read_bytes() == b"torn"


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_database_that_has_gone_is_missed_if_it_had_backups(folder, rescued, harm):
    harm(folder / FILE_NAME)
    dial = rescued()
    assert "Games damaged" in dial.text()
    dial.choose("Start afresh", "Yes")
    assert dial.games == 0 and [b.before_damage for b in RecentBackups(folder).listing()] == [
        True,
        False,
    ]


def test_backups_are_offered_up_only_if_the_card_really_is_full(folder, rescued, monkeypatch):
    with no_file_past(4096):
        dial = rescued()
    assert "SD card" in dial.text() and "Delete backups" not in labels(dial.dial)
    monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
    dial.wait(1)
    dial.choose("Delete backups", "Yes")
    assert not list((folder / "backups").iterdir())


def test_a_data_folder_that_cannot_be_opened_is_named(folder, rescued):
    folder.rename(folder.with_name("gone"))
    folder.touch()
    assert "SD card read-only" in rescued().text()


def test_a_newer_database_is_left_alone_while_the_evening_is_played_unsaved(folder, rescued):
    with closing(sqlite3.connect(folder / FILE_NAME)) as connection:
        connection.execute(f"PRAGMA user_version = {VERSION + 1}")
    before, dial = (folder / FILE_NAME).read_bytes(), rescued()
    assert "Games too new" in dial.text() and "Update this dial" in dial.text()
    dial.choose("Play unsaved", "Yes")
    assert dial.games == 0 and dial.rescue.working_site.temporary
    assert (folder / FILE_NAME).read_bytes() == before


def test_what_may_pass_is_tried_again_unasked_and_its_cause_kept_up_to_date(folder, rescued):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with lock(folder):
            dial = rescued(port)
            assert "Games in use" in dial.text()
        dial.wait(6)
        assert f"Another program has port {port}" in dial.text()
        shown = dial.dial.prompt.id
        dial.wait(12)
        assert dial.dial.prompt.id == shown
    dial.wait(6)
    assert dial.games == 2 and dial.rescue.working_site.port == port


def test_another_port_can_be_used(rescued):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        dial = rescued(taken.getsockname()[1])
        dial.choose("Use another port")
    assert dial.games == 2 and dial.rescue.working_site.port == 0


def test_it_shuts_down_once(folder, rescued):
    (folder / FILE_NAME).write_bytes(b"torn")
    dial = rescued()
    dial.choose("Shut down", "Yes")
    assert dial.dial.prompt.power_off
    dial.dial.unplug()
    dial.wait(5)
    dial.dial.restart()
    dial.dial.plug()
    assert "Games damaged" in dial.text()
