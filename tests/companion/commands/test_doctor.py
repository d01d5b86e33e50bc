"""The doctor, against pseudo-terminals, loopback sockets and the simulated dial."""

import errno
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner

from appledial.commands.doctor import doctor, examine
from appledial.errors import Refused
from appledial_firmware import __version__, frames
from appledial_firmware.link import ports
from appledial_firmware.link.ports import open_port
from appledial_firmware.protocol import VERSION, Here
from tests.support.terminal import Terminal
from tests.support.usb_ports import plug_in

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
WELL = frames.encode(Here(VERSION, "0.1.0"))


@pytest.fixture
def far_end():
    """Makes a pseudo-terminal whose other end gives `reply(data)` to whatever it is sent."""
    pytest.importorskip("termios")
    done = threading.Event()

    def serve(terminal, reply):
        while not done.is_set():
            if data := terminal.read(0.01):
                terminal.write(reply(data))

    def make(reply):
        terminal = stack.enter_context(closing(Terminal()))
        thread = threading.Thread(target=serve, args=(terminal, reply))
        thread.start()
        stack.callback(thread.join)
        return terminal.name

    with ExitStack() as stack:
        yield make
        done.set()


def consult(*arguments):
    result = CliRunner().invoke(doctor, arguments, catch_exceptions=False)
    return result.exit_code, result.output


def test_a_well_dial_is_found_on_usb_and_no_other_port_is_touched(far_end, monkeypatch):
    sent = []
    dial = far_end(lambda data: b"AT+GCAP\r\n\xff" + WELL)
    printer = far_end(lambda data: sent.append(data) or b"")
    plug_in(monkeypatch, (dial, 0x0525, 0xA4A7), (printer, 0x2341, 0x0042))
    assert consult() == (0, f"ok     A dial answers on {dial}, with firmware 0.1.0.\n")
    assert sent == []


def test_the_real_firmware_is_found_well(tmp_path):
    command = [sys.executable, "-m", "appledial_firmware", "run", "--sim"]
    command += ["--link", "listen://127.0.0.1:0", "--settings", tmp_path / "settings.toml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as firmware:
        try:
            url = next(word for line in firmware.stderr for word in line.split() if b"://" in word)
            status, output = consult("--dial", url.decode())
            if sys.platform != "win32":
                firmware.send_signal(signal.SIGSTOP)
                assert "firmware is stopped or stuck" in examine(url.decode(), wait=0.1)[0].text
        finally:
            firmware.kill()
    assert status == 0
    assert f"with firmware {__version__}." in output


def test_one_well_dial_is_enough(far_end, monkeypatch):
    plug_in(monkeypatch, ("/dev/gone", 0x0525, 0xA4A7), (far_end(lambda _: WELL), 0x0525, 0xA4A7))
    status, output = consult()
    assert status == 0
    assert "/dev/gone does not exist" in output


def test_with_no_gadget_it_lists_the_causes_and_the_ports_that_might_be_a_uart(monkeypatch):
    plug_in(monkeypatch, ("/dev/ttyUSB0", 0x10C4, 0xEA60), ("/dev/ttyS0", None, None))
    status, output = consult()
    assert status == 1
    for words in ("still booting", "only charges", "wrong socket", "left alone: /dev/ttyUSB0."):
        assert words in output


@pytest.mark.parametrize(
    ("here", "words"),
    [
        (Here(VERSION - 1), "install.py update --ssh"),
        (Here(VERSION + 1), "Update appledial on this computer"),
        (Here(VERSION, low_voltage=True), "voltage is low"),
        (Here(VERSION, fault="No panel.\x1b[2J"), "The dial reports: No panel. [2J"),
    ],
)
def test_a_dial_that_answers_can_still_be_unwell(far_end, here, words):
    status, output = consult("--dial", far_end(lambda _: frames.encode(here)))
    assert status == 1
    assert words in output


def test_heartbeats_left_in_a_buffer_by_a_firmware_that_has_stopped_are_not_a_dial(far_end):
    left = iter([WELL * 100])
    port = far_end(lambda _: next(left, b""))
    (finding,) = examine(port, wait=0.4)
    assert finding.level == "fault"
    assert "firmware is stopped or stuck" in finding.text


def test_a_fault_from_before_is_not_held_against_a_dial_that_is_now_well(far_end):
    left = iter([frames.encode(Here(VERSION, fault="No panel."))])
    assert consult("--dial", far_end(lambda _: next(left, WELL)))[0] == 0


def test_a_gadget_that_takes_no_more_bytes_has_a_stopped_firmware(monkeypatch):
    termios = pytest.importorskip("termios")
    monkeypatch.setattr(ports, "WRITE_TIMEOUT", 0.05)
    with closing(Terminal()) as terminal:
        termios.tcflow(terminal._near, termios.TCOOFF)
        assert "firmware is stopped or stuck" in examine(terminal.name)[0].text


def test_a_lost_hello_is_repeated(far_end):
    replies = iter([b""])
    assert consult("--dial", far_end(lambda _: next(replies, WELL)))[0] == 0


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (lambda data: b"", "is silent"),
        (lambda data: data.replace(b"\n", b"\r\n"), "only echoes"),
        (lambda data: data + b"\r\nappledial login: ", "login prompt"),
        (lambda data: b"\xfe\x00ok T:21.3\n", "not as a dial does"),
    ],
)
def test_what_is_heard_in_place_of_a_dial_names_the_cause(far_end, reply, words):
    (finding,) = examine(far_end(reply), wait=0.4)
    assert finding.level == "fault"
    assert words in finding.text


def test_a_port_that_the_table_holds_is_busy(far_end):
    port = far_end(lambda _: WELL)
    with closing(open_port(port)):
        status, output = consult("--dial", port)
    assert status == 1
    assert "is busy" in output


def test_no_permission_names_the_group(far_end, monkeypatch):
    port, real_open = far_end(lambda _: WELL), os.open

    def guarded_open(path, *arguments, **options):  # chmod would not stop root
        if path == port:
            raise PermissionError(errno.EACCES, "Permission denied")
        return real_open(path, *arguments, **options)

    monkeypatch.setattr(os, "open", guarded_open)
    status, output = consult("--dial", port)
    assert status == 1
    assert "dialout" in output


@linux_only
def test_a_program_that_has_the_port_open_is_named(far_end):
    port = far_end(lambda _: WELL)
    terminal = os.open(port, os.O_WRONLY | os.O_NOCTTY)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, stdout=terminal) as rival:
        os.close(terminal)
        assert f"'cat' (process {rival.pid}) has {port} open" in consult("--dial", port)[1]


@linux_only
@pytest.mark.parametrize(
    ("program", "properties", "warned"),
    [
        ("ModemManager", "E:ID_MM_CANDIDATE=1\n", True),
        ("ModemManager", "E:ID_MM_CANDIDATE=1\nE:ID_MM_DEVICE_IGNORE=1\n", False),
        ("bash", "E:ID_MM_CANDIDATE=1\n", False),
    ],
)
def test_modemmanager_is_named_until_the_udev_rule_is_in_force(
    far_end, tmp_path, program, properties, warned
):
    port = far_end(lambda _: WELL)
    number = os.stat(port).st_rdev  # noqa: PTH116
    record = f"run/udev/data/c{os.major(number)}:{os.minor(number)}"
    for name, text in {"proc/1/comm": program + "\n", record: properties}.items():
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    assert ("70-appledial.rules" in str(examine(port, root=tmp_path))) == warned


def test_a_socket_that_is_shut_or_serves_another_table():
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        url = f"socket://127.0.0.1:{server.getsockname()[1]}"
        if sys.platform != "darwin":  # which lets such a connection hang
            assert re.match("Nothing is listening.*firmware is not running", examine(url)[0].text)
        server.listen()
        assert "one table at a time" in examine(url, wait=0.1)[0].text


@pytest.mark.parametrize("name", ["", " ", "COM\x003", "x" * 1001], ids=len)
def test_a_name_that_cannot_be_a_port_is_refused(name):
    with pytest.raises(Refused, match="--dial takes a port"):
        consult("--dial", name)


def test_a_file_or_an_unknown_url_is_explained_and_left_alone(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    for name in (str(notes), "carrier-pigeon://loft", "x" * 1000):
        status, output = consult("--dial", name)
        assert (status, output[:5]) == (1, "fault")
    assert notes.read_text() == "mine"
