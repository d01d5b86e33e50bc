"""Phones in Apple Dearie: score cards, and standing in for the dial."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.clients import fetch
from tests.support.pages import assert_accessible
from tests.support.phone_page import (
    assert_buttons_are_told_apart,
    assert_large_print_fits,
    sees,
    sit,
    tap,
    use_large_print,
)
from tests.support.remote import guest_at, host_of
from tests.support.table_page import card

pytestmark = pytest.mark.browser


# Notes each face as it shows, and each thing that the step tells a screen reader.
WATCH_THE_STEP = """() => {
  Object.assign(window, { faces: [], said: new Set() });
  const seen = new WeakSet();
  new MutationObserver(() => {
    const face = document.querySelector(".step-window .step-face [role=img]");
    if (face && !seen.has(face)) faces.push(plain(face.ariaLabel)), seen.add(face);
    said.add(plain(document.querySelector(".step [role=status]")?.textContent ?? ""));
  }).observe(document.body, { subtree: true, childList: true, characterData: true });
}"""


def swipe_left(phone):
    phone.wait_for_selector(".step-way[aria-disabled=false]")
    phone.locator(".step-pad").scroll_into_view_if_needed()
    box = phone.locator(".step-pad").bounding_box()
    touch = phone.context.new_cdp_session(phone)
    for kind, across in (("Start", 0.9), ("Move", 0.7), ("Move", 0.3), ("End", None)):
        points = [{"x": box["x"] + across * box["width"], "y": box["y"] + 20}] if across else []
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def test_phones_stand_in_for_the_dial_each_on_its_own_turn(serve, pages):
    server = serve("--no-dial", "--lan")
    ana, ben = sit(pages, server, "Ana"), sit(pages, server, "Ben")
    cy = guest_at(server, "Cy")
    host = host_of(server)
    host.do("start", game="apple-dearie", first="Ana")
    sees(ben, "Ana picks an apple")
    ana.evaluate(WATCH_THE_STEP)
    order = ana.locator("main").aria_snapshot()
    assert order.index("Pick an apple") < order.index("Ana: points 0, poison 0")
    assert len({box.bounding_box()["y"] for box in ana.locator(".score-line li").all()}) == 1
    use_large_print(ana)
    assert_large_print_fits(ana)
    tap(ana, "Red")
    expect(ana.get_by_role("button", name="Roll")).to_be_in_viewport(ratio=0.99)
    tap(ana, "Roll")
    sees(ben, "Ana turns the apple")
    assert_accessible(ana)
    expect(ben.locator(".step")).to_have_count(0)
    expect(ana.locator(".step [role=status]")).to_contain_text("Use earphones")
    assert_large_print_fits(ana)
    swipe_left(ana)
    ana.wait_for_function("() => [...said].some((words) => words?.startsWith('It is'))")
    faces, said = ana.evaluate("[faces, [...said].filter(Boolean)]")
    face = faces[-1]
    assert len(faces) == server.table()["game"]["roll"]["steps"] > 1
    assert "Use earphones" in said[-2]
    assert said[-1] == ("It is poisoned." if face == "skull" else "It is sweet.")
    assert_buttons_are_told_apart(ana)
    expect(ana.locator(".step-face")).to_be_in_viewport(ratio=0.99)
    tap(ana, "Cy")

    expect(ana.locator(".step")).to_have_count(0)
    expect(ana.locator(".guess")).to_have_count(0)
    tap(ben, "Poison")
    expect(ben.get_by_role("button", name="Poison")).to_have_attribute("aria-pressed", "true")
    assert_accessible(ben)
    expect(ben.locator(".step-face")).to_have_count(0)
    ana.evaluate("""() => {
        const title = document.querySelector("h1");
        window.titles = new Set();
        const note = () => titles.add(plain(title.textContent));
        new MutationObserver(note).observe(title, { characterData: true, subtree: true });
    }""")
    cy.do("answer", prompt=cy.seat()["step"]["id"], value=0)
    expect(ana.locator(".bitten [role=img]")).to_have_accessible_name(face)
    assert ana.evaluate("[...titles][0]") == "Cy bites…"
    score = "1 of 3 poison" if face == "skull" else "3 of 11 apples"
    expect(card(ben, "Cy").get_by_role("img", name=score)).to_be_visible()
    verdict = "Right!" if face == "skull" else "Wrong!"
    expect(ana.locator(".guesses")).to_have_text(f"{verdict} Ben guessed poison.")
    expect(ana.locator(".unseen[aria-live]")).to_contain_text("Ben guessed poison.")
    assert_accessible(ana)

    host.do("stop")
    record = fetch(server, "/export/games/1.jsonl", Cookie=host.cookie).body
    assert {"move": "spin", "direction": "ccw"} in map(json.loads, record.splitlines())
