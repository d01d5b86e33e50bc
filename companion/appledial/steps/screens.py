"""A `Screen` is a prompt together with what its answer does. `show` and `choose` build one.

A screen's words are messages, since the dial and each browser may want them in another language.
"""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.games.rulebook import State
from appledial.store.settings import Device
from appledial_firmware.protocol import Choose, Option, Picture, Prompt, Row, Show
from appledial_languages import NOTHING, Language, Message


class Choice(Struct, frozen=True):
    """An `Option` of the protocol, before it is put into a language."""

    label: Message
    detail: Message = NOTHING
    picture: Picture | None = None
    browser_label: Message = NOTHING
    """The label in a browser, if it differs from the dial's."""


OnPress = Callable[[], object]
"""What a press does."""
Entry = tuple[Choice | Message, OnPress]
"""One option of a list, or just its label, with what choosing it does."""

ANYWHERE: tuple[Device, ...] = ("dial", "screen")
"""The `also_on` of a step that holds no secret, and that anyone may take on any shared device."""

_MAX_TEXT_BYTES = 1_500
"""How much of any text the dial is sent, so that 12 answers and a caption fit in a message."""


class Screen(Struct, frozen=True):
    bare_prompt: Prompt
    """The prompt without its words and options, which `prompt_in` adds."""
    on_answer: Callable[[int], object] = lambda value: None
    sound_key: object = None
    """Names the event that the prompt's sound belongs to, so that the sound plays only once."""
    title: Message = NOTHING
    caption: Message = NOTHING
    hint: Message = NOTHING
    choices: tuple[Choice, ...] = ()
    button: Message = NOTHING
    """The label of the button that stands for a press in a browser."""
    browser_caption: Message = NOTHING
    """The caption in a browser, if it differs from the dial's."""
    caption_is_card: bool = False
    """The caption is a card's text, and so may run from right to left."""
    player_name: str = ""
    """The name of the player whose step this is. It is shown wherever that player plays."""
    also_on: tuple[Device, ...] = ()
    """Where else the step is shown. Only a step with no secret may set this."""
    offer: "Screen | None" = None
    """For a reel, the list of players that follows it. A browser shows the two together."""

    def prompt_in(self, language: Language) -> Prompt:
        prompt = replace(
            self.bare_prompt,
            language=language.code,
            title=self.title.in_language(language),
            caption=_clipped(self.caption.in_language(language)),
            hint=self.hint.in_language(language),
        )
        if not self.choices:
            return prompt
        return replace(prompt, options=tuple(_option(each, language) for each in self.choices))


def _option(choice: Choice, language: Language) -> Option:
    label = _clipped(choice.label.in_language(language))
    return Option(label, choice.detail.in_language(language), choice.picture)


def _clipped(text: str) -> str:
    """Shorten a text, such as a card's, until it is small enough to send to the dial."""
    kept = text
    while len(msgspec.json.encode(kept)) > _MAX_TEXT_BYTES:
        kept = kept[: len(kept) * 9 // 10]
    if kept == text:
        return text
    return f"{kept}…"


def show(
    on_press: OnPress | None,
    sound_key: object = None,
    title: Message = NOTHING,
    caption: Message = NOTHING,
    hint: Message = NOTHING,
    button: Message = NOTHING,
    browser_caption: Message = NOTHING,
    **fields: Any,
) -> Screen:
    """A screen that a press answers. With no `on_press`, there is nothing to answer."""

    def on_answer(value: int) -> None:
        if on_press:
            on_press()

    prompt = Show(passive=on_press is None, **fields)
    return Screen(prompt, on_answer, sound_key, title, caption, hint, (), button, browser_caption)


def choose(
    entries: Sequence[Entry],
    sound_key: object = None,
    title: Message = NOTHING,
    caption: Message = NOTHING,
    hint: Message = NOTHING,
    button: Message = NOTHING,
    browser_caption: Message = NOTHING,
    **fields: Any,
) -> Screen:
    """A screen on which the knob turns through the entries, and a press chooses one."""

    def on_answer(index: int) -> None:
        _, on_press = entries[index]
        on_press()

    choices = tuple(each if isinstance(each, Choice) else Choice(each) for each, _ in entries)
    prompt = Choose(options=(), **fields)
    return Screen(
        prompt, on_answer, sound_key, title, caption, hint, choices, button, browser_caption
    )


def score_rows(state: State) -> tuple[Row, ...]:
    present = (player for player in state.players if player.present)
    return tuple(Row(p.name, p.points, p.poison, out=not state.alive(p)) for p in present)
