import csv
import re
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from appledial.games import record
from appledial.store.database import Database
from tests.support.finished_games import played_out, poisoning, store
from tests.support.headers import dealt_header
from tests.support.page_words import plain
from tests.support.pages import PHONE, assert_accessible
from tests.support.processes import Server
from tests.support.random_play import smallest_deck
from tests.support.remote import host_of

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def server(tmp_path):
    """Game 1 is Rotten Apples on phones, and in games 2 to 12 Ana poisons Ben."""
    header = dealt_header(smallest_deck(3), players=(MARKUP, "Ben", "Cy"), first="Cy")
    with closing(Database(tmp_path / "table")) as database:
        store(database, [played_out(header, Random(1)), *[poisoning()] * 11])
    with Server(tmp_path / "table", "--no-dial").running() as server:
        yield server


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.path().read_text(encoding="utf-8-sig")


def test_a_guest_reads_the_history_and_can_change_nothing(server, pages):
    page = pages(f"{server.url}/history", PHONE)
    expect(page.locator(".game")).to_have_count(10)
    expect(page.locator("#game-12 summary")).to_contain_text(re.compile(r"Game\s+12.*\d\d:\d\d"))
    page.locator("#game-12 summary").press("Enter")
    expect(page.locator("#game-12")).to_contain_text("Ben eats a skull: poison 1 of 3.")
    page.get_by_role("button", name="Older games").click()
    page.locator("#game-1 summary").click()
    first_round = page.locator("#game-1 .round").first
    expect(first_round.locator(".answers li")).to_have_count(3)
    expect(first_round).to_contain_text(MARKUP)
    expect(page.locator("[data-stat=poisoned] li")).to_have_text("Ana poisoned Ben11")
    expect(page.locator("#game-1 .story-lines")).to_contain_text("Ben · picked by Cy")
    assert page.locator("[onerror], button:not(.make-picture), [download]").count() == 0
    expect(page.locator(".played-cards")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE[0]
    assert_accessible(page)

    author = page.locator("#game-1 .round").get_by_role("link", name=MARKUP).last
    author.scroll_into_view_if_needed()
    place = author.bounding_box()
    author.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(page.locator(".game")).to_have_count(1)
    expect(page.locator(".figures li").first).to_have_text("Rotten Apples0 of 1games won")
    assert_accessible(page)
    page.go_back()
    expect(author).to_be_in_viewport()
    assert author.bounding_box() == pytest.approx(place, abs=1)


def test_the_host_exports_deletes_bans_and_anonymises(server, pages):
    page = pages(server.host_url)
    page.goto(f"{server.url}/history")
    newest, poisonings = page.locator("#game-12"), page.locator("[data-stat=poisoned] li")
    newest.locator("summary").click()
    exported = downloaded(page, newest.get_by_role("link", name="Export record"))
    assert record.result(record.replay(exported))["winners"] == ["Cy"]

    newest.get_by_role("button", name="Delete game").click()
    assert_accessible(page)
    page.get_by_role("button", name="Keep").click()
    newest.get_by_role("button", name="Delete game").click()
    page.get_by_role("button", name="Delete for good").click()
    expect(newest).to_have_count(0)
    expect(poisonings).to_have_text("Ana poisoned Ben10")

    page.get_by_role("button", name="Older games").click()
    page.locator("#game-1 summary").click()
    page.get_by_text("Ban or keep this game's cards").click()
    card = page.locator(".played-cards li").first
    card.get_by_role("button", name="Ban").click()
    expect(card.get_by_role("button", name="Undo ban")).to_be_visible()

    page.locator("#game-11 summary").click()
    expect(page.locator("#game-11")).to_contain_text("Ana picks")
    for name, outcome in (("Zed", "No player of that name"), ("ana", "The name is forgotten")):
        page.get_by_label("A player who wants to be forgotten").fill(name)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Make anonymous for good").click()
        expect(page.get_by_text(outcome)).to_be_visible()
        expect(page.get_by_label("A player who wants to be forgotten")).to_be_empty()
    expect(page.locator("#game-11")).to_contain_text("Anonymous 1 picks")
    assert "Ana" not in page.content()

    games = downloaded(page, page.get_by_role("link", name="Games as CSV")).splitlines()
    assert {plain(row["player"]) for row in csv.DictReader(games)} == {
        "Anonymous 1",
        "Ben",
        "Cy",
        MARKUP,
    }
    statistics = downloaded(page, page.get_by_role("link", name="Statistics as CSV"))
    assert '"poisoned","Anonymous 1","Ben",10' in plain(statistics)


def test_a_regular_can_be_forgotten_with_no_game_in_the_history_under_all_their_names(serve, pages):
    server = serve("--no-dial")
    host = host_of(server)
    host.do("add-player", name="Ana")
    host.do("rename", name="Ana", to="Anna")
    page = pages(server.host_url)
    page.goto(f"{server.url}/history")
    page.get_by_label("A player who wants to be forgotten").fill("Anna")
    page.keyboard.press("Enter")
    expect(page.get_by_role("checkbox", name="Ana")).to_be_checked()
    page.get_by_role("button", name="Make anonymous for good").click()
    expect(page.get_by_text("The name is forgotten")).to_be_visible()
    assert server.table()["lineup"] == []
