"""The self-test on the dial's own screen, at a start whose settings name no panel."""

import socket
import time
from contextlib import closing, suppress
from itertools import pairwise

import pytest

from appledial_firmware import settings
from appledial_firmware.protocol import CW
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.tools import first_start, selftest
from appledial_firmware.tools.simulated_builder import SimulatedBuilder
from appledial_firmware.watchdog import Watchdog

REFERENCE = Settings(panel="sh1106")


class Owner(SimulatedBuilder):
    """Turns until the picture is whole and upright, and then presses."""

    def __init__(self, parts):
        self.said = []
        super().__init__(parts, self.said.append)

    def wait(self, seconds):
        super().wait(seconds)
        if self.said[-1:] != [first_start.CHOOSE_PANEL] or not self.board.oled.on:
            return
        if self.board.oled.picture().tobytes() == first_start.framed_question().tobytes():
            self.press()
        else:
            self.turn(CW)
        self.now += 0.05


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def start(owner, path):
    return first_start.run_first_start(owner.board, owner, settings.salvage(path)[0], path)


@pytest.mark.parametrize(
    "parts",
    [
        REFERENCE,
        Settings(),
        Settings(upside_down=True, reversed=True),
        Settings(panel="sh1106", upside_down=True, edges_per_click=2, i2c_address=0x3D),
    ],
)
def test_it_learns_the_parts_and_saves_them(path, parts):
    assert start(Owner(parts), path) == parts == settings.load(path)


def test_it_learns_an_spi_panel_with_keys_and_keeps_the_builders_lines(path):
    wiring = 'bus = "spi"  # seven pins\npin_left = 17\npin_right = 27\n'
    path.write_text(wiring)
    assert not settings.names_the_panel(path)
    parts = Settings(panel="sh1106", bus="spi", pin_left=17, pin_right=27, reversed=True)
    assert start(Owner(parts), path) == parts == settings.load(path)
    assert path.read_text().startswith(wiring) and settings.names_the_panel(path)


def test_it_is_due_again_after_a_board_is_taken_off(path):
    settings.save(path, Settings(board="adafruit-bonnet"))
    assert settings.names_the_panel(path)
    settings.save_board(path, None)
    assert not settings.names_the_panel(path)


@pytest.mark.parametrize(
    ("parts", "words"),
    [(Settings(pin_button=23), "No press was seen"), (Settings(pin_b=23), "Nothing changed on B")],
)
def test_a_miswired_knob_is_named_and_the_dial_goes_on(path, parts, words):
    owner = Owner(parts)
    assert start(owner, path) == Settings()
    assert words in owner.said[-1] and owner.now < 90 and not path.exists()


def test_if_no_picture_is_chosen_nothing_is_saved(path):
    walks_away = SimulatedBuilder(REFERENCE, print)
    assert start(walks_away, path) == Settings()
    assert walks_away.now < 90 and not path.exists()


def test_settings_that_cannot_be_saved_are_still_used(path):
    path.touch()
    owner = Owner(REFERENCE)
    assert start(owner, path / "settings.toml") == REFERENCE
    assert owner.said[-1].startswith("Cannot save")


@pytest.mark.parametrize(("appears_at", "found"), [(5, REFERENCE), (60, Settings())])
def test_it_waits_a_little_for_a_bus_that_comes_late(path, appears_at, found):
    class AtBoot(Owner):
        def wait(self, seconds):
            super().wait(seconds)
            self.board.bus.connected = self.now > appears_at

    owner = AtBoot(REFERENCE)
    owner.board.bus.connected = False
    assert start(owner, path) == found


@pytest.mark.skipif(not hasattr(socket, "AF_UNIX"), reason="it needs a Unix socket")
def test_the_watchdog_is_fed_while_nobody_touches_the_dial(path, monkeypatch):
    now, fed = 0.0, []

    def sleep(seconds):
        nonlocal now
        with suppress(BlockingIOError):
            fed.append((now, systemd.recv(99)))
        now += seconds

    monkeypatch.chdir(path.parent)
    monkeypatch.setenv("NOTIFY_SOCKET", "systemd")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(time, "monotonic", lambda: now)
    with closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as systemd:
        systemd.bind("systemd")
        systemd.setblocking(False)
        board = SimulatedBoard(REFERENCE, time.monotonic)
        first_start.run_first_start(board, first_start.WatchedBuilder(Watchdog()), Settings(), path)
    assert fed[0] == (0, b"READY=1") and now > selftest.PRESS_TIMEOUT
    times = [when for when, _ in fed]
    assert max(later - earlier for earlier, later in pairwise([*times, now])) < 10
