"""Setting a table on the dial alone: the game, the players, and who goes first."""

from functools import partial

from appledial.dial.join_codes import JoinCodes
from appledial.dial.navigation import Navigation, Page
from appledial.games.dearie import rules as dearie
from appledial.games.house import PRINTED, SHORT_GAME
from appledial.games.rotten import scoring
from appledial.games.rulebook import TITLES
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.table import seating
from appledial.wording import announcements as narration
from appledial_firmware.protocol import Icon, Option


def arrivals(pages: Navigation, then: Page | None, back: Page) -> list[Entry]:
    """The ways to seat someone: a default name, a regular, or a name to spell."""
    table = pages.table

    def seat(name: str) -> Deed:
        return pages.finish(partial(seating.add_player, table, name), then)

    regulars = table.company.absent_regulars
    names = dict.fromkeys((*regulars, seating.default_name(table)))
    spell = pages.go(partial(pages.spell, seat, back))
    return [*((f"+ {name}", seat(name)) for name in names), ("Spell a name", spell)]


class SetupMenu:
    def __init__(self, pages: Navigation, joining: JoinCodes | None) -> None:
        """With no `joining`, phones cannot reach the table."""
        self._pages, self._table = pages, pages.table
        self._joining = joining

    def games(self) -> Screen:
        def entry(label: str, detail: str, icon: str, game: str, phones: bool = False) -> Entry:
            page = partial(self._players, game, phones)
            return Option(label, detail, Icon(icon)), self._pages.go(page)

        entries = [
            entry(TITLES[dearie.GAME], "3 to 12 witches", "witch", dearie.GAME),
            entry(TITLES[scoring.GAME], "with real cards", "cards", scoring.GAME),
        ]
        if self._joining:
            entries.append(entry(TITLES[scoring.GAME], "on phones", "phone", scoring.GAME, True))
        return choose(entries, layout="cards", title="Choose a game", hint="turn, then press")

    def _players(self, game: str, phones: bool) -> Screen:
        pages, table = self._pages, self._table
        here = partial(self._players, game, phones)
        count = len(table.company.lineup)
        missing = (dearie.FEWEST if game == dearie.GAME else scoring.FEWEST) - count
        bot = pages.finish(partial(seating.add_player, table, bot=True), here)
        entries = [] if phones else arrivals(pages, here, here)
        if self._joining:
            entries.append(("Join by phone", pages.go(partial(self._joining.codes, here))))
        if game == dearie.GAME:
            entries.append(("+ Bot witch", bot))
        if count:
            entries.append(("Take someone out", pages.go(partial(self._unseat, here))))
        if missing <= 0:
            entries.insert(0, (f"Start with {count}", self._begin(game, phones, False)))
            entries.append(("Practice round", self._begin(game, phones, True)))
        entries += [self._length(here), ("Back", pages.go(self.games))]
        title = f"Seat {missing} more" if missing > 0 else narration.counted(count, "player")
        return choose(entries, title=title, hint=_roll_call(table.company.names))

    def _length(self, back: Page) -> Entry:
        house = self._table.preferences.house
        if house == PRINTED:
            return "Rules: as printed", partial(self._table.prefer, house=SHORT_GAME)
        as_printed = partial(self._table.prefer, house=PRINTED)
        if house == SHORT_GAME:
            return "Rules: short game", as_printed
        question = "Forget the house rules, and play as printed?"
        ask = partial(self._pages.confirm, "As printed?", question, as_printed, back, then=back)
        return "Rules: the house's", self._pages.go(ask)

    def _unseat(self, back: Page) -> Screen:
        def remove(name: str) -> Deed:
            return self._pages.finish(partial(seating.remove_player, self._table, name), back)

        return self._pages.who("Take out", self._table.company.names, remove, back)

    def _begin(self, game: str, phones: bool, practice: bool) -> Deed:
        if game == scoring.GAME and seating.known_birthdays(self._table.company):
            return self._start(game, phones, practice, None)
        check = partial(seating.check_lineup, self._table.company, game, phones)
        return self._pages.finish(check, partial(self._first, game, phones, practice))

    def _start(self, game: str, phones: bool, practice: bool, first: str | None) -> Deed:
        return self._pages.finish(
            partial(seating.start, self._table, game, phones, first, practice)
        )

    def _first(self, game: str, phones: bool, practice: bool) -> Screen:
        start = partial(self._start, game, phones, practice)
        entries: list[Entry] = [(name, start(name)) for name in self._table.company.names]
        entries.append(("Let the die decide", start(None)))
        entries.append(("Back", self._pages.go(partial(self._players, game, phones))))
        if game == dearie.GAME:
            title, question = "First witch", "Who ate an apple most recently?"
        else:
            title, question = "First Picker", "Whose birthday is nearest Jan 4?"
        return choose(entries, selected=None, title=title, caption=question, hint="turn to choose")


def _roll_call(names: list[str]) -> str:
    """As many of the newest names as a hint has room for."""
    for shown in range(len(names), 0, -1):
        text = ", ".join(["…"] * (shown < len(names)) + names[-shown:])
        if len(text) <= 24:
            return text
    return "turn, then press"
