"""The account of a finished game: its story, and then round by round.

The rounds tell only what the whole table learned in play: never a face but the eaten one, a
direction, a hand, the Brown Card that was not played, or the answers of a round that was not
judged. In them people are called what they were called at the time. The story is the one that the
table was told at the end, which also opens the faces at which an eaten apple was passed.
"""

from collections.abc import Sequence

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.rotten import scoring
from appledial.games.seats import Players
from appledial.history.story import story
from appledial.wording.announcements import announce
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import Chapter, Line
from appledial.wording.rotten import tell_given
from appledial.wording.story import Story


class Chronicle(Struct):
    beforehand: list[Line]
    rounds: list[Chapter]
    renamed: list[dict[str, str]]
    """For each round, the names in it that did not last, with what they became."""
    story: Story


def chronicle(header: rulebook.Header, moves: Sequence[rulebook.Move]) -> Chronicle:
    told = Chronicle([], [], [], Story())
    seatings: dict[int, Players] = {}
    state, words = rulebook.start(header), WORDS[header.game]
    for move in moves:
        before, state = state, rulebook.apply(state, move)
        if isinstance(move, scoring.Give) and isinstance(state, scoring.State):
            tell_given(told.rounds[move.round - 1], move, state)
        if aside := announce(before, move, state):
            _place_for_aside(told, before).append(Line(aside, aside=True))
        elif before.in_round:
            words.tell(told.rounds[-1], before, move, state)
            seatings[len(told.rounds) - 1] = state.players
        elif state.in_round:
            told.rounds.append(words.open_chapter(state))
        elif len(state.rounds) > len(before.rounds):  # A round of one move.
            told.rounds.append(words.open_chapter(before))
            words.tell(told.rounds[-1], before, move, state)
    for chapter, void in zip(told.rounds, [round.void for round in state.rounds], strict=False):
        chapter.void = void
    for round in range(len(told.rounds)):
        then_and_now = zip(seatings.get(round, ()), state.players, strict=False)
        told.renamed.append(
            {old.name: new.name for old, new in then_and_now if old.name != new.name}
        )
    told.story = story(header, moves, state)
    return told


def _place_for_aside(told: Chronicle, before: rulebook.State) -> list[Line]:
    if not told.rounds:
        return told.beforehand
    return told.rounds[-1].lines if before.in_round else told.rounds[-1].afterwards
