"""`appledial play`: opens the table and runs it, or on a standalone dial shows why it cannot."""

import asyncio
import os
import signal
import socket
import threading
import traceback
import webbrowser
from contextlib import ExitStack, closing, suppress
from ipaddress import IPv4Address
from pathlib import Path
from random import Random, SystemRandom

import click

from appledial.commands import running
from appledial.commands.data_folder import data_option
from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstructed, again_after_repair
from appledial.network.join_address import JoinAddress, Wifi, lan_address
from appledial.room import Room
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.upkeep import forgetting
from appledial.web import server
from appledial.wording.announcements import UNSAVED
from appledial.wording.storage import UPGRADED
from appledial_firmware.watchdog import Watchdog

DEFAULT_PORT = 8457


@click.command()
@click.option("--sim", is_flag=True, help="Play on an emulated dial, shown in the browser.")
@click.option("--dial", metavar="PORT_OR_URL", help="The dial's serial port or pyserial URL.")
@click.option("--no-dial", is_flag=True, help="Play on the host's screen and on phones.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let phones and TVs on this network in from the start.")
@click.option("--address", metavar="IP", help="The address to put in the join code.")
@click.option("--standalone", is_flag=True, help="On the dial's own Pi: the dial acts as host.")
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option("--seed", type=int, help="Make the dice and shuffles repeatable, for tests.")
def play(
    sim: bool,
    dial: str | None,
    no_dial: bool,
    port: int,
    data: Path,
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
    rescuable, watchdog = standalone and not (sim or no_dial), Watchdog()

    def open_at(site: Site, stack: ExitStack) -> tuple[Room, Database, socket.socket]:
        try:
            database = stack.enter_context(closing(Database(site.data)))
            listener = stack.enter_context(server.listen(site.port, lan))
            table = Table(database, SystemRandom() if seed is None else Random(seed), not no_dial)
            forgetting.resume(table)
            if rescuable:
                # A full card is better found now than in a game.
                again_after_repair(table.save_roster)(table.roster)
            where = listener.getsockname()[1], lan, standalone, _wifi()
            joining = JoinAddress(*where, locate=lambda: address or lan_address())
            return Room(table, joining, sim=sim), database, listener
        except Exception as error:
            if isinstance(error, Obstructed) or not rescuable:
                raise
            traceback.print_exc()
            raise Obstructed("fault", "The table failed on the error above.") from error

    def try_out(site: Site) -> None:
        with ExitStack() as stack:
            open_at(site, stack)

    def run(site: Site) -> None:
        with ExitStack() as stack:
            room, database, listener = open_at(site, stack)
            _introduce(room, browse=not no_browser)
            if not site.lasting:
                room.table.lasting = False
                room.table.announce(UNSAVED)
            checks = [database.check_open] * rescuable + [watchdog.feed]
            # Windows' default loop closes the port for good when one connection is reset while
            # it is being accepted. The selector loop, which other systems use anyway, does not.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(running.serve(room, dial, listener, checks))

    # Uvicorn raises its signal again once it has stopped. This lets the database close.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    site = Site(data, port)
    with suppress(KeyboardInterrupt):
        while True:
            try:
                return run(site)
            except Obstructed as why:
                if not rescuable:
                    raise
                click.echo(f"{why} The dial shows what can be done.", err=True)
                rescue = Rescue(site, why, try_out)
            site = asyncio.run(running.rescue(rescue, dial, watchdog))


def _introduce(room: Room, browse: bool) -> None:
    address, table = room.address, room.table
    host_url = f"http://127.0.0.1:{address.port}/host?key={table.host_key.secret}"
    # A standalone unit's output is its journal, which is no place for a key.
    host = "pair a phone from the dial's menu" if address.standalone else host_url
    phones = address.join_url() or "off, until you let them in from the lobby"
    click.echo(f"Host:   {host}\nTable:  http://127.0.0.1:{address.port}/\nPhones: {phones}")
    click.echo(f"Games are kept in {table.folder}. Ctrl+C stops the table.")
    if table.database.upgraded_from:
        click.echo(UPGRADED.format(table.database.upgraded_from))
    if browse:
        # A text-mode browser would block the caller until it quits.
        threading.Thread(target=webbrowser.open, args=(host_url,), daemon=True).start()


def _wifi() -> Wifi | None:
    name, password = (os.environ.get(f"APPLEDIAL_WIFI_{part}") for part in ("SSID", "PASSWORD"))
    return Wifi(name, password) if name and password else None
