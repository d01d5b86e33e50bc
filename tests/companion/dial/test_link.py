import pytest

from appledial.games.dearie import rules as dearie
from appledial_firmware import frames
from appledial_firmware.protocol import VERSION, Answer, Hello, Here
from appledial_languages import NOTHING


def sent(room, now):
    return frames.dial_reader().feed(room.poll(now))


@pytest.fixture
def night(evening):
    """A table whose dial the test speaks for, byte by byte."""
    night = evening().start()
    night.dial.host = None
    night.room.lose_dial(NOTHING)
    return night


def test_nothing_but_a_hello_goes_to_a_port_that_has_not_answered(night):
    assert sent(night.room, 100) == [Hello(VERSION)]


def test_a_dial_of_another_version_gets_no_prompt_and_the_table_is_told(night):
    night.room.receive(frames.encode(Here(VERSION + 1)), 100)
    assert sent(night.room, 100) == [Hello(VERSION)]
    assert night.public().dial == "disconnected"
    assert "Install the same appledial on both" in night.public().dial_note


def test_a_repeated_answer_counts_once_among_junk_and_echoes(night):
    room = night.room
    room.receive(frames.encode(Here(VERSION)), 100)
    (prompt,) = sent(room, 100)
    answer = frames.encode(Answer(prompt.id, 0))
    for byte in b"ATZ\r" + frames.encode(prompt) + answer + b"\xff\x00" + answer:
        room.receive(bytes([byte]), 100)
    assert [type(move) for move in night.table.game.moves] == [dearie.Pick]


@pytest.mark.parametrize("value", [-1, 99])
def test_a_refused_answer_gets_a_new_prompt_that_says_why(night, value):
    room = night.room
    room.receive(frames.encode(Here(VERSION)), 100)
    (prompt,) = sent(room, 100)
    room.receive(frames.encode(Answer(prompt.id, value)), 100)
    (again,) = sent(room, 100)
    assert again.id != prompt.id and again.note == "That is not one of the choices."
    assert night.table.game.moves == ()


def test_the_dials_own_troubles_reach_the_table(night):
    night.room.receive(frames.encode(Here(VERSION, low_voltage=True)), 100)
    assert night.public().dial == "connected" and "power is low" in night.public().dial_note
