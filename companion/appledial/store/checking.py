"""Checking all of a database, for a backup and after each start. It raises `Damaged`."""

from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path
from sqlite3 import connect

from appledial.games.names import name_key
from appledial.store import cards, deck_in_play, formats, records, settings
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.folder import reading_whole
from appledial.store.settings import DeckCounts

_SCHEMA = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def check_file(path: Path) -> None:
    """The table may be running on it. On any thread."""
    with reading_whole, DatabaseFile(path) as database:
        database.run("BEGIN")  # So that all of it is read as of one moment.
        check(database)


def check(database: DatabaseFile) -> None:
    """The older formats have no checksums, so only their pages and tables can be checked."""
    if not _expected_schema(database.version) <= set(database.run(_SCHEMA)):
        raise Damaged
    if database.value("PRAGMA integrity_check(1)") != "ok":
        raise Damaged
    if database.version >= formats.FIRST_WITH_CHECKSUMS:
        check_settings(database)
        _check_games(database)
        _check_totals(database)
        _check_cards(database)


@cache
def _expected_schema(version: int) -> frozenset[tuple[str, ...]]:
    with closing(connect(":memory:")) as model:
        return frozenset(model.executescript(formats.schema(version)).execute(_SCHEMA))


def check_settings(database: DatabaseFile) -> None:
    """It is quick, and comes before a start: a setting that is not found would pass for unset."""
    if database.value("PRAGMA integrity_check(settings)") != "ok":
        raise database.handle_damage()
    for name, stored in database.run("SELECT name, value FROM settings"):
        if name not in settings.SHAPES:
            raise database.handle_damage()
        database.decode(stored, settings.SHAPES[name])
    on_table = database.setting("game", 0)
    if on_table and not records.exists(database, on_table):
        raise database.handle_damage()
    if records.unfinished(database) not in (None, on_table):
        raise database.handle_damage()


def _check_games(database: DatabaseFile) -> None:
    if not records.all_match_checksums(database):
        raise Damaged
    sql = "SELECT 1 FROM games WHERE summary IS NULL AND id < (SELECT max(id) FROM games)"
    if database.run(sql):
        raise Damaged
    sql = f"SELECT DISTINCT {records.as_bytes('deck')} FROM games WHERE deck NOT NULL"
    for (deck_hash,) in database.run(sql):
        records.read_deck(database, deck_hash)


def _check_totals(database: DatabaseFile) -> None:
    """The totals must be the sum of the summaries. What SQL leaves over may only be spelling."""
    left_over = database.run("""
        SELECT stat, CAST(player AS TEXT), CAST(other AS TEXT), sum(count) FROM (
            SELECT stat, player, other, -count AS count FROM tallies
            UNION ALL SELECT
                json_extract(value, '$.stat'), json_extract(value, '$.player'),
                json_extract(value, '$.other'), json_extract(value, '$.count')
            FROM games, json_each(CAST(summary AS TEXT), '$.tallies')
        ) GROUP BY stat, player, other HAVING sum(count)
    """)
    by_person = Counter[tuple[str, str, str]]()
    for stat, player, other, count in left_over:
        by_person[stat, name_key(player), name_key(other)] += count
    if any(by_person.values()):
        raise Damaged


def _check_cards(database: DatabaseFile) -> None:
    if database.run(f"SELECT 1 FROM cards WHERE NOT {cards.SOUND} LIMIT 1"):
        raise Damaged
    for name, source in database.run("SELECT name, source FROM packs"):
        if not (isinstance(name, str) and isinstance(source, str)):
            raise Damaged
    held = database.run("SELECT pack, sum(brown), sum(NOT brown) FROM cards GROUP BY pack")
    counted = database.run("SELECT id, prompts, answers FROM packs WHERE prompts OR answers")
    if set(held) != set(counted):
        raise Damaged
    if deck_in_play.count_all(database) != database.setting("deck_counts", DeckCounts()):
        raise Damaged
