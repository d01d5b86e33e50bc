"""What the lobby leads with, how long a game will last, and house rules that would suit."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from appledial.games import length, rulebook
from appledial.games.house import SHORT_GAME_CHANGES, SUGGEST_SHORT_GAME_FROM, House
from appledial.games.rulebook import Rules
from appledial.lobby.boxes import box_in_use
from appledial.table.table import Table
from appledial.wording import dearie, real_dials, rotten
from appledial.wording.by_game import WORDS
from appledial_languages import Message

BotsOffer = Literal["leading", "modest", "unwanted"]
"""How much the lobby makes of the quick game against bots."""


class Suggestion(Struct, frozen=True):
    label: Message
    why: Message
    house: House
    """All the house rules, as they will be if the table agrees."""


def bots_offer(table: Table, rules: Rules) -> BotsOffer:
    """Bots lead for someone alone, and are unwanted once there are people enough for a game."""
    if rules.bot_move is None or len(table.roster.humans) >= rules.fewest:
        return "unwanted"
    if len(table.roster.lineup) > 1:
        return "modest"
    return "leading"


def likely_game(table: Table) -> Rules:
    """The way to play that the lobby selects at first: that of the newest game in the history."""
    games = table.history.games(limit=1)
    if not games:
        return rulebook.DEARIE
    summary = games[0].summary
    dealt = summary.cards == rulebook.DEALT_CARDS.cards
    return rulebook.find(summary.game, dealt, real_dials=bool(summary.dials))


def expected_rounds(table: Table, rules: Rules, house: House | None = None) -> int:
    """How long a game is likely to last with this line-up, once any empty seats are filled."""
    players = max(rules.fewest, len(table.roster.lineup))
    house = house or table.settings.preferences.house
    if rules.game == rulebook.DEARIE.game:  # Real dials are taken to be like the box in use.
        return length.dearie_rounds(players, house, box_in_use(table))
    return length.rotten_rounds(players, house)


def _someone_has_no_phone(table: Table) -> bool:
    return not set(table.roster.humans) <= set(table.roster.phones.values())


def suggestion(table: Table, rules: Rules) -> Suggestion | None:
    house = table.settings.preferences.house
    if rules is rulebook.REAL_CARDS and not (house.steve_on_top or house.no_steve):
        label, why = rotten.ONE_PRESS
        return Suggestion(label, why, replace(house, steve_on_top=True))
    if rules.dealt and not house.hands_of_five and _someone_has_no_phone(table):
        return Suggestion(rotten.HANDS_OF_FIVE, rotten.WHY_FIVE, replace(house, hands_of_five=True))
    if rules is rulebook.REAL_DIALS:
        label, why = real_dials.OWN_DIE if house.dial_rolls else real_dials.DIAL_ROLLS
        return Suggestion(label, why, replace(house, dial_rolls=not house.dial_rolls))
    if rules is rulebook.DEARIE and len(table.roster.lineup) >= SUGGEST_SHORT_GAME_FROM:
        short_game = WORDS[rules.game].with_preset(house, SHORT_GAME_CHANGES)
        short_rounds = expected_rounds(table, rules, short_game)
        usual_rounds = expected_rounds(table, rules)
        if short_rounds < usual_rounds:
            label, why = dearie.short_game(short_game, short_rounds, usual_rounds)
            return Suggestion(label, why, short_game)
    return None
