"""Ports, threads and the `run` command, on real sockets and pseudo-terminals."""

import os
import queue
import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest

from appledial_firmware import __version__, frames
from appledial_firmware.link import ports
from appledial_firmware.link.listener import Listener
from appledial_firmware.link.ports import PortError, Pump, open_port
from appledial_firmware.protocol import CW, VERSION, Hello, Reel, Show
from appledial_firmware.sim import LiveDial
from tests.support.paths import DOCS
from tests.support.prompt_host import FACES, SPIN, Host, dial_with, menu

HELLO = frames.encode(Hello(VERSION))


def eventually(condition):
    give_up = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.005)


class Terminal:
    """The far end of a pseudo-terminal."""

    def __init__(self):
        self._far, self._near = os.openpty()
        self.name = os.ttyname(self._near)
        os.set_blocking(self._far, False)

    def read(self, timeout):
        time.sleep(timeout)
        with suppress(BlockingIOError):
            return os.read(self._far, 65_536)
        return b""

    def write(self, data):
        os.write(self._far, data)

    def close(self):
        os.close(self._far)
        os.close(self._near)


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


def test_each_reason_that_a_port_will_not_open_has_its_cure(tmp_path):
    with (
        closing(Terminal()) as terminal,
        closing(open_port(terminal.name)),
        socket.socket() as shut,
    ):
        shut.bind(("127.0.0.1", 0))
        for url, message in (
            (str(tmp_path / "ttyACM0"), "does not exist"),
            (terminal.name, "is busy"),
            (f"socket://127.0.0.1:{shut.getsockname()[1]}", "Nothing is listening"),
            ("carrier-pigeon://x", "Give a serial device"),
            (str(tmp_path), "Give a serial device"),
        ):
            with pytest.raises(PortError, match=message):
                open_port(url)


def test_a_full_buffer_and_an_unplug_are_port_errors(monkeypatch):
    monkeypatch.setattr(ports, "WRITE_TIMEOUT", 0.05)
    terminal = Terminal()
    with closing(open_port(terminal.name)) as port:
        terminal.write(b"abc")
        assert port.read(5) == b"abc"
        with pytest.raises(PortError, match="Nothing is reading"):
            port.write(bytes(1_000_000))
        terminal.close()
        for use in (lambda: port.read(1), lambda: port.write(b"x")):
            with pytest.raises(PortError, match="disconnected"):
                use()


def test_the_pump_reopens_and_never_blocks_its_sender():
    heard, errors = queue.Queue(), []
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        with closing(Pump(lambda: open_port(url), heard.put, errors.append, 0.01)) as pump:
            pump.start()
            server.accept()[0].close()
            with server.accept()[0] as peer:
                eventually(lambda: peer.send(b"x") and not heard.empty())
                for _ in range(1000):  # far more than the peer, who reads nothing, has room for
                    pump.send(bytes(100_000))
                assert peer.recv(1) == b"\0"
                assert "disconnected" in str(errors[0])


@pytest.mark.parametrize(
    "url", ["listen://0.0.0.0:0", "listen://127.0.0.1", "listen://localhost:x"]
)
def test_only_a_loopback_port_is_listened_on(url):
    with pytest.raises(PortError, match="Only loopback"):
        Listener(url)


def test_a_web_pages_post_is_hung_up_on_and_not_obeyed():
    with LiveDial() as dial:
        address = ("127.0.0.1", int(dial.url.rpartition(":")[2]))
        with socket.create_connection(address, timeout=10) as page:
            page.sendall(b"POST / HTTP/1.1\r\n\r\n" + frames.encode(Show(id="b-1", title="Boo")))
            assert page.recv(100) == b""
        with closing(open_port(dial.url)) as port:
            port.write(HELLO)
            assert frames.host_reader().feed(port.read(10))[0].showing == ""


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
    with program(tmp_path, "run", "--sim") as process:
        assert process.stderr.read().startswith("Error: ")
        assert process.wait(20) == 1


def test_the_emulator_manuals_examples_run():
    manual = (DOCS / "emulator.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) == 2
    for example in examples:
        exec(example, {})
