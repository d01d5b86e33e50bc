"""Setting a table on the dial alone: the game, the players, and who goes first."""

from functools import partial

from msgspec.structs import asdict

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Entries, Navigation, confirm, notice, offered, spell
from appledial.errors import refusal
from appledial.games import rulebook
from appledial.games.house import PRINTED, SHORT, SHORT_GAME, House
from appledial.games.rulebook import Rules
from appledial.lobby import advice, starting
from appledial.players import places, seating
from appledial.steps.prompts import Deed, Entry, Screen, choose
from appledial.wording import dearie
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import counted
from appledial_firmware.protocol import Icon, Option


def arrivals(nav: Navigation, then: Deed, back: Deed) -> Entries:
    """The ways to seat someone: a regular, a default name, or a name to spell."""
    table = nav.table

    def seat(typed: str) -> Deed | None:
        if refusal(lambda: seating.check_arrival(table, seating.spelling(table, typed))):
            return None
        return nav.finish(partial(seating.add_player, table, typed), then)

    for name in dict.fromkeys((*table.roster.absent_regulars, seating.default_name(table))):
        yield f"+ {name}", seat(name)
    yield "Spell a name", None if seating.no_room(table) else nav.go(spell, seat, back)


def choose_game(nav: Navigation) -> Screen:
    def entry(rules: Rules) -> Entry:
        words = WORDS[rules.game]
        way = words.ways[rules.cards]
        return Option(words.title, way.detail, Icon(way.icon)), partial(_set_table, nav, rules)

    entries = [entry(rules) for rules in rulebook.ALL]
    if not refusal(starting.bots_rivals, nav.table):
        rivals = dearie.against_bots(starting.bots_rivals(nav.table))
        at_once = nav.finish(partial(starting.against_bots, nav.table))
        entries.insert(0, (Option("Play at once", rivals, Icon("apple")), at_once))
    return choose(entries, layout="cards", title="Choose a game", hint="turn & press")


def _set_table(nav: Navigation, rules: Rules) -> None:
    nav.cursor = None
    nav.go(_players, rules)()


def _players(nav: Navigation, rules: Rules) -> Screen:
    """Start comes and goes above the other entries, and must never slip under the cursor."""
    table, here = nav.table, nav.go(_players, rules)
    count, obstacle = len(table.roster.lineup), refusal(starting.check, table, rules)
    missing = rules.fewest - count
    top: list[Entry] = []
    if not obstacle:
        top = [(f"Start with {count}", _begin(nav, rules, False))]
        if tip := advice.suggestion(table, rules):
            top.append((tip.label, _ask_house(nav, tip.label, tip.why, tip.house, here, here)))
    elif missing <= 0:
        top = [("Why no start?", nav.go(notice, "Not yet", obstacle, here))]

    def pressed(place: int, deed: Deed) -> None:
        nav.cursor = place
        deed()

    title = f"{count} players, ~{counted(advice.rounds(table, rules), 'round')}"
    settings = enumerate(_settings(nav, rules, here, ready=not obstacle))
    entries = [(label, partial(pressed, place, deed)) for place, (label, deed) in settings]
    return choose(
        [*top, *entries],
        selected=0 if nav.cursor is None else len(top) + min(nav.cursor, len(entries) - 1),
        title=f"Seat {missing} more" if missing > 0 else title,
        hint=_roll_call(table.roster.names),
    )


def _settings(nav: Navigation, rules: Rules, here: Deed, ready: bool) -> list[Entry]:
    table, room = nav.table, not seating.no_room(nav.table)
    bot = partial(seating.add_player, table, bot=True)
    words = WORDS[rules.game]
    changes = words.house_changes(starting.house_for(table, rules))
    phones = places.phones_chosen(table, rules)
    switch = partial(places.choose_phones, table, rules, not phones)
    usual = "short game" if changes == words.house_changes(SHORT_GAME) else "the house's"
    entries = [
        *arrivals(nav, here, here),
        ("+ Bot witch", bot if room and rules.bot_move else None),
        ("Join by phone", nav.go(join_codes, here) if nav.address.lan else None),
        (f"Play on: {'phones' if phones else 'the dial'}", switch if nav.address.lan else None),
        ("Take someone out", nav.submenu("Take out", partial(_unseat, here), here)),
        ("Practice round", _begin(nav, rules, True) if ready else None),
        (
            f"Rules: {usual if changes else 'as printed'}",
            nav.submenu("Rules", partial(_presets, rules, here), here),
        ),
        ("Back", nav.go(choose_game)),
    ]
    return offered(entries)


def _presets(rules: Rules, then: Deed, nav: Navigation, here: Deed) -> Entries:
    """Each changes only this game's rules, and says how before it does."""
    words, house = WORDS[rules.game], nav.table.preferences.house
    for label, preset in (("Short game", SHORT), ("As printed", asdict(PRINTED))):
        new = words.with_preset(house, preset)
        if cost := " ".join(words.house_differences(house, new)):
            yield label, _ask_house(nav, label, cost, new, then, here)


def _ask_house(nav: Navigation, label: str, cost: str, new: House, then: Deed, back: Deed) -> Deed:
    yes = nav.finish(partial(nav.table.prefer, house=new), then)
    return nav.go(lambda nav: confirm(f"{label}?", cost, yes, back))


def _unseat(then: Deed, nav: Navigation, here: Deed) -> Entries:
    remove = partial(seating.remove_player, nav.table)
    return [(name, nav.finish(partial(remove, name), then)) for name in nav.table.roster.names]


def _begin(nav: Navigation, rules: Rules, practice: bool) -> Deed:
    if starting.deciding_birthdays(nav.table.roster, rules):
        return _start(nav, rules, practice, None)
    return nav.go(_first, rules, practice)


def _start(nav: Navigation, rules: Rules, practice: bool, first: str | None) -> Deed:
    return nav.finish(partial(starting.start, nav.table, rules, first, practice))


def _first(nav: Navigation, rules: Rules, practice: bool) -> Screen:
    if refusal(starting.check, nav.table, rules):  # The line-up has changed meanwhile.
        return _players(nav, rules)
    start = partial(_start, nav, rules, practice)
    entries: list[Entry] = [(name, start(name)) for name in nav.table.roster.names]
    entries.append(("Let the die decide", start(None)))
    entries.append(("Back", nav.go(_players, rules)))
    return choose(entries, selected=None, hint="turn to choose", **WORDS[rules.game].first)


def _roll_call(names: list[str]) -> str:
    """As many of the newest names as a hint has room for."""
    for shown in range(len(names), 0, -1):
        text = ", ".join(["…"] * (shown < len(names)) + names[-shown:])
        if len(text) <= 22:
            return text
    return "turn, then press"
