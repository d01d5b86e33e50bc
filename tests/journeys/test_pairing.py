"""A phone becomes the host of a standalone dial, by its QR code or by typing."""

import sys
from contextlib import closing

import pytest
from playwright.sync_api import expect

from appledial_firmware import frames, protocol
from tests.support import made_up_language
from tests.support.cable import Cable
from tests.support.clients import fetch
from tests.support.page_words import plain
from tests.support.pages import PHONE, assert_accessible

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux"),
]


@pytest.fixture
def unit(serve):
    with closing(Cable()) as cable:
        # The dial takes 127.0.0.1 to mean that it has no network.
        yield serve("--lan", "--standalone", "--dial", cable.name, "--address", "127.0.0.2"), cable


def show_code(cable):
    """Choose "Pair a host's phone", and return the link that the QR code holds."""
    before = cable.until(lambda prompt: True)
    cable.write(frames.encode(protocol.Hold(before.id)))
    menu = cable.until(lambda prompt: prompt.id != before.id)
    labels = [plain(option.label) for option in menu.options]
    return cable.answer(labels.index("Pair a host's phone")).picture.text


def is_host(page):
    return page.evaluate("fetch('/api/me').then((reply) => reply.json())")["host"]


def test_a_scanners_window_does_not_spend_the_code_and_a_mistyped_code_can_be_mended(unit, pages):
    server, cable = unit
    link = show_code(cable)
    code = link.rsplit("/", 1)[1]
    for _ in range(6):
        assert "Set-Cookie" not in fetch(server, f"/pair/{code}").headers
    scanner = pages(link, PHONE)
    expect(scanner.get_by_label("The code on the dial")).to_have_value(code)
    assert not is_host(scanner)

    phone = pages(f"{server.url}/pair", PHONE)
    field = phone.get_by_label("The code on the dial")
    field.fill('12"><b>')
    field.press("Enter")
    expect(phone.get_by_role("alert")).to_contain_text("not showing that code")
    expect(field).to_have_value('12"><b>')
    assert_accessible(phone)
    field.fill(f"{code[:3]} {code[3:]}")
    phone.get_by_role("button").dblclick()
    phone.wait_for_url(f"{server.url}/")
    assert is_host(phone)

    scanner.get_by_role("button").click()
    expect(scanner.get_by_role("alert")).to_contain_text("not showing that code")
    assert not is_host(scanner)


def test_an_impatient_host_on_a_slow_network_sends_the_code_once(unit, pages):
    server, cable = unit
    code = show_code(cable).rsplit("/", 1)[1]
    phone = pages(f"{server.url}/pair/{code}", PHONE)
    held = []
    phone.route(f"{server.url}/pair?lang={made_up_language.CODE}", lambda route: held.append(route))
    button = phone.get_by_role("button").bounding_box()
    phone.get_by_label("The code on the dial").focus()
    with phone.expect_request(f"{server.url}/pair?lang={made_up_language.CODE}"):
        phone.keyboard.press("Enter")
    phone.keyboard.press("Enter")
    phone.mouse.click(button["x"] + button["width"] / 2, button["y"] + button["height"] / 2)
    held[0].continue_()
    phone.wait_for_url(f"{server.url}/")
    assert len(held) == 1
    assert is_host(phone)


def test_a_form_that_is_too_long_is_refused(unit):
    server, _ = unit
    assert fetch(server, "/pair", "POST", b"code=" + b"1" * 2000).status == 400
