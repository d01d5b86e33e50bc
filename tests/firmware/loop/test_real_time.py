"""The dial's threads and the `run` command, on real sockets and pseudo-terminals."""

import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from appledial_firmware import __version__, frames
from appledial_firmware.link.ports import open_port
from appledial_firmware.protocol import CW, Reel, Show
from appledial_firmware.settings import Settings
from appledial_firmware.sim import LiveDial
from tests.support.paths import DOCS
from tests.support.processes import eventually
from tests.support.prompt_host import FACES, SPIN, Host, dial_with, largest, menu
from tests.support.terminal import Terminal


@contextmanager
def serving(host, port):
    done = threading.Event()

    def serve():
        while not done.is_set():
            port.write(host.poll(time.monotonic()))
            host.receive(port.read(0.01), time.monotonic())

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
        port.close()


@contextmanager
def live(*prompts, **options):
    host = Host(*prompts)
    with LiveDial(**options) as dial, serving(host, open_port(dial.url)):
        eventually(lambda: host.here and host.here.showing)
        dial.settle()
        yield dial, host


@pytest.mark.parametrize("settings", [Settings(), Settings(board="waveshare-hat")])
def test_a_live_dial_is_read_as_a_simulated_one_is(settings):
    simulated, _ = dial_with(menu(5))
    with live(menu(5), settings=settings) as (dial, _):
        for each in (simulated, dial):
            each.turn(3)
            each.turn(-1)
        assert (dial.selected, dial.prompt, dial.text()) == (2, simulated.prompt, simulated.text())


def test_a_hundred_clicks_a_second_all_count_while_slow_frames_are_on_the_bus():
    drawn = []
    with live(menu(200, layout="cards"), on_change=lambda: drawn.append(1)) as (dial, host):
        dial.board.bus.on_transfer = lambda seconds: time.sleep(0.093 / 2)
        dial.turn(100)
        dial.press()
        eventually(lambda: host.values == [100])
        dial.board.bus.on_transfer = None
        eventually(lambda: "> Item 100" in dial.snapshot().text)
    assert len(drawn) < 50, "only the newest frame is drawn"


def test_snapshots_mark_every_secret_and_a_closed_link_covers_at_once():
    prompts, seen = (SPIN, Reel(who="Ana", faces=FACES, direction=CW)), []
    with closing(LiveDial(on_change=lambda: seen.append(dial.snapshot()))) as dial:
        dial.start()
        with serving(Host(*prompts), open_port(dial.url)):
            eventually(lambda: "[die 4]" in dial.snapshot().text)
            dial.settle()
            dial.turn(2)
            eventually(lambda: "[skull]" in dial.snapshot().text)
            face = dial.snapshot()
        eventually(lambda: "Waiting" in dial.snapshot().text)
    assert all(each.secret == ("keep turning" in each.text) for each in seen)
    twin, _ = dial_with(*prompts)
    twin.turn(2)
    assert (face.pixels, face.secret, face.brightness) == (twin.picture().tobytes(), True, 1.0)


def test_the_dial_finds_a_replugged_port_at_the_same_step(tmp_path):
    """As through /dev/serial/by-id, where one name leads to a new device."""
    name, host = tmp_path / "tty", Host(menu(5))
    with LiveDial(str(name)) as dial:
        for selected in (0, 2):
            terminal = Terminal()
            name.symlink_to(terminal.name)
            with serving(host, terminal):
                eventually(lambda: f"> Item {selected}" in dial.snapshot().text)  # noqa: B023
                dial.turn(2)
                dial.settle(guards=False)
                name.unlink()
            eventually(lambda: "Waiting" in dial.snapshot().text)


def test_the_largest_frame_survives_arriving_in_crumbs_while_the_stepper_is_busy():
    frame, busy, free = frames.encode(largest(id="a-1")), threading.Event(), threading.Event()
    with closing(Terminal()) as terminal, LiveDial(terminal.name) as dial:
        eventually(lambda: b'"here"' in terminal.read(0.01))
        dial.board.low_voltage = lambda: busy.set() or not free.wait(20)
        eventually(busy.is_set)
        for start in range(0, len(frame), 256):
            terminal.write(frame[start : start + 256])
            time.sleep(0.002)
        free.set()
        eventually(lambda: "> Apple" in dial.snapshot().text)


@contextmanager
def program(tmp_path, *arguments):
    command = [sys.executable, "-m", "appledial_firmware", *arguments]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"APPLEDIAL_SETTINGS": str(tmp_path / "settings.toml")}
    with subprocess.Popen(command, **pipes, env=environment, text=True, bufsize=1) as process:
        try:
            yield process
        finally:
            process.kill()


def test_run_takes_verbs_and_outlives_its_input(tmp_path):
    host, terminal = Host(menu(5), Show(title="Thanks")), Terminal()
    with (
        program(tmp_path, "run", "--sim", "--link", terminal.name) as dial,
        serving(host, terminal),
    ):

        def say(line):
            print(line, file=dial.stdin)
            return dial.stdout.readline().strip()

        eventually(lambda: say("screen").startswith("> Item 0 | Item 1"))
        assert [say("turn -2"), say("press")] == ["ok", "ok"]
        eventually(lambda: say("screen") == "Thanks")
        assert host.values == [3]
        assert len(bytes.fromhex(say("pixels"))) == 1024
        for line in ("jump", "turn 9999", "turn 1.5", "wait nan", "now", "x" * 999):
            assert say(line).startswith("error: ")
        dial.stdin.close()
        host.show(Show())
        eventually(lambda: host.here.showing == host.prompt.id)
        dial.send_signal(signal.SIGTERM)
        assert dial.wait(20) == 0


@pytest.mark.skipif(Path("/dev/gpiochip0").exists(), reason="it would drive this machine's pins")
def test_with_nothing_wired_run_says_what_is_wrong_and_keeps_trying(tmp_path):
    (tmp_path / "settings.toml").write_text("i2c_bus = 255")
    with program(tmp_path, "run", "--link", str(tmp_path / "tty")) as dial:
        said = "".join(dial.stderr.readline() for _ in range(4))
        assert all(part in said for part in ("I2C is off", "add --sim", "tty does not exist"))
        dial.send_signal(signal.SIGTERM)
        assert dial.wait(20) == 0


def test_the_version_and_bad_settings(tmp_path):
    with program(tmp_path, "--version") as process:
        assert process.stdout.read() == f"appledial-firmware, version {__version__}\n"
    (tmp_path / "settings.toml").write_text("pin_a = 99")
    with program(tmp_path, "run", "--sim", "--link", "listen://127.0.0.1:0") as process:
        print("screen", file=process.stdin)
        assert "settings.toml: pin_a must be" in process.stdout.readline()
        assert "pin_a" in process.stderr.readline()
    assert (tmp_path / "settings.toml").read_text() == "pin_a = 99"


def test_the_emulator_manuals_examples_run():
    manual = (DOCS / "emulator.md").read_text(encoding="utf-8")
    _, _, dial_alone = manual.partition("## The dial alone")
    examples = re.findall(r"```python\n(.*?)```", dial_alone, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})
