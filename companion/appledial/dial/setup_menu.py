"""Setting a table on the dial alone: the game, the players, and who goes first."""

from functools import partial

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Navigation, confirm, menu, spell
from appledial.games import rulebook
from appledial.games.house import PRINTED, SHORT_GAME
from appledial.games.rulebook import Rules
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.table import seating, starting
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted
from appledial_firmware.protocol import Icon, Option


def arrivals(nav: Navigation, then: Deed, back: Deed) -> list[Entry]:
    """The ways to seat someone: a default name, a regular, or a name to spell."""
    table = nav.table

    def seat(name: str) -> Deed:
        return nav.finish(partial(seating.add_player, table, name), then)

    regulars = table.roster.absent_regulars
    names = dict.fromkeys((*regulars, seating.default_name(table)))
    entries = [(f"+ {name}", seat(name)) for name in names]
    return [*entries, ("Spell a name", nav.go(spell, seat, back))]


def choose_game(nav: Navigation) -> Screen:
    def entry(rules: Rules) -> Entry:
        words = WORDS[rules.game]
        way = words.ways[rules.cards]
        return Option(words.title, way.detail, Icon(way.icon)), nav.go(_players, rules)

    entries = [entry(rules) for rules in rulebook.ALL if nav.address.lan or not rules.on_phones]
    return choose(entries, layout="cards", title="Choose a game", hint="turn, then press")


def _players(nav: Navigation, rules: Rules) -> Screen:
    table, here = nav.table, nav.go(_players, rules)
    count = len(table.roster.lineup)
    missing = rules.fewest - count
    bot = nav.finish(partial(seating.add_player, table, bot=True), here)
    entries = [] if rules.on_phones else arrivals(nav, here, here)
    if nav.address.lan:
        entries.append(("Join by phone", nav.go(join_codes, here)))
    if rules.bot_move:
        entries.append(("+ Bot witch", bot))
    if count:
        entries.append(("Take someone out", nav.go(_unseat, here)))
    if missing <= 0:
        entries.insert(0, (f"Start with {count}", _begin(nav, rules, False)))
        entries.append(("Practice round", _begin(nav, rules, True)))
    entries += [_length(nav, here), ("Back", nav.go(choose_game))]
    title = f"Seat {missing} more" if missing > 0 else counted(count, "player")
    return choose(entries, title=title, hint=_roll_call(table.roster.names))


def _length(nav: Navigation, back: Deed) -> Entry:
    house = nav.table.preferences.house
    if house == PRINTED:
        return "Rules: as printed", partial(nav.table.prefer, house=SHORT_GAME)
    as_printed = partial(nav.table.prefer, house=PRINTED)
    if house == SHORT_GAME:
        return "Rules: short game", as_printed
    question = "Forget the house rules, and play as printed?"
    ask = nav.go(confirm, "As printed?", question, nav.finish(as_printed, back), back)
    return "Rules: the house's", ask


def _unseat(nav: Navigation, back: Deed) -> Screen:
    remove, names = partial(seating.remove_player, nav.table), nav.table.roster.names
    entries = [(name, nav.finish(partial(remove, name), back)) for name in names]
    return menu("Take out", entries, back)


def _begin(nav: Navigation, rules: Rules, practice: bool) -> Deed:
    if starting.deciding_birthdays(nav.table.roster, rules):
        return _start(nav, rules, practice, None)
    check = partial(starting.check_lineup, nav.table.roster, rules)
    return nav.finish(check, nav.go(_first, rules, practice))


def _start(nav: Navigation, rules: Rules, practice: bool, first: str | None) -> Deed:
    return nav.finish(partial(starting.start, nav.table, rules, first, practice))


def _first(nav: Navigation, rules: Rules, practice: bool) -> Screen:
    start = partial(_start, nav, rules, practice)
    entries: list[Entry] = [(name, start(name)) for name in nav.table.roster.names]
    entries.append(("Let the die decide", start(None)))
    entries.append(("Back", nav.go(_players, rules)))
    return choose(entries, selected=None, hint="turn to choose", **WORDS[rules.game].first)


def _roll_call(names: list[str]) -> str:
    """As many of the newest names as a hint has room for."""
    for shown in range(len(names), 0, -1):
        text = ", ".join(["…"] * (shown < len(names)) + names[-shown:])
        if len(text) <= 24:
            return text
    return "turn, then press"
