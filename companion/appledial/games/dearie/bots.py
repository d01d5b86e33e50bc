"""Bot witches for Apple Dearie.

What always holds:

- A bot decides from a `View`, which holds only what its seat may know.
- A bot aims the face that it has seen, but it bluffs often enough that whom it asks is no proof.
"""

from math import exp, sqrt
from random import Random

from msgspec import Struct

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face, Kind
from appledial.games.house import House

_APPLES = [face for face in POINTS if face != "skull"]

_WHIM = 0.002
"""Choices this close in winning chances are made by luck, so that a bot is not predictable."""
_BLUFF = 1 / 3
"""How often a bot offers a skull as it would an apple, or an apple as it would a skull."""


class Witch(Struct, frozen=True):
    name: str
    points: int
    poison: int


class View(Struct, frozen=True):
    phase: dearie.Phase
    house: House
    me: Witch
    rivals: tuple[Witch, ...]
    """Those still alive."""
    middle: tuple[tuple[Kind, int], ...]
    """Each kind of apple left, with the number of one apple of that kind."""
    apple: Kind | None
    saw_skull: bool | None
    """Known only to the witch who has just spun."""
    askable: tuple[Witch, ...]
    """Whom this seat can offer the apple to, or could if it passed."""


def take_turn(state: dearie.State, rng: Random, dice: Random) -> dearie.Move:
    """At a table, a bot rolls the same `dice` as everyone else."""
    return dearie.roll(dice) if state.phase == "roll" else bot_move(state, rng)


def bot_move(state: dearie.State, rng: Random) -> dearie.Move:
    """The move of `state.mover` in the pick, spin, offer or decide phase."""
    return decide(view_of(state), rng)


def view_of(state: dearie.State) -> View:
    """What `state.mover` goes on."""
    witches = [Witch(player.name, player.points, player.poison) for player in state.players]
    rivals = tuple(witches[seat] for seat in state.living if seat != state.mover)
    return View(
        phase=state.phase,
        house=state.header.house,
        me=witches[state.mover],
        rivals=rivals,
        middle=tuple((kind, apples[0]) for kind, apples in dearie.kinds_left(state)),
        apple=state.round.kind if state.round else None,
        saw_skull=state.round.turn.seen[-1] == "skull"
        if state.round and state.phase == "offer"
        else None,
        askable=tuple(witches[s] for s in dearie.still_to_ask(state)) if state.round else rivals,
    )


def decide(view: View, rng: Random) -> dearie.Move:
    if view.phase == "pick":
        chances = [_if_handed_on(view, kind) for kind, _ in view.middle]
        return dearie.Pick(view.middle[_one_of_the_best(chances, rng)][1])
    if view.phase == "spin":
        # Nobody sees the faces ahead, so neither way is better.
        return dearie.Spin("cw" if rng.random() < 0.5 else "ccw")
    if view.apple is None or view.phase not in ("offer", "decide"):
        raise ValueError(f"A bot has no move in the {view.phase} phase.")
    if view.phase == "offer":
        as_skull = view.saw_skull != (rng.random() < _BLUFF)
        played_as = Kind(view.apple.colour, skulls=int(as_skull), faces=1)
        chances = [_if_eaten(view, played_as, rival) for rival in view.askable]
        return dearie.Offer(view.askable[_one_of_the_best(chances, rng)].name)
    if not view.askable:
        return dearie.Eat()
    chances = [_if_eaten(view, view.apple, view.me), _if_handed_on(view, view.apple)]
    return dearie.Pass() if _one_of_the_best(chances, rng) else dearie.Eat()


def _one_of_the_best(chances: list[float], rng: Random) -> int:
    best = max(chances)
    weights = [exp((chance - best) / _WHIM) for chance in chances]
    return rng.choices(range(len(chances)), weights)[0]


def _odds(kind: Kind) -> list[tuple[Face, float]]:
    """With hidden colours a bot guesses even odds, and for a mystery apple any colour."""
    skull = 0.5 if kind.skulls is None or kind.faces is None else kind.skulls / kind.faces
    colours = [kind.colour] if kind.colour else _APPLES
    return [("skull", skull), *((colour, (1 - skull) / len(colours)) for colour in colours)]


def _if_handed_on(view: View, kind: Kind) -> float:
    return sum(_if_eaten(view, kind, rival) for rival in view.askable) / len(view.askable)


def _if_eaten(view: View, kind: Kind, eater: Witch) -> float:
    """This seat's chance of winning the game if that witch eats that apple."""
    mine = _strength(view, view.me.points, view.me.poison)
    others = sum(_strength(view, w.points, w.poison) for w in (view.me, *view.rivals) if w != eater)
    chance = 0.0
    for face, odds in _odds(kind):
        points = eater.points + POINTS[face]
        if points >= view.house.points_to_win:
            chance += odds * (eater == view.me)
        else:
            bitten = _strength(view, points, eater.poison + (face == "skull"))
            chance += odds * (bitten if eater == view.me else mine) / (bitten + others)
    return chance


def _strength(view: View, points: int, poison: int) -> float:
    """A witch's chance of winning is her share of the table's strength.

    The powers follow a fit to who wins under random play. At a large table each witch gets few
    bites, so points count for more and lives for less.
    """
    witches = len(view.rivals) + 1
    lives, need = view.house.poison_limit - poison, view.house.points_to_win - points
    return float(lives ** (2 / sqrt(witches)) / (need + 2) ** (witches / 2))
