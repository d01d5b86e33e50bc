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


def test_the_apple_is_offered_straight_from_its_reel_by_its_witch_alone_and_once(evening):
    night = rolled(evening(dial=False), on_phones=True)
    spin = night.seat("Ana").step
    assert spin.spin.steps == 3 and spin.offer is None
    with pytest.raises(Refused, match="moved on"):
        night.phone("Ana", "offer-to", prompt=spin.id, name="Cy")
    night.table.play(dearie.Spin("cw"))
    reel = night.seat("Ana").step
    assert reel.prompt is None and [option.label for option in reel.offer.options] == ["Ben", "Cy"]
    with pytest.raises(Refused, match="not your turn"):
        night.phone("Ben", "offer-to", prompt=reel.id, name="Ben")
    with pytest.raises(Refused, match="on a phone"):
        night.host("offer-to", prompt=reel.id, name="Ben")
    night.phone("Ana", "offer-to", prompt=reel.id, name="Cy")
    assert night.public().game.offered == "Cy"
    night.table.undo(night.table.revision)
    assert night.seat("Ana").step.prompt.title == "Offer it to", "she cannot look again"


def test_one_seat_can_keep_to_its_phone_while_the_table_passes_the_dial(evening):
    night = rolled(evening(), on_phones=True)
    assert night.seat("Ana").step is None
    night.phone("Ana", "always-on-phone", on=True)
    assert night.public().announcement.text == "Ana will always play on a phone."
    night.restart()
    night.choose(0)
    assert night.seat("Ana").step.spin and "Playing on a phone" in night.dial.text()
    assert night.room.places.on_phones() == {"Ana"}

    night.host("stop")
    night.host("use-phones", game="rotten-apples", dealt=True, on=False)
    night.host("start", game="rotten-apples", phones=True, first="Ben")
    assert [len(night.seat(name).hand) for name in NAMES[:3]] == [10, 0, 0]
    night.host("flat-phone", name="Ana")
    assert night.seat("Ana").flat and not night.seat("Ana").hand
    night.phone("Ana", "not-me")
    assert night.table.roster.always_on_phone == ()
