"""Dead and stuck threads are noticed, and systemd is told only while there are none."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing

import pytest

from appledial_firmware.watchdog import STUCK_AFTER, ThreadFailed, Watchdog, Worker
from tests.support.processes import eventually

linux = pytest.mark.skipif(sys.platform != "linux", reason="systemd is Linux's")


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    name = str(tmp_path / "n")
    abstract = request.param == "abstract"
    monkeypatch.setenv("NOTIFY_SOCKET", "@" * abstract + name)
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as server:
        server.bind("\0" * abstract + name)
        server.setblocking(False)
        yield server


@linux
def test_ready_is_said_once_and_then_the_watchdog_is_fed_sparingly(systemd, monkeypatch):
    watchdog, heard = Watchdog(), []
    for quarter in range(4 * 30):
        monkeypatch.setattr(time, "monotonic", lambda now=quarter / 4: now)
        watchdog.feed()
        if quarter % 12 == 0:
            heard.append(systemd.recv(99))
    assert heard == [b"READY=1"] + [b"WATCHDOG=1"] * 9
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


@linux
def test_a_full_or_closed_socket_holds_nothing_up_and_children_do_not_learn_of_it(systemd):
    os.environ["WATCHDOG_USEC"] = "0"
    watchdog = Watchdog()
    for _ in range(2_000):
        watchdog.feed()
    assert systemd.recv(99) == b"READY=1"
    systemd.close()
    watchdog.feed()
    assert b"NOTIFY_SOCKET" not in subprocess.check_output(["env"])


def test_a_worker_that_dies_is_named():
    stopped = threading.Event()
    worker = Worker("oven", lambda: 1 / 0, stopped.set)
    worker.start()
    eventually(stopped.is_set)
    with pytest.raises(ThreadFailed, match="oven thread died of the ZeroDivisionError"):
        worker.check(0)


def test_a_worker_is_stuck_only_after_its_patience_and_a_suspend_does_not_count():
    worker, hour = Worker("oven", int), 3_600
    for second in range(100):
        worker.report_alive()
        worker.check(second)
    for second in range(int(STUCK_AFTER) - 2):
        worker.check(hour + second)
    with pytest.raises(ThreadFailed, match="oven thread has been stuck"):
        for second in range(int(STUCK_AFTER) - 2, int(STUCK_AFTER)):
            worker.check(hour + second)
