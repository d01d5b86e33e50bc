"""`appledial simulate`. The rules are imported on use, so that other commands start no slower."""

from pathlib import Path

import click

from appledial.errors import Refused

MAX_GAMES = 100_000


@click.command()
@click.argument("game", metavar="apple-dearie")
@click.option("--players", metavar="N", default=4, show_default=True, help="3 to 12.")
@click.option("--games", metavar="N", default=2000, show_default=True, help=f"1 to {MAX_GAMES:,}.")
@click.option("--seed", metavar="N", type=int, help="The same seed gives the same games.")
@click.option(
    "--box", metavar="FILE", type=click.Path(path_type=Path), help="A box of dials, not ours."
)
@click.option(
    "--bots", metavar="N", default=0, help="Seats played by bots; the rest play at random."
)
@click.option("--short", is_flag=True, help="Play by the short-game preset.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def simulate(
    game: str,
    players: int,
    games: int,
    seed: int | None,
    box: Path | None,
    bots: int,
    short: bool,
    as_json: bool,
) -> None:
    """Play many games on the rules alone, to judge a box."""
    import json

    from appledial.commands import simulate_report
    from appledial.games import house
    from appledial.games.dearie import rules as dearie
    from appledial.games.dearie import trials
    from appledial.table import boxes

    if game != dearie.GAME:
        raise Refused(f"Only {dearie.GAME} can be simulated: it is the game with a box of dials.")
    if not 1 <= games <= MAX_GAMES:
        raise Refused(f"--games takes 1 to {MAX_GAMES:,}.")
    dials = boxes.our_box() if box is None else boxes.load_box(box)
    rules = house.SHORT_GAME if short else house.PRINTED
    figures = trials.run(trials.Trial(dials, players, games, seed, bots, rules))
    click.echo(
        json.dumps(simulate_report.as_json(figures))
        if as_json
        else simulate_report.as_text(figures)
    )
