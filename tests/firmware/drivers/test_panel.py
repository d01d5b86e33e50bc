import gc
import random
import subprocess
import sys
import tracemalloc

import pytest
from luma.core.interface.serial import i2c
from luma.oled import device as drivers
from PIL import Image

from appledial_firmware import gallery
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.errors import Fault
from appledial_firmware.protocol import CW, Reel
from appledial_firmware.settings import Settings
from appledial_firmware.sim.board import SimulatedBoard
from appledial_firmware.sim.oled import Oled, SimulatedBus
from tests.support.prompt_host import FACES, SPIN, dial_with, menu

CONTROLLERS = ["ssd1306", "ssd1309", "sh1106"]


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(1024))


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize("upside_down", [False, True])
def test_the_model_shows_what_stock_luma_is_given(controller, upside_down):
    oled = Oled(controller, upside_down)
    device = getattr(drivers, controller)(i2c(bus=SimulatedBus(oled)), rotate=2 * upside_down)
    assert oled.picture().getbbox() is None
    for seed in range(2):
        device.display(noise(seed))
        assert oled.picture().tobytes() == noise(seed).tobytes()
    device.hide()
    assert oled.picture().getbbox() is None


def test_the_bus_counts_stock_lumas_frame():
    bus = SimulatedBus(Oled())
    device = drivers.ssd1306(i2c(bus=bus))
    bus.bytes = bus.transfers = 0
    device.display(noise(0))
    assert (bus.bytes, round(bus.wire_time, 4)) == (1096, 0.0248)


@pytest.mark.parametrize("controller", CONTROLLERS)
@pytest.mark.parametrize(("upside_down", "address"), [(False, 0x3C), (True, 0x3D)])
def test_partial_writes_leave_the_whole_picture(controller, upside_down, address):
    board = SimulatedBoard(
        Settings(panel=controller, upside_down=upside_down, i2c_address=address), float
    )
    panel = Panel(board, Settings(panel=controller, upside_down=upside_down))
    for picture in [noise(1), *gallery.screens().values()]:
        panel.show(picture)
        assert board.oled.picture().tobytes() == picture.tobytes()
    panel.close()
    assert not board.oled.on


def test_only_what_changed_is_sent():
    board = SimulatedBoard(Settings(), float)
    panel, picture = Panel(board, Settings()), Image.new("1", (128, 64))

    def cost(*pixels):
        for pixel in pixels:
            picture.putpixel(pixel, 255)
        before = board.bus.bytes
        panel.show(picture)
        return board.bus.bytes - before

    cost()
    assert cost() == 0
    assert cost((5, 5)) == 5 + 3
    assert cost((10, 9), (14, 9)) == 5 + 7
    assert cost((0, 20), (127, 20)) == 5 + 3 + 4 + 3
    assert cost((127, 31), (0, 32)) == 2 * (5 + 3)
    assert cost(*((x, 40) for x in range(128))) == 5 + 2 + 128


def test_a_click_on_a_reel_sends_under_a_third_of_a_frame():
    dial, _ = dial_with(SPIN, Reel(who="Ana", faces=FACES, direction=CW))
    dial.turn(1)
    for _ in range(3):
        before = dial.board.bus.bytes
        dial.turn(1)
        assert 0 < dial.board.bus.bytes - before < 1096 / 3


@pytest.mark.parametrize("controller", ["ssd1306", "sh1106"])
@pytest.mark.parametrize("failures", [1, 2, 9])
def test_after_bus_errors_the_panel_comes_back_fully_redrawn(controller, failures):
    dial, _ = dial_with(menu(9), settings=Settings(panel=controller))
    sound, _ = dial_with(menu(9))
    dial.fail_bus(failures)
    for each in (dial, sound):
        each.turn(5)
        each.wait(5)
    assert dial.picture() == sound.picture()
    assert dial.board.bus.failures == 0


def test_a_missing_panel_is_reported_and_found_when_it_comes():
    dial, host = dial_with(menu(3))
    before = dial.picture()
    dial.board.bus.connected = False
    dial.restart()
    dial.wait(5)
    assert "No panel answers at 0x3C or 0x3D. Check SDA" in host.here.fault
    dial.board.oled.power_cycle()
    dial.board.bus.connected = True
    dial.wait(3)
    assert (dial.picture(), host.here.fault) == (before, "")


def test_a_panel_that_comes_loose_while_idle_is_started_again():
    dial, _ = dial_with(menu(3))
    before = dial.picture()
    dial.board.bus.connected = False
    dial.wait(2.1)
    dial.board.oled.power_cycle()
    dial.board.bus.connected = True
    dial.wait(1)
    assert dial.picture() == before


def test_a_secret_counts_as_showing_until_a_whole_frame_has_replaced_it():
    dial, _ = dial_with(SPIN, Reel(faces=FACES, direction=CW))
    dial.turn(1)
    dial.board.bus.connected = False
    dial.hold()
    assert dial.secret
    dial.board.bus.connected = True
    dial.wait(1)
    assert not dial.secret


def test_memory_stays_flat_however_often_the_panel_is_started():
    board, picture = SimulatedBoard(Settings(), float), noise(0)

    def start_fail_and_start_again():
        panel = Panel(board, Settings())
        panel.show(picture)
        board.bus.failures = 1
        with pytest.raises(Fault):
            panel.keep_off()
        panel.show(picture)
        panel.close()

    start_fail_and_start_again()
    tracemalloc.start()
    for _ in range(200):
        start_fail_and_start_again()
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 20_000  # one luma driver is over 300 KB, and an exit hook some 300 bytes


def test_nothing_is_written_to_the_bus_at_exit():
    script = (
        "from appledial_firmware.sim import SimulatedDial;"
        "dial = SimulatedDial(); dial.board.bus.on_transfer = print"
    )
    assert subprocess.check_output([sys.executable, "-c", script]) == b""
