"""`appledial backup`."""

import signal
from pathlib import Path

import click

from appledial.commands.data_folder import data_option
from appledial.store import backup_files
from appledial.table.restoring import check_starts


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@data_option
def backup(file: Path, data: Path) -> None:
    """Write all that a table keeps to one new file, even while it runs."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that no draft is left.
    backup_files.write(data, file, check_starts)
    click.echo(f"Backed up to {file}. It holds the host's key and every secret: keep it private.")
