"""Damage costs only what it touched: the table repairs itself, says what was lost, and plays on."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from random import Random

import msgspec
import pytest

from appledial.decks.cards import Pack
from appledial.errors import Refused, retry_after_repair
from appledial.games.seats import Correct
from appledial.store import integrity, records
from appledial.store.database import Database
from appledial.store.database_file import DatabaseFile
from appledial.store.folder import FILE_NAME
from appledial.store.settings import Losses
from appledial.table import repairs
from tests.support.clients import fetch
from tests.support.evening import Evening
from tests.support.finished_games import poisoning, store
from tests.support.processes import Server, eventually
from tests.support.random_play import smallest_deck
from tests.support.remote import begin, host_of
from tests.support.stored import (
    NOON,
    PAGE,
    RELEASED,
    busy_table,
    no_file_past,
    opened,
    overwrite,
    records_in,
    records_of,
    run_sql,
)


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    return busy_table(tmp_path_factory.mktemp("busy"))


def laid_out(folder, data):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / FILE_NAME).write_bytes(data)
    return folder


def with_page(data, number, page):
    return data[: number * PAGE] + page + data[(number + 1) * PAGE :]


def owners_by_page(folder, tmp_path):
    """The games that have bytes on each page. They are found by searching, and not by SQLite."""
    data = (folder / FILE_NAME).read_bytes()
    pages = [data[at : at + PAGE] for at in range(0, len(data), PAGE)]
    with DatabaseFile(laid_out(tmp_path / "owners", data) / FILE_NAME) as database:
        pieces = {}
        for (game,) in database.run("SELECT id FROM games"):
            stored = records.read(database, game)
            deck = stored.deck_hash and records.read_deck(database, stored.deck_hash)
            # A long value runs over pages, so it is looked for in short pieces.
            long = (
                v[at : at + 16]
                for v in (stored.header, stored.summary, deck)
                for at in range(0, len(v), 8)
            )
            keys = (bytes(n for n in (game, number) if n > 1) for number, _ in stored.moves)
            moves = (key + move for key, (_, move) in zip(keys, stored.moves[:256], strict=False))
            pieces[game] = {*long, *moves}
    return [{g for g, its in pieces.items() if any(p in page for p in its)} for page in pages]


def own_cards(table):
    return {pack.name: table.packs.cards(pack.id) for pack in table.packs.listings}


@pytest.mark.parametrize("part", range(4))
def test_at_a_start_a_bad_page_costs_only_what_was_on_it(busy, tmp_path, part):
    data, rng = (busy / FILE_NAME).read_bytes(), Random(part)
    owners = owners_by_page(busy, tmp_path)
    whole = opened(laid_out(tmp_path / "whole", data))
    games, cards, roster = records_of(whole), own_cards(whole), whole.roster
    whole.database.close()
    costs = []
    for number in range(1 + part, len(owners), 4):
        harmed = with_page(data, number, rng.choice((bytes(PAGE), rng.randbytes(PAGE))))
        folder = laid_out(tmp_path / "harmed", harmed)
        with closing(Evening(folder, dial=False)) as night:
            table = night.table
            table.database.repair()  # As the check after each start does, if it finds damage.
            kept, losses = records_of(table), table.settings.losses
            assert kept == {game: games[game] for game in games if game not in losses.games}, number
            assert set(losses.games) <= owners[number] and len(losses.games) <= 6, number
            assert table.roster == roster or "settings" in losses.tables_in_doubt, number
            if "packs" not in losses.tables_in_doubt:
                short = {name for name, deck in own_cards(table).items() if deck != cards[name]}
                assert short <= set(losses.packs), number
            if losses.kept_in:
                assert (folder / losses.kept_in / FILE_NAME).read_bytes()[number * PAGE :][
                    :PAGE
                ] == harmed[number * PAGE :][:PAGE]
                assert str(repairs.describe_losses(losses)) in night.public().repair
            night.play_on(until=lambda night=night: len(night.state.rounds) > 1)
            integrity.check_file(table.database.path)
            costs.append(len(losses.games))
    assert 0 in costs and max(costs) > 0


@pytest.mark.parametrize("part", range(4))
def test_in_mid_game_no_bad_page_costs_tonights_game_or_refuses_a_move(busy, tmp_path, part):
    data = (busy / FILE_NAME).read_bytes()
    games = records_in(laid_out(tmp_path / "whole", data))
    repaired = 0
    for number in range(1 + part, len(data) // PAGE, 4):
        with closing(Evening(laid_out(tmp_path / "harmed", data), dial=False)) as night:
            table = night.table
            game, roster = table.game, table.roster
            table.database.empty_log()
            overwrite(table.database.path, number * PAGE, bytes(PAGE))
            table.database.run("PRAGMA shrink_memory")  # Or it would go on using its own copy.
            night.host("correct", name="Ben", points=3)
            assert night.public().game.outcome.winners == ["Ben"], number
            repaired += table.settings.losses != Losses()
            table.database.repair()  # As the backup at a game's end does, if it finds damage.
            night.restart()
            table, kept = night.table, records_of(night.table)
            assert table.game.moves[:-1] == game.moves and table.roster == roster, number
            assert all(kept[old] == games[old] for old in kept.keys() - {game.id})
            assert games.keys() - kept.keys() == set(table.settings.losses.games), number
            table.backups.add(NOON)
    assert repaired


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_a_bad_page_of_an_older_format_is_repaired_as_it_is_upgraded(released, tmp_path):
    data = (released / FILE_NAME).read_bytes()
    games = records_in(laid_out(tmp_path / "whole", data))
    for number in range(1, len(data) // PAGE):
        harmed = with_page(data, number, bytes(PAGE))
        table = opened(laid_out(tmp_path / "harmed", harmed))
        with closing(table.database):
            kept = records_of(table)
            assert games.keys() - kept.keys() == set(table.settings.losses.games), number
            for game, record in kept.items():
                cut_short = "moves" in table.settings.losses.tables_in_doubt and games[
                    game
                ].startswith(record)
                assert record == games[game] or cut_short, number
            assert (table.database.folder / "replaced-1" / FILE_NAME).read_bytes() == harmed
            integrity.check_file(table.database.path)


def test_a_flipped_bit_is_never_another_score_card_or_statistic(tmp_path):
    header, moves = poisoning()
    with closing(Database(tmp_path / "table")) as database:
        store(database, [(header, [Correct("Ben", points=2), *moves]), poisoning()])
    data, rng = (tmp_path / "table" / FILE_NAME).read_bytes(), Random(1)

    def shown(folder):
        table = opened(folder)
        with closing(table.database):
            table.database.repair()
            summaries = {game.id: game.summary for game in table.history.games()}
            totals = sorted(str(tally).lower() for tally in table.history.totals())
            return records_of(table), summaries, totals, table.packs.deck(), table.settings.losses

    games, summaries, totals, deck, _ = shown(laid_out(tmp_path / "whole", data))
    marks = (b'"points":2', b'"faces":', b'"winners":', b"poisonedana", deck.answers[9].encode())
    for mark in marks:
        places = [
            data.index(mark) + len(mark) - 1,
            *(data.index(mark) + n for n in rng.sample(range(-12, 30), 8)),
        ]
        for at in places:
            flipped = data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
            now = shown(laid_out(tmp_path / "flipped", flipped))
            lost = set(now[4].games)
            assert now[0] == {game: games[game] for game in games.keys() - lost}, at
            assert now[1] == {game: summaries[game] for game in games.keys() - lost}, at
            assert (lost or now[2] == totals) and now[3] == deck, at


@pytest.mark.parametrize(
    ("sql", "lost"),
    [
        ("UPDATE moves SET move = replace(move, 'Ben', 'Cy') WHERE game = 1", (1,)),
        ("DELETE FROM moves WHERE game = 2 AND number > 5", (2,)),
        ("UPDATE moves SET move = 5 WHERE game = 1", (1,)),
        ("UPDATE games SET header = '{', summary = 7 WHERE id = 1", (1,)),
        ("DELETE FROM games WHERE id = 3", (3,)),
        ("UPDATE games SET summary = x'7b' WHERE id = 1", ()),
        ("UPDATE games SET date = 'never'", ()),
        ("UPDATE tallies SET count = 9", ()),
        ("DELETE FROM checksums", ()),
        ("DROP TABLE tallies", ()),
        ("DROP TABLE cards", ()),
    ],
)
def test_what_can_be_made_again_is_and_a_lost_games_number_is_not_used_again(tmp_path, sql, lost):
    with closing(Database(tmp_path)) as database:
        store(database, [poisoning()] * 3)
    run_sql(tmp_path, sql)
    with closing(Evening(tmp_path, dial=False)) as night:
        night.table.database.repair()
        assert night.table.settings.losses == Losses("replaced-1", games=lost)
        assert night.table.history.total("poisoned", "Ana", "Ben") == 3 - len(lost)
        assert night.start("rotten-apples", phones=True).table.game.id == 4


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE settings SET name = 'gamd' WHERE name = 'game'",
        "UPDATE settings SET value = x'30' WHERE name = 'game'",
        "UPDATE settings SET name = 'cnmpany' WHERE name = 'company'",
    ],
)
def test_a_setting_that_cannot_be_found_is_not_taken_for_one_never_set(evening, sql):
    night = evening(dial=False).start()
    game = night.table.game
    night.database.run(sql)
    night.restart()
    assert night.table.game == game and night.table.roster.names == ["Ana", "Ben", "Cy"]
    assert ("Check the line-up" in night.public().repair) == ("SET name" in sql)
    integrity.check_file(night.database.path)


def test_a_file_that_is_cut_short_gives_up_its_older_games(tmp_path):
    with closing(Database(tmp_path / "table")) as database:
        store(database, [poisoning()] * 60)
    data = (tmp_path / "table" / FILE_NAME).read_bytes()
    table = opened(laid_out(tmp_path / "cut", data[: -3 * PAGE - 100]))
    with closing(table.database):
        kept = records_of(table)
        assert {*kept, *table.settings.losses.games} == set(range(1, 61)) and 30 < len(kept) < 60


def test_a_sector_that_the_disk_cannot_read_is_one_bad_page(busy, tmp_path, strace):
    data = (busy / FILE_NAME).read_bytes()
    folder = laid_out(tmp_path / "table", data)
    games = records_in(folder)
    run_sql(folder, "UPDATE tallies SET count = 99")
    page = data.index(b'"faces":') // PAGE
    script = "import sys, pathlib, appledial.store.database as d\n"
    script += "d.Database(pathlib.Path(sys.argv[1])).repair()"
    fault = (
        "-qo",
        "/dev/null",
        "-P",
        folder / FILE_NAME,
        "-e",
        f"inject=read:error=EIO:when={page + 1}",
    )
    subprocess.run([strace, *fault, sys.executable, "-c", script, folder], check=True, timeout=60)
    assert 0 < len(games.keys() - records_in(folder).keys()) <= 4


def test_the_newest_backup_outlives_the_others_if_anything_was_lost(tmp_path):
    with closing(Evening(tmp_path, dial=False)) as night:
        backups = night.table.backups
        for _ in range(2):
            store(night.database, [poisoning()])
            backups.add(NOON)
        night.database.run("DELETE FROM moves WHERE game = 2")
        night.database.repair()
        for day in range(1, 9):
            backups.add(NOON.replace(year=2027, day=day))
        oldest = backups.listing()[-1]
        assert (str(oldest.holds), oldest.before_damage) == ("2 games", True)


def test_the_dial_and_the_page_say_what_was_lost_until_either_has_been_answered(evening):
    night = evening()
    store(night.database, [poisoning()] * 9)
    night.start()
    night.database.run("DELETE FROM moves WHERE game IN (2, 4, 5, 6)")
    night.database.repair()
    night.restart()
    assert night.public().repair == (
        "The table's saved games were damaged, and have been repaired. Games 2 and 4 to 6 were"
        " lost. The damaged file is kept in replaced-1, in the data folder."
    )
    night.choose(0)  # To resume the game.
    assert "Games 2 and 4 to 6 were lost." in night.dial.text()
    night.dial.press()
    night.restart()
    assert night.public().repair == ""
    night.play_until(lambda: night.state.rounds)


@pytest.mark.parametrize("spoilt", [bytes(PAGE - 100), b"\x0f"], ids=["zeroed", "one bit"])
def test_losing_the_list_of_tables_loses_no_game_and_no_card(busy, tmp_path, spoilt):
    data = (busy / FILE_NAME).read_bytes()
    games = records_in(laid_out(tmp_path / "whole", data))
    table = opened(laid_out(tmp_path / "harmed", data[:100] + spoilt + data[100 + len(spoilt) :]))
    with closing(table.database):
        assert records_of(table) == games and len(own_cards(table)["Sheds"].answers) == 150


def test_a_running_table_outlives_its_files_header_but_not_the_whole_file(evening):
    night = evening(dial=False)
    store(night.database, [poisoning()])
    night.start().database.empty_log()
    overwrite(night.database.path, 0, bytes(PAGE))
    night.database.repair()
    assert records_of(night.table).keys() == {1, 2}

    night.database.empty_log()
    night.database.path.write_bytes(b"torn")
    for deed in (night.database.repair, lambda: night.host("stop"), night.database.check_open):
        with pytest.raises(Refused, match=r"cannot be read at all.*restore"):
            deed()
    assert night.database.path.read_bytes() == b"torn"


def test_a_game_that_the_file_has_fallen_behind_on_is_written_again_and_stays_locked(evening):
    night = evening(dial=False).start()
    night.play_on()
    night.table.export(1)
    game = night.table.game
    with night.database.transaction():  # As if the log had lost its last pages.
        night.table.history.remove_summary(1)
        records.drop_moves(night.database, 1, 3)
    night.database.repair()
    night.restart()
    assert night.table.game == game and night.table.game.exported and night.table.history.games()


@pytest.mark.parametrize(
    "sql",
    [
        "UPDATE packs SET name = CAST(x'ff' AS TEXT) WHERE id = 101",
        "PRAGMA writable_schema = ON;"
        " UPDATE sqlite_master SET sql = replace(sql, 'opened INTEGER NOT NULL', 'opened INTEGER');"
        " PRAGMA writable_schema = RESET; UPDATE games SET opened = NULL;"
        " PRAGMA writable_schema = ON;"
        " UPDATE sqlite_master SET sql = replace(sql, 'opened INTEGER', 'opened INTEGER NOT NULL')",
    ],
    ids=["a pack's name", "a game's mark"],
)
def test_a_spoilt_value_with_no_checksum_costs_no_game_and_no_card(busy, tmp_path, sql):
    folder = laid_out(tmp_path / "table", (busy / FILE_NAME).read_bytes())
    games = records_in(folder)
    run_sql(folder, sql)
    table = opened(folder)
    with closing(table.database):
        assert table.settings.losses == Losses("replaced-1") and records_of(table) == games


def test_a_changed_card_is_neither_dealt_nor_exported(evening):
    night = evening(dial=False).use_pack(Pack("Few", *msgspec.structs.astuple(smallest_deck(4))))
    sql = "UPDATE cards SET text = 'the luck pond' WHERE text = ?"
    night.database.run(sql, "answer 1")
    assert "the luck pond" not in retry_after_repair(night.table.packs.deck)().answers
    night.database.run(sql, "answer 2")
    for _ in range(3):
        night.host("add-player")
    night.host("start", game="rotten-apples", phones=True)
    assert "the luck pond" not in night.state.deck.answers
    assert "Cards were lost from “Few”." in night.public().repair


def test_a_changed_card_is_not_listed(evening):
    night = evening(dial=False).use_pack(Pack("Few", (), ("the duck pond", "the village hall")))
    night.database.run("UPDATE cards SET text = 'the luck pond' WHERE text = 'the duck pond'")
    found = night.host("find-cards", among=night.table.packs.listings[-1].id)
    assert [each.card.text for each in found.cards] == ["the village hall"]
    assert "Cards were lost from “Few”." in night.public().repair


def test_a_guests_changed_card_is_not_shown_as_theirs(evening):
    night = evening(dial=False)
    night.phone("Ben", "sit", name="Ben")
    for text in ("Ben's duck pond", "Ben's kayak"):
        night.phone("Ben", "add-card", card={"text": text})
    night.database.run("UPDATE cards SET text = 'the luck pond' WHERE text = ?", "Ben's duck pond")
    night.restart()
    assert [each.card.text for each in night.table.packs.waiting_cards] == ["Ben's kayak"]
    assert "Cards were lost" in night.public().repair


def test_a_repair_that_has_no_room_is_made_once_there_is_some(evening):
    night = evening(dial=False)
    store(night.database, [poisoning()] * 2)
    night.start().database.run("UPDATE games SET summary = x'00' WHERE id = 1")
    night.host("stop")
    night.database.empty_log()
    with no_file_past(100_000):
        assert night.public().game.outcome
    with no_file_past(1_000), pytest.raises(Refused, match="Make room"):
        night.database.repair()
    night.database.repair()
    night.host("rematch")
    assert len(night.table.history.games()) == 3


def test_a_running_table_finds_damage_by_itself_and_a_guest_sees_no_error(tmp_path):
    folder = tmp_path / "table"
    with closing(Database(folder)) as database:
        store(database, [poisoning()] * 3)
    run_sql(folder, "DELETE FROM moves WHERE game = 1")
    with Server(folder, "--no-dial").running() as server:
        eventually(lambda: "Game 1 was lost." in server.table()["repair"])
        host_of(server).do("acknowledge-repair")
        begin(server, "apple-dearie")
        run_sql(folder, "UPDATE games SET summary = x'00' WHERE id = 2")
        listed = json.loads(fetch(server, "/api/history").body)["games"]
        assert [game["id"] for game in listed] == [3, 2]
        assert "Nothing was lost." in server.table()["repair"]

        run_sql(folder, "DELETE FROM moves WHERE game = 2")
        host_of(server).do("stop")
        eventually(lambda: "Game 2 was lost." in server.table()["repair"])
        eventually(lambda: list(folder.glob("backups/*_2-games.backup")))
    assert server.errors() == ""
