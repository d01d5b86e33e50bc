"""The house rule that sets a clock on dealt answers."""

import pytest

from appledial.games import record
from appledial.games.rotten import dealt_moves
from tests.support.evening import NAMES


def answering(night, on_dial=(), seconds=20):
    """Ana picks. Ben, Cy and Dee have phones, unless they are `on_dial`."""
    night.host("set-house", house={"answer_seconds": seconds})
    night.start("rotten-apples", NAMES[:4], phones=True)
    for name in on_dial:
        night.host("flat-phone", name=name)
    night.dial.wait(1)
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    return night


def hand_in(night, seat):
    state = night.state
    night.table.play(dealt_moves.HandIn(NAMES[seat], state.hands[seat][: state.blanks]))


def test_by_the_printed_rules_there_is_no_clock(evening):
    night = answering(evening(), seconds=0)
    night.dial.wait(30)
    assert night.public().clock is None and night.dial.prompt.time_left is None
    assert night.state.phase == "answer"


def test_everyone_sees_it_run_and_at_zero_the_round_goes_on_without_the_slow(evening):
    night = answering(evening())
    hands = night.state.hands
    hand_in(night, 1)
    night.dial.wait(10.7)
    public = night.public()
    assert (public.clock.seconds, night.dial.prompt.time_left) == (10, 50)
    assert (public.announcement.text, public.announcement.nudged) == (
        "10 seconds left",
        ["Cy", "Dee"],
    )
    night.dial.wait(9)
    assert night.state.phase == "answer"
    night.dial.wait(1)
    public = night.public()
    assert public.announcement.text == "Time is up. The round goes on without Cy and Dee."
    assert (public.game.phase, public.game.dealt.total, public.clock) == ("read", 2, None)
    assert night.state.hands[2:] == hands[2:]
    written = record.write(night.state.header, night.table.game.moves)
    assert record.replay(written.decode()) == night.state


def test_if_nobody_answers_the_picker_plays_another_card_with_a_full_clock(evening):
    night = answering(evening())
    night.dial.wait(21)
    assert (
        night.state.phase == "choose" and "nobody has answered" in night.public().announcement.text
    )
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    assert night.public().clock.seconds == 20


def test_each_player_on_the_dial_gets_the_whole_time_and_a_tick_never_shuts_their_hand(evening):
    night = answering(evening(), on_dial=("Ben", "Dee"))
    dial = night.dial
    dial.wait(21)
    assert night.table.game.awaited_names == ["Dee"] and "Ben and Cy" in dial.text()
    for _ in range(4):
        dial.press()
        assert not dial.secret, "Ben is still pressing, and has uncovered Dee's hand"
        dial.wait(0.5)
    assert "Dee's turn next" in dial.text() and night.public().clock.seconds == 20
    dial.wait(3)
    dial.press()
    dial.turn(3)
    dial.wait(14)
    assert dial.secret and night.state.deck.answers[night.state.hands[3][2]] in dial.text()
    assert night.state.phase == "answer"


def test_the_last_player_on_the_dial_does_not_win_a_slow_phone_more_time(evening):
    night = answering(evening(), on_dial=("Ben",))
    night.dial.wait(15.5)
    hand_in(night, 1)
    assert night.public().clock.seconds == 5


PAUSES = {
    "menu": (lambda n: n.dial.hold(), lambda n: n.choose("Back")),
    "host": (lambda n: n.host("pause", on=True), lambda n: n.host("pause", on=False)),
    "slides": (lambda n: n.menu("How to play"), lambda n: n.dial.hold()),
    "dial is back": (lambda n: n.dial.unplug(), lambda n: n.dial.plug()),
}


@pytest.mark.parametrize("why", PAUSES)
def test_it_stops_while_the_game_is_hidden(evening, why):
    night = answering(evening(), on_dial=("Ben",))
    stop, go_on = PAUSES[why]
    stop(night)
    night.dial.wait(4)
    stopped = night.public().clock
    night.dial.wait(25)
    assert night.public().clock == stopped and not stopped.running and why in stopped.text
    go_on(night)
    night.dial.wait(4)
    assert 0 < night.public().clock.seconds < stopped.seconds


@pytest.mark.parametrize(
    "come_back",
    [
        lambda night: night.phone("Cy", "start-clock"),
        lambda night: hand_in(night, 1),
        lambda night: night.choose(0),
    ],
)
def test_after_a_restart_it_is_full_and_waits_until_somebody_is_back(evening, come_back):
    night = answering(evening())
    night.dial.wait(15)
    night.restart()
    night.dial.wait(25)
    clock = night.public().clock
    assert (clock.seconds, clock.running, clock.can_start) == (20, False, True)
    come_back(night)
    night.dial.wait(21)
    assert night.state.phase != "answer"
