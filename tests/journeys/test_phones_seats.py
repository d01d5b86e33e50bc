"""Taking a seat, moving it, and coming and going."""

import pytest
from playwright.sync_api import expect

from tests.support import made_up_language
from tests.support.page_words import plain
from tests.support.pages import assert_accessible
from tests.support.phone_page import change_language, choose, hand, open_phone, sees, sit, tap
from tests.support.remote import guest_at, host_of, use_deck

pytestmark = pytest.mark.browser


def test_a_seat_moves_to_another_phone_only_by_the_hosts_word(serve, pages):
    server = serve("--no-dial", "--lan")
    guest_at(server, "Ben")
    old = sit(pages, server, "Ana")
    old.get_by_label("Your birthday").fill("3/4")
    old.keyboard.press("Enter")
    tap(old, "3 April")
    expect(old.get_by_text("Your birthday: 3 April")).to_be_visible()
    host_of(server).do("start", game="rotten-apples", phones=True, first="Ben")
    sees(old, "Ben chooses")
    cards = hand(old)

    new = open_phone(pages, server)
    new.get_by_label("Your name").fill(" ANA ")
    tap(new, "Take a seat")
    expect(new.get_by_role("alert")).to_contain_text("already a player called Ana")
    assert_accessible(new)
    tap(new, "That's me: Ana")
    code = new.locator(".claim-code").inner_text()
    assert hand(new) == []
    table = pages(server.host_url, reduced_motion="reduce")
    expect(table.get_by_text(code, exact=True)).to_be_visible()
    table.get_by_role("button", name="Grant").click()

    sees(new, "Ben chooses")
    sees(old, "Come into the orchard")
    assert (hand(new), hand(old), len(cards)) == (cards, [], 10)


def test_a_phone_changes_its_language_and_keeps_its_seat_and_its_words(serve, pages):
    server = serve("--no-dial", "--lan")
    host, ana, other = host_of(server), guest_at(server, "Ana"), made_up_language.CODE
    host.do("set-language", language="en")
    phone = open_phone(pages, server)
    phone.goto(f"{server.url}/join?lang=en")
    phone.get_by_label("Your name").fill("Ben")
    change_language(phone, other)
    tap(phone, "Take a seat")
    expect(phone.locator(".who")).to_have_text("Ben")
    expect(phone.get_by_role("link", name="Rules")).to_have_attribute(
        "href", f"/rules?lang={other}"
    )
    warning = phone.get_by_text("(English) could give you away")
    tap(phone, "Add your own cards")
    expect(warning).to_be_visible()

    use_deck(server, [f"Tale {n}: ____." for n in range(12)], [f"thing {n}" for n in range(60)])
    host.do("set-house", house={"blank_apples": 1})
    host.do("start", game="rotten-apples", phones=True, first="Ana")
    ana.play_brown_card()
    tap(phone, "Blank: write your own answer")
    answer = phone.get_by_label("Write your answer")
    answer.fill("ein Hut")
    expect(warning).to_be_visible()
    tap(phone, "Menu")
    change_language(phone, "en")
    expect(answer).to_have_value("ein Hut")
    expect(warning).to_have_count(0)
    host.do("set-language", language=other)
    expect(phone.get_by_text("could give you away")).to_be_visible()
    assert plain(phone.locator("h1").text_content()) == "Choose a card"


def test_a_guest_arrives_late_is_skipped_leaves_and_comes_back(serve, pages):
    server = serve("--no-dial", "--lan")
    host, ana, ben = host_of(server), guest_at(server, "Ana"), guest_at(server, "Ben")
    use_deck(server, [f"Tale {n}: ____." for n in range(12)], [f"thing {n}" for n in range(60)])
    host.do("start", game="rotten-apples", phones=True, first="Ana")
    ana.play_brown_card()
    cy = sit(pages, server, "Cy")
    sees(cy, "You watch this round")

    host.do("void")
    expect(cy.get_by_text("Round 1 is void.")).to_be_visible()
    ana.play_brown_card()
    choose(cy, 3)
    server.kill()
    server.start()
    expect(cy.get_by_text("Reconnecting")).to_be_hidden()
    expect(cy.get_by_role("button", pressed=True)).to_have_text(hand(cy)[3])
    host.do("skip", name="Cy")
    sees(cy, "You watch this round")

    host.do("skip", name="Ana")
    ben.play_brown_card()
    sees(cy, "Choose a card")
    expect(cy.get_by_role("button", name="Tap a card")).to_be_disabled()

    host.do("correct", name="Cy", points=2)
    tap(cy, "Menu")
    tap(cy, "Leave")
    tap(cy, "Yes, leave")
    sees(cy, "You have left")
    tap(cy, "Come back as Cy")
    expect(cy.get_by_role("img", name="2 of 3 Brown Cards")).to_be_visible()


def test_a_double_tap_turns_over_one_answer_and_the_keyboard_is_enough(serve, pages):
    server = serve("--no-dial", "--lan")
    guests = [guest_at(server, name) for name in ("Ben", "Cy")]
    ana = sit(pages, server, "Ana")
    host_of(server).do("start", game="rotten-apples", phones=True, first="Ana")

    def press(button):
        expect(button).to_be_enabled()
        button.press("Enter")

    press(ana.locator("button.option").first)
    press(ana.get_by_role("button", name="Play this card"))
    sees(ana, "Read your card out")
    for guest in guests:
        guest.hand_in()

    turn_over = ana.get_by_role("button", name="Turn over answer")
    expect(turn_over).to_be_enabled()
    # The page's clock stands still, so the second tap is a quick one on any machine.
    ana.clock.install(time=0)
    ana.clock.pause_at(3600)
    expect(ana.get_by_text("Reconnecting")).to_be_hidden()
    turn_over.tap()
    expect(turn_over).to_have_text("Turn over answer 2 of 3")
    turn_over.tap(force=True)
    ana.clock.resume()
    expect(turn_over).to_be_enabled()
    expect(turn_over).to_have_text("Turn over answer 2 of 3")
    press(turn_over)
    expect(turn_over).to_have_text("Turn over answer 3 of 3")
    expect(turn_over).to_be_focused()
