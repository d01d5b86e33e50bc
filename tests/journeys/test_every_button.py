"""A seeded monkey clicks whatever the pages enable, and the table refuses none of it."""

import json
from random import Random

import pytest

from tests.support.pages import catch_up
from tests.support.phone_page import sit
from tests.support.remote import host_of
from tests.support.table_page import STILL

pytestmark = pytest.mark.browser

# Two buttons are left out. Bots move by the clock, and so could overtake a click. A blank is typed
# text, which the table may refuse.
CLICK_ONE = """async ([chance, rare]) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const name = (each) => each.ariaLabel ?? each.textContent;
  const leftOut = (each) => ["Add a bot", "Put in a blank"].includes(name(each));
  const buttons = [...top.querySelectorAll("button:enabled, [type=radio]")].filter(
    (each) => each.checkVisibility() && each.ariaDisabled !== "true" && !leftOut(each),
  );
  const playing = buttons.filter((each) => each.closest(".step, .stage, .dock, .hand, .stack"));
  const among = rare || !playing.length ? buttons : playing;
  const chosen = among[Math.floor(chance * among.length)];
  chosen?.click();
  return chosen && name(chosen);
}"""


def click_about(server, pages, seed, on_phones, clicks):
    everyone = [pages(server.host_url, **STILL), *(sit(pages, server, n) for n in ("Ana", "Ben"))]
    rng, clicked, replies = Random(seed), [], []

    def hear(frame):
        message = json.loads(frame)
        if message.get("reply"):  # The replies to `catch_up` are numbered 0.
            replies.append((message["error"], clicked[-3:]))

    for page in everyone:
        page.on("websocket", lambda socket: socket.on("framereceived", hear))
        page.reload()
    host = host_of(server)
    host.do("set-house", house={"blank_apples": 1})
    host.do("start", game="rotten-apples", phones=on_phones)
    for _ in range(clicks):
        page = rng.choice(everyone)
        catch_up(page)
        clicked.append(page.evaluate(CLICK_ONE, [rng.random(), rng.random() < 0.5]))
        catch_up(page)
    return clicked, replies


@pytest.mark.parametrize("on_phones", [False, True])
def test_every_enabled_button_is_accepted(serve, pages, on_phones):
    clicked, replies = click_about(serve("--no-dial", "--lan"), pages, 1, on_phones, 80)
    assert len(set(clicked)) > 10 and len(replies) > 10
    assert [(error, last) for error, last in replies if error] == []
