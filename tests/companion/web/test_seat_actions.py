"""Rotten Apples on phones, through the messages that phones send: the ways it fails elsewhere."""

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.decks.sentence import plain
from appledial.errors import Refused
from appledial.players.phone_seats import MAX_RETURNS
from appledial.web.actions.dealt_game import MAX_CHANGES
from tests.support.evening import NAMES

PAIRS = tuple(BrownCard(f"____ beats ____, by rule {n}.", 2) for n in range(12))


def with_deck(night, prompts=PAIRS, answers=62):
    cards = tuple(f"A goose called Number{n}." for n in range(answers))
    return night.use_pack(Pack("Test", prompts, cards))


@pytest.fixture
def night(evening):
    return with_deck(evening(dial=False)).start("rotten-apples", NAMES[:4], phones=True)


def key(night):
    return night.public().game.round_key


def play_brown(night):
    picker = night.public().game.picker
    night.phone(
        picker, "play-brown", round_key=key(night), card=night.seat(picker).brown_cards[0].id
    )


def hand_in(night, name, first=0):
    cards = [card.id for card in night.seat(name).hand[first : first + 2]]
    night.phone(name, "hand-in", round_key=key(night), cards=cards)
    return cards


@pytest.mark.parametrize("leaver", ["Ana", "Ben"])
@pytest.mark.parametrize("phase", ["choose", "answer", "read", "judge"])
@pytest.mark.parametrize("how", ["leave", "skip"])
def test_anyone_can_go_in_any_phase_and_play_goes_on(night, leaver, phase, how):
    night.play_on(lambda: night.state.phase == phase)
    if how == "leave":
        night.phone(leaver, "leave")
        assert night.seat(leaver).status == "left" and night.seat(leaver).hand == ()
    elif leaver == "Ana" or phase == "answer":
        night.host("skip", round_key=key(night), name=leaver)
        assert leaver not in (night.public().game.picker, *night.public().game.dealt.waiting_for)
    night.play_on()
    assert night.state.ending == "points"


def test_a_move_for_an_earlier_round_is_refused(night):
    play_brown(night)
    old = key(night)
    night.host("void", round_key=old)
    play_brown(night)
    with pytest.raises(Refused, match="earlier round"):
        night.phone(
            "Ben", "hand-in", round_key=old, cards=[c.id for c in night.seat("Ben").hand[:2]]
        )


def test_a_late_arrival_watches_this_round_and_plays_the_next(night):
    play_brown(night)
    night.phone("Eli", "sit", name="Eli")
    assert night.public().game.players[-1].watching and len(night.seat("Eli").hand) == 10
    with pytest.raises(Refused, match="no answer this round"):
        hand_in(night, "Eli")
    night.play_on(lambda: night.state.rounds)
    play_brown(night)
    assert "Eli" in night.public().game.dealt.waiting_for
    with pytest.raises(Refused, match="too small for 6 players"):
        night.phone("Flo", "sit", name="Flo")
    assert night.seat("Flo").status == "none"


def test_too_small_a_deck_is_refused_at_the_start(evening):
    night = with_deck(evening(dial=False), answers=41)
    with pytest.raises(Refused, match="42 Green Apples are needed, and the deck has 41"):
        night.start("rotten-apples", phones=True)
    assert night.table.game is None


def test_discards_come_round_again_and_no_card_is_in_two_hands(night):
    dealt = []
    for rounds in range(1, 4):
        night.play_on(lambda rounds=rounds: len(night.state.rounds) == rounds)
        held = [card.id for name in NAMES[:4] for card in night.seat(name).hand]
        assert len(held) == len(set(held)) in (0, 40)
    night.play_on()
    for move in night.table.game.moves:
        dealt += move.cards if move.__struct_config__.tag in ("deal", "draw-steve") else ()
    assert len(dealt) > len(set(dealt))


def test_one_card_cannot_fill_both_blanks_nor_anothers_card_one(night):
    play_brown(night)
    own, theirs = night.seat("Ben").hand[0].id, night.seat("Cy").hand[0].id
    for cards, why in (([own, own], "twice"), ([own, theirs], "not in your hand"), ([own], "two")):
        with pytest.raises(Refused, match=why):
            night.phone("Ben", "hand-in", round_key=key(night), cards=cards)
    with pytest.raises(Refused, match="not in your hand"):
        night.phone("Ben", "preview", cards=[theirs])


def test_all_answers_count_a_double_tap_counts_once_and_minds_can_change(night):
    play_brown(night)
    hand_in(night, "Ben")
    changed = hand_in(night, "Ben", first=3)
    assert list(night.seat("Ben").handed_in) == changed
    hand_in(night, "Cy")
    last = hand_in(night, "Dee")
    moves = night.table.game.moves
    night.phone("Dee", "hand-in", round_key=key(night), cards=last)
    assert night.table.game.moves == moves and night.public().game.dealt.total == 4
    with pytest.raises(Refused, match="all in"):
        hand_in(night, "Ben")
    for _ in range(2):
        night.phone("Ana", "read", round_key=key(night), answer=0)
    assert len(night.public().game.dealt.answers) == 1


def test_a_phone_cannot_fill_the_record_by_changing_its_mind(night):
    play_brown(night)
    for change in range(MAX_CHANGES):
        hand_in(night, "Ben", change % 2)
    with pytest.raises(Refused, match="enough changes"):
        hand_in(night, "Ben", 5)
    hand_in(night, "Cy")


def test_nor_by_coming_and_going(night):
    for _ in range(MAX_RETURNS):
        night.phone("Ben", "leave")
        night.phone("Ben", "sit", name="Ben")
    night.phone("Ben", "leave")
    with pytest.raises(Refused, match="Ask the host"):
        night.phone("Ben", "sit", name="Ben")
    night.host("add-player", name="ben")
    assert len(night.seat("Ben").hand) == 10


def test_the_sentence_reads_well_in_the_order_chosen(night):
    play_brown(night)
    first, second = night.seat("Ben").hand[:2]
    sentence = plain(night.phone("Ben", "preview", cards=[second.id, first.id]))
    assert sentence.startswith(f"{second.text[:-1]} beats a{first.text[1:-1]}, by")


def test_only_the_picker_plays_reads_and_picks(night):
    for do, fields in (
        ("play-brown", {"card": night.state.face_up_browns[0]}),
        ("read", {"answer": 0}),
        ("favour", {"answer": 0}),
    ):
        with pytest.raises(Refused, match="Only the Picker"):
            night.phone("Ben", do, round_key=key(night), **fields)
        with pytest.raises(Refused, match="no seat"):
            night.phone("stranger", do, round_key=key(night), **fields)


def test_a_seat_and_its_hand_outlast_a_restart_a_new_name_and_the_decks_removal(night):
    hand = night.seat("Ben").hand
    night.host("rename", name="Ben", to="Benedict")
    night.host("remove-pack", pack=night.table.packs.listings[-1].id)
    night.restart()
    assert (night.seat("Ben").name, night.seat("Ben").hand) == ("Benedict", hand)


@pytest.mark.parametrize("name", ["Ben", "ben", " B e n ", "ＢＥＮ", "Be\u200bn"])
def test_a_name_is_no_key(night, name):
    with pytest.raises(Refused, match="already a player called Ben"):
        night.phone("stranger", "sit", name=name)
    night.phone("stranger", "claim", name=name)
    assert night.seat("stranger").status == "asking" and night.seat("stranger").hand == ()
    night.host("settle-claim", code=night.seat("stranger").code, grant=False)
    assert night.seat("stranger").status == "none"


def test_the_host_moves_a_seat_to_another_phone(night):
    hand = night.seat("Ben").hand
    night.phone("spare", "claim", name="ben")
    (claim,) = night.host_view().claims
    night.host("settle-claim", code=claim.code, grant=True)
    assert night.seat("spare").hand == hand and night.seat("Ben").status == "none"


def test_a_leavers_seat_waits_for_their_own_phone(night):
    night.host("correct", name="Ben", points=2)
    night.phone("Ben", "leave")
    with pytest.raises(Refused, match="already a player"):
        night.phone("stranger", "sit", name="Ben")
    night.phone("Ben", "sit", name="Ben")
    assert night.public().game.players[1].points == 2 and len(night.seat("Ben").hand) == 10


def test_the_picker_runs_a_round_from_the_dial(evening):
    night = with_deck(evening()).start("rotten-apples", phones=True)
    night.choose(0)
    hand_in(night, "Ben")
    hand_in(night, "Cy")
    for _ in range(4):
        night.dial.press()
    assert night.state.phase == "judge"
    night.choose(1)
    judged = night.public().game.dealt.judged
    assert [answer.chosen for answer in judged] == [False, True, False]
    assert {answer.author for answer in judged} == {"Ben", "Cy", None}


def test_in_apple_dearie_a_phone_holds_the_dial_on_its_own_turn_only(evening):
    night = evening(dial=False)
    for name in NAMES[:3]:
        night.phone(name, "sit", name=name)
    night.host("start", game="apple-dearie", first="Ana")
    for value in (0, 0, 1):
        step = night.seat("Ana").step
        assert night.seat("Ben").step is None
        with pytest.raises(Refused, match="not your turn"):
            night.phone("Ben", "answer", prompt=step.id, value=value)
        night.phone("Ana", "answer", prompt=step.id, value=value)
    with pytest.raises(Refused, match="not your turn"):
        night.phone("Ben", "lift")
    night.phone("Ana", "lift")
    assert night.seat("Ana").step.prompt.faces and night.host_view().step is None
