"""The `--data` option, which names the folder where a table keeps its games."""

from pathlib import Path

import click
from platformdirs import user_data_path

data_option = click.option(
    "--data",
    type=click.Path(readable=False, path_type=Path),
    default=lambda: user_data_path("appledial", appauthor=False),
    metavar="DIR",
    help="Where games are kept.",
)
