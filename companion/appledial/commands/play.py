"""`appledial play`: its flags."""

from ipaddress import IPv4Address
from pathlib import Path
from typing import Any

import click

DEFAULT_PORT = 8457


@click.command()
@click.option("--sim", is_flag=True, help="Play on an emulated dial, shown in the browser.")
@click.option("--dial", metavar="PORT_OR_URL", help="The dial's serial port or pyserial URL.")
@click.option("--no-dial", is_flag=True, help="Play on the host's screen and on phones.")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True)
@click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Where games are kept."
)
@click.option("--lan", is_flag=True, help="Let phones and TVs on this network join.")
@click.option("--address", metavar="IP", help="With --lan, the address to put in the join code.")
@click.option("--standalone", is_flag=True, help="On the dial's own Pi: pair hosts from its menu.")
@click.option("--no-browser", is_flag=True, help="Do not open the table in a browser.")
@click.option("--seed", type=int, help="Make the dice and shuffles repeatable, for tests.")
def play(data: Path | None, no_browser: bool, **flags: Any) -> None:
    """Run the table. With no dial flag, it keeps looking for a dial on USB."""
    from platformdirs import user_data_path

    from appledial.commands import play_loop

    if flags["sim"] + flags["no_dial"] + (flags["dial"] is not None) > 1:
        raise click.UsageError("Choose one of --sim, --dial and --no-dial.")
    if (flags["standalone"] or flags["address"]) and not flags["lan"]:
        raise click.UsageError("--standalone and --address need --lan.")
    try:
        IPv4Address(flags["address"] or 0)
    except ValueError:
        raise click.UsageError("--address takes an address such as 192.168.1.20.") from None
    folder = data or user_data_path("appledial", appauthor=False)
    play_loop.run(play_loop.Options(data=folder, browser=not no_browser, **flags), click.echo)
