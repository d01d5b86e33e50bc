"""One prompt in the hand: what a click, a press and the passing of time do to it.

What always holds:

- A question gets at most one reply, which outlasts any update. After it, nothing more is shown of
  a secret.
- A secret is uncovered only by a touch: a press on its cover, or the answer that led to it a moment
  ago.
- A press counts only if it began once the screen had been up for `PRESS_GUARD`, so the second
  half of a double tap never answers the next screen.
- A list that changes under the hand keeps its selected option, so a press means what it did.
- A click that would commit to something counts only `CLICK_GUARD` after a press or a new screen.
"""

import math
from typing import Protocol

from appledial_firmware import protocol
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import Answer, Choose, Direction, Prompt, Reel, Show, is_secret

PRESS_GUARD = 0.4
HANDOVER_GUARD = 0.7
"""The press guard when the screen has become someone else's, as before a forced bite."""
CLICK_GUARD = 0.25
NEXT_CHOICE_WITHIN, REEL_WITHIN = 0.5, 1.0
"""Seconds after a touch in which the secret that it leads to may open uncovered. A choice has less,
because its screen says "Hidden" meanwhile, and whoever reads that may put the dial down."""
REVEAL = 2.0
WRONG_WAY = 1.0
TUMBLE_FRAMES, TUMBLE_FRAME = 6, 0.1
BYTES_A_PAGE = 60
"""Of text, at the least. It counts an ideograph as three, which is about its width."""


class Times(Protocol):
    """The settings that are seconds."""

    @property
    def cover_after(self) -> float: ...
    @property
    def page_after(self) -> float: ...
    @property
    def dim_after(self) -> float: ...
    @property
    def blank_after(self) -> float: ...


class Widget:
    def __init__(
        self, prompt: Prompt, now: float, times: Times, previous: "Widget | None" = None
    ) -> None:
        self.prompt = prompt
        self._cover_after, self._page_after = times.cover_after, times.page_after
        self.reply: Answer | protocol.Hold | None = None
        self.selected = _first_selection(prompt)
        if previous and (kept := previous._selection_in(prompt)) is not None:
            self.selected = kept

        rolls = prompt.sound == "roll" and isinstance(prompt.picture, protocol.Dice)
        self.tumble_ends = now + rolls * TUMBLE_FRAMES * TUMBLE_FRAME
        self.reveal_ends = now + (REVEAL if isinstance(prompt, Show) and prompt.reveal else 0)
        self._paging_from = max(self.tumble_ends, self.reveal_ends)
        self._scrolled_to: int | None = None
        self._wrong_way_ends = -math.inf
        self._open_until = -math.inf if is_secret(prompt) else math.inf
        self._next_opens_until = -math.inf
        """Until when the secret that this prompt's answer leads to may open uncovered."""
        self._banked = 0
        """Clicks since a direction was locked."""

        self._presses_from = self._clicks_from = -math.inf
        handover = previous is not None and prompt.who not in ("", previous.prompt.who)
        self.guard(self.reveal_ends, HANDOVER_GUARD if handover else PRESS_GUARD)
        self._presses_from = max(self._presses_from, self.tumble_ends)

        if previous and previous._leads_to(prompt, now):
            if isinstance(prompt, Reel):
                self.selected = min(previous._banked, len(prompt.faces)) - 1
            self._keep_open(now)

    def _leads_to(self, new: Prompt, now: float) -> bool:
        """Whether `new` is the secret that the holder has just asked for, by answering this."""
        if not isinstance(new, Reel | Choose) or new.after != self.prompt.id:
            return False
        # The same question with a note means that the answer was refused, or was never heard.
        asked_again = new.note and protocol.same_question(new, self.prompt)
        return now < self._next_opens_until and not asked_again

    def is_updated_by(self, new: Prompt) -> bool:
        names_this = new.updates == protocol.first_id(self.prompt)
        return names_this and protocol.same_question(new, self.prompt)

    def update(self, new: Prompt, now: float) -> None:
        """Take an update of this question. The cover, the place in a reel and any reply stay."""
        old = self.prompt
        if isinstance(old, Choose) and isinstance(new, Choose) and old.options != new.options:
            kept = self._selection_in(new)
            self.selected = _first_selection(new) if kept is None else kept
            self.guard(now)
        self.prompt = new

    def _selection_in(self, new: Prompt) -> int | None:
        """Where the selected option is in `new`, if that is this unanswered list, updated."""
        old = self.prompt
        if (
            self.reply
            or self.selected is None
            or not (isinstance(old, Choose) and isinstance(new, Choose))
        ):
            return None
        if (old.who, old.caption, old.layout) != (new.who, new.caption, new.layout):
            return None
        return protocol.place_in(new, old, self.selected)

    @property
    def ready_at(self) -> float:
        """When the guards and animations are over."""
        return max(self._presses_from, self._clicks_from)

    def guard(self, now: float, seconds: float = PRESS_GUARD) -> None:
        """The screen has just changed under the holder's thumb."""
        self._presses_from = max(self._presses_from, now + seconds)
        self._clicks_from = max(self._clicks_from, now + CLICK_GUARD)

    def cover(self) -> None:
        self._next_opens_until = -math.inf
        if is_secret(self.prompt):
            self._open_until = -math.inf

    def click(self, direction: int, now: float) -> None:
        prompt = self.prompt
        if self.reply:
            spinning = isinstance(prompt, Direction) and now < self._next_opens_until
            if spinning and self.reply == Answer(prompt.id, direction):
                self._banked += 1
                self._next_opens_until = now + REEL_WITHIN
            return
        if now >= self._open_until or now < self.reveal_ends:
            return
        deliberate = now >= self._clicks_from
        match prompt:
            case Show(turn_answers=True, passive=False):
                if deliberate:
                    self._answer(0, now)
            case Show():
                self._scrolled_to = self._page(now) + direction
            case Direction():
                if deliberate and prompt.steps:
                    self._answer(direction, now)
            case Choose():
                if deliberate or self.selected is not None:
                    self.selected = _browse(prompt, self.selected, direction)
                    self._paging_from = now
            case Reel() if direction == prompt.direction:
                self.selected = min((self.selected or 0) + 1, len(prompt.faces) - 1)
                self._wrong_way_ends = -math.inf
            case Reel() if self.selected != len(prompt.faces) - 1:
                self._wrong_way_ends = now + WRONG_WAY
        self._keep_open(now)

    def press(self, began: float, now: float) -> None:
        self._clicks_from = max(self._clicks_from, now + CLICK_GUARD)
        if self.reply or began < self._presses_from:
            return
        if now >= self._open_until:
            # Reading goes on from the page it had reached, so that the last page can be reached.
            read = max(0.0, self._open_until - self._paging_from)
            self._paging_from = now - read // self._page_after * self._page_after
            self._keep_open(now)
            self.guard(now)
            return
        self._keep_open(now)
        match self.prompt:
            case Show(passive=False) | Direction(steps=0):
                self._answer(0, now)
            case Choose() if self.selected is not None:
                self._answer(self.selected, now)
            case Choose():  # Its hint, or the rest of its caption, may be on the next page.
                self._paging_from = now - (self._page(now) + 1) * self._page_after
            case Reel(faces=faces) if self.selected == len(faces) - 1:
                self._answer(0, now)

    def hold(self) -> None:
        self.cover()
        self.reply = self.reply or protocol.Hold(self.prompt.id)

    def view(self, now: float) -> View:
        prompt = self.prompt
        if now >= self._open_until:
            return View(covered(prompt, answered=self.reply is not None), page=self._page(now))
        return View(
            prompt,
            self.selected,
            page=self._page(now),
            tumble=self._tumble(now),
            revealing=now < self.reveal_ends,
            wrong_way=now < self._wrong_way_ends,
        )

    def changes_at(self, now: float) -> float:
        """When the view may next change by itself."""
        times = (
            self._open_until,
            self.reveal_ends,
            self._wrong_way_ends,
            self.tumble_ends - max(0, self._tumble(now) - 1) * TUMBLE_FRAME,
            now + self._page_after - (now - self._paging_from) % self._page_after,
        )
        return min((time for time in times if time > now), default=now + self._page_after)

    def _answer(self, value: int, now: float) -> None:
        self.reply = Answer(self.prompt.id, value)
        self.cover()
        self._banked = 1
        if isinstance(self.prompt, Direction):
            self._next_opens_until = now + REEL_WITHIN
        elif is_secret(self.prompt):
            self._next_opens_until = now + NEXT_CHOICE_WITHIN

    def _keep_open(self, now: float) -> None:
        prompt = self.prompt
        if is_secret(prompt) and not self.reply:
            seconds = self._cover_after
            if isinstance(prompt, Choose):
                text = (
                    prompt.caption if self.selected is None else prompt.options[self.selected].label
                )
                more_pages = min(3, len(text.encode()) // BYTES_A_PAGE)
                # Longer than a page, or uncovering would show the same one for ever.
                seconds = max(seconds, self._page_after + 1) + more_pages * self._page_after
            self._open_until = now + seconds

    def _page(self, now: float) -> int:
        if self._scrolled_to is not None:
            return self._scrolled_to
        return max(0, int((now - self._paging_from) / self._page_after))

    def _tumble(self, now: float) -> int:
        if self.selected is not None and self._paging_from < self.tumble_ends:
            return 0  # a click has cut it short
        return max(0, math.ceil((self.tumble_ends - now) / TUMBLE_FRAME - 1e-6))


def _first_selection(prompt: Prompt) -> int | None:
    if isinstance(prompt, Reel):
        return 0
    if isinstance(prompt, Choose) and prompt.selected is not None:
        return min(prompt.selected, len(prompt.options) - 1)
    return None


def _browse(prompt: Choose, selected: int | None, direction: int) -> int:
    """The option that a click selects. Clockwise is to the right on a strip, and down a list."""
    count = len(prompt.options)
    is_strip = prompt.layout == "strip"
    if selected is None and is_strip:  # Its keys are in sight, so the click points at one end.
        return count - 1 if direction > 0 else 0
    if selected is None:  # The caption gives way to a list, which is entered from an end.
        return 0 if direction > 0 else count - 1
    if prompt.selected is None and (is_strip or count == 2):  # Spinning must not flicker.
        return max(0, min(selected + direction, count - 1))
    return (selected + direction) % count


def covered(prompt: Prompt, answered: bool) -> Show:
    if answered:
        return Show(
            who=prompt.who, title=prompt.title, picture=protocol.Icon("hidden"), caption="Hidden."
        )
    return Show(
        who=prompt.who,
        title=prompt.title,
        picture=protocol.Icon("hidden"),
        caption=f"For {prompt.who}'s eyes only." if prompt.who else "For your eyes only.",
        hint="press to look",
    )
