"""The host's link and the firmware, joined by a wire that takes its time."""

from collections import deque

import pytest
from msgspec.structs import replace

from appledial.dial.link import Link
from appledial_firmware import frames
from appledial_firmware.logic.knob import Gesture
from appledial_firmware.logic.state_machine import StateMachine
from appledial_firmware.protocol import RETRY, SILENCE, Show
from appledial_firmware.settings import Settings
from appledial_languages import NOTHING
from tests.support.prompt_host import largest

UART, USB = 11_520, 1_000_000
TICK = 1 / 32


class Rig:
    def __init__(self, rate=UART):
        self.link, self.dial = Link(), StateMachine(0, Settings(cover_after=60), False)
        self.now, self.wire, self.rate = 0.0, bytearray(), rate
        self.dial_is_heard = True
        self.show(Show(id="a-1"), 2.9)

    def show(self, prompt, seconds):
        self.link.prompt = prompt
        return self.run(seconds)

    def run(self, seconds):
        """The views that the dial went through."""
        views = []
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            if self.now % RETRY == 0:
                self.wire += self.link.poll(self.now)
            self.dial.receive(bytes(self.wire[: int(self.rate * TICK)]), self.now)
            del self.wire[: int(self.rate * TICK)]
            if (said := self.dial.poll(self.now)) and self.dial_is_heard:
                deque(self.link.receive(said, self.now))
            views.append(self.dial.view(self.now))
            assert self.link.may_hold_secret or not views[-1].secret
        return views

    def uncover(self):
        self.dial.handle_gesture(Gesture("down", self.now))
        self.dial.handle_gesture(Gesture("press", self.now))
        assert self.dial.view(self.now).secret


@pytest.mark.parametrize("rate", [UART, UART * 0.99, USB])
@pytest.mark.parametrize("secret", [False, True])
def test_the_largest_prompt_arrives_and_stays_up(rate, secret):
    rig, prompt = Rig(rate), largest(id="a-2", secret=secret)
    assert all(
        view.prompt.id != "0-0" or view.prompt.hint == "press to look"
        for view in rig.show(prompt, 4)
    )
    if secret:
        rig.uncover()
    assert all(view.prompt == prompt for view in rig.run(30))
    assert rig.link.connected and len(rig.wire) < 1.2 * frames.MAX_FRAME


@pytest.mark.parametrize(("rate", "within"), [(UART, 9), (USB, 0.3)])
def test_a_run_of_large_prompts_does_not_pile_up_ahead_of_the_last(rate, within):
    rig = Rig(rate)
    for count in range(2, 22):
        rig.show(largest(id=f"a-{count}"), RETRY)
    assert rig.show(largest(id="a-99"), within)[-1].prompt.id == "a-99"


@pytest.mark.parametrize("heard", [True, False])
@pytest.mark.parametrize("after", [0, 1, 2])
def test_the_host_knows_of_a_large_secret_for_as_long_as_it_shows(heard, after):
    rig = Rig()
    rig.show(largest(id="a-2", secret=True), 4 + after)
    rig.uncover()
    rig.dial_is_heard = heard
    rig.link.lose_dial(NOTHING)
    assert not rig.show(largest(id="a-3"), 12)[-1].secret
    assert not rig.link.may_hold_secret


def trickle(dial, data, now):
    """Returns when it has all arrived, and whether the dial had a table throughout."""
    live = True
    for start in range(0, len(data), 360):
        now += 360 / UART
        live &= dial.is_connected(now)
        dial.receive(data[start : start + 360], now)
    return now, live


def test_the_slow_repeats_of_an_older_host_keep_the_prompt_up_too():
    rig, frame = Rig(), frames.encode(largest(id="a-2", secret=True))
    for repeat in range(5):
        assert trickle(rig.dial, frame, rig.now + 3.5 * repeat)[1]


def test_other_frames_on_their_way_never_keep_a_secret_up():
    rig, secret = Rig(), largest(id="a-2", secret=True)
    damaged = frames.encode(replace(secret, id="a-3"))[:-5]
    now, _ = trickle(rig.dial, frames.encode(secret), rig.now)
    trickle(rig.dial, damaged, now)
    assert not rig.dial.is_connected(now + SILENCE)


def test_frames_that_never_come_whole_do_not_pass_for_a_table():
    rig = Rig()
    now, _ = trickle(rig.dial, frames.encode(largest(id="a-2"))[:-5] * 4, rig.now)
    assert not rig.dial.is_connected(now)
