"""From a lobby on loopback alone, to a round among guests with phones and without."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phone_page import sees, sit, tap
from tests.support.remote import guest_at, host_of, use_deck
from tests.support.table_page import STILL, card, click, expect_phase, step

pytestmark = pytest.mark.browser


def test_phones_are_let_in_and_other_hands_come_to_the_hosts_screen(serve, pages):
    server = serve("--no-dial")
    use_deck(server, [f"Rule {n}: ____." for n in range(30)], [f"goose {n}" for n in range(140)])
    page = pages(server.host_url, **STILL)
    expect(page.get_by_role("radio", name="Pass this screen")).to_be_checked()
    page.get_by_role("radio", name="On phones (lets them in)").click()
    expect(page.get_by_role("img", name="QR code to join")).to_be_visible()
    picker, phone, host = guest_at(server, "Ana"), sit(pages, server, "Ben"), host_of(server)
    for _ in range(4):
        host.do("add-player")
    expect(page.locator(".rounds")).to_have_text("About 20 rounds.")
    click(page, "Try the short game")
    expect(page.locator(".facts")).to_contain_text("About 10 rounds.First to 6")
    expect(page.locator(".how")).to_contain_text("Bramley will play on this screen")

    for _ in range(6):
        host.do("add-player")
    expect(page.locator(".how")).to_contain_text("10 guests will play")
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Play Rotten Apples")  # A full table has no field for a name.
    click(page.locator(".sheet"), "Ana")
    expect_phase(page, "choose")
    picker.play_brown_card()
    sees(phone, "Choose a card")
    click(card(page, "Ben"), "Mend Ben")
    click(page, "Their phone is flat")
    expect(page.locator(".help")).to_contain_text("Pippin plays on the host's screen, then Ben.")
    assert "goose" not in page.content()
    step(page, "Lift the cover")
    expect(page.locator(".step-option", has_text="goose")).to_have_count(10)
    assert_accessible(page)
    step(page, "Close the cover")
    step(page, "Lift the cover")
    step(page, "Garden of Eden")
    step(page, "Keep them all")
    expect(page.locator(".step-title")).to_have_text("Your card")
    page.locator(".step-option").first.click()
    step(page, "Hand it in")
    expect(page.locator(".step-who")).to_have_text("Ben")
    assert "goose" not in page.content()
    expect_phase(page, "answer")
    tap(phone, "Play on this phone")
    sees(phone, "Choose a card")
    expect(page.locator(".step-who")).to_have_text("Russet")
