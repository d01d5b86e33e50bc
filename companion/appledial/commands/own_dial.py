"""`appledial play --gpio`: the firmware as a child process, on this Pi's own pins.

A process of its own keeps the knob quick while the table is busy. It also means that whichever of
the two programs dies, the other is still there to take a secret off the screen.
"""

import socket
import subprocess
import sys
from contextlib import suppress

from appledial.errors import Refused
from appledial_languages import verbatim

_FIRMWARE = (sys.executable, "-m", "appledial_firmware")
_STOP_TIMEOUT = 10


class OwnDial:
    def __init__(self) -> None:
        """Start the firmware. Raises `Refused`, with the cure, if this machine cannot run it."""
        checked = subprocess.run([*_FIRMWARE, "check"], capture_output=True, text=True)
        if checked.returncode != 0:
            raise Refused(verbatim(checked.stderr.strip().removeprefix("Error: ")))
        port = _free_port()
        self.url = f"socket://127.0.0.1:{port}"
        # setpriv has the kernel stop the firmware if the table is killed, or loses its terminal.
        # The new session keeps Ctrl+C from the firmware, so that the table always stops first.
        self._process = subprocess.Popen(
            [
                "setpriv",
                "--pdeathsig",
                "TERM",
                *_FIRMWARE,
                "run",
                "--link",
                f"listen://127.0.0.1:{port}",
            ],
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )

    def check(self) -> None:
        if self._process.poll() is not None:
            raise Refused(
                verbatim("The dial has stopped. Start the table again, and the game carries on.")
            )

    def close(self) -> None:
        self._process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(_STOP_TIMEOUT)
        self._process.kill()
        if self._process.wait() != 0:  # It had no chance to clear the screen.
            subprocess.run([*_FIRMWARE, "blank"])


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        port: int = server.getsockname()[1]
    return port
