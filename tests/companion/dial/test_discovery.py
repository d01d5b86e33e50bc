"""Finding the dial, with the operating system's list of ports stood in for."""

import pytest
from serial.tools import list_ports

from appledial.dial.discovery import candidates
from tests.support.usb_ports import plug_in


def test_only_serial_gadgets_are_candidates(monkeypatch):
    plug_in(
        monkeypatch,
        ("/dev/ttyACM2", 0x0525, 0xA4A7),
        ("/dev/ttyACM1", 0x2341, 0xA4A7),
        ("/dev/ttyACM3", 0x0525, 0xA4AA),
        ("/dev/ttyS0", None, None),
        ("/dev/ttyACM0", 0x0525, 0xA4A7),
    )
    assert candidates() == ["/dev/ttyACM0", "/dev/ttyACM2"]


@pytest.mark.parametrize("error", [OSError, TypeError, ValueError])
def test_an_unplug_in_mid_listing_does_not_end_the_search(monkeypatch, error):
    def comports():
        raise error

    monkeypatch.setattr(list_ports, "comports", comports)
    assert candidates() == []
