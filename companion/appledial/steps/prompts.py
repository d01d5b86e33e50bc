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
    first_id,
    is_secret,
    place_in,
    same_question,
)

Deed = Callable[[], object]
Entry = tuple[Option | str, Deed]

_LONGEST = 1_500
"""Bytes of a card that the dial is sent, so that thirteen of them fit in a frame."""
_MOST_UPDATES = 100
"""After so many a question is asked afresh, so that announcements cannot fill the memory."""
_MOVED_ON = "Play has moved on."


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
    """Gives a screen a new id whenever it differs from the last, brings a note, or the last was
    answered.

    An answer may be on its way while that happens. So for as long as the question stays the same
    and unanswered, each new prompt is marked as an update, and an answer to any of them counts.
    """

    def __init__(self) -> None:
        self.prompt: Prompt | None = None
        self.screen: Screen | None = None
        self._start, self._count = secrets.token_hex(6), 0
        self.sounded: object = None
        """The cue of the last sound."""
        self._asked: dict[str, Prompt] = {}
        """The open question's first prompt and its updates, by their ids."""
        self._answered = ""
        """The id in the last answer that was carried out."""

    def offer(self, screen: Screen | None, note: str = "") -> None:
        same = screen and self.screen and screen.prompt == self.screen.prompt
        self.screen = screen
        if screen is None:
            self.prompt = None
            self._asked.clear()
        elif note or not same:
            self._count += 1
            prompt = replace(screen.prompt, id=f"{self._start}-{self._count}", note=note)
            if screen.cue == self.sounded:
                prompt = replace(prompt, sound=None)
            self.prompt = self._tied_to_last(prompt)
            self.sounded = screen.cue or self.sounded
            if not self.prompt.updates:
                self._asked.clear()
            self._asked[prompt.id] = self.prompt

    def _tied_to_last(self, prompt: Prompt) -> Prompt:
        """The prompt, marked if it updates the last one or is the secret that the last led to."""
        last = self.prompt
        if last is None:
            return prompt
        if 0 < len(self._asked) <= _MOST_UPDATES and same_question(prompt, last):
            return replace(prompt, updates=first_id(last))
        # An answer that an update overtook was late, so its holder may no longer be looking.
        if self._answered == last.id and _follows(prompt, last):
            return replace(prompt, after=last.id)
        return prompt

    def spend(self) -> None:
        """Close the question, so that no further answer to it can count."""
        self.screen = None
        self._asked.clear()

    def answer(self, prompt_id: str, value: int) -> None:
        seen, screen = self._asked.get(prompt_id), self.screen
        if seen is None or screen is None:
            raise Refused(_MOVED_ON)
        self.spend()
        if value not in _answers(seen):
            raise Refused("That is not one of the choices.")
        again_after_repair(screen.act)(_same_answer(value, seen, screen.prompt))
        self._answered = prompt_id


def _same_answer(value: int, seen: Prompt, current: Prompt) -> int:
    """The answer to the current prompt that means what `value` did to the one that was seen."""
    if not (isinstance(seen, Choose) and isinstance(current, Choose)):
        return value
    place = place_in(current, seen, value)
    if place is None:
        raise Refused(_MOVED_ON)
    return place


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
