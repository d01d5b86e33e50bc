"""A `Screen` is a prompt together with what its answer does. `show` and `choose` build one."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct

from appledial.games.rulebook import State
from appledial.store.settings import Device
from appledial_firmware.protocol import Choose, Option, Prompt, Row, Show

OnPress = Callable[[], object]
"""What a press does."""
Entry = tuple[Option | str, OnPress]
"""One option of a list, or just its label, with what choosing it does."""

ANYWHERE: tuple[Device, ...] = ("dial", "screen")
"""The `also_on` of a step that holds no secret, and that anyone may take on any shared device."""

_MAX_CARD_BYTES = 1_500
"""How much of a card's text the dial is sent, so that 12 answers and a caption fit in a message."""


class Screen(Struct, frozen=True):
    prompt: Prompt
    on_answer: Callable[[int], object] = lambda value: None
    sound_key: object = None
    """Names the event that the prompt's sound belongs to, so that the sound plays only once."""
    button: str = ""
    """The label of the button that stands for a press in a browser."""
    browser_caption: str = ""
    """The caption in a browser, if it differs from the dial's."""
    caption_is_card: bool = False
    """The caption is a card's text, and so may run from right to left."""
    player_name: str = ""
    """The name of the player whose step this is. It is shown wherever that player plays."""
    also_on: tuple[Device, ...] = ()
    """Where else the step is shown. Only a step with no secret may set this."""
    offer: Choose | None = None
    """For a reel, the list of players that follows it. A browser shows the two together."""


def show(
    on_press: OnPress | None, sound_key: object = None, button: str = "", **fields: Any
) -> Screen:
    """A screen that a press answers. With no `on_press`, there is nothing to answer."""
    prompt = Show(passive=on_press is None, **fields)
    if on_press is None:
        return Screen(prompt, sound_key=sound_key, button=button)
    return Screen(prompt, lambda _: on_press(), sound_key, button)


def choose(
    entries: Sequence[Entry], sound_key: object = None, browser_caption: str = "", **fields: Any
) -> Screen:
    """A screen on which the knob turns through the entries, and a press chooses one."""

    def on_answer(index: int) -> None:
        _, on_press = entries[index]
        on_press()

    options = tuple(Option(label) if isinstance(label, str) else label for label, _ in entries)
    prompt = Choose(options=options, **fields)
    return Screen(prompt, on_answer, sound_key, browser_caption=browser_caption)


def clipped(text: str) -> str:
    """Shorten a card's text until it is small enough to send to the dial."""
    kept = text
    while len(msgspec.json.encode(kept)) > _MAX_CARD_BYTES:
        kept = kept[: len(kept) * 9 // 10]
    if kept == text:
        return text
    return f"{kept}…"


def score_rows(state: State) -> tuple[Row, ...]:
    present = (player for player in state.players if player.present)
    return tuple(Row(p.name, p.points, p.poison, out=not state.alive(p)) for p in present)
