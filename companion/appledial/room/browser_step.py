"""The game's step in browsers, when a phone or the host's screen stands in for the dial.

A secret step is sent to a browser only after that browser has lifted the cover. It is uncovered in
one place at most: on the dial, or in one browser. A `viewer` is any object that stands for one open
page.
"""

from typing import NamedTuple

from appledial.dial.link import Link
from appledial.errors import Refused
from appledial.games.dearie.rules import Offer
from appledial.players.passing import Passing
from appledial.players.places import Places
from appledial.steps.by_game import current_step
from appledial.steps.prompter import MOVED_ON, Prompter
from appledial.steps.screens import Screen
from appledial.table.table import Table
from appledial_firmware.protocol import Choose, Direction, Prompt, Reel, is_secret
from appledial_languages import ENGLISH


def needs_cover(prompt: Prompt) -> bool:
    """Whether a browser covers this prompt.

    A browser also covers the start of a spin. A witch can hide which way she turns a knob, but not
    which way she swipes on a screen that others can see. One gesture lifts that cover and spins.
    """
    return is_secret(prompt) or isinstance(prompt, Direction)


class _LiftedCover(NamedTuple):
    viewer: object
    prompt_id: str


class BrowserStep:
    def __init__(self, table: Table, places: Places, passing: Passing, link: Link) -> None:
        self._table = table
        self._places = places
        self._passing = passing
        self._link = link
        self._prompter = Prompter()
        self._stale = True
        self._lifted: _LiftedCover | None = None

    def mark_stale(self) -> None:
        """The step is built again only when a browser asks for it, which often none does."""
        self._stale = True

    @property
    def screen(self) -> Screen | None:
        """`None` unless some browser can take the step."""
        return self._fresh_prompter().screen

    @property
    def prompt(self) -> Prompt | None:
        """In English. Browsers share its id, whichever language each is shown it in."""
        return self._fresh_prompter().prompt

    def _fresh_prompter(self) -> Prompter:
        if self._stale:
            self._stale = False
            step = current_step(self._table, self._passing)
            if step and (self._host_may_take(step) or step.player_name in self._places.on_phones()):
                self._prompter.set_screen(step, ENGLISH)
            else:
                self._prompter.set_screen(None, ENGLISH)
        return self._prompter

    def _host_may_take(self, step: Screen) -> bool:
        """Whether the host's screen offers this step. It never offers a phone player's secret."""
        if step.player_name in self._places.on_phones() and needs_cover(step.bare_prompt):
            return False
        return self._places.shared_device == "screen" or "screen" in step.also_on

    @property
    def is_for_host(self) -> bool:
        return self.screen is not None and self._host_may_take(self.screen)

    def is_for_phone_of(self, name: str) -> bool:
        """Whether this player's phone offers the step. With dealt cards, it has its own pages."""
        if name not in self._places.on_phones() or self._table.current().rules.dealt:
            return False
        return self.screen is not None and self.screen.player_name == name

    def answer(self, prompt_id: str, value: int) -> None:
        with self._table.changed.batch():
            self._fresh_prompter().answer(prompt_id, value)
            self.mark_stale()
            # A lifted cover stays lifted between a hand's screens, and from a roll to its spin.
            new = self.prompt
            follows_on = isinstance(new, Choose | Reel) and new.after == prompt_id
            if new and follows_on and self._lifted and self._lifted.prompt_id == prompt_id:
                self._lifted = _LiftedCover(self._lifted.viewer, new.id)

    def offer_from_reel(self, prompt_id: str, name: str) -> None:
        """Whoever plays on has seen the reel, so the offer also puts the reel away."""
        if not isinstance(self.prompt, Reel) or self.prompt.id != prompt_id:
            raise Refused(MOVED_ON)
        self._table.play(Offer(name))

    def lift_cover(self, viewer: object) -> None:
        if self.prompt and needs_cover(self.prompt):
            self._lifted = _LiftedCover(viewer, self.prompt.id)
            self._table.changed.send()

    def close_cover(self, viewer: object) -> None:
        if self._lifted and self._lifted.viewer is viewer:
            self._lifted = None
            self._table.changed.send()

    def is_uncovered_for(self, viewer: object) -> bool:
        if self.prompt is None or self._link.may_hold_secret:
            return False
        return self._lifted == _LiftedCover(viewer, self.prompt.id)
