"""`appledial play --gpio`, as real processes on a stand-in for a Pi's kernel."""

import os
import signal
import sys
from pathlib import Path

import pytest

from appledial_firmware import settings
from appledial_firmware.settings.last_language import LastLanguage
from appledial_firmware.sim.oled import Oled, SimulatedBus
from tests.support.paths import ROOT
from tests.support.processes import Server, appledial, eventually
from tests.support.scratch_language import italian

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux")


@pytest.fixture
def wire(tmp_path, monkeypatch):
    """The I2C bus of a Pi, which every program that the test starts will run on."""
    wire = tmp_path / "wire"
    wire.touch()
    settings.save(tmp_path / "settings.toml", settings.Settings())
    monkeypatch.setenv("APPLEDIAL_SETTINGS", str(tmp_path / "settings.toml"))
    monkeypatch.setenv("I2C_WIRE", str(wire))
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}/tests/support/stand_in_pi:{ROOT}")
    return wire


@pytest.fixture
def server(wire, tmp_path):
    with Server(tmp_path / "data", "--gpio").running() as server:
        eventually(lambda: server.table()["dial"] == "connected" and is_lit(wire))
        yield server


def is_lit(wire):
    bus = SimulatedBus(Oled())
    *transfers, _unfinished = wire.read_text().split("\n")
    for transfer in transfers:
        control, *data = bytes.fromhex(transfer)
        bus.write(bus.address, control, data)
    return bus.oled.picture().getbbox() is not None


def firmware_of(server):
    table = server.process.pid
    return int(Path(f"/proc/{table}/task/{table}/children").read_text())


def is_running(pid):
    """A process that has ended, but has not been reaped, has no command line."""
    try:
        return Path(f"/proc/{pid}/cmdline").read_bytes() != b""
    except OSError:
        return False


def test_the_dial_keeps_the_tables_language_for_its_next_start(wire, tmp_path):
    with italian(tmp_path / "languages", {}):
        with Server(tmp_path / "data", "--gpio", "--language", "it").running():
            eventually((tmp_path / "last-language").exists)
        assert LastLanguage(tmp_path / "settings.toml").language.code == "it"


def test_ctrl_c_stops_both_programs_and_darkens_the_screen(server, wire):
    firmware = firmware_of(server)
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(30) == 0
    assert "cable" not in server.errors()
    assert not is_running(firmware)
    assert not is_lit(wire)


def test_a_table_that_is_killed_takes_its_dial_with_it(server, wire):
    firmware = firmware_of(server)
    server.kill()
    eventually(lambda: not is_running(firmware))
    assert not is_lit(wire)


def test_a_dial_that_is_killed_is_blanked_and_the_table_says_so(server, wire):
    os.kill(firmware_of(server), signal.SIGKILL)
    assert server.process.wait(30) == 1
    assert "The dial has stopped." in server.errors()
    assert "Traceback" not in server.errors()
    assert not is_lit(wire)


def test_it_gives_the_cure_when_i2c_is_off(wire, tmp_path):
    wire.unlink()
    done = appledial("play", "--gpio", "--data", tmp_path / "data")
    assert done.returncode == 1
    assert done.stderr.startswith("Error: I2C is off")
    assert "raspi-config nonint do_i2c 0" in done.stderr
    assert not (tmp_path / "data").exists()


@pytest.mark.skipif(Path("/proc/device-tree").exists(), reason="this may be a Pi")
def test_on_a_pc_it_points_to_the_emulator(tmp_path):
    done = appledial("play", "--gpio", "--data", tmp_path / "data")
    assert done.returncode == 1
    assert done.stderr.startswith("Error: This is not a Raspberry Pi")
    assert "appledial play --sim" in done.stderr
