"""Starting a game with the line-up: who goes first, and the box or the deck that the game needs."""

from typing import Any

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import rulebook, seats
from appledial.games.dearie import real_dials
from appledial.games.dearie.box import shuffled
from appledial.games.house import PRINTED, House
from appledial.games.names import BOT_NAMES, DEFAULT_NAMES, unused
from appledial.games.rotten import birthdays, dealt_cards, scoring
from appledial.games.rulebook import Header, Rules
from appledial.lobby.boxes import box_in_use
from appledial.lobby.stacked_deck import stacked_deck
from appledial.store.roster import Person, Roster
from appledial.table.table import Table
from appledial.wording.by_game import WORDS
from appledial.wording.game_words import WhyFirst
from appledial.wording.lobby_page import no_room_for_bots
from appledial_languages import in_a_row, msg, plural

QUICK_GAME_BOTS = 3
"""How many bots play in the game that one press starts. Its button spells the number out."""
_CURRENT_RULINGS = 3
"""The version of the rulings for a new game with dealt cards. See `dealt_moves.Header`."""


def deciding_birthdays(roster: Roster, rules: Rules) -> dict[str, str]:
    """The birthdays that decide who goes first. Empty unless everyone has given theirs."""
    days = roster.known_birthdays
    if rules.by_birthday and len(days) == len(roster.lineup):
        return days
    return {}


def house_for(table: Table, rules: Rules) -> House:
    """The table's house rules, less those that are for other ways to play."""
    printed = {name: getattr(PRINTED, name) for name in rules.unused_house_rules}
    return replace(table.settings.preferences.house, **printed)


def check(table: Table, rules: Rules, more_players: int = 0) -> None:
    """Refuse whatever `start` would refuse, if this many more players were seated first."""
    roster = table.roster
    house = table.settings.preferences.house
    players = len(roster.lineup) + more_players
    table.check_between_games()
    if not rules.bot_move and roster.has_bots:
        # Translators: "Them" is the bots.
        remedy = msg("Take them out of the line-up first.")
        if rules is rulebook.REAL_DIALS:
            raise Refused(in_a_row(real_dials.NO_BOTS, remedy))
        raise Refused(in_a_row(msg("Bot witches play only Apple Dearie."), remedy))
    if players < rules.fewest:
        raise Refused(
            plural(
                "This game takes {fewest} to {most} players: {count} more must be seated.",
                "This game takes {fewest} to {most} players: {count} more must be seated.",
                rules.fewest - players,
                fewest=rules.fewest,
                most=seats.MAX_PLAYERS,
            )
        )
    if rules.game == scoring.GAME:
        scoring.check_picker_has_choice(players, house)
    if rules.dealt:
        in_play = table.packs.counts
        dealt_cards.check_deck(in_play.prompts, in_play.answers, players, house)


def start(
    table: Table,
    rules: Rules,
    first: str | None = None,
    practice: bool = False,
    why: WhyFirst = "named",
) -> None:
    """Start a game, and announce who goes first and why.

    With no `first`, birthdays or the die choose the player, and the `why` passed in is not used.
    """
    check(table, rules)
    days: dict[str, str] = {}
    if not first:
        days = deciding_birthdays(table.roster, rules)
        first, why = _choose_first(table, days)
    header = _header(table, rules, first, practice, days)
    table.start(header, WORDS[rules.game].goes_first(why, first))


def _choose_first(table: Table, days: dict[str, str]) -> tuple[str, WhyFirst]:
    nearest = birthdays.nearest(days)
    first = table.rng.choice(nearest or table.roster.names)
    if not nearest:
        return first, "die"
    if len(nearest) > 1:
        return first, "tie"
    return first, "birthday"


def _header(table: Table, rules: Rules, first: str, practice: bool, days: dict[str, str]) -> Header:
    lineup = table.roster.lineup
    house = house_for(table, rules)
    fields: dict[str, Any] = {
        "format": seats.FORMAT,
        "game": rules.game,
        "players": tuple(table.roster.names),
        "house": house,
        "practice": practice,
        "first": first,
    }
    match rules:
        case rulebook.DEARIE:
            fields["apples"] = shuffled(box_in_use(table), table.rng)
            fields["bots"] = tuple(person.name for person in lineup if person.bot)
        case rulebook.REAL_DIALS:
            fields["dials"] = rules.dials
        case rulebook.REAL_CARDS:
            fields |= {"cards": rules.cards, "birthdays": days}
        case rulebook.DEALT_CARDS:
            fields |= {"cards": rules.cards, "birthdays": days, "rulings": _CURRENT_RULINGS}
            fields |= stacked_deck(table.packs, len(lineup), house, table.rng)
    return rules.header(**fields)


def players_against_bots(table: Table) -> list[str]:
    """Who would play against the bots: the people who are seated, or else one guest."""
    table.check_between_games()
    if len(table.roster.humans) + QUICK_GAME_BOTS > seats.MAX_PLAYERS:
        raise Refused(no_room_for_bots(QUICK_GAME_BOTS, seats.MAX_PLAYERS))
    return table.roster.humans or [DEFAULT_NAMES[0]]


def start_against_bots(table: Table, practice: bool = False) -> None:
    """Start Apple Dearie with nothing asked. A person goes first, so as to see a face soon."""
    people = players_against_bots(table)
    lineup = [Person(name) for name in people]
    lineup += [Person(name, bot=True) for name in unused(BOT_NAMES, people)[:QUICK_GAME_BOTS]]
    with table.changed.batch():
        table.save_roster(replace(table.roster, lineup=tuple(lineup)))
        start(table, rulebook.DEARIE, people[0], practice, why="bots")


def rematch(table: Table) -> None:
    game = table.current()
    first = game.state.first_in_rematch
    if first not in table.roster.names or deciding_birthdays(table.roster, game.rules):
        start(table, game.rules)
    else:
        start(table, game.rules, first, why="again")
