import json

import pytest

from appledial.store import backup_files
from tests.support.clients import fetch, host_client
from tests.support.processes import Server, eventually
from tests.support.remote import begin, host_of
from tests.support.rescues import with_two_backups


@pytest.fixture
def server(tmp_path):
    with Server(with_two_backups(tmp_path / "table"), "--no-dial").running() as server:
        yield server
    assert server.errors() == ""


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


def test_a_bad_backup_is_refused_and_leaves_nothing_behind(server):
    saved, before = ask(server, "/export/backup").body, kept(server)
    huge = {"Content-Length": str(backup_files.MAX_BYTES + 1)}
    for refused, cause in (
        (ask(server, "/api/restore?name=half", saved[:900]), b"half is not a whole backup"),
        (ask(server, "/api/restore?name=big", b"", **huge), b"big is too large"),
        (ask(server, "/api/restore?kept=../appledial.sqlite3"), b"no longer kept"),
    ):
        assert refused.status == 400 and cause in refused.body
    assert games(server) == 2 and kept(server) == before
    assert not list(server.data.rglob(".draft*"))
