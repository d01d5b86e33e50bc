"""Estimates of how many rounds a game takes, quick enough to redo as each guest sits down.

An estimate is the mean of many simplified games, in which a round is only its outcome. In Apple
Dearie anyone but the last eater eats a random face, and in Rotten Apples anyone wins the Brown
Card. The real rules play out the same way when moves are random, and a test checks that they do.
"""

from functools import lru_cache
from random import Random
from statistics import fmean

from appledial.games.dearie.box import POINTS, Box
from appledial.games.house import House

_GAMES_PER_ESTIMATE = 200


@lru_cache(maxsize=32)
def dearie_rounds(players: int, house: House, box: Box) -> int:
    rng = Random(0)
    return round(fmean(_play_dearie(players, house, box, rng) for _ in range(_GAMES_PER_ESTIMATE)))


@lru_cache(maxsize=32)
def rotten_rounds(players: int, house: House) -> int:
    rng = Random(0)
    return round(fmean(_play_rotten(players, house, rng) for _ in range(_GAMES_PER_ESTIMATE)))


def _play_dearie(players: int, house: House, box: Box, rng: Random) -> int:
    """Play one simplified game of Apple Dearie, and return how many rounds it took."""
    points = [0] * players
    poison = [0] * players
    living = list(range(players))
    eater = 0
    shuffled_box = rng.sample(box, len(box))
    for rounds, faces in enumerate(shuffled_box, start=1):
        eater = rng.choice([seat for seat in living if seat != eater])
        face = rng.choice(faces)
        points[eater] += POINTS[face]
        if face == "skull":
            poison[eater] += 1
        if poison[eater] == house.poison_limit:
            living.remove(eater)
        if points[eater] >= house.points_to_win or len(living) == 1:
            return rounds
    return len(box)


def _play_rotten(players: int, house: House, rng: Random) -> int:
    """Play one simplified game of Rotten Apples, and return how many rounds it took."""
    brown_cards = [0] * players
    while max(brown_cards) < house.brown_cards_to_win:
        brown_cards[rng.randrange(players)] += 1
    return sum(brown_cards)
