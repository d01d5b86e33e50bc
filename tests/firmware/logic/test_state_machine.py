"""The dial's end of the link, in virtual time."""

import random

import pytest
from msgspec.structs import replace

from appledial_firmware import frames
from appledial_firmware.protocol import CW, SILENCE, VERSION, Answer, Reel, Show
from appledial_firmware.sim import SimulatedDial
from tests.support.prompt_host import REEL, SPIN, Host, dial_with, menu


class Wire:
    """Stands between the dial and a host, and does `harm` to the bytes each way."""

    def __init__(self, host, harm=lambda data: data):
        self.host, self.harm, self.extra = host, harm, b""

    def receive(self, data, now):
        self.host.receive(self.harm(data), now)

    def poll(self, now):
        extra, self.extra = self.extra, b""
        return self.harm(self.host.poll(now)) + extra


def test_with_no_host_it_waits():
    assert "Waiting for the table" in SimulatedDial().text()


@pytest.mark.parametrize(("version", "cure"), [(VERSION + 1, "this dial"), (0, "the computer")])
def test_another_version_is_named_and_its_prompts_are_not_shown(version, cure):
    wire = Wire(Host(version=version))
    dial = SimulatedDial(wire)
    wire.extra = frames.encode(Show(id="b-1", title="From the future"))
    assert f"Update appledial on {cure}" in dial.text()
    dial.host = Host(menu(1))
    dial.settle()
    assert "Item 0" in dial.text()


def test_a_repeated_prompt_resets_nothing():
    dial, _ = dial_with(menu(5, sound="win"))
    dial.turn(3)
    dial.wait(10)
    assert (dial.selected, dial.sounds) == (3, ["win"])


def test_late_prompts_are_dropped_from_this_start_of_the_host_and_from_earlier_ones():
    dial, first = dial_with(REEL)
    stale = first.prompt
    dial.host = wire = Wire(Host(Show(title="One"), Show(title="Two"), start="b2"))
    dial.press()
    wire.extra = frames.encode(stale) + frames.encode(Show(id="b2-1", title="One"))
    assert dial.text() == "Two"


def test_a_lost_heartbeat_covers_and_the_reel_comes_back_covered_at_the_same_face():
    dial, host = dial_with(SPIN, REEL)
    dial.turn(2)
    dial.unplug()
    dial.wait(SILENCE)
    assert not dial.secret
    assert "Waiting" in dial.text()
    dial.turn(2)
    dial.plug()
    assert not dial.secret
    dial.press()
    assert "[skull]" in dial.text()
    assert host.values == [CW]


def test_pulling_the_link_in_mid_spin_gives_no_look_the_other_way():
    dial, host = dial_with(SPIN, REEL)
    dial.unplug()
    dial.turn(1)
    dial.turn(-3)
    dial.wait(SILENCE)
    dial.turn(-3)
    dial.plug()
    dial.wait(1)
    assert (host.values, type(dial.prompt), dial.secret) == ([CW], Reel, False)


def test_a_killed_firmware_resumes_the_same_reel_covered():
    dial, host = dial_with(SPIN, REEL)
    dial.turn(2)
    dial.restart()
    dial.turn(-1)
    assert (dial.prompt, dial.secret, host.values) == (host.prompt, False, [CW])


def test_a_restarted_host_covers_the_face_as_soon_as_it_says_hello():
    dial, _ = dial_with(SPIN, REEL)
    dial.turn(2)
    dial.host = Host(start="b2")
    assert not dial.secret


def test_a_host_restarted_between_direction_and_reel_gets_a_covered_reel():
    dial, host = dial_with(SPIN)
    dial.turn(1)
    dial.host = Host(replace(REEL, after=host.prompt.id), start="b2")
    assert (type(dial.prompt), dial.secret) == (Reel, False)


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_arrives_once_over_a_bad_line(seed):
    chance = random.Random(seed)

    def harm(data):
        at = chance.randrange(len(data) + 1)
        spoiled = (b"", data * 2, data[:at], data[:at] + b"?" + data[at + 1 :], b"AT\r" + data)
        return chance.choice(spoiled) if chance.random() < 0.5 else data

    host = Host(*[menu(5)] * 31)
    dial = SimulatedDial(Wire(host, harm), seed=seed)
    wanted = [chance.randrange(5) for _ in range(30)]
    for count, index in enumerate(wanted, 1):
        for _ in range(100):
            dial.settle()
            if host.count > count:
                break
            if dial.prompt != host.prompt:
                dial.wait(0.25)
            elif dial.selected != index:
                dial.turn(1, at_once=True)
            else:
                dial.press(at_once=True)
    assert host.replies == [Answer(f"a1-{n}", index) for n, index in enumerate(wanted, 1)]
    assert host.here.bad_frames > 0
