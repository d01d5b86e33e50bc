"""Apple Dearie with real dials, played on the dial, and what the table then says of it."""

import pytest

from appledial.errors import Refused
from appledial.games.dearie.real_dials import Bite
from appledial.games.house import House
from appledial.history import sheets
from appledial.history.play_by_play import play_by_play
from appledial.store.settings import HalfBite
from tests.support.evening import NAMES, labels
from tests.support.reading import as_read


def start(night, players=4, **house):
    night.host("set-house", house=house)
    for name in NAMES[:players]:
        night.host("add-player", name=name)
    night.host("start", game="apple-dearie", real_dials=True, first="Ana")
    return night


def test_a_round_is_two_presses_and_a_press_too_many_tells_nothing(evening):
    night = start(evening())
    assert labels(night.dial) == ["Ben", "Cy", "Dee", "No apples left"]
    for label in ("Cy", "Red", "Ana", "Skull"):
        night.choose(label)
        night.dial.press()
    assert night.table.game.moves == (Bite("Cy", "red"), Bite("Ana", "skull"))
    game = night.public().game
    assert (game.witch, game.bite.text, game.bite.witch) == ("Ana", "Ana is poisoned", "")
    assert (game.apple, game.apples, game.held, game.offered) == (None, [], [], None)


def test_who_offered_is_asked_only_for_a_fatal_bite_that_several_could_have_offered(evening):
    night = start(evening(), players=3, poison_limit=1)
    night.choose("Ben", "Skull")
    assert labels(night.dial) == ["Ana", "Cy", "Back"]
    night.choose("Cy", "Ana", "Skull")
    assert night.table.game.moves == (Bite("Ben", "skull", "Cy"), Bite("Ana", "skull"))
    assert night.public().game.outcome.winners == ["Cy"]


def test_the_witchs_phone_does_not_send_her_to_the_tables_dial(evening):
    night = evening(lan=True)
    night.phone("Ana", "sit", name="Ana")
    for name in ("Ben", "Cy"):
        night.host("add-player", name=name)
    night.host("start", game="apple-dearie", real_dials=True, first="Ana")
    seat = night.seat("Ana")
    assert (seat.on_phone, seat.elsewhere) == (False, "")


def test_a_half_told_bite_outlasts_a_restart_and_can_be_taken_back(evening):
    night = start(evening(), poison_limit=1)
    night.choose("Ben", "Skull")
    night.restart()
    night.choose("Resume round 1", "Back")
    assert (night.dial.prompt.who, night.public().game.eater) == ("Ben", "Ben")
    night.choose("Back", "Cy", "Green")
    night.menu("Undo", "Yes")
    night.restart()
    assert night.table.game.moves == () and night.public().game.eater is None


def test_an_undo_takes_back_the_wrong_eater_and_not_the_round_before(evening):
    night = start(evening())
    night.choose("Ben", "Red", "Cy")
    undo = night.host_view().undo
    assert undo.text == "Undo saying that Cy ate?"
    night.host("undo", mark=undo.mark)
    with pytest.raises(Refused, match="nothing was undone"):  # A double tap.
        night.host("undo", mark=undo.mark)
    assert night.table.game.moves == (Bite("Ben", "red"),) and night.public().game.eater is None


def test_a_half_told_bite_is_dropped_when_its_eater_leaves(evening):
    night = start(evening())
    night.choose("Ben")
    night.host("remove-player", name="Ben")
    assert labels(night.dial) == ["Cy", "Dee", "No apples left"]


def test_a_half_told_bite_that_a_lost_game_left_behind_is_ignored(evening):
    night = start(evening())
    night.database.save_setting("half_bite", HalfBite(eater=9))
    night.restart()
    assert night.public().game.eater is None


def test_no_apples_left_ends_the_game_and_can_be_undone(evening):
    night = start(evening())
    night.choose("Dee", "Yellow", "No apples left")
    assert night.public().game.outcome.winners == ["Dee"]
    night.menu("Undo", "Yes")
    night.choose("Ben", "Red", "No apples left", "Rematch")
    game = night.public().game
    assert (game.real_dials, game.round, game.witch) == (True, 1, "Ben")


def test_the_dial_is_the_die_once_the_table_asks_and_counts_the_passes(evening):
    night = evening()
    for name in NAMES:
        night.host("add-player", name=name)
    night.choose(2, "Let the dial roll", "Yes", "Start with 5", "Ana")
    for reduction in (0, 0, 1, 2):
        night.choose(0)
        roll = night.public().game.roll
        assert (roll.reduction, roll.steps) == (reduction, max(0, roll.value - reduction))
    assert labels(night.dial) == ["Ben", "Cy", "Dee", "Eli"]
    night.choose("Eli", "Purple")
    assert labels(night.dial)[0] == "Roll" and night.public().game.roll is None


def test_each_way_to_play_drops_the_house_rules_of_the_other(evening):
    night = start(evening(dial=False), hidden_colours=True, dial_rolls=True)
    assert night.state.header.house == House(dial_rolls=True)
    night.host("stop")
    night.host("start", game="apple-dearie")
    assert night.state.header.house == House(hidden_colours=True)


def test_the_dials_presets_leave_alone_a_rule_that_is_for_another_way_to_play(evening):
    night = evening()
    night.host("set-house", house={"hidden_colours": True, "dial_rolls": True})
    night.choose(2, "Rules: the house's", "As printed", "Yes")
    assert night.table.settings.preferences.house == House(hidden_colours=True)


def test_bots_are_turned_away_before_the_game_and_during_it(evening):
    night = start(evening(dial=False))
    with pytest.raises(Refused, match="Bots cannot hold real dials"):
        night.host("add-player", bot=True)
    night.host("stop")
    night.host("add-player", bot=True)
    with pytest.raises(Refused, match="Bots cannot hold real dials"):
        night.host("rematch")


def test_the_history_claims_only_what_the_table_was_told(evening):
    night = start(evening(), points_to_win=6, poison_limit=2)
    night.choose("Ben", "Skull", "Cy", "Red", "Ben", "Skull", "Dee", "Cy", "Purple")
    (game,) = night.table.history.games()
    counts = {(t.stat, t.player, t.other): t.count for t in game.summary.tallies}
    assert counts == {
        **{("dearie-games", name, ""): 1 for name in NAMES[:4]},
        ("dearie-wins", "Cy", ""): 1,
        ("bites", "Ben", ""): 2,
        ("bites", "Cy", ""): 2,
        ("skulls-eaten", "Ben", ""): 2,
        ("poisoned", "Dee", "Ben"): 1,
    }
    assert next(sheets.game_rows(1, "", game.summary, str))[-1] == "table"

    told = play_by_play(*night.table.history.load(game.id))
    rounds = [[r.opening, *(line.text for line in r.lines), r.result] for r in told.rounds]
    assert as_read(rounds) == [
        ["Ana picks an apple.", "Ben eats a skull: poison 1 of 2."],
        ["Ben picks an apple.", "Cy eats and scores 3."],
        ["Cy picks an apple.", "Dee offers it to Ben.", "Ben eats a skull, and is out."],
        ["Dee picks an apple.", "Cy eats and scores 5, making 8."],
    ]
    assert [str(moment.short_text) for moment in told.story.moments] == [
        "Cy took the lead",
        "Dee finished off Ben",
        "Cy won with a 5-point apple",
    ]
    assert [(str(award.title), award.holders) for award in told.story.awards] == [
        ("Charmed life", ("Cy",)),
        ("Rotten luck", ("Ben",)),
        ("Sweet tooth", ("Cy",)),
    ]
