"""Carrying the link over a real port, whose threads hand everything to the event loop."""

import asyncio
import time
from collections.abc import Callable
from itertools import count

from appledial.dial import discovery
from appledial_firmware.link.ports import Port, PortError, Pump, open_port

_REPLY_TIME = 2.0


class Connection:
    """Keeps the dial's port open: the one given, or with none whichever USB gadget is a dial."""

    def __init__(
        self, url: str | None, on_data: Callable[[bytes], None], on_lost: Callable[[str], None]
    ) -> None:
        """Both are called on the event loop."""
        self._url, self._tries = url, count()
        soon = asyncio.get_running_loop().call_soon_threadsafe
        self._pump = Pump(
            self._open,
            lambda data: soon(on_data, data),
            lambda error: soon(on_lost, str(error)),
            0.5 if url else 1.0,
        )
        self._pump.start()

    def send(self, data: bytes) -> None:
        self._pump.send(data)

    def check(self) -> None:
        """Call this at least once a second. It raises `ThreadFailed` if the link is dead."""
        self._pump.check(time.monotonic())

    def close(self) -> None:
        self._pump.close()

    def _open(self) -> Port:
        if self._url:
            return open_port(self._url)
        names = discovery.candidates()
        if not names:
            raise PortError("No dial is on USB. Plug it in, or run `appledial doctor`.")
        name = names[next(self._tries) % len(names)]
        port = open_port(name)
        try:
            here, _ = discovery.greet(port, _REPLY_TIME)
            if here is None:
                raise PortError(f"{name} does not answer as a dial. It may still be starting.")
        except PortError:
            port.close()
            raise
        return port
