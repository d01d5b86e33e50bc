"""What a released version stored opens, whole, in this one. The fixtures are never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest

from appledial.decks.cards import identity
from appledial.errors import Refused
from appledial.games import record
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.store import backup_files
from appledial.store.database import FILE_NAME, VERSION, Database
from appledial.table.restoring import check_starts, restore
from appledial.table.table import Table
from tests.support.evening import Evening
from tests.support.paths import DATA

STORED = DATA / "stored"


def everything(night):
    table, state = night.table, night.state
    return msgspec.json.decode(
        msgspec.json.encode(
            {
                "history": [
                    [game.id, game.date, game.summary.winners, game.summary.rounds]
                    for game in table.history.games()
                ],
                "results": [
                    record.result(record.replay(record.write(*table.history.load(g.id)).decode()))
                    for g in table.history.games()
                ],
                "tallies": sorted(map(msgspec.structs.astuple, table.history.totals())),
                "company": table.roster,  # The fixtures have it under this key.
                "preferences": table.preferences,
                "packs": [
                    [p.name, p.source, p.answers] for p in table.packs.listings if not p.builtin
                ],
                "game": [record.result(state), state.phase, state.round.read],
                "hands": {name: night.seat(name).hand for name in table.roster.names},
                "own cards": [
                    table.packs.cards(p.id) for p in table.packs.listings if not p.builtin
                ],
                "bans": list(table.packs.bans.values()),
                "guests": table.packs.guests,
                "unseen": table.packs.unseen,
                "written": [answer.written for answer in state.round.answers],
            }
        )
    )


@pytest.mark.parametrize("folder", sorted(STORED.iterdir()), ids=lambda path: path.name)
@pytest.mark.parametrize(
    ("name", "put"), [("appledial.sqlite3", shutil.copy), ("table.backup", restore)]
)
def test_a_database_or_backup_opens_whole_and_its_game_plays_on(folder, tmp_path, name, put):
    put(folder / name, tmp_path)
    with closing(Evening(tmp_path, dial=False)) as night:
        stored = json.loads((folder / "contents.json").read_bytes())
        later_keys = {"phones": {}, "guests_add": True}
        stored["preferences"] = later_keys | stored["preferences"]
        assert everything(night).items() >= stored.items()
        assert night.database.run("PRAGMA user_version") == [(VERSION,)]
        night.database.check_whole()
        remembered = night.table.packs.notes.last_dealt()
        for game in night.table.history.games():
            if game.summary.cards == "phones":
                header, moves = night.table.history.load(game.id)
                dealt = set(map(identity, dealt_texts(header.deck, moves)))
                assert len(dealt) > 30 and {remembered[card] for card in dealt} == {game.id}
        night.play_on()
        assert len(night.table.history.games()) == 4
        night.host("save-card", pack=night.host("name-pack", name="Later"), card={"text": "wasps"})
        night.restart()
        assert "wasps" in night.table.packs.deck().answers


def test_there_is_a_fixture_of_every_format():
    formats = {path.parent.name: format_of(path) for path in STORED.glob(f"*/{FILE_NAME}")}
    assert formats == {f"format-{number}": number for number in range(1, VERSION + 1)}


def format_of(path):
    return int.from_bytes(path.read_bytes()[60:64])


@pytest.mark.parametrize("harm", ["UPDATE settings SET value = '{'", "DROP TABLE tallies"])
def test_a_damaged_database_of_an_old_format_is_not_migrated(tmp_path, harm):
    path = Path(shutil.copy(STORED / "format-1" / FILE_NAME, tmp_path))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(harm)
    before = path.read_bytes()
    with closing(Database(tmp_path)) as database, pytest.raises(Refused, match="damaged"):
        Table(database, Random())
    assert path.read_bytes() == before and not path.with_name(f"{FILE_NAME}-wal").stat().st_size


def test_backing_up_an_old_table_leaves_it_in_its_format(tmp_path):
    path = Path(shutil.copy(STORED / "format-1" / FILE_NAME, tmp_path))
    backup_files.write(tmp_path, tmp_path / "old.backup", check_starts)
    assert format_of(path) == 1
    restore(tmp_path / "old.backup", tmp_path / "new")
    assert format_of(tmp_path / "new" / FILE_NAME) == VERSION


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.jsonl")), ids=lambda path: path.stem)
def test_a_record_comes_to_the_same_result(path):
    expected = json.loads(path.with_suffix(".result.json").read_bytes())
    assert record.result(record.replay(path.read_text("utf-8"))).items() >= expected.items()
