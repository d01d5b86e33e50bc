"""Moving between the dial's menu pages, and the kinds of page that several menus use.

A page is a function from the `Navigation` to a `Screen`. It is called afresh whenever the table
changes, so it never shows what is no longer so. An entry with no deed is not offered.
"""

import string
from collections.abc import Callable, Iterable
from functools import partial
from typing import Concatenate, ParamSpec

from appledial.dial.link import Link
from appledial.errors import Refused
from appledial.games.names import MAX_TYPED
from appledial.games.rulebook import Move
from appledial.network.join_address import JoinAddress
from appledial.steps.prompts import Deed, Entry, Screen, choose, show
from appledial.table import mending
from appledial.table.recap import Recap
from appledial.table.table import Table
from appledial_firmware.protocol import Picture

P = ParamSpec("P")
Entries = Iterable[tuple[str, Deed | None]]
Listing = Callable[["Navigation", Deed], Entries]
"""A menu's entries, given the way back to that menu."""

_FIRST_LETTER = 3  # After Done, Erase and Space.
_LETTERS = (*string.ascii_lowercase, *"-'.", *string.digits, *"áàâäåçéèêëíïñóôöøúüß")


class Navigation:
    """Which page is open over the game, if any, and what a page may look at."""

    def __init__(self, table: Table, address: JoinAddress, link: Link, recap: Recap) -> None:
        self.table, self.address, self.link, self.recap = table, address, link, recap
        self.open: partial[Screen] | None = None
        self.cursor: int | None = None
        """The entry last pressed in setting the table, which the cursor comes back to."""

    def go(
        self, page: Callable[Concatenate["Navigation", P], Screen], *args: P.args, **kw: P.kwargs
    ) -> Deed:
        return partial(setattr, self, "open", partial(page, self, *args, **kw))

    def close(self) -> None:
        self.open = None

    def is_at(self, page: object) -> bool:
        return self.open is not None and self.open.func is page

    def finish(self, deed: Deed, then: Deed | None = None) -> Deed:
        """A deed after which the menu closes or moves on. If it is refused, the page stays."""
        return lambda: (deed(), (then or self.close)())

    def play(self, move: Move) -> Deed:
        return self.finish(partial(self.table.play, move))

    def ask(self, move: Move, back: Deed) -> Deed | None:
        """The way to a mending move, through what it costs. `None` if it would be refused."""
        if not mending.allowed(self.table, move):
            return None
        return self.go(_asking, move, self.table.current().round_key, back)

    def submenu(self, title: str, listing: Listing, back: Deed, who: str = "") -> Deed | None:
        """The way to a menu. `None` if it would have nothing to offer."""
        here = self.go(_submenu, title, listing, back, who)
        return here if any(deed for _, deed in listing(self, here)) else None


def offered(entries: Entries) -> list[Entry]:
    return [(label, deed) for label, deed in entries if deed]


def _submenu(nav: Navigation, title: str, listing: Listing, back: Deed, who: str) -> Screen:
    entries = offered(listing(nav, nav.go(_submenu, title, listing, back, who)))
    if not entries:
        raise Refused("There is nothing left to choose.")
    return choose([*entries, ("Back", back)], who=who, title=title, hint="turn, then press")


def _asking(nav: Navigation, move: Move, round_key: str, back: Deed) -> Screen:
    nav.table.check_round(round_key)
    if (question := mending.question(nav.table, move)) is None:
        raise Refused("Play has moved on.")
    return confirm(question.title, question.cost, nav.play(move), back)


def notice(
    nav: Navigation, title: str, caption: str, back: Deed, picture: Picture | None = None
) -> Screen:
    return show(back, title=title, caption=caption, picture=picture, hint="press: back")


def confirm(title: str, question: str, yes: Deed, no: Deed) -> Screen:
    """The title stays up while the choices hide the question, so it says what is at stake."""
    entries = [("No, go back", no), ("Yes", yes)]
    return choose(entries, selected=None, title=title, caption=question, hint="turn to choose")


def spell(
    nav: Navigation,
    done: Callable[[str], Deed | None],
    back: Deed,
    typed: str = "",
    at: int = _FIRST_LETTER,
) -> Screen:
    """Spell a name with the knob. Each word begins with a capital."""

    def next_page(text: str, selected: int) -> Deed:
        return nav.go(spell, done, back, text[:MAX_TYPED], selected)

    capital = not typed or typed[-1] in " -'"
    letters = [c.upper() if capital and len(c.upper()) == 1 else c for c in _LETTERS]
    accept = done(typed) if typed else None
    entries: list[Entry] = [
        ("Done", accept) if accept else ("Back", back),
        ("Erase", next_page(typed[:-1], 1)),
        ("Space", next_page(f"{typed} ".lstrip(), _FIRST_LETTER)),
        *((c, next_page(typed + c, i)) for i, c in enumerate(letters, start=_FIRST_LETTER)),
    ]
    title = "Taken: add a letter" if typed and not accept else "Name"
    return choose(
        entries,
        layout="strip",
        title=title,
        caption=f"{typed}_",
        selected=at,
        hint="turn, then press",
    )
