"""`appledial backup`: save all that a table keeps in one file."""

import signal
from pathlib import Path

import click

from appledial.commands.data_folder import data_option
from appledial.store import backup_files
from appledial.table import repairs


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Write all that a table keeps to one new file, even while it runs."""
    # Treat SIGTERM as Ctrl+C, so that a half-written backup is deleted on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    losses = backup_files.write(data, file, salvage_if_damaged=True)
    if losses is not None:
        damaged = "The database is damaged, so the backup holds all that could be read of it."
        click.echo(f"{damaged} {repairs.describe_losses(losses)!s}", err=True)
    click.echo(f"Backed up to {file}. It holds the host's key and every secret: keep it private.")
