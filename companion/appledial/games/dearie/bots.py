"""Bot witches for Apple Dearie.

For each choice that it has, a bot estimates its chance of winning the game after the next bite. It
then takes one of the best choices.

What always holds:

- A bot decides from a `View`, which holds only what its seat may know.
- A bot uses the face that it has seen to choose whom to ask. But it bluffs so often that its choice
  does not give the face away.
"""

from math import exp, sqrt
from random import Random
from typing import TypeVar

from msgspec import Struct

from appledial.games.dearie import rules as dearie
from appledial.games.dearie.box import POINTS, Face, Kind
from appledial.games.house import House

Choice = TypeVar("Choice")

_COLOURS = [face for face in POINTS if face != "skull"]

_NEAR_TIE = 0.002
"""Luck decides between choices whose winning chances are this close, so a bot is unpredictable."""
_BLUFF_RATE = 1 / 3
"""How often a bot offers a skull as if it were a good face, or a good face as if a skull."""


class Witch(Struct, frozen=True):
    """A player, as a bot knows them."""

    name: str
    points: int
    poison: int


class View(Struct, frozen=True):
    """All that a bot may know when it must move."""

    phase: dearie.Phase
    house: House
    me: Witch
    rivals: tuple[Witch, ...]
    """The other players who are alive."""
    middle: tuple[tuple[Kind, int], ...]
    """Each kind of apple left, with the number of one apple of that kind."""
    apple: Kind | None
    """The apple of the round in play."""
    saw_skull: bool | None
    """`None` unless the bot is the witch and has just spun."""
    askable: tuple[Witch, ...]
    """The rivals that the bot can offer the apple to, or could if it passed."""


def take_turn(state: dearie.State, rng: Random, dice: Random) -> dearie.Move:
    """A bot's move in any phase. It chooses with `rng`, but rolls the same `dice` as everyone."""
    if state.phase == "roll":
        return dearie.roll(dice)
    return bot_move(state, rng)


def bot_move(state: dearie.State, rng: Random) -> dearie.Move:
    """A bot's choice for `state.mover`, in the pick, spin, offer or decide phase."""
    return decide(view_of(state), rng)


def view_of(state: dearie.State) -> View:
    """What `state.mover` may know of the game."""
    mover = state.mover
    witches = [Witch(player.name, player.points, player.poison) for player in state.players]
    rivals = tuple(witches[seat] for seat in state.living if seat != mover)
    apple = None
    saw_skull = None
    askable = rivals
    if state.round:
        apple = state.round.kind
        askable = tuple(witches[seat] for seat in dearie.still_to_ask(state))
        if state.phase == "offer":
            saw_skull = state.round.turn.seen[-1] == "skull"
    return View(
        phase=state.phase,
        house=state.header.house,
        me=witches[mover],
        rivals=rivals,
        middle=tuple((kind, apples[0]) for kind, apples in dearie.kinds_left(state)),
        apple=apple,
        saw_skull=saw_skull,
        askable=askable,
    )


def decide(view: View, rng: Random) -> dearie.Move:
    if view.phase == "pick":
        return _pick(view, rng)
    if view.phase == "spin":
        # Nobody sees the faces ahead, so neither way is better.
        return random_spin(rng)
    if view.phase == "offer" and view.apple is not None:
        return _offer(view, view.apple, rng)
    if view.phase == "decide" and view.apple is not None:
        return _eat_or_pass(view, view.apple, rng)
    raise ValueError(f"A bot has no move in the {view.phase} phase.")


def random_spin(rng: Random) -> dearie.Spin:
    if rng.random() < 0.5:
        return dearie.Spin("cw")
    return dearie.Spin("ccw")


def _pick(view: View, rng: Random) -> dearie.Pick:
    chances = {apple: _chance_if_a_rival_eats(view, kind) for kind, apple in view.middle}
    return dearie.Pick(_one_of_the_best(chances, rng))


def _offer(view: View, apple: Kind, rng: Random) -> dearie.Offer:
    treat_as_skull = view.saw_skull
    if rng.random() < _BLUFF_RATE:
        treat_as_skull = not treat_as_skull
    # The witch has seen the face, so treat the apple as having only one face: the one that she saw
    # or, in a bluff, its opposite.
    if treat_as_skull:
        known = Kind(apple.colour, skulls=1, faces=1)
    else:
        known = Kind(apple.colour, skulls=0, faces=1)
    chances = {rival.name: _chance_if_eaten(view, known, rival) for rival in view.askable}
    return dearie.Offer(_one_of_the_best(chances, rng))


def _eat_or_pass(view: View, apple: Kind, rng: Random) -> dearie.Move:
    if not view.askable:
        return dearie.Eat()
    chances: dict[dearie.Move, float] = {
        dearie.Eat(): _chance_if_eaten(view, apple, view.me),
        dearie.Pass(): _chance_if_a_rival_eats(view, apple),
    }
    return _one_of_the_best(chances, rng)


def _one_of_the_best(chances: dict[Choice, float], rng: Random) -> Choice:
    """Draw a choice at random, with almost all the weight on those near the best chance."""
    best = max(chances.values())
    weights = [exp((chance - best) / _NEAR_TIE) for chance in chances.values()]
    return rng.choices(list(chances), weights)[0]


def _odds_of_faces(kind: Kind) -> list[tuple[Face, float]]:
    """Each face that the apple may show, with its probability as far as a bot can tell."""
    skull_odds = 0.5  # A guess, for when the colours are hidden.
    if kind.skulls is not None and kind.faces is not None:
        skull_odds = kind.skulls / kind.faces
    if kind.colour:
        return [("skull", skull_odds), (kind.colour, 1 - skull_odds)]
    colour_odds = (1 - skull_odds) / len(_COLOURS)
    return [("skull", skull_odds), *((colour, colour_odds) for colour in _COLOURS)]


def _chance_if_a_rival_eats(view: View, kind: Kind) -> float:
    """The bot's chance of winning the game if a random rival who can be asked eats the apple."""
    return sum(_chance_if_eaten(view, kind, rival) for rival in view.askable) / len(view.askable)


def _chance_if_eaten(view: View, kind: Kind, eater: Witch) -> float:
    """The bot's chance of winning the game if `eater` eats an apple of this kind."""
    i_eat = eater == view.me
    my_strength = _strength(view, view.me.points, view.me.poison)
    others = [witch for witch in (view.me, *view.rivals) if witch != eater]
    others_strength = sum(_strength(view, witch.points, witch.poison) for witch in others)

    chance = 0.0
    for face, odds in _odds_of_faces(kind):
        points = eater.points + POINTS[face]
        if points >= view.house.points_to_win:
            # The eater wins at once.
            if i_eat:
                chance += odds
            continue
        poison = eater.poison
        if face == "skull":
            poison += 1
        eater_strength = _strength(view, points, poison)
        table_strength = eater_strength + others_strength
        if i_eat:
            chance += odds * eater_strength / table_strength
        else:
            chance += odds * my_strength / table_strength
    return chance


def _strength(view: View, points: int, poison: int) -> float:
    """How well placed a witch is. Her chance of winning is her share of the table's strength.

    The exponents were fitted to who wins under random play. At a large table each witch gets few
    bites, so points count for more and lives for less.
    """
    witches = len(view.rivals) + 1
    lives = view.house.poison_limit - poison
    points_needed = view.house.points_to_win - points
    return float(lives ** (2 / sqrt(witches)) / (points_needed + 2) ** (witches / 2))
