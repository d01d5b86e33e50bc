"""An account reads only the cards that its game played, whichever version stored the game."""

import shutil
import tracemalloc
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from appledial.decks.cards import BrownCard, Deck
from appledial.errors import Refused
from appledial.games.seats import Stop
from appledial.history.chronicle import chronicle
from appledial.store.database import FILE_NAME, Database
from appledial.store.finished_games import FinishedGames
from appledial.table.table import Table
from tests.support.finished_games import played_out, store
from tests.support.headers import dealt_header
from tests.support.paths import DATA

FORGET = "DELETE FROM settings WHERE name LIKE 'excerpt%'"


def dealt(cards=100, seed=1):
    prompts = tuple(BrownCard(f"Why ____, {n:05}?", 1) for n in range(cards))
    deck = Deck(prompts, tuple(f"goose’s 🍎 {n:05}" for n in range(cards)))
    return played_out(dealt_header(deck), Random(seed), mending=0.05)


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path)) as database:
        yield database


def account(database, game=1):
    return chronicle(*FinishedGames(database).load_for_account(game))


def excerpts(database):
    return database.run("SELECT name FROM settings WHERE name LIKE 'excerpt%' ORDER BY name")


@pytest.mark.parametrize("earlier_version", [False, True])
def test_accounts_are_those_of_the_whole_records_and_need_no_deck(database, earlier_version):
    games = [dealt(cards, seed) for seed in range(3) for cards in (60, 70)]
    store(database, games)
    if earlier_version:
        database.run(FORGET)
        FinishedGames(database).catch_up()
    database.run("DROP TABLE decks")
    told = [account(database, game + 1) for game in range(len(games))]
    assert told == [chronicle(*game) for game in games]
    assert all(any(round.answers for round in each.rounds) for each in told)


def test_an_account_takes_no_more_memory_for_a_larger_deck(database):
    def peak(game):
        tracemalloc.start()
        account(database, game)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    header, moves = dealt()
    spare = tuple(f"spare {n}" for n in range(20_000))
    large = replace(header, deck=replace(header.deck, answers=header.deck.answers + spare))
    store(database, [(each, [*moves[:40], Stop()]) for each in (header, large)])
    assert account(database, 1) == account(database, 2)
    assert peak(2) < 1.2 * peak(1)


def test_the_games_of_the_released_database_are_told_as_before(tmp_path):
    shutil.copy(DATA / "stored/format-1" / FILE_NAME, tmp_path)
    with closing(Database(tmp_path)) as database:
        history = FinishedGames(database)
        whole = {game.id: chronicle(*history.load(game.id)) for game in history.games()}
        Table(database, Random())
        database.run("DROP TABLE decks")
        assert excerpts(database) and {game: account(database, game) for game in whole} == whole


@pytest.mark.parametrize(
    "stored", [None, b"rubbish", b'{"sizes": [100, 100], "prompts": {}, "answers": {}}']
)
def test_an_excerpt_that_is_missing_damaged_or_short_is_made_again_once(database, stored):
    store(database, [dealt()])
    database.run(FORGET)
    if stored:
        database.run("INSERT INTO settings VALUES ('excerpt 1', ?)", stored)
    database.run("PRAGMA query_only = ON")
    FinishedGames(database).catch_up()
    assert account(database) == chronicle(*dealt())
    database.run("PRAGMA query_only = OFF")
    account(database)
    database.run("DROP TABLE decks")
    assert account(database) == chronicle(*dealt())


@pytest.mark.parametrize("damage", ["'rubbish'", "replace(cards, '\"blanks\":1', '\"blanks\":7')"])
def test_a_damaged_deck_spoils_only_its_own_games(database, damage):
    store(database, [dealt(60)])
    database.run(f"UPDATE decks SET cards = {damage}")
    store(database, [dealt(70)])
    database.run(FORGET)
    FinishedGames(database).catch_up()
    assert excerpts(database) == [("excerpt 2",)]
    with pytest.raises(Refused, match="Game 1 is damaged"):
        account(database)
    store(database, [dealt(60)])
    assert account(database) == chronicle(*dealt(60))


def test_an_excerpt_goes_with_its_game_whichever_version_deletes_it(database):
    store(database, [dealt()] * 3)
    with database.transaction():
        FinishedGames(database).delete(1)
    assert excerpts(database) == [("excerpt 2",), ("excerpt 3",)]
    database.run("DELETE FROM games WHERE id = 2")
    FinishedGames(database).catch_up()
    assert excerpts(database) == [("excerpt 3",)]
