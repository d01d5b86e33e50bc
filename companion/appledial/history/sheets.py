"""The history and the statistics as rows for a spreadsheet."""

from collections.abc import Callable, Iterable, Iterator

from appledial.history.summary import Summary, Tally

Cells = tuple[str | int, ...]
Spelling = Callable[[str], str]
"""Gives one spelling for all the spellings of a name."""

GAME_COLUMNS: Cells = (
    *("game_id", "date", "game", "cards", "house_rules", "ending", "rounds"),
    *("player", "points", "poison", "won", "left", "bot"),
)


def game_rows(game_id: int, date: str, summary: Summary, spelling: Spelling) -> Iterator[Cells]:
    """A row for each player, which is the shape that a pivot table wants."""
    rules = "; ".join(summary.house_rules)
    game = (game_id, date, summary.game, summary.cards, rules, summary.ending or "", summary.rounds)
    for player in summary.players:
        flags = (player.name in summary.winners, not player.present, player.bot)
        yield (*game, spelling(player.name), player.points, player.poison, *map(int, flags))


def statistics_rows(totals: Iterable[Tally], spelling: Spelling) -> Iterator[Cells]:
    yield ("statistic", "player", "other", "count")
    yield from sorted((t.stat, spelling(t.player), spelling(t.other), t.count) for t in totals)
