"""A phone always has a next step: to its own seat, out of the wrong one, or to a better name."""

import pytest

from appledial.errors import Refused
from appledial.players import phone_seats
from tests.support.evening import NAMES


def test_a_guest_who_left_comes_back_from_another_phone_to_the_same_hand(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:4], phones=True)
    hand = night.seat("Ben").hand
    night.phone("Ben", "leave")
    with pytest.raises(Refused, match="If that is you, tap “That's me”"):
        night.phone("new", "sit", name="ben")
    seats = {seat.name: seat.note for seat in night.seat("new").door.seats}
    assert seats["Ben"] == "left the table"
    night.phone("new", "claim", name="Ben")
    assert night.seat("new").hand == () and "Ben" not in night.table.roster.names
    night.host("settle-claim", code=night.seat("new").code, grant=True)
    assert str(night.table.announcer.text) == "Ben has a new phone. Ben joins."
    assert night.seat("new").hand == hand and night.seat("Ben").status == "none"


def test_leaving_and_coming_back_deals_no_new_card(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:4], phones=True)
    hand = night.seat("Dee").hand
    for rounds in (0, 1):
        night.phone("Dee", "leave")
        assert night.seat("Dee").hand == ()
        night.play_on(until=lambda rounds=rounds: len(night.state.rounds) == rounds)
        night.restart()
        night.phone("Dee", "sit", name="Dee")
        assert night.seat("Dee").hand == hand


def test_a_denied_phone_is_told_and_can_ask_again(evening):
    night = evening(dial=False).start()
    night.phone("new", "claim", name="Ben")
    night.host("settle-claim", code=night.seat("new").code, grant=False)
    seat = night.seat("new")
    assert seat.status == "none" and "did not give you the seat of Ben" in seat.door.note
    assert night.host_view().claims == []
    night.phone("new", "claim", name="Ben")
    assert night.seat("new").status == "asking" and len(night.host_view().claims) == 1


def test_not_me_gives_the_seat_back_and_takes_nobody_out(evening):
    night = evening(dial=False)
    for name in NAMES[:2]:
        night.host("add-player", name=name)
    night.phone("phone", "claim", name="Ana")
    night.phone("phone", "not-me")
    night.phone("phone", "claim", name="Ben")
    assert [(p.name, p.phone) for p in night.public().lineup] == [("Ana", False), ("Ben", True)]


def test_a_seat_given_back_in_mid_game_is_not_there_for_the_taking(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.phone("Ben", "not-me")
    assert (
        str(night.table.announcer.text) == "Ben has no phone now." and night.seat("Ben").hand == ()
    )
    night.phone("stranger", "claim", name="Ben")
    assert night.seat("stranger").status == "asking"


def test_a_phone_mends_its_own_name_but_not_for_ever(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    with pytest.raises(Refused, match="already a player called Ana"):
        night.phone("Ben", "my-name", name="ana")
    for number in range(phone_seats.MAX_RENAMES):
        night.phone("Ben", "my-name", name=f"Ben {number}")
    assert night.seat("Ben").name == "Ben 39" and len(night.seat("Ben").hand) == 10
    with pytest.raises(Refused, match="Ask the host"):
        night.phone("Ben", "my-name", name="Ben")


def test_a_phone_renames_nobody_in_the_history_and_takes_nothing_from_a_regular(evening):
    night = evening(dial=False).start()
    night.host("set-birthday", name="Ana", text="June 17")
    night.host("stop")
    night.phone("guest", "claim", name="Ana")
    assert not night.seat("guest").can_rename
    with pytest.raises(Refused, match="ask the host"):
        night.phone("guest", "my-name", name="Anna")
    night.host("new-game")
    night.phone("guest", "my-name", name="Anna")
    assert (night.seat("guest").name, night.seat("guest").birthday) == ("Anna", None)
    assert night.host_view().regulars == ["Ana"] and night.table.roster.birthday("Ana")


def test_a_phone_cannot_sit_where_a_bot_was(evening):
    night = evening(dial=False)
    night.host("add-player", bot=True)
    night.start().host("remove-player", name="Circe")
    with pytest.raises(Refused, match="already a player called Circe"):
        night.phone("guest", "sit", name="circe")


def test_only_the_host_lets_a_new_phone_reopen_a_game(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:2])
    night.host("remove-player", name="Ben")
    night.phone("guest", "claim", name="Ben")
    assert night.seat("guest").status == "asking" and not night.table.playing


def test_a_request_lapses_once_its_phone_is_seated_again(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.phone("Cy", "leave")
    night.phone("Cy", "claim", name="Ben")
    night.host("add-player", name="Cy")
    assert night.host_view().claims == []
    night.phone("Cy", "leave")
    assert night.seat("Cy").status == "left" and night.host_view().claims == []


BLANKS = ["   ", "\U000e0100", "\u180b", "\u17b4", "\u0301\u0301", " \U000e0fff\ufff0", "\u200d"]


@pytest.mark.parametrize("blank", BLANKS)
def test_a_name_that_shows_nothing_seats_nobody(evening, blank):
    night = evening(dial=False)
    night.phone("Ana", "sit", name="Ana")
    for attempt in (
        lambda: night.host("add-player", name=blank),
        lambda: night.phone("new", "sit", name=blank),
        lambda: night.phone("Ana", "my-name", name=blank),
    ):
        with pytest.raises(Refused, match="cannot be blank"):
            attempt()
    assert night.table.roster.names == ["Ana"]


def test_a_name_cannot_pass_for_another_or_for_steve_jobs(evening):
    night = evening(dial=False)
    night.host("add-player", name="Steve")
    with pytest.raises(Refused, match="already a player called Steve"):
        night.host("add-player", name="Steve\U000e0100")
    with pytest.raises(Refused, match="Add an initial"):
        night.host("add-player", name="steve  jobs")


def test_a_phone_with_no_button_says_where_its_move_is_made(evening):
    night = evening().start(phones=True)
    night.dial.settle()
    assert night.seat("Ana").elsewhere.startswith("Take the dial")
    assert night.seat("Ben").elsewhere == ""
    night.dial.unplug()
    night.dial.wait(5)
    assert "ask the host to play on screen" in night.seat("Ana").elsewhere
    night.host("use", device="screen")
    assert night.seat("Ana").step and night.seat("Ana").elsewhere == ""


def test_with_no_dial_nothing_speaks_of_one(evening):
    night, said = evening(dial=False).start(phones=True), set()

    def listen():
        game, step = night.public().game, night.host_view().step
        said.update((game.headline, game.help, *(night.seat(p).elsewhere for p in NAMES[:3])))
        if step and step.prompt:
            said.update((step.prompt.title, step.prompt.caption, step.button))

    night.table.changed.watch(listen)
    night.play_on()
    assert any(text.startswith("Ana offers you an apple.") for text in said)
    assert not [text for text in said if "dial" in text or "Hand to" in text]
