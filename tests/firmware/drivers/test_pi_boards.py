"""The ready-made boards, `check` and `blank` on a real Pi's code, over stand-ins for C modules."""

import os
import sys
from functools import partial

import pytest
from click.testing import CliRunner
from gpiozero import PinUnknownPi
from gpiozero.pins import local

from appledial_firmware import gallery
from appledial_firmware.cli import main
from appledial_firmware.drivers import pi
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.logic.knob import Knob
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled, SimulatedSpi

HAT = Settings(board="waveshare-hat")


@pytest.fixture
def hat(header, tmp_path, monkeypatch):
    """Fits Waveshare's HAT to a Pi whose / is `tmp_path`. Returns a way to run a command there."""
    header.spi = SimulatedSpi(Oled("sh1106", upside_down=True), pin_dc=24, pin_reset=25)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/spidev0.0").touch()
    (tmp_path / "settings.toml").write_text('board = "waveshare-hat"')
    monkeypatch.setattr(pi.Pi.__init__, "__defaults__", (tmp_path,))
    return partial(
        CliRunner().invoke, main, env={"APPLEDIAL_SETTINGS": f"{tmp_path}/settings.toml"}
    )


@pytest.mark.parametrize("library", ["lgpio", "rpigpio"])
@pytest.mark.parametrize(
    ("board", "left_up_right_down_centre"),
    [("waveshare-hat", (5, 6, 26, 19, 13)), ("adafruit-bonnet", (27, 17, 23, 22, 4))],
)
def test_a_boards_joystick_works(header, tmp_path, library, board, left_up_right_down_centre):
    pins = Pins(pi.Pi(tmp_path), Settings(board=board, gpio=library), wake=lambda: None)
    for number in left_up_right_down_centre:
        for level in (0, 1):
            header.now += 0.1
            header.set(number, level)
    gestures = Knob(pins.levels, keys=True).feed(pins.drain(), header.now + 1)
    pins.close()
    assert [kind for kind, _ in gestures] == ["ccw", "ccw", "cw", "cw", "down", "press"]


@pytest.mark.parametrize("library", ["lgpio", "rpigpio"])
def test_the_bytes_that_spidev_is_given_draw_the_picture(header, hat, library):
    panel = Panel(pi.Pi(), Settings(board="waveshare-hat", gpio=library))
    for picture in list(gallery.screens().values())[:8]:
        panel.show(picture)
        assert header.spi.oled.picture().tobytes() == picture.tobytes()
    panel.release()
    assert header.spi_opened == [(0, 0)]
    assert 25 in header.pulled_up, "a floating reset line could wipe the last picture"


def test_the_panel_and_the_keys_each_outlast_the_other(header, hat):
    board = pi.Pi()
    first, second, *_ = gallery.screens().values()
    panel = Panel(board, HAT)
    panel.show(first)
    Pins(board, HAT, wake=lambda: None).close()
    panel.show(second)
    assert header.spi.oled.picture().tobytes() == second.tobytes()

    pins = Pins(board, HAT, wake=lambda: None)
    panel.close()
    header.set(26, 0)
    assert len(pins.drain()) == 1
    pins.close()
    assert header.watchers == {}


def test_blank_empties_an_spi_panel(header, hat):
    panel = Panel(pi.Pi(), HAT)
    panel.show(next(iter(gallery.screens().values())))
    panel.release()
    assert hat(["blank"]).exit_code == 0
    oled = header.spi.oled
    assert not oled.on
    oled.command([0xAF])
    assert not oled.picture().getbbox()


def test_check_passes_and_lets_go_of_the_pins(header, hat):
    done = hat(["check"])
    assert (done.exit_code, done.stderr, header.watchers) == (0, "", {})


def not_a_pi():
    raise PinUnknownPi("unable to locate Pi revision")


@pytest.mark.parametrize(
    ("trouble", "cause", "cure"),
    [
        ("a PC", "not a Raspberry Pi", "play --sim"),
        ("SPI off", "SPI is off", "do_spi 0"),
        ("I2C off", "I2C is off", "do_i2c 0"),
        ("no group", "No permission", "usermod -aG spi"),
        ("no spidev", "SPI library is missing", "apt install python3-spidev"),
        ("no lgpio", "GPIO library is missing", "apt install python3-lgpio"),
        ("the service", "GPIO5 is in use", "systemctl stop appledial-firmware"),
        ("a misspelt board", 'board must be "waveshare-hat" or', "Mend that line"),
    ],
)
def test_check_gives_the_cause_and_the_cure(
    header, hat, tmp_path, monkeypatch, trouble, cause, cure
):
    match trouble:
        case "a PC":
            monkeypatch.setattr(local, "get_pi_revision", not_a_pi)
        case "SPI off":
            (tmp_path / "dev/spidev0.0").unlink()
        case "I2C off":
            (tmp_path / "settings.toml").unlink()
        case "no group":
            monkeypatch.setattr(os, "access", lambda path, mode: False)
        case "no spidev" | "no lgpio":
            monkeypatch.setitem(sys.modules, trouble.removeprefix("no "), None)
        case "the service":
            header.busy.add(5)
        case "a misspelt board":
            (tmp_path / "settings.toml").write_text('board = "waveshare"')
    done = hat(["check"])
    (message,) = done.stderr.splitlines()
    assert done.exit_code == 1 and cause in message and cure in message
    assert header.spi.transfers == 0
