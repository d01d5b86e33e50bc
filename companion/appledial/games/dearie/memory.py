"""What the whole table has seen of each player's offers in this game, and what that suggests.

A witch cannot steer the face, so how many skulls she has given says nothing about her next offer.
But she chooses whom to ask after she has seen the face. So the thing worth learning is her aim:
whether her skulls go to the leader and her good faces to the others, or the other way round.

Only an eaten face is public, so an offer that was passed teaches nothing.
"""

from collections.abc import Iterable

from msgspec import Struct

from appledial.games.dearie import rules as dearie

_OPEN_MIND = 4
"""A bot begins as if she had seen each witch aim each way this often, so one bite proves little."""


class SeenOffer(Struct, frozen=True):
    """An offer, as everyone at the table saw it."""

    witch: str
    asked: str
    to_leader: bool | None
    """Whether nobody whom the witch could ask had more points. `None` if all had the same."""
    skull: bool | None
    """`None` until the apple is eaten."""


def eaten_offers(state: dearie.State) -> tuple[SeenOffer, ...]:
    """The offer that ended each round that counts, oldest first."""
    return tuple(latest_offer(state, round) for round in state.rounds if not round.void)


def latest_offer(state: dearie.State, round: dearie.Round) -> SeenOffer:
    """The offer of a round's latest turn, which must have got as far as an offer."""
    asked = round.turn.offered
    assert asked is not None
    scores = {round.points[seat] for seat in round.askable.difference(round.holders)}
    to_leader = None
    if len(scores) > 1:
        to_leader = round.points[asked] == max(scores)
    skull = None
    if round.eaten is not None:
        skull = round.eaten == "skull"
    return SeenOffer(state.players[round.offerer].name, state.players[asked].name, to_leader, skull)


def last_poisoner(memory: Iterable[SeenOffer], name: str) -> str | None:
    """Who gave this player their latest skull."""
    poisoner = None
    for offer in memory:
        if offer.asked == name and offer.skull:
            poisoner = offer.witch
    return poisoner


def skull_odds_by_aim(memory: Iterable[SeenOffer], offer: SeenOffer, skull_odds: float) -> float:
    """An apple's `skull_odds`, revised for whom this witch has asked and how she has aimed."""
    if offer.to_leader is None:
        return skull_odds
    # Asking the leader with a skull shows the same aim as asking someone else with a good face.
    signs_of_skull = _OPEN_MIND
    signs_of_good_face = _OPEN_MIND
    for earlier in memory:
        if earlier.witch != offer.witch or earlier.to_leader is None:
            continue
        same_choice = earlier.to_leader == offer.to_leader
        if same_choice == earlier.skull:
            signs_of_skull += 1
        else:
            signs_of_good_face += 1
    skull = skull_odds * signs_of_skull
    good_face = (1 - skull_odds) * signs_of_good_face
    return skull / (skull + good_face)
