"""Carrying the link over a real port, whose threads hand everything to the event loop."""

import asyncio
from itertools import count

from appledial.dial import discovery
from appledial.dial.link import Link
from appledial_firmware.link.ports import Port, PortError, Pump, open_port

_REPLY_TIME = 2.0


class Connection:
    """Keeps the dial's port open: the one given, or with none whichever USB gadget is a dial."""

    def __init__(self, url: str | None, link: Link, wake: asyncio.Event) -> None:
        self._url, self._link, self._wake = url, link, wake
        self._loop = asyncio.get_running_loop()
        self._tries = count()
        self._pump = Pump(self._open, self._arrived, self._failed, 0.5 if url else 1.0)
        self._pump.start()

    def send(self, data: bytes) -> None:
        self._pump.send(data)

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

    def _arrived(self, data: bytes) -> None:
        self._loop.call_soon_threadsafe(self._receive, data)

    def _receive(self, data: bytes) -> None:
        self._link.receive(data, self._loop.time())
        self._wake.set()

    def _failed(self, error: PortError) -> None:
        self._loop.call_soon_threadsafe(self._link.lost, str(error))
