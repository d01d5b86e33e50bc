"""Many games of Apple Dearie on the rules alone, and the figures that they come to."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from msgspec import Struct

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bots import bot_move
from appledial.games.dearie.box import Box, shuffled
from appledial.games.house import PRINTED, House
from appledial.games.names import DEFAULT_NAMES


class Trial(Struct, frozen=True):
    box: Box
    players: int
    games: int
    seed: int | None = None
    bots: int = 0
    """How many seats bots play. The others play at random."""
    house: House = PRINTED


class Figures(Struct, frozen=True):
    trial: Trial
    rounds: list[int]
    """The length of each game, shortest first."""
    endings: Counter[seats.Ending | None]
    out_early: int
    """Games that went on after someone was put out."""
    bot_wins: list[float]
    """The bots' part of each game's win, which is a fraction if the win was shared."""


def run(trial: Trial) -> Figures:
    if not dearie.FEWEST <= trial.players <= seats.MAX_PLAYERS:
        raise Refused(f"--players takes {dearie.FEWEST} to {seats.MAX_PLAYERS}.")
    if not 0 <= trial.bots <= trial.players:
        raise Refused(f"--bots takes 0 to {trial.players}, the number of players.")
    rng = Random(trial.seed)
    rounds, bot_wins, out_early = [], [], 0
    endings: Counter[seats.Ending | None] = Counter()
    for _ in range(trial.games):
        state, early = _play(trial, rng)
        rounds.append(len(state.rounds))
        endings[state.ending] += 1
        out_early += early
        bot_wins.append(fmean([state.players[seat].bot for seat in state.winners]))
    return Figures(trial, sorted(rounds), endings, out_early, bot_wins)


def _play(trial: Trial, rng: Random) -> tuple[dearie.State, bool]:
    names = DEFAULT_NAMES[: trial.players]
    header = dearie.Header(
        format=seats.FORMAT,
        game=dearie.GAME,
        players=names,
        first=rng.choice(names),
        apples=shuffled(trial.box, rng),
        bots=names[: trial.bots],
        house=trial.house,
    )
    state, early = dearie.start(header), False
    while state.ending is None:
        early = early or (state.round is None and len(state.living) < trial.players)
        by_bot = state.players[state.mover].bot and state.phase != "roll"
        state = dearie.apply(state, (bot_move if by_bot else random_move)(state, rng))
    return state, early


def random_move(state: dearie.State, rng: Random) -> dearie.Move:
    """Any legal move of play, each as likely as the next."""
    match state.phase:
        case "pick":
            return dearie.Pick(rng.choice(state.middle))
        case "roll":
            return dearie.roll(rng)
        case "spin":
            return dearie.Spin("cw" if rng.random() < 0.5 else "ccw")
        case "offer":
            return dearie.Offer(state.players[rng.choice(dearie.candidates(state))].name)
    return dearie.Eat() if rng.random() < 0.5 or dearie.must_eat(state) else dearie.Pass()


def bot_share(figures: Figures) -> tuple[float, float, float]:
    """The share of wins that went to bots, then the ends of its 95% confidence interval."""
    wins = figures.bot_wins
    share, spread, z = fmean(wins), pstdev(wins), 1.96
    # Wilson's interval, which stays honest for a few games or a share near 0 or 1.
    pull = z * z / len(wins)
    centre = (share + pull / 2) / (1 + pull)
    reach = sqrt(pull * spread**2 + pull**2 / 4) / (1 + pull)
    return share, max(0.0, centre - reach), min(1.0, centre + reach)
