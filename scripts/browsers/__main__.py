import signal
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from scripts.browsers.firefox import firefox
from scripts.browsers.journey import Journey
from scripts.browsers.webkit import webkit
from scripts.browsers.window import Driver, Failure
from tests.support.processes import Server

BROWSERS: dict[str, Callable[[Path], AbstractContextManager[Driver]]] = {
    "firefox": firefox,
    "webkit": webkit,
}


@click.command()
@click.argument("browsers", nargs=-1, type=click.Choice(list(BROWSERS)))
@click.option(
    "--pictures", type=click.Path(file_okay=False, path_type=Path), help="Save screenshots here."
)
def main(browsers: tuple[str, ...], pictures: Path | None) -> None:
    """Play a whole game of each kind in each browser."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the browser ends too.
    if pictures:
        pictures.mkdir(parents=True, exist_ok=True)
    for name in browsers or BROWSERS:
        try:
            play_in(name, pictures and pictures / name)
        except Failure as failure:
            raise click.ClickException(f"{name}: {failure}") from None


def play_in(name: str, pictures: Path | None) -> None:
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        BROWSERS[name](Path(home)) as driver,
        Server(Path(home, "table"), "--sim", "--lan").running() as server,
    ):
        journey = Journey(driver, server, pictures)
        try:
            for ending in journey.play():
                click.echo(f"{name} {driver.version}: {ending}")
        except Failure:
            with suppress(Failure):  # The first one says more.
                journey.picture("failure")
            raise
        if "Traceback" in server.errors():
            raise Failure(server.errors())


if __name__ == "__main__":
    main()
