"""Nudging whoever is awaited, and skipping a game that only bots are left in."""

import pytest

from appledial.errors import Refused
from appledial.games import record
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Correct
from tests.support.evening import NAMES, labels


def test_a_nudge_names_only_those_who_could_move_now(evening):
    night = evening().start("rotten-apples", NAMES, phones=True)
    for name in ("Cy", "Eli"):
        night.host("flat-phone", name=name)
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    night.host("nudge")
    first = night.public().announcement
    assert first.nudged == ["Ben", "Cy", "Dee"], "Eli is still queueing for the dial"
    night.menu("Nudge")
    assert night.public().announcement.id > first.id
    assert "We are waiting for you, Ben, Cy and Dee!" in night.dial.text()
    night.host("correct", name="Ana", points=1)
    assert night.public().announcement.nudged == []


def put_ana_out(night):
    night.phone("Ana", "sit", name="Ana")
    night.host("against-bots")
    with pytest.raises(Refused, match="only bots are left"):
        night.phone("Ana", "skip-to-end")
    assert not night.public().game.can_skip_to_end
    night.table.play(Correct("Ana", poison=3))
    return night


def test_a_bot_cannot_be_nudged(evening):
    night = put_ana_out(evening())
    night.dial.hold()
    assert not night.public().can_nudge and "Nudge" not in labels(night.dial)
    with pytest.raises(Refused, match="not waiting for anyone"):
        night.host("nudge")


@pytest.mark.parametrize(
    "skip",
    [lambda night: night.phone("Ana", "skip-to-end"), lambda night: night.menu("Skip to the end")],
)
def test_a_player_who_is_out_can_skip_to_the_end_of_a_real_game(evening, skip):
    night = put_ana_out(evening())
    with pytest.raises(Refused, match="no seat"):
        night.phone("stranger", "skip-to-end")
    assert night.public().game.can_skip_to_end
    skip(night)
    (winner,) = night.public().game.outcome.winners
    assert winner != "Ana" and len(night.state.rounds) > 2
    assert record.replay(night.table.export(night.table.game.id).decode()) == night.state
