"""A table that has read nothing: the sound, the slides, the tips, and a guest who cannot see."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phone_page import assert_buttons_are_told_apart, choose, sees, sit, tap
from tests.support.remote import guest_at, host_of
from tests.support.table_page import STILL, click

pytestmark = pytest.mark.browser

LISTEN = """() => {
  window.heard = [];
  speechSynthesis.speak = ({ text, pitch }) => text && heard.push({ text: plain(text), pitch });
}"""


def test_slides_then_a_practice_round_with_one_guest_on_a_phone(serve, pages):
    server = serve("--no-dial", "--lan", "--skill", "sharp")
    host = host_of(server)
    assert host.do("ping")["host"]["games"][0]["bot_skill"] == "sharp"
    ben = sit(pages, server, "Ben")
    ana = guest_at(server, "Ana")
    ana.do("always-on-phone", on=True)
    tap(ben, "Always play on this phone")
    expect(ben.get_by_role("button", pressed=True)).to_have_text("Always play on this phone")
    host.do("use-phones", game="rotten-apples", dealt=True, on=False)
    host.do("set-house", house={"hands_of_five": True, "answer_seconds": 300})
    host.do("start", game="rotten-apples", phones=True, first="Ana", practice=True)

    page = pages(server.host_url, **STILL)
    page.evaluate(LISTEN)
    click(page, "Turn the sound on")
    expect(page.get_by_role("button", name="Narrator")).to_have_attribute("aria-pressed", "true")
    expect(ben.locator(".lesson-offer")).to_contain_text("New to this game?")
    click(page, "Learn it in a minute")
    page.wait_for_function("() => heard.length")
    first = page.evaluate("heard[0]")
    assert first["text"] == "One is Steve's" and first["pitch"] > 1.5
    host.do("turn-slide", place=2)
    sees(ben, "Plant seeds")
    assert_accessible(page)
    tap(ben, "Back")
    sees(ben, "Fill in the blank")
    expect(page.locator(".lesson h2")).to_have_text("Plant seeds")
    click(page, "Skip")

    ana.play_brown_card()
    sees(ben, "Choose")  # His turn has closed the slides that he was still reading.
    expect(ben.locator("main .green-card")).to_have_count(5)
    for screen in (ben, page):
        expect(screen.locator(".tip")).to_contain_text("Garden of Eden")
        expect(screen.get_by_role("timer")).to_contain_text("seconds left")
    click(page, "Nudge")
    page.wait_for_function("() => heard.at(-1).text === 'We are waiting for you, Ben!'")
    choose(ben, *range(server.table()["game"]["blanks"]))
    tap(ben, "Hand it in")
    sees(ben, "The answers are in")
    for place in range(2):
        answers = ana.do("read", answer=place)["table"]["game"]["dealt"]["answers"]
        sentence = "".join(part["text"] for part in answers[place]["sentence"])
        spoken = ben.locator(".unseen[aria-live]")
        expect(spoken).to_have_text(f"Answer {place + 1} of 2: {sentence}")
    assert_buttons_are_told_apart(ben)
    ana.do("favour", answer=1)
    expect(spoken).to_contain_text(f"The winning answer: {sentence}")
