"""A screen is a prompt with what its answer does. A prompter numbers them and checks answers."""

import secrets
from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial_firmware.protocol import CCW, CW, Choose, Direction, Option, Prompt, Reel, Show

Deed = Callable[[], object]
Entry = tuple[Option | str, Deed]


class Screen(Struct, frozen=True):
    prompt: Prompt
    act: Callable[[int], object] = lambda value: None
    cue: object = None
    """Names the event that the prompt's sound belongs to, so that it sounds once."""


def show(deed: Deed, cue: object = None, **fields: Any) -> Screen:
    return Screen(Show(**fields), lambda _: deed(), cue)


def choose(entries: Sequence[Entry], cue: object = None, **fields: Any) -> Screen:
    options = tuple(Option(label) if isinstance(label, str) else label for label, _ in entries)
    return Screen(Choose(options=options, **fields), lambda index: entries[index][1](), cue)


class Prompter:
    """Gives a screen a new id whenever it differs from the last, or the last was answered."""

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self._screen: Screen | None = None
        self._start, self._count = secrets.token_hex(6), 0
        self.sounded: object = None
        """The cue of the last sound."""

    def offer(self, screen: Screen | None, note: str = "") -> None:
        same = screen and self._screen and screen.prompt == self._screen.prompt
        self._screen = screen
        if screen is None:
            self.prompt = None
        elif note or not same:
            self._count += 1
            prompt = replace(screen.prompt, id=f"{self._start}-{self._count}", note=note)
            if screen.cue == self.sounded:
                prompt = replace(prompt, sound=None)
            if isinstance(prompt, Reel) and isinstance(self.prompt, Direction):
                prompt = replace(prompt, after=self.prompt.id)
            self.prompt, self.sounded = prompt, screen.cue or self.sounded

    def spend(self) -> Screen | None:
        """Take the current screen, so that no second answer to it can count."""
        screen, self._screen = self._screen, None
        return screen

    def answer(self, prompt_id: str, value: int) -> None:
        if self.prompt is None or prompt_id != self.prompt.id or not (screen := self.spend()):
            raise Refused("Play has moved on.")
        if value not in _answers(screen.prompt):
            raise Refused("That is not one of the choices.")
        screen.act(value)


def _answers(prompt: Prompt) -> Sequence[int]:
    if isinstance(prompt, Choose):
        return range(len(prompt.options))
    if isinstance(prompt, Direction) and prompt.steps:
        return (CW, CCW)
    return () if isinstance(prompt, Show) and prompt.passive else (0,)
