"""Starting a game with the line-up: who goes first, and the box or the deck that it needs."""

from typing import Any

from appledial.errors import Refused
from appledial.games import rulebook, seats
from appledial.games.dearie.box import shuffled
from appledial.games.rotten import birthdays, dealt_cards, scoring
from appledial.games.rulebook import Rules
from appledial.table.boxes import our_box
from appledial.table.roster import Roster
from appledial.table.table import Table
from appledial.wording.by_game import WORDS
from appledial.wording.phrases import WhyFirst, listed


def deciding_birthdays(roster: Roster, rules: Rules) -> dict[str, str]:
    """Everyone's birthday, or none: Newton needs them all."""
    days = roster.known_birthdays
    return days if rules.by_birthday and len(days) == len(roster.lineup) else {}


def check(table: Table, rules: Rules, guests: int = 0) -> None:
    """Refuse all that `start` would, with the cure, if this many more were seated first."""
    roster, house = table.roster, table.preferences.house
    count = len(roster.lineup) + guests
    table.check_between_games()
    if not rules.bot_move and roster.humans != roster.names:
        raise Refused("Bot witches play only Apple Dearie. Take them out of the line-up first.")
    if count < rules.fewest:
        how = "must scan the join code" if rules.on_phones else "must be seated"
        takes = f"This game takes {rules.fewest} to {seats.MAX_PLAYERS} players"
        raise Refused(f"{takes}: {rules.fewest - count} more {how}.")
    if rules.game == scoring.GAME:
        scoring.check_choice(count, house)
    if rules.on_phones:
        if without := [name for name in roster.names if name not in roster.phones.values()]:
            cure = "Scan the join code, or take them out of the line-up."
            raise Refused(f"{listed(without)} {'have' if without[1:] else 'has'} no phone. {cure}")
        dealt_cards.check_deck(*table.packs.counts, count, house)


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
        "house": table.preferences.house,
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
            deck = table.packs.deck()
            header |= {"cards": rules.cards, "birthdays": days, "deck": deck, "rulings": 2}
    table.start(rules.header(**header), WORDS[rules.game].goes_first[why].format(first))


def rematch(table: Table) -> None:
    game = table.current()
    first = None if deciding_birthdays(table.roster, game.rules) else game.state.first_in_rematch
    start(table, game.rules, first if first in table.roster.names else None, why="again")
