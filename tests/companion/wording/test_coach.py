"""The tips of a practice round, and what the narrator calls out."""

import pytest

from appledial.games.dearie import rules as dearie
from appledial.games.seats import Correct
from tests.support.evening import NAMES
from tests.support.finished_games import offer
from tests.support.headers import dearie_header, showing

PASSED_ROUND = [dearie.Pick(0), *offer("Ben")]
for name in NAMES[2:]:
    PASSED_ROUND += [dearie.Pass(), *offer(name, roll=6)]
PASSED_ROUND += [dearie.Eat()]


def told(night, field, moves):
    """What the public view says in this field, before the moves and after each."""
    texts = [getattr(night.public().game, field)]
    for move in moves:
        night.table.play(move)
        texts.append(getattr(night.public().game, field))
    return texts


@pytest.mark.parametrize(("practice", "count"), [(True, 9), (False, 0)])
def test_a_practice_round_says_why_once_for_each_step(evening, practice, count):
    night = evening(dial=False)
    night.table.start(dearie_header(showing("skull", "red"), players=NAMES, practice=practice))
    tips = list(filter(None, told(night, "tip", PASSED_ROUND)))
    assert len(tips) == len(set(tips)) == count


def test_a_tip_is_kept_for_the_first_person_who_takes_its_step(evening):
    night = evening(dial=False)
    header = dearie_header(showing("red"), players=NAMES, bots=("Ana", "Ben"), practice=True)
    night.table.start(header)
    *while_bots_play, asked, rolling = told(night, "tip", PASSED_ROUND[:9])
    assert not any(while_bots_play)
    assert "Eating is the only way" in asked and "The die turns the apple" in rolling


def test_eden_comes_with_the_hand_and_seeds_with_the_answers_on_the_dial_too(evening):
    night = evening()
    for name in NAMES[:3]:
        night.host("add-player", name=name)
    night.host("start", game="rotten-apples", phones=True, practice=True)
    tips, notes = {}, []

    def note_tip():
        tips[night.state.phase] = night.public().game.tip
        notes.append(night.room.link.prompt.note)

    night.table.changed.watch(note_tip)
    night.play_on()
    assert [phase for phase, tip in tips.items() if "Eden" in tip] == ["answer"]
    assert [phase for phase, tip in tips.items() if "seeds" in tip] == ["read"]
    assert "Steve" in tips["judge"]
    assert sum("seeds" in note for note in notes) == 1


def test_with_real_cards_the_dial_alone_tells_of_eden_and_of_steve(evening):
    night = evening()
    night.choose("Rotten Apples", "+ Pippin", "+ Russet", "Practice round", "Pippin")
    assert "Garden of Eden" in night.dial.text()
    night.choose("One blank")
    assert "scores by finding Steve's" in night.dial.text()


def test_no_tip_hides_a_spin_on_the_dial(evening):
    night = evening()
    night.table.start(dearie_header(showing("red"), practice=True))
    for move in (dearie.Pick(0), dearie.Roll(1)):
        night.table.play(move)
    night.dial.turn(1)
    assert night.dial.secret and not night.dial.prompt.note
    night.dial.press()
    assert "So lie!" in night.dial.text()


def test_the_narrator_calls_offers_bites_and_scores(evening):
    night = evening(dial=False)
    night.table.start(dearie_header(showing("skull", "red", "skull", "red")))
    moves = [dearie.Pick(0), *offer("Ben"), dearie.Pass(), *offer("Cy"), dearie.Eat()]
    moves += [dearie.Pick(1), *offer("Ana"), dearie.Eat()]
    moves += [dearie.Pick(2), Correct("Cy", poison=2), *offer("Cy"), dearie.Eat()]
    assert list(filter(None, told(night, "call", moves))) == [
        "Apple Dearie, Ben?",
        "Apple Dearie, Cy? You are the last, so you must eat.",
        "Poison! Cy now has 1 skull.",
        "Apple Dearie, Ana?",
        "Sweet! Ana scores 3, and now has 3 points.",
        "Apple Dearie, Cy?",
        "Poison! Cy is out.",
    ]


def test_the_narrator_calls_a_brown_card_once_it_is_won(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Cy")
    assert night.public().game.call == "Cy takes the Brown Card. Cy now has 1 Brown Card."
    night.choose("One blank")
    assert night.public().game.call == ""
