"""What real phones do that a laptop's Chromium does not, stood in for below the pages."""

import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.support.clients import fetch
from tests.support.pages import PHONE, assert_readable
from tests.support.phone_page import sees, tap
from tests.support.remote import guest_at, host_of
from tests.support.table_page import STILL, click, expect_phase
from tests.support.wifi import WiFi

pytestmark = pytest.mark.browser

# As WebKit's SpeechSynthesis.cpp has it for iOS: `speak` drops its utterance until it has once been
# called while a gesture was being handled, and an empty utterance ends at once.
IOS_SPEECH = """
  window.spoken = [];
  let restricted = true;
  speechSynthesis.speak = ({ text }) => {
    if (window.event?.isTrusted && ["click", "keydown"].includes(event.type)) restricted = false;
    if (!restricted && text) spoken.push(text);
  };
"""


def test_ios_reads_aloud_after_one_tap_on_this_visit_and_the_next(serve, pages):
    server = serve("--no-dial", "--lan")
    ana, *others = (guest_at(server, name) for name in ("Ana", "Ben", "Cy"))
    host_of(server).do("start", game="rotten-apples", phones=True, first="Ana")
    page = pages("about:blank", **STILL)
    page.add_init_script(IOS_SPEECH)
    page.goto(server.url)
    switch = page.get_by_role("button", name="Read aloud")
    switch.click()
    ana.play_brown_card()
    expect_phase(page, "answer")
    assert page.evaluate("spoken.length") == 1

    for guest in others:
        guest.hand_in()
    for place, touched in enumerate((switch, page.locator(".headline"))):
        page.reload()
        expect(switch).to_have_attribute("aria-pressed", "false")
        touched.click()
        expect(switch).to_have_attribute("aria-pressed", "true")
        ana.do("read", answer=place)
        answer = page.locator(".brown-card.large:has(mark)")
        page.wait_for_function("() => spoken.length")
        expect(answer).to_have_text(page.evaluate("spoken"))


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
def test_a_blocked_socket_gets_advice_and_a_slow_one_a_sign(serve, pages):
    server = serve("--no-dial", "--lan")
    phone = pages("about:blank", PHONE, has_touch=True, **STILL)
    phone.clock.install()
    wifi = WiFi(phone, up=False)
    phone.goto(f"http://127.0.0.2:{server.port}/join")
    phone.clock.run_for(4000)
    advice = phone.get_by_role("alert")
    expect(advice).to_contain_text("Turn off any VPN or proxy.")
    assert_readable(phone)
    named = urlsplit(advice.get_by_role("link").get_attribute("href"))
    assert named.hostname.endswith(".local")
    assert fetch(server, named.path, Host=named.netloc).status == 200
    wifi.up = True
    phone.clock.run_for(5000)
    sees(phone, "Come into the orchard")
    expect(phone.locator(".no-socket")).to_have_count(0)

    phone.get_by_label("Your name").fill("x" * 20_000)
    tap(phone, "Take a seat")
    expect(phone.get_by_role("alert")).to_have_text("A name can have at most 32 characters.")
    phone.get_by_label("Your name").fill("Ana")

    page = pages("about:blank", **STILL)
    page.clock.install()
    hosts_wifi = WiFi(page)
    page.goto(server.host_url)
    for each, its_wifi, label in ((phone, wifi, "Take a seat"), (page, hosts_wifi, "Add a bot")):
        expect(each.get_by_role("button", name=label)).to_be_enabled()
        its_wifi.hold()
        opened = its_wifi.opened
        click(each, label)
        each.clock.run_for(1500)
        sign = each.get_by_text("Waiting for the table…")
        assert sign.is_visible()
        each.clock.run_for(2000)
        its_wifi.release()
        expect(sign).to_have_count(0)
        assert its_wifi.opened == opened
    expect(page.locator(".chip bdi")).to_have_text(["Ana", "Circe"])
