"""What a released version stored opens, whole, in this one. The fixtures are never regenerated."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from appledial.decks.cards import identity
from appledial.decks.typed import as_cards
from appledial.games import record
from appledial.games.rotten.dealt_moves import dealt_texts
from appledial.shelf import guest_cards
from appledial.store import backup_files, integrity
from appledial.store.cards import BANNED
from appledial.store.folder import FILE_NAME
from appledial.store.schemas import VERSION
from appledial.upkeep.restoring import restore
from appledial_languages import ENGLISH
from tests.support.evening import Evening
from tests.support.paths import DATA
from tests.support.stored import RELEASED, database_in, format_of, records_in, run_sql

STORED = DATA / "stored"


def everything(night):
    table, state = night.table, night.state
    return msgspec.json.decode(
        ENGLISH.encode(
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
                # The fixtures have these two as the first releases stored them.
                "company": replace(table.roster, authors={}),
                "guests": [
                    {"phone": name, "card": card}  # Each phone in them is named as its seat.
                    for name in table.roster.names
                    for card in guest_cards.waiting_cards(table, name)
                ],
                "preferences": table.settings.preferences,
                "packs": [
                    [p.name, p.source, p.answers] for p in table.packs.listings if not p.builtin
                ],
                "game": [record.result(state), state.phase, state.round.read],
                "hands": {name: night.seat(name).hand for name in table.roster.names},
                "own cards": [
                    table.packs.cards(p.id) for p in table.packs.listings if not p.builtin
                ],
                "bans": as_cards(table.packs.cards(BANNED)),
                "unseen": [table.packs.counts.unseen_prompts, table.packs.counts.unseen_answers],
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
        later_keys = {"phones": {}, "guests_add": True, "bot_skill": "gentle"}
        later_keys |= {"language": "", "children": False}
        stored["preferences"] = later_keys | stored["preferences"]
        assert everything(night).items() >= stored.items()
        assert night.database.run("PRAGMA user_version") == [(VERSION,)]
        integrity.check_file(night.database.path)
        assert night.public().repair == ""
        remembered = dict(night.database.run("SELECT card, game FROM dealt"))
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
    files = STORED.glob(f"*/{FILE_NAME}")
    formats = {path.parent.name: format_of(path.read_bytes()) for path in files}
    assert formats == {f"format-{number}": number for number in range(1, VERSION + 1)}


released = pytest.mark.parametrize("folder", RELEASED, ids=lambda path: path.name)


@released
def test_an_upgrade_keeps_the_database_as_it_was_and_changes_no_record(folder, tmp_path):
    shutil.copy(folder / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(f"file:{folder / FILE_NAME}?immutable=1", uri=True)) as old:
        moves = old.execute("SELECT game, move FROM moves ORDER BY game, number").fetchall()
        decks = dict(old.execute("SELECT id, cards FROM games JOIN decks ON hash = deck"))
    for _ in range(2):
        records = records_in(tmp_path)
    (kept,) = tmp_path.glob(f"replaced-*/{FILE_NAME}")
    assert kept.read_bytes() == (folder / FILE_NAME).read_bytes()
    for game, written in records.items():
        header, *its_moves = map(json.loads, written.splitlines())
        assert its_moves == [json.loads(move) for number, move in moves if number == game]
        assert header.get("deck") == json.loads(decks.get(game, "null"))


@released
def test_an_upgrade_leaves_the_same_packs_in_play_in_any_language(folder, tmp_path):
    shutil.copy(folder / FILE_NAME, tmp_path)
    resting = '["Big Ideas (model-written)"]'
    run_sql(tmp_path, f"REPLACE INTO settings VALUES ('resting_packs', CAST('{resting}' AS BLOB))")
    with closing(Evening(tmp_path, dial=False)) as night:
        before = {pack.id for pack in night.table.packs.listings if pack.chosen}
        assert {0, 1, 101} <= before and not {2, 3} & before
        night.host("set-language", language="de")
        assert {pack.id for pack in night.table.packs.listings if pack.chosen} == before | {3}


@released
def test_a_backup_has_the_format_that_it_found_even_if_that_is_damaged(folder, tmp_path):
    path = Path(shutil.copy(folder / FILE_NAME, tmp_path))
    version = format_of(path.read_bytes())
    for name, sql in (("sound", ""), ("damaged", "DROP TABLE tallies")):
        run_sql(tmp_path, sql)
        backup_files.write(tmp_path, tmp_path / name, salvage_if_damaged=True)
        assert format_of(path.read_bytes()) == format_of(database_in(tmp_path / name)) == version
        restore(tmp_path / name, tmp_path / "new")
        assert len(records_in(tmp_path / "new")) == 4


@released
@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("UPDATE moves SET move = x'ff00' WHERE game = 2", "Game 2 was lost."),
        ("DELETE FROM moves WHERE game = 2 AND number > 3", "Game 2 was lost."),
        ("UPDATE decks SET cards = CAST(replace(cards, 'e', 'a') AS BLOB)", "Games 3 and 4 were"),
        ("UPDATE games SET summary = x'7b' WHERE id = 1", ""),
        ("UPDATE packs SET cards = x'7b' WHERE id = 1", "Cards were lost from “Ours”."),
        ("UPDATE settings SET value = x'7b' WHERE name = 'company'", "Check the line-up"),
    ],
)
@pytest.mark.parametrize("through_a_backup", [False, True])
def test_what_an_older_format_cannot_read_is_left_out_and_named(
    folder, tmp_path, sql, said, through_a_backup
):
    shutil.copy(folder / FILE_NAME, tmp_path)
    run_sql(tmp_path, sql)
    if through_a_backup:
        backup_files.write(tmp_path, tmp_path / "saved")
        restore(tmp_path / "saved", tmp_path)
    with closing(Evening(tmp_path, dial=False)) as night:
        assert said in night.public().repair and bool(said) == bool(night.public().repair)
        assert 1 in {game.id for game in night.table.history.games()}
        assert len(night.table.roster.names) == 3
        night.play_on()


@pytest.mark.parametrize("path", sorted(STORED.glob("*/*.jsonl")), ids=lambda path: path.stem)
def test_a_record_comes_to_the_same_result(path):
    expected = json.loads(path.with_suffix(".result.json").read_bytes())
    assert record.result(record.replay(path.read_text("utf-8"))).items() >= expected.items()
