"""With no dial, a spin is seen only on the screen where its witch plays, and only on request."""

import pytest

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from tests.support.evening import NAMES


def rolled(night, on_phones):
    for name in NAMES[:3]:
        night.phone(name, "sit", name=name) if on_phones else night.host("add-player", name=name)
    night.host("start", game="apple-dearie", first="Ana")
    night.table.play(dearie.Pick(0))
    night.table.play(dearie.Roll(3))
    return night


@pytest.mark.parametrize("spun", [False, True])
def test_the_host_cannot_look_for_a_witch_until_everyone_is_told_that_her_phone_is_flat(
    evening, spun
):
    night = rolled(evening(dial=False), on_phones=True)
    if spun:
        night.table.play(dearie.Spin("cw"))
    assert (night.host_view().step, night.host_view().step_on_phone) == (None, "Ana")
    for do, fields in (("lift", {}), ("answer", {"prompt": night.seat("Ana").step.id, "value": 1})):
        with pytest.raises(Refused, match="on a phone"):
            night.host(do, **fields)
    night.host("flat-phone", name="Ana")
    assert night.public().announcement.text == "Ana now plays with no phone."
    assert night.host_view().step.prompt is None and night.seat("Ana").step is None
    night.host("lift")
    assert night.host_view().step.prompt is not None
    night.phone("Ana", "charged")
    assert night.host_view().step is None and night.seat("Ana").step.prompt is None


def test_the_direction_is_chosen_under_the_cover_which_stays_up_for_the_spin(evening):
    night = rolled(evening(dial=False), on_phones=False)
    step = night.host_view().step
    assert step.secret and step.prompt is None
    night.host("lift")
    night.host("answer", prompt=step.id, value=-1)
    assert len(night.host_view().step.prompt.faces) == 3
    assert night.host_view("another page").step.prompt is None
    night.host("cover")
    assert night.host_view().step.prompt is None


def test_a_cover_that_was_closed_does_not_lift_itself_for_the_spin(evening):
    night = rolled(evening(dial=False), on_phones=False)
    night.host("lift")
    night.host("cover")
    night.host("answer", prompt=night.host_view().step.id, value=1)
    assert night.host_view().step.prompt is None


def test_the_table_is_told_which_phones_are_not_connected(evening):
    night = rolled(evening(dial=False), on_phones=True)

    def away():
        return [seat.name for seat in night.public().lineup if seat.away]

    with night.room.places.socket_open("Ana"), night.room.places.socket_open("Ben"):
        with night.room.places.socket_open("Ana"):
            assert away() == ["Cy"]
        assert away() == ["Cy"]
        signals = night.signals
    assert away() == ["Ana", "Ben", "Cy"] and night.signals == signals + 2
