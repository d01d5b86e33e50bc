"""Simulating many games of Apple Dearie with no table or dial, as `appledial simulate` does."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, pstdev

from msgspec import Struct

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bots import DEFAULT_SKILL, Skill, random_spin, take_turn
from appledial.games.dearie.box import Box, shuffled
from appledial.games.house import PRINTED, House
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES
from appledial_languages import verbatim

_Z_95 = 1.96
"""How many standard deviations a 95% confidence interval reaches on each side."""


class Trial(Struct, frozen=True):
    """Which games to simulate, and how many."""

    box: Box
    players: int
    games: int
    seed: int | None = None
    bots: int = 0
    """How many seats bots play, drawn afresh for each game. The others play at random."""
    house: House = PRINTED
    skill: Skill = DEFAULT_SKILL


class TrialResults(Struct, frozen=True):
    """The results of a trial."""

    trial: Trial
    rounds: list[int]
    """The length of each game, shortest first."""
    endings: Counter[seats.Ending | None]
    out_early: int
    """How many games went on after someone was put out."""
    bot_wins: list[float]
    """The bots' part of each game's win: 0, 1, or a fraction if they shared it with others."""


def run(trial: Trial) -> TrialResults:
    if not dearie.FEWEST <= trial.players <= seats.MAX_PLAYERS:
        raise Refused(verbatim(f"--players takes {dearie.FEWEST} to {seats.MAX_PLAYERS}."))
    if not 0 <= trial.bots <= trial.players:
        raise Refused(verbatim(f"--bots takes 0 to {trial.players}, the number of players."))
    rng = Random(trial.seed)
    rounds = []
    endings: Counter[seats.Ending | None] = Counter()
    out_early = 0
    bot_wins = []
    for _ in range(trial.games):
        end, someone_out_early = _play_game(trial, rng)
        rounds.append(len(end.rounds))
        endings[end.ending] += 1
        if someone_out_early:
            out_early += 1
        winning_bots = [seat for seat in end.winners if end.players[seat].bot]
        bot_wins.append(len(winning_bots) / len(end.winners))
    return TrialResults(trial, sorted(rounds), endings, out_early, bot_wins)


def _play_game(trial: Trial, rng: Random) -> tuple[dearie.State, bool]:
    """Return the last state of one game, and whether play went on after someone was put out."""
    bots = tuple(rng.sample(BOT_NAMES, trial.bots))
    names = bots + DEFAULT_NAMES[trial.bots : trial.players]
    header = dearie.Header(
        format=seats.FORMAT,
        game=dearie.GAME,
        players=names,
        first=rng.choice(names),
        apples=shuffled(trial.box, rng),
        bots=bots,
        house=trial.house,
    )
    state = dearie.start(header)
    someone_out_early = False
    while state.ending is None:
        if state.round is None and not someone_out_early:
            someone_out_early = len(state.living) < trial.players
        if state.players[state.mover].bot:
            move = take_turn(state, rng, rng, trial.skill)
        else:
            move = random_move(state, rng)
        state = dearie.apply(state, move)
    return state, someone_out_early


def random_move(state: dearie.State, rng: Random) -> dearie.Move:
    """Any move that the round allows next, each as likely as the others."""
    match state.phase:
        case "pick":
            return dearie.Pick(rng.choice(state.middle))
        case "roll":
            return dearie.roll(rng)
        case "spin":
            return random_spin(rng)
        case "offer":
            seat = rng.choice(dearie.candidates(state))
            return dearie.Offer(state.players[seat].name)
    if rng.random() < 0.5 or dearie.must_eat(state):
        return dearie.Eat()
    return dearie.Pass()


def bot_share(figures: TrialResults) -> tuple[float, float, float]:
    """The share of wins that went to bots, then the low and high ends of its 95% interval."""
    wins = figures.bot_wins
    share = fmean(wins)
    # Wilson's score interval, which stays accurate for a few games or a share near 0 or 1.
    weight = _Z_95 * _Z_95 / len(wins)
    centre = (share + weight / 2) / (1 + weight)
    margin = sqrt(weight * pstdev(wins) ** 2 + weight**2 / 4) / (1 + weight)
    return share, max(0.0, centre - margin), min(1.0, centre + margin)
