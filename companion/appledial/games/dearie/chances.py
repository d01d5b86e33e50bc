"""A sharp bot's estimate of her chance of winning the game after the next bite."""

from math import sqrt

from appledial.games.dearie.bot_view import View, Witch
from appledial.games.dearie.box import POINTS, Face, Kind

_COLOURS = [face for face in POINTS if face != "skull"]

_CONFIDENCE = 1.4
"""A bot expects to do this much better than a rival with the same score."""


def skull_odds_of(kind: Kind) -> float:
    """The odds that a spin of this kind of apple stops at a skull."""
    if kind.skulls is None or kind.faces is None:
        return 0.5  # A guess, for when the colours are hidden.
    return kind.skulls / kind.faces


def if_a_rival_eats(view: View, kind: Kind) -> float:
    """The bot's chance of winning if a random rival who can be asked eats after a new spin."""
    chances = [if_eaten(view, kind, skull_odds_of(kind), rival) for rival in view.askable]
    return sum(chances) / len(chances)


def if_eaten(view: View, kind: Kind, skull_odds: float, eater: Witch) -> float:
    """The bot's chance of winning if `eater` eats an apple that has these odds of a skull."""
    chance = 0.0
    for face, odds in _odds_of_faces(kind, skull_odds):
        chance += odds * _after_bite(view, eater, face)
    return chance


def _odds_of_faces(kind: Kind, skull_odds: float) -> list[tuple[Face, float]]:
    """Each face that the apple may show, with its probability as far as a bot can tell."""
    if kind.colour:
        return [("skull", skull_odds), (kind.colour, 1 - skull_odds)]
    colour_odds = (1 - skull_odds) / len(_COLOURS)
    return [("skull", skull_odds), *((colour, colour_odds) for colour in _COLOURS)]


def _after_bite(view: View, eater: Witch, face: Face) -> float:
    """The bot's chance of winning once `eater` has eaten this face."""
    poison = eater.poison
    if face == "skull":
        poison += 1
    fed = Witch(eater.name, eater.points + POINTS[face], poison)
    has_won = fed.points >= view.house.points_to_win

    if eater == view.me:
        if has_won:
            return 1.0
        me = fed
        rivals = list(view.rivals)
    else:
        if has_won:
            return 0.0
        me = view.me
        rivals = [rival for rival in view.rivals if rival != eater]
        rivals.append(fed)
    my_strength = _CONFIDENCE * _strength(view, me)
    return my_strength / (my_strength + sum(_strength(view, rival) for rival in rivals))


def _strength(view: View, witch: Witch) -> float:
    """How well placed a witch is. Her chance of winning is her share of the table's strength.

    The numbers were tuned to win against random play. At a large table each witch gets few bites,
    so points count for more and lives for less.
    """
    witches = len(view.rivals) + 1
    lives = view.house.poison_limit - witch.poison
    points_needed = view.house.points_to_win - witch.points
    return float(lives ** (2.8 / sqrt(witches)) / (points_needed + 5) ** (witches / 2))
