"""Bot witches for Apple Dearie.

A sharp bot estimates her chance of winning after each choice that she has (`chances.py`), allows
for how the witch has aimed her skulls so far (`memory.py`), and takes one of the best choices. A
gentle bot pays no heed to who leads. She eats what looks safe enough, and avoids putting anyone
out. At either skill, her temperament (`characters.py`) tilts her choices.

What always holds:

- A bot decides from a `View`, which holds only what her seat may know.
- The face that a bot has seen shapes whom she asks and what she says. Each misleads at times, by a
  draw of its own, so neither gives the face away.
"""

from math import exp
from random import Random
from typing import Literal, TypeVar

from msgspec.structs import replace

from appledial.games.dearie import chances, memory
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.bot_view import View, Witch, view_of
from appledial.games.dearie.box import Kind
from appledial.games.dearie.characters import temperament_of

Skill = Literal["gentle", "sharp"]
DEFAULT_SKILL: Skill = "sharp"

Choice = TypeVar("Choice")

FALSE_TELL_RATE = 1 / 4
"""How often a bot's patter suggests the wrong face."""
_BLUFF_RATE = 1 / 6
"""How often a bot offers a skull as if it were a good face, or a good face as if a skull."""
_NEAR_TIE = 0.001
"""Luck decides between choices whose winning chances are this close, so a bot is unpredictable."""
_WHIM = 1 / 8
"""How far a gentle bot's nerve strays each way, from one offer to the next."""
_LAST_LIFE_FEAR = 1 / 6
"""How much nerve a gentle bot loses when one more skull would put her out."""


def take_turn(
    state: dearie.State, rng: Random, dice: Random, skill: Skill = DEFAULT_SKILL
) -> dearie.Move:
    """A bot's move in any phase. She chooses with `rng`, but rolls the same `dice` as everyone."""
    if state.phase == "roll":
        return dearie.roll(dice)
    move = bot_move(state, rng, skill)
    # A demo or a benchmark plays people's seats this way too, and people have no patter.
    if isinstance(move, dearie.Offer) and state.players[state.mover].bot:
        assert state.round is not None
        return replace(move, tell=_tell(state.round.turn, rng))
    return move


def _tell(turn: dearie.Turn, rng: Random) -> dearie.Tell:
    """The face that a bot's patter will suggest."""
    if turn.tell is not None:
        # The player she first asked has gone. A new draw would be a second clue to the same face.
        return turn.tell
    suggests_skull = turn.seen[-1] == "skull"
    if rng.random() < FALSE_TELL_RATE:
        suggests_skull = not suggests_skull
    if suggests_skull:
        return "skull"
    return "sweet"


def bot_move(state: dearie.State, rng: Random, skill: Skill = DEFAULT_SKILL) -> dearie.Move:
    """A bot's choice for `state.mover` in the pick, spin, offer or decide phase, with no patter."""
    return decide(view_of(state), rng, skill)


def decide(view: View, rng: Random, skill: Skill) -> dearie.Move:
    if view.phase == "pick":
        return _pick(view, rng, skill)
    if view.phase == "spin":
        # Nobody sees the faces ahead, so neither way is better.
        return random_spin(rng)
    if view.phase == "offer" and view.apple is not None:
        return dearie.Offer(_whom_to_ask(view, view.apple, rng, skill))
    if view.phase == "decide" and view.apple is not None:
        if not view.askable:
            return dearie.Eat()
        if skill == "gentle":
            return _eat_or_pass_gently(view, view.apple, rng)
        return _eat_or_pass_sharply(view, view.apple, rng)
    raise ValueError(f"A bot has no move in the {view.phase} phase.")


def random_spin(rng: Random) -> dearie.Spin:
    if rng.random() < 0.5:
        return dearie.Spin("cw")
    return dearie.Spin("ccw")


def _pick(view: View, rng: Random, skill: Skill) -> dearie.Pick:
    if skill == "gentle":
        return dearie.Pick(rng.choice([apple for _, apple in view.middle]))
    by_apple = {apple: chances.if_a_rival_eats(view, kind) for kind, apple in view.middle}
    return dearie.Pick(_one_of_the_best(by_apple, rng))


def _whom_to_ask(view: View, apple: Kind, rng: Random, skill: Skill) -> str:
    treat_as_skull = bool(view.saw_skull)
    if rng.random() < _BLUFF_RATE:
        treat_as_skull = not treat_as_skull
    rivals = view.askable
    if treat_as_skull:
        rivals = _victims(view, skill)
    if skill == "gentle":
        return rng.choice(rivals).name
    skull_odds = float(treat_as_skull)
    by_name = {rival.name: chances.if_eaten(view, apple, skull_odds, rival) for rival in rivals}
    return _one_of_the_best(by_name, rng)


def _victims(view: View, skill: Skill) -> tuple[Witch, ...]:
    """The rivals that a bot is willing to give a skull to."""
    victims = view.askable
    if skill == "gentle":
        survivors = tuple(rival for rival in victims if not _is_on_last_life(view, rival))
        if survivors:
            victims = survivors
    if temperament_of(view.me.name).holds_grudges:
        poisoner = memory.last_poisoner(view.memory, view.me.name)
        for rival in victims:
            if rival.name == poisoner:
                return (rival,)
    return victims


def _eat_or_pass_gently(view: View, apple: Kind, rng: Random) -> dearie.Move:
    could_win = view.me.points + (apple.points or 0) >= view.house.points_to_win
    nerve = temperament_of(view.me.name).nerve + rng.uniform(-_WHIM, _WHIM)
    if _is_on_last_life(view, view.me):
        nerve -= _LAST_LIFE_FEAR
    if could_win or chances.skull_odds_of(apple) <= nerve:
        return dearie.Eat()
    return dearie.Pass()


def _eat_or_pass_sharply(view: View, apple: Kind, rng: Random) -> dearie.Move:
    assert view.offer is not None
    skull_odds = memory.skull_odds_by_aim(view.memory, view.offer, chances.skull_odds_of(apple))
    appetite = temperament_of(view.me.name).appetite
    by_move: dict[dearie.Move, float] = {
        dearie.Eat(): chances.if_eaten(view, apple, skull_odds, view.me) + appetite,
        dearie.Pass(): chances.if_a_rival_eats(view, apple),
    }
    return _one_of_the_best(by_move, rng)


def _is_on_last_life(view: View, witch: Witch) -> bool:
    return witch.poison + 1 >= view.house.poison_limit


def _one_of_the_best(chance_by_choice: dict[Choice, float], rng: Random) -> Choice:
    """Draw a choice at random, with almost all the weight on those near the best chance."""
    best = max(chance_by_choice.values())
    weights = [exp((chance - best) / _NEAR_TIE) for chance in chance_by_choice.values()]
    return rng.choices(list(chance_by_choice), weights)[0]
