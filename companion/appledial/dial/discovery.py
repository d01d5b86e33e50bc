"""Which serial ports may be a dial. The search opens no other, which may be someone's printer."""

import time

from serial.tools import list_ports

from appledial_firmware import frames
from appledial_firmware.link.ports import Port
from appledial_firmware.protocol import RETRY, VERSION, Hello, Here

HELLO = frames.encode(Hello(VERSION))
GADGET = (0x0525, 0xA4A7)
"""USB vendor and product of Linux's serial gadget. Every such gadget has the same pair and no
serial number, so only a reply to a hello tells that it is a dial."""


def candidates() -> list[str]:
    """The names of the ports that are a Linux serial gadget, in order."""
    try:
        ports = list_ports.comports()
    except (OSError, TypeError, ValueError):
        # pyserial raises one of these if any USB port is unplugged while it is being listed.
        return []
    return sorted(port.device for port in ports if (port.vid, port.pid) == GADGET)


def greet(port: Port, wait: float) -> tuple[Here | None, bytes]:
    """Say hello for up to `wait` seconds. Returns any dial's reply, and the last bytes heard."""
    reader = frames.host_reader()
    heard = b""
    next_hello = time.monotonic()
    deadline = next_hello + wait
    while (now := time.monotonic()) < deadline:
        if now >= next_hello:
            port.write(HELLO)
            next_hello = now + RETRY
        data = port.read(RETRY)
        heard = (heard + data)[-frames.MAX_FRAME :]
        for message in reader.feed(data):
            if isinstance(message, Here):
                return message, heard
    return None, heard
