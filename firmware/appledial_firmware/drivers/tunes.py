"""What the buzzer plays. The bite is one tune for skull and apple, and no secret has a sound."""

Note = tuple[int, float]
"""Hertz, or 0 for a rest, and seconds. A piezo is loudest between 1 and 4 kHz."""

TUNES: dict[str, tuple[Note, ...]] = {
    "roll": tuple(
        note
        for hertz, gap in ((1900, 0.04), (1500, 0.05), (2100, 0.07), (1400, 0.1), (1750, 0.15))
        for note in ((hertz, 0.025), (0, gap))
    ),
    "bite": ((1400, 0.04), (900, 0.04), (0, 0.05), (1100, 0.04), (700, 0.05), (450, 0.12)),
    "win": ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.22), (1568, 0.1), (2093, 0.45)),
}


def schedule(name: str, now: float) -> list[tuple[float, int]]:
    """When to change the tone, and to what, ending in silence."""
    changes = []
    for hertz, seconds in (*TUNES[name], (0, 0.0)):
        changes.append((now, hertz))
        now += seconds
    return changes
