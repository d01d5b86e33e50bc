"""The words for guessing "sweet or poison"."""

from appledial.wording.story import Award
from appledial_languages import Message, msg, plural
from appledial_languages.grammar import listed

CANNOT_GUESS = msg("That offer is not open for your guess.")
_MOST_NAMED = 4


def who_guessed(names: list[str], sweet: bool) -> Message:
    count = len(names)
    if count > _MOST_NAMED and sweet:
        return plural("{count} of you guessed sweet.", "{count} of you guessed sweet.", count)
    if count > _MOST_NAMED:
        return plural("{count} of you guessed poison.", "{count} of you guessed poison.", count)
    who = listed(names)
    if sweet:
        return plural("{names} guessed sweet.", "{names} guessed sweet.", count, names=who)
    return plural("{names} guessed poison.", "{names} guessed poison.", count, names=who)


def best_guesser(names: list[str], right: int, guesses: int) -> Award:
    why = plural(
        "Sweet or poison: right on {right} of {count} bite.",
        "Sweet or poison: right on {right} of {count} bites.",
        guesses,
        right=right,
    )
    return Award("apple", msg("Best guesser"), tuple(names), why)
