"""What the knob does on each kind of prompt, from pins to panel."""

import pytest
from msgspec.structs import replace

from appledial_firmware.protocol import CCW, CW, Apple, Choose, Dice, Option, Reel, Row, Show, Skull
from appledial_firmware.settings import Settings
from tests.support.prompt_host import DECIDE, REEL, SPIN, dial_with, menu

BITE = Show(who="Eli", title="Last one", picture=Apple(5), hint="press to bite")
STRIP = replace(DECIDE, layout="strip")
REVEAL = Show(title="Ben is poisoned", reveal=Skull(), rows=(Row("Ben", 4, 1),), turn_answers=True)


def test_a_spin_shows_each_face_and_then_hides_the_last_for_good():
    dial, host = dial_with(SPIN, REEL)
    for face in ("[apple 3]", "[skull]", "[apple 1]"):
        dial.turn(1)
        dial.press()  # too early: clicks are left
        assert face in dial.text()
    dial.turn(5)
    assert dial.text() == "Ana\n[apple 5]\n0 to go\npress to hide"
    for _ in range(2):
        dial.press()
        assert not dial.secret
    assert host.values == [CW, 0]


def test_a_click_the_other_way_only_says_so():
    dial, host = dial_with(SPIN, replace(REEL, direction=CCW))
    dial.turn(-2)
    dial.turn(1)
    assert "other way" in dial.text()
    assert (host.values, dial.selected) == ([CCW], 1)


def test_clicks_are_banked_until_the_reel_comes_and_the_screen_tells_nothing():
    dial, _ = dial_with(SPIN, REEL, delay=1.0)
    before = dial.picture()
    dial.turn(2)
    dial.turn(-1)
    dial.turn(1)
    assert dial.picture() == before
    dial.wait(1)
    assert "[apple 1]\n1 to go" in dial.text()


def test_with_no_steps_a_press_looks_and_a_double_tap_does_not_hide():
    dial, host = dial_with(replace(SPIN, steps=0), Reel(faces=(Skull(),), direction=0))
    dial.turn(2)
    assert host.values == []
    dial.press()
    dial.press(at_once=True)
    assert "[skull]" in dial.text()
    assert host.values == [0]


def test_an_untouched_face_covers_itself_and_a_press_only_uncovers_it():
    dial, host = dial_with(SPIN, REEL)
    dial.turn(4)
    dial.wait(4.9)
    assert dial.secret
    dial.wait(0.2)
    assert not dial.secret
    dial.press()
    dial.press(at_once=True)
    assert "[apple 5]" in dial.text()
    assert host.values == [CW]


def test_a_reel_that_this_dial_did_not_lead_to_begins_covered_and_tells_nothing():
    dial, _ = dial_with(REEL)
    other, _ = dial_with(Reel(who="Ana", faces=(Skull(),), direction=CCW))
    dial.turn(2)
    assert "Ana" in dial.text()
    assert dial.picture() == other.picture()
    dial.press()
    assert "[apple 3]" in dial.text()


def test_a_reel_after_another_direction_begins_covered():
    dial, _ = dial_with(SPIN, replace(REEL, after="a1-77"))
    dial.turn(1)
    assert isinstance(dial.prompt, Reel)
    assert not dial.secret


def test_a_hold_covers_at_once_and_asks_for_the_menu():
    dial, host = dial_with(SPIN, REEL)
    dial.turn(1)
    dial.button(True)
    dial.wait(0.5)
    assert (dial.secret, host.values) == (False, [CW, "hold"])
    dial.button(False)
    dial.press()
    assert not dial.secret


def test_secret_options_begin_covered_and_long_ones_stay_up_longer():
    cards = (Option("Short ____."), Option("word " * 39))
    dial, host = dial_with(Choose(layout="cards", secret=True, who="Cy", options=cards))
    assert "Short" not in dial.text()
    dial.press()
    dial.wait(5.1)
    assert not dial.secret
    dial.press()
    dial.turn(1)
    dial.wait(9)
    dial.press()
    assert (host.values, dial.secret) == ([1], False)


def test_a_secret_stays_up_for_its_reading_time_which_a_clock_neither_ends_nor_extends():
    hand = Choose(layout="cards", secret=True, reading_seconds=30, options=(Option("a goose"),))
    dial, host = dial_with(replace(hand, time_left=100))
    dial.press()
    first = host.prompt.id
    for percent in (75, 50, 25):
        dial.wait(9)
        host.show(replace(hand, time_left=percent, updates=first))
        dial.wait(0.5)
        assert dial.secret
        bar = [dial.picture().getpixel((x, 15)) for x in range(128)]
        assert sum(map(bool, bar)) == 128 * percent // 100
    dial.wait(2)
    assert not dial.secret and dial.picture().getpixel((0, 15)), "the cover has the bar too"


def test_an_update_does_not_cut_a_note_short():
    dial, host = dial_with(menu(2, note="10 seconds left"))
    dial.wait(1)
    host.show(menu(2, time_left=5, updates=host.prompt.id))
    dial.wait(0.5)
    assert "10 seconds left" in dial.text()


@pytest.mark.parametrize("gap", [0.03, 0.1, 0.3, 0.6])
@pytest.mark.parametrize("delay", [0, 0.25])
def test_a_double_tap_never_eats(gap, delay):
    dial, host = dial_with(menu(1, who="Ana"), BITE, delay=delay)
    dial.press()
    dial.wait(gap)
    dial.press(at_once=True)
    assert host.values == [0]
    dial.wait(1)
    dial.press()
    assert host.values == [0, 0]


@pytest.mark.parametrize("way", [CW, CCW])
@pytest.mark.parametrize("decide", [DECIDE, STRIP])
def test_a_jog_between_two_taps_does_not_choose_eat(decide, way):
    dial, host = dial_with(menu(1), decide)
    dial.press()
    dial.turn(way, at_once=True)
    dial.press()
    assert (host.values, dial.selected) == ([0], None)


def test_a_press_begun_on_one_screen_does_not_answer_the_next():
    dial, host = dial_with(menu(2))
    dial.settle()
    dial.button(True)
    host.show(Show())
    dial.wait(0.45)
    dial.button(False)
    assert host.values == []


def test_a_click_just_after_a_press_does_not_lock_a_direction():
    dial, host = dial_with(Show(), SPIN)
    dial.press()
    dial.turn(-1, at_once=True)
    dial.press()  # on the direction's own screen, where a press does nothing else
    dial.turn(-1, at_once=True)
    dial.turn(1)
    assert host.values == [0, CW]


def test_nothing_skips_the_reveal():
    dial, host = dial_with(REVEAL)
    for _ in range(3):
        dial.turn(1, at_once=True)
        dial.press(at_once=True)
        dial.wait(0.4)
        assert dial.text() == "[skull]"
    dial.settle()
    assert dial.text() == "Ben is poisoned\nBen 4 [skulls 1]"
    assert host.values == []
    dial.turn(-1)
    assert host.values == [0]


def test_dice_tumble_without_spoiling_the_roll():
    dial, _ = dial_with(replace(SPIN, sound="roll"))
    other, _ = dial_with(replace(SPIN, sound="roll", title="1", steps=1, picture=Dice((1,))))
    frames = set()
    while "[rolling]" in dial.text():
        assert dial.picture() == other.picture()
        frames.add(dial.picture().tobytes())
        dial.wait(0.1)
        other.wait(0.1)
    assert len(frames) >= 5
    assert "[die 4]" in dial.text()


@pytest.mark.parametrize(
    ("prompt", "clicks", "selected"),
    [
        (menu(3), 4, 1),
        (menu(3), -1, 2),
        (menu(2), 2, 0),
        (menu(3, selected=9), 0, 2),
        (menu(3, selected=None), 1, 0),
        (menu(3, selected=None), -1, 2),
        (menu(3, selected=None), 4, 0),
        (DECIDE, 1, 0),
        (DECIDE, -1, 1),
        (DECIDE, 5, 1),
        (DECIDE, -5, 0),
        (STRIP, -1, 0),
        (STRIP, 1, 1),
        (STRIP, -4, 0),
        (STRIP, 4, 1),
    ],
)
def test_browsing(prompt, clicks, selected):
    dial, host = dial_with(prompt)
    dial.turn(clicks)
    dial.press()
    assert host.values == [selected]


def test_every_click_on_a_strip_moves_the_way_that_the_knob_turns():
    dial, _ = dial_with(menu(3, selected=None, layout="strip"))
    places = []
    for way in (CCW, CCW, CW, CW, CW, CCW):
        dial.turn(way)
        places.append(dial.selected)
    assert places == [0, 0, 1, 2, 2, 1]


def test_a_passive_screen_takes_only_a_hold():
    dial, host = dial_with(Show(passive=True, turn_answers=True))
    dial.press()
    dial.turn(1)
    dial.hold()
    assert host.values == ["hold"]


@pytest.mark.parametrize("edges", [4, 2])
@pytest.mark.parametrize("swapped", [False, True])
def test_every_kind_of_knob_turns_the_right_way(edges, swapped):
    dial, _ = dial_with(menu(9), settings=Settings(edges_per_click=edges, reversed=swapped))
    dial.turn(3)
    dial.restart()  # a half-step knob now rests with both contacts closed
    dial.turn(-2)
    assert dial.selected == 7


@pytest.mark.parametrize(
    ("first", "after", "answered", "stays_open"),
    [
        (menu(2, secret=True), "a1-1", True, True),
        (menu(2, secret=True), "a1-9", True, False),
        (menu(2, secret=True), "a1-1", False, False),
        (menu(2), "a1-1", True, False),
    ],
)
def test_a_secret_choice_opens_only_for_who_has_just_answered_the_last(
    first, after, answered, stays_open
):
    dial, host = dial_with(first)
    for _ in range(first.secret + answered):
        dial.press()
    host.show(menu(3, secret=True, after=after))
    assert dial.secret == stays_open and len(dial.prompt.options) == 3


@pytest.mark.parametrize(
    ("first", "then", "delay"),
    [(SPIN, REEL, 1.5), (menu(2, secret=True), menu(3, secret=True, after="a1-1"), 0.75)],
)
def test_a_secret_that_comes_long_after_the_touch_begins_covered(first, then, delay):
    dial, host = dial_with(first, then, delay=delay)
    if first is SPIN:
        dial.turn(1)
    else:
        dial.press()
        dial.press()
    dial.wait(2)
    assert dial.prompt == host.prompt and dial.prompt.after and not dial.secret


def test_a_host_that_asks_again_with_a_note_does_not_uncover_what_was_answered():
    """The released companion does so when an announcement overtakes an answer."""
    dial, host = dial_with(menu(2, secret=True))
    dial.press()
    dial.press()
    host.show(menu(2, secret=True, after="a1-1", note="Eli joins."))
    assert "For your eyes only" in dial.text()


def test_an_update_that_wakes_a_blank_screen_finds_its_secret_covered():
    dial, host = dial_with(REEL, settings=Settings(cover_after=60, blank_after=10))
    dial.press()
    dial.wait(11)
    assert dial.text() == ""
    host.show(replace(REEL, updates="a1-1", note="Eli joins."))
    assert "For Ana's eyes only" in dial.text()
