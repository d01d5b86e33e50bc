"""The emulated dial in Chromium: from a gesture to the simulated pins, and back as pixels."""

import base64
import json
import time
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as NotYet
from playwright.sync_api import expect

from tests.support import made_up_language
from tests.support.clients import Client
from tests.support.page_words import plain
from tests.support.pages import PHONE, assert_accessible, catch_up
from tests.support.remote import begin, upload
from tests.support.table_page import STILL, click, expect_headline, expect_phase

pytestmark = pytest.mark.browser

TWO_APPLES = b'[[dials]]\ncount = 2\nfaces = ["red", "red", "red", "skull"]\n'

CANVAS_BITS = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, 128, 64);
  return Array.from({ length: 128 * 64 }, (_, at) => (data[at * 4 + 3] ? 1 : 0)).join("");
}"""


def screen(page):
    return page.locator(".dial-text")


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, box["width"] / 2


def by_key(page, way=1):
    page.keyboard.press("ArrowRight" if way > 0 else "ArrowLeft")


def by_wheel(page, way=1):
    page.mouse.move(*middle(page, ".window")[:2])
    page.mouse.wheel(0, 120 * way)


def by_drag(page, way=1):
    """From the top of the knob's ring, 45 degrees round it: a click and a half."""
    x, y, radius = middle(page, ".knob")
    page.mouse.move(x, y - 0.8 * radius)
    page.mouse.down()
    page.mouse.move(x + 0.57 * radius * way, y - 0.57 * radius, steps=2)
    page.mouse.up()


def space(page):
    page.keyboard.press("Space")


def read(page):
    return plain(screen(page).text_content())


def cap(page):
    page.mouse.click(*middle(page, ".cap")[:2])


def play_until(page, done, turn, press):
    """Do what the screen asks until `done`, and give the screens met on the way.

    The dial ignores a touch that comes too soon after a new screen, so each is repeated until it
    tells. On a stalled machine a press can last long enough to open the menu, which is left again.
    """
    seen, deadline = [], time.monotonic() + 120
    while True:
        text = read(page)  # Read first, or it could be the screen to stop at.
        if done():
            return "\n".join(seen)
        assert time.monotonic() < deadline, seen[-5:]
        seen.append(text)
        if any(words in text for words in ("> Scores", "> The story", "> Change game", "> Help")):
            turn(page, -1)
        elif any(
            words in text for words in ("& turn", "keep turning", "turn: ", "turn to", "turn for")
        ):
            turn(page)
        elif text:
            press(page)
        catch_up(page)
        with suppress(NotYet):
            changed = "(was) => plain(document.querySelector('.dial-text').textContent) !== was"
            page.wait_for_function(changed, arg=text, timeout=250, polling=30)


def test_a_whole_game_by_the_knob_from_names_to_rematch(serve, pages):
    server = serve("--sim")
    upload(server, "/api/box", "two.toml", TWO_APPLES)
    page = pages(server.host_url, **STILL)
    expect(page.get_by_role("button", name="Let phones in")).to_be_visible()
    page.get_by_label("Name").click()
    # The last name is typed and not entered, as people leave it.
    page.keyboard.type("Ana Maria\nBen\nCy")
    click(page, "Play Apple Dearie")
    click(page, "Let the die decide")
    expect(page.locator(".scorecard .name")).to_have_text(["Ana Maria", "Ben", "Cy"])
    first_game = server.table()["game"]["id"]

    def game():
        return server.table()["game"]

    seen = play_until(page, lambda: game()["bite"], by_key, space)
    assert "Covered" not in seen
    assert "press to hide" in seen
    play_until(page, lambda: game()["outcome"], by_drag, cap)
    expect_phase(page, "over")
    outcome = game()["outcome"]
    assert outcome["ending"] == "no-apples"
    expect_headline(page, server.table(made_up_language.CODE)["game"]["headline"])
    expect(page.locator(".help")).to_have_text(outcome["why"])
    expect(page.locator(".scorecard.won .name")).to_have_text(outcome["winners"])

    play_until(page, lambda: game()["id"] != first_game, by_wheel, cap)
    expect_headline(page, "picks an apple")
    expect(page.locator(".scorecard .points")).to_have_text(["0 points"] * 3)


def test_one_click_leads_to_a_face_and_the_knob_keeps_its_direction_a_secret(serve, pages):
    page = pages(serve("--sim").host_url, **STILL)
    click(page, "Play against three bots")
    expect(page.locator(".scorecard .name")).to_have_text(["Pippin", "Circe", "Hecate", "Morgana"])

    def angle():
        return page.locator(".ring").evaluate("(ring) => ring.style.rotate")

    expect(screen(page)).to_contain_text("Pick an apple")
    by_wheel(page)
    expect(screen(page)).to_contain_text("Yellow")
    play_until(page, lambda: "& turn" in read(page), by_wheel, cap)
    before = angle()
    no_press = None  # The first click opens the window, as on a real dial.
    play_until(page, page.locator(".flip").is_visible, by_wheel, no_press)
    assert before and angle() == before


def test_each_gesture_is_one_click_and_keys_leave_controls_alone(serve, pages):
    server = serve("--sim")
    begin(server, "apple-dearie")
    page = pages(server.url + "/rules", **STILL)
    sent = []
    page.on("websocket", lambda ws: ws.on("framesent", lambda data: sent.append(json.loads(data))))
    page.goto(server.host_url)

    def knob_messages():
        return [m.get("clicks", m.get("down")) for m in sent if m["do"] in ("turn", "button")]

    expect(screen(page)).to_contain_text("> Green")
    for gesture, way, kind in [
        (by_wheel, 1, "Yellow"),
        (by_drag, 1, "Red"),
        (by_key, -1, "Yellow"),
    ]:
        gesture(page, way)
        expect(screen(page)).to_contain_text(f"> {kind}")

    page.get_by_role("button", name="Sound").press("Space")
    by_key(page)
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
    click(page, "Host")
    page.get_by_label("Name").press_sequentially("l a")
    by_key(page)
    expect(page.get_by_label("Name")).to_have_value("l a")
    page.keyboard.press("Escape")
    click(page, "Leave without saving")
    click(page, "Turn counterclockwise")
    expect(screen(page)).to_contain_text("> Green")
    assert knob_messages() == [1, 1, -1, -1]

    with Client(server, "/ws/dial", Cookie=server.host_cookie()) as dial:
        pixels = base64.b64decode(dial.view["dial"]["pixels"])
    canvas = page.locator("canvas")
    assert canvas.evaluate(CANVAS_BITS) == "".join(f"{byte:08b}" for byte in pixels)
    assert canvas.bounding_box()["width"] == 256
    assert_accessible(page)

    page.keyboard.down("Space")
    expect(screen(page)).to_contain_text("Menu")
    page.evaluate("dispatchEvent(new Event('blur'))")
    by_key(page)
    expect(screen(page)).not_to_contain_text("> Back")
    assert knob_messages()[4:] == [True, False, 1]


def test_the_dial_alone_on_a_phone_takes_touch_and_keeps_its_cover(serve, pages):
    server = serve("--sim")
    begin(server, "apple-dearie")
    phone = pages(server.host_url, PHONE, has_touch=True, **STILL)
    phone.goto(server.url + "/dial")
    expect(screen(phone)).to_contain_text("> Green")
    touch = phone.context.new_cdp_session(phone)

    def swipe(page, way=1):
        """The finger rests before it lifts: Chromium spends the tap after a fling on ending it."""
        x, y, _ = middle(page, ".window")
        for kind, along in [("Start", 0), ("Move", 25), ("Move", 50)]:
            points = [{"x": x + along * way, "y": y}]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_timeout(150)
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(page):
        page.touchscreen.tap(*middle(page, ".cap")[:2])

    swipe(phone)
    expect(screen(phone)).to_contain_text("> Yellow")
    play_until(phone, phone.locator(".flip").is_visible, swipe, tap)
    phone.get_by_role("button", name="Close the cover").tap()
    expect(phone.locator(".lid")).to_be_visible()
    assert "1" not in phone.locator("canvas").evaluate(CANVAS_BITS)
    expect(phone.locator(".lid")).to_contain_text("For Ana alone")

    phone.locator(".lid").tap()
    expect(phone.get_by_role("button", name="Close the cover")).to_be_visible()
    expect(phone.locator(".lid")).to_be_hidden()
    assert "1" in phone.locator("canvas").evaluate(CANVAS_BITS)
    phone.keyboard.press("l")
    expect(phone.locator(".lid")).to_be_visible()
    assert "1" not in phone.locator("canvas").evaluate(CANVAS_BITS)
    assert_accessible(phone)  # Last, as it can outlast the five seconds that a face stays up.
    expect(screen(phone)).to_contain_text("eyes only")
    expect(phone.locator(".lid")).to_be_hidden()  # The dial's own cover has taken its place.
