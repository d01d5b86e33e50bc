"""A seeded monkey clicks whatever the pages enable, and the table refuses none of it."""

import json
from random import Random

import pytest

from tests.support.phone_page import sit
from tests.support.remote import host_of
from tests.support.table_page import STILL

pytestmark = pytest.mark.browser

# Bots move by the clock, and so could overtake a click.
CLICK_ONE = """async ([chance, rare]) => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const name = (each) => each.ariaLabel ?? each.textContent;
  const buttons = [...top.querySelectorAll("button:enabled, [type=radio]")].filter(
    (each) => each.checkVisibility() && each.ariaDisabled !== "true" && name(each) !== "Add a bot",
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
        if "reply" in (message := json.loads(frame)):
            replies.append((message["error"], clicked[-3:]))

    for page in everyone:
        page.on("websocket", lambda socket: socket.on("framereceived", hear))
        page.reload()
    host = host_of(server)
    host.do("set-house", house={"blank_apples": 1})
    host.do("start", game="rotten-apples", phones=on_phones)
    for _ in range(clicks):
        host.do("ping")  # By its reply, every page has been sent what the last click did.
        clicked.append(rng.choice(everyone).evaluate(CLICK_ONE, [rng.random(), rng.random() < 0.5]))
    return clicked, replies


@pytest.mark.parametrize("on_phones", [False, True])
def test_every_enabled_button_is_accepted(serve, pages, on_phones):
    clicked, replies = click_about(serve("--no-dial", "--lan"), pages, 1, on_phones, 80)
    assert len(set(clicked)) > 10 and len(replies) > 10
    assert [(error, last) for error, last in replies if error] == []
