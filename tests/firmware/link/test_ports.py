"""Ports and the pump, on real sockets and pseudo-terminals."""

import queue
import socket
import threading
from contextlib import closing

import pytest

from appledial_firmware.link import ports
from appledial_firmware.link.ports import PortError, open_port
from appledial_firmware.link.pump import Pump
from tests.support.processes import eventually
from tests.support.terminal import Terminal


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


def test_a_socket_url_sends_at_once_and_closing_it_hangs_up():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = open_port(f"socket://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as peer:
            assert port._socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
            port.close()
            peer.settimeout(20)
            assert peer.recv(1) == b""


def test_an_interrupt_ends_a_read_on_a_socket_url():
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        closing(open_port(f"socket://127.0.0.1:{server.getsockname()[1]}")) as port,
    ):
        threading.Timer(0.05, port.interrupt).start()
        with pytest.raises(PortError, match="disconnected"):
            port.read(20)
