"""Starting a game with the line-up: who goes first, and the box or the deck that it needs."""

from typing import Any

from appledial.errors import Refused
from appledial.games import rulebook, seats
from appledial.games.dearie.box import shuffled
from appledial.games.rotten import birthdays
from appledial.games.rulebook import Rules
from appledial.table.boxes import our_box
from appledial.table.roster import Roster
from appledial.table.table import Table


def deciding_birthdays(roster: Roster, rules: Rules) -> dict[str, str]:
    """Everyone's birthday, or none: Newton needs them all."""
    days = {name: day for name in roster.humans if (day := roster.birthday(name))}
    return days if rules.by_birthday and len(days) == len(roster.humans) else {}


def check_lineup(roster: Roster, rules: Rules) -> None:
    if not rules.bot_move and roster.humans != roster.names:
        raise Refused("Bot witches play only Apple Dearie. Take them out of the line-up first.")
    seats.seated(roster.names, rules.fewest)
    for name in roster.names if rules.on_phones else ():
        if name not in roster.phones.values():
            raise Refused(f"{name} has no phone yet. Scan the join code, or play without them.")


def start(table: Table, rules: Rules, first: str | None = None, practice: bool = False) -> None:
    """With no `first`, birthdays or the die decide."""
    roster = table.roster
    table.check_between_games()
    check_lineup(roster, rules)
    days = deciding_birthdays(roster, rules) if first is None else {}
    header: dict[str, Any] = {
        "format": seats.FORMAT,
        "game": rules.game,
        "players": tuple(roster.names),
        "house": table.preferences.house,
        "practice": practice,
        "first": first or table.rng.choice(birthdays.nearest(days) or roster.names),
    }
    match rules:
        case rulebook.DEARIE:
            apples = shuffled(table.preferences.box or our_box(), table.rng)
            header |= {"apples": apples, "bots": tuple(p.name for p in roster.lineup if p.bot)}
        case rulebook.REAL_CARDS:
            header |= {"cards": rules.cards, "birthdays": days}
        case rulebook.DEALT_CARDS:
            header |= {"cards": rules.cards, "birthdays": days, "deck": table.packs.deck()}
    table.start(rules.header(**header))


def rematch(table: Table) -> None:
    game = table.current()
    first = None if deciding_birthdays(table.roster, game.rules) else game.state.first_in_rematch
    start(table, game.rules, first if first in table.roster.names else None)
