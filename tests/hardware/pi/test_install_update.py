"""Changing a dial that is set up: it ends wholly new, or wholly as it was."""

import copy
import io
import shutil
import sys
import threading
from contextlib import redirect_stdout
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import dropwhile

import pytest

from hardware.pi.installer.system import http_status
from tests.support.scratch_pi import CONFIG, GAMES, SETTINGS, UNITS, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the installer needs POSIX files")

HOTSPOT = "standalone --hotspot --country GB"
SERVICES = ("appledial", "appledial-firmware")
SET_ASIDE = "/var/lib/appledial-failed-update/"


def dial(folder, setup=HOTSPOT, program="one"):
    pi = ScratchPi(folder)
    pi.publish(program)
    assert pi.install(*setup.split()) == 0
    pi.write(GAMES, "an evening")
    pi.write(SETTINGS, "format = 1")
    pi.boot()
    return pi


def give_other_files(pi):
    """So that an update must also rewrite both units and add a file, as a new release's may."""
    for name in SERVICES:
        unit = f"{UNITS}/{name}.service"
        pi.write(unit, pi.read(unit).replace("Type=notify", "Type=exec"))
    pi.path("/etc/NetworkManager/conf.d/appledial.conf").unlink()


@pytest.fixture
def pi(tmp_path):
    pi = dial(tmp_path)
    give_other_files(pi)
    return pi


def in_use(pi):
    return {name: text for name, text in pi.files().items() if not name.startswith(SET_ASIDE)}


def test_an_update_runs_at_once_and_leaves_one_version_on_the_card(pi, tmp_path, capsys):
    fresh = dial(tmp_path / "fresh", program="two")
    wifi = pi.read("/etc/appledial/hotspot.env")
    pi.publish("two")
    capsys.readouterr()
    assert pi.install("update") == 0
    assert pi.running == dict.fromkeys(SERVICES, "two")
    assert "reboot" not in capsys.readouterr().out
    assert pi.files().keys() == fresh.files().keys()
    assert (pi.read(GAMES), pi.read("/etc/appledial/hotspot.env")) == ("an evening", wifi)


@pytest.mark.parametrize("setup", ["tethered", "uart", "standalone", HOTSPOT])
def test_update_keeps_the_mode_and_leaves_a_dial_that_has_it_playing(tmp_path, setup, capsys):
    pi = dial(tmp_path, setup)
    before, pi.commands = pi.state(), []
    assert pi.install("update") == 0
    assert f"Already up to date: {setup.split()[0]}" in capsys.readouterr().out
    assert pi.state() == before
    assert not [command for command in pi.commands if "stop" in command]


def test_update_needs_a_dial(tmp_path, capsys):
    assert ScratchPi(tmp_path).install("update") == 1
    assert "Give a mode" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("exits", "a service failed"), ("crashes", "did not stay up"), ("mute", "did not answer")],
)
def test_a_version_that_does_not_come_up_is_taken_back_with_what_it_did(pi, capsys, fault, cause):
    before = pi.files()
    pi.publish(f"two migrates and {fault}")
    assert pi.install("update") == 1
    said = capsys.readouterr().err
    assert all(words in said for words in ("Traceback", cause, "as they were, and is running"))
    assert in_use(pi) == before
    assert pi.running == dict.fromkeys(SERVICES, "one")
    assert pi.read(SET_ASIDE + "appledial/appledial.sqlite3") == "migrated"
    pi.publish("three")
    assert pi.install("update") == 0
    assert in_use(pi) == pi.files()


@pytest.mark.parametrize(("old", "new"), [("uart", "standalone"), (HOTSPOT, "uart")])
def test_a_new_mode_is_taken_back_with_its_version(tmp_path, old, new):
    pi = dial(tmp_path, old)
    before, running = pi.files(), dict(pi.running)
    pi.publish("two crashes")
    assert pi.install(new) == 1
    assert (in_use(pi), pi.running) == (before, running)


def test_a_new_mode_asks_for_a_reboot_if_the_boot_files_changed(tmp_path, capsys):
    pi = dial(tmp_path, "standalone")
    capsys.readouterr()
    assert pi.install("tethered") == 0
    assert "sudo reboot" in capsys.readouterr().out
    assert "dwc2" in pi.read(CONFIG).split("# appledial")[1]
    assert pi.running.keys() == {"appledial-firmware"}


def test_a_table_that_was_already_down_gets_a_version_that_runs_but_no_other(tmp_path, capsys):
    pi = dial(tmp_path, program="one needs")
    pi.write(GAMES, "damaged")
    pi.boot()
    pi.publish("two exits")
    assert pi.install("update") == 1
    assert "not up either" in capsys.readouterr().err
    assert pi.running == {"appledial-firmware": "one needs"}
    pi.publish("three")
    assert pi.install("update") == 1
    assert "Nor did the old one's" in capsys.readouterr().err
    assert (pi.running, pi.read(GAMES)) == (dict.fromkeys(SERVICES, "three"), "damaged")


def test_a_dial_that_was_only_stopped_is_not_taken_for_down(pi):
    pi.running = {}
    pi.publish("two mute")
    assert pi.install("update") == 1
    assert pi.running == dict.fromkeys(SERVICES, "one")


def test_a_card_with_no_room_for_the_copy_keeps_its_dial_running(pi, tmp_path, capsys):
    pi.publish("two")
    before, pi.commands = pi.files(), []
    rehearsal = clone(pi, tmp_path / "rehearsal")
    rehearsal.install("update")
    pi.fail_at = [command[0] for command in rehearsal.commands].index("cp") + 1
    assert pi.install("update") == 1
    assert "Make room" in capsys.readouterr().err
    assert (pi.files(), pi.running) == (before, dict.fromkeys(SERVICES, "one"))


def clone(pi, root):
    other = copy.deepcopy(pi)
    other.root = shutil.copytree(pi.root, root, symlinks=True)
    return other


class PowerCuts(io.StringIO):
    """The installer announces each change before it makes it. Keeps each card that it leaves."""

    def __init__(self, pi, folder):
        super().__init__()
        self.pi, self.folder, self.cards, self.last = pi, folder, [], None

    def flush(self):
        if (files := self.pi.files()) != self.last:
            self.cards.append(clone(self.pi, self.folder / str(len(self.cards))))
            self.last = files


@pytest.mark.parametrize("program", ["two migrates", "two migrates and crashes"])
def test_a_power_cut_at_any_step_boots_a_whole_dial_and_the_next_run_mends(tmp_path, program):
    pi = dial(tmp_path)
    give_other_files(pi)
    pi.publish(program)
    with redirect_stdout(PowerCuts(pi, tmp_path)) as cuts:
        pi.install("update")
    cards, booted = cuts.cards, set()
    if "crashes" in program:  # Until the new version has run, the steps are the other case's.
        killed, *cards = dropwhile(lambda card: card.read(GAMES) != "migrated", cards)
        killed.install("update")  # With no boot between.
        assert (in_use(killed), killed.running) == (in_use(pi), pi.running)
    for card in cards:
        card.boot()
        notify = ["Type=notify" in card.read(f"{UNITS}/{name}.service") for name in SERVICES]
        booted.add((*card.running.values(), *notify, card.read(GAMES), card.read(SETTINGS)))
        card.install("update")
        assert (in_use(card), card.running) == (in_use(pi), pi.running)
    old = ("one", "one", False, False, "an evening", "format = 1")
    new = (program, program, True, True, "migrated", "migrated")
    assert booted == ({old} if "crashes" in program else {old, new})
    assert len(cards) > 10


def test_a_table_is_asked_directly_and_may_say_nothing():
    class Table(BaseHTTPRequestHandler):
        def do_GET(self):
            if self.path != "/nothing":
                self.send_response(int(self.path[1:]))
                self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Table) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        port = server.server_port
        statuses = [http_status(port, path) for path in ("/200", "/503", "/nothing")]
        server.shutdown()
    assert statuses == [200, 503, None]
