"""What the history counts and tells of Apple Dearie."""

from collections.abc import Iterator

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS
from appledial.history.chapter import Chapter, Event, Line
from appledial.wording import dearie as words

GAMES, WINS = "dearie-games", "dearie-wins"


def open_chapter(state: dearie.State) -> Chapter:
    assert state.round is not None
    return Chapter(words.picked(state.players[state.witch].name, state.round.kind))


def tell(chapter: Chapter, before: dearie.State, move: dearie.Move, after: dearie.State) -> None:
    assert before.round is not None
    mover = before.players[before.mover].name
    if isinstance(move, dearie.Offer):
        chapter.lines.append(Line(words.offered(mover, before.round.turn, move.to)))
    elif isinstance(move, dearie.Pass):
        chapter.lines.append(Line(words.passed(mover)))
    elif (round := after.last_bite) and round.eaten:
        chapter.face, chapter.points = round.eaten, POINTS[round.eaten]
        chapter.result = words.ate(after, round)


def events(state: dearie.State) -> Iterator[Event]:
    for round in state.rounds:
        if round.void:
            continue
        witch, eater = round.turn.witch, round.turn.offered
        assert eater is not None
        for turn in round.turns[:-1]:
            yield "offers", turn.witch, None
        # A bite that could not be refused says nothing of the witch's charm.
        if not round.forced:
            yield "offers", witch, None
            yield "offers-eaten", witch, None
        yield "bites", eater, None
        if round.eaten == "skull":
            yield "skulls-eaten", eater, None
            yield "poisoned", witch, eater
