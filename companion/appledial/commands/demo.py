"""`appledial demo`: its flags."""

from pathlib import Path

import click

from appledial.commands.replay import json_flag, report
from appledial.errors import Refused


@click.command()
@click.argument("game", type=click.Choice(["apple-dearie", "rotten-apples"]))
@click.option("--players", type=click.IntRange(2, 12), default=4, show_default=True)
@click.option("--seed", type=int, help="One seed gives one record.")
@click.option("--record", "path", type=click.Path(path_type=Path), help="Write the game's record.")
@json_flag
def demo(game: str, players: int, seed: int | None, path: Path | None, as_json: bool) -> None:
    """Have bots play a whole game through the simulated dial."""
    from appledial.commands.demo_players import play_game
    from appledial.games import record
    from appledial_firmware.atomic import replace_file

    played = play_game(game, players, seed)
    if path:
        try:
            replace_file(path, record.write(played.state.header, played.moves))
        except OSError as error:
            raise Refused(f"Cannot write {path}: {error.strerror}.") from None
    report(played.state, as_json)
