"""What a bot may know: all that is public, and the face that she has just spun to."""

from msgspec import Struct

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import Kind
from appledial.games.dearie.memory import SeenOffer, eaten_offers, latest_offer
from appledial.games.house import House


class Witch(Struct, frozen=True):
    """A player, as a bot knows them."""

    name: str
    points: int
    poison: int


class View(Struct, frozen=True):
    """All that a bot may know when she must move. It leaves out other bots' tells."""

    phase: dearie.Phase
    house: House
    me: Witch
    rivals: tuple[Witch, ...]
    """The other players who are alive."""
    middle: tuple[tuple[Kind, int], ...]
    """Each kind of apple left, with the number of one apple of that kind. Empty during a round."""
    apple: Kind | None
    """The apple of the round in play."""
    saw_skull: bool | None
    """`None` unless the bot is the witch and has just spun."""
    askable: tuple[Witch, ...]
    """The rivals that the bot can offer the apple to, or could if she passed."""
    offer: SeenOffer | None
    """The offer that the bot must answer."""
    memory: tuple[SeenOffer, ...]
    """The offers that have been eaten in this game, oldest first."""


def view_of(state: dearie.State) -> View:
    """What `state.mover` may know of the game."""
    mover = state.mover
    witches = [Witch(player.name, player.points, player.poison) for player in state.players]
    rivals = tuple(witches[seat] for seat in state.living if seat != mover)
    apple = None
    saw_skull = None
    askable = rivals
    offer = None
    middle: tuple[tuple[Kind, int], ...] = ()
    if state.round is None:
        middle = tuple((kind, apples[0]) for kind, apples in dearie.kinds_left(state))
    else:
        apple = state.round.kind
        askable = tuple(witches[seat] for seat in dearie.still_to_ask(state))
        if state.phase == "offer":
            saw_skull = state.round.turn.seen[-1] == "skull"
        if state.phase == "decide":
            offer = latest_offer(state, state.round)
    return View(
        phase=state.phase,
        house=state.header.house,
        me=witches[mover],
        rivals=rivals,
        middle=middle,
        apple=apple,
        saw_skull=saw_skull,
        askable=askable,
        offer=offer,
        memory=eaten_offers(state),
    )
