import json

import pytest

from appledial.store.folder import FILE_NAME
from appledial.web.backup_routes import MAX_UPLOAD
from tests.support.clients import fetch, host_client
from tests.support.processes import Server, eventually
from tests.support.remote import begin, host_of
from tests.support.rescues import with_two_backups
from tests.support.stored import run_sql


@pytest.fixture
def server(tmp_path):
    with Server(with_two_backups(tmp_path / "table"), "--no-dial").running() as server:
        yield server
    assert "Traceback" not in server.errors()


def ask(server, path, body=None, **headers):
    method = "POST" if "restore" in path else "GET"
    return fetch(server, path, method, body, Cookie=server.host_cookie(), **headers)


def kept(server):
    return json.loads(ask(server, "/api/backups").body)


def games(server):
    return len(json.loads(fetch(server, "/api/history").body)["games"])


def test_one_tables_backup_is_restored_on_another_whose_host_stays_host(server, serve):
    host_of(server).do("add-player", name="Ana")
    saved, other = ask(server, "/export/backup").body, serve("--no-dial")
    with host_client(other) as host:
        host.do("add-player", name="Zed")
        assert ask(other, "/api/restore?name=mine", saved).status == 200
        view = host.until(lambda view: view["table"]["announcement"])["table"]
    assert [seat["name"] for seat in view["lineup"]] == ["Ana"] and games(other) == 2
    link = other.host_url
    other.kill()
    assert other.start().host_url == link and games(other) == 2

    assert ask(other, f"/api/restore?kept={kept(other)[-1]['file']}").status == 200
    assert [seat["name"] for seat in other.table()["lineup"]] == ["Zed"] and games(other) == 0


def test_no_backup_is_given_or_taken_until_the_game_is_put_away_but_one_is_kept(server):
    saved = ask(server, "/export/backup").body
    begin(server, "apple-dearie")
    for do in ("stop", "new-game"):
        for refused in (ask(server, "/export/backup"), ask(server, "/api/restore", saved)):
            assert refused.status == 400 and b"A game is on the table" in refused.body
        host_of(server).do(do)
    eventually(lambda: kept(server)[0]["holds"] == "3 games")


def test_trying_the_kept_backups_loses_none_of_them(server):
    before = kept(server)
    for backup in before * 3:
        assert ask(server, f"/api/restore?kept={backup['file']}").status == 200
    assert [backup for backup in kept(server) if not backup["replaced"]] == before


def test_deleting_a_game_of_a_restored_backup_takes_nothing_else_with_it(server):
    with host_client(server) as host:
        host.do("save-card", pack=host.do("name-pack", name="Typed"), card={"text": "wasps"})
    assert ask(server, f"/api/restore?kept={kept(server)[-1]['file']}").status == 200
    before = kept(server)
    host_of(server).do("delete-game", game=1)
    begin(server, "apple-dearie")
    host_of(server).do("stop")
    host_of(server).do("new-game")
    assert eventually(lambda: kept(server)[0] != before[0]) and kept(server)[1:] == before
    assert before[0]["replaced"]
    assert ask(server, f"/api/restore?kept={before[0]['file']}").status == 200
    assert games(server) == 2 and b"wasps" in ask(server, "/export/deck.csv?pack=101").body
    assert not list(server.data.glob("replac*"))


def test_a_damaged_table_is_repaired_for_a_download_and_kept_by_a_restore(server):
    eventually(lambda: ask(server, "/export/backup").status == 200)
    run_sql(server.data, "DROP INDEX tallies_by_count")
    saved = ask(server, "/export/backup")
    assert saved.status == 200 and "Nothing was lost" in server.table()["repair"]
    eventually(lambda: len(kept(server)) == 3)
    run_sql(server.data, "DELETE FROM moves")
    assert ask(server, "/api/restore", saved.body).status == 200
    assert games(server) == 2 and (server.data / "replaced-2" / FILE_NAME).exists()


def test_a_bad_backup_is_refused_and_leaves_nothing_behind(server):
    saved, before = ask(server, "/export/backup").body, kept(server)
    huge = {"Content-Length": str(MAX_UPLOAD + 1)}
    for refused, cause in (
        (ask(server, "/api/restore?name=half", saved[:900]), b"half is not a whole backup"),
        (ask(server, "/api/restore?name=big", b"", **huge), b"big is too large"),
        (ask(server, "/api/restore?kept=../appledial.sqlite3"), b"no longer kept"),
    ):
        assert refused.status == 400 and cause in refused.body
    assert games(server) == 2 and kept(server) == before
    assert not list(server.data.rglob(".draft*"))
