"""A guest with no phone chooses from their hand on the dial, or on the host's screen."""

import msgspec
import pytest
from msgspec.structs import replace

from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.games import record
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Void
from appledial.steps.by_game import current_step
from appledial_firmware import frames
from tests.support import monkey
from tests.support.evening import labels


def answering(night, blanks=1, phones=("Ana", "Cy"), text="goose {}"):
    """Ana picks. Ben and Dee have no phone, unless they are given one."""
    prompts = (
        BrownCard(f"Rule {n}: {' and '.join(['____'] * blanks)}.", blanks) for n in range(12)
    )
    night.use_pack(Pack("Geese", tuple(prompts), tuple(text.format(n) for n in range(100, 160))))
    for name in ("Ana", "Ben", "Cy", "Dee"):
        night.phone(name, "sit", name=name) if name in phones else night.host(
            "add-player", name=name
        )
    night.host("start", game="rotten-apples", phones=True, first="Ana")
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    return night


def hand(night, seat):
    return [night.state.deck.answers[card] for card in night.state.hands[seat]]


def hand_in(night, *places):
    night.dial.press()
    night.choose(*places, "Hand it in")


def test_the_dial_goes_round_to_each_guest_with_no_phone_and_is_covered_for_each(evening):
    night = answering(evening())
    dial = night.dial
    for seat, name in ((1, "Ben"), (3, "Dee")):
        dial.settle()
        assert f"For {name}'s eyes only" in dial.text() and not dial.secret
        assert night.public().hand_to.startswith(f"Hand the dial to {name}")
        dial.press()
        assert "Rule" in dial.text() and labels(dial)[:10] == hand(night, seat)
        night.choose(4)
        assert f": {hand(night, seat)[4]}." in dial.text(), "it stays open, and shows the sentence"
        night.choose("Hand it in")
        assert night.state.round.cards_of(seat) == night.state.hands[seat][4:5]
    assert "Waiting for Cy" in dial.text() and night.public().hand_to == ""


def test_two_blanks_are_filled_in_the_order_chosen_and_a_slip_can_be_taken_back(evening):
    night = answering(evening(), blanks=2)
    cards, texts = night.state.hands[1], hand(night, 1)
    night.dial.press()
    night.choose(texts[0], texts[1], "Choose again", texts[7])
    assert texts[7] not in labels(night.dial) and f"{texts[7]} and ____" in night.dial.text()
    night.choose(texts[2], "Hand it in")
    assert night.state.round.cards_of(1) == (cards[7], cards[2])


def test_a_double_tap_hands_nothing_in_and_uncovers_nobody_elses_hand(evening):
    night = answering(evening())
    dial = night.dial
    dial.press()
    night.choose(0)
    dial.press(at_once=True)
    dial.press()
    assert night.state.round.cards_of(1) == ()
    night.choose("Hand it in")
    dial.press(at_once=True)
    assert "For Dee's eyes only" in dial.text()


def test_eden_swaps_the_marked_cards_once(evening):
    night = answering(evening())
    before = hand(night, 1)
    night.dial.press()
    night.choose("Garden of Eden", before[1], before[3], before[5], f"SWAP: {before[3]}")
    assert hand(night, 1) == before
    night.choose("Swap 2 cards")
    assert set(before) - set(hand(night, 1)) == {before[1], before[5]}
    assert labels(night.dial) == [*hand(night, 1), "Back to the Brown Card"]


def test_nobody_else_is_sent_a_byte_that_depends_on_the_card_chosen(evening):
    def heard(place):
        night, sent = answering(evening(seed=5)), []

        def listen():
            sent.append(msgspec.json.encode([night.public(), night.host_view(), night.seat("Ana")]))

        night.table.changed.watch(listen)
        hand_in(night, place)
        night.dial.settle()
        shown = replace(night.dial.prompt, id=""), night.dial.picture().tobytes()
        return sent, shown, night.state.round.cards_of(1)

    one, two = heard(0), heard(7)
    assert one[:2] == two[:2] and len(one[0]) >= 2 and one[2] != two[2]


def test_the_picker_finds_no_trace_of_an_answer_on_the_dial(evening):
    night = answering(evening(), phones=("Ana", "Cy", "Dee"))
    hand_in(night, 3)
    assert night.room.passing._choice is None
    night.menu("Back")
    assert not any(card in str(night.dial.prompt) for card in hand(night, 1))
    night.menu()
    assert "Undo" not in labels(night.dial)


def test_a_whole_game_needs_no_phone_at_all_and_its_record_replays(evening):
    night = answering(evening(), phones=())
    while night.table.playing:
        night.dial.settle()
        if night.state.phase == "answer":
            hand_in(night, 0)
        elif night.state.phase == "read":
            night.dial.press()
        else:
            night.choose(0)
    assert record.replay(night.table.export(night.table.game.id).decode()).winners


def test_with_no_dial_the_hand_is_behind_a_cover_on_the_hosts_screen(evening):
    night = answering(evening(dial=False))

    def answer(value):
        night.host("answer", prompt=night.host_view().step.id, value=value)

    assert night.host_view().step.prompt is None and night.seat("Ana").step is None
    assert night.public().hand_to == "Ben plays on the host's screen, then Dee."
    with pytest.raises(Refused, match="not your turn"):
        night.phone("Ana", "lift")
    night.host("lift")
    assert night.host_view("another page").step.prompt is None
    answer(2)
    assert hand(night, 1)[2] in night.host_view().step.prompt.caption
    answer(0)
    assert (night.host_view().step.who, night.host_view().step.prompt) == ("Dee", None)


def test_a_flat_phones_hand_comes_to_the_dial_until_the_phone_takes_it_back(evening):
    night = answering(evening(), phones=("Ana", "Ben", "Cy", "Dee"))
    night.menu("Players", "A phone is flat", "Cy")
    assert str(night.table.announcer.text) == "Cy now plays with no phone."
    night.restart()
    night.choose("Resume round 1")
    night.dial.press()
    assert labels(night.dial)[:10] == hand(night, 2) and night.seat("Cy").hand == ()
    with pytest.raises(Refused, match="not playing on this phone"):
        night.phone("Cy", "eden", cards=night.state.hands[2][:1])
    night.choose(0)
    night.phone("Cy", "charged")
    assert not night.dial.secret and len(night.seat("Cy").hand) == 10
    night.phone("Cy", "eden", cards=night.state.hands[2][:1])
    night.host("flat-phone", name="Cy")
    assert labels(night.dial)[:10] == hand(night, 2), "a card that has gone is not handed in"


def test_a_hand_of_the_longest_cards_fits_in_a_frame(evening):
    night = answering(evening(), text="{}" + "\N{DUCK}" * 990)
    assert frames.dial_reader().feed(frames.encode(night.room.link.prompt))
    hand_in(night, 9)
    assert night.state.round.cards_of(1)


def test_the_dial_stays_with_whoever_is_choosing(evening):
    night = answering(evening(), phones=("Ana", "Ben", "Cy"))
    night.dial.press()
    night.host("flat-phone", name="Ben")
    night.phone("Cy", "not-me")
    assert night.public().hand_to == "Hand the dial to Dee, then Ben."
    hand_in(night, 0)
    assert night.state.round.cards_of(3) and night.dial.prompt.who == "Ben"


def test_a_lifted_cover_does_not_carry_into_the_next_round(evening):
    night = answering(evening(dial=False))
    night.host("lift")
    night.table.play(Void())
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    assert (night.host_view().step.who, night.host_view().step.prompt) == ("Ben", None)


def test_building_a_screen_or_a_view_changes_nothing(evening):
    night = answering(evening())
    passing = night.room.passing
    with night.table.changed.batch():  # The room has not yet heard of the change.
        passing.set_choice(None)
        before = dict(vars(night.table)), dict(vars(passing))
        assert current_step(night.table, passing).player_name == "Ben"
        monkey.views(night)
        assert (vars(night.table), vars(passing)) == before


def test_a_slow_reader_has_half_a_minute_for_each_card_of_a_hand_of_five(evening):
    night = evening()
    night.host("set-house", house={"hands_of_five": True})
    dial = answering(night).dial
    assert [len(cards) for cards in night.state.hands] == [5] * 4
    dial.press()
    for card in hand(night, 1)[:2]:
        dial.turn(1)
        dial.wait(29)
        assert card in dial.text()
    dial.wait(2)
    assert not dial.secret
