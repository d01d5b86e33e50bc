"""`appledial replay`: check a game's record, and print where the game stands."""

import json
from pathlib import Path

import click

from appledial.errors import Refused
from appledial.files import decode_text, read_file
from appledial.games import record
from appledial.games.rulebook import State
from appledial.wording.standing import standings
from appledial_languages import verbatim

json_flag = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@json_flag
def replay(file: Path, as_json: bool) -> None:
    """Check a game's record move by move, and print where it stands."""
    data = read_file(file)
    try:
        state = record.replay(decode_text(data))
    except Refused as refusal:
        raise Refused(verbatim(f"{file}, {refusal}")) from None
    report(state, as_json)


def report(state: State, as_json: bool) -> None:
    """Print where a game stands."""
    if as_json:
        click.echo(json.dumps(record.result(state)))
    else:
        click.echo("\n".join(standings(state)))
