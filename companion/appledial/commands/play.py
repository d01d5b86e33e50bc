"""`appledial play`: one event loop that runs the room, the dial's link and the pages."""

import asyncio
import os
import signal
import socket
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from ipaddress import IPv4Address
from pathlib import Path
from random import Random, SystemRandom

import click
from platformdirs import user_data_path

from appledial.dial.connection import Connection
from appledial.room import Room
from appledial.store.database import Database
from appledial.table.join_address import JoinAddress, Wifi, lan_address
from appledial.table.table import Table
from appledial.web import server
from appledial.web.app import Routes
from appledial_firmware.protocol import RETRY

DEFAULT_PORT = 8457
_RELOCATE_EVERY = 10.0


@click.command()
@click.option("--sim", is_flag=True, help="Play on an emulated dial, shown in the browser.")
@click.option("--dial", metavar="PORT_OR_URL", help="The dial's serial port or pyserial URL.")
@click.option("--no-dial", is_flag=True, help="Play on the host's screen and on phones.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Where games are kept."
)
@click.option("--lan", is_flag=True, help="Let phones and TVs on this network in from the start.")
@click.option("--address", metavar="IP", help="The address to put in the join code.")
@click.option("--standalone", is_flag=True, help="On the dial's own Pi: pair hosts from its menu.")
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option("--seed", type=int, help="Make the dice and shuffles repeatable, for tests.")
def play(
    sim: bool,
    dial: str | None,
    no_dial: bool,
    port: int,
    data: Path | None,
    lan: bool,
    address: str | None,
    standalone: bool,
    no_browser: bool,
    seed: int | None,
) -> None:
    """Run the table. With no dial flag, it keeps looking for a dial on USB."""
    if sim + no_dial + (dial is not None) > 1:
        raise click.UsageError("Choose one of --sim, --dial and --no-dial.")
    if standalone and not lan:
        raise click.UsageError("--standalone needs --lan.")
    try:
        IPv4Address(address or 0)
    except ValueError:
        raise click.UsageError("--address takes an address such as 192.168.1.20.") from None
    data = data or user_data_path("appledial", appauthor=False)
    with closing(Database(data)) as database, server.listen(port, lan) as listener:
        table = Table(database, SystemRandom() if seed is None else Random(seed), not no_dial)
        port = listener.getsockname()[1]
        joining = JoinAddress(port, lan, standalone, _wifi(), lambda: address or lan_address())
        room = Room(table, joining, sim=sim)
        host_url = f"http://127.0.0.1:{port}/host?key={table.host_key.secret}"
        # A standalone unit's output is its journal, which is no place for a key.
        host = "pair a phone from the dial's menu" if standalone else host_url
        phones = joining.join_url() or "off, until you let them in from the lobby"
        click.echo(f"Host:   {host}\nTable:  http://127.0.0.1:{port}/\nPhones: {phones}")
        click.echo(f"Games are kept in {data}. Ctrl+C stops the table.")
        if not no_browser:
            # A text-mode browser would block the caller until it quits.
            threading.Thread(target=webbrowser.open, args=(host_url,), daemon=True).start()
        # Uvicorn raises its signal again once it has stopped. This lets the database close.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(room, dial, listener))


def _wifi() -> Wifi | None:
    name, password = (os.environ.get(f"APPLEDIAL_WIFI_{part}") for part in ("SSID", "PASSWORD"))
    return Wifi(name, password) if name and password else None


async def _serve(room: Room, url: str | None, listener: socket.socket) -> None:
    with ExitStack() as stack:
        emulator = None
        if room.sim:
            from appledial.web.emulator import Emulator  # It brings Pillow, gpiozero and luma.

            emulator = Emulator(room)
            emulator.dial.start()
            stack.callback(emulator.dial.close)
            url = emulator.dial.url
        loop, wake, connection = asyncio.get_running_loop(), asyncio.Event(), None
        app = Routes(room, emulator).app()
        room.table.changed.watch(wake.set)  # After the pages, or the link's threads hold them up.

        def arrived(data: bytes) -> None:
            room.receive(data, loop.time())
            wake.set()

        if room.table.has_dial:
            connection = stack.enter_context(closing(Connection(url, arrived, room.lose_dial)))
        async with asyncio.TaskGroup() as tasks:
            clock = tasks.create_task(_keep_time(room, connection, wake))
            await server.serve(app, listener, room.address)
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
