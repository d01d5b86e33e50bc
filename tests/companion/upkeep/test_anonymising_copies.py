"""Making someone anonymous reaches every copy in the data folder, and costs nothing else."""

import shutil
from contextlib import closing

import pytest

from appledial.errors import Refused
from appledial.games import record
from appledial.store import backup_files
from appledial.store.folder import FILE_NAME, draft_folder, lock
from appledial.upkeep import restoring
from tests.support.evening import Evening
from tests.support.finished_games import poisoning, random_game, store
from tests.support.random_play import KINDS
from tests.support.stored import (
    NOON,
    PAGE,
    RELEASED,
    database_in,
    format_of,
    holding,
    no_file_past,
    opened,
    records_in,
)

HERS = ("Wilhelmina", "Ben", "Cy")


@pytest.fixture
def night(evening):
    night = evening(dial=False)
    store(night.database, [poisoning(HERS), poisoning()])
    night.table.backups.add(NOON)
    return night


def forget(night, name="Wilhelmina"):
    night.host("anonymise", name=name)
    assert night.host_view().forgetting.text == "The name is being taken out of the backups…"
    night.finish_forgetting()
    return night.host_view().forgetting


def copy_aside(night, name):
    (night.table.database.folder / name).mkdir(parents=True)
    backup_files.copy_database(
        night.table.database.folder, night.table.database.folder / name / FILE_NAME
    )
    return night.table.database.folder / name


def test_every_backup_and_replaced_folder_is_rewritten_and_keeps_all_else(night, tmp_path):
    folder, backups = night.table.database.folder, night.table.backups
    night.host("save-card", pack=night.host("name-pack", name="Typed"), card={"text": "wasps"})
    backups.add(NOON, replaced=True)
    asides = [copy_aside(night, name) for name in ("replaced-1", "replaced-1/replaced-1")]
    (folder / "old").mkdir()
    backup_files.write(folder, folder / "old/before-the-party.zip")
    night.host("delete-game", game=2)
    before = backups.listing()
    assert len(holding(folder, "Wilhelmina")) >= 5

    assert forget(night).text == "The name is forgotten, in the backups too."
    assert holding(folder, "Wilhelmina") == [] and backups.listing() == before
    restoring.restore(backups.path(before[0].file), tmp_path / "restored")
    for copy in (*asides, tmp_path / "restored"):
        table = opened(copy)
        with closing(table.database):
            firsts = [game.summary.players[0].name for game in table.history.games()]
            assert firsts == ["Ana", "Anonymous 1"] and "wasps" in table.packs.deck().answers


def test_someone_who_is_only_in_a_backup_is_found_there_and_a_stranger_is_not(night):
    night.host("delete-game", game=1)
    assert forget(night, "Wilma").text.startswith("No player of that name")
    assert (
        "forgotten" in forget(night).text
        and holding(night.table.database.folder, "Wilhelmina") == []
    )


@pytest.mark.parametrize("game", ["apple-dearie", "rotten-apples"])
def test_a_copy_of_a_game_in_progress_plays_on_under_the_alias(night, game):
    night.start(game, HERS, phones=True).play_on(lambda: night.state.rounds)
    aside, scores = copy_aside(night, "replaced-1"), record.result(night.state)["players"]
    night.host("stop")
    assert (
        "forgotten" in forget(night).text
        and holding(night.table.database.folder, "Wilhelmina") == []
    )
    with closing(Evening(aside, dial=False)) as later:
        assert later.table.roster.names == ["Anonymous 1", "Ben", "Cy"]
        assert record.result(later.state)["players"] == [
            scores[0] | {"name": "Anonymous 1"},
            *scores[1:],
        ]
        later.play_on()


@pytest.mark.parametrize(
    ("released", "name"), list(zip(RELEASED, ("Grimhild", "Ben"), strict=True))
)
def test_copies_of_an_older_format_stay_in_it(released, name, tmp_path):
    folder = tmp_path / "table"
    (folder / "backups").mkdir(parents=True)
    shutil.copy(released / FILE_NAME, folder)
    backup = shutil.copy(
        released / "table.backup", folder / "backups/1_2026-12-27_1200_3-games.backup"
    )
    with closing(Evening(folder, dial=False)) as night:
        night.host("stop")
        assert forget(night, name).copies == ()
    kept = (folder / "replaced-1" / FILE_NAME).read_bytes(), database_in(backup)
    assert {format_of(data) for data in kept} == {format_of((released / FILE_NAME).read_bytes())}
    assert holding(folder, f'"{name}"') == []
    restoring.restore(backup, tmp_path / "restored")
    assert len(records_in(folder / "replaced-1")) == len(records_in(tmp_path / "restored")) == 4


@pytest.mark.parametrize("delete", [True, False])
def test_copies_that_cannot_be_rewritten_are_named_and_the_host_chooses(night, delete):
    folder = night.table.database.folder
    torn = folder / "backups/9_2026-12-27_1200_2-games.backup"
    torn.write_bytes(next(folder.glob("backups/*")).read_bytes()[:-9])
    damaged = copy_aside(night, "replaced-1") / FILE_NAME
    damaged.write_bytes(damaged.read_bytes()[:-PAGE] + bytes(PAGE))
    before = torn.read_bytes(), damaged.read_bytes()

    asked = forget(night)
    assert asked.copies == (f"backups/{torn.name}", "replaced-1") and "forgotten" not in asked.text
    night.restart()
    assert night.host_view().forgetting == asked
    assert (torn.read_bytes(), damaged.read_bytes()) == before
    night.host("answer-for-copies", delete=delete)
    assert torn.exists() == damaged.parent.exists() == (not delete)
    assert ("forgotten" in night.host_view().forgetting.text) == delete
    if delete:
        assert holding(folder, "Wilhelmina") == []
    with pytest.raises(Refused, match="answered already"):
        night.host("answer-for-copies", delete=True)


def test_a_copy_that_another_table_is_running_on_is_neither_rewritten_nor_deleted(night):
    with lock(copy_aside(night, "replaced-1")):
        assert forget(night).copies == ("replaced-1",)
        with pytest.raises(Refused, match="already running"):
            night.host("answer-for-copies", delete=True)
    night.host("answer-for-copies", delete=False)
    assert (
        "forgotten" in forget(night).text
        and holding(night.table.database.folder, "Wilhelmina") == []
    )


@pytest.mark.parametrize(
    ("text", "holds_it"),
    [("what WILHELMINA's cat did", True), ("one\nWilhelmina", True), ("Wilhelminas", False)],
)
def test_a_name_that_is_still_on_a_card_is_not_called_forgotten(night, text, holds_it):
    pack = night.host("name-pack", name="Typed")
    night.host("save-card", pack=pack, card={"text": text})
    night.start("rotten-apples", phones=True).host("stop")
    night.host("remove-pack", pack=pack)  # The game keeps its own copy of the card.
    said = forget(night).text
    assert ("still on a card" in said, "forgotten" in said) == (holds_it, not holds_it)


def test_no_backup_is_given_or_restored_while_one_may_still_hold_the_name(night):
    night.host("anonymise", name="Wilhelmina")
    with pytest.raises(Refused, match="still being taken out"):
        night.room.check_backup_allowed()


def test_another_tables_folder_inside_this_one_is_left_alone(night):
    other = copy_aside(night, "upstairs")
    forget(night)
    assert holding(other, "Wilhelmina") == [FILE_NAME]


def test_the_page_stops_saying_forgotten_when_a_restore_brings_the_name_back(night, tmp_path):
    backup_files.write(night.table.database.folder, tmp_path / "outside")
    forget(night)
    with draft_folder(night.table.database.folder) as draft:
        night.room.restore(restoring.prepare(night.table, tmp_path / "outside", "It", draft))
    assert (
        night.table.history.game_ids_with("Wilhelmina") and night.host_view().forgetting.text == ""
    )


def test_nor_does_it_say_so_when_a_question_from_before_the_restore_is_answered(night, tmp_path):
    backup_files.write(night.table.database.folder, tmp_path / "outside")
    (night.table.database.folder / "torn.backup").write_bytes(b"torn")
    assert forget(night).copies == ("torn.backup",)
    with draft_folder(night.table.database.folder) as draft:
        night.room.restore(restoring.prepare(night.table, tmp_path / "outside", "It", draft))
    night.restart()
    night.host("answer-for-copies", delete=True)
    assert (
        night.table.history.game_ids_with("Wilhelmina") and night.host_view().forgetting.text == ""
    )


def test_a_full_disk_condemns_no_backup_and_stops_no_start(night):
    night.host("anonymise", name="Wilhelmina")
    with no_file_past(100_000), pytest.raises(Refused, match="too large"):
        night.finish_forgetting()
    assert night.room.anonymiser.progress.stage == "working"
    night.restart()
    with no_file_past(100_000):
        night.room.anonymiser.resume()
    assert "ask again" in night.host_view().forgetting.text
    assert (
        "forgotten" in forget(night).text
        and holding(night.table.database.folder, "Wilhelmina") == []
    )


def test_giving_up_on_one_name_keeps_the_question_about_an_earlier_one(night):
    with lock(copy_aside(night, "replaced-1")):
        assert forget(night).copies == ("replaced-1",)
    night.host("anonymise", name="Ben")
    night.restart()
    with no_file_past(100_000):
        night.room.anonymiser.resume()
    night.restart()
    assert night.host_view().forgetting.copies == ("replaced-1",)
    assert "forgetting.json" not in holding(night.table.database.folder, "Ben")
    night.host("answer-for-copies", delete=True)
    assert "ask again" in night.host_view().forgetting.text


def test_no_stale_bytes_stay_in_the_unused_part_of_a_page(evening):
    night = evening(dial=False)
    store(night.database, [random_game(seed, KINDS[seed % 3]) for seed in range(6)])
    store(night.database, [poisoning(HERS)])
    # As SQLite can leave them when it moves rows from page to page.
    night.database.run("PRAGMA secure_delete = OFF")
    night.host("delete-game", game=7)
    assert holding(night.table.database.folder, "Wilhelmina") == [FILE_NAME]
    forget(night)
    assert holding(night.table.database.folder, "Wilhelmina") == []
