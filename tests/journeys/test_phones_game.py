"""A whole game of Rotten Apples on four phones and a TV."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, assert_accessible
from tests.support.phone_page import (
    assert_large_print_fits,
    choose,
    hand,
    sees,
    sit,
    tap,
    tap_on,
    use_large_print,
)
from tests.support.remote import host_of, use_deck
from tests.support.wifi import WiFi

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"
PROMPTS = [f"Tale {n}: ____ met ____ by the <svg onload=alert(1)>." for n in range(12)]
ANSWERS = [f"a {MARKUP} number {n} here" for n in range(60)]


def preview(phone):
    return phone.locator(".prompt mark")


def play_brown_card(picker):
    tap_on(picker.locator("button.option").last)
    tap(picker, "Play this card")


def hand_in(*phones):
    for phone in phones:
        choose(phone, 0, 1)
        tap(phone, "Hand it in")


def read_out(picker):
    for place in range(1, 5):
        tap(picker, f"Turn over answer {place} of 4")
    sees(picker, "Pick the funniest")


def pick(picker, card):
    tap_on(picker.locator("button.answer", has_text=card))
    tap(picker, "Pick answer")


def answer_through_a_drop_out(phone):
    wifi = WiFi(phone)
    phone.reload()
    sees(phone, "Choose two cards")
    cards = hand(phone)
    choose(phone, 4)
    expect(preview(phone)).to_have_text([cards[4]])
    wifi.switch(up=False)
    expect(phone.get_by_text("Reconnecting")).to_be_visible()
    choose(phone, 7)
    tap(phone, "Hand it in")
    wifi.switch(up=True)
    expect(phone.get_by_text("cannot be reached")).to_be_visible()
    expect(preview(phone)).to_have_text([cards[4], cards[7]])
    phone.reload()
    expect(preview(phone)).to_have_text([cards[4], cards[7]])
    assert hand(phone) == cards
    assert_large_print_fits(phone)
    expect(phone.get_by_role("button", name="Hand it in")).to_be_in_viewport(ratio=0.99)
    tap(phone, "Hand it in")
    sees(phone, "Your answer is in")


def answer_then_change(phone):
    cards = hand(phone)
    hand_in(phone)
    sees(phone, "Your answer is in")
    choose(phone, 2)
    tap(phone, "Swap order")
    expect(preview(phone)).to_have_text([cards[2], cards[0]])
    assert_accessible(phone)
    tap(phone, "Change answer")
    sees(phone, "Your answer is in")
    return [cards[2], cards[0]]


def visit_eden(phone):
    before = hand(phone)
    tap(phone, "Garden of Eden")
    for card in before[:2]:
        tap(phone.get_by_role("dialog"), card)
    assert_accessible(phone)
    tap(phone, "Throw away 2 cards")
    assert hand(phone) == before
    tap(phone, "Yes, swap")
    expect(phone.get_by_role("dialog")).to_be_hidden()
    assert len(hand(phone)) == 10
    assert set(before) - set(hand(phone)) == set(before[:2])
    expect(phone.get_by_role("button", name="Garden of Eden")).to_have_count(0)


def test_a_whole_game_with_a_drop_out_and_markup_for_names_and_cards(serve, pages):
    server = serve("--no-dial", "--lan")
    host = host_of(server)
    use_deck(server, PROMPTS, ANSWERS)
    host.do("set-house", house={"brown_cards_to_win": 2})
    tv = pages(server.url, LAPTOP, reduced_motion="reduce")
    ana, ben, cy, mal = phones = [sit(pages, server, name) for name in ("Ana", "Ben", "Cy", MARKUP)]
    host.do("start", game="rotten-apples", phones=True, first="Ana")

    use_large_print(ben)
    play_brown_card(ana)
    answer_through_a_drop_out(ben)
    pair = answer_then_change(mal)
    visit_eden(cy)
    expect(cy.get_by_text("Yours is the last answer")).to_be_visible()
    assert len({card for phone in phones for card in hand(phone)}) == 40
    assert pair[0] not in tv.content() + ana.content() and "number" not in tv.inner_text("body")
    hand_in(cy)
    read_out(ana)

    own = mal.locator(".answer", has_text="yours")
    expect(own.locator("mark")).to_have_text(pair)
    tap(own, "That's Steve")
    seeded = ana.locator(".answer", has=ana.get_by_role("img", name=f"That's Steve Jobs: {MARKUP}"))
    expect(seeded.locator("mark")).to_have_text(pair)
    assert_accessible(mal)
    assert_large_print_fits(ben)
    pick(ana, pair[0])
    expect(ben.locator(".favoured .author bdi")).to_have_text(MARKUP)
    assert {*ben.locator(".author bdi").all_text_contents()} == {MARKUP, "Ben", "Cy", "Steve Jobs"}
    expect(tv.locator("main")).to_contain_text(f"{pair[0]} met {pair[1]}")
    for page in (tv, *phones):
        assert page.locator("[onerror], [onload]").count() == 0

    sees(mal, "The round is yours!")
    for phone in (ana, ben, cy):
        sees(phone, "takes the Brown Card")
    played = {hand(phone)[0] for phone in (ana, ben, cy)}
    play_brown_card(mal)
    hand_in(ana, ben, cy)
    read_out(mal)
    (steves,) = {*mal.locator(".answer mark:first-of-type").all_text_contents()} - played
    pick(mal, steves)
    sees(mal, "You win!")
    sees(ana, f"{MARKUP} wins!")
    expect(tv.locator("body")).to_contain_text(f"{MARKUP} wins")
    assert_accessible(ana)
    assert_large_print_fits(ben)
