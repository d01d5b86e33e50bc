"""`appledial-firmware blank`, which the service runs after the firmware, over a simulated bus."""

import os
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from appledial_firmware import settings
from appledial_firmware.cli import main
from appledial_firmware.settings import Settings
from tests.support.prompt_host import REEL, dial_with

smbus2 = pytest.importorskip("smbus2.smbus2", reason="it needs fcntl")

ODD = Settings(panel="sh1106", i2c_bus=3, i2c_address=0x3D, upside_down=True)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    """A Pi whose firmware was killed with a face up. Only the kernel and systemd stand in."""
    pi = SimpleNamespace(settings=tmp_path / "settings.toml")
    real_open = os.open

    def kill_with_a_face_up(parts):
        settings.save(pi.settings, parts)
        dial, _ = dial_with(REEL, settings=parts)
        dial.press()
        assert dial.secret and dial.picture().getbbox()
        pi.bus, pi.device = dial.board.bus, f"/dev/i2c-{parts.i2c_bus}"
        return dial.board.oled

    def open_device(path, *arguments, **options):
        if str(path).startswith("/dev/i2c-"):
            path = os.devnull if path == pi.device else tmp_path / "no such bus"
        return real_open(path, *arguments, **options)

    def ioctl(descriptor, request, argument):
        if request == smbus2.I2C_RDWR:
            control, *data = argument.msgs[0]
            pi.bus.write(argument.msgs[0].addr, control, data)

    def blank(result, jobs=""):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\necho {jobs}\n")
        (tmp_path / "systemctl").chmod(0o755)
        env = {"SERVICE_RESULT": result, "APPLEDIAL_SETTINGS": str(pi.settings)}
        return CliRunner().invoke(main, ["blank"], env={**env, "PATH": str(tmp_path)})

    monkeypatch.setattr(os, "open", open_device)
    monkeypatch.setattr(smbus2, "ioctl", ioctl)
    pi.kill_with_a_face_up, pi.blank = kill_with_a_face_up, blank
    return pi


def assert_blank(oled):
    assert not oled.on
    oled.command([0xAF])  # Whatever switches it on next finds nothing in its memory.
    assert oled.on and not oled.picture().getbbox()


@pytest.mark.parametrize("parts", [Settings(), Settings(panel="ssd1309"), ODD])
@pytest.mark.parametrize("result", ["signal", "watchdog", "exit-code", "success"])
def test_it_leaves_the_panel_dark_and_empty(pi, parts, result):
    oled = pi.kill_with_a_face_up(parts)
    assert pi.blank(result).exit_code == 0
    assert_blank(oled)


def test_it_uses_the_good_lines_of_bad_settings(pi):
    oled = pi.kill_with_a_face_up(ODD)
    pi.settings.write_text(f"pin_a = [\n{pi.settings.read_text()}")
    assert pi.blank("signal").exit_code == 0
    assert_blank(oled)


def test_it_finds_the_panel_with_settings_that_cannot_be_read_at_all(pi):
    oled = pi.kill_with_a_face_up(Settings(i2c_address=0x3D))
    pi.settings.write_bytes(bytes(100))
    assert pi.blank("signal").exit_code == 0
    assert_blank(oled)


def test_it_works_after_a_kill_in_the_middle_of_a_command(pi):
    oled = pi.kill_with_a_face_up(Settings())
    oled.command([0x21])  # The panel now waits for two arguments.
    assert pi.blank("signal").exit_code == 0
    assert_blank(oled)


def test_it_names_a_missing_panel(pi):
    pi.kill_with_a_face_up(Settings())
    pi.bus.connected = False
    done = pi.blank("signal")
    assert done.exit_code == 1 and done.output.startswith("Error: No panel answers")


def test_at_a_power_off_it_spares_the_panel_only_if_the_firmware_ended_cleanly(pi):
    oled = pi.kill_with_a_face_up(Settings())
    sent = pi.bus.transfers
    assert pi.blank("success", jobs="7 poweroff.target start waiting").exit_code == 0
    assert pi.bus.transfers == sent
    assert pi.blank("timeout", jobs="7 poweroff.target start waiting").exit_code == 0
    assert_blank(oled)
