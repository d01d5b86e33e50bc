"""`appledial replay`."""

import json
from pathlib import Path

import click

from appledial.errors import Refused
from appledial.files import decode_text, read_file
from appledial.games import record
from appledial.games.rulebook import State
from appledial.wording.standing import standings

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
        raise Refused(f"{file}, {refusal}") from None
    report(state, as_json)


def report(state: State, as_json: bool) -> None:
    click.echo(json.dumps(record.result(state)) if as_json else "\n".join(standings(state)))
