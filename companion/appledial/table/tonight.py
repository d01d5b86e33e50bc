"""Tonight's tally: who has won how many of the games that were played at one sitting."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from appledial.games.names import name_key
from appledial.history.summary import Summary
from appledial.table.table import Table

LONGEST_GAP = timedelta(hours=5)
"""From the start of one game to the start of the next, or to now."""
MOST_GAMES = 100


class Standing(Struct, frozen=True):
    name: str
    wins: int
    games: int


class Tonight(Struct, frozen=True):
    games: int
    players: tuple[Standing, ...]
    """Most wins first, and of those, whoever needed the fewest games."""


def tonight(table: Table, keeps_time: bool) -> Tonight | None:
    """`None` until two games have been played out."""
    summaries = [each for each in _sitting(table, keeps_time) if each.winners]
    if len(summaries) < 2:
        return None
    names: dict[str, str] = {}
    wins, games = Counter[str](), Counter[str]()
    for summary in summaries:
        for player in summary.players:
            person = name_key(player.name)
            names.setdefault(person, player.name)
            games[person] += 1
            wins[person] += player.name in summary.winners
    ranked = sorted(names, key=lambda key: (-wins[key], games[key] if wins[key] else -games[key]))
    return Tonight(len(summaries), tuple(Standing(names[k], wins[k], games[k]) for k in ranked))


def _sitting(table: Table, keeps_time: bool) -> Iterator[Summary]:
    """Newest first, back to the last long break. No date is a boundary, so midnight is none."""
    later = timedelta()
    for game in table.history.games(limit=MOST_GAMES):
        try:
            dated = datetime.fromisoformat(f"{game.date}T{game.time}")
        except ValueError:  # An early version kept only the day.
            return
        age = table.clock.age(game.id, dated, keeps_time)
        if age is None or abs(age - later) > LONGEST_GAP:
            return
        later = age
        yield game.summary
