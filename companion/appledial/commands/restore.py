"""`appledial restore`."""

from pathlib import Path

import click

from appledial.commands.data_folder import data_option
from appledial.upkeep import restoring


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Check a backup and put it in place, keeping what was there beside it."""
    aside = restoring.restore(file, data)
    click.echo(f"Restored to {data}." + (f" What was there is in {aside}." if aside else ""))
