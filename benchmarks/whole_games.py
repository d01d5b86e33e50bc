"""The time that a test takes to play a whole game with `appledial.testing.simulated_table`.

A sample runs from opening the table to closing it. Four players play by the printed rules, with a
new seed each time. Unless they are on phones, every move goes through the simulated pins, and every
screen is drawn. Importing the package is not counted.
"""

from pathlib import Path
from time import perf_counter
from typing import Any
from unittest.mock import patch

from appledial.testing import simulated_table
from benchmarks.figures import Timing
from benchmarks.games import NAMES

WAYS: dict[str, dict[str, Any]] = {
    "Apple Dearie": {"game": "apple-dearie"},
    "Apple Dearie on phones": {"game": "apple-dearie", "phones": True},
    "real dials": {"game": "apple-dearie", "dials": "table"},
    "real dials and the dial's die": {
        "game": "apple-dearie",
        "dials": "table",
        "house": {"dial_rolls": True},
    },
    "real cards": {"game": "rotten-apples"},
    "dealt cards on the dial": {"game": "rotten-apples", "cards": "phones", "phones": False},
    "dealt cards on phones": {"game": "rotten-apples", "cards": "phones"},
}


def measure(folder: Path, games: int = 20) -> dict[str, Timing]:
    with patch("tempfile.tempdir", str(folder)):  # So that each move is synced to a real disk.
        return {
            way: Timing.of([_play(options, seed) for seed in range(games)])
            for way, options in WAYS.items()
        }


def _play(options: dict[str, Any], seed: int) -> float:
    began = perf_counter()
    with simulated_table(players=NAMES[:4], seed=seed, **options) as table:
        table.play_to_end()
    return perf_counter() - began
