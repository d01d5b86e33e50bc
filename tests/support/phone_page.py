"""What a player does on the phone page."""

import re

from playwright.sync_api import expect

from tests.support.pages import LEAST_TEXT, PHONE, assert_readable, catch_up, small_text

_SCROLLS_SIDEWAYS = """() => [...document.querySelectorAll("html, dialog, main, main *, dialog *")]
  .filter((part) => part.matches("html") || getComputedStyle(part).overflowX === "auto")
  .filter((part) => part.scrollWidth > part.clientWidth)
  .map((part) => part.cloneNode().outerHTML)"""


def open_phone(pages, server):
    return pages(f"{server.url}/join", PHONE, has_touch=True, reduced_motion="reduce")


def sit(pages, server, name):
    phone = open_phone(pages, server)
    phone.get_by_label("Your name").fill(name)
    tap(phone, "Take a seat")
    expect(phone.locator(".who")).to_contain_text(name)
    catch_up(phone)  # The page sends nothing else until it has the reply.
    return phone


def tap(phone, name):
    tap_on(phone.get_by_role("button", name=name))


def tap_on(button):
    # Playwright would wait for the page's guard against double taps too, but in long strides.
    button.evaluate("""async (button) => {
        for (let tries = 0; tries < 50 && button.ariaDisabled === "true"; tries++) {
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
    }""")
    button.tap()


def sees(phone, title):
    expect(phone.get_by_role("heading", level=1)).to_contain_text(title)
    assert_readable(phone)


def use_large_print(phone):
    """On the smallest screen that it is meant for."""
    phone.set_viewport_size({"width": 320, "height": 568})
    tap(phone, "Menu")
    tap(phone, "Large print")
    tap(phone, "Close")


def assert_large_print_fits(phone):
    assert small_text(phone, 1.5 * LEAST_TEXT) == []
    assert phone.evaluate(_SCROLLS_SIDEWAYS) == []


def change_language(phone, code):
    with phone.expect_navigation():
        phone.get_by_role("combobox", name="Language").select_option(code)
    expect(phone.locator("html")).to_have_attribute("lang", code)


def assert_buttons_are_told_apart(phone):
    """A screen reader lists a page's buttons by their names alone."""
    names = re.findall(r'button "(.*)"', phone.locator("main").aria_snapshot())
    assert names and len(names) == len(set(names)), names


def hand(phone):
    return phone.locator("main .green-card .words").all_text_contents()


def choose(phone, *places):
    for place in places:
        tap_on(phone.locator("main button.green-card").nth(place))
