import asyncio
import csv
import io
import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlencode

import pytest
from starlette.applications import Starlette
from starlette.requests import Request

from appledial.errors import Refused
from appledial.games import record
from appledial.games.seats import Rename, Stop
from appledial.history.player import MAX_LINES
from appledial.history.statistics import MAX_ROWS
from appledial.players.claims import Claims
from appledial.store.database import Database
from appledial.table.table import Table
from appledial.upkeep.anonymiser import Anonymiser
from appledial.web import history_routes as routes
from tests.support.finished_games import final_state, offer, played_out, poisoning, store
from tests.support.headers import dealt_header
from tests.support.random_play import smallest_deck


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
    app.state.replay_lock = asyncio.Lock()

    def get(endpoint, query="", **path):
        path = {name: str(value) for name, value in path.items()}
        scope = {"type": "http", "app": app, "query_string": query.encode(), "path_params": path}
        scope |= {"path": "/", "headers": [(b"host", b"127.0.0.1")]}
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


@pytest.mark.parametrize(
    "count", [routes.GAMES_PER_PAGE, routes.GAMES_PER_PAGE + 1, 2 * routes.GAMES_PER_PAGE]
)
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
        run(database._sqlite.set_progress_handler, lambda: steps.append(1), 1)
        assert all(len(rows) == MAX_ROWS for rows in boards(get).values())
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


@pytest.mark.parametrize("name", ["x;=1+1;", 'x;"=1+1', "x; -1+1;@A1", ";+1"])
def test_no_part_of_a_name_is_a_formula_where_semicolons_part_the_cells(keep, get, name):
    keep([poisoning((name, f"{name}2", "Cy"))])
    for route in (routes.history_csv, routes.statistics_csv):
        lines = get(route).decode("utf-8-sig").splitlines()
        cells = [cell for line in lines for cell in line.split(";")]
        assert len(cells) > len(lines)
        assert not any(cell.lstrip('" ').startswith(tuple("=+-@")) for cell in cells)


def test_games_with_no_round_take_no_place_on_a_page_and_each_game_has_its_time(keep, get):
    header, moves = poisoning()
    keep([(header, moves), (header, [Stop()])] * 11)
    page = json.loads(get(routes.history))
    assert [game["rounds"] for game in page["games"]] == [0, 2] * 10 and page["older"] == 3
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d", "{date} {time}".format(**page["games"][0]))
    rest = json.loads(get(routes.history, "before=3"))
    assert ([game["id"] for game in rest["games"]], rest["older"]) == ([2, 1], None)


def page_of(get, name):
    """The player's profile, with the numbers of their games."""
    page = json.loads(get(routes.history, urlencode({"player": name})))
    player = page["player"]
    return player | {
        "games": [game["id"] for game in page["games"]],
        "figures": {each["stat"]: (each["count"], each["out_of"]) for each in player["figures"]},
        "rivals": {
            board["title"]: [(row["player"], row["count"]) for row in board["rows"]]
            for board in player["rivals"]
        },
        "awards": [(each["title"], each["why"]) for each in player["lately"]["awards"]],
    }


def is_blank(page):
    return not any(page[part] for part in ("games", "figures", "rivals", "awards"))


def test_a_players_page_has_their_figures_rivals_awards_and_games(keep, get):
    tables = [("Ana", "Ben", "Cy"), ("Dee", "Ben", "Cy"), ("Ben", "Cy", "Ana")]
    keep(map(poisoning, [*tables, ("Dee", "BEN", "Eli"), ("Ana", "Cy", "Dee")]))
    ben = page_of(get, " b en")
    assert (ben["name"], ben["games"]) == ("BEN", [4, 3, 2, 1])
    assert ben["figures"] == {"dearie-wins": (0, 4), "offers-eaten": (1, 4), "skulls-eaten": (3, 3)}
    assert ben["rivals"] == {"Nemesis": [("Dee", 2), ("Ana", 1)], "Favourite victim": [("Cy", 1)]}
    assert ben["awards"][0] == ("Most trusting, 3 times", "Chose to eat 1 skull (game\u00a04)")


def test_a_players_lines_are_those_that_won_and_each_games_last_comes_first(keep, get):
    keep(played_out(dealt_header(smallest_deck(3)), Random(seed)) for seed in range(6))
    won = {}
    for game in range(6, 0, -1):
        rounds = json.loads(get(routes.game, id=game))["rounds"]
        chosen = [each for round in rounds for each in round["answers"] if each["chosen"]]
        won[game] = [each["sentence"] for each in chosen if each["author"] == "Ben"]
    lines = page_of(get, "Ben")["lately"]["lines"]
    assert len(lines) == MAX_LINES < sum(map(len, won.values()))
    lasts = [each[-1] for each in won.values() if each]
    assert [line["sentence"] for line in lines[: len(lasts)]] == lasts
    assert all(line["sentence"] in won[int(line["note"].split()[-1].rstrip(")"))] for line in lines)


@pytest.mark.parametrize("name", ["a/../b?c#d", "100% %41+&x=y", "שרה לוי", "' OR 1 --", "_"])
def test_any_name_has_its_own_page(keep, get, name):
    keep([poisoning((name, "Ben", "Cy")), poisoning()])
    assert page_of(get, name)["games"] == [1]


@pytest.mark.parametrize(
    ("name", "why"), [("", "blank"), ("\u200b ", "blank"), ("a\0", "control"), ("x" * 201, "200")]
)
def test_what_cannot_be_a_name_is_refused(get, name, why):
    with pytest.raises(Refused, match=why):
        page_of(get, name)


def test_a_game_is_on_the_page_of_the_name_that_finished_it(keep, get):
    header, moves = poisoning()
    keep([(header, [*moves[:5], Rename("Cy", "Di"), *moves[5:-2], *offer("Di")[-1:], moves[-1]])])
    assert is_blank(page_of(get, "Cy"))
    assert page_of(get, "Di")["figures"]["dearie-wins"] == (1, 1)
    assert json.loads(get(routes.game, id=1))["renamed"] == [{"Cy": "Di"}, {}]


def test_false_starts_do_not_crowd_a_players_games_out(keep, get):
    header, moves = poisoning()
    keep([(header, moves), (header, [Stop()])] * 11)
    assert page_of(get, "Ana")["games"] == list(range(21, 1, -2))


def test_a_players_page_follows_reopening_deleting_and_anonymising(run, table, get):
    header, moves = poisoning()
    for played in (moves, [*moves[:5], Stop()]):
        run(table.start, header)
        for move in played:
            run(table.play, move)
    both = page_of(get, "Ben")
    run(table.undo, table.revision)
    first = page_of(get, "Ben")
    assert (both["games"], first["games"]) == ([2, 1], [1])
    assert first["rivals"]["Nemesis"] == [("Ana", 1)]
    run(table.play, Stop())
    run(table.delete_game, 2)
    assert page_of(get, "Ben") == first
    run(Anonymiser(table, Claims(table)).anonymise, "Ana")
    assert is_blank(page_of(get, "Ana"))
    assert "Ana" not in json.dumps([page_of(get, "Ben"), page_of(get, "Anonymous 1")])
    assert page_of(get, "Anonymous 1")["rivals"] == {"Favourite victim": [("Ben", 1)]}


def test_a_players_page_does_no_more_work_for_a_longer_history(run, database, keep, get):
    def steps_after(games):
        keep(poisoning(t) for n in games for t in [(f"A{n}", "Ben", "Cy"), ("Ben", f"B{n}", "Cy")])
        steps = []
        run(database._sqlite.set_progress_handler, lambda: steps.append(1), 1)
        assert len(page_of(get, "Ben")["rivals"]) == 2
        page_of(get, "Cy")  # Who has no rival to find.
        return len(steps)

    assert steps_after(range(20)) * 1.1 > steps_after(range(20, 120))
