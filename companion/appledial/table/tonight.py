"""Tonight's tally: who has won how many of the games that were played at one sitting."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec import Struct

from appledial.games.names import name_key
from appledial.history.summary import Summary
from appledial.store import records
from appledial.table.table import Table

LONGEST_GAP = timedelta(hours=5)
"""A longer gap ends a sitting. It runs from the start of one game to the start of the next."""
MOST_GAMES = 100
"""How many of the latest games are read, at most, to find the sitting."""


class Standing(Struct, frozen=True):
    name: str
    wins: int
    games: int


class Tonight(Struct, frozen=True):
    games: int
    players: tuple[Standing, ...]


def tonight(table: Table, has_clock: bool) -> Tonight | None:
    """The tally of this sitting. `None` until two of its games have been played to a win."""
    summaries = [summary for summary in _this_sitting(table, has_clock) if summary.winners]
    if len(summaries) < 2:
        return None
    spellings: dict[str, str] = {}
    wins = Counter[str]()
    games = Counter[str]()
    for summary in summaries:
        for player in summary.players:
            key = name_key(player.name)
            spellings.setdefault(key, player.name)
            games[key] += 1
            if player.name in summary.winners:
                wins[key] += 1
    standings = [Standing(name, wins[key], games[key]) for key, name in spellings.items()]
    return Tonight(len(summaries), tuple(sorted(standings, key=_rank)))


def _rank(standing: Standing) -> tuple[int, int]:
    """Most wins first, then fewest games. Among those with no win, most games come first."""
    if standing.wins:
        return -standing.wins, standing.games
    return 0, -standing.games


def _this_sitting(table: Table, has_clock: bool) -> Iterator[Summary]:
    """The games since the last long break, newest first. Midnight does not end a sitting."""
    age_of_later_game = timedelta()  # The newest game's gap is measured up to now.
    for game in table.history.games(limit=MOST_GAMES):
        try:
            began = datetime.fromisoformat(f"{game.date}T{game.time}")
        except ValueError:  # Some old games are stored with a day and no time.
            return
        age = table.clock.age(game.id, began, has_clock)
        if age is None or abs(age - age_of_later_game) > LONGEST_GAP:
            return
        age_of_later_game = age
        yield game.summary


def set_clock(table: Table, now: datetime) -> None:
    """Take the time from a host's page, and correct the dates of games begun without it."""
    true_starts = table.clock.set(now)
    if true_starts:
        with table.database.transaction():
            for game_id, began in true_starts.items():
                records.save_date(table.database, game_id, began)
    table.changed.send()  # Which games are tonight's may have changed.
