"""The host's controls on the table page: setting the table, and mending a game."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.table_page import (
    STILL,
    SWEET_BOX,
    agree,
    card,
    click,
    expect_headline,
    expect_phase,
    expect_score,
    open_setting,
    step,
)

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def test_mending_with_a_name_made_of_html(serve, pages):
    server = serve("--no-dial")
    page, tv = pages(server.host_url, **STILL), pages(server.url, **STILL)
    field = page.get_by_label("Name")
    for name in (MARKUP, MARKUP.upper()):
        field.fill(name)
        field.press("Enter")
    expect(page.locator(".toast.error")).to_contain_text(f"already a player called {MARKUP}")
    expect(field).to_have_value(MARKUP.upper())
    field.clear()
    expect(tv.get_by_role("list", name="Players")).to_have_text(MARKUP)
    click(page, "Play Apple Dearie")
    click(page.locator(".sheet"), MARKUP)
    expect(tv.locator(".scorecard .name")).to_have_text([MARKUP, "Pippin", "Russet"])
    expect_headline(tv, f"{MARKUP} picks an apple")
    expect(tv.get_by_role("button")).to_have_text(["Turn the sound on"])

    step(page, "Red")
    click(page, "Undo")
    agree(page, "Undo")
    expect(tv.locator(".toasts")).to_contain_text("Undone")
    expect_phase(tv, "pick")
    step(page, "Red")
    click(page, "Host")
    click(page, "Void round 1")
    agree(page, "Cancel")
    assert server.table()["game"]["phase"] == "roll"
    click(page, "Void round 1")
    agree(page, "Void round 1")
    expect_phase(tv, "pick")

    click(page, "Mend Pippin")
    page.get_by_label("Name").fill("<b>Di</b>")
    page.get_by_label("Points").fill("4")
    page.get_by_label("Poison", exact=True).fill("2")
    click(page, "Save")
    expect_score(tv, "<b>Di</b>", "4 of 11 apples")
    expect_score(tv, "<b>Di</b>", "2 of 3 poison")

    click(page, "Host")
    page.get_by_label("Name").press_sequentially("Eli\n")
    expect(card(tv, "Eli")).to_be_visible()
    assert_accessible(page)
    click(page.locator(".sheet"), MARKUP)
    click(page, "Leave the table")
    expect(page.locator(".question")).to_contain_text(MARKUP)
    agree(page, "Leave the table")
    expect(tv.locator(".scorecard .name")).to_have_text(["<b>Di</b>", "Russet", "Eli"])

    click(page, "Host")
    click(page, "End the game")
    agree(page, "End the game")
    expect_phase(tv, "over")
    click(page, "New game")
    click(page, f"Seat {MARKUP}")
    expect(tv.get_by_role("list", name="Players")).to_contain_text(MARKUP)
    assert page.locator("img").count() == tv.locator("img").count() == 0


def test_own_boxes_decks_and_house_rules(serve, pages):
    server = serve("--no-dial")
    page = pages(server.host_url, **STILL)
    sheet = page.locator(".sheet")
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Decks…")
    choose_file(page, "<i>ours.txt", b"[prompts]\nI fear ____.\n_ and _ and _\n[answers]\nwasps\n")
    expect(sheet.locator(".upload")).to_contain_text("<i>ours.txt: 1 Brown Card and 1 Green Apple.")
    expect(sheet.locator(".upload .skipped li")).to_contain_text("blanks")
    assert_accessible(page)
    for pack in sheet.get_by_role("checkbox", name="built in").all():
        if pack.is_checked():
            pack.click()
        expect(pack).not_to_be_checked()
    expect(sheet).to_contain_text("In play: 1 Brown Card and 1 Green Apple.")
    expect(page.locator(".dim:text('Packs in play:') ~ .tag bdi")).to_have_text(["<i>ours"])
    expect(page.locator(".start button")).to_be_disabled()
    with page.expect_download() as download:
        sheet.get_by_role("link", name="Export as CSV").click()
    assert "wasps" in download.value.path().read_text(encoding="utf-8-sig")
    click(sheet, "Remove", exact=False)
    agree(page, "Remove")
    expect(sheet).not_to_contain_text("from <i>ours.txt")
    click(sheet, "Close")

    page.get_by_role("radio", name="Offer a friend").check()
    open_setting(page, "Box…")
    choose_file(page, "bad.toml", SWEET_BOX.replace(b"purple", b"plaid"))
    expect(sheet.locator(".refusal")).to_contain_text("'plaid' is not a face")
    assert sheet.locator(".refusal").inner_text().count("bad.toml") == 1
    choose_file(page, "sweet.toml", SWEET_BOX)
    expect(sheet.locator(".basket li")).to_contain_text(["×4"])
    click(sheet, "Close")

    click(page, "House rules…")
    page.get_by_label("Poison limit").fill("5")
    page.get_by_label("Offer back").check()
    click(page, "Save")
    click(page, "Add a bot")
    page.get_by_label("Practice round").check()
    click(page, "Play Apple Dearie")
    click(page, "Let the die decide")
    expect(page.locator(".bar .facts")).to_have_text("Practice roundOut at 5 poisonOffer back")
    expect(card(page, "Circe")).to_contain_text("bot")
    expect_score(page, "Circe", "0 of 5 poison")
