"""What a released version stored opens, whole, in this one. The fixtures are never regenerated."""

import json
import shutil
from contextlib import closing

import msgspec
import pytest

from appledial.games import record
from appledial.table.restoring import restore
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
        assert everything(night) == stored
        night.play_on()
        assert len(night.table.history.games()) == 4


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.jsonl")), ids=lambda path: path.stem)
def test_a_record_comes_to_the_same_result(path):
    expected = json.loads(path.with_suffix(".result.json").read_bytes())
    assert record.result(record.replay(path.read_text("utf-8"))).items() >= expected.items()
