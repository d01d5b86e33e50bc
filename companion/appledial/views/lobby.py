"""The parts of the host's view that set up the next game: the ways to play, and the house rules."""

from functools import lru_cache

from appledial.errors import why_refused
from appledial.games import house
from appledial.games.house import PRINTED, SHORT_GAME, House
from appledial.games.rotten import birthdays
from appledial.games.rulebook import REAL_DIALS, Rules
from appledial.lobby import advice, starting
from appledial.room.room import Room
from appledial.store.roster import Roster
from appledial.views.host_shapes import GameChoice, HouseField, HouseSection
from appledial.wording.by_game import WORDS
from appledial.wording.notices import where_phoneless_play
from appledial.wording.rotten import birthday_note
from appledial_languages import NOTHING, Message, in_a_row, plural


def game_choice(room: Room, rules: Rules) -> GameChoice:
    table = room.table
    roster = table.roster
    words = WORDS[rules.game]
    way = words.ways[rules.way]
    empty_seats = max(0, rules.fewest - len(roster.lineup))
    phones_can_play = room.address.lan or bool(room.places.with_phones())
    on_phones = room.places.phones_chosen(rules) and phones_can_play
    bots_offer = advice.bots_offer(table, rules)
    may_have_bots = rules.bot_move and (roster.has_bots or bots_offer != "unwanted")
    rounds = advice.expected_rounds(table, rules)
    return GameChoice(
        game=rules.game,
        dealt=rules.dealt,
        real_dials=rules is REAL_DIALS,
        on_phones=on_phones,
        no_phone=_no_phone_note(room) if on_phones and not rules.dials else NOTHING,
        rounds=plural("About {count} round", "About {count} rounds", rounds),
        suggestion=advice.suggestion(table, rules),
        title=words.title,
        kind=way.detail if rules.way else NOTHING,
        way=way,
        empty_seats=empty_seats,
        obstacle=why_refused(starting.check, table, rules, empty_seats),
        bots=rules.bot_move is not None,
        against_bots=bots_offer,
        bot_skill=table.settings.preferences.bot_skill if may_have_bots else None,
        has_newcomers=bool(room.lesson.newcomers(rules.game)),
        box=rules.has_box,
        first_question=words.who_goes_first["caption"],
        asks_first=empty_seats > 0 or not starting.deciding_birthdays(roster, rules),
        first_note=_birthdays_note(roster, rules),
        house_rules=words.house_changes(starting.house_for(table, rules)),
        unused_house_rules=rules.unused_house_rules,
    )


def _no_phone_note(room: Room) -> Message:
    with_phones = room.places.with_phones()
    without = [name for name in room.table.roster.humans if name not in with_phones]
    if not without:
        return NOTHING
    return where_phoneless_play(without, room.places.shared_device)


def _birthdays_note(roster: Roster, rules: Rules) -> Message:
    """Says whose birthday makes them the first Picker, or whose birthday is still missing."""
    days = roster.known_birthdays
    if not days or not rules.by_birthday or len(roster.lineup) < rules.fewest:
        return NOTHING
    missing = [name for name in roster.names if name not in days]
    return birthday_note(birthdays.nearest(days), missing)


@lru_cache(maxsize=8)
def house_section(game: str, chosen: House) -> HouseSection:
    """One game's part of the form for house rules."""
    limits = house.limits()
    fields = [
        HouseField(name, rule.label, rule.note, getattr(chosen, name), limits.get(name))
        for name, rule in WORDS[game].house_rules.items()
    ]
    return HouseSection(WORDS[game].title, fields)


@lru_cache(maxsize=1)
def short_game_note() -> Message:
    """How a short game differs from the printed rules, one change to a line."""
    changes: list[Message] = []
    for words in WORDS.values():
        changes += words.house_differences(PRINTED, SHORT_GAME)
    return in_a_row(*changes, between="\n")
