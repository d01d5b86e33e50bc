"""About how many rounds a game takes, quickly enough to say so as each guest sits down.

A round is cut down to its outcome: a random face for anyone but the last eater, or a Brown Card for
anyone. That is how the rules play out when moves are random, and a test holds it to them.
"""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from statistics import fmean

from appledial.games.dearie.box import POINTS, Box
from appledial.games.house import House

_GAMES = 200


@lru_cache(maxsize=32)
def dearie_rounds(players: int, house: House, box: Box) -> int:
    rng = Random(0)

    def game() -> int:
        living = [[0, house.poison_limit] for _ in range(players)]
        eater = living[0]
        for rounds, ring in enumerate(rng.sample(box, len(box)), start=1):
            eater = rng.choice([witch for witch in living if witch is not eater])
            points = POINTS[rng.choice(ring)]
            eater[0] += points
            eater[1] -= not points
            living = [witch for witch in living if witch[1]]
            if eater[0] >= house.points_to_win or len(living) == 1:
                return rounds
        return len(box)

    return _mean(game)


@lru_cache(maxsize=32)
def rotten_rounds(players: int, house: House) -> int:
    rng = Random(0)

    def game() -> int:
        won = [0] * players
        while max(won) < house.brown_cards_to_win:
            won[rng.randrange(players)] += 1
        return sum(won)

    return _mean(game)


def _mean(game: Callable[[], int]) -> int:
    return round(fmean(game() for _ in range(_GAMES)))
