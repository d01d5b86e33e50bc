"""`appledial simulate`, and the figures that it prints."""

import json
from pathlib import Path
from statistics import median

import click

from appledial.errors import Refused
from appledial.games import house, seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie import trials
from appledial.games.dearie.trials import Figures, bot_share
from appledial.lobby import boxes
from appledial.wording.dearie import WORDS

MAX_GAMES = 100_000
_ENDINGS: dict[seats.Ending, str] = {
    "points": "Won on points",
    "last-standing": "Last one standing",
    "no-apples": "No apples left",
}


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
    if game != dearie.GAME:
        raise Refused(f"Only {dearie.GAME} can be simulated: it is the game with a box of dials.")
    if not 1 <= games <= MAX_GAMES:
        raise Refused(f"--games takes 1 to {MAX_GAMES:,}.")
    dials = boxes.our_box() if box is None else boxes.load_box(box)
    rules = house.SHORT_GAME if short else house.PRINTED
    figures = trials.run(trials.Trial(dials, players, games, seed, bots, rules))
    click.echo(json.dumps(_as_json(figures)) if as_json else _as_text(figures))


def _as_json(figures: Figures) -> dict[str, object]:
    trial, rounds = figures.trial, figures.rounds
    middle = median(rounds)
    printed: dict[str, object] = {
        "games": trial.games,
        "median_rounds": int(middle) if middle == int(middle) else middle,
        "endings": {ending: figures.endings[ending] for ending in _ENDINGS},
        "players": trial.players,
        "fewest_rounds": rounds[0],
        "most_rounds": rounds[-1],
        "out_early": figures.out_early,
    }
    if 0 < trial.bots < trial.players:
        share, low, high = (round(value, 4) for value in bot_share(figures))
        even = round(trial.bots / trial.players, 4)
        printed["bot_wins"] = {"share": share, "interval": [low, high], "even_share": even}
    return printed


def _as_text(figures: Figures) -> str:
    trial, rounds = figures.trial, figures.rounds
    counts = {label: figures.endings[ending] for ending, label in _ENDINGS.items()}
    rows = {
        "Games": f"{trial.games:,}",
        "Players": f"{trial.players} (bots: {trial.bots}, at random: {trial.players - trial.bots})",
        "Dials": str(len(trial.box)),
        "Rules": ", ".join(WORDS.house_changes(trial.house)) or "As printed",
        "Median rounds": f"{median(rounds):g} (from {rounds[0]} to {rounds[-1]})",
        **{label: f"{count / trial.games:.1%}" for label, count in counts.items()},
        "Someone out early": f"{figures.out_early / trial.games:.1%}",
    }
    if 0 < trial.bots < trial.players:
        share, low, high = bot_share(figures)
        rows["Won by a bot"] = (
            f"{share:.1%} (95% interval {low:.1%} to {high:.1%};"
            f" an even share is {trial.bots / trial.players:.1%})"
        )
    return "\n".join(f"{label:<19}{value}" for label, value in rows.items())
