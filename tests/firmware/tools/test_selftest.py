import socket

import pytest
from click.testing import CliRunner

from appledial_firmware import settings
from appledial_firmware.cli import main
from appledial_firmware.errors import Fault
from appledial_firmware.protocol import VERSION, Hello
from appledial_firmware.settings import Settings
from appledial_firmware.tools.selftest import run_selftest
from appledial_firmware.tools.simulated_builder import SimulatedBuilder, fake_table

ODD = Settings(
    panel="sh1106",
    i2c_address=0x3D,
    upside_down=True,
    edges_per_click=2,
    reversed=True,
    pin_buzzer=13,
)


def sit(builder, path=None, version=VERSION):
    with fake_table(Hello(version)) as link:
        return run_selftest(builder.board, builder, path, link)


def test_it_runs_unattended_on_the_simulated_board(tmp_path):
    path = tmp_path / "settings.toml"
    result = CliRunner().invoke(main, ["selftest", "--sim"], env={"APPLEDIAL_SETTINGS": str(path)})
    assert result.exit_code == 0
    assert result.stdout.endswith("Link: the table answers.\nThe self-test passed.\n")
    assert path.exists()


@pytest.mark.parametrize(
    ("before", "parts"), [(Settings(), ODD), (ODD, Settings(pin_buzzer=13)), (ODD, ODD)]
)
def test_it_learns_the_parts_whatever_the_settings_said(tmp_path, before, parts):
    path, said = tmp_path / "settings.toml", []
    settings.save(path, before)
    sit(SimulatedBuilder(parts, said.append), path)
    assert settings.load(path) == parts
    assert "Buzzer: works." in said


@pytest.mark.parametrize(
    ("named", "learned"),
    [
        ({"board": "waveshare-hat"}, {}),
        ({"board": "waveshare-hat"}, {"upside_down": True}),
        ({"board": "adafruit-bonnet"}, {"i2c_address": 0x3D}),
        ({"bus": "spi"}, {"panel": "sh1106", "edges_per_click": 2, "pin_buzzer": 13}),
        ({"pin_left": 5, "pin_right": 13}, {"reversed": True}),
        ({"bus": "spi", "pin_left": 5, "pin_right": 6}, {"pin_buzzer": 13}),
    ],
)
def test_it_learns_the_rest_of_a_build_with_spi_keys_or_a_board(tmp_path, named, learned):
    path, parts = tmp_path / "settings.toml", Settings(**named, **learned)
    settings.save(path, Settings(**named))
    sit(SimulatedBuilder(parts, print), path)
    assert settings.load(path) == parts


@pytest.mark.parametrize(
    ("named", "parts", "message"),
    [
        (Settings(pin_left=5, pin_right=6), Settings(pin_left=4, pin_right=6), "seen on GPIO5"),
        (Settings(board="adafruit-bonnet"), Settings(), "GPIO4. Check that the board is the ada"),
        (Settings(board="waveshare-hat"), Settings(), "the board is the waveshare-hat"),
        (Settings(bus="spi"), Settings(bus="spi", pin_dc=23), "with DC on GPIO24"),
    ],
)
def test_parts_that_are_not_as_named_are_reported(tmp_path, named, parts, message):
    settings.save(tmp_path / "settings.toml", named)
    with pytest.raises(Fault, match=message):
        sit(SimulatedBuilder(parts, print), tmp_path / "settings.toml")


@pytest.mark.parametrize("clicks", [5, 7])
@pytest.mark.parametrize("edges", [2, 4])
def test_a_click_too_many_or_too_few_does_no_harm(clicks, edges):
    builder = SimulatedBuilder(Settings(edges_per_click=edges), print)
    builder.clicks = clicks
    assert sit(builder).edges_per_click == edges


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        (Settings(pin_button=23), "No press was seen. Check that SW goes to GPIO22"),
        (Settings(pin_b=23), r"Nothing changed on B \(DT\) on GPIO27\."),
        (Settings(pin_a=23, pin_b=24), r"A \(CLK\) on GPIO17 or B"),
    ],
)
def test_a_wire_on_the_wrong_pin_is_named(tmp_path, parts, message):
    with pytest.raises(Fault, match=message):
        sit(SimulatedBuilder(parts, print), tmp_path / "settings.toml")
    assert list(tmp_path.iterdir()) == []


def test_turns_that_never_add_up_are_refused():
    builder = SimulatedBuilder(Settings(), print)
    builder.clicks = 20
    with pytest.raises(Fault, match="did not add up"):
        sit(builder)


def test_no_panel_is_named():
    builder = SimulatedBuilder(Settings(), print)
    builder.board.bus.connected = False
    with pytest.raises(Fault, match="No panel answers"):
        sit(builder)


def test_another_version_is_named_and_the_settings_are_still_saved(tmp_path):
    with pytest.raises(Fault, match=r"Versions differ.*Update appledial on this dial"):
        sit(SimulatedBuilder(ODD, print), tmp_path / "settings.toml", VERSION + 1)
    assert settings.load(tmp_path / "settings.toml") == ODD


def test_a_busy_link_is_named():
    builder = SimulatedBuilder(Settings(), print)
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(Fault, match="other dial"):
        run_selftest(builder.board, builder, None, f"listen://127.0.0.1:{taken.getsockname()[1]}")


def test_a_bad_file_is_named_and_not_written_over(tmp_path):
    (path := tmp_path / "settings.toml").write_text("format = 2\nlaser = true")
    with pytest.raises(Fault, match="newer appledial"):
        sit(SimulatedBuilder(Settings(), print), path)
    assert path.read_text() == "format = 2\nlaser = true"


def test_a_builders_comments_and_order_survive_the_save(tmp_path):
    written = (
        "# Zoë's dial\n"
        "edges_per_click = 4  # a guess\n"
        "\n"
        "# From the drawer\n"
        'panel = "SSD1306"\n'
        "pin_a = 17   # the green wire\n"
    )
    path = tmp_path / "settings.toml"
    path.write_text(written, encoding="utf-8")
    parts = Settings(edges_per_click=2, reversed=True)
    sit(SimulatedBuilder(parts, print), path)
    assert path.read_text(encoding="utf-8").startswith(written.replace("= 4", "= 2"))
    assert settings.load(path) == parts
