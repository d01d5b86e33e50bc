import asyncio
import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from starlette.applications import Starlette
from starlette.requests import Request

from appledial.errors import Refused
from appledial.games import record
from appledial.games.seats import Stop
from appledial.history.statistics import ROWS
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.web import history_routes as routes
from tests.support.finished_games import final_state, poisoning, store


@pytest.fixture
def run():
    """Calls a function on the table's thread. Playwright may have a loop running on this one."""
    with ThreadPoolExecutor(1) as thread:
        yield lambda *call: thread.submit(*call).result()


@pytest.fixture
def database(run, tmp_path):
    database = run(Database, tmp_path)
    yield database
    run(database.close)


@pytest.fixture
def table(run, database):
    return run(Table, database, Random(1))


@pytest.fixture
def keep(run, database):
    return lambda games: run(store, database, games)


@pytest.fixture
def get(run, table):
    app = Starlette()
    app.state.table = table

    def get(endpoint, query="", **path):
        scope = {"type": "http", "app": app, "query_string": query.encode(), "path_params": path}
        return run(asyncio.run, endpoint(Request(scope))).body

    return get


def boards(get):
    return {
        board["stat"]: [(r["player"], r["other"], r["count"], r["out_of"]) for r in board["rows"]]
        for board in json.loads(get(routes.history))["statistics"]
    }


def sheet(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_an_empty_history(get):
    assert json.loads(get(routes.history)) == {"games": [], "older": None, "statistics": []}
    assert sheet(get(routes.history_csv)) == []


@pytest.mark.parametrize("count", [routes.PAGE, routes.PAGE + 1, 2 * routes.PAGE])
def test_paging_gives_each_game_once_and_no_empty_page(keep, get, count):
    keep([poisoning()] * count)
    pages = [json.loads(get(routes.history))]
    while pages[-1]["older"]:
        pages.append(json.loads(get(routes.history, f"before={pages[-1]['older']}")))
    assert [game["id"] for page in pages for game in page["games"]] == list(range(count, 0, -1))
    assert pages[-1]["games"]


@pytest.mark.parametrize("before", ["", "x", "-1", "1.5", "%D9%A3", "9" * 5000])
def test_a_bad_page_is_refused(get, before):
    with pytest.raises(Refused, match="whole number"):
        get(routes.history, f"before={before}")


@pytest.mark.parametrize("endpoint", [routes.game, routes.game_record])
@pytest.mark.parametrize("game", [0, 1, 2, 10**30])
def test_only_a_finished_game_is_told_or_exported(run, table, get, endpoint, game):
    run(table.start, poisoning()[0])
    with pytest.raises(Refused, match="number"):
        get(endpoint, id=game)


def test_an_exported_record_replays(keep, get):
    keep([poisoning()])
    assert record.replay(get(routes.game_record, id=1).decode()) == final_state(*poisoning())


def test_boards_rank_by_count_or_by_share_and_know_a_name_in_any_case(keep, get):
    tables = [
        ("Ana", "Ben", "Cy"),
        ("ANA", "Ben", "Cy"),
        ("Ben", "Cy", "Ana"),
        ("Dee", "Eli", "Cy"),
    ]
    keep(map(poisoning, tables))
    shown = boards(get)
    assert shown["dearie-wins"][:3] == [("Cy", "", 3, 4), ("Ana", "", 1, 3), ("Ben", "", 0, 3)]
    assert shown["poisoned"][0] == ("Ana", "Ben", 2, None)
    assert shown["offers-eaten"][:3] == [("Ana", "", 2, 2), ("Dee", "", 1, 1), ("Ben", "", 1, 3)]
    assert "steve-found" not in shown


def test_the_first_page_does_no_more_work_for_a_longer_history(run, database, keep, get):
    def steps_after(games):
        keep(poisoning((f"A{n}", f"B{n}", f"C{n}")) for n in games)
        steps = []
        run(database._connection.set_progress_handler, lambda: steps.append(1), 1)
        assert all(len(rows) == ROWS for rows in boards(get).values())
        return len(steps)

    assert steps_after(range(40)) * 1.2 > steps_after(range(40, 400))


def test_the_sheets_hold_every_game_and_keep_names_as_text(keep, get):
    keep([poisoning(("=1+1", 'Zoë "Z", jr', "Cy"))] * 201)
    games = sheet(get(routes.history_csv))
    assert len(games) == 3 * 201
    assert [(row["player"], row["points"], row["poison"], row["won"]) for row in games[:3]] == [
        ("'=1+1", "0", "0", "0"),
        ('Zoë "Z", jr', "0", "1", "0"),
        ("Cy", "3", "0", "1"),
    ]
    poisoned = {"statistic": "poisoned", "player": "'=1+1", "other": 'Zoë "Z", jr', "count": "201"}
    assert poisoned in sheet(get(routes.statistics_csv))


def test_games_with_no_round_take_no_place_on_a_page_and_each_game_has_its_time(keep, get):
    header, moves = poisoning()
    keep([(header, moves), (header, [Stop()])] * 11)
    page = json.loads(get(routes.history))
    assert [game["rounds"] for game in page["games"]] == [0, 2] * 10 and page["older"] == 3
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", "{date} {time}".format(**page["games"][0]))
    rest = json.loads(get(routes.history, "before=3"))
    assert ([game["id"] for game in rest["games"]], rest["older"]) == ([2, 1], None)
