"""The slides that teach each game. A game's first slide gives its idea, and the rest its rules."""

from typing import Literal

from msgspec import Struct

from appledial.games.dearie import scoring as dearie
from appledial.games.house import House
from appledial_languages import Message, in_a_row, msg, plural
from appledial_languages.grammar import listed

Scene = Literal[
    "bluff", "spin", "eat-or-pass", "bite", "win",
    "find-steve", "answers", "seeds", "brown-cards", "eden",
]  # fmt: skip
"""A slide's illustration, which `shared/slides.js` draws."""


class Slide(Struct, frozen=True):
    scene: Scene
    title: Message
    text: Message
    """At most 30 words, which can be read aloud before the next slide comes."""
    short_text: Message
    """The same in three lines of the dial."""


def slides(game: str, house: House) -> tuple[Slide, ...]:
    """A game's slides. They hold whether the dials and the cards are real or the table's."""
    if game == dearie.GAME:
        return _dearie_slides(house)
    return _rotten_slides(house)


def _dearie_slides(house: House) -> tuple[Slide, ...]:
    points = house.points_to_win
    how_to_win = plural(
        "Be the first to {count} point, or the last one left.",
        "Be the first to {count} points, or the last one left.",
        points,
    )
    how_to_win_briefly = plural("Be first to {count} point.", "Be first to {count} points.", points)
    how_to_lose = plural(
        "At {count} poison you are out.", "At {count} poison you are out.", house.poison_limit
    )
    return (
        Slide(
            "bluff",
            msg("She may be lying"),
            msg(
                "A witch offers you an apple. She has seen whether it is sweet or poisoned, and"
                " you have not. Do you believe her?"
            ),
            msg("The witch has seen if it is sweet or poison. You have not."),
        ),
        Slide(
            "spin",
            msg("Roll, turn, peek"),
            msg(
                "An apple is a ring of sweet faces and skulls. The witch rolls, turns it that far"
                " in secret, and asks someone: “Apple Dearie?”"
            ),
            msg("She rolls, turns the apple in secret, and offers it."),
        ),
        Slide(
            "eat-or-pass",
            msg("Eat, or pass"),
            msg(
                "If you pass, you are the witch, and you turn the same apple and offer it on. The"
                " last one to be asked must eat."
            ),
            msg("Pass, and you are the witch. The last one asked must eat."),
        ),
        Slide(
            "bite",
            msg("The bite"),
            msg(
                "A sweet face scores the number on the apple. A skull poisons you. Richer apples"
                " tend to hide more skulls."
            ),
            msg("A sweet face scores its number. A skull poisons you."),
        ),
        Slide(
            "win",
            msg("How to win"),
            in_a_row(how_to_win, how_to_lose),
            in_a_row(how_to_win_briefly, how_to_lose),
        ),
    )


def _rotten_slides(house: House) -> tuple[Slide, ...]:
    cards = house.brown_cards_to_win
    how_to_score = msg("If your answer is picked, you take the Brown Card and pick next.")
    how_to_win = plural(
        "The first to {count} Brown Card wins.", "The first to {count} Brown Cards wins.", cards
    )
    steve = Slide(
        "find-steve",
        msg("One is Steve's"),
        msg(
            "You all fill in a blank, and the Picker picks the funniest. But one answer is"
            " Steve's, drawn at random. A Picker who finds it scores!"
        ),
        msg("One answer is random. The Picker scores by finding it."),
    )
    others = (
        Slide(
            "answers",
            msg("Fill in the blank"),
            msg(
                "The Picker plays a Brown Card. Everyone else secretly hands in their funniest"
                " Green Apple, or two if there are two blanks."
            ),
            msg("All but the Picker hand in their funniest card."),
        ),
        Slide(
            "seeds",
            msg("Plant seeds"),
            msg(
                "The answers are shuffled and read out. Talk one up, or put the Picker off the"
                " scent. You are allowed to lie."
            ),
            msg("As they are read out, sway the Picker. You may lie."),
        ),
        Slide(
            "brown-cards",
            msg("How to win"),
            in_a_row(how_to_score, how_to_win),
            plural(
                "Get picked to score. First to {count} Brown Card wins.",
                "Get picked to score. First to {count} Brown Cards wins.",
                cards,
            ),
        ),
        Slide(
            "eden",
            msg("A bad hand?"),
            msg(
                "Once a game, visit the Garden of Eden: throw away any of your cards, and draw new"
                " ones."
            ),
            msg("Swap any cards, once a game, in the Garden of Eden."),
        ),
    )
    if house.no_steve:
        return others
    return (steve, *others)


HOW_TO_PLAY = msg("How to play")
DIAL_OFFER = msg("To learn the game, hold the knob.")
DIAL_HINT = msg("press: next, hold: skip")
PHONE_OFFER = msg("New to this game?")
_MOST_NAMED = 3


def offer(newcomers: list[str]) -> Message:
    """Offers the slides to a table at which these people have not played the game."""
    if len(newcomers) <= _MOST_NAMED:
        return plural(
            "{names} has not played this game here.",
            "{names} have not played this game here.",
            len(newcomers),
            names=listed(newcomers),
        )
    return plural(
        "{count} of you has not played this game here.",
        "{count} of you have not played this game here.",
        len(newcomers),
    )
