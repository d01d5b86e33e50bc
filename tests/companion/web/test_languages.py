"""Which language each viewer is answered in."""

import json
import re

import pytest

from tests.support.clients import Client, fetch, host_client
from tests.support.processes import Server, appledial

PAGES = ("/", "/dial", "/join", "/history", "/rules", "/too-old", "/nowhere")
SHARED = ("/", "/dial")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("t") / "data", "--sim", "--language", "de").running() as up:
        with host_client(up) as host:
            for name in ("Ana", "Ben", "Cy"):
                host.do("add-player", name=name)
            host.do("start", game="apple-dearie", first="Ana")
        yield up


def language_of_page(server, path, cookie="", **headers):
    cookies = "; ".join(filter(None, (server.host_cookie(), cookie)))
    page = fetch(server, path, Accept="text/html", Cookie=cookies, **headers).body.decode()
    assert "[[" not in page
    return re.search(r'<html lang="([^"]*)">', page[:150])[1]


@pytest.mark.parametrize("path", PAGES)
def test_a_pages_first_bytes_name_its_language(server, path):
    french_browser = {"Accept-Language": "ja,fr-CH;q=0.9,en;q=0.8"}
    chosen = "appledial_language=es"
    assert language_of_page(server, path) == "de"
    assert language_of_page(server, path, **{"Accept-Language": "ja"}) == "de"
    assert language_of_page(server, f"{path}?lang=en", chosen, **french_browser) == "en"
    found = [language_of_page(server, path, cookie, **french_browser) for cookie in ("", chosen)]
    assert found == (["de", "de"] if path in SHARED else ["fr", "es"])


def test_a_language_that_the_table_lacks_is_refused_with_those_that_it_has(server):
    for wanted in ("xx", "../de", "%3Cb%3E"):
        response = fetch(server, f"/api/table?lang={wanted}")
        assert response.status == 400 and "en, de, es oder fr" in json.loads(response.body)["error"]
    refused = appledial("play", "--language", "xx")
    assert refused.returncode == 2 and "'de', 'es', 'fr'" in refused.stderr


def test_the_tables_view_changes_only_its_words(server):
    def table(query):
        return json.loads(fetch(server, f"/api/table{query}", **{"Accept-Language": "fr"}).body)

    german, english = table(""), table("?lang=en")
    assert german == table("?lang=de")
    assert english["game"]["headline"] == "Ana picks an apple"
    differ = {key for key in english["game"] if english["game"][key] != german["game"][key]}
    assert differ == {"headline", "help"}
    assert english["language"] == german["language"] == "de"


def test_each_socket_keeps_its_own_language_and_the_tv_follows_the_table(server):
    cookie = server.phone_cookie()
    with (
        host_client(server) as host,
        Client(server, "/ws/table?") as tv,
        Client(server, "/ws/seat?lang=en", Cookie=cookie) as phone,
    ):
        german = tv.until(lambda view: view["table"]["language"] == "de")
        host.do("set-language", language="fr")
        french = tv.until(lambda view: view["table"]["language"] == "fr")
        own = phone.until(lambda view: view["table"]["language"] == "fr")
        host.do("set-language", language="de")
        assert phone.ask("leave")["error"] == "This phone has no seat at the table."
    headlines = [view["table"]["game"]["headline"] for view in (german, french, own)]
    assert len(set(headlines)) == 3 and headlines[-1] == "Ana picks an apple"


def test_a_table_begins_in_the_systems_language_and_remembers_a_choice(serve, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es")
    server = serve("--no-dial")
    assert server.table()["language"] == "es"
    with host_client(server) as host:
        host.do("set-language", language="fr")
    server.kill()
    assert server.start().table()["language"] == "fr"
