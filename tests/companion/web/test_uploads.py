import asyncio
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from starlette.requests import Request

from appledial.errors import Refused
from appledial.web import uploads
from tests.support.clients import Client, fetch
from tests.support.decks import FIELD_CASES, field_case

DECK = "type;text\nbrown;Who ate ____?\ngreen;=1+1\ngreen;crème brûlée\nbrown;_ _ _\n"


@pytest.fixture
def table(serve):
    server = serve("--no-dial")
    cookie = server.host_cookie()

    def send(path, body=None, **headers):
        return fetch(
            server, path, "GET" if body is None else "POST", body, Cookie=cookie, **headers
        )

    with Client(server, "/ws/host", Cookie=cookie) as host:
        yield send, host


def test_a_deck_is_counted_mixed_chosen_and_exported(table):
    send, host = table
    ours = host.view["host"]["deck_answers"]
    for _ in range(2):
        report = json.loads(send("/api/decks?name=C:%5Cme%5Cours.csv", DECK.encode("cp1252")).body)
    assert (report["prompts"], report["answers"], report["skipped_count"]) == (1, 2, 1)
    assert report["skipped"][0]["where"] == "ours.csv:5"
    host.do("ping")
    packs = host.view["host"]["packs"]
    assert [pack["origin"] for pack in packs if not pack["builtin"]] == ["from ours.csv"]
    assert host.view["host"]["deck_answers"] == ours + 2
    for pack in packs:
        host.do("choose-pack", pack=pack["id"], chosen=not pack["builtin"])
    exported = send("/export/deck.csv").body.decode("utf-8-sig")
    assert (
        "crème brûlée" in exported and ",=1+1" not in exported and len(exported.splitlines()) == 4
    )

    assert report["unticked"] == []
    changed = send("/api/decks?name=ours.csv", DECK.replace("ate", "stole").encode())
    assert json.loads(changed.body)["unticked"] == ["ours"]
    host.do("ping")
    assert [p["chosen"] for p in host.view["host"]["packs"] if not p["builtin"]] == [False, True]


def test_published_decks_give_the_same_cards_when_uploaded(table):
    send, _ = table
    for files, stated in map(field_case, FIELD_CASES):
        flags = stated.pop("flags", [])
        told = urlencode({flags[0].removeprefix("--"): flags[1]} if flags else {})
        replies = [
            json.loads(send(f"/api/decks?name={path.name}&ask=1&{told}", path.read_bytes()).body)
            for path in files
        ]
        if "refused" in stated:
            assert stated["refused"] in replies[0]["error"]
            continue
        for kind, written in stated.items():
            samples = [card for reply in replies for card in reply["samples"][kind]]
            assert samples == [card for card in written if card in samples]
            assert sum(reply[kind] for reply in replies) == len(written)


def test_what_is_amiss_in_a_file_is_told_in_the_pages_language(table):
    send, _ = table
    deck = b'[{"text": "owls", "by": "Ana"}, {"text": {}}, {"text": "Owls."}]'

    def told(code):
        reply = json.loads(send(f"/api/decks?name=d.json&ask=1&lang={code}", deck).body)
        refusal = json.loads(send(f"/api/decks?name=d.pdf&lang={code}", b"%PDF-").body)
        unreadable_cell = reply["tables"][0]["rows"][2][0]
        reasons = [skipped["why"] for skipped in reply["skipped"]]
        return [*reasons, *reply["warnings"], unreadable_cell, refusal["error"]]

    english = told("en")
    assert english[:2] == ["no text", 'a repeat of d.json:card 1: "Owls."']
    assert set(english).isdisjoint(told("de"))


def test_a_guess_is_kept_back_only_from_a_page_that_asks(table):
    send, host = table
    for query, shelved, prompts in (
        ("&ask=1", False, 0),
        ("&ask=1&kind=prompt", True, 1),
        ("", True, 0),
    ):
        reply = json.loads(send(f"/api/decks?name=d.txt{query}", b"Sing.").body)
        host.do("ping")
        assert (reply["shelved"], reply["prompts"]) == (shelved, prompts)
        assert any(pack["origin"] == "from d.txt" for pack in host.view["host"]["packs"]) == shelved


def test_reading_a_file_again_takes_back_only_what_it_shelved(table):
    send, host = table

    def upload(body, **query):
        address = f"/api/decks?{urlencode({'name': 'd.csv', **query})}"
        return ",".join(json.loads(send(address, body).body).get("receipts", []))

    def shelf():
        host.do("ping")
        return [pack for pack in host.view["host"]["packs"] if not pack["builtin"]]

    upload(b"answers\nan older file")
    deck = b"answers,by\nowls,Ana\nbees,Ben"
    receipts = upload(deck, columns="prompt", replaces=upload(deck))
    counts = [(pack["prompts"], pack["answers"], pack["chosen"]) for pack in shelf()]
    assert counts == [(0, 1, False), (2, 0, True)]

    host.do("save-card", pack=shelf()[1]["id"], card={"text": "typed in since"})
    receipts = upload(deck, columns="ignore,answer", replaces=receipts)
    assert [pack["answers"] for pack in shelf()] == [1, 1, 2]
    upload(deck, columns="ignore", replaces=receipts)
    assert [pack["answers"] for pack in shelf()] == [1, 1]


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(table):
    send, host = table
    before = host.view["host"]
    for response, cause in (
        (
            send("/api/box?name=b.toml", b'[[dials]]\nfaces = ["blue", "red"]'),
            "'blue' is not a face",
        ),
        (send("/api/box?name=b.toml", b"#" * 300_000), "too large"),
        (send("/api/decks?name=d.txt", b"\n\n"), "d.txt"),
        (send("/api/decks?name=d.txt&kind=joke", b"a"), "joke"),
        (send("/api/decks?name=d.csv&columns=answer&header_rows=-1", b"a"), "header rows must be"),
        (send("/api/decks?name=d.csv&sheets=%7B%22a%22:null%7D", b"a"), "Reload the page"),
        (send("/api/decks?name=d.txt&blank=", b"a"), "mark for a blank"),
        (send("/api/decks?name=d.txt", b"", **{"Content-Length": "40000000"}), "8 MB"),
    ):
        error = json.loads(response.body)["error"]
        assert response.status == 400 and cause in error and "`" not in error
    host.do("ping")
    assert host.view["host"] == before


def test_our_box_can_be_fetched_changed_and_played_with(table):
    send, host = table
    ours = host.view["host"]["box"]
    box = send("/export/box.toml").body + b'\n[[dials]]\nfaces = ["red", "green"]\n'
    assert send("/api/box?name=mine.toml", box).status == 200
    for _ in range(3):
        host.do("add-player")
    host.do("start", game="apple-dearie")
    host.do("reset-box")
    mystery = {"colour": None, "points": None, "skulls": 0, "faces": 2, "count": 1}
    assert host.view["table"]["game"]["apples"][-1] == mystery and host.view["host"]["box"] == ours


def test_stopping_the_table_in_mid_upload_prints_nothing_and_tells_the_page(serve):
    server = serve("--no-dial")
    head = f"POST /api/decks HTTP/1.1\r\nHost: localhost\r\nCookie: {server.host_cookie()}\r\n"
    with socket.create_connection(("127.0.0.1", server.port), timeout=30) as page:
        page.sendall(f"{head}Content-Length: 900\r\nExpect: 100-continue\r\n\r\n".encode())
        assert b"100 Continue" in page.recv(1_000)
        server.process.terminate()
        assert b"The table is stopping" in page.makefile("rb").read()
    assert server.process.wait(30) == 0 and server.errors() == ""


def test_an_upload_that_stalls_is_given_up(monkeypatch):
    async def upload():
        request = Request({"type": "http", "headers": []}, asyncio.Event().wait)
        return [chunk async for chunk in uploads.chunks(request, "d.txt", 100)]

    monkeypatch.setattr(uploads, "_LONGEST_STALL", 0.01)
    with ThreadPoolExecutor(1) as thread, pytest.raises(Refused, match="cut short"):
        thread.submit(asyncio.run, upload()).result()
