import sqlite3
from contextlib import closing

import pytest

from appledial.decks.cards import BrownCard, Pack
from appledial.errors import Refused
from appledial.shelf.packs import add_packs


def signals(night):
    heard = []
    night.table.changed.watch(lambda: heard.append(night.public()))
    return heard


def test_a_move_is_signalled_once_it_can_be_read_from_the_database(evening):
    night = evening(dial=False).start()
    saved, count = [], "SELECT count(*) FROM moves"
    with closing(sqlite3.connect(night.database.path)) as other:
        night.table.changed.watch(lambda: saved.extend(other.execute(count).fetchone()))
        night.host("answer", prompt=night.room.step.prompt.id, value=0)
    assert saved == [1]


def test_a_knob_press_that_changes_the_table_and_the_menu_is_one_signal_and_one_prompt(evening):
    night = evening().start()
    night.menu("End game")
    heard, before = signals(night), night.dial.prompt.id
    night.choose("Yes")
    assert [view.game.phase for view in heard] == ["over"]
    assert int(night.dial.prompt.id.split("-")[1]) == int(before.split("-")[1]) + 1


def test_a_refusal_by_the_rules_signals_nothing(evening):
    night = evening(dial=False).start()
    heard = signals(night)
    with pytest.raises(Refused):
        night.host("void", round_key=night.table.game.round_key)
    assert heard == []


def test_an_upload_is_signalled(evening):
    night = evening(dial=False)
    heard = signals(night)
    add_packs(night.table, "ours.txt", (Pack("Ours", (BrownCard("Why?", 1),), ("wasps",)),))
    assert len(heard) == 1
