"""A screen is a prompt with what its answer does. A prompter numbers them and checks answers."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused, again_after_repair
from appledial.games.rulebook import State
from appledial.store.settings import Device
from appledial_firmware.protocol import (
    CCW,
    CW,
    Choose,
    Direction,
    Option,
    Prompt,
    Reel,
    Row,
    Show,
    is_secret,
)

Deed = Callable[[], object]
Entry = tuple[Option | str, Deed]

_LONGEST = 1_500
"""Bytes of a card that the dial is sent, so that thirteen of them fit in a frame."""


class Screen(Struct, frozen=True):
    prompt: Prompt
    act: Callable[[int], object] = lambda value: None
    cue: object = None
    """Names the event that the prompt's sound belongs to, so that it sounds once."""
    button: str = ""
    """What a browser calls the press."""
    undialled: str = ""
    """The caption in a browser, if it differs."""
    quotes: bool = False
    """The caption is a card's text, and so may run from right to left."""
    seat: str = ""
    """Whose step it is. It is shown where that seat plays."""
    also: tuple[Device, ...] = ()
    """Where else it is shown, which only a step with no secret can be."""


def show(deed: Deed | None, cue: object = None, button: str = "", **fields: Any) -> Screen:
    """With no deed, there is nothing to answer."""
    return Screen(Show(passive=deed is None, **fields), lambda _: deed and deed(), cue, button)


def choose(
    entries: Sequence[Entry], cue: object = None, undialled: str = "", **fields: Any
) -> Screen:
    options = tuple(Option(label) if isinstance(label, str) else label for label, _ in entries)
    prompt = Choose(options=options, **fields)
    return Screen(prompt, lambda index: entries[index][1](), cue, undialled=undialled)


def clipped(text: str) -> str:
    kept = text
    while len(msgspec.json.encode(kept)) > _LONGEST:
        kept = kept[: len(kept) * 9 // 10]
    return text if kept == text else f"{kept}…"


def score_rows(state: State) -> tuple[Row, ...]:
    present = (player for player in state.players if player.present)
    return tuple(Row(p.name, p.points, p.poison, out=not state.alive(p)) for p in present)


class Prompter:
    """Gives a screen a new id whenever it differs from the last, or the last was answered."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self.screen: Screen | None = None
        self._start, self._count = secrets.token_hex(6), 0
        self.sounded: object = None
        """The cue of the last sound."""

    def offer(self, screen: Screen | None, note: str = "") -> None:
        same = screen and self.screen and screen.prompt == self.screen.prompt
        self.screen = screen
        if screen is None:
            self.prompt = None
        elif note or not same:
            self._count += 1
            prompt = replace(screen.prompt, id=f"{self._start}-{self._count}", note=note)
            if screen.cue == self.sounded:
                prompt = replace(prompt, sound=None)
            if self.prompt and _follows(prompt, self.prompt):
                prompt = replace(prompt, after=self.prompt.id)
            self.prompt, self.sounded = prompt, screen.cue or self.sounded

    def spend(self) -> Screen | None:
        """Take the current screen, so that no second answer to it can count."""
        screen, self.screen = self.screen, None
        return screen

    def answer(self, prompt_id: str, value: int) -> None:
        if self.prompt is None or prompt_id != self.prompt.id or not (screen := self.spend()):
            raise Refused("Play has moved on.")
        if value not in _answers(screen.prompt):
            raise Refused("That is not one of the choices.")
        again_after_repair(screen.act)(value)


def _follows(prompt: Prompt, last: Prompt) -> bool:
    """Whether this is a secret that may open uncovered, for whoever has just answered the last."""
    if isinstance(prompt, Choose):
        return prompt.secret and is_secret(last) and prompt.who == last.who
    return isinstance(prompt, Reel) and isinstance(last, Direction)


def _answers(prompt: Prompt) -> Sequence[int]:
    if isinstance(prompt, Choose):
        return range(len(prompt.options))
    if isinstance(prompt, Direction) and prompt.steps:
        return (CW, CCW)
    return () if isinstance(prompt, Show) and prompt.passive else (0,)
