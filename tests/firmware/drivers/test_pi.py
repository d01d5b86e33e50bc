"""The lines that open a real Pi's pins and bus, over stand-ins for what lies beneath them."""

import json
import os
import sys
from pathlib import Path
from types import ModuleType

import pytest

from appledial_firmware import frames, gallery
from appledial_firmware.drivers.panel import Panel
from appledial_firmware.drivers.pi import Pi
from appledial_firmware.drivers.pins import Pins
from appledial_firmware.errors import Fault
from appledial_firmware.logic.describing import describe
from appledial_firmware.logic.knob import Knob
from appledial_firmware.loop.stepper import Stepper
from appledial_firmware.protocol import CW, Reel
from appledial_firmware.settings import Settings
from appledial_firmware.sim.oled import Oled, SimulatedBus
from appledial_firmware.tools import captures
from tests.support import gpio_modules
from tests.support.paths import DATA
from tests.support.prompt_host import FACES

TRACES = DATA / "traces"
NUMBERS = (17, 27, 22)
LIBRARIES = ["lgpio", "rpigpio"]


def open_pins(root, **settings):
    return Pins(Pi(root), Settings(**settings), wake=lambda: None)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(("name", "edges"), [("noisy-full-step", 4), ("noisy-half-step", 2)])
def test_gpiozeros_real_factories_decode_a_noisy_capture(header, tmp_path, library, name, edges):
    pins = open_pins(tmp_path, gpio=library)
    knob, gestures = Knob(pins.levels, edges), []
    for header.now, levels in captures.read(TRACES / f"{name}.csv"):
        for number, level in zip(NUMBERS, levels, strict=True):
            header.set(number, level)
        gestures += knob.feed(pins.drain(), header.now)
    gestures += knob.feed([], header.now + 1)
    pins.close()
    expected = json.loads((TRACES / f"{name}.events.json").read_text())["events"]
    assert [kind for kind, _ in gestures if kind != "down"] == expected
    assert header.watchers == {}


@pytest.mark.parametrize("library", LIBRARIES)
def test_the_buzzer_sounds_and_stops(header, tmp_path, library):
    pins = open_pins(tmp_path, gpio=library, pin_buzzer=13)
    pins.tone(1000)
    assert header.tones[-1] == 1000
    pins.tone(0)
    assert header.tones[-1] == 0
    pins.close()


def test_a_lost_release_edge_leaves_no_secret_showing_and_no_dead_knob(header, tmp_path):
    stepper = Stepper(Pi(tmp_path), Settings())
    reel = frames.encode(Reel(id="a-1", faces=FACES, direction=CW))

    def run(seconds, button=None, report=True):
        if button is not None:
            header.set(22, button, report)
        for _ in range(round(seconds / 0.05)):
            header.now += 0.05
            stepper.step(reel)

    run(1)
    run(0.1, button=0)
    run(1, button=1)
    assert stepper.machine.view(header.now).secret
    run(0.1, button=0)
    run(0.1, button=1, report=False)
    for number, level in ((17, 0), (27, 0), (17, 1), (27, 1)):
        header.set(number, level)
        run(0.05)
    assert "[skull]" in describe(stepper.machine.view(header.now))
    run(5.1)
    assert not stepper.machine.view(header.now).secret
    stepper.close()


def test_a_pin_in_use_is_shown_reported_and_tried_again(header, tmp_path):
    header.busy.add(27)
    stepper = Stepper(Pi(tmp_path), Settings())
    (here,) = frames.host_reader().feed(stepper.step())
    assert "GPIO27 is in use. Stop the other program" in here.fault
    assert here.fault in describe(stepper.machine.view(0))
    header.busy.clear()
    header.now = 6
    stepper.step()
    assert "Waiting" in describe(stepper.machine.view(6))
    stepper.close()


def test_failing_to_add_edge_detection_names_cause_and_cure(header, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "RPi", gpio_modules.rpi_gpio(header, sees_edges=False))
    with pytest.raises(Fault, match=r"kernel 6\.6 or later.*python3-rpi-lgpio"):
        open_pins(tmp_path, gpio="rpigpio")


@pytest.mark.parametrize("module", [None, ModuleType("lgpio")])
def test_a_missing_or_empty_lgpio_names_its_package(tmp_path, monkeypatch, module):
    monkeypatch.setitem(sys.modules, "lgpio", module)
    with pytest.raises(Fault, match="apt install python3-lgpio"):
        open_pins(tmp_path)


def test_lgpio_is_imported_away_from_a_working_directory_that_cannot_be_written(
    tmp_path, monkeypatch
):
    write(
        tmp_path / "lib" / "lgpio.py",
        "import os; FOLDER = os.getcwd(); open('.lgd-nfy0', 'x').close()",
    )
    (tmp_path / "read-only").mkdir(0o555)
    monkeypatch.syspath_prepend(tmp_path / "lib")
    monkeypatch.chdir(tmp_path / "read-only")
    monkeypatch.delenv("LG_WD", raising=False)
    with pytest.raises(Fault, match="placeholder"):  # which is found only once it has imported
        open_pins(tmp_path)
    assert Path(sys.modules.pop("lgpio").FOLDER) != Path.cwd() == tmp_path / "read-only"
    assert list(Path.cwd().iterdir()) == []


def test_the_headers_chip_is_found_by_its_driver(header, tmp_path):
    (tmp_path / "sys/bus/gpio/devices").mkdir(parents=True)
    for number, driver in ((0, "brcmstb-gpio"), (4, "pinctrl-rp1")):
        device = tmp_path / f"sys/devices/platform/{number}.gpio"
        (device / f"gpiochip{number}").mkdir(parents=True)
        (device / "driver").symlink_to(tmp_path / "sys/bus/platform/drivers" / driver)
        (tmp_path / f"sys/bus/gpio/devices/gpiochip{number}").symlink_to(
            device / f"gpiochip{number}"
        )
    open_pins(tmp_path).close()
    assert header.chip == 4


def test_i2c_off_and_no_permission_each_get_their_cure(tmp_path, monkeypatch):
    with pytest.raises(Fault, match=r"I2C is off.*raspi-config"):
        Pi(tmp_path).open_i2c(1)

    def refuse(path, flags):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patch, pytest.raises(Fault, match="usermod -aG i2c"):
        patch.setattr(os, "open", refuse)
        Pi(tmp_path).open_i2c(1)


def test_the_bytes_that_smbus2_gives_the_kernel_draw_the_picture(tmp_path, monkeypatch):
    smbus2 = pytest.importorskip("smbus2.smbus2", reason="it needs fcntl")
    bus = SimulatedBus(Oled())

    def ioctl(descriptor, request, argument):
        if request == smbus2.I2C_RDWR:
            (message,) = argument.msgs[: argument.nmsgs]
            assert message.flags == 0, "a write"
            control, *data = message
            bus.write(message.addr, control, data)

    monkeypatch.setattr(smbus2, "ioctl", ioctl)
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/i2c-1").touch()
    panel = Panel(Pi(tmp_path), Settings())
    for picture in gallery.screens().values():
        panel.show(picture)
        assert bus.oled.picture().tobytes() == picture.tobytes()
    panel.close()


def test_the_voltage_alarm_is_found_by_name_even_if_its_driver_loads_late(tmp_path):
    pi = Pi(tmp_path)
    assert not pi.low_voltage()
    hwmon = tmp_path / "sys/class/hwmon"
    write(hwmon / "hwmon0/name", "cpu_thermal\n")
    write(hwmon / "hwmon2/name", "rpi_volt\n")
    for alarm in (0, 1):
        write(hwmon / "hwmon2/in0_lcrit_alarm", f"{alarm}\n")
        assert pi.low_voltage() == alarm


def test_shutting_down_asks_systemd_and_reports_a_refusal(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))  # so that only this script can run
    write(tmp_path / "systemctl", f'#!/bin/sh\necho "$@" > {tmp_path}/asked\nexit 1\n')
    (tmp_path / "systemctl").chmod(0o755)
    with pytest.raises(Fault, match="Not allowed to shut down"):
        Pi(tmp_path).power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize(
    ("script", "going_down"),
    [("echo '96 poweroff.target start waiting'", True), ("", False), ("exit 1", False)],
)
def test_systemd_is_asked_whether_the_pi_is_going_down(tmp_path, monkeypatch, script, going_down):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert not Pi(tmp_path).is_shutting_down()
    write(tmp_path / "systemctl", f"#!/bin/sh\n{script}\n")
    (tmp_path / "systemctl").chmod(0o755)
    assert Pi(tmp_path).is_shutting_down() == going_down


def test_a_systemctl_that_the_shutdown_itself_ends_has_not_failed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    write(tmp_path / "systemctl", f"#!/bin/sh\n: > {tmp_path}/asked\nkill $$\n")
    (tmp_path / "systemctl").chmod(0o755)
    Pi(tmp_path).power_off()
    assert (tmp_path / "asked").exists()
