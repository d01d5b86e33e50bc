"""The round-by-round account of a finished game.

It tells only what the whole table learned: never a face but the eaten one, a direction, a hand,
the Brown Card that was not played, or the answers of a round that was not judged. People are
called what they were called at the time.
"""

from collections.abc import Iterable

from msgspec import Struct

from appledial.games import rulebook
from appledial.wording.announcements import announce
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import Chapter, Line


class Chronicle(Struct):
    beforehand: list[Line]
    rounds: list[Chapter]


def chronicle(header: rulebook.Header, moves: Iterable[rulebook.Move]) -> Chronicle:
    told = Chronicle([], [])
    state, words = rulebook.start(header), WORDS[header.game]
    for move in moves:
        before, state = state, rulebook.apply(state, move)
        if aside := announce(before, move, state):
            _place_for_aside(told, before).append(Line(aside, aside=True))
        elif before.in_round:
            words.tell(told.rounds[-1], before, move, state)
        elif state.in_round:
            told.rounds.append(words.open_chapter(state))
        elif len(state.rounds) > len(before.rounds):  # A round of one move.
            told.rounds.append(words.open_chapter(before))
            words.tell(told.rounds[-1], before, move, state)
    for chapter, void in zip(told.rounds, [round.void for round in state.rounds], strict=False):
        chapter.void = void
    return told


def _place_for_aside(told: Chronicle, before: rulebook.State) -> list[Line]:
    if not told.rounds:
        return told.beforehand
    return told.rounds[-1].lines if before.in_round else told.rounds[-1].afterwards
