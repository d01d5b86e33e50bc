"""One event loop that runs the room, the dial's link and the pages."""

import asyncio
import os
import signal
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from random import Random, SystemRandom

from msgspec import Struct

from appledial.dial.connection import Connection
from appledial.room import Room
from appledial.store.database import Database
from appledial.table.join_address import JoinAddress, Wifi, lan_address
from appledial.table.table import Table
from appledial.web import server
from appledial.web.app import Routes
from appledial_firmware.protocol import RETRY

_RELOCATE_EVERY = 10.0


class Options(Struct, frozen=True):
    data: Path
    port: int
    sim: bool
    dial: str | None
    no_dial: bool
    lan: bool
    address: str | None
    standalone: bool
    browser: bool
    seed: int | None


def run(options: Options, say: Callable[[str], None]) -> None:
    with (
        closing(Database(options.data)) as database,
        server.listen(options.port, options.lan) as listener,
    ):
        table = Table(database, SystemRandom() if options.seed is None else Random(options.seed))
        address = _address(options, listener.getsockname()[1])
        room = Room(table, address, has_dial=not options.no_dial, sim=options.sim)
        host_url = f"http://127.0.0.1:{address.port}/host?key={table.host_key.secret}"
        say(_welcome(host_url, address, options))
        if options.browser:
            # A text-mode browser would block the caller until it quits.
            threading.Thread(target=webbrowser.open, args=(host_url,), daemon=True).start()
        # Uvicorn raises its signal again once it has stopped. This lets the database close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(room, options, listener))


def _address(options: Options, port: int) -> JoinAddress:
    name, password = (os.environ.get(f"APPLEDIAL_WIFI_{part}") for part in ("SSID", "PASSWORD"))
    wifi = Wifi(name, password) if name and password else None
    lan, standalone = options.lan, options.standalone
    return JoinAddress(port, lan, standalone, wifi, lambda: options.address or lan_address())


def _welcome(host_url: str, address: JoinAddress, options: Options) -> str:
    phones = address.join_url() or "off; to let them join, add --lan (or run: make play LAN=1)"
    # A standalone unit's output is its journal, which is no place for a key.
    host = "pair a phone from the dial's menu" if options.standalone else host_url
    lines = (f"Host:   {host}", f"Table:  http://127.0.0.1:{address.port}/", f"Phones: {phones}")
    return "\n".join((*lines, f"Games are kept in {options.data}. Ctrl+C stops the table."))


async def _serve(room: Room, options: Options, listener: socket.socket) -> None:
    with ExitStack() as stack:
        url, emulator = options.dial, None
        if options.sim:
            from appledial.web.emulator import Emulator  # It brings Pillow, gpiozero and luma.

            emulator = Emulator(room)
            emulator.dial.start()
            stack.callback(emulator.dial.close)
            url = emulator.dial.url
        loop, wake, connection = asyncio.get_running_loop(), asyncio.Event(), None
        room.table.changed.watch(wake.set)

        def arrived(data: bytes) -> None:
            room.receive(data, loop.time())
            wake.set()

        if room.has_dial:
            connection = stack.enter_context(closing(Connection(url, arrived, room.lose_dial)))
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(_keep_time(room, connection, wake))
            await server.serve(Routes(room, emulator).app(), listener)
            clock.cancel()


async def _keep_time(room: Room, connection: Connection | None, wake: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    located = loop.time()
    while True:
        wake.clear()
        due = room.poll(loop.time())
        if connection:
            connection.send(due)
        if loop.time() - located > _RELOCATE_EVERY:
            located = loop.time()
            room.relocate()
        timer = loop.call_later(RETRY, wake.set)
        await wake.wait()
        timer.cancel()
