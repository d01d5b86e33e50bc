"""Apple Dearie with real dials, scored on the host's phone and watched on a TV and a guest's."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, TV, assert_accessible
from tests.support.phone_page import sees, sit
from tests.support.remote import host_of
from tests.support.table_page import (
    LAYOUT_FAULTS,
    STILL,
    click,
    expect_headline,
    expect_score,
    step,
)

pytestmark = pytest.mark.browser


def test_a_family_plays_with_their_own_box(serve, pages):
    server = serve("--no-dial", "--lan")
    ana = sit(pages, server, "Ana")
    setup = host_of(server)
    for name in ("Ben", "Cy"):
        setup.do("add-player", name=name)
    setup.do("set-house", house={"hidden_colours": True})
    host = pages(server.host_url, PHONE, **STILL)
    tv = pages(server.url, TV, **STILL)

    host.get_by_role("radio", name="with real dials").check()
    click(host, "House rules…")
    expect(host.get_by_label("Hidden colours")).to_have_count(0)
    host.get_by_label("The dial is the die").check()
    click(host, "Save")
    expect(host.locator(".facts .tag")).to_have_text("The dial is the die")
    click(host, "Play Apple Dearie")
    click(host.get_by_role("dialog"), "Ana")

    expect_headline(host, "Ana picks an apple")
    expect(host.get_by_role("button", name="Undo")).to_be_in_viewport()  # It has scrolled back up.
    step(host, "Roll")
    expect(tv.get_by_role("img", name="die showing")).to_be_visible()
    step(host, "Ben")
    expect_headline(tv, "Ben takes a bite")
    assert_accessible(host)
    step(host, "Purple")
    expect(tv.locator(".reveal")).to_contain_text("+5")
    expect_score(tv, "Ben", "5 of 11 apples")
    assert tv.evaluate(LAYOUT_FAULTS, False) == []
    sees(ana, "Ben scores 5")

    step(host, "No apples left")
    expect_headline(tv, "Ben wins!")
    click(host, "New game")
    host.get_by_role("radio").first.check()
    expect(host.locator(".facts .tag")).to_have_text("Hidden colours")
    tv.get_by_role("link", name="History").click()
    expect(tv.locator("#game-1")).to_contain_text("real dials")
