"""The story of a game of Apple Dearie.

What always holds: a face is told only if it stood when an offer was answered, and only of an apple
that was then eaten in a round that counts. Such an apple has left the game for good.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from appledial.games.dearie import rules
from appledial.games.dearie.box import POINTS, Face
from appledial.games.rulebook import Move
from appledial.history.highlights import Happening, awards, best_moments
from appledial.wording import story as words
from appledial.wording.story import Story

Turns = Iterable[tuple[rules.State, Move, rules.State]]


class _Offer(Struct, frozen=True):
    round: int
    witch: int
    guest: int
    face: Face
    aimed: bool
    """The witch could have asked someone else."""
    eaten: bool
    forced: bool
    """The guest could not pass."""
    last_life: bool
    winning: bool
    """Eating it would have given the guest the points to win."""


def tell(turns: Turns, end: rules.State) -> Story:
    offers = [offer for offer in _offers(turns) if _counts(end, offer.round)]
    names = [player.name for player in end.players]
    happenings = [happening for offer in offers if (happening := _happening(offer, end, names))]
    return Story(moments=best_moments(happenings), awards=awards(_tallies(offers), names))


def _counts(end: rules.State, round: int) -> bool:
    return round <= len(end.rounds) and not end.rounds[round - 1].void


def _offers(turns: Turns) -> Iterator[_Offer]:
    aimed = False
    for before, move, _ in turns:
        if isinstance(move, rules.Offer):
            aimed = len(rules.candidates(before)) > 1
        elif isinstance(move, rules.Pass | rules.Eat):
            assert before.round is not None
            turn, guest = before.round.turn, before.players[before.mover]
            yield _Offer(
                round=len(before.rounds) + 1,
                witch=turn.witch,
                guest=before.mover,
                face=turn.seen[-1],
                aimed=aimed,
                eaten=isinstance(move, rules.Eat),
                forced=rules.must_eat(before),
                last_life=guest.poison + 1 >= before.targets["poison"],
                winning=guest.points + POINTS[turn.seen[-1]] >= before.targets["points"],
            )


def _happening(offer: _Offer, end: rules.State, names: Sequence[str]) -> Happening | None:
    if (rated := _skull(offer) if offer.face == "skull" else _apple(offer, end)) is None:
        return None
    points = POINTS[offer.face]
    facts = {"witch": names[offer.witch], "guest": names[offer.guest], "colour": offer.face}
    facts |= {"points": str(points), "apple": words.apple(offer.face, points) if points else ""}
    kind, weight, seat = rated
    return Happening(kind, weight, offer.round, seat, offer.face, facts)


def _skull(offer: _Offer) -> tuple[str, int, int] | None:
    """What kind of moment it was, how much it weighs, and whom it is about."""
    if not offer.eaten:
        return (
            ("dodged-the-end", 80, offer.guest) if offer.last_life else ("dodged", 50, offer.guest)
        )
    if offer.forced:
        return "forced-skull", 40 if offer.last_life else 20, offer.guest
    if offer.aimed:
        return ("murdered", 90, offer.witch) if offer.last_life else ("poisoned", 60, offer.witch)
    return None


def _apple(offer: _Offer, end: rules.State) -> tuple[str, int, int] | None:
    points, won = POINTS[offer.face], offer.guest in end.winners
    if not offer.eaten:
        if offer.winning:
            return "passed-the-win", 70 if won else 100, offer.guest
        return "passed", 14 * points, offer.guest
    if offer.forced:
        return "forced-apple", 5 * points, offer.guest
    # With hidden colours a witch sees that it is an apple, and not what it is worth.
    knowing = offer.aimed and not end.header.house.hidden_colours
    if (
        knowing
        and won
        and end.ending == "points"
        and offer.winning
        and offer.round == len(end.rounds)
    ):
        return "gave-the-win", 75, offer.witch
    if offer.last_life:
        return "dared", 30 + 3 * points, offer.guest
    return ("gave", 7 * points, offer.witch) if knowing else None


def _tallies(offers: Iterable[_Offer]) -> dict[str, Counter[int]]:
    prizes = ("poisoner", "dodger", "fussy", "trusting", "generous", "cornered")
    counts = {prize: Counter[int]() for prize in prizes}
    for offer in offers:
        skull, points = offer.face == "skull", POINTS[offer.face]
        if offer.forced:
            counts["cornered"][offer.guest] += 1
        elif not offer.eaten:
            counts["dodger"][offer.guest] += skull
            counts["fussy"][offer.guest] += points
        else:
            counts["trusting"][offer.guest] += skull
            if offer.aimed:
                counts["poisoner"][offer.witch] += skull
                counts["generous"][offer.witch] += points
    return counts
