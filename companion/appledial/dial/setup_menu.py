"""Setting up a game on the dial alone: which game, who plays, and who goes first."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict

from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Entries, Navigation, available, confirm, notice
from appledial.dial.slides import start_lesson
from appledial.dial.spelling import spell
from appledial.errors import Refused, is_accepted, why_refused
from appledial.games import rulebook
from appledial.games.house import PRINTED, SHORT_GAME, SHORT_GAME_CHANGES, House
from appledial.games.rulebook import Rules
from appledial.lobby import advice, starting
from appledial.players import seating
from appledial.steps.screens import Entry, OnPress, Screen, choose
from appledial.wording import lobby_page, rotten
from appledial.wording.by_game import WORDS
from appledial.wording.patter import SKILL_LABELS
from appledial.wording.phrases import counted
from appledial.wording.slides import HOW_TO_PLAY
from appledial_firmware.protocol import Icon, Option

_HINT_LENGTH = 22
"""About how many characters fit on the dial's bottom line."""
_PRESETS: dict[str, Mapping[str, object]] = {
    "Short game": SHORT_GAME_CHANGES,
    rotten.HANDS_OF_FIVE: {"hands_of_five": True},
    rotten.ONE_MINUTE: {"answer_seconds": 60},
    "As printed": asdict(PRINTED),
}


def choose_game(nav: Navigation) -> Screen:
    """The list keeps its order. The cursor starts on what this table is likely to want."""
    table = nav.table
    entries: list[Entry] = []
    if is_accepted(starting.players_against_bots, table):
        people = starting.players_against_bots(table)
        who = lobby_page.against_bots(len(people), starting.QUICK_GAME_BOTS)
        start = nav.action(partial(starting.start_against_bots, table))
        entries.append((Option("Play at once", who, Icon("apple")), start))
    likely = advice.likely_game(table)
    selected = len(entries) + rulebook.ALL.index(likely)
    if advice.bots_offer(table, likely) != "unwanted":
        selected = 0
    for rules in rulebook.ALL:
        words = WORDS[rules.game]
        way = words.ways[rules.way]
        option = Option(words.title, way.detail, Icon(way.icon))
        entries.append((option, partial(_open_setup, nav, rules)))
    return choose(
        entries, selected=selected, layout="cards", title="Choose a game", hint="turn & press"
    )


def _open_setup(nav: Navigation, rules: Rules) -> None:
    nav.setup_cursor = None
    nav.page = partial(_setup, nav, rules)


def _setup(nav: Navigation, rules: Rules) -> Screen:
    """The line-up and the rules of the next game.

    "Start" appears at the top once enough players are seated. The cursor's place is counted among
    the entries below it. So the cursor does not land on "Start" as that appears, and one press too
    many cannot start the game.
    """

    def remember_cursor(place: int, on_press: OnPress) -> None:
        nav.setup_cursor = place
        on_press()

    table = nav.table
    here = nav.link_to(_setup, rules)
    top = _start_entries(nav, rules, here)
    below: list[Entry] = []
    for place, (label, on_press) in enumerate(available(_setup_entries(nav, rules, here))):
        below.append((label, partial(remember_cursor, place, on_press)))
    selected = 0
    if nav.setup_cursor is not None:
        selected = len(top) + min(nav.setup_cursor, len(below) - 1)

    seated = len(table.roster.lineup)
    if seated < rules.fewest:
        title = f"Seat {rules.fewest - seated} more"
    else:
        title = f"{seated} players, ~{counted(advice.expected_rounds(table, rules), 'round')}"
    return choose(top + below, selected=selected, title=title, hint=_names_hint(table.roster.names))


def _start_entries(nav: Navigation, rules: Rules, here: OnPress) -> list[Entry]:
    seated = len(nav.table.roster.lineup)
    if seated < rules.fewest:
        return []
    why_not = why_refused(starting.check, nav.table, rules)
    if why_not:
        return [("Why no start?", nav.link_to(notice, "Not yet", why_not, here))]
    entries: list[Entry] = [
        (f"Start with {seated}", _ask_first_then_start(nav, rules, practice=False))
    ]
    tip = advice.suggestion(nav.table, rules)
    if tip:
        ask = nav.link_to(_confirm_house, tip.label, tip.why, tip.house, then=here, back=here)
        entries.append((tip.label, ask))
    if nav.lesson.newcomers(rules.game):
        entries.append((HOW_TO_PLAY, start_lesson(nav, rules.game, then=here)))
    return entries


def _setup_entries(nav: Navigation, rules: Rules, here: OnPress) -> Entries:
    table = nav.table
    yield from ways_to_seat(nav, then=here, back=here)
    if rules.bot_move and not seating.why_no_room(table):
        yield "+ Bot witch", partial(seating.add_player, table, bot=True)
    if rules.bot_move and table.roster.has_bots:
        skill = table.settings.preferences.bot_skill
        other_skill = "sharp" if skill == "gentle" else "gentle"
        yield SKILL_LABELS[skill], partial(table.settings.prefer, bot_skill=other_skill)
    if nav.address.lan:
        yield "Join by phone", nav.link_to(join_codes, here)
        if nav.places.phones_chosen(rules):
            yield "Play on: phones", partial(nav.places.choose_phones, rules, chosen=False)
        else:
            yield "Play on: the dial", partial(nav.places.choose_phones, rules, chosen=True)
    yield "Take someone out", nav.submenu("Take out", partial(_who_to_take_out, here), here)
    if is_accepted(starting.check, table, rules):
        yield "Practice round", _ask_first_then_start(nav, rules, practice=True)
    yield _rules_label(nav, rules), nav.submenu("Rules", partial(_presets, rules, here), here)
    yield "Back", nav.link_to(choose_game)


def ways_to_seat(nav: Navigation, then: OnPress, back: OnPress) -> Entries:
    """Entries that seat a regular, a default name, or a name that is spelt out."""
    table = nav.table

    def press_to_seat(typed: str) -> OnPress | None:
        """`None` if this name cannot be seated, which leaves its entry out of the menu."""
        try:
            seating.check_arrival(table, seating.name_to_seat(table, typed))
        except Refused:
            return None
        return nav.action(partial(seating.add_player, table, typed), then)

    for name in dict.fromkeys((*table.roster.absent_regulars, seating.default_name(table))):
        yield f"+ {name}", press_to_seat(name)
    if not seating.why_no_room(table):
        yield "Spell a name", nav.link_to(spell, press_to_seat, back)


def _who_to_take_out(to_setup: OnPress, nav: Navigation, here: OnPress) -> Entries:
    for name in nav.table.roster.names:
        yield name, nav.action(partial(seating.remove_player, nav.table, name), to_setup)


def _rules_label(nav: Navigation, rules: Rules) -> str:
    words = WORDS[rules.game]
    changes = words.house_changes(starting.house_for(nav.table, rules))
    if not changes:
        return "Rules: as printed"
    if changes == words.house_changes(SHORT_GAME):
        return "Rules: short game"
    return "Rules: the house's"


def _presets(rules: Rules, to_setup: OnPress, nav: Navigation, here: OnPress) -> Entries:
    """Each preset changes only the house rules in use, and first says what it would change."""
    words = WORDS[rules.game]
    house = nav.table.settings.preferences.house
    for label, preset in _PRESETS.items():
        in_use = {name: preset[name] for name in preset if name not in rules.unused_house_rules}
        new = words.with_preset(house, in_use)
        differences = " ".join(words.house_differences(house, new))
        if differences:
            yield (
                label,
                nav.link_to(_confirm_house, label, differences, new, then=to_setup, back=here),
            )


def _confirm_house(
    nav: Navigation, label: str, question: str, new: House, then: OnPress, back: OnPress
) -> Screen:
    yes = nav.action(partial(nav.table.settings.prefer, house=new), then)
    return confirm(f"{label}?", question, yes, back)


def _ask_first_then_start(nav: Navigation, rules: Rules, practice: bool) -> OnPress:
    """A press that starts the game, after asking who goes first unless birthdays decide."""
    if starting.deciding_birthdays(nav.table.roster, rules):
        return _start_now(nav, rules, practice, first=None)
    return nav.link_to(_who_goes_first, rules, practice)


def _start_now(nav: Navigation, rules: Rules, practice: bool, first: str | None) -> OnPress:
    return nav.action(partial(starting.start, nav.table, rules, first, practice))


def _who_goes_first(nav: Navigation, rules: Rules, practice: bool) -> Screen:
    if not is_accepted(starting.check, nav.table, rules):  # The line-up has changed meanwhile.
        return _setup(nav, rules)
    entries: list[Entry] = []
    for name in nav.table.roster.names:
        entries.append((name, _start_now(nav, rules, practice, first=name)))
    entries.append(("Let the die decide", _start_now(nav, rules, practice, first=None)))
    entries.append(("Back", nav.link_to(_setup, rules)))
    words = WORDS[rules.game].who_goes_first
    title = words["title"]
    return choose(
        entries, selected=None, title=title, caption=words["caption"], hint="turn to choose"
    )


def _names_hint(names: list[str]) -> str:
    """As many of the newest names as fit on the bottom line."""
    for left_out in range(len(names)):
        shown = names[left_out:]
        if left_out:
            shown = ["…", *shown]
        hint = ", ".join(shown)
        if len(hint) <= _HINT_LENGTH:
            return hint
    return "turn, then press"
