"""Guessing "sweet or poison" while an apple is on offer."""

import msgspec
import pytest

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.seats import Correct, Stop, Void
from tests.support.evening import NAMES
from tests.support.finished_games import offer
from tests.support.headers import dearie_header, showing


def offered(night, *faces):
    """Everyone has a phone, though the table passes the dial. Ana has asked Ben."""
    for name in NAMES:
        night.phone(name, "sit", name=name)
    night.table.start(dearie_header(showing(*faces, "red"), players=NAMES))
    return play(night, dearie.Pick(0), *offer("Ben"))


def play(night, *moves):
    for move in moves:
        night.table.play(move)
    return night


def key(night, name):
    return msgspec.to_builtins(night.seat(name).guess.offer)


def guess(night, **sweet_by_name):
    for name, sweet in sweet_by_name.items():
        night.phone(name, "guess", offer=key(night, name), sweet=sweet)


def shown(night):
    return [(each.text, each.right) for each in night.public().game.bite.guesses]


def best(night):
    awards = night.public().game.outcome.story.awards
    return [(award.holders, award.why) for award in awards if award.title == "Best guesser"]


def test_only_those_who_have_no_part_in_the_offer_may_guess_even_if_they_are_out(evening):
    night = play(offered(evening(), "skull"), Correct("Eli", poison=3), dearie.Pass())
    assert not any(night.seat(name).guess for name in NAMES)
    play(night, *offer("Cy"))
    assert [name for name in NAMES if night.seat(name).guess] == ["Dee", "Eli"]
    for name in ("Ana", "Ben", "Cy"):
        with pytest.raises(Refused, match="not open for your guess"):
            night.phone(name, "guess", offer=key(night, "Dee"), sweet=True)


def test_nobody_else_hears_of_a_guess_until_the_bite_and_it_changes_no_game(evening):
    night = offered(evening(), "skull")

    def others():
        night.dial.wait(0.5)
        seats = [night.seat(name) for name in ("Ana", "Ben")]
        return night.public(), night.host_view(), seats, night.dial.prompt, night.table.game

    before = others()
    guess(night, Cy=True, Dee=True, Eli=True)
    guess(night, Dee=False)
    assert others() == before
    assert [night.seat(name).guess.sweet for name in ("Cy", "Dee")] == [True, False]
    late = key(night, "Cy")
    play(night, dearie.Eat())
    with pytest.raises(Refused, match="not open for your guess"):
        night.phone("Cy", "guess", offer=late, sweet=False)
    assert shown(night) == [("Dee guessed poison.", True), ("Cy and Eli guessed sweet.", False)]


@pytest.mark.parametrize("how", ["pass", "undo"])
def test_a_guess_lapses_with_its_offer(evening, how):
    night = offered(evening(), "red")
    guess(night, Cy=True, Dee=True)
    if how == "pass":
        play(night, dearie.Pass(), *offer("Cy"))
    else:
        night.table.undo(night.table.revision)
        play(night, dearie.Offer("Cy"))
    assert night.seat("Dee").guess.sweet is None
    guess(night, Eli=False)
    assert shown(play(night, dearie.Eat())) == [("Eli guessed poison.", False)]


def test_the_ending_names_the_best_guesser_through_a_restart_and_a_void(evening):
    night = offered(evening(), "skull", "red", "red")
    guess(night, Cy=False, Dee=False, Eli=False)
    night.restart()
    play(night, dearie.Eat(), dearie.Pick(1), *offer("Ana"))
    guess(night, Cy=False)
    play(night, dearie.Eat(), dearie.Pick(2), *offer("Ben"))
    guess(night, Cy=True, Dee=True)
    play(night, dearie.Eat(), Void(), Stop())
    assert best(night) == [(("Dee", "Eli"), "Sweet or poison: right on 1 of 1 bite.")]
    night.choose("The story")
    assert "Best guesser" in [option.label for option in night.dial.prompt.options]

    night.table.start(dearie_header(showing("skull", "red"), players=NAMES))
    night.restart()
    assert best(play(night, dearie.Pick(0), *offer("Ben"), dearie.Eat(), Stop())) == []
