"""Moving between the dial's menu pages, and the kinds of page that several menus use.

A page is a function that takes the `Navigation` and returns a `Screen`. It is called again whenever
the table changes, so it is never out of date, and it must change nothing itself. A page whose
subject has gone raises `Refused`, and the menu closes.

A menu's entry is a label with what a press does. An entry whose press is `None` is left out.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, ParamSpec

from appledial.dial.link import Link
from appledial.dial.words import BACK, NO_GO_BACK, PRESS_FOR_BACK, TURN_THEN_PRESS, TURN_TO_CHOOSE
from appledial.errors import Refused
from appledial.games.rulebook import Move
from appledial.network.host_key import Pairing
from appledial.network.join_address import JoinAddress
from appledial.players.claims import Claims
from appledial.players.passing import Passing
from appledial.players.places import Places
from appledial.steps.prompter import MOVED_ON
from appledial.steps.screens import Choice, Entry, OnPress, Screen, choose, show
from appledial.table import mending
from appledial.table.lesson import Lesson
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial_firmware.protocol import Picture
from appledial_languages import Message, msg

P = ParamSpec("P")
Entries = Iterable[tuple[Choice | Message, OnPress | None]]
ListEntries = Callable[["Navigation", OnPress], Entries]
"""Lists a submenu's entries. Its second argument is the press that leads back to that submenu."""


@dataclass
class Navigation:
    """Which page is open over the game, and everything that a page may look at."""

    table: Table
    places: Places
    passing: Passing
    claims: Claims
    address: JoinAddress
    link: Link
    recap: Recap
    lesson: Lesson
    temporary: bool
    """The table's data folder is lost when the power goes."""
    page: partial[Screen] | None = None
    """The open page, with its arguments."""
    setup_cursor: int | None = None
    """The entry that was last pressed while setting up a game, which the cursor comes back to."""
    pairing: Pairing = field(default_factory=Pairing)

    def link_to(
        self, page: Callable[Concatenate["Navigation", P], Screen], *args: P.args, **kw: P.kwargs
    ) -> OnPress:
        """A press that opens a page."""

        def open_page() -> None:
            self.page = partial(page, self, *args, **kw)

        return open_page

    def close(self) -> None:
        self.page = None

    def is_at(self, page: object) -> bool:
        return self.page is not None and self.page.func is page

    def action(self, act: OnPress, then: OnPress | None = None) -> OnPress:
        """A press that acts, and then moves on or closes the menu. After a refusal it stays."""

        def act_and_leave() -> None:
            act()
            if then:
                then()
            else:
                self.close()

        return act_and_leave

    def play(self, move: Move) -> OnPress:
        """A press that makes a move and closes the menu."""
        return self.action(partial(self.table.play, move))

    def ask(self, move: Move, back: OnPress) -> OnPress | None:
        """A press that asks before making a mending move. `None` if the move would be refused."""
        if not mending.is_allowed(self.table, move):
            return None
        return self.link_to(_confirm_move, move, self.table.current().round_key, back)

    def submenu(
        self, title: Message, list_entries: ListEntries, back: OnPress, who: str = ""
    ) -> OnPress | None:
        """A press that opens a submenu. `None` if the submenu would be empty."""
        here = self.link_to(_submenu, title, list_entries, back, who)
        if any(on_press for _, on_press in list_entries(self, here)):
            return here
        return None


def available(entries: Entries) -> list[Entry]:
    return [(label, on_press) for label, on_press in entries if on_press]


def _submenu(
    nav: Navigation, title: Message, list_entries: ListEntries, back: OnPress, who: str
) -> Screen:
    here = nav.link_to(_submenu, title, list_entries, back, who)
    entries = available(list_entries(nav, here))
    if not entries:
        raise Refused(msg("There is nothing left to choose."))
    return choose([*entries, (BACK, back)], who=who, title=title, hint=TURN_THEN_PRESS)


def _confirm_move(nav: Navigation, move: Move, round_key: str, back: OnPress) -> Screen:
    nav.table.current().check_round(round_key)
    question = mending.question(nav.table, move)
    if question is None:
        raise Refused(MOVED_ON)
    return confirm(question.title, question.cost, nav.play(move), back)


def notice(
    nav: Navigation, title: Message, caption: Message, back: OnPress, picture: Picture | None = None
) -> Screen:
    return show(back, title=title, caption=caption, picture=picture, hint=PRESS_FOR_BACK)


def confirm(title: Message, question: Message, yes: OnPress, no: OnPress) -> Screen:
    """A yes-or-no screen.

    The first turn of the knob hides the `question`, so the `title` must say what is at stake.
    """
    entries = [(NO_GO_BACK, no), (msg("Yes"), yes)]
    return choose(entries, selected=None, title=title, caption=question, hint=TURN_TO_CHOOSE)
