"""Games played on the table page, with the page standing in for the dial."""

import re
import socket

import pytest
from playwright.sync_api import expect

from tests.support.page_words import plain
from tests.support.pages import assert_accessible
from tests.support.processes import Firmware
from tests.support.remote import begin, guest_at, host_of, phone_at, upload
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

# Notes what the page says each time that it changes, so that a passing moment can be checked.
WATCH = """() => {
  window.moments = [];
  const note = () => moments.push({
    phase: document.querySelector("main").dataset.phase,
    text: plain(document.body.innerText),
    points: [...document.querySelectorAll(".points")].map((p) => parseInt(plain(p.textContent))),
  });
  new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
}"""

TAP_THE_NEXT_PROMPT_AT_ONCE = """() => new MutationObserver((_, observer) => {
  const button = document.querySelector(".step[data-kind=show] button");
  if (button) { observer.disconnect(); button.click(); window.tapped = true; }
}).observe(document.body, { subtree: true, childList: true })"""

LISTEN = """() => {
  window.heard = { tones: 0, words: [] };
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { heard.tones++; start.call(this, when); };
  speechSynthesis.speak = (utterance) => heard.words.push(plain(utterance.text));
}"""


def test_a_game_with_no_dial_keeps_the_face_covered_and_the_bite_in_suspense(serve, pages):
    server = serve("--no-dial")
    upload(server, "/api/box", "sweet.toml", SWEET_BOX)
    begin(server, "apple-dearie", points_to_win=5)
    page = pages(server.host_url)
    expect(page.locator(".facts")).to_contain_text("First to 5")
    page.evaluate(LISTEN)
    page.evaluate(TAP_THE_NEXT_PROMPT_AT_ONCE)
    step(page, "Purple")
    expect(page.get_by_role("button", name="Roll")).to_be_enabled()
    assert page.evaluate("tapped")
    assert server.table()["game"]["phase"] == "roll"
    expect(card(page, "Ana").get_by_role("img", name="purple apple worth 5")).to_be_visible()
    step(page, "Roll")
    expect_phase(page, "spin")
    roll = server.table()["game"]["roll"]["value"]
    expect(page.locator(".stage").get_by_role("img", name=f"die showing {roll}")).to_be_visible()

    face = page.locator(".step").get_by_role("img", name="apple worth 5")
    expect(page.locator(".step")).to_contain_text("Hide the screen from the others")
    assert face.count() == 0
    click(page, "Clockwise")
    expect(face).to_be_visible()
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange')); delete document.hidden")
    assert face.count() == 0
    expect(page.locator(".step")).to_contain_text("It is hidden.")

    step(page, "Ben")
    expect(card(page, "Ben")).to_contain_text("asked")
    expect(card(page, "Ben").locator(".token")).to_be_visible()
    page.evaluate(WATCH)
    step(page, "Eat")
    expect_headline(page, "Ben wins")
    moments = page.evaluate("moments")
    phases = list(dict.fromkeys(moment["phase"] for moment in moments))
    assert phases[-3:] == ["bite", "reveal", "over"]
    for moment in (moment for moment in moments if moment["phase"] == "bite"):
        assert moment["points"] == [0, 0, 0]
        assert not re.search("scores|wins|winner", moment["text"])
    expect_score(page, "Ben", "5 of 5 apples")
    assert page.evaluate("heard.tones") > 0
    assert page.evaluate("heard.words.filter(Boolean)") == [
        "Apple Dearie, Ben?",
        "Sweet! Ben scores 5, and now has 5 points.",
        "Ben wins!",
    ]

    click(page, "Rematch")
    expect_score(page, "Ben", "0 of 5 apples")


def test_a_real_cards_game_from_birthdays_to_the_winner(serve, pages):
    server = serve("--no-dial")
    page = pages(server.host_url, **STILL)
    expect(page.locator(".start .primary")).to_have_text("Play against three bots")
    page.get_by_role("radio", name="with real cards").check()
    page.get_by_label("Name").press_sequentially("Ana\nBen\nCy\n")
    click(page, "House rules…")
    click(page, "Short game", exact=False)
    open_setting(page, "Birthdays…")
    sheet = page.locator(".sheet")
    for name, text in [("Ana", "30 Smarch"), ("Ben", "1/5"), ("Cy", "June 9")]:
        sheet.get_by_label(name).fill(text)
    click(sheet, "Done")
    expect(sheet).to_contain_text('"30 Smarch" is not a date')
    assert_accessible(page)
    click(sheet, re.compile("5.*jan", re.I))
    sheet.get_by_label("Ana").fill("20/12")
    click(sheet, "Done")
    expect(sheet).to_be_hidden()

    click(page, "Play Rotten Apples")
    expect(card(page, "Ben")).to_contain_text("Picker")
    step(page, "Two blanks")
    expect(page.locator(".stage .tumbler")).to_have_count(2)
    step(page, "Steve")
    expect_score(page, "Ben", "1 of 2 Brown Cards")
    expect(page.locator(".steve-tally")).to_contain_text("1 draw, 1 win")
    click(page, "Mend Cy")
    click(page, "Claim Garden of Eden")
    agree(page, "Claim Garden of Eden")
    expect_score(page, "Cy", "Garden of Eden used")
    for winner in ("Cy", "Ben"):
        step(page, "One blank")
        step(page, winner)
    expect_headline(page, "Ben wins")
    expect(page.get_by_role("list", name="Pickers").locator("li")).to_have_text(
        ["Ben", "Ben", "Cy"]
    )
    click(page, "New game")
    expect(page.get_by_role("heading", name="Who is playing?")).to_be_visible()
    page.reload()
    expect(page.get_by_role("radio", name="with real cards")).to_be_checked()


def test_the_host_runs_a_round_on_phones_and_the_page_reads_it_aloud(serve, pages):
    server = serve("--no-dial", "--lan")
    phones = {name: guest_at(server, name) for name in ("Ana", "Ben", "Cy")}
    page = pages(server.host_url, **STILL)
    expect(page.locator(".start button")).to_have_text(["Play Apple Dearie"])
    page.get_by_role("radio", name="dealt for you").check()
    click(page, "Play Rotten Apples")
    click(page.locator(".sheet"), "Ana")
    expect_phase(page, "choose")
    page.evaluate(LISTEN)
    click(page, "Read aloud")
    click(page, "Sound")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    expect(page.get_by_role("img", name="QR code to join")).to_be_visible()
    click(page, "Play Brown Card 1")
    agree(page, "Play this card")
    expect_phase(page, "answer")

    phones["Ben"].hand_in()
    expect(card(page, "Ben")).to_contain_text("handed in")
    click(page, "Skip Cy")
    agree(page, "Skip this round")
    click(page, "Turn over an answer")
    on_the_page = page.locator(".brown-card.large:has(mark)").text_content()
    assert page.evaluate("heard.words")[-1] == plain(on_the_page)
    click(page, "Turn over an answer")
    expect_phase(page, "judge")
    own = phones["Ben"].seat()["own_answer"]
    click(page, f"Pick answer {own + 1}")
    agree(page, "This one wins")
    expect(page.locator(".author")).to_have_text(["Ben", "Steve Jobs"])
    assert page.evaluate("heard.tones") == 0

    code = phone_at(server).do("claim", name="Cy")["seat"]["code"]
    expect(page.locator(".claim")).to_contain_text(code)
    click(page, "Deny")
    expect(page.locator(".notice")).to_have_count(0)
    new_phone = phone_at(server)
    new_phone.do("claim", name="Cy")
    click(page, "Grant")
    expect(page.locator(".notice")).to_have_count(0)
    assert new_phone.seat()["status"] == "seated"


@pytest.fixture
def dial(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = f"127.0.0.1:{spare.getsockname()[1]}"
    dial = Firmware(f"listen://{address}", tmp_path / "settings.toml").start()
    dial.url = f"socket://{address}"
    yield dial
    if dial.process.poll() is None:
        dial.kill()


def test_a_dial_unplugged_in_mid_spin_is_finished_on_the_page(serve, pages, dial):
    server = serve("--dial", dial.url)
    upload(server, "/api/box", "sweet.toml", SWEET_BOX)
    begin(server, "apple-dearie", points_to_win=5)
    page = pages(server.host_url, **STILL)
    for asked, verb in [("Pick an apple", "press"), ("to roll", "press"), ("& turn", "turn -1")]:
        dial.shows(asked)
        dial.do(verb)
    dial.shows("keep turning", "press to hide")
    roll = server.table()["game"]["roll"]
    expect_phase(page, "spin")
    expect(page.locator(".step")).to_have_count(0)

    dial.kill()
    expect(page.locator(".notice.unplugged")).to_contain_text("The dial is disconnected")
    click(page, "Play on screen")
    # The same spin goes on, covered: there is no second roll and no other direction to choose.
    expect(page.locator(".step-window")).to_have_text("It is hidden.Look again")
    assert server.table()["game"]["roll"] == roll
    step(page, "Look again")
    expect(page.locator(".step").get_by_role("img", name="apple worth 5")).to_be_visible()
    click(page, "Back to the dial")
    click(page, "Play on screen")
    step(page, "Cy")
    step(page, "Eat")
    expect_headline(page, "Cy wins")

    server.kill()
    expect(page.locator(".notice")).to_contain_text("lost the table")
    server.start()
    expect(page.locator(".notice.lost")).to_have_count(0)
    host_of(server).do("rematch")
    expect_headline(page, "picks an apple")
