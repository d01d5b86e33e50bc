"""The people who play the rounds: on their phones, and with a hand on the dial."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from scripts.soak import Json, sights
from scripts.soak.browser import Browser
from scripts.soak.cards import cards_in
from scripts.soak.evidence import Note
from scripts.soak.programs import Firmware

FOUNDERS = ("Dee", "Ana", "Ben", "Cy")
"""Who is at the table when a game starts."""
LATECOMERS = ("Eve", "Flo")
WITH_PHONES = ("Ana", "Ben", "Cy", "Eve")


@dataclass
class Manners:
    """What the players have agreed for the game in hand."""

    waiting: bool = True
    """Nobody moves until the host says so."""
    picks_by_phone: bool = False
    """With dealt cards, a Picker who has a phone uses it and not the dial."""


async def play_on_phone(phone: Browser, rng: Random, note: Note, manners: Manners) -> None:
    """Whatever the newest view asks for is sent, often twice. A choice, once made, is kept."""
    chosen: dict[object, Any] = {}
    while True:
        await asyncio.sleep(rng.uniform(0.15, 0.4))
        if manners.waiting or not (view := phone.view):
            continue
        game = view["table"]["game"]
        seat = view["seat"]
        taps = rng.choice((1, 1, 2))
        if step := seat["step"]:
            if step["prompt"] is None:
                await phone.lift(step)
            else:
                value = chosen.setdefault(step["id"], rng.choice(_values(step["prompt"])))
                note(phone.name, "answer", {"id": step["id"], "value": value})
                await phone.send("answer", taps, prompt=step["id"], value=value)
        elif seat["hand"] and (game["picker"] != phone.name or manners.picks_by_phone):
            move = _card_move(phone.name, game, seat, rng)
            if move:
                read = len(game["dealt"]["answers"])
                hand = cards_in(seat["hand"])
                key = (game["round_key"], game["phase"], read, hand)
                do, fields, kind, choice = chosen.setdefault(key, move)
                note(phone.name, "deed", (game["round"], kind, phone.name, choice))
                await phone.send(do, taps, round_key=game["round_key"], **fields)


def _values(prompt: Json) -> Sequence[int]:
    if prompt.get("steps"):
        return (1, -1)
    return range(len(prompt.get("options", "1")))


def _card_move(
    name: str, game: Json, seat: Json, rng: Random
) -> tuple[str, Json, str, object] | None:
    """The message and its fields, then the same move in the referee's words."""
    read = game["dealt"]["answers"]
    if name in game["dealt"]["waiting_for"]:
        cards = rng.sample(seat["hand"], game["blanks"])
        return "hand-in", {"cards": [card["id"] for card in cards]}, "hand-in", cards_in(cards)
    match game["phase"] if name == game["picker"] else None:
        case "choose":
            card = rng.choice(seat["brown_cards"])
            return "play-brown", {"card": card["id"]}, "brown", cards_in(card)
        case "read":
            return "read", {"answer": len(read)}, "read", cards_in(read[-1:])
        case "judge":
            place = rng.randrange(len(read))
            return "favour", {"answer": place}, "favour", place
    return None


async def work_the_dial(firmware: Firmware, rng: Random, manners: Manners) -> None:
    """The hand waits until the screen takes input, reads it, and then acts at once.

    A touch that waited after the reading could land on the next screen, such as "Rematch".
    """
    while True:
        await asyncio.sleep(0.05)
        if _verb(firmware, rng, manners):
            await firmware.do("turn 0")
            if verb := _verb(firmware, rng, manners):
                await firmware.do(f"{verb} now")


def _verb(firmware: Firmware, rng: Random, manners: Manners) -> str | None:
    frame = firmware.frame
    if manners.waiting or not (firmware.up and frame and frame["text"]):
        return None
    prompt = frame["prompt"]
    selected = frame["selected"]
    way = rng.choice((1, -1))
    if sights.asks_who_ate(prompt):
        would_end = (
            selected is not None and prompt["options"][selected]["label"] == sights.NO_APPLES
        )
        turns = selected is None or rng.random() < (0.9 if would_end else 0.3)
        return f"turn {way}" if turns else "press"
    if not prompt.get("who"):
        if "reveal" in prompt:
            return "press"
        if "options" in prompt and prompt["options"][0]["label"].startswith("Resume"):
            return f"turn {-selected}" if selected else "press"
        return None
    if prompt.get("passive") or (manners.picks_by_phone and prompt["who"] in WITH_PHONES):
        return None
    if prompt.get("secret"):
        return _verb_in_hand(prompt, selected)
    if prompt["t"] == "direction" and prompt["steps"]:
        return f"turn {way * rng.randint(1, 7)}"
    if prompt["t"] == "reel" and selected < len(prompt["faces"]) - 1:
        # A witch who dislikes what she sees tries the other way.
        return f"turn {prompt['direction'] * rng.choice((-2, 2, 6, 6))}"
    if prompt["t"] == "choose" and (selected is None or rng.random() < 0.3):
        return f"turn {way * rng.randint(1, 2)}"
    return "press"


def _verb_in_hand(prompt: Json, selected: int | None) -> str:
    if selected is None:
        return "turn 1"
    wanted = _wanted_in_hand(prompt)
    options = len(prompt["options"])
    if selected == wanted:
        return "press"
    clockwise = (wanted - selected) % options
    return f"turn {min(clockwise, clockwise - options, key=abs)}"


def _wanted_in_hand(prompt: Json) -> int:
    """A player with no phone goes to the Garden of Eden whenever it is open, and then answers."""
    page = sights.hand_page(prompt)
    eden = sights.eden_option(prompt)
    if page == "confirm":
        return 0
    rng = Random(prompt["id"])  # So that the choice stays the same while the knob turns to it.
    cards = [at for at, option in enumerate(prompt["options"]) if cards_in(option["label"])]
    marked = [option for option in prompt["options"] if sights.is_marked(option)]
    marks_another = len(marked) == 1 and rng.random() < 0.3
    if eden is None or marks_another:
        return rng.choice(cards)
    return eden
