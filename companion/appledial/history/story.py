"""A finished game's story: its best moments or winning lines, and its awards.

A story is worked out from the game's record, and reads only the cards that were played.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import Any

from appledial.games import rulebook
from appledial.games.dearie import real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.rulebook import Header, Move
from appledial.history import dearie_story, real_dials_story, rotten_story
from appledial.wording.story import Story


def story(header: Header, moves: Sequence[Move], end: rulebook.State | None = None) -> Story:
    """The story of a game. It is empty for a practice game, and for one that is not over.

    Give the game's last state as `end` if you have it, to save a replay.
    """
    if end is None:
        end = reduce(rulebook.apply, moves, rulebook.start(header))
    if end.ending is None or header.practice:
        return Story()
    if isinstance(end, dearie.State):
        return dearie_story.tell(_replay(header, moves), end)
    if isinstance(end, real_dials.State):
        return real_dials_story.tell(_replay(header, moves), end)
    return rotten_story.tell(_replay(header, moves), end)


def _replay(header: Header, moves: Sequence[Move]) -> Iterator[tuple[Any, Move, Any]]:
    """Yield, for each move, the state before it, the move, and the state after it."""
    before = rulebook.start(header)
    for move in moves:
        after = rulebook.apply(before, move)
        yield before, move, after
        before = after
