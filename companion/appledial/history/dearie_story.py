"""The story of a game of Apple Dearie: the offers that are most worth telling, and the awards.

What always holds: a face is told only if it was in the window when an offer was answered, and only
if that apple was then eaten in a round that counts. Such an apple has left the game for good.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from appledial.games.dearie import rules
from appledial.games.dearie.box import POINTS, Face
from appledial.games.rulebook import Move
from appledial.history.highlights import Candidate, awards, best_moments
from appledial.wording.moments import Facts
from appledial.wording.story import Story

Replay = Iterable[tuple[rules.State, Move, rules.State]]
"""Each move, between the states before and after it."""


class _Offer(Struct, frozen=True):
    """An offer that was answered. The guest is the player who was asked."""

    round: int
    witch: int
    guest: int
    face: Face
    witch_had_choice: bool
    """Whether the witch could have asked someone else."""
    eaten: bool
    forced: bool
    """Whether the guest had to eat."""
    last_life: bool
    """Whether one more poison would put the guest out."""
    would_win: bool
    """Whether this face would give the guest the points to win."""


class _Rating(Struct, frozen=True):
    """What kind of moment an offer makes, how much it is worth telling, and whom it is about."""

    kind: str
    weight: int
    """Matters only in comparison with other offers' weights. The highest is 100."""
    seat: int


def tell(replay: Replay, end: rules.State) -> Story:
    offers = [offer for offer in _answered_offers(replay) if _round_counts(end, offer.round)]
    names = [player.name for player in end.players]
    moments = best_moments(list(_candidates(offers, end, names)))
    return Story(moments=moments, awards=awards(_award_counts(offers), names))


def _round_counts(end: rules.State, number: int) -> bool:
    """Whether the round with this number was finished, and is not void."""
    return number <= len(end.rounds) and not end.rounds[number - 1].void


def _answered_offers(replay: Replay) -> Iterator[_Offer]:
    witch_had_choice = False
    for before, move, _ in replay:
        if isinstance(move, rules.Offer):
            witch_had_choice = len(rules.candidates(before)) > 1
        elif isinstance(move, rules.Pass | rules.Eat):
            assert before.round is not None
            turn = before.round.turn
            face = turn.seen[-1]
            guest = before.players[before.mover]
            yield _Offer(
                round=len(before.rounds) + 1,
                witch=turn.witch,
                guest=before.mover,
                face=face,
                witch_had_choice=witch_had_choice,
                eaten=isinstance(move, rules.Eat),
                forced=rules.must_eat(before),
                last_life=before.is_on_last_life(before.mover),
                would_win=guest.points + POINTS[face] >= before.targets["points"],
            )


def _candidates(
    offers: Iterable[_Offer], end: rules.State, names: Sequence[str]
) -> Iterator[Candidate]:
    for offer in offers:
        if offer.face == "skull":
            rating = _rate_skull(offer)
        else:
            rating = _rate_good_face(offer, end)
        if rating is None:
            continue
        facts = Facts(witch=names[offer.witch], guest=names[offer.guest], points=POINTS[offer.face])
        yield Candidate(rating.kind, rating.weight, offer.round, rating.seat, offer.face, facts)


def _rate_skull(offer: _Offer) -> _Rating | None:
    """Rate the offer of a skull. `None` if it is not worth telling."""
    if not offer.eaten:
        if offer.last_life:
            return _Rating("dodged-the-end", 80, offer.guest)
        return _Rating("dodged", 50, offer.guest)
    if offer.forced:
        if offer.last_life:
            return _Rating("forced-skull", 40, offer.guest)
        return _Rating("forced-skull", 20, offer.guest)
    if offer.witch_had_choice:
        if offer.last_life:
            return _Rating("murdered", 90, offer.witch)
        return _Rating("poisoned", 60, offer.witch)
    return None


def _rate_good_face(offer: _Offer, end: rules.State) -> _Rating | None:
    """Rate the offer of a good face. `None` if it is not worth telling."""
    points = POINTS[offer.face]
    if not offer.eaten:
        if not offer.would_win:
            return _Rating("passed", 14 * points, offer.guest)
        if offer.guest in end.winners:
            return _Rating("passed-the-win", 70, offer.guest)
        return _Rating("passed-the-win", 100, offer.guest)
    if offer.forced:
        return _Rating("forced-apple", 5 * points, offer.guest)
    # With hidden colours a witch sees that the face is good, but not what it is worth.
    given_knowingly = offer.witch_had_choice and not end.header.house.hidden_colours
    if given_knowingly and _won_the_game(offer, end):
        return _Rating("gave-the-win", 75, offer.witch)
    if offer.last_life:
        return _Rating("dared", 30 + 3 * points, offer.guest)
    if given_knowingly:
        return _Rating("gave", 7 * points, offer.witch)
    return None


def _won_the_game(offer: _Offer, end: rules.State) -> bool:
    """Whether the bite that answered this offer is what won the game."""
    guest_won_on_points = end.ending == "points" and offer.guest in end.winners
    return guest_won_on_points and offer.would_win and offer.round == len(end.rounds)


def _award_counts(offers: Iterable[_Offer]) -> dict[str, Counter[int]]:
    """Each seat's count towards each award, with the most interesting award first."""
    keys = ("poisoner", "dodger", "fussy", "trusting", "generous", "cornered")
    counts: dict[str, Counter[int]] = {key: Counter() for key in keys}
    for offer in offers:
        if offer.forced:
            counts["cornered"][offer.guest] += 1
        elif offer.face == "skull":
            if not offer.eaten:
                counts["dodger"][offer.guest] += 1
            else:
                counts["trusting"][offer.guest] += 1
                if offer.witch_had_choice:
                    counts["poisoner"][offer.witch] += 1
        elif not offer.eaten:
            counts["fussy"][offer.guest] += POINTS[offer.face]
        elif offer.witch_had_choice:
            counts["generous"][offer.witch] += POINTS[offer.face]
    return counts
