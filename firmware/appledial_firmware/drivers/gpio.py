"""The one gpiozero pin factory that the knob and an SPI panel share.

gpiozero's real factories keep their pins in one cache, so closing any factory closes every pin.
Here the factory is closed only when the last of its users is done with it.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from appledial_firmware.errors import Fault
from appledial_firmware.settings import Settings
from appledial_languages import msg


class SharedFactory:
    """Each `acquire` that succeeds needs one `release`. Both may be called on any thread."""

    def __init__(self, open_factory: Callable[[Settings], Any]) -> None:
        self._open_factory = open_factory
        self._lock = threading.Lock()
        self._factory: Any = None
        self._users = 0

    def acquire(self, settings: Settings) -> Any:
        with self._lock:
            if not self._users:
                self._factory = self._open_factory(settings)
            self._users += 1
            return self._factory

    def release(self) -> None:
        with self._lock:
            self._users -= 1
            if self._users:
                return
            with suppress(Exception):  # a pin that failed to open may also fail to close
                self._factory.close()
            self._factory.pins.clear()  # or the next factory would get these closed pins


def pin_fault(number: int, error: Exception) -> Fault:
    """Why a pin could not be opened, from the error of whichever GPIO library is in use."""
    text = str(error).strip("'")
    if "edge detection" in text:
        return Fault(
            msg(
                "RPi.GPIO cannot watch GPIO{number} on kernel 6.6 or later. "
                'Set gpio = "lgpio", or replace RPi.GPIO with python3-rpi-lgpio.',
                number=number,
            )
        )
    if "busy" in text.lower() or "in use" in text:
        return Fault(
            msg(
                "GPIO{number} is in use. Stop the other program "
                "(`sudo systemctl stop appledial-firmware`), or choose another pin.",
                number=number,
            )
        )
    if "No access" in text:
        return Fault(
            msg(
                "No permission to use the pins. Run `sudo usermod -aG gpio $USER` and log in again."
            )
        )
    return Fault(
        msg(
            'Cannot open GPIO{number} ({error}). Check the pin numbers, and set gpio = "lgpio".',
            number=number,
            error=text,
        )
    )
