"""What matters can be seen, reads the right way, and leads somewhere."""

import pytest
from playwright.sync_api import expect

from appledial.decks.cards import BrownCard, Pack
from tests.support.pages import (
    LEAST_TEXT,
    PHONE,
    TV,
    assert_accessible,
    catch_up,
    set_text_size,
    small_text,
)
from tests.support.phone_page import choose, open_phone, sees, sit, tap
from tests.support.processes import Server
from tests.support.remote import begin, guest_at, host_of, use_deck
from tests.support.table_page import LAYOUT_FAULTS, STILL, card, expect_phase, step

pytestmark = pytest.mark.browser

# The words of an element, in the order that they stand from left to right.
LEFT_TO_RIGHT = """(element) => {
  const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
  for (let text; (text = texts.nextNode()); ) {
    for (const word of text.data.matchAll(/[\\p{L}\\d]+/gu)) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      found.push([range.getBoundingClientRect().left, word[0]]);
    }
  }
  return found.sort((a, b) => a[0] - b[0]).map(([, word]) => word);
}"""
FONT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def on_phones(server, guests, prompt, answer):
    use_deck(server, [prompt.format(n) for n in range(30)], [answer.format(n) for n in range(140)])
    phones = [guest_at(server, name) for name in guests]
    host_of(server).do("start", game="rotten-apples", phones=True, first=guests[0])
    phones[0].play_brown_card()
    return phones


def read_all(phones):
    for phone in phones[1:]:
        phone.hand_in()
    for place in range(len(phones)):
        phones[0].do("read", answer=place)


def test_a_hebrew_card_runs_from_the_right_and_hebrew_names_keep_their_order(serve, pages):
    server = serve("--no-dial", "--lan")
    on_phones(server, ["Ana", "Ben"], "אני אוהב ____, מאוד {}!", "cats{}")
    tv = pages(server.url, TV, **STILL)
    expect_phase(tv, "answer")
    assert tv.locator(".large").evaluate(LEFT_TO_RIGHT)[1:] == ["מאוד", "אוהב", "אני"]
    host = host_of(server)
    host.do("stop")
    host.do("new-game")
    page = pages(server.host_url, TV, **STILL)
    for name in ("דן", "רות", "Cy"):
        host.do("add-player", name=name)
    why = page.locator(".how p", has_text="Cy")
    first, second, _and, last = why.evaluate(LEFT_TO_RIGHT)[3:7]
    assert [first, second, last] == ["דן", "רות", "Cy"]


def test_a_stored_card_cannot_reverse_the_rest_of_its_sentence(evening, pages):
    night = evening(dial=False)
    prompts = tuple(BrownCard(f"I saw ____ one two {n}", 1) for n in range(9))
    answers = tuple(f"x{n} \u2069\u202eevil" for n in range(50))
    night.use_pack(Pack("Old", prompts, answers)).start("rotten-apples", phones=True)
    night.play_on(until=lambda: night.state.phase == "judge")
    night.close()
    with Server(night.database.path.parent, "--no-dial").running() as server:
        words = pages(server.url, TV, **STILL).locator(".large").evaluate(LEFT_TO_RIGHT)
    assert words[:2] + words[3:6] == ["I", "saw", "evil", "one", "two"]


def test_twelve_answers_are_judged_in_type_that_reads_from_a_sofa(serve, pages):
    server = serve("--no-dial", "--lan")
    guests = [f"Guest {seat}" for seat in range(12)]
    # Both are a little longer than the average built-in card.
    prompt = "Rule {} of the orchard: never trust ____, least of all with ____."
    phones = on_phones(server, guests, prompt, "a goose that is called no. {}")
    read_all(phones)
    for place, phone in enumerate(phones[1:]):
        phone.do("seed", kind="steve", answer=place)
    tv = pages("about:blank", (1280, 720), **STILL)
    tv.clock.install()
    tv.goto(server.url)
    tiles = tv.locator(".answers li")
    expect(tiles).to_have_count(12)
    assert tv.locator(".stage").inner_text().count("never trust") == 1
    assert tiles.first.evaluate(FONT_SIZE) >= 24
    assert tv.evaluate(LAYOUT_FAULTS, False) == []
    expect(tiles.locator(".seed-group:visible")).to_have_count(11)
    catch_up(tv)  # With a ping unanswered, the jump would look like a lost table.
    tv.clock.fast_forward("00:15")
    expect(tv.locator(".large .blank")).to_have_count(2)  # Once the last answer has been read.
    phones[0].do("favour", answer=0)
    expect(tiles.locator(".author")).to_have_count(11)
    assert tiles.first.evaluate(FONT_SIZE) >= 24
    phones[5].do("not-me")
    expect(card(tv, "Guest 5")).to_contain_text("no phone")


def test_the_apple_hides_no_tag_beside_the_dial(serve, pages):
    server = serve("--sim")
    host = host_of(server)
    begin(server, "apple-dearie", names=("Ana", "Ben", "Cy", "Dee"))
    host.do("use", device="screen")
    page = pages(server.host_url, (1280, 800), **STILL)
    step(page, "Red")
    expect_phase(page, "roll")
    host.do("use", device="dial")
    expect(page.locator(".dial")).to_be_visible()
    witch = card(page, "Ana")
    for part in (".tag", ".name", ".points"):
        assert not overlap(witch.locator(".token"), witch.locator(part)), part


def test_a_phone_on_its_side_shows_the_brown_card_and_the_hand_together(serve, pages):
    server = serve("--no-dial", "--lan")
    phone = sit(pages, server, "Ben")
    on_phones(server, ["Ana"], "Rule {}: never trust ____.", "a goose called {}")
    phone.set_viewport_size({"width": PHONE[1], "height": PHONE[0]})
    sees(phone, "Choose a card")
    for part in (".prompt", ".green-card >> nth=0", ".green-card >> nth=5", "main .dock button"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)


def test_text_follows_the_phones_own_size_and_a_card_can_still_be_played(serve, pages):
    server = serve("--no-dial", "--lan")
    phone = sit(pages, server, "Ben")
    on_phones(server, ["Ana", "Cy"], "Rule {}: never trust ____.", "a goose called {}")
    set_text_size(phone, 2)
    sees(phone, "Choose a card")
    expect(phone.locator("main .dock button")).to_be_in_viewport(ratio=0.99)
    choose(phone, 9)
    tap(phone, "Hand it in")
    sees(phone, "Your answer is in")
    ready = {"/join": ".hand", "/": ".scorecard", "/rules": "h2", "/history": ".empty", "/x": "h1"}
    for path, part in ready.items():
        phone.goto(server.url + path)
        expect(phone.locator(part).first).to_be_visible()
        expect(phone.locator("meta[name=text-scale]")).to_have_attribute("content", "scale")
        assert not small_text(phone, 2 * LEAST_TEXT), path
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE[0], path
    set_text_size(phone, 0.75)
    expect(phone.locator("body")).to_have_css("font-size", f"{LEAST_TEXT}px")


def test_the_brown_cards_lie_face_up_on_the_tv_and_on_every_phone(serve, pages):
    server = serve("--no-dial", "--lan")
    phone, picker = sit(pages, server, "Ben"), guest_at(server, "Ana")
    use_deck(server, [f"Is {n} ripe?" for n in range(30)], [f"goose {n}" for n in range(140)])
    host_of(server).do("start", game="rotten-apples", phones=True, first="Ana")
    first, second = (brown["text"] for brown in picker.seat()["brown_cards"])
    for page in (pages(server.url, TV, **STILL), phone):
        expect(page.locator(".brown-card")).to_contain_text([first, second])


def test_a_guest_finds_a_way_on_from_every_address_and_every_slip(serve, pages):
    server = serve("--no-dial", "--lan")
    host = host_of(server)
    for name in ("Ana", "Ben"):
        host.do("add-player", name=name)
    phone = open_phone(pages, server)
    for path, link in (("/dial", "Take a seat"), ("/jion", "Take a seat"), ("/", "Play on this")):
        phone.goto(server.url + path)
        phone.get_by_role("link", name=link).tap()
        sees(phone, "Come into the orchard")

    phone.get_by_label("Your name").fill("ana")
    tap(phone, "Take a seat")
    expect(phone.get_by_role("alert")).to_contain_text("If that is you")
    tap(phone, "That's me: Ana")
    tap(phone, "Not me")
    tap(phone, "Give it back")
    sees(phone, "Come into the orchard")
    expect(phone.get_by_role("alert")).to_be_empty()
    tap(phone, "That's me: Ben")
    tap(phone, "Change my name")
    phone.get_by_label("Your name").fill("Benedict")
    assert_accessible(phone)
    phone.keyboard.press("Enter")
    expect(phone.locator(".guests bdi")).to_have_text(["Ana", "Benedict"])


def test_a_picker_who_finds_steve_jobs_is_told_so_and_a_guest_called_steve_is_not_him(serve, pages):
    server = serve("--no-dial", "--lan")
    host, picker, steve = host_of(server), sit(pages, server, "Ana"), guest_at(server, "Steve")
    page = pages(server.host_url, **STILL)
    page.get_by_role("radio", name="dealt for you").check()
    expect(page.locator(".facts .tag")).to_have_count(3)
    expect(page.locator(".facts")).to_contain_text("Everyday")
    host.do("start", game="rotten-apples", phones=True, first="Ana")
    expect(page.get_by_role("list", name="Brown Cards").locator("li")).to_have_count(2)

    def answer(value):
        host.do("answer", prompt=host.do("ping")["host"]["step"]["id"], value=value)

    answer(0)
    steve.hand_in()
    answer(0)
    answer(0)
    answer(1 - steve.seat()["own_answer"])
    sees(picker, "You found Steve Jobs")
    expect(page.locator(".author")).to_have_text(["Steve Jobs", "Steve"])
