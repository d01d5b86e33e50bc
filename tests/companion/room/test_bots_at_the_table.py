"""The bots' skill and patter, as the table meets them."""

import msgspec
import pytest

from appledial.games.dearie import rules as dearie
from appledial.games.seats import Correct
from tests.support.evening import labels
from tests.support.headers import dearie_header, showing


def test_the_lobby_and_the_dial_set_the_skill_while_there_may_be_bots(evening):
    night = evening()
    assert [choice.bot_skill for choice in night.host_view().games] == ["gentle", None, None, None]
    night.choose("Apple Dearie", "+ Pippin", "+ Russet", "+ Gala")
    assert night.host_view().games[0].bot_skill is None
    night.choose("+ Bot witch", "Gentle bots")
    assert night.host_view().games[0].bot_skill == "sharp" and "Sharp bots" in labels(night.dial)
    night.host("set-skill", skill="gentle")
    assert "Gentle bots" in labels(night.dial)


@pytest.mark.parametrize(("skill", "fewest", "most"), [("gentle", 0, 4), ("sharp", 8, 12)])
def test_the_tables_bots_play_at_its_skill(evening, skill, fewest, most):
    """A sharp bot gives the leader their last skull, and a gentle one only as a bluff."""
    night = evening(dial=False)
    night.host("set-skill", skill=skill)
    night.table.start(dearie_header(showing("skull") * 12, bots=("Ana",)))
    night.table.play(Correct("Ben", points=10, poison=2))
    asked = []
    for apple in range(12):
        for move in (dearie.Pick(apple), dearie.Roll(1), dearie.Spin("cw")):
            night.table.play(move)
        night.room.poll(10 * apple)
        night.room.poll(10 * apple + 2)
        asked.append(night.public().game.offered)
        night.host("void", round_key=night.table.game.round_key)
    assert fewest <= asked.count("Ben") <= most and None not in asked


def test_every_screen_has_her_line_and_none_has_what_it_means(evening):
    night = evening()
    night.table.start(
        dearie_header(showing("red"), players=("Circe", "Ana", "Ben"), bots=("Circe",))
    )
    for move in (dearie.Pick(0), dearie.Roll(1), dearie.Spin("cw"), dearie.Offer("Ana", "skull")):
        night.table.play(move)
    line = "Circe: “What a lovely smile you have!”"
    game = night.public().game
    assert (game.remark.quoted, game.players[0].temperament) == (line, "bold bot")
    assert b"tell" not in msgspec.json.encode([night.public(), night.host_view()])
    night.dial.wait(1)
    assert line in night.dial.text()
    night.dial.wait(5)
    assert line not in night.dial.text()
    night.menu("Help")
    assert night.dial.prompt.caption.startswith(line)
