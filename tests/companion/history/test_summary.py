import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import chain

import msgspec
import pytest

from appledial.games import seats
from appledial.games.dearie import rules as dearie
from appledial.games.house import PRINTED, House
from appledial.games.rotten import real_cards
from appledial.history.sheets import GAME_COLUMNS, game_rows
from appledial.history.summary import Summary, summarise
from appledial.store.anonymising import anonymise
from appledial.store.database import Database
from appledial.store.finished_games import FinishedGames
from appledial.store.folder import FILE_NAME
from appledial_languages import ENGLISH, Message
from tests.support.finished_games import final_state, poisoning, random_game
from tests.support.headers import real_cards_header
from tests.support.random_play import KINDS
from tests.support.stored import RELEASED


def tallied(header, moves):
    summary = summarise(final_state(header, moves))
    return {(t.stat, t.player, t.other): t.count for t in summary.tallies}


def test_a_forced_bite_is_a_bite_but_no_tempting_offer():
    assert tallied(*poisoning()) == {
        **{("dearie-games", name, ""): 1 for name in ("Ana", "Ben", "Cy")},
        ("dearie-wins", "Cy", ""): 1,
        ("offers", "Ana", ""): 1,
        ("offers-eaten", "Ana", ""): 1,
        ("offers", "Ben", ""): 1,
        ("poisoned", "Ana", "Ben"): 1,
        ("skulls-eaten", "Ben", ""): 1,
        ("bites", "Ben", ""): 1,
        ("bites", "Cy", ""): 1,
    }


def test_a_void_round_and_a_stopped_game_count_for_nothing():
    header, moves = poisoning()
    moves = [*moves[:5], seats.Void(), seats.Stop()]
    summary = summarise(final_state(header, moves))
    assert (summary.tallies, summary.rounds, summary.winners) == ((), 0, ())


def test_the_rounds_of_a_stopped_game_still_count():
    header, moves = poisoning()
    counts = tallied(header, [*moves[:5], seats.Stop()])
    assert counts["poisoned", "Ana", "Ben"] == 1
    assert not [key for key in counts if key[0].startswith("dearie-")]


def test_tallies_follow_a_corrected_name():
    header, moves = poisoning()
    assert tallied(header, [*moves, seats.Rename("Ana", "Anna")])["poisoned", "Anna", "Ben"] == 1


def test_a_picker_finds_steve_or_favours_a_player():
    drawn = [real_cards.Prompt(1), real_cards.Steve((2,))]
    moves = [*drawn, real_cards.AwardSteve(), *drawn, real_cards.Award("Cy"), seats.Stop()]
    assert tallied(real_cards_header(), moves) == {
        ("steve-hunts", "Ana", ""): 2,
        ("steve-found", "Ana", ""): 1,
        ("favoured", "Ana", "Cy"): 1,
    }


def test_nobody_misses_a_steve_who_is_not_there():
    header = real_cards_header(house=House(no_steve=True))
    moves = [real_cards.Prompt(1), real_cards.Award("Cy"), seats.Stop()]
    assert tallied(header, moves) == {("favoured", "Ana", "Cy"): 1}


def test_house_rules_are_stored_as_values_and_exported_in_english():
    header = real_cards_header(house=House(brown_cards_to_win=2, no_steve=True))
    summary = summarise(final_state(header, [seats.Stop()]))
    stored = msgspec.json.encode(summary)
    assert b"First to" not in stored and b"No Steve" not in stored
    row = next(game_rows(1, "2025-01-04", msgspec.json.decode(stored, type=Summary), str))
    assert row[GAME_COLUMNS.index("house_rules")] == "First to 2; No Steve"


OLD_HOUSE_RULES = {
    "format-1": [[], [], []],
    "format-2": [["First to 4", "Blanks to write on: 3"], ["First to 4"], ["First to 6"]],
}


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_a_game_from_a_released_folder_has_its_house_rules_as_messages(released, tmp_path):
    shutil.copy(released / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        history = FinishedGames(database)
        summaries = [game.summary for game in history.games()]
        houses = [history.load(game.id)[0].house for game in history.games()]
    assert [summary.house for summary in summaries] == houses != [PRINTED] * 3
    assert not any(summary.house_rules for summary in summaries)
    changes = [summary.house_changes for summary in summaries]
    assert all(isinstance(change, Message) for change in chain(*changes))
    assert [list(map(str, each)) for each in changes] == OLD_HOUSE_RULES[released.name]


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_an_anonymised_copy_keeps_the_house_rules_that_its_own_release_reads(released, tmp_path):
    copy = tmp_path / FILE_NAME
    shutil.copy(released / FILE_NAME, copy)
    assert anonymise(copy, ["Ana"], ENGLISH).as_player
    with closing(sqlite3.connect(copy)) as old:
        rows = old.execute("SELECT summary FROM games WHERE summary NOT NULL ORDER BY id DESC")
        kept = [json.loads(summary)["house_rules"] for (summary,) in rows]
    assert kept == OLD_HOUSE_RULES[released.name]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "dials"])
def test_tallies_add_up_to_the_scores(kind):
    for seed in range(25):
        state = final_state(*random_game(seed, kind))
        earned = Counter()
        for tally in summarise(state).tallies:
            if tally.stat in ("poisoned", "favoured", "steve-found"):
                earned[tally.other or tally.player] += tally.count
        score = "poison" if isinstance(state, dearie.State) else "points"
        assert earned == Counter({p.name: getattr(p, score) for p in state.players})
