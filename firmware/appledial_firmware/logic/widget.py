"""One prompt on the dial: what a click, a press and the passing of time do to it.

A guard is a short time in which input is ignored. What always holds:

- A question gets at most one reply, which outlasts any update. After the reply, a secret stays
  covered.
- A secret is uncovered only by a touch: a press on its cover, or the answer that led to it a moment
  ago.
- A press counts only if it began once the screen had been up for `PRESS_GUARD`, so the second
  half of a double tap never answers the next screen.
- A list that is updated while it is browsed keeps its selected option, so a press means the same.
- A click that would answer, or make a first selection, is ignored for `CLICK_GUARD` after a press
  or a new screen.
"""

import math
from typing import Protocol

from appledial_firmware import protocol
from appledial_firmware.logic.view import View
from appledial_firmware.protocol import Answer, Choose, Direction, Prompt, Reel, Show, is_secret
from appledial_languages import NOTHING, language, msg

PRESS_GUARD = 0.4
HANDOVER_GUARD = 0.7
"""The longer press guard for a screen that is another player's, such as one who must eat."""
CLICK_GUARD = 0.25
REEL_WITHIN = 1.0
"""A reel opens uncovered if it comes within this many seconds of the last click that spun it."""
NEXT_CHOICE_WITHIN = 0.5
"""A secret opens uncovered if it comes within this many seconds of the answer to the secret before.
The screen says "Hidden" meanwhile, and whoever reads that may put the dial down, so it is short."""
REVEAL_SECONDS = 2.0
WRONG_WAY_SECONDS = 1.0
TUMBLE_FRAMES = 6
TUMBLE_FRAME_SECONDS = 0.1
BYTES_PER_PAGE = 60
"""The least text that a page holds. In UTF-8 an ideograph is three bytes, and it is about as wide
as three letters."""
MAX_EXTRA_PAGES = 3
"""A long secret stays uncovered for longer, but for no more than this many further pages."""


class Times(Protocol):
    """The timing settings, in seconds. `Settings` has them all."""

    @property
    def cover_after(self) -> float: ...
    @property
    def page_after(self) -> float: ...
    @property
    def dim_after(self) -> float: ...
    @property
    def blank_after(self) -> float: ...


class Widget:
    """A prompt with its selection, its page, its cover and its reply.

    `previous` is the widget that this one replaces, from which a selection or clicks may carry on.
    """

    def __init__(
        self, prompt: Prompt, now: float, times: Times, previous: "Widget | None" = None
    ) -> None:
        self.prompt = prompt
        self._cover_after = times.cover_after
        self._page_after = times.page_after
        self.reply: Answer | protocol.Hold | None = None
        self.selected = _first_selection(prompt)
        if previous:
            kept = previous._selection_in(prompt)
            if kept is not None:
                self.selected = kept

        self.tumble_ends = now
        if prompt.sound == "roll" and isinstance(prompt.picture, protocol.Dice):
            self.tumble_ends += TUMBLE_FRAMES * TUMBLE_FRAME_SECONDS
        self.reveal_ends = now
        if isinstance(prompt, Show) and prompt.reveal:
            self.reveal_ends += REVEAL_SECONDS
        self._wrong_way_ends = -math.inf

        self._paging_began = max(self.tumble_ends, self.reveal_ends)
        self._scrolled_to: int | None = None
        """The page that the holder has turned to. Once set, pages stop turning by themselves."""

        self._uncovered_until = math.inf
        if is_secret(prompt):
            self._uncovered_until = -math.inf
        self._next_uncovered_until = -math.inf
        """Until when the secret that this prompt's answer leads to may open uncovered."""
        self._banked_clicks = 0
        """Clicks made on a `Direction` before its reel arrives, counting the one that answered."""

        self._accept_presses_from = self.tumble_ends
        self._accept_clicks_from = -math.inf
        # The guards run from the end of the reveal, which is now if the prompt has none.
        if previous and prompt.who and prompt.who != previous.prompt.who:
            self.start_guards(self.reveal_ends, HANDOVER_GUARD)
        else:
            self.start_guards(self.reveal_ends)

        if previous and previous._leads_to(prompt, now):
            if isinstance(prompt, Reel):
                # Each click made so far has passed one face, and the first showed face 0.
                self.selected = min(previous._banked_clicks, len(prompt.faces)) - 1
            self._keep_uncovered(now)

    def _leads_to(self, new: Prompt, now: float) -> bool:
        """Whether `new` is the secret that the holder has just asked for, by answering this."""
        if not isinstance(new, Reel | Choose) or new.after != self.prompt.id:
            return False
        # The same question with a note means that the answer was refused, or was never heard.
        if new.note and protocol.same_question(new, self.prompt):
            return False
        return now < self._next_uncovered_until

    def is_updated_by(self, new: Prompt) -> bool:
        names_this_question = new.updates == protocol.first_id(self.prompt)
        return names_this_question and protocol.same_question(new, self.prompt)

    def update(self, new: Prompt, now: float) -> None:
        """Take an update of this question. The cover, the place in a reel and any reply stay."""
        old = self.prompt
        if isinstance(old, Choose) and isinstance(new, Choose) and old.options != new.options:
            kept = self._selection_in(new)
            if kept is None:
                self.selected = _first_selection(new)
            else:
                self.selected = kept
            self.start_guards(now)
        self.prompt = new

    def _selection_in(self, new: Prompt) -> int | None:
        """Where the selected option is in `new`, if `new` is a later form of this same list.

        None if it is not, if the option has gone, or if this list has been answered.
        """
        old = self.prompt
        if not isinstance(old, Choose) or not isinstance(new, Choose):
            return None
        if self.reply or self.selected is None:
            return None
        if (old.who, old.caption, old.layout) != (new.who, new.caption, new.layout):
            return None
        return protocol.place_in(new, old, self.selected)

    @property
    def ready_at(self) -> float:
        """When the guards and animations are over."""
        return max(self._accept_presses_from, self._accept_clicks_from)

    def start_guards(self, now: float, press_guard: float = PRESS_GUARD) -> None:
        """Ignore input for a moment, because the screen has changed under the holder's thumb."""
        self._accept_presses_from = max(self._accept_presses_from, now + press_guard)
        self._accept_clicks_from = max(self._accept_clicks_from, now + CLICK_GUARD)

    def cover(self) -> None:
        """Cover this prompt if it is secret, and make the next secret begin covered too."""
        self._next_uncovered_until = -math.inf
        if is_secret(self.prompt):
            self._uncovered_until = -math.inf

    def click(self, direction: int, now: float) -> None:
        prompt = self.prompt
        if self.reply:
            self._bank_click(direction, now)
            return
        if self._is_covered(now) or now < self.reveal_ends:
            return
        past_guard = now >= self._accept_clicks_from
        match prompt:
            case Show(turn_answers=True, passive=False):
                if past_guard:
                    self._answer(0, now)
            case Show():
                self._scrolled_to = self._page(now) + direction
            case Direction():
                if past_guard and prompt.steps:
                    self._answer(direction, now)
            case Choose():
                if past_guard or self.selected is not None:
                    self.selected = _selection_after_click(prompt, self.selected, direction)
                    self._paging_began = now
            case Reel():
                last_face = len(prompt.faces) - 1
                if direction == prompt.direction:
                    self.selected = min((self.selected or 0) + 1, last_face)
                    self._wrong_way_ends = -math.inf
                elif self.selected != last_face:
                    self._wrong_way_ends = now + WRONG_WAY_SECONDS
        self._keep_uncovered(now)

    def _bank_click(self, direction: int, now: float) -> None:
        """Count a click that carries on a spin whose reel has not yet arrived."""
        spinning = isinstance(self.prompt, Direction) and now < self._next_uncovered_until
        if spinning and self.reply == Answer(self.prompt.id, direction):
            self._banked_clicks += 1
            self._next_uncovered_until = now + REEL_WITHIN

    def press(self, began: float, now: float) -> None:
        """Handle a press whose button went down at `began` and came up at `now`."""
        self._accept_clicks_from = max(self._accept_clicks_from, now + CLICK_GUARD)
        if self.reply or began < self._accept_presses_from:
            return
        if self._is_covered(now):
            self._uncover(now)
            return
        self._keep_uncovered(now)
        match self.prompt:
            case Show(passive=False) | Direction(steps=0):
                self._answer(0, now)
            case Choose() if self.selected is not None:
                self._answer(self.selected, now)
            case Choose():  # The hint, or the rest of the caption, may be on the next page.
                self._go_to_page(self._page(now) + 1, now)
            case Reel(faces=faces) if self.selected == len(faces) - 1:
                self._answer(0, now)

    def _uncover(self, now: float) -> None:
        # Reading goes on from the page that was covered, or the last page might never be reached.
        seconds_read = max(0.0, self._uncovered_until - self._paging_began)
        self._go_to_page(int(seconds_read // self._page_after), now)
        self._keep_uncovered(now)
        self.start_guards(now)

    def hold(self) -> None:
        self.cover()
        if not self.reply:
            self.reply = protocol.Hold(self.prompt.id)

    def view(self, now: float) -> View:
        prompt = self.prompt
        if self._is_covered(now):
            cover = cover_screen(prompt, answered=self.reply is not None)
            return View(cover, page=self._page(now))
        return View(
            prompt,
            self.selected,
            page=self._page(now),
            tumble_frames_left=self._tumble_frames_left(now),
            revealing=now < self.reveal_ends,
            wrong_way=now < self._wrong_way_ends,
        )

    def changes_at(self, now: float) -> float:
        """When the view may next change by itself."""
        later_frames = max(0, self._tumble_frames_left(now) - 1)
        next_tumble_frame = self.tumble_ends - later_frames * TUMBLE_FRAME_SECONDS
        seconds_on_page = (now - self._paging_began) % self._page_after
        next_page = now + self._page_after - seconds_on_page
        times = (
            self._uncovered_until,
            self.reveal_ends,
            self._wrong_way_ends,
            next_tumble_frame,
            next_page,
        )
        return min((time for time in times if time > now), default=now + self._page_after)

    def _answer(self, value: int, now: float) -> None:
        self.reply = Answer(self.prompt.id, value)
        self.cover()
        self._banked_clicks = 1
        if isinstance(self.prompt, Direction):
            self._next_uncovered_until = now + REEL_WITHIN
        elif is_secret(self.prompt):
            self._next_uncovered_until = now + NEXT_CHOICE_WITHIN

    def _is_covered(self, now: float) -> bool:
        return now >= self._uncovered_until

    def _keep_uncovered(self, now: float) -> None:
        """After a touch, start again the time until an unanswered secret covers itself."""
        if is_secret(self.prompt) and not self.reply:
            self._uncovered_until = now + self._seconds_to_read()

    def _seconds_to_read(self) -> float:
        """How long a secret stays uncovered after a touch. A long text is given more time."""
        prompt = self.prompt
        if not isinstance(prompt, Choose):
            return self._cover_after
        text = prompt.caption
        if self.selected is not None:
            text = prompt.options[self.selected].label
        extra_pages = min(MAX_EXTRA_PAGES, len(text.encode()) // BYTES_PER_PAGE)
        # The secret must outlast one page, or each uncovering would show the same page again.
        shortest = max(self._cover_after, prompt.reading_seconds, self._page_after + 1)
        return shortest + extra_pages * self._page_after

    def _go_to_page(self, page: int, now: float) -> None:
        """Show this page from now, and let the later ones follow by themselves."""
        self._paging_began = now - page * self._page_after

    def _page(self, now: float) -> int:
        if self._scrolled_to is not None:
            return self._scrolled_to
        return max(0, int((now - self._paging_began) / self._page_after))

    def _tumble_frames_left(self, now: float) -> int:
        # Paging begins when the tumble ends, unless a click on a list has begun it sooner. Such a
        # click cuts the tumble short.
        if self.selected is not None and self._paging_began < self.tumble_ends:
            return 0
        frames = (self.tumble_ends - now) / TUMBLE_FRAME_SECONDS
        return max(0, math.ceil(frames - 1e-6))  # a rounding error must not add a frame


def _first_selection(prompt: Prompt) -> int | None:
    if isinstance(prompt, Reel):
        return 0
    if isinstance(prompt, Choose) and prompt.selected is not None:
        return min(prompt.selected, len(prompt.options) - 1)
    return None


def _selection_after_click(prompt: Choose, selected: int | None, direction: int) -> int:
    """The option that a click selects. Clockwise is to the right on a strip, and down a list."""
    count = len(prompt.options)
    last = count - 1
    is_strip = prompt.layout == "strip"
    if selected is None:
        if is_strip:
            # The keys are already in sight, so the click selects the end that it turns towards.
            return last if direction == protocol.CW else 0
        # The list is not yet in sight. Clockwise enters it from the top.
        return 0 if direction == protocol.CW else last
    began_unselected = prompt.selected is None
    if began_unselected and (is_strip or count == 2):
        # Stop at the ends, so that a fast spin does not flicker between the options.
        return max(0, min(selected + direction, last))
    return (selected + direction) % count


def cover_screen(prompt: Prompt, answered: bool) -> Show:
    """What is shown in place of a secret prompt while it is covered."""
    # Translators: A hint beside a picture on the dial. About 14 characters.
    hint = msg("press to look")
    if answered:
        # Translators: On the dial, in place of a secret that has been put away.
        caption = msg("Hidden.")
        hint = NOTHING
    elif prompt.who:
        # Translators: Beside a picture on the dial. Three lines of about 14 characters.
        caption = msg("For {name}'s eyes only.", name=prompt.who)
    else:
        caption = msg("For your eyes only.")
    spoken = language(prompt.language)
    icon = protocol.Icon("hidden")
    return Show(
        language=prompt.language,
        who=prompt.who,
        title=prompt.title,
        picture=icon,
        caption=caption.in_language(spoken),
        hint=hint.in_language(spoken),
        time_left=prompt.time_left,
    )
