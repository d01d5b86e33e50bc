"""`appledial demo`: bots play a whole game through the simulated pins, in virtual time."""

from pathlib import Path

import click

from appledial.commands.replay import json_flag, report
from appledial.errors import Refused
from appledial.games import record, rulebook
from appledial.games.names import DEFAULT_NAMES
from appledial.games.seats import MAX_PLAYERS
from appledial.testing import simulated_table
from appledial_firmware.files import replace_file
from appledial_languages import verbatim


@click.command()
@click.argument("game", type=click.Choice(rulebook.GAMES))
@click.option("--players", type=click.IntRange(2, MAX_PLAYERS), default=4, show_default=True)
@click.option("--dials", metavar="table", help="Play Apple Dearie with real dials.")
@click.option("--cards", metavar="table|phones", help="Real cards, the default, or dealt ones.")
@click.option("--seed", type=int, help="One seed gives one record.")
@click.option("--record", "path", type=click.Path(path_type=Path), help="Write the game's record.")
@json_flag
def demo(
    game: str,
    players: int,
    dials: str | None,
    cards: str | None,
    seed: int | None,
    path: Path | None,
    as_json: bool,
) -> None:
    """Have bots play a whole game through the simulated dial."""
    names = DEFAULT_NAMES[:players]
    try:
        table = simulated_table(game, names, dials=dials, cards=cards, phones=False, seed=seed)
    except ValueError as error:
        raise Refused(verbatim(str(error))) from None
    with table:
        table.play_to_end()
        played = table.record()
    if path:
        try:
            replace_file(path, played.encode())
        except OSError as error:
            raise Refused(verbatim(f"Cannot write {path}: {error.strerror}.")) from None
    report(record.replay(played), as_json)
