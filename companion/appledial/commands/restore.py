"""`appledial restore`: put a backup in the place of a stopped table's database."""

from pathlib import Path

import click

from appledial.commands.data_folder import data_option
from appledial.upkeep import restoring


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@data_option
def restore(file: Path, data: Path) -> None:
    """Check a backup and put it in place, keeping what was there beside it."""
    old_kept_in = restoring.restore(file, data)
    if old_kept_in:
        click.echo(f"Restored to {data}. What was there is in {old_kept_in}.")
    else:
        click.echo(f"Restored to {data}.")
