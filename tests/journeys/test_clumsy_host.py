"""A host who double-clicks, undoes, and leaves things open."""

import sys

import pytest
from playwright.sync_api import expect

from tests.support.phone_page import sees, sit
from tests.support.processes import Server, eventually
from tests.support.remote import begin, guest_at, host_of, phone_at, upload
from tests.support.table_page import (
    STILL,
    SWEET_BOX,
    agree,
    card,
    click,
    expect_headline,
    expect_phase,
)

pytestmark = pytest.mark.browser

NOTE_CHANGES = """(selector) => {
  window.seen = new Set();
  const note = () => seen.add(document.querySelector(selector).textContent);
  const changes = { subtree: true, characterData: true, childList: true };
  new MutationObserver(note).observe(document.body, changes);
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def names(server):
    return [person["name"] for person in server.table()["lineup"]]


def answer(host, value=0):
    host.do("answer", prompt=host.do("ping")["host"]["step"]["id"], value=value)


def test_one_gesture_seats_one_player_and_starts_one_game(serve, pages):
    server = serve("--no-dial")
    page = pages(server.host_url, **STILL)
    field = page.get_by_label("Name")
    expect(field).to_be_focused()
    field.press("Enter")
    field.fill("Ana")
    button(page, "Add").dblclick()
    button(page, "Add “Pippin”").dblclick()
    field.press_sequentially("   \n")
    expect(page.locator(".toast.error")).to_have_text("A name cannot be blank.")
    assert names(server) == ["Ana", "Pippin"]

    button(page, "Play Apple Dearie").dblclick()
    expect(page.locator(".sheet h2")).to_have_text("Who ate an apple most recently?")
    click(page.locator(".sheet"), "Russet")
    expect(page.get_by_text("Russet ate an apple last")).to_be_visible()
    host_of(server).do("stop")
    page.evaluate(NOTE_CHANGES, ".toasts")
    button(page, "Rematch").dblclick()
    expect_headline(page, "picks an apple")
    assert server.table()["game"]["id"] == 2 and server.table()["game"]["phase"] == "pick"
    assert "in progress" not in str(page.evaluate("[...seen]"))


def test_an_undone_pick_does_not_stage_the_last_bite_again(serve, pages):
    server = serve("--no-dial", "--lan")
    upload(server, "/api/box", "sweet.toml", SWEET_BOX)
    host, phone = host_of(server), sit(pages, server, "Dee")
    begin(server, "apple-dearie")
    for value in (0, 0, 1, 0, 0, 0, 0, 0):
        answer(host, value)
    page = pages(server.host_url, **STILL)
    phone.reload()
    expect_headline(page, "Ben rolls")
    sees(phone, "Ben rolls")
    page.evaluate(NOTE_CHANGES, ".headline")
    phone.evaluate(NOTE_CHANGES, "h1")
    click(page, "Undo")
    agree(page, "Undo")
    expect_headline(page, "Ben picks an apple")
    sees(phone, "Ben picks an apple")
    for each in (page, phone):
        assert "bite" not in str(each.evaluate("[...seen]"))


def test_bots_wait_under_the_hosts_sheet_where_a_seat_can_be_granted(serve, pages):
    server = serve("--no-dial", "--lan")
    host = host_of(server)
    for _ in range(2):
        host.do("add-player", bot=True)
    begin(server, "apple-dearie", names=["Ana"])
    page = pages(server.host_url, **STILL)
    click(page, "Host")
    phone = phone_at(server)
    phone.do("claim", name="Ana")
    click(page.locator(".sheet"), "Grant")
    eventually(lambda: phone.seat()["status"] == "seated")
    host.do("flat-phone", name="Ana")
    for value in (0, 0, 1, 0, 0):
        answer(host, value)
    waiting = page.get_by_text("The bot is waiting for the host.")
    expect(waiting).to_be_visible()
    click(page.locator(".sheet"), "Undo")
    expect(page.locator(".question")).to_contain_text("Undo the offer to Circe?")
    host.do("correct", name="Ana", points=1)
    expect(page.locator(".question")).to_be_hidden()
    assert server.table()["game"]["offered"] == "Circe"
    page.close()
    eventually(lambda: server.table()["game"]["offered"] != "Circe")


def test_the_short_game_keeps_the_other_house_rules_and_says_what_it_changes(serve, pages):
    page = pages(serve("--no-dial").host_url, **STILL)
    click(page, "House rules…")
    expect(page.locator(".preset").first).to_contain_text("Poison limit: 4, not 3.")
    page.get_by_label("Offer back").check()
    click(page, "Short game")
    expect(page.locator(".facts .tag")).to_have_text(
        ["First to 6", "Out at 4 poison", "Offer back"]
    )


def test_a_players_sheet_saves_all_or_nothing_and_asks_before_it_ends_the_game(serve, pages):
    server = serve("--no-dial")
    begin(server, "apple-dearie")
    page = pages(server.host_url, **STILL)
    click(page, "Mend Ben")
    page.get_by_label("Name").fill("cy")
    page.get_by_label("Points").fill("11")
    click(page, "Save")
    expect(page.locator(".toast.error")).to_contain_text("already a player called Cy")
    page.get_by_label("Name").fill("Bo")
    click(page, "Save")
    expect(page.locator(".question")).to_contain_text("The game will go to Ben.")
    assert server.table()["game"]["players"][1]["points"] == 0
    agree(page, "Yes, correct it")
    expect_headline(page, "Bo wins!")
    assert page.locator(".toast.error").count() == 0


def test_who_comes_and_goes_after_the_end_is_shown_and_export_asks_first(serve, pages):
    server = serve("--no-dial", "--lan")
    begin(server, "apple-dearie")
    host, page = host_of(server), pages(server.host_url, **STILL)
    host.do("correct", name="Ben", points=11)
    expect_phase(page, "over")
    host.do("remove-player", name="Cy")
    expect(page.locator(".encore")).to_contain_text("1 more must be seated")
    expect(button(page, "Rematch")).to_have_count(0)
    guest_at(server, "Dee")
    expect(page.locator(".next-lineup bdi")).to_have_text(["Ana", "Ben", "Dee"])
    expect(card(page, "Cy")).to_be_visible()

    page.goto(f"{server.url}/history")
    page.get_by_text("Ended before any round: 1").click()
    page.locator("#game-1 summary").click()
    click(page, "Export record")
    expect(page.get_by_role("dialog")).to_contain_text("no longer be corrected")
    click(page, "Not yet")
    assert not host.do("ping")["host"]["locked"]
    click(page, "Export record")
    with page.expect_download():
        click(page, "Export and lock")
    expect(page.get_by_role("link", name="Export record")).to_be_visible()
    assert host.do("ping")["host"]["undo"] is None


def test_the_emulated_dial_has_the_keys_and_stays_when_rotten_apples_starts(serve, pages):
    server = serve("--sim")
    page = pages(server.host_url, **STILL)
    expect(page.locator(".dial-text")).to_contain_text("> Play at once")
    page.get_by_role("radio", name="with real cards").check()
    page.keyboard.press("ArrowRight")
    expect(page.locator(".dial-text")).to_contain_text("> Apple Dearie")
    expect(page.get_by_role("radio", name="with real cards")).to_be_checked()
    page.goto(f"{server.url}/dial")
    begin(server, "rotten-apples")
    expect(page.locator(".dial-text")).to_contain_text("Blanks?")
    expect(button(page, "Show buttons")).to_be_visible()


HASTY_SLEEPER = """
import sys
from appledial import cli
from appledial_firmware.settings import Settings
from appledial_firmware.sim import LiveDial
LiveDial.__init__.__kwdefaults__["settings"] = Settings(dim_after=1, blank_after=2)
cli.main(sys.argv[1:])
"""


def test_a_blanked_emulator_says_how_to_wake_it(tmp_path, pages):
    program = (sys.executable, "-c", HASTY_SLEEPER)
    with Server(tmp_path / "table", "--sim", program=program).running() as server:
        page = pages(server.host_url, **STILL)
        expect(page.locator(".asleep")).to_have_text("Asleep. Turn or press to wake it.")
        page.keyboard.press("ArrowRight")
        expect(page.locator(".dial-text")).to_contain_text("Choose a game")
