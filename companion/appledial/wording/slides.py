"""The slides that teach each game. A game's first slide gives its idea, and the rest its rules."""

from typing import Literal

from msgspec import Struct

from appledial.games.dearie import scoring as dearie
from appledial.games.house import House
from appledial.wording.phrases import counted, listed

Scene = Literal[
    "bluff", "spin", "eat-or-pass", "bite", "win",
    "find-steve", "answers", "seeds", "brown-cards", "eden",
]  # fmt: skip
"""A slide's illustration, which `shared/slides.js` draws."""


class Slide(Struct, frozen=True):
    scene: Scene
    title: str
    text: str
    """At most 30 words, which can be read aloud before the next slide comes."""
    short_text: str
    """The same in three lines of the dial."""


def slides(game: str, house: House) -> tuple[Slide, ...]:
    """A game's slides. They hold whether the dials and the cards are real or the table's."""
    if game == dearie.GAME:
        return _dearie_slides(house)
    return _rotten_slides(house)


def _dearie_slides(house: House) -> tuple[Slide, ...]:
    points = counted(house.points_to_win, "point")
    poison = house.poison_limit
    return (
        Slide(
            "bluff",
            "She may be lying",
            "A witch offers you an apple. She has seen whether it is sweet or poisoned, and you"
            " have not. Do you believe her?",
            "The witch has seen if it is sweet or poison. You have not.",
        ),
        Slide(
            "spin",
            "Roll, turn, peek",
            "An apple is a ring of sweet faces and skulls. The witch rolls, turns it that far in"
            " secret, and asks someone: “Apple Dearie?”",
            "She rolls, turns the apple in secret, and offers it.",
        ),
        Slide(
            "eat-or-pass",
            "Eat, or pass",
            "If you pass, you are the witch, and you turn the same apple and offer it on. The last"
            " one to be asked must eat.",
            "Pass, and you are the witch. The last one asked must eat.",
        ),
        Slide(
            "bite",
            "The bite",
            "A sweet face scores the number on the apple. A skull poisons you. Richer apples tend"
            " to hide more skulls.",
            "A sweet face scores its number. A skull poisons you.",
        ),
        Slide(
            "win",
            "How to win",
            f"Be the first to {points}, or the last one left. At {poison} poison you are out.",
            f"Be first to {points}. At {poison} poison you are out.",
        ),
    )


def _rotten_slides(house: House) -> tuple[Slide, ...]:
    cards = counted(house.brown_cards_to_win, "Brown Card")
    steve = Slide(
        "find-steve",
        "One is Steve's",
        "You all fill in a blank, and the Picker picks the funniest. But one answer is Steve's,"
        " drawn at random. A Picker who finds it scores!",
        "One answer is random. The Picker scores by finding it.",
    )
    others = (
        Slide(
            "answers",
            "Fill in the blank",
            "The Picker plays a Brown Card. Everyone else secretly hands in their funniest Green"
            " Apple, or two if there are two blanks.",
            "All but the Picker hand in their funniest card.",
        ),
        Slide(
            "seeds",
            "Plant seeds",
            "The answers are shuffled and read out. Talk one up, or put the Picker off the scent."
            " You are allowed to lie.",
            "As they are read out, sway the Picker. You may lie.",
        ),
        Slide(
            "brown-cards",
            "How to win",
            f"If your answer is picked, you take the Brown Card and pick next. The first to {cards}"
            " wins.",
            f"Get picked to score. First to {cards} wins.",
        ),
        Slide(
            "eden",
            "A bad hand?",
            "Once a game, visit the Garden of Eden: throw away any of your cards, and draw new"
            " ones.",
            "Swap any cards, once a game, in the Garden of Eden.",
        ),
    )
    if house.no_steve:
        return others
    return (steve, *others)


HOW_TO_PLAY = "How to play"
DIAL_OFFER = "To learn the game, hold the knob."
DIAL_HINT = "press: next, hold: skip"
PHONE_OFFER = "New to this game?"
_MOST_NAMED = 3


def offer(newcomers: list[str]) -> str:
    """Offers the slides to a table at which these people have not played the game."""
    if len(newcomers) == 1:
        return f"{newcomers[0]} has not played this game here."
    if len(newcomers) <= _MOST_NAMED:
        return f"{listed(newcomers)} have not played this game here."
    return f"{len(newcomers)} of you have not played this game here."
