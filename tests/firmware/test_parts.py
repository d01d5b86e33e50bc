"""The simulated dial works the same with keys, with an SPI panel and on each ready-made board."""

import pytest

from appledial_firmware import gallery
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.logic.knob import BUTTON, A, B, Knob
from appledial_firmware.protocol import Code, Show
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from tests.support.prompt_host import REEL, SPIN, dial_with, menu

KEYS = Settings(pin_left=5, pin_right=6)
SPI = Settings(bus="spi")
BUILDS = {
    "keys": KEYS,
    "swapped keys": Settings(pin_left=17, pin_right=27, reversed=True),
    "spi": SPI,
    "spi on other pins": Settings(bus="spi", panel="ssd1309", spi_device=1, pin_dc=0, pin_reset=8),
    "hat": Settings(board="waveshare-hat"),
    "hat upside down": Settings(board="waveshare-hat", upside_down=True),
    "bonnet": Settings(board="adafruit-bonnet"),
}


@pytest.mark.parametrize("build", BUILDS)
def test_every_build_gives_the_same_answers_and_pictures(build):
    def play(settings):
        dial, host = dial_with(menu(9), SPIN, REEL, menu(3), settings=settings)
        seen = []
        for act in (
            lambda: dial.turn(5, seconds_each=0.001),
            lambda: dial.turn(-2),
            dial.press,
            lambda: dial.turn(4),
            dial.press,
            dial.restart,
            dial.hold,
        ):
            act()
            seen.append((dial.text(), dial.picture().tobytes()))
        dial.close()
        assert not dial.board.oled.on
        return host.values, seen

    values, seen = play(BUILDS[build])
    assert values == [3, 1, 0, "hold"]
    assert seen == play(Settings())[1]


@pytest.mark.parametrize(
    ("edges", "kinds"),
    [
        (
            [(1, B, 0), (1.001, B, 1), (1.004, B, 0), (1.1, B, 1), (1.102, B, 0), (1.103, B, 1)],
            ["cw"],
        ),
        ([(1, A, 0), (8, A, 1)], ["ccw"]),
        ([(1, A, 0), (1.005, A, 1)], []),
        ([(1, A, 0), (1, B, 0), (2, A, 1), (2, B, 1)], ["ccw", "cw"]),
        ([(1, BUTTON, 0), (1.01, B, 0), (1.1, B, 1), (1.2, BUTTON, 1)], ["down", "press"]),
    ],
    ids=["bounce", "held", "glitch", "both", "tilted while pushed in"],
)
def test_each_push_of_a_key_is_one_click(edges, kinds):
    assert [kind for kind, _ in Knob((1, 1, 1), keys=True).feed(edges, 10)] == kinds


def test_a_key_that_is_down_at_the_start_is_no_click():
    assert Knob((0, 1, 1), keys=True).feed([(1, A, 1)], 10) == []


def test_spi_sends_only_what_changed():
    board = SimulatedBoard(SPI, float)
    panel = Panel(board, SPI)
    picture = next(iter(gallery.screens().values())).copy()
    panel.show(picture)
    before = board.bus.bytes
    picture.putpixel((70, 30), not picture.getpixel((70, 30)))
    panel.show(picture)
    assert board.bus.bytes - before == 4  # a page, two halves of a column, and one byte
    assert board.oled.picture().tobytes() == picture.tobytes()


@pytest.mark.parametrize("mishap", ["failed transfers", "lost power", "loose"])
def test_an_spi_panel_recovers(mishap):
    steady, _ = dial_with(menu(9))
    dial, _ = dial_with(menu(9), settings=SPI)
    if mishap == "failed transfers":
        dial.fail_bus(3)
    elif mishap == "lost power":
        dial.board.oled.power_cycle()
    else:
        dial.board.bus.connected = False
    for each in (steady, dial):
        each.turn(5)
        each.board.bus.connected = True
        each.wait(3.5)
    assert dial.picture().tobytes() == steady.picture().tobytes()


def test_an_spi_panel_that_was_loose_when_it_was_blanked_still_goes_dark():
    dial, _ = dial_with(menu(3), settings=Settings(bus="spi", blank_after=10))
    dial.board.bus.connected = False
    dial.wait(11)
    assert dial.board.oled.on
    dial.board.bus.connected = True
    dial.wait(3)
    assert not dial.board.oled.on


@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize(("panel", "usual"), [("ssd1306", 0x80), ("sh1106", 0xF0)])
def test_the_panels_clock_is_at_its_fastest_while_a_qr_code_is_up(bus, panel, usual):
    code = Show(picture=Code("http://10.42.0.1:8457/join"))
    dial, _ = dial_with(menu(3), code, menu(3), settings=Settings(bus=bus, panel=panel))
    oled = dial.board.oled
    assert oled.clock == usual
    dial.press()
    assert oled.clock == 0xF0
    oled.power_cycle()
    dial.wait(5)
    assert oled.clock == 0xF0
    dial.press()
    assert oled.clock == usual
