"""A stand-in for the operating system's list of serial ports."""

from serial.tools import list_ports
from serial.tools.list_ports_common import ListPortInfo


def plug_in(monkeypatch, *ports):
    """Each port is its name, its USB vendor and its USB product."""
    listed = []
    for device, vendor, product in ports:
        listed.append(ListPortInfo(device))
        listed[-1].vid, listed[-1].pid = vendor, product
    monkeypatch.setattr(list_ports, "comports", lambda: listed)
