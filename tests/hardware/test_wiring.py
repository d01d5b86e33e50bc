import re
from collections import Counter

import pytest
from click.testing import CliRunner
from gpiozero.pins.pi import PiBoardInfo
from PIL import Image

from appledial_firmware.settings import Settings
from hardware.wiring import harness, page
from hardware.wiring.__main__ import HERE, main, texts

README = (HERE / "README.md").read_text(encoding="utf-8")
WIRES = harness.wires(harness.load())
PI_NAME = {(wire.part, wire.part_pin): wire.pi_name for wire in WIRES}
REVISIONS = {"Zero2W": 0x902120, "3B": 0xA02082, "4B": 0xC03111, "5B": 0xC04170}


def header(model):
    board = PiBoardInfo.from_revision(REVISIONS[model])
    assert board.model == model
    return board.headers["J8"].pins


def test_the_knob_and_the_button_are_on_the_firmwares_default_pins():
    settings = Settings()
    assert PI_NAME["Knob", "CLK"] == f"GPIO{settings.pin_a}"
    assert PI_NAME["Knob", "DT"] == f"GPIO{settings.pin_b}"
    assert PI_NAME["Knob", "SW"] == PI_NAME["Button", "one leg"] == f"GPIO{settings.pin_button}"
    for name in ("pin_a", "pin_b", "pin_button", "i2c_bus"):
        assert f"`{name} = {getattr(settings, name)}`" in README


def test_the_piezo_is_off_until_the_pages_setting_turns_it_on():
    assert Settings().pin_buzzer is None
    (number,) = re.findall(r"`pin_buzzer = (\d+)`", README)
    assert PI_NAME["Piezo", "+"] == f"GPIO{Settings(pin_buzzer=int(number)).pin_buzzer}"


def test_the_oled_is_on_the_firmwares_bus_and_the_uart_crosses_over():
    assert Settings().i2c_bus == 1
    assert (PI_NAME["OLED", "SDA"], PI_NAME["OLED", "SCL"]) == ("GPIO2", "GPIO3")
    # The Pi sends on GPIO14 and listens on GPIO15.
    assert (PI_NAME["Adapter", "RX"], PI_NAME["Adapter", "TX"]) == ("GPIO14", "GPIO15")


def test_the_spi_screens_wires_are_on_the_pins_that_the_firmware_takes():
    section = README[README.index("## An SPI screen") : README.index("## Keys in place")]
    rows = re.findall(r"\| (\w+).*? \| (\d+) \| (\w+) \|", section)
    pins = header("Zero2W")
    assert [name for _, _, name in rows] == [pins[int(number)].name for _, number, _ in rows]
    uses = Settings(bus="spi").pins_in_use()
    assert {label: uses[int(name[4:])] for label, _, name in rows if "GPIO" in name} == {
        "D0": "the panel's clock",
        "D1": "the panel's MOSI",
        "RES": "pin_reset",
        "DC": "pin_dc",
        "CS": "the panel's CS",
    }


@pytest.mark.parametrize("model", REVISIONS)
def test_header_numbers_agree_with_gpiozero(model):
    pins = header(model)
    assert [wire.pi_name for wire in WIRES] == [pins[wire.header_pin].name for wire in WIRES]
    assert tuple(n for n, pin in pins.items() if pin.name == "5V") == page.FIVE_VOLT_PINS


def test_modules_get_3v3_and_every_part_gets_ground():
    assert PI_NAME["OLED", "VCC"] == PI_NAME["Knob", "+"] == "3V3"
    assert "5V" not in PI_NAME.values()
    grounds = {key for key, name in PI_NAME.items() if name == "GND"}
    labelled = {(part, "GND") for part in ("OLED", "Knob", "Adapter")}
    assert grounds == labelled | {("Button", "other leg"), ("Piezo", "-")}


def test_only_the_two_buttons_share_a_header_pin():
    uses = Counter(wire.header_pin for wire in WIRES)
    shared = {(wire.part, wire.part_pin) for wire in WIRES if uses[wire.header_pin] > 1}
    assert shared == {("Knob", "SW"), ("Button", "one leg")}


def test_the_parts_list_has_a_jumper_for_every_wire_and_a_soldered_header():
    parts = harness.parts(harness.load())
    jumpers = {
        build: sum(count for part, count in shopping.items() if "Jumper" in part)
        for build, shopping in parts.items()
    }
    assert sum(jumpers.values()) == len(WIRES)
    assert jumpers[harness.ALWAYS] == sum(not wire.optional for wire in WIRES)
    assert parts[harness.ALWAYS]["Raspberry Pi Zero 2 W, with header soldered"] == 1


def test_the_committed_files_match_the_source():
    stale = "run python -m hardware.wiring"
    for path, text in texts().items():
        assert path.read_text(encoding="utf-8") == text, stale
    with Image.open(HERE / "wiring.png") as diagram:
        assert diagram.info["source"] == harness.fingerprint(), stale


def test_a_page_that_lost_its_marker_is_refused(tmp_path):
    broken = tmp_path / "README.md"
    broken.write_text("<!-- pins -->\n", encoding="utf-8")
    with pytest.raises(ValueError, match="pins"):
        page.with_tables(broken, {"pins": "table"})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [("  OLED:", "\tOLED:", "line"), ("Pi: [33, 34]", "Pi: [33, 39]", "Pi:39")],
)
def test_a_broken_source_is_refused_with_its_cause(tmp_path, monkeypatch, old, new, cause):
    broken = tmp_path / "wiring.yml"
    broken.write_bytes(harness.SOURCE.read_bytes().replace(old.encode(), new.encode()))
    monkeypatch.setattr(harness, "SOURCE", broken)
    result = CliRunner().invoke(main)
    assert result.exit_code == 1
    assert cause in result.output
