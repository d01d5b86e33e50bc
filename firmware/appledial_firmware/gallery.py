"""A sample of each kind of screen, drawn with no host, and a way to lay them out as one sheet."""

import math
from collections.abc import Mapping

from msgspec.structs import replace
from PIL import Image

from appledial_firmware import protocol
from appledial_firmware.drawing import lettering
from appledial_firmware.drawing.layouts import draw
from appledial_firmware.drivers.panel import HEIGHT, WIDTH
from appledial_firmware.logic import notices
from appledial_firmware.logic.view import View
from appledial_firmware.logic.widget import cover_screen
from appledial_firmware.protocol import (
    APPLE,
    SKULL,
    Apple,
    Choose,
    Dice,
    Icon,
    Option,
    Row,
    Show,
    Skull,
)
from appledial_firmware.tools import selftest
from appledial_languages import ENGLISH, Language, verbatim

_BACKGROUND_COLOUR = (38, 32, 46)
_PANEL_COLOUR = (4, 4, 8)
_PIXEL_COLOUR = (224, 242, 255)
_LABEL_COLOUR = (196, 186, 208)
_MARGIN = 8


def sheet(pictures: Mapping[str, Image.Image], columns: int = 4, scale: int = 2) -> Image.Image:
    """One image of the 128 by 64 pictures in rows, each above its name."""
    cell_width = WIDTH + _MARGIN
    cell_height = HEIGHT + lettering.SMALL.height + _MARGIN + 2
    width = min(columns, len(pictures)) * cell_width + _MARGIN
    height = math.ceil(len(pictures) / columns) * cell_height + _MARGIN
    image = Image.new("RGB", (width, height), _BACKGROUND_COLOUR)
    for index, (name, picture) in enumerate(pictures.items()):
        row, column = divmod(index, columns)
        x = _MARGIN + column * cell_width
        y = _MARGIN + row * cell_height
        image.paste(_PANEL_COLOUR, (x - 2, y - 2, x + WIDTH + 2, y + HEIGHT + 2))
        image.paste(_PIXEL_COLOUR, (x, y), picture.convert("1"))
        image.paste(_LABEL_COLOUR, (x, y + HEIGHT + 3), lettering.line(name, lettering.SMALL))
    return image.resize((width * scale, height * scale), Image.Resampling.NEAREST)


def screens() -> dict[str, Image.Image]:
    """The firmware's notices, each state of each kind of prompt, and the self-test."""
    views = notice_views(ENGLISH) | _spin_views() | _choose_views() | _show_views() | _name_views()
    return {name: draw(view) for name, view in views.items()} | {
        "selftest-panel": selftest.framed_picture(),
        "selftest-press": draw(View(selftest.PRESS)),
        "selftest-turn": draw(View(selftest.TURN)),
        "selftest-passed": draw(View(selftest.PASSED)),
    }


def notice_views(language: Language) -> dict[str, View]:
    pin_in_use = verbatim("GPIO17 is in use. Stop the other program, or choose another pin.")
    bad_pin = verbatim(
        "/var/lib/appledial-firmware/settings.toml: pin_a must be a BCM pin number from 0 to 27. "
        "Mend that line or delete it."
    )
    waiting = notices.waiting(language, can_power_off=True)
    return {
        "waiting": View(notices.waiting(language, can_power_off=False)),
        "mismatch": View(notices.version_mismatch(language, protocol.VERSION + 1)),
        "knob-fault": View(notices.knob_fault(language, pin_in_use)),
        "bad-settings": View(notices.bad_settings(language, bad_pin)),
        "low-voltage-note": View(waiting, note=notices.LOW_VOLTAGE.in_language(language)),
        "low-voltage": View(waiting, low_voltage=True),
        "ask-power-off": View(notices.ask_power_off(language), 0),
        "powering-off": View(notices.powering_off(language)),
    }


def _spin_views() -> dict[str, View]:
    roll = protocol.Direction(
        who="Ana", title="6 - 2 = 4", picture=Dice((6,)), steps=4, hint="shield & turn"
    )
    no_steps = replace(roll, title="2 - 2 = 0", picture=Dice((2,)), steps=0, hint="press to look")
    reel = protocol.Reel(
        who="Ana", faces=(Apple(3), Skull(), Apple(1), Apple(5)), direction=protocol.CW
    )
    return {
        "tumble": View(roll, tumble_frames_left=5),
        "direction": View(roll),
        "direction-no-steps": View(no_steps),
        "reel-apple": View(reel, 0),
        "reel-skull": View(reel, 1),
        "reel-other-way": View(reel, 2, wrong_way=True),
        "reel-last": View(reel, 3),
        "reel-covered": View(cover_screen(reel, answered=False)),
        "reveal-skull": View(Show(reveal=Skull()), revealing=True),
        "reveal-apple": View(Show(reveal=Apple(5)), revealing=True),
    }


def _choose_views() -> dict[str, View]:
    apples = Choose(
        layout="cards",
        who="Ana",
        title="Pick an apple",
        options=(
            Option("Red", "4 of 8 skulls\n8 left", Apple(3)),
            Option("Mystery", "3 of 8 skulls\n1 left", Apple()),
        ),
        hint="turn & press",
    )
    names = ("Ben", "Cy", "Dee", "Eli", "Flo", "Gus")
    offer = Choose(
        who="Ana",
        title="Offer it to",
        options=tuple(
            Option(name, f"{7 - seat}{APPLE} {seat % 3}{SKULL}") for seat, name in enumerate(names)
        ),
        hint="Apple Dearie?",
    )
    decide = Choose(
        who="Ben",
        title="Apple Dearie?",
        caption="Ana offers a red apple.",
        picture=Apple(3),
        selected=None,
        options=(Option("Eat"), Option("Pass")),
    )
    two_dice = replace(
        decide,
        who="Cy",
        title="Who wins?",
        picture=Dice((4, 1)),
        caption="Ben: mix in the 4th, then the top card.",
    )
    confirm = Choose(
        title="End the game?", caption="Nobody will win it.", options=(Option("No"), Option("Yes"))
    )
    sentence = Choose(
        layout="cards",
        who="Cy",
        title="Brown Card",
        options=(
            Option(
                "The mirror on the wall has asked me to stop bringing up ____ before breakfast."
            ),
            Option("My orchard runs on ____."),
        ),
        hint="turn, then press",
    )
    keys = ("Done", "Erase", "Space", *"abcdefghijklmnopqrstuvwxyz")
    spell = Choose(layout="strip", title="Name", caption="Jo A_", options=tuple(map(Option, keys)))
    return {
        "cards": View(apples, 0),
        "cards-mystery": View(apples, 1),
        "cards-sentence": View(sentence, 0),
        "list": View(offer, 1),
        "list-hint": View(offer, 1, page=1),
        "list-unselected": View(decide),
        "list-two": View(decide, 1),
        "list-two-dice": View(two_dice),
        "list-caption": View(confirm, 0),
        "strip": View(spell, 14),
        "strip-two": View(
            replace(decide, layout="strip", caption=f"Ana offers red\nYou: 7{APPLE} 2{SKULL}"), 1
        ),
    }


def _show_views() -> dict[str, View]:
    roll = Show(
        who="Ana", title="Roll", picture=Icon("die"), caption="Ben passed.", hint="press to roll"
    )
    names = ("Ana", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou")
    rows = tuple(
        Row(name, points=(7 + 3 * seat) % 11, skulls=seat % 4, out=seat % 4 == 3)
        for seat, name in enumerate(names)
    )
    scores = Show(title="Dee is poisoned", rows=rows[:4], hint="turn: next round")
    rules = (
        "Pick an apple, roll, and turn the dial that many clicks. Offer it to another witch, "
        "who eats it or passes. Three skulls put you out, and 11 points win the game."
    )
    join = protocol.Code("http://192.168.100.200:8457/join")
    return {
        "show": View(roll),
        "show-note": View(roll, note="Ben took back his offer."),
        "show-passive": View(Show(who="Circe", title="is thinking", picture=Icon("witch"))),
        "show-pages": View(Show(title="Help", caption=rules, hint="press to go back")),
        "scores": View(scores),
        "scores-ten": View(replace(scores, rows=rows[:10])),
        "scores-twelve": View(replace(scores, rows=rows), page=1),
        "code": View(Show(title="Scan to join", picture=join, caption="192.168.100.200:8457")),
    }


def _name_views() -> dict[str, View]:
    def offer(who: str, *names: str) -> View:
        options = tuple(Option(name, f"10{APPLE} 2{SKULL}") for name in names)
        return View(Choose(who=who, title="Offer it to", options=options, hint="Apple Dearie?"), 0)

    longest = "Wilhelmina Featherstone"
    return {
        "names-long": offer(longest, "Bartholomew Higginbottom", "Maximiliana Wolkenstein", "Cy"),
        "names-european": offer("Женя", "Αλέξανδρος", "Zoë Ångström", "Łucja", "Людмила"),
        "names-asian": offer("美咲", "민준", "Nguyễn Thị", "さくら"),
        "names-emoji": offer("Ana 🍎", "Ben 🐍", "Ben 🦊"),
    }
