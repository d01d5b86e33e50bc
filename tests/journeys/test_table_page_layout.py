"""The table page at its most crowded: twelve long names, and sentences of 200 characters."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import LAPTOP, PHONE, TV, assert_accessible, small_text
from tests.support.table_page import LAYOUT_FAULTS, STILL, expect_phase, long_names, tour

pytestmark = pytest.mark.browser

# A TV has the laptop's shape at another scale, so it is tried on these alone.
BUSIEST = ("lobby", "decide", "award", "judge")
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def test_every_phase_fits_every_screen_and_passes_axe(serve, pages):
    server = serve("--no-dial", "--lan")
    page = pages(server.host_url, **STILL)
    faults, small = {}, {}
    for phase in tour(server, long_names(12)):
        if phase == "lobby":
            expect(page.get_by_text("The table is full")).to_be_visible()
        else:
            expect_phase(page, phase)
        for width, height in (PHONE, TV, LAPTOP) if phase in BUSIEST else (PHONE, LAPTOP):
            page.set_viewport_size({"width": width, "height": height})
            page.evaluate(TWO_FRAMES)
            faults[phase, width] = page.evaluate(LAYOUT_FAULTS, (width, height) == PHONE)
            if (width, height) == PHONE:
                small[phase] = small_text(page)
        if phase in BUSIEST:
            assert_accessible(page)
    assert len(faults) == 14 * 2 + len(BUSIEST)
    assert not {where: found for where, found in faults.items() if found}

    expect(page.locator(".lobby")).to_be_visible()
    page.evaluate("document.querySelector('.lobby').style.setProperty('--fit', 3)")
    assert page.evaluate(LAYOUT_FAULTS, False), "the check must notice a page that does not fit"
    assert not {phase: found for phase, found in small.items() if found}
