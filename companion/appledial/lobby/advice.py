"""What a lobby can say of a game before it starts: its length, and house rules that would suit."""

from msgspec import Struct
from msgspec.structs import replace

from appledial.games import length, rulebook
from appledial.games.house import SHORT, SHORT_FROM, House
from appledial.games.rulebook import Rules
from appledial.lobby.boxes import our_box
from appledial.table.table import Table
from appledial.wording import dearie, rotten
from appledial.wording.by_game import WORDS


class Suggestion(Struct, frozen=True):
    label: str
    why: str
    house: House
    """All the house rules, if it is taken up."""


def rounds(table: Table, rules: Rules, house: House | None = None) -> int:
    """To expect of the line-up, with any empty seats filled."""
    players, house = max(rules.fewest, len(table.roster.lineup)), house or table.preferences.house
    if rules.has_box:
        return length.dearie_rounds(players, house, table.preferences.box or our_box())
    return length.rotten_rounds(players, house)


def suggestion(table: Table, rules: Rules) -> Suggestion | None:
    house = table.preferences.house
    if rules is rulebook.REAL_CARDS and not (house.steve_on_top or house.no_steve):
        return Suggestion(*rotten.ONE_PRESS, replace(house, steve_on_top=True))
    if rules is rulebook.DEARIE and len(table.roster.lineup) >= SHORT_FROM:
        short = WORDS[rules.game].with_preset(house, SHORT)
        if (fewer := rounds(table, rules, short)) < (usual := rounds(table, rules)):
            return Suggestion(*dearie.short_game(short, fewer, usual), short)
    return None
