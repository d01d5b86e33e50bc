"""A standalone dial as real processes: its rescue, its watchdog and its Wi-Fi."""

import json
import os
import socket
import subprocess
import sys
from contextlib import closing

import pytest

from appledial.store.folder import FILE_NAME
from appledial_firmware import frames, protocol
from tests.support.cable import Cable
from tests.support.clients import fetch
from tests.support.page_words import plain
from tests.support.processes import Server, appledial, eventually
from tests.support.rescues import with_two_backups
from tests.support.stored import run_sql

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux")

# As NetworkManager answers, for the three commands that the table gives it.
NMCLI = """#!/bin/sh
on=$(cat "$0.on"); is() { [ "$on" = "$1" ] && echo yes || echo no; }
case "$*" in
*"UUID,TYPE,ACTIVE,NAME connection show") printf '%s\\n' 1:loopback:yes:lo \\
    "2:802-11-wireless:$(is 2):netplan-wlan0" "3:802-11-wireless:$(is 3):appledial-hotspot" \\
    "4:802-11-wireless:$(is 4):gran" ;;
*"ssid connection show uuid 2") echo 'Café: upstairs' ;;
*"ssid connection show uuid 3") echo appledial-abcd ;;
*"ssid connection show uuid 4") echo Gran ;;
*"connection up uuid 4") echo > "$0.on"; exit 4 ;;
*"connection up uuid "?) for last; do :; done; echo "$last" > "$0.on" ;;
*) exit 2 ;;
esac
"""


@pytest.fixture
def unit(tmp_path):
    """The table's service, yet to be started, and the dial's end of its link."""
    with closing(Cable()) as cable:
        flags = ("--lan", "--standalone", "--dial", cable.name)
        server = Server(with_two_backups(tmp_path / "table"), *flags)
        yield server, cable
        server.kill()
    assert "Traceback" not in server.errors()


def titled(cable, title):
    return cable.until(lambda prompt: plain(prompt.title) == title)


def choose(cable, *labels):
    for label in labels:
        cable.answer([plain(option.label) for option in cable.prompt.options].index(label))
    return cable.prompt


def menu(cable, *labels):
    id = cable.prompt.id
    cable.write(frames.encode(protocol.Hold(id)))
    cable.until(lambda prompt: prompt.id != id)
    return choose(cable, *labels)


def games(server):
    return len(json.loads(fetch(server, "/api/history").body)["games"])


def test_damage_at_the_start_or_later_is_mended_by_the_knob_and_systemd_is_kept_told(
    unit, monkeypatch
):
    server, cable = unit
    (server.data / FILE_NAME).write_bytes(b"torn")
    by_hand = appledial("play", "--no-browser", "--port", 0, "--data", server.data)
    assert by_hand.returncode == 1 and "is damaged" in by_hand.stderr

    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"\0appledial-{os.getpid()}")
        systemd.settimeout(30)
        monkeypatch.setenv("NOTIFY_SOCKET", f"@appledial-{os.getpid()}")
        monkeypatch.setenv("WATCHDOG_USEC", "1000000")
        server.launch()
        titled(cable, "Games damaged")
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
    choose(cable, "Restore backup", "Restore 1 game")
    assert games(server.wait_until_up()) == 1

    cable.until(lambda prompt: "Apple Dearie" in str(prompt))
    run_sql(server.data, "DELETE FROM moves")
    assert fetch(server, "/api/history/1").status == 400
    assert plain(titled(cable, "Damage repaired").caption) == "Game 1 was lost."
    assert "Game 1 was lost." in server.process.stdout.readline()
    cable.answer(0)
    assert server.table()["repair"] == "" and games(server) == 0

    eventually(lambda: list(server.data.glob("backups/*_0-games.backup")))
    tables = ("tallies", "settings", "packs", "cards")
    run_sql(server.data, "".join(f"DROP TABLE {table};" for table in tables) + "VACUUM")
    assert fetch(server, "/api/history").status == 400
    titled(cable, "Games damaged")
    choose(cable, "Restore backup", "Restore 2 games")
    assert games(server.wait_until_up()) == 2
    server.process.terminate()
    assert server.process.wait(30) == 0


# The link's thread starts another for each port that it opens, which the system can refuse.
OUT_OF_THREADS = """
import threading
from appledial.cli import main
start = threading.Thread.start
threading.Thread.start = lambda it: 1 / 0 if it.name == "link-writer" else start(it)
main()
"""


@pytest.mark.parametrize("database", [b"", b"torn"], ids=["playing", "in a rescue"])
def test_a_dead_link_thread_ends_the_table(tmp_path, database):
    (tmp_path / FILE_NAME).write_bytes(database)
    flags = ["--lan", "--standalone", "--no-browser", "--port", "0", "--data", tmp_path]
    with closing(Cable()) as cable:
        command = [sys.executable, "-c", OUT_OF_THREADS, "play", *flags, "--dial", cable.name]
        ended = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert ended.returncode == 1
    assert ended.stderr.endswith("Error: The link thread died of the ZeroDivisionError above.\n")


def test_a_full_card_is_named_and_play_starts_when_there_is_room(unit):
    import resource

    server, cable = unit
    roomy = resource.getrlimit(resource.RLIMIT_FSIZE)
    server.launch(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, roomy[1])))
    titled(cable, "SD card is full")
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, roomy)
    choose(cable, "Try again")
    assert games(server.wait_until_up()) == 2


def test_the_menu_switches_the_wifi_and_goes_back_if_it_cannot(unit, tmp_path, monkeypatch):
    server, cable = unit
    (tmp_path / "nmcli").write_text(NMCLI, "utf-8")
    (tmp_path / "nmcli").chmod(0o755)
    (on := tmp_path / "nmcli.on").write_text("2")
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("APPLEDIAL_WIFI_SSID", "appledial-abcd")
    monkeypatch.setenv("APPLEDIAL_WIFI_PASSWORD", "crabapple")
    server.start()
    eventually(lambda: server.table()["join_note"] == "")
    cable.until(lambda prompt: True)
    listed = [plain(option.label) for option in menu(cable, "Wi-Fi").options]
    assert listed == ["Own hotspot", "On: Café: upstairs", "Gran", "Back"]

    choose(cable, "Own hotspot", "Yes")
    assert "moving to the Wi-Fi appledial-abcd" in server.table()["announcement"]["text"]
    cable.until(lambda prompt: "stay connected" in server.table()["join_note"])
    assert "P:crabapple" in menu(cable, "Join address").picture.text

    menu(cable, "Wi-Fi", "Gran", "Yes")
    cable.until(lambda prompt: plain(prompt.note).startswith("Could not join the Wi-Fi Gran"))
    assert on.read_text() == "3\n"
