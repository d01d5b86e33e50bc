"""`appledial play`: open the table and run it.

If the table cannot start, a standalone dial shows why and offers cures. That is called a rescue.
"""

import asyncio
import os
import signal
import socket
import threading
import traceback
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from ipaddress import IPv4Address
from pathlib import Path
from random import Random, SystemRandom
from typing import get_args

import click

from appledial.commands import running
from appledial.commands.data_folder import data_option
from appledial.commands.own_dial import OwnDial
from appledial.dial.rescue import Rescue, Site
from appledial.errors import Obstructed, retry_after_repair
from appledial.games.dearie.bots import Skill
from appledial.network.join_address import Hotspot, JoinAddress, lan_address
from appledial.room.room import Room
from appledial.shelf import audience
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.web import server
from appledial.wording.notices import UNSAVED
from appledial.wording.storage import UPGRADED
from appledial_firmware.watchdog import Watchdog
from appledial_languages import codes, verbatim

DEFAULT_PORT = 8457


@click.command()
@click.option("--sim", is_flag=True, help="Play on an emulated dial, shown in the browser.")
@click.option("--gpio", is_flag=True, help="Play on the knob and screen that are wired to this Pi.")
@click.option("--dial", metavar="PORT_OR_URL", help="The dial's serial port or pyserial URL.")
@click.option("--no-dial", is_flag=True, help="Play on the host's screen and on phones.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@data_option
@click.option("--lan", is_flag=True, help="Let phones and TVs on this network in from the start.")
@click.option("--address", metavar="IP", help="The address to put in the join code.")
@click.option("--standalone", is_flag=True, help="On the dial's own Pi: the dial acts as host.")
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option(
    "--skill", type=click.Choice(get_args(Skill)), help="How well bots play. It is remembered."
)
@click.option(
    "--language",
    type=click.Choice(codes()),
    help="The table's language, which is remembered. At first it is this computer's.",
)
@click.option("--seed", type=int, help="Make the dice and shuffles repeatable, for tests.")
def play(
    sim: bool,
    gpio: bool,
    dial: str | None,
    no_dial: bool,
    port: int,
    data: Path,
    lan: bool,
    address: str | None,
    standalone: bool,
    no_browser: bool,
    skill: Skill | None,
    language: str | None,
    seed: int | None,
) -> None:
    """Run the table. With no dial flag, it keeps looking for a dial on USB."""
    if [sim, gpio, no_dial, dial is not None].count(True) > 1:
        raise click.UsageError("Choose one of --sim, --gpio, --dial and --no-dial.")
    if standalone and not lan:
        raise click.UsageError("--standalone needs --lan.")
    if address:
        try:
            IPv4Address(address)
        except ValueError:
            raise click.UsageError("--address takes an address such as 192.168.1.20.") from None
    flags = _Flags(
        sim=sim,
        gpio=gpio,
        dial_url=dial,
        has_dial=not no_dial,
        lan=lan,
        address=address,
        standalone=standalone,
        open_browser=not no_browser,
        skill=skill,
        language=language,
        seed=seed,
    )
    # Treat SIGTERM as Ctrl+C, so that the database is closed on the way out. Uvicorn catches the
    # signal first, but raises it again once it has stopped.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        checks = [Watchdog().feed]
        if gpio:
            own_dial = stack.enter_context(closing(OwnDial()))
            flags = replace(flags, dial_url=own_dial.url)
            checks = [own_dial.check, *checks]
        _run_with_rescue(flags, Site(data, port), checks)


@dataclass(frozen=True)
class _Flags:
    sim: bool
    gpio: bool
    dial_url: str | None
    has_dial: bool
    lan: bool
    address: str | None
    standalone: bool
    open_browser: bool
    skill: Skill | None
    language: str | None
    seed: int | None

    @property
    def can_rescue(self) -> bool:
        """Whether to show a failure on the dial's screen, as a standalone dial has no terminal."""
        return self.standalone and self.has_dial and not self.sim


def _run_with_rescue(flags: _Flags, site: Site, checks: running.Checks) -> None:
    def try_start(site: Site) -> None:
        with ExitStack() as stack:
            _open_room(flags, site, stack)

    while True:
        try:
            _run(flags, site, checks)
            return
        except Obstructed as why:
            if not flags.can_rescue:
                raise
            click.echo(f"{why} The dial shows what can be done.", err=True)
            rescue = Rescue(site, why, try_start)
        site = asyncio.run(running.run_rescue(rescue, flags.dial_url, checks))


def _run(flags: _Flags, site: Site, checks: running.Checks) -> None:
    with ExitStack() as stack:
        room, listener = _open_room(flags, site, stack)
        _print_addresses(room, flags.gpio)
        if flags.open_browser:
            # On a thread, because a text-mode browser blocks its caller until it quits.
            url = room.address.local_url(_host_path(room))
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        if site.temporary:
            room.table.announcer.say(UNSAVED)
        if flags.can_rescue:
            # If the database is lost during play, `check_open` raises, which starts a rescue.
            checks = [room.table.database.check_open, *checks]
        # Windows' default loop closes the port for good when one connection is reset while it is
        # being accepted. The selector loop, which other systems use anyway, does not.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(running.run_room(room, flags.dial_url, listener, checks))


def _open_room(flags: _Flags, site: Site, stack: ExitStack) -> tuple[Room, socket.socket]:
    """Open the database and the port, which `stack` will close."""
    try:
        database = stack.enter_context(closing(Database(site.data)))
        listener = stack.enter_context(server.listen(site.port, flags.lan))
        rng = SystemRandom() if flags.seed is None else Random(flags.seed)
        table = Table(database, rng)
        if flags.skill:
            retry_after_repair(table.settings.prefer)(bot_skill=flags.skill)
        if flags.language:
            audience.set_language(table, flags.language)
        _, port = listener.getsockname()
        address = JoinAddress(
            port, flags.lan, flags.standalone, _hotspot(), lambda: flags.address or lan_address()
        )
        room = Room(table, address, flags.has_dial, flags.sim, site.temporary)
        room.anonymiser.resume()
        if flags.can_rescue:
            # Try a write, because a full SD card is better found now than in a game.
            retry_after_repair(table.save_roster)(table.roster)
        return room, listener
    except Exception as error:
        if isinstance(error, Obstructed) or not flags.can_rescue:
            raise
        traceback.print_exc()
        raise Obstructed("fault", verbatim("The table failed on the error above.")) from error


def _host_path(room: Room) -> str:
    return f"/host?key={room.table.settings.host_key}"


def _print_addresses(room: Room, on_a_pi: bool) -> None:
    address = room.address
    database = room.table.database
    # A Pi is mostly used over SSH, so its links are opened on another machine.
    url = address.url if on_a_pi else address.local_url
    # A standalone dial's output goes to its journal, which is no place for the host's key.
    host = "pair a phone from the dial's menu" if address.standalone else url(_host_path(room))
    phones = address.join_url() or "off, until you let them in from the lobby"
    click.echo(f"Host:   {host}\nTable:  {url('/')}\nPhones: {phones}")
    click.echo(f"Games are kept in {database.folder}. Ctrl+C stops the table.")
    if on_a_pi and not address.lan:
        click.echo("To open these links on another machine, add --lan, or LAN=1 with make.")
    if database.upgraded_from:
        click.echo(UPGRADED.format(database.upgraded_from))


def _hotspot() -> Hotspot | None:
    """The installer gives the service these two variables if it has set a hotspot up."""
    name = os.environ.get("APPLEDIAL_WIFI_SSID")
    password = os.environ.get("APPLEDIAL_WIFI_PASSWORD")
    if name and password:
        return Hotspot(name, password)
    return None
