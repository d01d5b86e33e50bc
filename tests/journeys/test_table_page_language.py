"""The host changes the table's language, and the table's pages follow."""

import pytest
from playwright.sync_api import expect

from tests.support import made_up_language
from tests.support.pages import catch_up
from tests.support.remote import begin, host_of
from tests.support.table_page import STILL, click, expect_phase

pytestmark = pytest.mark.browser

OTHER = made_up_language.CODE

STAY_IN_ENGLISH = "Object.defineProperty(HTMLHtmlElement.prototype, 'lang', { value: 'en' })"
LISTEN = """(voice) => {
  window.heard = [];
  speechSynthesis.getVoices = () => [{ lang: voice }];
  speechSynthesis.speak = ({ text, lang }) => text && heard.push(lang);
}"""


@pytest.fixture
def server(serve):
    return serve("--no-dial", "--language", "en")


def expect_language(page, code):
    expect(page.locator("html")).to_have_attribute("lang", code)


def test_pages_follow_the_table_and_keep_what_the_host_was_doing(server, pages):
    page, english_tv = pages(server.host_url, **STILL), pages(f"{server.url}/?lang=en", **STILL)
    expect(english_tv.locator(".lobby")).to_be_visible()
    english_tv.evaluate("window.neverReloaded = true")
    menu = page.get_by_role("combobox")
    page.get_by_role("radio", name="real cards").check()
    page.get_by_label("Name").fill("Wilh")
    menu.select_option(OTHER)
    expect_language(page, OTHER)
    expect(page.locator(".add-player input")).to_have_value("Wilh")
    expect(page.locator(".start")).to_contain_text("Play Rotten Apples")

    begin(server, "apple-dearie")
    click(page, "Mend Ana")
    page.locator("input[name=points]").fill("4")
    host_of(server).do("set-language", language="en")
    expect(page.locator(".sheet")).to_be_visible()
    catch_up(page)
    click(page, "Save")
    expect_language(page, "en")
    assert server.table()["game"]["players"][0]["points"] == 4

    click(page, "Host")
    menu.select_option(OTHER)
    expect_language(page, OTHER)
    expect_phase(english_tv, "pick")
    assert english_tv.evaluate("window.neverReloaded")


def test_a_page_that_stays_in_english_reloads_once_and_no_voice_reads_the_wrong_language(
    server, pages
):
    host = host_of(server)
    tv, stuck = pages(f"{server.url}/?lang={OTHER}", **STILL), pages(server.url, **STILL)
    expect(stuck.locator(".lobby")).to_be_visible()
    stuck.add_init_script(STAY_IN_ENGLISH)
    loads = []
    stuck.on("domcontentloaded", loads.append)
    with stuck.expect_event("domcontentloaded"):
        host.do("set-language", language=OTHER)

    tv.evaluate(LISTEN, "en-GB")
    click(tv, "Turn the sound on")
    host.do("teach", game="apple-dearie")
    expect(tv.locator(".lesson")).to_be_visible()
    assert tv.evaluate("heard") == []
    tv.evaluate(LISTEN, f"{OTHER}_XX")
    tv.keyboard.press("Shift")
    host.do("turn-slide", place=1)
    tv.wait_for_function("() => heard.length")
    assert tv.evaluate("heard[0]") == OTHER

    expect(stuck.locator(".lesson")).to_be_visible()
    assert len(loads) == 1
