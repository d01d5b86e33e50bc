"""`appledial simulate`: play many games of Apple Dearie, and print figures about them."""

import json
from pathlib import Path
from statistics import median
from typing import get_args

import click

from appledial.errors import Refused
from appledial.games import house, seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie import trials
from appledial.games.dearie.bots import DEFAULT_SKILL, Skill
from appledial.games.dearie.trials import TrialResults, bot_share
from appledial.lobby import boxes
from appledial.wording.dearie import WORDS
from appledial_languages import verbatim

MAX_GAMES = 100_000
_ENDING_LABELS: dict[seats.Ending, str] = {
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
@click.option(
    "--skill",
    type=click.Choice(get_args(Skill)),
    default=DEFAULT_SKILL,
    show_default=True,
    help="How well the bots play.",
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
    skill: Skill,
    short: bool,
    as_json: bool,
) -> None:
    """Play many games on the rules alone, to judge a box."""
    if game != dearie.GAME:
        raise Refused(
            verbatim(f"Only {dearie.GAME} can be simulated: it is the game with a box of dials.")
        )
    if not 1 <= games <= MAX_GAMES:
        raise Refused(verbatim(f"--games takes 1 to {MAX_GAMES:,}."))
    dials = boxes.our_box() if box is None else boxes.load_box(box)
    house_rules = house.SHORT_GAME if short else house.PRINTED
    figures = trials.run(trials.Trial(dials, players, games, seed, bots, house_rules, skill))
    if as_json:
        click.echo(json.dumps(_as_json(figures)))
    else:
        click.echo(_as_text(figures))


def _has_bots_and_random_players(figures: TrialResults) -> bool:
    """The bots' share of the wins means something only if there are players of both kinds."""
    return 0 < figures.trial.bots < figures.trial.players


def _as_json(figures: TrialResults) -> dict[str, object]:
    trial = figures.trial
    median_rounds = median(figures.rounds)
    if median_rounds == int(median_rounds):
        median_rounds = int(median_rounds)  # To print 12, and not 12.0.
    result: dict[str, object] = {
        "games": trial.games,
        "median_rounds": median_rounds,
        "endings": {ending: figures.endings[ending] for ending in _ENDING_LABELS},
        "players": trial.players,
        "fewest_rounds": min(figures.rounds),
        "most_rounds": max(figures.rounds),
        "out_early": figures.out_early,
    }
    if trial.bots:
        result["skill"] = trial.skill
    if _has_bots_and_random_players(figures):
        share, low, high = bot_share(figures)
        result["bot_wins"] = {
            "share": round(share, 4),
            "interval": [round(low, 4), round(high, 4)],
            "even_share": round(trial.bots / trial.players, 4),
        }
    return result


def _as_text(figures: TrialResults) -> str:
    trial = figures.trial
    rounds = figures.rounds
    random_players = trial.players - trial.bots
    rows = {
        "Games": f"{trial.games:,}",
        "Players": f"{trial.players} (bots: {trial.bots}, at random: {random_players})",
        "Dials": str(len(trial.box)),
        "Rules": ", ".join(map(str, WORDS.house_changes(trial.house))) or "As printed",
        "Median rounds": f"{median(rounds):g} (from {min(rounds)} to {max(rounds)})",
    }
    for ending, label in _ENDING_LABELS.items():
        rows[label] = f"{figures.endings[ending] / trial.games:.1%}"
    rows["Someone out early"] = f"{figures.out_early / trial.games:.1%}"
    if trial.bots:
        rows["Bots' skill"] = trial.skill
    if _has_bots_and_random_players(figures):
        share, low, high = bot_share(figures)
        even_share = trial.bots / trial.players
        rows["Won by a bot"] = (
            f"{share:.1%} (95% interval {low:.1%} to {high:.1%}; an even share is {even_share:.1%})"
        )
    return "\n".join(f"{label:<19}{value}" for label, value in rows.items())
