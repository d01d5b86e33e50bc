"""The buzzer's tunes. A bite sounds the same for a skull and an apple, and secrets are silent."""

from typing import NamedTuple

SILENT = 0

Note = tuple[int, float]
"""Hertz, or `SILENT` for a rest, and seconds. A piezo is loudest between 1 and 4 kHz."""

TUNES: dict[str, tuple[Note, ...]] = {
    # Five taps with growing gaps, like a die that is coming to rest.
    "roll": (
        (1900, 0.025),
        (SILENT, 0.04),
        (1500, 0.025),
        (SILENT, 0.05),
        (2100, 0.025),
        (SILENT, 0.07),
        (1400, 0.025),
        (SILENT, 0.1),
        (1750, 0.025),
        (SILENT, 0.15),
    ),
    "bite": ((1400, 0.04), (900, 0.04), (SILENT, 0.05), (1100, 0.04), (700, 0.05), (450, 0.12)),
    "win": ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.22), (1568, 0.1), (2093, 0.45)),
}


class ToneChange(NamedTuple):
    time: float
    hertz: int


def schedule(name: str, start: float) -> list[ToneChange]:
    """The changes of tone that play a tune from the time `start`, ending in silence."""
    changes = []
    time = start
    for hertz, seconds in TUNES[name]:
        changes.append(ToneChange(time, hertz))
        time += seconds
    changes.append(ToneChange(time, SILENT))
    return changes
