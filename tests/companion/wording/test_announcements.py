"""A change says beforehand what it will cost, and afterwards what it did."""

from random import Random

import pytest

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import dealt_moves
from appledial.games.seats import Leave
from appledial.table import mending
from tests.support.evening import NAMES
from tests.support.finished_games import offer
from tests.support.headers import dearie_header, showing
from tests.support.random_play import KINDS, legal_move, random_header


def question(night, do, name=None):
    view = night.host_view()
    mends = next((player for player in view.mending if player.name == name), view).mends
    return next(mend.question for mend in mends if mend.do == do)


def told(night, do, **fields):
    night.host(do, round_key=night.table.game.round_key, **fields)
    return night.public().announcement.text


def test_a_witch_is_warned_that_her_leaving_voids_the_round_and_the_table_is_told(evening):
    night = evening().start(names=NAMES[:4])
    night.phone("phone", "claim", name="Ana")
    night.host("settle-claim", code=night.seat("phone").code, grant=True)
    night.table.play(dearie.Pick(0))
    cost = question(night, "remove-player", "Ana").cost
    assert cost.startswith("Round 1 will be void. Ben will be the witch.")
    assert night.phone("phone", "weigh-leaving") == cost
    assert "void" not in question(night, "remove-player", "Cy").cost
    night.menu("Players", "Someone leaves", "Ana")
    assert cost in night.dial.text()
    night.choose("Yes")
    assert "Ana has left the table. Round 1 is void. Ben is the witch." in night.dial.text()


def test_leaving_says_that_it_withdraws_an_answer(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    night.table.play(dealt_moves.HandIn("Ben", night.state.hands[1][: night.state.blanks]))
    assert "Ben will withdraw an answer, and sit this" in night.phone("Ben", "weigh-leaving")
    assert night.phone("Cy", "weigh-leaving").startswith("Cy will sit this round out.")


def test_a_correction_asks_first_if_it_does_more_than_change_a_score(evening):
    night = evening().start(names=NAMES[:4])
    night.table.play(dearie.Pick(0))
    assert night.host("weigh-correction", name="Ana", to="Ana", poison=2).cost == ""
    cost = "Round 1 will be void. Ana will be out. Ben will be the witch."
    assert night.host("weigh-correction", name="Ana", to="Ana", poison=3).cost == cost
    night.menu("Mend a mistake", "Correct a score", "Ana", "Poison: 0", "3")
    assert cost in night.dial.text() and night.state.in_round
    night.choose("Yes")
    said = "Corrected: Ana has 3 poison. Round 1 is void. Ana is out. Ben is the witch."
    assert str(night.table.announcer.text) == said


def test_leaving_says_when_it_ends_the_game(evening):
    night = evening(dial=False).start("rotten-apples", NAMES[:2])
    assert question(night, "remove-player", "Ben").cost == "The game will end."
    night.play_on(until=lambda: night.state.rounds)
    assert question(night, "remove-player", "Ben").cost == "The game will go to Ana."
    assert told(night, "remove-player", name="Ben").endswith("The game goes to Ana.")


def test_a_skipped_picker_loses_the_round_and_is_not_waited_for_in_the_next(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    assert question(night, "skip", "Ana").cost.startswith(
        "Round 1 will be void. Ana will sit round 2 out. Ben will be the Apple Picker."
    )
    said = "Ana is skipped. Round 1 is void. Ana sits round 2 out. Ben is the Apple Picker."
    assert told(night, "skip", name="Ana") == said
    night.table.play(dealt_moves.PlayBrown(night.state.face_up_browns[0]))
    game = night.public().game
    assert game.awaited == game.dealt.waiting_for == ["Cy"] and game.players[0].watching
    night.play_on(until=lambda: len(night.state.rounds) == 2)
    assert not night.public().game.players[0].watching


@pytest.mark.parametrize("game", ["apple-dearie", "rotten-apples"])
def test_nobody_is_promised_a_next_round_once_the_game_is_over(evening, game):
    night = evening(dial=False).start(game, phones=game == "rotten-apples")
    night.play_on(until=lambda: night.state.in_round)
    night.phone("late", "sit", name="Late")
    assert night.public().game.players[-1].watching
    night.host("stop")
    assert not any(player.watching for player in night.public().game.players)


@pytest.mark.parametrize(("face", "score"), [("red", "0 points"), ("skull", "0 poison")])
def test_a_void_names_its_round_and_the_score_that_it_takes_back(evening, face, score):
    night = evening(dial=False)
    night.table.start(dearie_header(showing(face, face)))
    for move in (dearie.Pick(0), *offer("Ben"), dearie.Eat(), dearie.Pick(1)):
        night.table.play(move)
    assert question(night, "void").title == "Void round 2?"
    night.host("undo", mark=night.table.revision)
    asked = question(night, "void")
    assert asked.label == "Void round 1" and f"Ben will go back to {score}." in asked.cost
    assert told(night, "void") == f"Round 1 is void. Ben goes back to {score}. Ana is the witch."


@pytest.mark.parametrize("kind", KINDS)
def test_no_round_is_voided_and_no_game_ended_without_a_warning_and_a_word(evening, kind):
    night, rng, voids = evening(dial=False), Random(kind), 0
    for _ in range(300):
        if not night.table.playing:
            night.table.start(random_header(rng, kind))
        before, name = night.state, rng.choice(night.table.roster.names)
        move = rng.choice((dealt_moves.Skip, Leave))(name)
        if rng.random() < 0.8 or not (asked := mending.question(night.table, move)):
            night.table.play(legal_move(before, rng))
            continue
        night.table.play(move)
        voided = len(night.state.rounds) > len(before.rounds)
        voids += voided
        for text in (str(asked.cost), str(night.table.announcer.text)):
            assert ("void" in text, "The game" in text) == (voided, not night.table.playing)
    assert voids


def test_arriving_and_leaving_are_announced_after_the_end(evening):
    night = evening(dial=False).start()
    night.host("stop")
    assert told(night, "add-player", name="Dee") == "Dee is in for the next game."
    assert told(night, "remove-player", name="Ana") == "Ana has left the table."


def test_a_wrong_award_is_undone_past_steves_roll_and_the_dice_keep_still(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben", "Two blanks")
    night.menu("Undo")
    assert "Undo the Brown Card?" in night.dial.text()
    night.choose("Yes")
    night.menu("Undo", "Yes")
    assert "Who wins?" in night.dial.text() and night.dial.prompt.sound is None
    night.choose("Cy", "One blank")
    assert night.dial.prompt.sound == "roll"
    night.restart()
    assert [p.points for p in night.state.players] == [0, 0, 1] and night.state.picker == 2


def test_after_a_void_nobody_is_told_to_deal_afresh(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben")
    night.menu("Mend a mistake", "Void round 1", "Yes")
    assert "All refill to 10." in night.dial.text()


def test_the_picker_is_corrected_from_the_dial_and_the_page(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben", "One blank")
    night.menu("Mend a mistake", "Correct the Picker", "Cy", "Yes")
    assert [option.label for option in night.dial.prompt.options][:2] == ["Ana", "Ben"]
    assert told(night, "make-picker", name="Ana") == "Corrected: Ana is the Apple Picker."
    assert night.public().game.picker == "Ana" and night.state.phase == "award"


def test_an_eden_claimed_by_mistake_is_undone_and_costs_nobody_a_point(evening):
    night = evening().start("rotten-apples")
    night.choose("One blank", "Ben")
    night.menu("Garden of Eden", "Cy", "Yes")
    night.menu("Undo", "Yes")
    assert [(p.points, p.eden_used) for p in night.state.players][1:] == [(1, False), (0, False)]


def test_an_eden_on_phones_has_shown_cards_so_undo_points_to_a_correction(evening):
    night = evening(dial=False).start("rotten-apples", phones=True)
    night.phone("Ben", "eden", cards=night.seat("Ben").eden_cards[:1])
    assert night.host_view().undo is None
    with pytest.raises(Refused, match="A correction mends a score or gives Eden back"):
        night.host("undo", mark=night.table.revision)
