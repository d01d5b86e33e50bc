"""What `appledial simulate` prints."""

from statistics import median

from appledial.games import seats
from appledial.games.dearie.trials import Figures, bot_share
from appledial.wording.dearie import WORDS

_ENDINGS: dict[seats.Ending, str] = {
    "points": "Won on points",
    "last-standing": "Last one standing",
    "no-apples": "No apples left",
}


def as_json(figures: Figures) -> dict[str, object]:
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


def as_text(figures: Figures) -> str:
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
