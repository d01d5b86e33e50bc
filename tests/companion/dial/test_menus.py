import re

import pytest
import zxingcpp
from PIL import Image, ImageOps

from appledial.games.dearie import rules as dearie
from appledial.games.house import House
from appledial.network.join_address import Hotspot
from tests.support.evening import labels


def scanned(dial):
    dial.settle()
    picture = ImageOps.expand(dial.picture().convert("L"), 8)
    return zxingcpp.read_barcode(picture.resize((576, 320), Image.Resampling.NEAREST)).text


def test_scores_names_and_arrivals_are_mended_and_announced(evening):
    night = evening().start()
    night.dial.press()
    night.menu("Mend a mistake", "Correct a score", "Ben", "Poison: 0", "2")
    assert night.public().announcement.text == "Corrected: Ben has 2 poison."
    night.menu("Mend a mistake", "Correct a name", "Cy", "Z", "o", "ë", "Space", "B", "Done")
    assert "Cy is now called Zoë B." in night.dial.text()
    night.menu("Players", "Someone arrives", "+ Pippin")
    assert "Pippin joins, and plays from the next round." in night.dial.text()
    night.menu("Mend a mistake", "Void round 1", "Yes")
    assert "Round 1 is void." in night.dial.text()
    players = [(p.name, p.poison) for p in night.public().game.players]
    assert players == [("Ana", 0), ("Ben", 2), ("Zoë B", 0), ("Pippin", 0)]


def test_a_name_that_is_taken_cannot_be_done_until_it_differs(evening):
    night = evening()
    night.host("add-player", name="jo")
    night.choose("Apple Dearie", "Spell a name", "J", "o")
    assert "Done" not in labels(night.dial) and "Taken: add a letter" in night.dial.text()
    night.choose("e", "Done")
    assert night.table.roster.names == ["jo", "Joe"]


def test_an_undo_asked_for_before_play_moved_on_names_the_newer_move(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben")
    night.menu("Undo")
    assert "the award to Ben" in night.dial.text()
    night.host("correct", name="Cy", points=1)
    night.dial.settle()
    assert "the correction for Cy" in night.dial.text() and night.dial.selected is None


def test_a_page_about_someone_who_has_left_closes(evening):
    night = evening().start(names=("Ana", "Ben", "Cy", "Dee"))
    night.menu("Mend a mistake", "Correct a score", "Ben")
    night.host("remove-player", name="Ben")
    night.dial.settle()
    assert "Pick an apple" in night.dial.text()


def test_known_birthdays_spare_the_newton_question(evening):
    night = evening()
    for name, day in (("Ana", "Jan 20"), ("Ben", "30/12")):
        night.host("add-player", name=name)
        night.host("set-birthday", name=name, text=day)
    night.choose("Rotten Apples", "Start with 2")
    assert night.dial.text().startswith("Ben\nBlanks?")


def test_a_short_practice_round_counts_for_nothing_and_leads_to_the_game(evening):
    night = evening()
    night.choose("Apple Dearie", "+ Pippin", "+ Russet", "+ Gala", "Rules: as printed")
    night.choose("Short game", "Yes", "Practice round", "Let the die decide")
    night.play_until(lambda: not night.table.playing and not night.table.game.showing)
    assert len(night.state.rounds) == 1
    night.choose("Play for real")
    assert night.state.header.house == House(6, 4) and not night.state.header.practice
    assert night.table.history.games() == []


def test_one_person_plays_against_bots_who_wait_while_the_menu_is_open(evening):
    night = evening()
    night.choose("Apple Dearie", "+ Pippin", "+ Bot witch", "+ Bot witch", "Start with 3", "Circe")
    night.dial.hold(at_once=True)
    night.dial.wait(20)
    assert night.table.game.moves == ()
    night.choose("Back")
    for _ in range(1_000):
        if not night.table.playing:
            break
        night.dial.settle()
        if night.state.players[night.state.mover].bot or not night.table.playing:
            assert not night.dial.secret
            night.dial.wait(1)
        else:
            before = night.table.game
            night.play_until(lambda before=before: night.table.game is not before)
    assert night.state.winners
    assert any(
        isinstance(move, dearie.Offer) and move.to == "Pippin" for move in night.table.game.moves
    )


def test_the_join_codes_scan_from_the_panel(evening):
    night = evening(lan=True, hotspot=Hotspot("or;chard", "crab:apple"))
    night.menu("Join address")
    assert scanned(night.dial) == r"WIFI:T:WPA;S:or\;chard;P:crab\:apple;;"
    night.dial.press()
    assert scanned(night.dial) == "http://192.168.1.20:8457/join"


def test_with_no_network_the_dial_says_so_until_there_is_one(evening):
    night = evening(lan=True)
    night.menu("Join address")
    for night.address, text in (("127.0.0.1", "No Wi-Fi"), ("10.42.0.1", "10.42.0.1:8457")):
        assert night.address not in night.room.address.url("/")
        night.room.look_up_address()
        assert text in night.dial.text()


def test_a_pairing_code_works_once_while_it_is_shown_and_all_are_told(evening):
    night = evening(lan=True, standalone=True)
    pair = night.room.pair_host

    def code():
        night.menu("Pair a host's phone")
        return scanned(night.dial).rsplit("/", 1)[1]

    first = code()
    assert pair(first) and not pair(first)
    second = code()
    night.dial.press()
    night.dial.press()
    assert not pair(second)
    third = code()
    night.start()
    assert not pair(third)
    assert "paired" not in night.public().announcement.text
    assert pair(code())
    assert "paired as a host" in night.public().announcement.text in night.dial.text()


@pytest.mark.parametrize("typed", ["{} {}", "{}{}", " {}-{}\n"])
def test_the_pairing_code_can_be_read_off_either_screen_and_typed(evening, typed):
    night = evening(lan=True, standalone=True)
    night.menu("Pair a host's phone")
    halves = re.search(r"(\d{3}) (\d{3})", night.dial.text())
    assert scanned(night.dial) == "http://192.168.1.20:8457/pair/{}{}".format(*halves.groups())
    night.dial.press()
    assert f"192.168.1.20:8457/pair\nCode: {halves[0]}" in night.dial.text()
    assert night.room.pair_host(typed.format(*halves.groups()))


@pytest.mark.parametrize("guesses", [4, 5, 6])
def test_five_wrong_guesses_cancel_the_code_until_the_holder_asks_for_another(evening, guesses):
    night = evening(lan=True, standalone=True)
    night.menu("Pair a host's phone")
    code = scanned(night.dial).rsplit("/", 1)[1]
    assert not any(night.room.pair_host(f"{code}{n}") for n in range(guesses))
    assert night.room.pair_host(code) == (guesses < 5)
    if guesses >= 5:
        night.dial.wait(60)
        assert "Too many wrong codes" in night.dial.text()
        night.choose("Show a new code")
        assert night.room.pair_host(scanned(night.dial).rsplit("/", 1)[1])


def test_after_a_change_of_address_the_dial_gives_each_seat_back_in_the_open(evening):
    night = evening(lan=True, standalone=True).start("rotten-apples", phones=True)
    hand = night.seat("Ben").hand
    for night.address, told in (("127.0.0.1", 0), ("192.168.1.20", 0), ("10.42.0.1", 1)):
        before = night.table.announcer.count
        night.room.look_up_address()
        assert night.table.announcer.count == before + told
    assert "new address" in night.dial.text()
    for phone in ("Ben's", "a cheat's"):
        night.phone(phone, "claim", name="Ben")
    assert "Give a seat" in night.seat("Ben's").granting
    codes = [night.seat(phone).code for phone in ("Ben's", "a cheat's")]
    night.menu("Give a seat", f"Ben: {codes[1]}", "No, refuse it")
    night.choose(f"Ben: {codes[0]}", "Yes, give the seat")
    assert night.public().announcement.text == "Ben has a new phone."
    assert "Ben has a new phone." in night.dial.text()
    assert hand and night.seat("Ben's").hand == hand and not night.seat("a cheat's").hand


def test_with_a_laptop_for_a_host_the_dial_neither_pairs_nor_gives_seats(evening):
    night = evening(lan=True).start("rotten-apples", phones=True)
    night.phone("another", "claim", name="Ben")
    night.dial.hold()
    assert {"Give a seat", "Pair a host's phone", "Wi-Fi"}.isdisjoint(labels(night.dial))


def test_a_dial_that_was_shut_down_is_not_shut_down_again_when_it_returns(evening):
    night = evening().start()
    night.menu("Shut down", "Shut down")
    assert night.dial.prompt.power_off
    night.dial.unplug()
    night.dial.wait(20)
    night.dial.restart()
    night.dial.plug()
    assert "Pick an apple" in night.dial.text()


def test_a_pairing_code_does_not_outlast_the_dials_link(evening):
    night = evening(lan=True, standalone=True)
    night.menu("Pair a host's phone")
    before = scanned(night.dial).rsplit("/", 1)[1]
    night.dial.unplug()
    night.dial.wait(5)
    assert not night.room.pair_host(before)
    night.dial.plug()
    night.dial.wait(2)
    assert not night.room.pair_host(before)
    assert night.room.pair_host(scanned(night.dial).rsplit("/", 1)[1])
