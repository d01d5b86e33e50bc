"""Carrying the link over a real port. The port's threads hand everything to the event loop."""

import asyncio
import time
from collections.abc import Callable
from itertools import count

from appledial.dial import discovery
from appledial_firmware.link.ports import Port, PortError, open_port
from appledial_firmware.link.pump import Pump
from appledial_languages import Message, msg

_REPLY_TIME = 2.0
"""Seconds that a USB port is given to answer as a dial."""
# Seconds between two tries at opening the port:
_RETRY_NAMED_PORT = 0.5
_RETRY_SEARCH = 1.0


class Connection:
    """Keeps the dial's port open. With no `url`, it looks for the dial on USB."""

    def __init__(
        self, url: str | None, on_data: Callable[[bytes], None], on_lost: Callable[[Message], None]
    ) -> None:
        """`on_data` and `on_lost` are called on the event loop."""
        self._url = url
        self._tries = count()
        loop = asyncio.get_running_loop()
        self._pump = Pump(
            self._open,
            lambda data: loop.call_soon_threadsafe(on_data, data),
            lambda error: loop.call_soon_threadsafe(on_lost, error.message),
            _RETRY_NAMED_PORT if url else _RETRY_SEARCH,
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
            raise PortError(msg("No dial is on USB. Plug it in, or run `appledial doctor`."))
        name = names[next(self._tries) % len(names)]  # Each try takes the next candidate.
        port = open_port(name)
        try:
            reply, _ = discovery.greet(port, _REPLY_TIME)
            if reply is None:
                raise PortError(
                    msg("{port} does not answer as a dial. It may still be starting.", port=name)
                )
        except PortError:
            port.close()
            raise
        return port
