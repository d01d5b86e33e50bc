"""The words for guessing "sweet or poison"."""

from appledial.wording.phrases import counted, listed
from appledial.wording.story import Award

CANNOT_GUESS = "That offer is not open for your guess."
_MOST_NAMED = 4


def who_guessed(names: list[str], sweet: bool) -> str:
    if len(names) > _MOST_NAMED and sweet:
        return f"{len(names)} of you guessed sweet."
    if len(names) > _MOST_NAMED:
        return f"{len(names)} of you guessed poison."
    if sweet:
        return f"{listed(names)} guessed sweet."
    return f"{listed(names)} guessed poison."


def best_guesser(names: list[str], right: int, guesses: int) -> Award:
    why = f"Sweet or poison: right on {right} of {counted(guesses, 'bite')}."
    return Award("apple", "Best guesser", tuple(names), why)
