"""Redraws the docs' pictures from the running product: `make pictures`."""

import io
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from appledial_firmware import gallery
from scripts import get_tools, life_size
from tests.support.clients import Client
from tests.support.evening import NAMES, Evening
from tests.support.game_screens import game_screens
from tests.support.pages import PHONE, Pages
from tests.support.paths import DOCS
from tests.support.processes import Server

FOLDER = DOCS / "pictures"
WIDE = (1600, 900)


def shot(page: Page) -> Image.Image:
    page.wait_for_timeout(2_500)  # Animations have no event to say that all are over.
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


@contextmanager
def serving(data: Path, *flags: str, seed: int = 1) -> Iterator[Server]:
    server = Server(data, *flags, seed=seed).start()
    try:
        yield server
    finally:
        server.kill()


def apple_dearie(folder: Path, pages: Pages) -> Image.Image:
    with closing(Evening(folder / "dearie", seed=4)) as night:
        night.start(names=NAMES)

        def tense() -> bool:
            state = night.state
            return len(state.rounds) >= 8 and state.phase == "decide" and len(state.round.turns) > 1

        night.play_until(tense)
    with serving(folder / "dearie", "--sim") as server:
        page = pages(server.host_url, WIDE)
        with Client(server, "/ws/dial", Cookie=server.host_cookie()) as dial:
            dial.until(lambda view: "Resume" in view["dial"]["text"])
            dial.wait(1)
            for down in (True, False):
                dial.do("button", down=down)
            dial.until(lambda view: "turn to pick" in view["dial"]["text"])
        return shot(page)


def ending(folder: Path, pages: Pages) -> Image.Image:
    with closing(Evening(folder / "ending", seed=4)) as night:
        night.start(names=NAMES[:4]).play_until(lambda: night.state.ending)
    with serving(folder / "ending", "--no-dial") as server:
        return shot(pages(server.host_url, WIDE, reduced_motion="reduce"))


def rotten_apples(folder: Path, pages: Pages) -> Image.Image:
    """The table page as the answers are read, beside a phone that is choosing its answer."""
    with serving(folder / "phones", "--no-dial", "--lan", seed=3) as server:
        cookies = {name: server.phone_cookie() for name in NAMES[:4]}
        seats = {name: Client(server, "/ws/seat", Cookie=c) for name, c in cookies.items()}
        for name, seat in seats.items():
            seat.do("sit", name=name)
        with Client(server, "/ws/host", Cookie=server.host_cookie()) as host:
            host.do("start", game="rotten-apples", phones=True, first="Ana")

        def move(name: str, do: str, **fields: object) -> None:
            seats[name].do("ping")
            view = seats[name].view
            fields = {key: v(view) if callable(v) else v for key, v in fields.items()}
            seats[name].do(do, round_key=view["table"]["game"]["round_key"], **fields)

        def first_cards(view: dict[str, Any]) -> list[int]:
            return [card["id"] for card in view["seat"]["hand"][: view["table"]["game"]["blanks"]]]

        move("Ana", "play-brown", card=lambda view: view["seat"]["brown_cards"][0]["id"])
        move("Ben", "hand-in", cards=first_cards)
        phone = pages(f"{server.url}/rules", PHONE)
        name, _, value = cookies["Ben"].partition("=")
        phone.context.add_cookies([{"name": name, "value": value, "url": server.url}])
        phone.goto(f"{server.url}/join")
        hand = shot(phone)
        for name in ("Cy", "Dee"):
            move(name, "hand-in", cards=first_cards)
        for place in range(4):
            move("Ana", "read", answer=place)
        move("Ben", "seed", kind="pick", answer=1)
        move("Dee", "seed", kind="steve", answer=2)
        table = shot(pages(server.url, (1316, PHONE[1])))
        for seat in seats.values():
            seat.close()
    both = Image.new("RGB", (table.width + 16 + hand.width, table.height))
    both.paste(table)
    both.paste(hand, (table.width + 16, 0))
    return both


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(scratch)
        screens = game_screens(folder) | gallery.screens()
        gallery.sheet(screens, columns=6).quantize(4).save(
            FOLDER / "oled-gallery.png", optimize=True
        )
        path = get_tools.find_chromium(playwright.chromium.executable_path)
        browser = playwright.chromium.launch(executable_path=path, args=get_tools.QUIET)
        with closing(Pages(browser)) as pages:
            sheet = pages("about:blank")
            sheet.set_content(life_size.page(screens))
            sheet.pdf(path=FOLDER / "life-size.pdf", prefer_css_page_size=True)
            apple_dearie(folder, pages).save(FOLDER / "table.png", optimize=True)
            ending(folder, pages).save(FOLDER / "ending.png", optimize=True)
            rotten_apples(folder, pages).save(FOLDER / "phones.png", optimize=True)


if __name__ == "__main__":
    main()
