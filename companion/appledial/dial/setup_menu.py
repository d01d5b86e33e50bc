"""Setting a table on the dial alone: the game, the players, and who goes first."""

from functools import partial

from appledial.dial.join_codes import JoinCodes
from appledial.dial.navigation import Navigation, Page
from appledial.games import rulebook
from appledial.games.house import PRINTED, SHORT_GAME
from appledial.games.rulebook import Rules
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.table import seating, starting
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted
from appledial_firmware.protocol import Icon, Option


def arrivals(nav: Navigation, then: Page | None, back: Page) -> list[Entry]:
    """The ways to seat someone: a default name, a regular, or a name to spell."""
    table = nav.table

    def seat(name: str) -> Deed:
        return nav.finish(partial(seating.add_player, table, name), then)

    regulars = table.roster.absent_regulars
    names = dict.fromkeys((*regulars, seating.default_name(table)))
    spell = nav.go(partial(nav.spell, seat, back))
    return [*((f"+ {name}", seat(name)) for name in names), ("Spell a name", spell)]


class SetupMenu:
    def __init__(self, nav: Navigation, joining: JoinCodes | None) -> None:
        """With no `joining`, phones cannot reach the table."""
        self._nav, self._table = nav, nav.table
        self._joining = joining

    def games(self) -> Screen:
        def entry(rules: Rules) -> Entry:
            words, page = WORDS[rules.game], partial(self._players, rules)
            way = words.ways[rules.cards]
            return Option(words.title, way.detail, Icon(way.icon)), self._nav.go(page)

        entries = [entry(rules) for rules in rulebook.ALL if self._joining or not rules.on_phones]
        return choose(entries, layout="cards", title="Choose a game", hint="turn, then press")

    def _players(self, rules: Rules) -> Screen:
        nav, table = self._nav, self._table
        here = partial(self._players, rules)
        count = len(table.roster.lineup)
        missing = rules.fewest - count
        bot = nav.finish(partial(seating.add_player, table, bot=True), here)
        entries = [] if rules.on_phones else arrivals(nav, here, here)
        if self._joining:
            entries.append(("Join by phone", nav.go(partial(self._joining.codes, here))))
        if rules.bot_move:
            entries.append(("+ Bot witch", bot))
        if count:
            entries.append(("Take someone out", nav.go(partial(self._unseat, here))))
        if missing <= 0:
            entries.insert(0, (f"Start with {count}", self._begin(rules, False)))
            entries.append(("Practice round", self._begin(rules, True)))
        entries += [self._length(here), ("Back", nav.go(self.games))]
        title = f"Seat {missing} more" if missing > 0 else counted(count, "player")
        return choose(entries, title=title, hint=_roll_call(table.roster.names))

    def _length(self, back: Page) -> Entry:
        house = self._table.preferences.house
        if house == PRINTED:
            return "Rules: as printed", partial(self._table.prefer, house=SHORT_GAME)
        as_printed = partial(self._table.prefer, house=PRINTED)
        if house == SHORT_GAME:
            return "Rules: short game", as_printed
        question = "Forget the house rules, and play as printed?"
        ask = partial(self._nav.confirm, "As printed?", question, as_printed, back, then=back)
        return "Rules: the house's", self._nav.go(ask)

    def _unseat(self, back: Page) -> Screen:
        remove, names = partial(seating.remove_player, self._table), self._table.roster.names
        entries = [(name, self._nav.finish(partial(remove, name), back)) for name in names]
        return self._nav.menu("Take out", entries, back)

    def _begin(self, rules: Rules, practice: bool) -> Deed:
        if starting.deciding_birthdays(self._table.roster, rules):
            return self._start(rules, practice, None)
        check = partial(starting.check_lineup, self._table.roster, rules)
        return self._nav.finish(check, partial(self._first, rules, practice))

    def _start(self, rules: Rules, practice: bool, first: str | None) -> Deed:
        return self._nav.finish(partial(starting.start, self._table, rules, first, practice))

    def _first(self, rules: Rules, practice: bool) -> Screen:
        start = partial(self._start, rules, practice)
        entries: list[Entry] = [(name, start(name)) for name in self._table.roster.names]
        entries.append(("Let the die decide", start(None)))
        entries.append(("Back", self._nav.go(partial(self._players, rules))))
        return choose(entries, selected=None, hint="turn to choose", **WORDS[rules.game].first)


def _roll_call(names: list[str]) -> str:
    """As many of the newest names as a hint has room for."""
    for shown in range(len(names), 0, -1):
        text = ", ".join(["…"] * (shown < len(names)) + names[-shown:])
        if len(text) <= 24:
            return text
    return "turn, then press"
