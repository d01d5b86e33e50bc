"""Setting up a game on the dial alone: which game, who plays, and who goes first."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import asdict

from appledial.dial import language_menu
from appledial.dial.join_codes import join_codes
from appledial.dial.navigation import Entries, Navigation, available, confirm, notice
from appledial.dial.slides import start_lesson
from appledial.dial.spelling import spell
from appledial.dial.words import BACK, TURN_AND_PRESS, TURN_THEN_PRESS, TURN_TO_CHOOSE
from appledial.errors import Refused, is_accepted, why_refused
from appledial.games import rulebook
from appledial.games.house import PRINTED, SHORT_GAME, SHORT_GAME_CHANGES, House
from appledial.games.rulebook import Rules
from appledial.lobby import advice, starting
from appledial.players import seating
from appledial.shelf import audience
from appledial.steps.screens import Choice, Entry, OnPress, Screen, choose
from appledial.wording import lobby_page, rotten
from appledial.wording.by_game import WORDS
from appledial.wording.patter import SKILL_LABELS
from appledial.wording.slides import HOW_TO_PLAY
from appledial_firmware.protocol import TICKED, UNTICKED, Icon
from appledial_languages import Message, in_a_row, msg, plural, verbatim

_HINT_LENGTH = 22
"""About how many characters fit on the dial's bottom line."""
_PRESETS: dict[Message, Mapping[str, object]] = {
    msg("Short game"): SHORT_GAME_CHANGES,
    rotten.HANDS_OF_FIVE: {"hands_of_five": True},
    rotten.ONE_MINUTE: {"answer_seconds": 60},
    msg("As printed"): asdict(PRINTED),
}


def choose_game(nav: Navigation) -> Screen:
    """The list keeps its order. The cursor starts on what this table is likely to want."""
    table = nav.table
    entries: list[Entry] = []
    if is_accepted(starting.players_against_bots, table):
        people = starting.players_against_bots(table)
        who = lobby_page.against_bots(len(people), starting.QUICK_GAME_BOTS)
        start = nav.action(partial(starting.start_against_bots, table))
        entries.append((Choice(msg("Play at once"), who, Icon("apple")), start))
    likely = advice.likely_game(table)
    selected = len(entries) + rulebook.ALL.index(likely)
    if advice.bots_offer(table, likely) != "unwanted":
        selected = 0
    for rules in rulebook.ALL:
        words = WORDS[rules.game]
        way = words.ways[rules.way]
        option = Choice(verbatim(words.title), way.detail, Icon(way.icon))
        entries.append((option, partial(_open_setup, nav, rules)))
    entries.append(language_menu.card_entry(nav))
    return choose(
        entries, selected=selected, layout="cards", title=msg("Choose a game"), hint=TURN_AND_PRESS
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

    title = _setup_title(nav, rules)
    return choose(top + below, selected=selected, title=title, hint=_names_hint(table.roster.names))


def _setup_title(nav: Navigation, rules: Rules) -> Message:
    seated = len(nav.table.roster.lineup)
    if seated < rules.fewest:
        # Translators: More players are needed. A title on the dial: about 22 characters.
        return plural("Seat {count} more", "Seat {count} more", rules.fewest - seated)
    players = plural("{count} player", "{count} players", seated)
    # Translators: Follows "12 players, " in a title on the dial. Both have about 23 characters.
    rounds = plural("~{count} round", "~{count} rounds", advice.expected_rounds(nav.table, rules))
    return in_a_row(players, rounds, between=", ")


def _start_entries(nav: Navigation, rules: Rules, here: OnPress) -> list[Entry]:
    seated = len(nav.table.roster.lineup)
    if seated < rules.fewest:
        return []
    why_not = why_refused(starting.check, nav.table, rules)
    if why_not:
        return [(msg("Why no start?"), nav.link_to(notice, msg("Not yet"), why_not, here))]
    # Translators: The count is of players. An entry in a list on the dial: about 20 characters.
    label = plural("Start with {count}", "Start with {count}", seated)
    entries: list[Entry] = [(label, _ask_first_then_start(nav, rules, practice=False))]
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
        yield msg("+ Bot witch"), partial(seating.add_player, table, bot=True)
    if rules.bot_move and table.roster.has_bots:
        skill = table.settings.preferences.bot_skill
        other_skill = "sharp" if skill == "gentle" else "gentle"
        yield SKILL_LABELS[skill], partial(table.settings.prefer, bot_skill=other_skill)
    if nav.address.lan:
        yield msg("Join by phone"), nav.link_to(join_codes, here)
        if nav.places.phones_chosen(rules):
            yield msg("Play on: phones"), partial(nav.places.choose_phones, rules, chosen=False)
        else:
            yield msg("Play on: the dial"), partial(nav.places.choose_phones, rules, chosen=True)
    if rules.dealt:
        yield _children_entry(nav)
    yield (
        msg("Take someone out"),
        nav.submenu(msg("Take out"), partial(_who_to_take_out, here), here),
    )
    if is_accepted(starting.check, table, rules):
        yield msg("Practice round"), _ask_first_then_start(nav, rules, practice=True)
    yield _rules_label(nav, rules), nav.submenu(msg("Rules"), partial(_presets, rules, here), here)
    yield BACK, nav.link_to(choose_game)


def _children_entry(nav: Navigation) -> Entry:
    on = nav.table.settings.preferences.children
    # Translators: A switch. On the dial a tick follows it, which leaves about 20 characters.
    switch = Choice(msg("Children are playing"), verbatim(TICKED if on else UNTICKED))
    return switch, partial(audience.set_children, nav.table, not on)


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
        yield verbatim(f"+ {name}"), press_to_seat(name)
    if not seating.why_no_room(table):
        yield msg("Spell a name"), nav.link_to(spell, press_to_seat, back)


def _who_to_take_out(to_setup: OnPress, nav: Navigation, here: OnPress) -> Entries:
    for name in nav.table.roster.names:
        yield verbatim(name), nav.action(partial(seating.remove_player, nav.table, name), to_setup)


def _rules_label(nav: Navigation, rules: Rules) -> Message:
    house = starting.house_for(nav.table, rules)

    def plays_as(other: House) -> bool:
        names = WORDS[rules.game].house_rules
        return all(getattr(house, name) == getattr(other, name) for name in names)

    if plays_as(PRINTED):
        return msg("Rules: as printed")
    if plays_as(SHORT_GAME):
        return msg("Rules: short game")
    return msg("Rules: the house's")


def _presets(rules: Rules, to_setup: OnPress, nav: Navigation, here: OnPress) -> Entries:
    """Each preset changes only the house rules in use, and first says what it would change."""
    words = WORDS[rules.game]
    house = nav.table.settings.preferences.house
    for label, preset in _PRESETS.items():
        in_use = {name: preset[name] for name in preset if name not in rules.unused_house_rules}
        new = words.with_preset(house, in_use)
        differences = in_a_row(*words.house_differences(house, new))
        if differences:
            yield (
                label,
                nav.link_to(_confirm_house, label, differences, new, then=to_setup, back=here),
            )


def _confirm_house(
    nav: Navigation, label: Message, question: Message, new: House, then: OnPress, back: OnPress
) -> Screen:
    yes = nav.action(partial(nav.table.settings.prefer, house=new), then)
    return confirm(label, question, yes, back)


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
        entries.append((verbatim(name), _start_now(nav, rules, practice, first=name)))
    entries.append((msg("Let the die decide"), _start_now(nav, rules, practice, first=None)))
    entries.append((BACK, nav.link_to(_setup, rules)))
    words = WORDS[rules.game].who_goes_first
    title = words["title"]
    return choose(
        entries, selected=None, title=title, caption=words["caption"], hint=TURN_TO_CHOOSE
    )


def _names_hint(names: list[str]) -> Message:
    """As many of the newest names as fit on the bottom line."""
    for left_out in range(len(names)):
        shown = names[left_out:]
        if left_out:
            shown = ["…", *shown]
        hint = ", ".join(shown)
        if len(hint) <= _HINT_LENGTH:
            return verbatim(hint)
    return TURN_THEN_PRESS
