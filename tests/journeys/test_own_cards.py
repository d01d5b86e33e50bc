"""Typing, banning and writing cards, on the host's page and on phones."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, assert_accessible
from tests.support.phone_page import sees, sit, tap, tap_on
from tests.support.remote import guest_at, host_of, use_deck
from tests.support.table_page import STILL, click
from tests.support.wifi import WiFi

pytestmark = pytest.mark.browser

MARKUP = "a <img src=x onerror=alert(1)> hat"
PROMPTS = [f"Tale {n}: we met ____ and ____." for n in range(12)]
ANSWERS = [f"goose number {n}" for n in range(60)]


def rows(within):
    return within.locator(".card-row .sentence")


def test_the_host_types_mends_finds_and_bans_cards(serve, pages):
    server = serve("--no-dial")
    use_deck(server, PROMPTS, ANSWERS)
    page = pages(server.host_url, **STILL)
    wifi, sheet = WiFi(page), page.locator(".sheet")
    page.reload()
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Type a card…")
    field = sheet.locator("#new-card")
    expect(field).to_be_focused()
    page.keyboard.type("wasps\nbees\n")
    expect(rows(sheet)).to_have_text(["bees", "wasps"])
    sheet.get_by_label("Suitable for children").click()
    sheet.get_by_label("Language of the cards").select_option("")
    expect(page.locator(".packs-in-play")).to_contain_text("for children · Language not known")
    field.focus()

    # A refusal that comes while the next card is being typed loses neither.
    field.evaluate("""(field) => {
        for (const text of ["wasps", "moths"]) {
            field.value = text;
            field.dispatchEvent(new Event("input"));
            if (text === "wasps") field.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter"}));
        }
    }""")
    expect(sheet).to_contain_text("Not added yet: wasps")
    field.press("Enter")
    expect(field).to_have_value("wasps")
    expect(rows(sheet)).to_have_text(["moths", "bees", "wasps"])

    field.fill("I fear")
    sheet.get_by_role("radio", name="Brown Card").check()
    click(sheet, "Put in a blank")
    page.keyboard.type(".")
    expect(sheet.locator(".card-preview mark")).to_have_count(1)
    assert_accessible(page)
    wifi.switch(up=False)
    field.press("Enter")
    wifi.switch(up=True)
    expect(sheet.locator(".refusal")).to_contain_text("cannot be reached")
    expect(field).to_have_value("I fear ____.")
    expect(page.locator(".notice.lost")).to_have_count(0)
    field.press("Enter")
    expect(rows(sheet)).to_have_count(4)

    click(sheet, "Edit: bees")
    sheet.locator("#edited-card").fill(MARKUP)
    click(sheet, "Save")
    click(sheet, "Delete: wasps")
    click(sheet, "Undo: wasps")
    expect(sheet.get_by_role("button", name="Delete: wasps")).to_be_visible()
    with page.expect_download() as download:
        sheet.get_by_role("link", name="Export").click()
    exported = download.value.path().read_text(encoding="utf-8-sig")
    assert all(card in exported for card in ("I fear ____.", MARKUP, "moths", "wasps"))
    assert "bees" not in exported and "goose" not in exported
    assert page.locator("[onerror]").count() == 0
    click(sheet, "Close")

    click(page, "Decks…")
    click(sheet, "Open ours")
    click(sheet, "Next")
    expect(sheet).to_contain_text("51 to 72 of 72 cards")
    sheet.get_by_role("searchbox").fill("number 59")
    expect(rows(sheet)).to_have_text(["goose number 59"])
    click(sheet, "Ban: goose number 59")
    click(sheet, "Back")
    expect(sheet).to_contain_text("In play: 13 Brown Cards and 62 Green Apples.")
    click(sheet, "Banned: 1")
    click(sheet, "Undo ban: goose number 59")
    expect(sheet.get_by_role("button", name="Ban: goose number 59", exact=True)).to_be_visible()
    click(sheet, "Back")
    expect(sheet).to_contain_text("In play: 13 Brown Cards and 63 Green Apples.")


def test_a_guest_adds_a_card_then_writes_an_answer_and_keeps_it(serve, pages):
    server = serve("--no-dial", "--lan")
    use_deck(server, PROMPTS, ANSWERS)
    host = host_of(server)
    host.do("set-house", house={"brown_cards_to_win": 1, "blank_apples": 2})
    ana, cy = guest_at(server, "Ana"), guest_at(server, "Cy")
    ben = sit(pages, server, "Ben")
    tap(ben, "Add your own cards")
    ben.keyboard.type("my left sock\nmy right sock\n")
    tap(ben, "Take back: my right sock")
    expect(rows(ben)).to_have_text(["my left sock"])
    expect(ben.locator(".card-preview mark")).to_contain_text("y right sock")
    sees(ben, "Add your own cards")

    host.do("start", game="rotten-apples", phones=True, first="Ana")
    expect(ben.get_by_text("What you typed is kept")).to_be_visible()
    ana.play_brown_card()
    for place, words in enumerate(("a kazoo", MARKUP)):
        tap_on(ben.locator("button.blank-apple").nth(place))
        ben.keyboard.insert_text(words)
    tap(ben, "Swap order")
    ben.reload()
    expect(ben.locator(".prompt mark")).to_have_text([MARKUP, "a kazoo"])
    assert_accessible(ben)

    ben.get_by_label("Write your second answer").focus()
    ben.set_viewport_size({"width": PHONE[0], "height": 340})  # What a keyboard leaves.
    for part in (".prompt", ".desk"):
        expect(ben.locator(part)).to_be_in_viewport(ratio=0.99)
    ben.set_viewport_size({"width": PHONE[0], "height": PHONE[1]})
    tap(ben, "Hand it in")
    sees(ben, "Your answer is in")
    ben.get_by_label("Write your second answer").fill("two  kazoos ")
    expect(ben.get_by_role("button", name="Change answer")).to_be_enabled()
    ben.keyboard.press("Enter")
    expect(ben.get_by_label("Write your second answer")).to_have_value("two kazoos")
    sees(ben, "Your answer is in")

    cy.do("hand-in", cards=[card["id"] for card in cy.seat()["hand"] if card["text"]][:2])
    for place in range(3):
        ana.do("read", answer=place)
    expect(ben.locator(".answer", has_text="yours").locator("mark")).to_contain_text(["kazoos"])
    ana.do("favour", answer=0)
    tap(ben, "Keep what you wrote")
    tap(ben, "Keep: two kazoos")
    expect(ben.get_by_role("button", name="Take back: two kazoos")).to_be_visible()
    expect(ben.locator("#new-card")).to_have_value("my right sock")

    ben.goto(server.host_url)
    ben.goto(f"{server.url}/history")
    ben.locator(".game > summary").click()
    ben.get_by_text("Ban or keep this game's cards").click()
    click(ben, f"Keep: {MARKUP}")
    expect(ben.locator(".card-row", has_text=MARKUP)).to_contain_text("kept")
    click(ben, "Ban: two kazoos")
    expect(ben.get_by_role("button", name="Undo ban: two kazoos")).to_be_visible()
    assert host.do("ping")["host"]["banned"] == 1
