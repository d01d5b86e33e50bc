"""The story on a TV and a phone, for a full table."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support.evening import Evening
from tests.support.page_words import plain
from tests.support.pages import assert_accessible, assert_readable, catch_up, small_text
from tests.support.phone_page import open_phone, tap
from tests.support.remote import host_of
from tests.support.table_page import LAYOUT_FAULTS, STILL, click, long_names

pytestmark = pytest.mark.browser

SHOWN = """() => [...document.querySelectorAll(".leaves li")]
  .filter((item) => item.checkVisibility())
  .map((item) => [item.textContent, parseFloat(getComputedStyle(item).fontSize)])"""


def test_the_tv_turns_through_all_of_it_unshrunk_until_a_correction(serve, pages, tmp_path):
    names = ["Ana", *long_names(11)]
    with closing(Evening(tmp_path / "table-0", dial=False)) as night:
        night.start(names=names).play_on()
        night.host("rematch")
        night.play_on(until=lambda: len(night.state.rounds) == 12)
        night.host("correct", name="Ana", points=11, poison=0)
        story = night.public().game.outcome.story
    server = serve("--no-dial", "--lan")
    tv = pages("about:blank", (1280, 720), **STILL)
    tv.clock.install()
    tv.goto(server.host_url)
    number = tv.locator(".leaf-number")
    expect(number).to_contain_text("1 of")
    seen = {}
    for _ in range(count := int(plain(number.text_content()).split()[-1])):
        assert tv.evaluate(LAYOUT_FAULTS, False) == []
        seen |= dict(tv.evaluate(SHOWN))
        catch_up(tv)  # With a ping unanswered, the jump would look like a lost table.
        tv.clock.fast_forward("01:00")
    expect(number).to_contain_text("1 of")
    assert count > 3 and set(seen) == set(tv.locator(".leaves li").all_text_contents())
    assert len(seen) == len(story.moments) + len(story.awards) + 12
    assert min(seen.values()) == 24

    click(tv, "Pause the story")
    paused_at = number.text_content()
    assert_accessible(tv)
    catch_up(tv)
    tv.clock.fast_forward("01:00")
    assert number.text_content() == paused_at
    click(tv, "Previous page")
    expect(number).not_to_have_text(paused_at)
    before = int(plain(number.text_content()).split()[0])
    tv.get_by_role("button", name="Next page").click(click_count=3)
    expect(number).to_have_text(f"{(before + 2) % count + 1} of {count}")

    phone = open_phone(pages, server)
    tap(phone, "Ana")
    expect(phone.locator(".story-moments")).to_contain_text(story.moments[0].text)
    assert_readable(phone)
    for page in (tv, phone):
        page.set_viewport_size({"width": 390, "height": 844})
        expect(page.get_by_role("button", name="Make a picture")).to_be_in_viewport(ratio=0.99)
        click(page, "Make a picture")
        expect(page.locator("dialog.picture img")).to_be_in_viewport(ratio=0.5)
        expect(page.get_by_role("link", name="Save")).to_be_visible()
        assert small_text(page, 12) == []
    host_of(server).do("correct", name="Ana", points=0)
    for page in (tv, phone):
        expect(page.locator(".story, dialog[open]")).to_have_count(0)
