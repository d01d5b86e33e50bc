"""Looking for damage anywhere in a database, for each backup and after each start.

A check that finds damage raises `Damaged`. On the table's own `Database`, `check_settings` repairs
the file instead, and raises `Repaired`.
"""

import sqlite3
from collections import Counter
from contextlib import closing
from functools import cache
from pathlib import Path

from appledial.games.names import name_key
from appledial.store import cards, deck_in_play, records, schemas, settings
from appledial.store.database_file import Damaged, DatabaseFile
from appledial.store.folder import whole_file_lock
from appledial.store.settings import DeckCounts

_SCHEMA_QUERY = "SELECT type, name, tbl_name, sql FROM sqlite_master"


def check_file(path: Path) -> None:
    """Check all of a database file. Any thread may call this, even while a table uses the file."""
    with whole_file_lock, DatabaseFile(path) as database:
        database.run("BEGIN")  # So that every query sees the database as of one moment.
        check(database)


def check(database: DatabaseFile) -> None:
    """Check all of an open database.

    The older formats have no checksums, so only their pages and their schema can be checked.
    """
    if not _expected_schema(database.version).issubset(database.run(_SCHEMA_QUERY)):
        raise Damaged
    if database.value("PRAGMA integrity_check(1)") != "ok":
        raise Damaged
    if database.has_checksums:
        check_settings(database)
        _check_games(database)
        _check_totals(database)
        _check_cards(database)


@cache
def _expected_schema(version: int) -> frozenset[tuple[str, ...]]:
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript(schemas.creation_script(version))
        return frozenset(empty.execute(_SCHEMA_QUERY))


def check_settings(database: DatabaseFile) -> None:
    """Check only the settings, which is quick.

    A table does this before it starts. Otherwise a setting that damage had hidden would be taken
    for one that was never set.
    """
    if database.value("PRAGMA integrity_check(settings)") != "ok":
        raise database.handle_damage()
    for name, stored in database.run("SELECT name, value FROM settings"):
        if name not in settings.TYPES:
            raise database.handle_damage()
        database.decode(stored, settings.TYPES[name])
    game_on_table = database.setting("game", 0)
    if game_on_table and not records.exists(database, game_on_table):
        raise database.handle_damage()
    unfinished = records.unfinished_game(database)
    if unfinished is not None and unfinished != game_on_table:
        raise database.handle_damage()


def _check_games(database: DatabaseFile) -> None:
    if not records.all_match_checksums(database):
        raise Damaged
    # Only the newest game may be unfinished.
    sql = "SELECT 1 FROM games WHERE summary IS NULL AND id < (SELECT max(id) FROM games)"
    if database.run(sql):
        raise Damaged
    sql = f"SELECT DISTINCT {records.as_bytes('deck')} FROM games WHERE deck NOT NULL"
    for (deck_hash,) in database.run(sql):
        records.read_deck(database, deck_hash)  # Reading a deck checks it against its hash.


def _check_totals(database: DatabaseFile) -> None:
    """Check that the totals in `tallies` are the sum of the tallies in the games' summaries."""
    # The totals are counted as negative, so each group's sum is 0 if the two sides agree.
    differences = database.run("""
        SELECT stat, CAST(player AS TEXT), CAST(other AS TEXT), sum(count) FROM (
            SELECT stat, player, other, -count AS count FROM tallies
            UNION ALL SELECT
                json_extract(value, '$.stat'), json_extract(value, '$.player'),
                json_extract(value, '$.other'), json_extract(value, '$.count')
            FROM games, json_each(CAST(summary AS TEXT), '$.tallies')
        ) GROUP BY stat, player, other HAVING sum(count)
    """)
    # SQL takes "Ana" and "ANA" for two people. Such differences cancel out under `name_key`.
    by_person: Counter[tuple[str, str, str]] = Counter()
    for stat, player, other, difference in differences:
        by_person[stat, name_key(player), name_key(other)] += difference
    if any(by_person.values()):
        raise Damaged


def _check_cards(database: DatabaseFile) -> None:
    if database.run(f"SELECT 1 FROM cards WHERE NOT {cards.IS_INTACT} LIMIT 1"):
        raise Damaged
    for name, source in database.run("SELECT name, source FROM packs"):
        if not (isinstance(name, str) and isinstance(source, str)):
            raise Damaged
    real_sizes = database.run("SELECT pack, sum(brown), sum(NOT brown) FROM cards GROUP BY pack")
    saved_sizes = database.run("SELECT id, prompts, answers FROM packs WHERE prompts OR answers")
    if set(real_sizes) != set(saved_sizes):
        raise Damaged
    if deck_in_play.count_all(database) != database.setting("deck_counts", DeckCounts()):
        raise Damaged
