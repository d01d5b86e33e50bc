"""Tonight's tally: who has won how many of the games that were played at one sitting."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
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
    summaries = [each for each in _sitting(table, keeps_time) if each.ending != "stopped"]
    if len(summaries) < 2:
        return None
    renames = [(name_key(old), name_key(new)) for old, new in table.roster.renames]
    names: dict[str, str] = {}
    wins, games = Counter[str](), Counter[str]()
    for summary in summaries:
        elsewhere = names.keys() - {name_key(player.name) for player in summary.players}
        for player in summary.players:
            if (person := name_key(player.name)) not in names:
                person = _became(person, renames, elsewhere)
                elsewhere.discard(person)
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


def _became(name: str, renames: Sequence[tuple[str, str]], among: Collection[str]) -> str:
    """Which of the later games' players this name was changed to. Failing any, it stays."""
    reached = [name]
    for each in reached:
        if each in among:
            return each
        reached += [new for old, new in reversed(renames) if old == each and new not in reached]
    return name
