"""A `Prompter` gives each screen's prompt an id, and carries out the answer that bears that id.

A prompt gets a new id when it differs from the last one, when it brings a note, or when the last
one has been answered. So a repeated answer, or an answer to an earlier question, does nothing.

A prompt can also change while an answer to it is on its way, for example when a score is corrected.
As long as it still asks the same question, the new prompt is marked as an update, and an answer to
any version of it counts.
"""

import secrets
from collections.abc import Sequence

from msgspec.structs import replace

from appledial.errors import Refused, retry_after_repair
from appledial.steps.screens import Screen
from appledial_firmware.protocol import (
    CCW,
    CW,
    Choose,
    Direction,
    Prompt,
    Reel,
    Show,
    first_id,
    is_secret,
    place_in,
    same_question,
)
from appledial_languages import NOTHING, Language, Message, msg

_MAX_UPDATES = 100
"""After this many updates a question is asked afresh, so that announcements cannot fill memory."""
MOVED_ON = msg("Play has moved on.")


class Prompter:
    def __init__(self) -> None:
        self.screen: Screen | None = None
        self.prompt: Prompt | None = None
        """The screen's prompt with its id, as it is sent out."""
        self.last_sound_key: object = None
        """A screen with this `sound_key` is sent without its sound, which has been heard."""
        self._id_prefix = secrets.token_hex(6)
        """Random, so that no id is used again after a restart."""
        self._count = 0
        self._asked: Prompt | None = None
        """The screen's prompt in its language, with no id or note."""
        self._versions: dict[str, Prompt] = {}
        """The open question's first prompt and its updates, by their ids."""
        self._last_answered_id = ""

    def set_screen(
        self, screen: Screen | None, language: Language, note: Message = NOTHING
    ) -> None:
        """Ask what this screen asks. A `note` is shown briefly on top of it."""
        if screen is None:
            self.prompt = None
            self.close_question()
            return
        asked = screen.prompt_in(language)
        if note or asked != self._asked:
            self._issue_prompt(screen, asked, note.in_language(language))
        self.screen = screen
        self._asked = asked

    def _issue_prompt(self, screen: Screen, asked: Prompt, note: str) -> None:
        self._count += 1
        prompt = replace(asked, id=f"{self._id_prefix}-{self._count}", note=note)
        if screen.sound_key == self.last_sound_key:
            prompt = replace(prompt, sound=None)
        if screen.sound_key:
            self.last_sound_key = screen.sound_key
        prompt = self._link_to_last(prompt)
        if not prompt.updates:
            self._versions.clear()
        self._versions[prompt.id] = prompt
        self.prompt = prompt

    def _link_to_last(self, prompt: Prompt) -> Prompt:
        """Mark a prompt that updates the last one, or that is a secret which the last led to."""
        last = self.prompt
        if last is None:
            return prompt
        if 0 < len(self._versions) <= _MAX_UPDATES and same_question(prompt, last):
            return replace(prompt, updates=first_id(last))
        # A secret opens uncovered only after an answer to the last prompt itself. An answer to an
        # earlier version of it came late, so the player may no longer be looking.
        if self._last_answered_id == last.id and _may_open_uncovered(prompt, last):
            return replace(prompt, after=last.id)
        return prompt

    def close_question(self) -> None:
        """No further answer to the current question will count."""
        self.screen = None
        self._asked = None
        self._versions.clear()

    def answer(self, prompt_id: str, value: int) -> None:
        seen = self._versions.get(prompt_id)
        screen = self.screen
        asked = self._asked
        if seen is None or screen is None or asked is None:
            raise Refused(MOVED_ON)
        self.close_question()
        if value not in _possible_answers(seen):
            raise Refused(msg("That is not one of the choices."))
        retry_after_repair(screen.on_answer)(_answer_to_current(value, seen, asked))
        self._last_answered_id = prompt_id


def _answer_to_current(value: int, seen: Prompt, current: Prompt) -> int:
    """Find the option that the player chose in the current list, which an update may reorder."""
    if not (isinstance(seen, Choose) and isinstance(current, Choose)):
        return value
    place = place_in(current, seen, value)
    if place is None:
        raise Refused(MOVED_ON)
    return place


def _may_open_uncovered(prompt: Prompt, last: Prompt) -> bool:
    """Whether `prompt` is a secret for the same player who has just answered `last`."""
    if isinstance(prompt, Choose):
        return prompt.secret and is_secret(last) and prompt.who == last.who
    return isinstance(prompt, Reel) and isinstance(last, Direction)


def _possible_answers(prompt: Prompt) -> Sequence[int]:
    if isinstance(prompt, Choose):
        return range(len(prompt.options))
    if isinstance(prompt, Direction) and prompt.steps:
        return (CW, CCW)
    if isinstance(prompt, Show) and prompt.passive:
        return ()
    return (0,)
