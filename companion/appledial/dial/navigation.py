"""Moving between the dial's menu pages, and the kinds of page that several menus use."""

import string
from collections.abc import Callable, Iterable
from functools import partial

from appledial.games.names import MAX_TYPED
from appledial.games.rulebook import Move
from appledial.steps.prompts import Deed, Entry, Screen, choose, show
from appledial.table.table import Table
from appledial_firmware.protocol import Picture

Page = Callable[[], Screen]
"""Built afresh whenever the table changes, so a page never shows what is no longer so."""

_COMMANDS = ("Done", "Erase", "Space")
_LETTERS = (*string.ascii_lowercase, *"-'.", *string.digits, *"áàâäåçéèêëíïñóôöøúüß")


class Navigation:
    """Which page is open over the game, if any."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.open: Page | None = None

    def go(self, page: Page | None) -> Deed:
        return partial(setattr, self, "open", page)

    def finish(self, deed: Deed, then: Page | None = None) -> Deed:
        """A deed after which the menu closes or moves on. If it is refused, the page stays."""

        def both() -> None:
            deed()
            self.open = then

        return both

    def play(self, move: Move) -> Deed:
        return self.finish(partial(self.table.play, move))

    def menu(
        self, title: str, entries: Iterable[Entry], back: Page | None, who: str = ""
    ) -> Screen:
        entries = [*entries, ("Back", self.go(back))]
        return choose(entries, who=who, title=title, hint="turn, then press")

    def notice(
        self, title: str, caption: str, back: Page | None, picture: Picture | None = None
    ) -> Screen:
        return show(
            self.go(back), title=title, caption=caption, picture=picture, hint="press: back"
        )

    def confirm(
        self, title: str, question: str, deed: Deed, back: Page | None, then: Page | None = None
    ) -> Screen:
        """The title stays up while the choices hide the question, so it says what is at stake."""
        entries: list[Entry] = [("No, go back", self.go(back)), ("Yes", self.finish(deed, then))]
        return choose(entries, selected=None, title=title, caption=question, hint="turn to choose")

    def spell(
        self, done: Callable[[str], Deed], back: Page, typed: str = "", at: int = len(_COMMANDS)
    ) -> Screen:
        """Spell a name with the knob. Each word begins with a capital."""

        def next_page(text: str, selected: int) -> Deed:
            return self.go(partial(self.spell, done, back, text[:MAX_TYPED], selected))

        capital = not typed or typed[-1] in " -'"
        letters = [c.upper() if capital and len(c.upper()) == 1 else c for c in _LETTERS]
        entries: list[Entry] = [
            ("Done", done(typed)) if typed.strip() else ("Back", self.go(back)),
            ("Erase", next_page(typed[:-1], 1)),
            ("Space", next_page(f"{typed} ".lstrip(), len(_COMMANDS))),
            *((c, next_page(typed + c, i)) for i, c in enumerate(letters, start=len(_COMMANDS))),
        ]
        caption, hint = f"{typed}_", "turn, then press"
        return choose(
            entries, layout="strip", title="Name", caption=caption, selected=at, hint=hint
        )
