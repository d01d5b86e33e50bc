"""The slides: who is offered them, and how they turn."""

import pytest

from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.house import PRINTED, House
from appledial.wording.slides import slides
from tests.support.evening import NAMES, labels
from tests.support.finished_games import offer
from tests.support.reading import as_read


def with_phones(night, names=NAMES[:3]):
    for name in names:
        night.phone(name, "sit", name=name)
    return night


def offers(night):
    on_phones = [name for name in night.table.roster.names if night.seat(name).lesson_offer]
    return night.public().lesson_offer, on_phones


@pytest.mark.parametrize("game", rulebook.GAMES)
@pytest.mark.parametrize("house", [PRINTED, House(no_steve=True, points_to_win=30)])
def test_each_game_has_four_or_five_slides_that_can_be_read_aloud_in_time(game, house):
    shown = as_read(slides(game, house))
    assert 4 <= len(shown) <= 5
    assert max(len(slide.text.split()) for slide in shown) <= 30
    text = " ".join(slide.text for slide in shown)
    if game == "apple-dearie":
        assert "lying" in shown[0].title and f"{house.points_to_win} points" in text
    else:
        assert ("Steve" in shown[0].text) == ("Steve" in text) == (not house.no_steve)


def test_they_are_offered_for_whoever_has_not_played_this_game_here(evening):
    night = with_phones(evening())
    night.host("start", game="apple-dearie", first="Ana")
    assert offers(night) == ("Ana, Ben and Cy have not played this game here.", [*NAMES[:3]])
    night.phone("Ben", "decline-slides")
    assert night.phone("Cy", "own-slides") == as_read(slides("apple-dearie", PRINTED))
    assert offers(night) == ("Ana has not played this game here.", ["Ana"])
    assert night.public().lesson is None
    night.play_on(until=lambda: night.state.rounds and night.state.in_round)
    assert offers(night) == ("", [])
    with_phones(night, ["Dee"])
    assert offers(night) == ("", ["Dee"]), "a late arrival does not stop the table"
    night.play_on()
    night.restart()
    night.host("add-player", bot=True)
    night.host("rematch")
    assert offers(night) == ("", [])
    night.host("stop")
    night.host("remove-player", name="Circe")
    night.host("start", game="rotten-apples")
    assert offers(night) == ("4 of you have not played this game here.", [*NAMES[:4]])


def test_nobody_is_offered_them_after_a_practice_round(evening):
    night = with_phones(evening())
    night.host("start", game="apple-dearie", first="Ana", practice=True)
    for move in (dearie.Pick(0), *offer("Ben"), dearie.Eat()):
        night.table.play(move)
    night.host("rematch")
    assert offers(night) == ("", [])


def test_they_turn_by_themselves_in_under_a_minute_and_the_bots_wait(evening):
    night = evening()
    night.host("add-player", bot=True)
    with_phones(night).host("start", game="apple-dearie", first="Circe")
    night.host("teach", game="apple-dearie")
    seen = []
    for _ in range(59):
        if lesson := night.public().lesson:
            assert night.table.game.moves == ()
            seen.append(lesson.place)
        night.dial.wait(1)
    assert [seen.count(place) >= 10 for place in range(5)] == [True] * 5
    assert night.public().lesson is None and night.table.game.moves
    assert offers(night) == ("", [])


def test_a_slide_that_is_turned_by_hand_stays_until_play_goes_on(evening):
    night = evening().start()
    night.host("teach", game="apple-dearie")
    night.dial.press()
    night.host("add-player", name="Dee")
    night.dial.wait(25)
    assert night.public().lesson.place == 1 and "Roll, turn, peek" in night.dial.text()
    night.table.play(dearie.Pick(0))
    assert night.public().lesson is None


def test_the_dial_offers_them_beside_start_and_comes_back_to_it(evening):
    night = evening()
    night.choose("Rotten Apples", "+ Pippin", "+ Russet", "How to play")
    assert "One is Steve's" in night.dial.text()
    for _ in range(5):
        night.dial.press()
    assert labels(night.dial)[0] == "Start with 2" and "How to play" not in labels(night.dial)


def test_the_dial_alone_offers_them_and_a_hold_skips_them(evening):
    night = evening()
    night.choose("Play at once")
    assert "To learn the game, hold the knob." in night.dial.text()
    night.menu("How to play")
    assert "She may be lying" in night.dial.text()
    night.dial.hold()
    assert labels(night.dial)[0] == "Green" and night.table.game.moves == ()
