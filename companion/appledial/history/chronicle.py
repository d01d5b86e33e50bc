"""The round-by-round account of a finished game.

It tells only what the whole table learned: never a face but the eaten one, a direction, a hand,
the Brown Card that was not played, or the answers of a round that was not judged. People are
called what they were called at the time.
"""

from collections.abc import Iterable

from msgspec import Struct

from appledial.decks.sentence import Part, fill
from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face, Kind
from appledial.games.rotten import dealt_cards, dealt_moves, real_cards
from appledial.views.rotten import judged_answers
from appledial.views.shapes import JudgedAnswer
from appledial.wording.announcements import announce, counted, in_round


class Line(Struct):
    text: str
    aside: bool = False
    """An interruption: a correction, an arrival, a leaving, a Garden of Eden."""


class Chapter(Struct):
    """One round."""

    opening: str
    void: bool = False
    brown_card: tuple[Part, ...] = ()
    lines: list[Line] = []
    answers: tuple[JudgedAnswer, ...] = ()
    result: str = ""
    """Empty if the round was cut short."""
    face: Face | None = None
    points: int = 0
    steve: bool = False
    afterwards: list[Line] = []


class Chronicle(Struct):
    beforehand: list[Line]
    rounds: list[Chapter]


def chronicle(header: rulebook.Header, moves: Iterable[rulebook.Move]) -> Chronicle:
    told = Chronicle([], [])
    state = rulebook.start(header)
    for move in moves:
        before, state = state, rulebook.apply(state, move)
        if isinstance(move, dearie.Pick | real_cards.Prompt | dealt_moves.PlayBrown):
            told.rounds.append(_opened(state))
        elif aside := announce(before, move):
            _place_for_aside(told, before).append(Line(aside, aside=True))
        elif isinstance(move, dearie.Offer | dearie.Pass | dearie.Eat):
            assert isinstance(before, dearie.State) and isinstance(state, dearie.State)
            _tell_dearie(told.rounds[-1], before, move, state)
        elif isinstance(move, real_cards.Award | real_cards.AwardSteve | dealt_moves.Favour):
            assert not isinstance(state, dearie.State)
            _tell_award(told.rounds[-1], state)
    for chapter, void in zip(told.rounds, [round.void for round in state.rounds], strict=False):
        chapter.void = void
    return told


def _place_for_aside(told: Chronicle, before: rulebook.State) -> list[Line]:
    if not told.rounds:
        return told.beforehand
    return told.rounds[-1].lines if in_round(before) else told.rounds[-1].afterwards


def _opened(state: rulebook.State) -> Chapter:
    if isinstance(state, dearie.State):
        assert state.round is not None
        return Chapter(f"{state.players[state.witch].name} picks {_apple(state.round.kind)}.")
    picker = state.players[state.account.picker].name
    if isinstance(state, real_cards.State):
        blanks = "two blanks" if state.blanks == 2 else "one blank"
        return Chapter(f"{picker} plays a Brown Card with {blanks}.")
    assert state.round is not None
    card = fill(state.brown_card(state.round), ())
    return Chapter(f"{picker} plays a Brown Card.", brown_card=card)


def _apple(kind: Kind) -> str:
    if kind.skulls is None:
        return "an apple"
    odds = f"{counted(kind.skulls, 'skull')} in {kind.faces} faces"
    if kind.points is None:
        return f"a mystery apple with {odds}"
    return f"a {kind.colour} apple worth {kind.points}, with {odds}"


def _tell_dearie(
    chapter: Chapter, before: dearie.State, move: rulebook.Move, after: dearie.State
) -> None:
    mover = before.players[before.mover].name
    if isinstance(move, dearie.Offer):
        assert before.round is not None
        turn = before.round.turn
        less = f" less {turn.reduction}" if turn.reduction else ""
        chapter.lines.append(Line(f"{mover} rolls {turn.roll}{less} and offers it to {move.to}."))
    elif isinstance(move, dearie.Pass):
        chapter.lines.append(Line(f"{mover} passes."))
    elif isinstance(move, dearie.Eat):
        round, eater = after.rounds[-1], after.players[before.mover]
        assert round.eaten is not None
        chapter.face, chapter.points = round.eaten, POINTS[round.eaten]
        eats = f"{mover}, the last to be asked, eats" if round.forced else f"{mover} eats"
        if round.eaten != "skull":
            total = f", making {eater.points}" if eater.points > chapter.points else ""
            chapter.result = f"{eats} and scores {chapter.points}{total}."
        elif after.alive(eater):
            limit = after.header.house.poison_limit
            chapter.result = f"{eats} a skull: poison {eater.poison} of {limit}."
        else:
            chapter.result = f"{eats} a skull, and is out."


def _tell_award(chapter: Chapter, after: real_cards.State | dealt_cards.State) -> None:
    round = after.rounds[-1]
    assert round.winner is not None
    picker, winner = after.players[round.picker], after.players[round.winner]
    score = counted(winner.points, "Brown Card")
    chapter.steve = round.steve
    if round.steve:
        chapter.result = f"{picker.name} finds Steve, and has {score}."
    else:
        chapter.result = f"{winner.name} takes the round, and has {score}."
    if isinstance(after, dealt_cards.State) and after.judged:
        chapter.answers = tuple(judged_answers(after, after.judged))
