"""In a browser: who a new name is, a round given back, playing on, and what the cover hides."""

import pytest
from playwright.sync_api import expect

from tests.support import phone_page
from tests.support.clients import fetch, host_client
from tests.support.pages import assert_accessible
from tests.support.phone_page import choose, sees, tap
from tests.support.remote import begin
from tests.support.table_page import STILL, agree, answer, card, click, expect_score, step

pytestmark = pytest.mark.browser

FACE = ".step-face [role=img]"


def rename(page, name, to):
    click(page.get_by_role("list", name="Players"), name)
    page.get_by_role("dialog").get_by_label("Name").fill(to)
    click(page, "Save")


def test_the_host_says_who_a_name_is_gives_a_round_back_and_takes_up_the_dial(serve, pages):
    server = serve("--sim")
    page = pages(server.host_url, **STILL)
    with host_client(server) as host:
        for name in ("Ana", "Ben", "Cy"):
            host.do("add-player", name=name)
            host.do("set-birthday", name=name, text="June 17")
        for old, new, who in (("Ana", "Anna", "The same person"), ("Cy", "Dee", "Someone else")):
            rename(page, old, new)
            click(page, who)
            expect(page.get_by_role("list", name="Players")).to_contain_text(new)
        host.do("ping")
        assert list(host.view["host"]["birthdays"]) == ["Anna", "Ben"]

        host.do("start", game="rotten-apples", first="Anna")
        for _ in range(4):
            answer(host)
        click(page, "Host")
        click(page, "Give an earlier round…")
        click(page, "Give round 1 to…")
        assert_accessible(page)
        click(page.get_by_role("dialog"), "Dee")
        agree(page, "Give it to Dee")
        expect_score(page, "Dee", "1 of 3 Brown Cards")
        expect_score(page, "Ben", "0 of 3 Brown Cards")

        for do, fields in (("use", {"device": "screen"}), ("stop", {}), ("new-game", {})):
            host.do(do, **fields)
        click(page, "Back to the dial")
        expect(page.get_by_label("Pass the dial")).to_be_visible()
        click(page, "Remove Dee")
        page.get_by_role("radio", name="Offer a friend").check()
        page.get_by_label("Practice round").check()
        click(page, "Play against three bots")
        expect(page.locator(".bar")).to_contain_text("Practice round")


def test_a_spin_stays_on_its_phone_and_can_be_hidden_at_any_click(serve, pages):
    server = serve("--no-dial", "--lan")
    page = pages(server.host_url, **STILL)
    ana = phone_page.sit(pages, server, "Ana")
    with host_client(server) as host:
        for name in ("Ben", "Cy"):
            host.do("add-player", name=name)
        host.do("start", game="apple-dearie", first="Ana")
        answer(host)
        answer(host)
    expect(page.locator(".step")).to_contain_text("it is on their phone")
    expect(page.get_by_role("button", name="Clockwise")).to_have_count(0)
    tap(ana, "Counterclockwise")
    expect(ana.locator(FACE)).to_be_visible()
    ana.get_by_role("button", name="Close the cover").tap()
    expect(ana.locator(FACE)).to_have_count(0)

    expect(page.locator(".step")).to_contain_text("it is on their phone")
    ana.close()
    expect(card(page, "Ana")).to_contain_text("phone offline")
    click(page, "Their phone is flat")
    step(page, "Look again")
    expect(page.locator(FACE)).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(FACE)).to_have_count(0)


def test_a_guest_hears_of_an_export_keeps_an_answer_through_eden_and_plays_on(serve, pages):
    server = serve("--no-dial", "--lan")
    ben = phone_page.sit(pages, server, "Ben")
    tap(ben, "Add your own cards")
    ben.locator("#new-card").fill("Gerald's kayak")
    tap(ben, "Add card")
    expect(ben.locator(".own-cards")).to_contain_text("Gerald")
    for path in ("/export/deck.csv?pack=guests", "/export/backup"):
        expect(ben.locator(".toast")).to_have_count(0)
        assert fetch(server, path, Cookie=server.host_cookie()).status == 200
        expect(ben.locator(".toast")).to_contain_text("shows the guests' waiting cards")
        ben.locator(".toast").evaluate("(toast) => toast.remove()")

    with host_client(server) as host:
        for name in ("Ana", "Cy"):
            host.do("add-player", name=name)
        host.do("start", game="rotten-apples", phones=True, first="Ana")
        answer(host)
        host.do("ping")
        blanks = host.view["table"]["game"]["blanks"]
        choose(ben, *range(blanks))
        tap(ben, "Hand it in")
        sees(ben, "Your answer is in")
        choose(ben, 5)
        doomed = phone_page.hand(ben)[5]
        tap(ben, "Garden of Eden")
        phone_page.tap_on(ben.locator("#sheet").get_by_role("button", name=doomed))
        tap(ben, "Throw away 1 card")
        tap(ben, "Yes, swap")
        sees(ben, "Your answer is in")
        expect(ben.locator("main .green-card[aria-pressed=true]")).to_have_count(blanks)

        for name in ("Cy", "Ben"):
            host.do("remove-player", name=name)
        expect(ben.get_by_role("button", name="Sit down for the next game")).to_be_visible()
        tap(ben, "Reopen the game, and play on")
        host.until(
            lambda view: (
                view["table"]["game"]["outcome"] is None and len(view["table"]["lineup"]) == 2
            )
        )


def test_a_cover_that_is_closed_while_a_tap_is_on_its_way_stays_closed(serve, pages):
    server = serve("--no-dial")
    page = pages(server.host_url, **STILL)
    begin(server, "apple-dearie")
    with host_client(server) as host:
        answer(host)
        answer(host)
    page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        window.held = [];
        WebSocket.prototype.send = function (data) {
            if (data.includes('"answer"')) held.push(() => send.call(this, data));
            else send.call(this, data);
        };
    }""")
    step(page, "Counterclockwise")
    page.wait_for_function("() => held.length")
    page.keyboard.press("Escape")
    asked = page.locator(".step").get_attribute("data-step")
    page.evaluate("held[0]()")
    expect(page.locator(".step")).not_to_have_attribute("data-step", asked)
    expect(page.locator(".step")).to_have_attribute("data-kind", "covered")
