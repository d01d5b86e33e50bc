"""`--board`, and panels on SPI."""

import sys

import pytest

from appledial_firmware import settings
from appledial_firmware.settings.values import BOARDS
from hardware.pi.installer import parts
from tests.support.scratch_pi import CONFIG, SETTINGS, ScratchPi

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the installer needs POSIX files")


@pytest.fixture
def pi(tmp_path):
    return ScratchPi(tmp_path)


def spi_is_on(pi):
    return "dtparam=spi=on" in pi.read(CONFIG).splitlines()


def test_the_installer_knows_each_board_and_its_bus_as_the_firmware_does():
    assert {name: settings.Settings(board=name).bus for name in BOARDS} == parts.BUS_OF_BOARD


def test_with_no_board_named_there_is_no_settings_file_to_hide_the_first_start(pi):
    assert pi.install("standalone") == 0
    assert not pi.path(SETTINGS).exists()
    assert not spi_is_on(pi) and "python3-spidev" not in pi.packages


@pytest.mark.parametrize(("board", "spi"), [("waveshare-hat", True), ("adafruit-bonnet", False)])
def test_a_board_is_saved_with_its_bus_on_and_an_update_keeps_both(pi, board, spi, capsys):
    assert pi.install("tethered", "--board", board) == 0
    assert settings.load(pi.path(SETTINGS)) == settings.Settings(board=board)
    assert (spi_is_on(pi), "python3-spidev" in pi.packages) == (spi, spi)
    before = pi.state()
    for again in (["update"], ["tethered", "--board", board]):
        capsys.readouterr()
        assert pi.install(*again) == 0
        assert pi.state() == before
        assert "Already up to date" in capsys.readouterr().out


def test_changing_only_the_board_keeps_the_owners_other_settings(pi, capsys):
    assert pi.install("standalone") == 0
    pi.write(SETTINGS, "dim_after = 99\n")
    capsys.readouterr()
    assert pi.install("update", "--board", "adafruit-bonnet") == 0
    saved = settings.load(pi.path(SETTINGS))
    assert (saved.board, saved.dim_after) == ("adafruit-bonnet", 99)
    assert "reboot" not in capsys.readouterr().out
    assert pi.install("update", "--board", "waveshare-hat") == 0
    assert "sudo reboot" in capsys.readouterr().out
    assert pi.install("update", "--board", "none") == 0
    assert settings.load(pi.path(SETTINGS)) == settings.Settings(dim_after=99)
    assert not spi_is_on(pi)


@pytest.mark.parametrize(
    ("program", "text"), [("exits", "dim_after = 99\n"), ("two", "dim_after = \n")]
)
def test_a_failed_update_or_a_bad_settings_file_leaves_the_old_parts(pi, program, text):
    assert pi.install("standalone") == 0
    pi.write(SETTINGS, text)
    pi.publish(program)
    assert pi.install("update", "--board", "waveshare-hat") == 1
    assert pi.read(SETTINGS) == text
    assert not spi_is_on(pi)


@pytest.mark.parametrize(
    ("text", "spi"),
    [
        ('bus = "spi"  # mine\n', True),
        ("dim_after = \n  bus='spi'\n", True),
        ('bus = "SPI"\n', True),
        ('\xef\xbb\xbfbus = "spi"\r\n', True),  # As Notepad may save it.
        ('# bus = "spi"\n', False),
        ('bus = "i2c"  # "i2c" or "spi"\n', False),
    ],
)
def test_spi_is_turned_on_for_a_hand_wired_panel_whose_settings_ask_for_it(pi, text, spi):
    pi.write(SETTINGS, text)
    assert pi.install("standalone") == 0
    assert spi_is_on(pi) == spi
    assert pi.read(SETTINGS) == text
