"""One event loop that runs the room, the dial's link and the pages."""

import asyncio
import os
import secrets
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
from appledial.table.join_address import Door, Wifi, lan_address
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
        door = _door(database, options, listener.getsockname()[1])
        room = Room(table, door, has_dial=not options.no_dial, sim=options.sim)
        say(_welcome(door, options))
        if options.browser:
            # A text-mode browser would block the caller until it quits.
            threading.Thread(target=webbrowser.open, args=(door.host_url(),), daemon=True).start()
        # Uvicorn raises its signal again once it has stopped. This lets the database close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(room, options, listener))


def _door(database: Database, options: Options, port: int) -> Door:
    key = database.setting("host_key", "")
    if not key:
        key = secrets.token_urlsafe(24)
        with database.transaction():
            database.save_setting("host_key", key)
    name, password = (os.environ.get(f"APPLEDIAL_WIFI_{part}") for part in ("SSID", "PASSWORD"))
    wifi = Wifi(name, password) if name and password else None
    lan, standalone = options.lan, options.standalone
    return Door(key, port, lan, standalone, wifi, lambda: options.address or lan_address())


def _welcome(door: Door, options: Options) -> str:
    phones = door.join_url() or "off; to let them join, add --lan (or run: make play LAN=1)"
    # A standalone unit's output is its journal, which is no place for a key.
    host = "pair a phone from the dial's menu" if options.standalone else door.host_url()
    lines = (f"Host:   {host}", f"Table:  http://127.0.0.1:{door.port}/", f"Phones: {phones}")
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
        site, wake = Routes(room, emulator), asyncio.Event()
        connection = None
        if room.has_dial:
            connection = stack.enter_context(closing(Connection(url, room.link, wake)))

        def changed() -> None:
            site.refresh()
            wake.set()

        room.on_change = changed
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(_keep_time(room, connection, wake))
            await server.serve(site.app(), listener)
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
            if room.door.relocate():
                room.refresh()
        timer = loop.call_later(RETRY, wake.set)
        await wake.wait()
        timer.cancel()
