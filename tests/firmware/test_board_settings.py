"""The settings for keys, SPI and ready-made boards, and the `board` command."""

import os

import pytest
from click.testing import CliRunner

from appledial_firmware import settings
from appledial_firmware.cli import main
from appledial_firmware.errors import Fault
from appledial_firmware.settings import Settings, reading

# As the self-test of an earlier release wrote it, with a comment added.
HAND_WIRED = """\
# Ana's dial
format = 1
gpio = "lgpio"
pin_a = 17
pin_b = 27
pin_button = 22       # the violet wire
edges_per_click = 4
reversed = true
panel = "sh1106"
i2c_bus = 1
i2c_address = 0x3C
upside_down = false
dim_after = 90
blank_after = 300
cover_after = 5.0
page_after = 4.0
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def name_board(name, *arguments):
    return CliRunner().invoke(main, ["board", name, *map(str, arguments)])


@pytest.mark.parametrize("board", settings.BOARDS)
def test_a_board_named_in_an_earlier_dials_file_overrides_its_wiring(path, board):
    path.write_text(f'{HAND_WIRED}board = "{board}"')
    assert settings.load(path) == Settings(board=board, dim_after=90)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("pin_left = 5", "pin_left is set, but keys need both pin_left and pin_right."),
        ("pin_down = 5", "pin_down is set, but keys need both"),
        ("pin_left = 5\npin_right = 5", "pin_right is GPIO5, which is already pin_left."),
        ("pin_left = 22\npin_right = 5", "pin_button is GPIO22, which is already pin_left."),
        ('bus = "spi"\npin_a = 10', "pin_a is GPIO10, which is already the panel's MOSI."),
        ('bus = "spi"\npin_buzzer = 25', "pin_buzzer is GPIO25, which is already pin_reset."),
        ('bus = "usb"', 'bus must be "i2c" or "spi"'),
        ('board = "waveshare-hat"\npin_buzzer = 13', "already used by the waveshare-hat."),
        (
            'board = "adafruit-bonnet"\nbus = "spi"',
            "bus is spi, but on the adafruit-bonnet it is i2c.",
        ),
        (
            'board = "waveshare-hat"\npin_left = 21',
            "pin_left is 21, but on the waveshare-hat it is 5.",
        ),
    ],
)
def test_a_clash_is_named_and_the_dial_still_starts(path, content, message):
    path.write_text(f"{content}\ndim_after = 90")
    with pytest.raises(Fault) as refusal:
        settings.load(path)
    assert message in str(refusal.value)
    salvaged, fault = settings.salvage(path)
    assert (salvaged.dim_after, fault) == (90, str(refusal.value))
    assert bool(salvaged.board) == ("board" in content)


@pytest.mark.parametrize(
    "chosen",
    [
        Settings(pin_a=24, pin_b=25, pin_button=10),
        Settings(bus="spi", pin_left=2, pin_right=17, pin_dc=27),
        Settings(board="waveshare-hat", upside_down=True, pin_buzzer=17),
        Settings(board="adafruit-bonnet"),
    ],
)
@pytest.mark.parametrize("before", ["", HAND_WIRED, 'board = "waveshare-hat"\n'])
def test_any_build_can_be_saved_over_any_other(path, before, chosen):
    path.write_text(before)
    settings.save(path, chosen)
    assert settings.load(path) == chosen


def test_the_board_command_keeps_comments_and_sets_the_old_wiring_aside(path):
    path.write_text(f"{HAND_WIRED}pin_buzzer = 13\n")
    for board in (*settings.BOARDS, "none"):
        assert name_board(board, "--settings", path).exit_code == 0
        assert settings.load(path) == Settings(
            board=None if board == "none" else board, dim_after=90
        )
    lines = path.read_text().splitlines()
    assert {"# Ana's dial", "# pin_button = 22 # the violet wire", "# pin_buzzer = 13"} <= {*lines}


@pytest.mark.parametrize("content", ["# the end", "dim_after = 60", "pin_a = 5\n# the end"])
def test_the_board_command_adds_to_a_file_whose_last_line_is_not_ended(path, content):
    path.write_text(content)
    assert name_board("waveshare-hat", "--settings", path).exit_code == 0
    assert settings.load(path) == Settings(board="waveshare-hat")


def test_naming_the_same_board_again_changes_nothing(path):
    path.write_text(text := 'board = "adafruit-bonnet"\nupside_down = true\n')
    assert name_board("adafruit-bonnet", "--settings", path).exit_code == 0
    assert path.read_text() == text


@pytest.mark.parametrize("content", ["dim_after = 1", "[x", "format = 2"])
def test_the_board_command_leaves_a_bad_file_alone(path, content):
    path.write_text(content)
    done = name_board("waveshare-hat", "--settings", path)
    assert (done.exit_code, path.read_text()) == (1, content)
    assert done.stderr.startswith(f"Error: {path}")


def test_a_user_reads_the_services_settings_until_they_save_their_own(tmp_path, monkeypatch):
    service = tmp_path / "service"
    service.mkdir()
    (service / "settings.toml").write_text("dim_after = 90\n")
    monkeypatch.setattr(reading, "SERVICE_FOLDER", service)
    monkeypatch.setattr("platformdirs.user_config_path", lambda name, appauthor: tmp_path / name)
    monkeypatch.delenv("APPLEDIAL_SETTINGS", raising=False)
    assert settings.writable_path() == service / "settings.toml"

    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: path != service and access(path, mode))
    assert settings.default_path() == service / "settings.toml"
    assert name_board("waveshare-hat").exit_code == 0
    assert settings.default_path() == tmp_path / "appledial-firmware/settings.toml"
    assert settings.load(settings.default_path()) == Settings(board="waveshare-hat", dim_after=90)
    assert (service / "settings.toml").read_text() == "dim_after = 90\n"
