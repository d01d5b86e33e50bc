"""A finished game's story, from its record. It reads only the cards that were played."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.rulebook import Header, Move
from appledial.history import dearie_story, rotten_story
from appledial.wording.story import Story


def story(header: Header, moves: Sequence[Move], end: rulebook.State | None = None) -> Story:
    """Empty for practice, and unless the game is over. Give its last state, if that is at hand."""
    end = end or reduce(rulebook.apply, moves, rulebook.start(header))
    if end.ending is None or header.practice:
        return Story()
    if isinstance(end, dearie.State):
        return dearie_story.tell(_replayed(header, moves), end)
    return rotten_story.tell(_replayed(header, moves), end)


def _replayed(header: Header, moves: Sequence[Move]) -> Iterator[tuple[Any, Move, Any]]:
    """Each move between the states before and after it."""
    state = rulebook.start(header)
    for move in moves:
        before, state = state, rulebook.apply(state, move)
        yield before, move, state
