"""Where each seat plays, at a table where only some have phones."""

import pytest

from appledial.errors import Refused
from tests.support.evening import labels

WAYS = {
    "dearie": ("apple-dearie", False),
    "real": ("rotten-apples", False),
    "dealt": ("rotten-apples", True),
}


def mixed(night, way, chosen, first):
    """Ana and Cy have phones, and Ben has none."""
    game, dealt = WAYS[way]
    night.phone("Ana", "sit", name="Ana")
    night.host("add-player", name="Ben")
    night.phone("Cy", "sit", name="Cy")
    if chosen is not None:
        night.host("use-phones", game=game, dealt=dealt, on=chosen)
    night.host("start", game=game, phones=dealt, first=first)
    return night


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("dial", [True, False])
@pytest.mark.parametrize("chosen", [True, False])
def test_one_rule_for_every_game(evening, way, dial, chosen):
    night = mixed(evening(dial=dial), way, chosen, "Ana")
    ana = night.seat("Ana")
    assert night.host_view().on_phones == (["Ana", "Cy"] if chosen else [])
    assert bool(ana.step or ana.hand) == ana.on_phone == chosen
    elsewhere = (
        "Take the dial: your move is made there."
        if dial
        else "Make your move on the host's screen."
    )
    assert ana.elsewhere == ("" if chosen else elsewhere)


@pytest.mark.parametrize(
    ("way", "dial", "chosen"),
    [
        ("dearie", True, False),
        ("real", True, False),
        ("dealt", True, True),
        ("dearie", False, True),
    ],
)
def test_a_table_that_has_not_said_uses_phones_for_dealt_cards_or_with_no_dial(
    evening, way, dial, chosen
):
    assert mixed(evening(dial=dial), way, None, "Ana").seat("Ana").on_phone == chosen


def test_apple_dearie_goes_from_a_phone_to_the_dial_and_a_face_is_in_one_place(evening):
    night = mixed(evening(), "dearie", True, "Ana")
    dial = night.dial

    def ana(value):
        night.phone("Ana", "answer", prompt=night.seat("Ana").step.id, value=value)

    for value in (0, 0, 1):
        ana(value)
    night.phone("Ana", "lift")
    assert night.seat("Ana").step.prompt.faces and night.public().hand_to == ""
    assert "Playing on a phone" in dial.text() and not dial.secret
    assert night.host_view().step is None
    for do, fields in (("lift", {}), ("answer", {"prompt": night.seat("Ana").step.id, "value": 0})):
        with pytest.raises(Refused, match="on a phone"):
            night.host(do, **fields)
    ana(0)
    ana(0)
    assert night.public().hand_to == "Hand the dial to Ben." and night.seat("Ana").step is None
    night.choose("Eat")
    assert dial.prompt.reveal


def test_the_dial_shows_a_bite_even_when_the_next_witch_is_on_a_phone(evening):
    night = mixed(evening(), "dearie", True, "Ben")
    night.play_until(lambda: night.state.phase == "offer" and not night.table.game.showing)
    night.choose("Cy")
    night.phone("Cy", "answer", prompt=night.seat("Cy").step.id, value=0)
    assert night.dial.prompt.reveal and night.seat("Cy").step.prompt.reveal


def test_the_choice_is_kept_for_each_game_and_can_change_in_mid_game(evening):
    night = evening(lan=True)
    night.phone("Ana", "sit", name="Ana")
    night.choose("Apple Dearie", "+ Pippin", "+ Russet", "Play on: the dial")
    assert labels(night.dial)[night.dial.selected] == "Play on: phones"
    night.restart()
    night.phone("Ana", "ping")
    dearie, _real_dials, real, dealt = night.host_view().games
    assert (dearie.on_phones, real.on_phones, dealt.on_phones) == (True, False, True)
    assert dearie.no_phone == "With no phone, Pippin and Russet will play on the dial."
    assert real.no_phone == ""
    night.host("start", game="apple-dearie", first="Ana")
    night.host("use-phones", game="apple-dearie", dealt=False, on=False)
    assert str(night.table.announcer.text) == "Play has moved to the dial."
    assert night.seat("Ana").step is None and "Pick an apple" in night.dial.text()


def test_a_flat_phone_follows_a_rename_and_is_forgotten_with_its_seat(evening):
    night = mixed(evening(), "dearie", True, "Ana")
    with pytest.raises(Refused, match="Ben has no phone"):
        night.host("flat-phone", name="Ben")
    for _ in range(2):
        night.host("flat-phone", name="Ana")
    night.host("rename", name="Ana", to="Anna")
    assert night.seat("Ana").flat and night.host_view().on_phones == ["Cy"]
    night.phone("Ana", "not-me")
    assert night.table.roster.flat_phones == ()


def test_last_nights_phones_count_for_nothing_until_they_are_heard_from(evening):
    night = mixed(evening(), "dearie", True, "Ana")
    night.host("stop")
    night.host("new-game")
    night.restart()
    assert not any(each.phone for each in night.public().lineup)
    assert not any(choice.on_phones for choice in night.host_view().games), "none can reach it"
    night.choose("Play at once")
    assert "Pick an apple" in night.dial.text()
    night.phone("Ana", "ping")
    assert night.seat("Ana").step and night.host_view().on_phones == ["Ana"]


def test_a_flat_phone_is_not_asked_back_while_phones_are_put_away(evening):
    night = mixed(evening(), "dearie", True, "Ana")
    night.host("flat-phone", name="Ana")
    night.host("use-phones", game="apple-dearie", dealt=False, on=False)
    assert not night.seat("Ana").flat
