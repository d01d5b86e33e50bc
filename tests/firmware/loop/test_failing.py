"""`run` ends when any of its threads does, and feeds systemd's watchdog only until then."""

import os
import socket
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from appledial_firmware.loop import real_time
from appledial_firmware.sim import LiveDial
from appledial_firmware.watchdog import ThreadFailed
from tests.support.processes import eventually

# As lgpio's thread does at an exception in any callback, here on a line of input.
WITH_A_FOREIGN_THREAD = """
import os, threading
from appledial_firmware.cli import main
threading.Thread(target=lambda: os.read(0, 1) + 1, daemon=True).start()
main()
"""


@pytest.mark.skipif(
    sys.platform != "linux" or Path("/dev/gpiochip0").exists(), reason="it needs Linux and no pins"
)
def test_with_no_panel_pins_or_peer_it_is_alive_until_a_thread_of_a_library_dies(tmp_path):
    (tmp_path / "s.toml").write_text("i2c_bus = 255")
    command = [sys.executable, "-c", WITH_A_FOREIGN_THREAD, "run", "--settings", "s.toml"]
    service = os.environ | {"NOTIFY_SOCKET": str(tmp_path / "n"), "WATCHDOG_USEC": "1000000"}
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        systemd.bind(service["NOTIFY_SOCKET"])
        systemd.settimeout(30)
        with subprocess.Popen(
            [*command, "--link", "listen://127.0.0.1:0"],
            cwd=tmp_path,
            env=service,
            stdin=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as dial:
            try:
                assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
                _, said = dial.communicate(b"x", timeout=30)
            finally:
                dial.kill()
    assert dial.returncode == 1
    assert said.endswith(b"Error: A thread died of the TypeError above.\n")


def sabotage(dial, thread, mishap):
    if thread == "panel":
        dial.board.bus.on_transfer = mishap
        dial.board.supply_sags = True  # so that there is something to draw
    elif thread == "stepper":
        dial.board.low_voltage = mishap
    else:
        dial.board.drive = mishap
        dial.turn(1)


@pytest.mark.parametrize("thread", ["panel", "stepper", "hand"])
@pytest.mark.parametrize("fate", ["died", "has been stuck"])
def test_a_dead_or_stuck_thread_is_named_and_does_not_hold_up_closing(monkeypatch, thread, fate):
    monkeypatch.setattr(real_time, "JOIN_TIMEOUT", 0.1)
    freed = threading.Event()

    def mishap(*arguments):
        if threading.current_thread().name == thread:
            if fate == "died":
                raise KeyError
            # In place of `STUCK_AFTER`, which no test can wait out.
            threading.current_thread().report_alive(next_within=0.05)
            freed.wait(30)

    with LiveDial() as dial, pytest.raises(ThreadFailed, match=f"The {thread} thread {fate}"):
        sabotage(dial, thread, mishap)
        eventually(dial.check)
    freed.set()
