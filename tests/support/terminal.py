"""A pseudo-terminal in place of the cable."""

import os
import time
from contextlib import suppress


class Terminal:
    """The test holds this end, and the program under test opens `name`."""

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
