"""Mending that crosses other things: phones, bots, open menus and finished games."""

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.house import PRINTED
from appledial.games.rotten import dealt_moves
from appledial_firmware.protocol import Reel
from tests.support.evening import NAMES


def undo(night):
    night.host("undo", mark=night.table.revision)


def test_undoing_a_rename_never_gives_a_hand_to_whoever_took_the_old_name(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.host("stop")
    night.host("rename", name="Ana", to="Anna")
    night.phone("stranger", "sit", name="Ana")
    assert night.host_view().undo is None
    with pytest.raises(Refused, match="already a player called Ana"):
        undo(night)
    assert night.table.roster.names == ["Anna", "Ben", "Cy", "Ana"]


def test_a_reopened_game_keeps_its_phones_and_names_who_must_join_again(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    hand = night.seat("Ben").hand
    night.host("stop")
    night.phone("Zed", "sit", name="Zed")
    night.phone("Ben", "leave")
    cost = "That seats Ben again. Zed must join again."
    assert night.host_view().undo.text == f"Undo ending the game? {cost}"
    undo(night)
    assert night.seat("Ben").hand == hand
    assert night.public().announcement.text.endswith(cost)


def test_a_player_whose_leaving_ended_the_game_can_come_straight_back(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:2], phones=True)
    night.host("correct", name="Ben", points=2)
    night.phone("Ben", "leave")
    assert night.public().game.outcome.winners == ["Ana"]
    night.phone("Ben", "play-on")
    assert night.table.playing and night.state.players[1].points == 2
    assert len(night.seat("Ben").hand) == 10 and night.table.history.games() == []


def test_after_a_game_on_the_dial_phones_simply_take_their_names(evening):
    night = evening(dial=False).start()
    night.phone("early", "claim", name="Ben")
    night.host("stop")
    night.phone("late", "claim", name="Ana")
    assert (night.seat("early").status, night.seat("late").status) == ("asking", "seated")
    code = night.seat("early").code
    night.host("rename", name="Ben", to="Benedict")
    assert night.host_view().claims == []
    assert night.seat("early").door.note == "Nobody called Ben is at the table now."
    with pytest.raises(Refused, match="no longer asking"):
        night.host("settle-claim", code=code, grant=True)
    assert "Ben" not in night.table.roster.regulars


def test_a_round_that_was_voided_and_restored_still_shows_its_reel(evening):
    night = evening().start()
    night.dial.press()
    night.dial.press()
    night.host("void", round_key=night.table.game.round_key)
    night.table.play(dearie.Pick(night.state.middle[0]))
    undo(night)
    undo(night)
    night.dial.turn(1)
    assert isinstance(night.dial.prompt, Reel)


def test_a_void_meant_for_the_last_round_spares_the_next(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben")
    night.menu("Mend a mistake", "Void round 1")
    between = night.table.game.round_key
    night.host("answer", prompt=night.host_view().step.id, value=0)
    with pytest.raises(Refused, match="earlier round"):
        night.host("void", round_key=between)
    night.dial.settle()
    assert "Who wins?" in night.dial.text()


def test_an_announcement_does_not_move_the_selection(evening):
    night = evening().start(names=NAMES[:4])
    night.play_until(lambda: night.state.phase == "offer" and not night.table.game.showing)
    night.dial.turn(2)
    night.host("remove-player", name="Ben")
    night.dial.press()
    assert night.table.game.moves[-1] == dearie.Offer("Dee")


def test_bots_wait_only_for_a_menu_that_is_in_use_and_the_table_is_told(evening):
    night = evening()
    for _ in range(3):
        night.host("add-player", bot=True)
    night.host("start", game="apple-dearie")
    night.dial.hold(at_once=True)
    assert "waiting for the dial's menu" in night.public().dial_note
    night.host("use", device="screen")
    for _ in range(2):
        moves = len(night.table.game.moves)
        night.dial.wait(10)
        assert len(night.table.game.moves) > moves
        night.restart()


def test_bots_wait_while_any_hosts_page_has_something_open(evening):
    night = evening()
    for _ in range(3):
        night.host("add-player", bot=True)
    night.host("start", game="apple-dearie")
    for page in ("laptop", "phone"):
        night.host("pause", page, on=True)
    for page in ("laptop", "phone"):
        night.dial.wait(10)
        assert night.table.game.moves == () and "waiting for the host" in night.public().dial_note
        night.host("pause", page, on=False)
    night.dial.wait(2)
    assert night.table.game.moves and night.public().dial_note == ""


def test_a_standalone_dial_can_take_play_back_from_a_lost_host(evening):
    night = evening(lan=True, standalone=True).start()
    night.host("use", device="screen")
    night.menu("Play on the dial", "Yes")
    assert "Pick an apple" in night.dial.text()


def test_the_dial_seats_people_by_the_join_code_or_by_name(evening):
    night = evening(lan=True)
    night.choose(4, "Join by phone")
    assert "192.168.1.20:8457" in night.dial.text()
    night.phone("Ana", "sit", name="Ana")
    night.dial.press()
    night.choose("+ Pippin", "Start with 2", "Ana")
    assert night.table.game.rules.dealt and night.table.roster.names == ["Ana", "Pippin"]
    night.menu("Players", "Someone arrives", "Join by phone")
    assert "192.168.1.20:8457" in night.dial.text()


def test_the_dial_asks_before_it_forgets_the_house_rules(evening):
    night = evening()
    night.host("set-house", house={"offer_back": True})
    night.choose("Apple Dearie", "Rules: the house's", "As printed")
    assert "Offer back: off." in night.dial.text()
    night.choose("No, go back")
    assert night.table.settings.preferences.house.offer_back
    night.choose("As printed", "Yes")
    assert (
        night.table.settings.preferences.house == PRINTED
        and "Rules: as printed" in night.dial.text()
    )


def test_twelve_of_the_longest_answers_fit_in_a_frame(evening):
    night = evening()
    cards = [f"{number}" + '"' * 990 for number in range(140)]
    prompts = tuple(BrownCard(f"{card} ____", 1) for card in cards)
    night.use_pack(Pack("Long", prompts, tuple(cards)))
    night.start("rotten-apples", [f"P{seat}" for seat in range(12)], phones=True)
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    for seat in range(1, 12):
        night.table.play(dealt_moves.HandIn(f"P{seat}", night.state.hands[seat][:1]))
    for _ in range(12):
        night.table.play(dealt_moves.Read())
    night.dial.settle()
    assert len(night.dial.prompt.options) == 12


def test_a_mistaken_erasure_erases_nothing(evening):
    night = evening(dial=False)
    for _ in range(3):
        night.host("add-player")
    night.host("start", game="apple-dearie", practice=True)
    night.host("stop")
    with pytest.raises(Refused):
        night.host("delete-game", game=1)
    night.host("anonymise", name="Nobody")
    assert night.table.game is not None and "Pippin" in night.table.roster.names
