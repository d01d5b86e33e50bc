"""Runs of clicks, sheets that are left in haste, and things that must stay where they are."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, PHONE, catch_up
from tests.support.phone_page import sees, sit, tap, tap_on
from tests.support.processes import eventually
from tests.support.remote import guest_at, host_of, use_deck
from tests.support.table_page import STILL, agree, click, expect_phase, open_setting
from tests.support.wifi import WiFi

pytestmark = pytest.mark.browser

ON_ITS_SIDE = PHONE[::-1]
PLACES = """(tools) => tools.map((tool) => {
  const { x, y } = tool.getBoundingClientRect();
  return [tool.textContent, x, y];
})"""
# Of the things that match, those that a toast lies over. Nothing, until there is a toast.
COVERED = """(selector) => {
  const toast = [...document.querySelectorAll(".toast")].at(-1)?.getBoundingClientRect();
  if (!toast || toast.top < 0 || toast.bottom > innerHeight) return null;
  const under = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < toast.right && toast.left < right && top < toast.bottom && toast.top < bottom;
  };
  return { covered: [...document.querySelectorAll(selector)].filter(under).length };
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def click_in_a_run(page, target, times):
    """The pointer stays where it is, and the page is drawn again between the clicks."""
    target.hover()
    for count in range(1, times + 1):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(60)


def expect_in_reach(page, name):
    for size in (ON_ITS_SIDE, PHONE, LAPTOP):
        resize(page, size)
        expect(button(page, name)).to_be_in_viewport(ratio=0.99)


def expect_uncovered(page, selector):
    expect(page.locator(selector).first).to_be_visible()
    eventually(lambda: page.evaluate(COVERED, selector) == {"covered": 0}, seconds=3)


def test_a_host_in_a_hurry(serve, pages):
    server = serve("--no-dial")
    host, page = host_of(server), pages(server.host_url, **STILL)
    sheet, question = page.locator(".sheet"), page.locator(".question")

    click_in_a_run(page, button(page, "Add a bot"), 7)
    button(page, "Add a bot").dblclick()
    expect(page.locator(".chip")).to_have_count(9)
    click_in_a_run(page, button(page, "Remove Circe"), 3)
    catch_up(page)
    assert len(host.do("ping")["table"]["lineup"]) == 8

    click(page, "House rules…")
    expect_in_reach(page, "Save")
    limit = page.get_by_label("Blank Green Apples")
    limit.clear()
    click(page, "Short game")
    problem = limit.evaluate("(field) => plain(field.validationMessage)")
    assert problem == "Type a whole number from 0 to 3."
    limit.fill("2")
    click(sheet, "Close")
    agree(page, "Keep editing")
    for asked in (True, False) * 3:
        page.keyboard.press("Escape")
        expect(question).to_be_visible(visible=asked)
    page.mouse.click(5, 5)
    expect(limit).to_have_value("2")
    limit.press("Enter")
    expect(sheet).to_be_hidden()
    click(page, "House rules…")
    page.get_by_label("Offer back").check()
    page.keyboard.press("Escape")
    agree(page, "Leave without saving")
    click(page, "House rules…")
    expect(limit).to_have_value("2")
    expect(page.get_by_label("Offer back")).not_to_be_checked()
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)

    for seat in host.do("ping")["table"]["lineup"]:
        host.do("remove-player", name=seat["name"])
    for seat in range(12):
        host.do("add-player", name=f"Guest {seat}")
    page.get_by_role("radio", name="dealt for you").check()
    open_setting(page, "Birthdays…")
    expect_in_reach(page, "Done")
    sheet.get_by_label("Guest 0").fill("3/4")
    page.keyboard.press("Escape")
    agree(page, "Keep editing")
    sheet.get_by_label("Guest 0").fill("Jan 4")
    page.keyboard.press("Escape")
    expect(page.locator("dialog[open]")).to_have_count(0)
    assert list(host.do("ping")["host"]["birthdays"]) == ["Guest 0"]

    click(page, "Decks…")
    expect_in_reach(page, "Type a card")
    click(sheet, "Type a card")
    sheet.locator("#new-card").press_sequentially("hats\n")
    click(sheet, "Edit: hats")
    sheet.locator("#edited-card").fill("cats")
    expect(sheet.locator("li .card-preview")).to_contain_text("cats", ignore_case=True)
    click(sheet, "Back")
    expect(question).to_contain_text("not saved yet")


def test_each_click_turns_one_page_of_cards_however_slow_the_table_is(serve, pages):
    server = serve("--no-dial")
    use_deck(server, ["Why?"], [f"hat number {number}" for number in range(159)])
    page = pages(server.host_url, **STILL)
    wifi = WiFi(page)
    page.reload()
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Decks…")
    page.get_by_role("button", name="Open").last.click()
    listed = page.locator(".sheet").get_by_role("status").filter(has_text="of 160 cards")
    expect(listed).to_have_text("1 to 50 of 160 cards")

    wifi.hold()
    click_in_a_run(page, button(page, "Next"), 2)
    expect(listed).to_have_text("1 to 50 of 160 cards")  # These cards are still the ones shown.
    wifi.release()
    expect(listed).to_have_text("101 to 150 of 160 cards")

    wifi.hold()
    click_in_a_run(page, button(page, "Previous"), 4)
    click(page, "Next")
    wifi.release()
    expect(listed).to_have_text("51 to 100 of 160 cards")

    wifi.hold()
    click_in_a_run(page, button(page, "Next"), 4)
    wifi.release()
    expect(listed).to_have_text("151 to 160 of 160 cards")
    expect(button(page, "Next")).to_have_count(0)


def test_a_late_reply_does_not_close_the_next_sheet(serve, pages):
    server = serve("--no-dial")
    host_of(server).do("add-player", name="Ana")
    page = pages(server.host_url, **STILL)
    wifi = WiFi(page)
    page.reload()
    page.get_by_role("radio", name="dealt for you").check()
    sheet = page.locator(".sheet")
    click(page, "House rules…")

    wifi.hold()
    click(sheet, "Short game")
    click(sheet, "Close")
    open_setting(page, "Birthdays…")
    sheet.get_by_label("Ana").fill("3/4")
    page.keyboard.press("Tab")
    wifi.release()
    expect(sheet.get_by_role("alert")).to_contain_text("Which is it?")
    expect(sheet).to_be_visible()


def test_the_bar_keeps_still_and_toasts_hide_nothing_that_is_needed(serve, pages):
    server = serve("--no-dial", "--lan")
    host, phone = host_of(server), sit(pages, server, "Ben")
    ana, _ = guest_at(server, "Ana"), guest_at(server, "Cy")
    host.do("start", game="rotten-apples", phones=True, first="Ana")
    page = pages(server.host_url, **STILL)

    def places():
        found = []
        for size in (PHONE, LAPTOP):
            resize(page, size)
            found.append(page.locator(".bar nav > *").evaluate_all(PLACES))
        return found

    click(page, "Turn the sound on")
    expect(button(page, "Narrator")).to_be_visible()
    expect(button(page, "Undo")).to_be_disabled()
    at_first = places()
    ana.play_brown_card()
    sees(phone, "Choose")
    host.do("correct", name="Cy", points=1)
    expect(button(page, "Undo")).to_be_enabled()
    expect_uncovered(phone, "#bar, h1, .help, .prompt, main .dock")
    expect_uncovered(page, ".bar button, .headline")
    assert places() == at_first

    host.do("correct", name="Cy", points=2)
    tap(phone, "Menu")
    expect_uncovered(phone, "#sheet h2, #sheet .dock")
    under = """() => {
      const { x, y } = document.querySelector(".toast:last-child").getBoundingClientRect();
      return document.elementFromPoint(x + 9, y + 9).closest(".toasts");
    }"""
    assert phone.evaluate(under) is None

    tap_on(phone.locator("#sheet .eden-gate"))
    tap(phone, re.compile("^All$"))
    click(phone, "Close")
    tap(phone, "Garden of Eden")
    expect(button(phone, "Throw away 10 cards")).to_be_visible()

    click(page, "Mend Ben")
    expect_in_reach(page, "Save")
    page.get_by_label("Name").fill("Benedict")
    click(page, "Close")
    agree(page, "Leave without saving")
    host.do("stop")
    expect_phase(page, "over")
    expect(button(page, "Cards")).to_be_enabled()
    assert places() == at_first
