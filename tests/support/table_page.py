"""Driving the table page, and walking a table through every phase that the page shows."""

from playwright.sync_api import expect

from tests.support.clients import host_client
from tests.support.remote import guest_at, use_deck

STILL = {"reduced_motion": "reduce"}
SWEET_BOX = b'[[dials]]\ncount = 4\nfaces = ["purple", "purple"]\n'


def click(within, name, exact=True):
    within.get_by_role("button", name=name, exact=exact).click()


def open_setting(page, name):
    click(page, "Settings…")
    click(page.locator(".sheet"), name)


def step(page, name):
    """Press one of the step's buttons, once the guard against a double tap is over."""
    page.wait_for_function("() => !document.querySelector('.step [aria-disabled=true]')")
    click(page.locator(".step"), name, exact=False)


def agree(page, name):
    click(page.locator("dialog.question"), name)


def card(page, name):
    return page.get_by_role("article", name=name, exact=True)


def expect_phase(page, phase):
    expect(page.locator("main")).to_have_attribute("data-phase", phase)


def expect_score(page, name, label):
    expect(card(page, name).get_by_role("img", name=label, exact=True)).to_be_visible()


def expect_headline(page, text):
    expect(page.locator(".headline")).to_contain_text(text)


def _game(host):
    host.do("ping")
    return host.view["table"]["game"]


def answer(host, value=0):
    host.do("ping")
    host.do("answer", prompt=host.view["host"]["step"]["id"], value=value)


def _clear(host):
    host.do("stop")
    host.do("new-game")


def _spin(host):
    answer(host, 1 if _game(host)["roll"]["steps"] else 0)
    host.do("lift")
    answer(host)


def dearie_tour(host, names):
    """Each stop of a tour is a phase, at its most crowded."""
    host.do("use-phones", game="apple-dearie", dealt=False, on=False)
    host.do("start", game="apple-dearie", first=names[0])
    yield "pick"
    answer(host)
    yield "roll"
    for turn in range(len(names) - 1):
        if turn:
            answer(host, 1)
        answer(host)
        if turn == len(names) - 2:
            yield "spin"
        _spin(host)
        if not turn:
            yield "offer"
        answer(host)
    yield "decide"
    answer(host)
    yield "reveal"
    host.do("correct", name=names[1], points=30)
    yield "over"
    host.do("new-game")


def real_cards_tour(host, names):
    host.do("start", game="rotten-apples", first=names[0])
    for next_player in range(len(names) - 1):
        answer(host)
        answer(host, next_player)
    yield "prompt"
    answer(host, 1)
    yield "award"
    _clear(host)


def phones_tour(host, phones):
    picker, *others = phones
    host.do("start", game="rotten-apples", phones=True, first=picker.seat()["name"])
    picker.play_brown_card()
    for phone in others:
        if phone is others[-min(4, len(others))]:
            yield "answer"
        phone.hand_in()
    for place in range(len(phones)):
        picker.do("read", answer=place)
        others[place - 1].do("seed", kind="steve", answer=place)
        if not place:
            for phone in others:
                phone.do("seed", kind="pick", answer=0)
            yield "read"
    yield "judge"
    picker.do("favour", answer=0)
    yield "choose"
    _clear(host)


def long_names(count):
    return [f"Wilhelmina Marguerite Womble {seat:03}" for seat in range(count - 1)] + ["W" * 32]


def long_deck():
    """Any Brown Card with any answer makes a sentence of 200 characters."""
    prompt = "Nobody at the harvest supper of {:04} would say why the vicar had come back from the "
    answer = (
        "a wheelbarrow of {:04} overripe plums that somebody had been meaning to turn into jam "
    )
    prompts = [prompt.format(n) + "orchard with ____." for n in range(60)]
    answers = [answer.format(n) + "since last autumn" for n in range(200)]
    return prompts, answers


def tour(server, names):
    """Seats `names` on phones, and plays every phase of the three games with a long deck."""
    use_deck(server, *long_deck())
    phones = [guest_at(server, name) for name in names]
    with host_client(server) as host:
        yield "lobby"
        yield from dearie_tour(host, names)
        yield from real_cards_tour(host, names)
        yield from phones_tour(host, phones)


# Each problem with the layout: the page scrolls where it must not, or something is outside the
# screen or outside the box that it belongs in.
LAYOUT_FAULTS = """(mayScroll) => {
  const root = document.documentElement;
  const faults = [];
  if (root.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (!mayScroll && root.scrollHeight > innerHeight) faults.push("scrolls down");
  const screen = { left: 0, right: innerWidth, top: 0, bottom: innerHeight };
  if (mayScroll) Object.assign(screen, { top: -Infinity, bottom: Infinity });
  const outside = (a, b) =>
    a.left < b.left - 2 || a.right > b.right + 2 || a.top < b.top - 4 || a.bottom > b.bottom + 4;
  const texts = document.createTreeWalker(document.getElementById("page"), NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const parent = text.parentElement;
    if (parent.closest(".unseen, option, svg") || !parent.checkVisibility()) continue;
    const range = new Range();
    range.selectNode(text);
    const box = range.getBoundingClientRect();
    const home = parent.closest(".tags") ? null : parent.closest("button, .scorecard, .brown-card");
    const places = [home, parent.closest(".fitted")].filter(Boolean);
    if (!box.width) continue;
    if ([screen, ...places.map((p) => p.getBoundingClientRect())].some((p) => outside(box, p))) {
      faults.push(`cut off: ${text.data}`);
    }
  }
  return faults;
}"""
