"""Starting a game with the line-up: who goes first, and the box or the deck that it needs."""

from typing import Any

from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import rulebook, seats
from appledial.games.dearie.box import shuffled
from appledial.games.house import House
from appledial.games.names import BOT_NAMES, GUEST_NAMES, unused
from appledial.games.rotten import birthdays, dealt_cards, scoring
from appledial.games.rulebook import Rules
from appledial.lobby.boxes import our_box
from appledial.store.roster import Person, Roster
from appledial.table.dealing import stacked_deck
from appledial.table.table import Table
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import WhyFirst


def deciding_birthdays(roster: Roster, rules: Rules) -> dict[str, str]:
    """Everyone's birthday, or none: Newton needs them all."""
    days = roster.known_birthdays
    return days if rules.by_birthday and len(days) == len(roster.lineup) else {}


def house_for(table: Table, rules: Rules) -> House:
    """Dealt cards have no use for a ruling on how Steve's real ones are drawn, nor real ones for
    blanks that the table deals."""
    house = table.preferences.house
    return replace(house, steve_on_top=False) if rules.dealt else replace(house, blank_apples=0)


def check(table: Table, rules: Rules, guests: int = 0) -> None:
    """Refuse all that `start` would, with the cure, if this many more were seated first."""
    roster, house = table.roster, table.preferences.house
    count = len(roster.lineup) + guests
    table.check_between_games()
    if not rules.bot_move and roster.humans != roster.names:
        raise Refused("Bot witches play only Apple Dearie. Take them out of the line-up first.")
    if count < rules.fewest:
        takes = f"This game takes {rules.fewest} to {seats.MAX_PLAYERS} players"
        raise Refused(f"{takes}: {rules.fewest - count} more must be seated.")
    if rules.game == scoring.GAME:
        scoring.check_choice(count, house)
    if rules.dealt:
        in_play = table.packs.counts
        dealt_cards.check_deck(in_play.prompts, in_play.answers, count, house)


def start(
    table: Table,
    rules: Rules,
    first: str | None = None,
    practice: bool = False,
    why: WhyFirst = "named",
) -> None:
    """With no `first`, birthdays or the die decide. The table is told who it is, and why."""
    roster = table.roster
    check(table, rules)
    days = {} if first else deciding_birthdays(roster, rules)
    if not first:
        nearest = birthdays.nearest(days)
        first = table.rng.choice(nearest or roster.names)
        why = "die" if not nearest else "tie" if nearest[1:] else "birthday"
    header: dict[str, Any] = {
        "format": seats.FORMAT,
        "game": rules.game,
        "players": tuple(roster.names),
        "house": house_for(table, rules),
        "practice": practice,
        "first": first,
    }
    match rules:
        case rulebook.DEARIE:
            apples = shuffled(table.preferences.box or our_box(), table.rng)
            header |= {"apples": apples, "bots": tuple(p.name for p in roster.lineup if p.bot)}
        case rulebook.REAL_CARDS:
            header |= {"cards": rules.cards, "birthdays": days}
        case rulebook.DEALT_CARDS:
            header |= {"cards": rules.cards, "birthdays": days, "rulings": 3}
            header |= stacked_deck(table.packs, len(roster.lineup), header["house"], table.rng)
    table.start(rules.header(**header), WORDS[rules.game].goes_first[why].format(first))


def bots_rivals(table: Table) -> list[str]:
    """Who would play against two bots: whoever is seated, or else one guest."""
    table.check_between_games()
    if len(table.roster.humans) + 2 > seats.MAX_PLAYERS:
        raise Refused(f"The table has no room for two bots: {seats.MAX_PLAYERS} players at most.")
    return table.roster.humans or [GUEST_NAMES[0]]


def against_bots(table: Table, practice: bool = False) -> None:
    """A game of Apple Dearie with nothing asked. A person goes first, so as to see a face soon."""
    people = bots_rivals(table)
    bots = (Person(name, bot=True) for name in unused(BOT_NAMES, people)[:2])
    with table.changed.once():
        table.save_roster(replace(table.roster, lineup=(*map(Person, people), *bots)))
        start(table, rulebook.DEARIE, people[0], practice, why="bots")


def rematch(table: Table) -> None:
    game = table.current()
    first = None if deciding_birthdays(table.roster, game.rules) else game.state.first_in_rematch
    start(table, game.rules, first if first in table.roster.names else None, why="again")
