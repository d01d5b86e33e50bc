"""The story of a game of Apple Dearie with real dials, which is told from its bites alone."""

from collections import Counter
from collections.abc import Iterable, Iterator

from appledial.games.dearie import real_dials
from appledial.games.dearie.box import POINTS
from appledial.games.dearie.real_dials import State
from appledial.games.dearie.scoring import Bite
from appledial.games.rulebook import Move
from appledial.history.highlights import Candidate, awards, best_moments
from appledial.wording.moments import Facts
from appledial.wording.story import Story

Replay = Iterable[tuple[State, Move, State]]
"""Each move, between the states before and after it."""

_FEWEST_BITES_FOR_AN_AWARD = 2


def tell(replay: Replay, end: State) -> Story:
    names = [player.name for player in end.players]
    moments = best_moments(list(_candidates(replay, end)))
    return Story(moments=moments, awards=awards(_award_counts(end), names))


def _candidates(replay: Replay, end: State) -> Iterator[Candidate]:
    for before, move, after in replay:
        bite = after.last_bite
        number = len(after.rounds)
        if not isinstance(move, real_dials.Bite) or bite is None or end.rounds[number - 1].void:
            continue
        rating = _rate(bite, before, after, end)
        if rating is None:
            continue
        kind, weight = rating
        witch = ""
        if bite.offerer is not None:
            witch = end.players[bite.offerer].name
        facts = Facts(witch=witch, guest=end.players[bite.eater].name, points=POINTS[bite.face])
        yield Candidate(kind, weight, number, bite.eater, bite.face, facts)


def _rate(bite: Bite, before: State, after: State, end: State) -> tuple[str, int] | None:
    """The kind of moment that a bite makes, and its weight. `None` if it is not worth telling."""
    points = POINTS[bite.face]
    on_last_life = before.is_on_last_life(bite.eater)
    if bite.face == "skull":
        if not on_last_life:
            return None
        return ("out", 70) if bite.offerer is None else ("out-by", 90)
    is_last_round = len(after.rounds) == len(end.rounds)
    if is_last_round and after.ending == end.ending == "points" and bite.eater in end.winners:
        return "won", 100
    if _leads(after, bite.eater) and not _leads(before, bite.eater):
        return "led", 30 + after.players[bite.eater].points
    if on_last_life:
        return "survived", 30 + 3 * points
    return None


def _leads(state: State, seat: int) -> bool:
    points = state.players[seat].points
    return all(state.players[other].points < points for other in state.living if other != seat)


def _award_counts(end: State) -> dict[str, Counter[int]]:
    """Each seat's count towards each award, with the most interesting award first."""
    skulls = Counter(bite.eater for bite in end.bites if bite.face == "skull")
    apples = Counter(bite.eater for bite in end.bites if bite.face != "skull")
    charmed = Counter[int]()
    for seat, count in apples.items():
        # A correction may have given poison for a skull that the table was not told of.
        unharmed = seat not in skulls and not end.players[seat].poison
        if unharmed and count >= _FEWEST_BITES_FOR_AN_AWARD:
            charmed[seat] = count
    return {"charmed": charmed, "unlucky": skulls, "sweet-tooth": apples}
