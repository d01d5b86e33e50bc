"""Phones in Apple Dearie: score cards, and standing in for the dial."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import assert_accessible
from tests.support.phone_page import sees, sit, tap
from tests.support.remote import guest_at, host_of

pytestmark = pytest.mark.browser


def spin(witch, steps):
    """Returns the face that stands."""
    tap(witch, "Lift the cover")
    tap(witch, "Counterclockwise")
    expect(witch.locator(".step")).to_have_attribute("data-kind", "reel")
    # A busy machine may dawdle for long enough that the cover drops.
    witch.add_locator_handler(witch.get_by_role("button", name="Lift"), lambda lid: lid.tap())
    for left in range(steps - 1, 0, -1):
        tap(witch, f"{left} to go")
    face = witch.locator(".step-face [role=img]").get_attribute("aria-label")
    tap(witch, "Hide it")
    return face


def test_phones_stand_in_for_the_dial_each_on_its_own_turn(serve, pages):
    server = serve("--no-dial", "--lan")
    ana, ben = sit(pages, server, "Ana"), sit(pages, server, "Ben")
    guest_at(server, "Cy")
    host_of(server).do("start", game="apple-dearie", first="Ana")
    sees(ben, "Ana picks an apple")
    tap(ana, "Red")
    tap(ana, "Roll")
    sees(ben, "Ana turns the apple")
    assert_accessible(ana)
    expect(ben.locator(".step")).to_have_count(0)
    face = spin(ana, server.table()["game"]["roll"]["steps"])
    tap(ana, "Ben")

    expect(ana.locator(".step")).to_have_count(0)
    expect(ben.locator(".step-face")).to_have_count(0)
    ana.evaluate("""() => {
        const title = document.querySelector("h1");
        window.titles = new Set();
        const note = () => titles.add(title.textContent);
        new MutationObserver(note).observe(title, { characterData: true, subtree: true });
    }""")
    tap(ben, "Eat")
    expect(ana.locator(".bitten [role=img]")).to_have_accessible_name(face)
    assert ana.evaluate("[...titles][0]") == "Ben bites…"
    score = "1 of 3 poison" if face == "skull" else "3 of 11 apples"
    expect(ben.locator(".mine").get_by_role("img", name=score)).to_be_visible()
    assert_accessible(ana)
