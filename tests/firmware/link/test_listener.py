"""Whom a `listen://` address serves."""

import socket
from contextlib import closing

import pytest

from appledial_firmware import frames
from appledial_firmware.link.listener import Listener
from appledial_firmware.link.ports import PortError, open_port
from appledial_firmware.protocol import VERSION, Hello, Show
from appledial_firmware.sim import LiveDial

HELLO = frames.encode(Hello(VERSION))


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
