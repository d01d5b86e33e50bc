import sys
import time

import pytest
from gpiozero.pins import local

from tests.support import gpio_modules


@pytest.fixture
def header(monkeypatch):
    """A Pi's header, under gpiozero's real factories. Its clock moves only with `header.now`."""
    header = gpio_modules.Header()
    monkeypatch.setitem(sys.modules, "lgpio", gpio_modules.lgpio(header))
    monkeypatch.setitem(sys.modules, "RPi", gpio_modules.rpi_gpio(header))
    monkeypatch.setitem(sys.modules, "spidev", gpio_modules.spidev(header))
    monkeypatch.setattr(local, "get_pi_revision", lambda: gpio_modules.PI_ZERO_2)
    monkeypatch.setattr(local, "monotonic", lambda: header.now)
    monkeypatch.setattr(time, "monotonic", lambda: header.now)
    yield header
    for library in ("lgpio", "rpigpio"):  # each holds on to the stand-in that it imported
        sys.modules.pop(f"gpiozero.pins.{library}", None)
