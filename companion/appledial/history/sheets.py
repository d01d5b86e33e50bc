"""The history and the statistics as rows for a spreadsheet, which are always in English."""

from collections.abc import Iterable, Iterator

from appledial.history.statistics import DisplayName
from appledial.history.summary import Summary, Tally

Cells = tuple[str | int, ...]

GAME_COLUMNS: Cells = (
    "game_id", "date", "game", "cards", "house_rules", "ending", "rounds",
    "player", "points", "poison", "won", "left", "bot", "dials",
)  # fmt: skip


def game_rows(
    game_id: int, date: str, summary: Summary, display_name: DisplayName
) -> Iterator[Cells]:
    """A row of `GAME_COLUMNS` for each player, which is the shape that a pivot table wants."""
    house_rules = "; ".join(str(change) for change in summary.house_changes)
    for player in summary.players:
        won = player.name in summary.winners
        left = not player.present
        yield (
            game_id,
            date,
            summary.game,
            summary.cards,
            house_rules,
            summary.ending or "",
            summary.rounds,
            display_name(player.name),
            player.points,
            player.poison,
            int(won),
            int(left),
            int(player.bot),
            summary.dials,
        )


def statistics_rows(totals: Iterable[Tally], display_name: DisplayName) -> Iterator[Cells]:
    """A row of headings, and then a row for each total."""
    yield ("statistic", "player", "other", "count")
    yield from sorted(
        (total.stat, display_name(total.player), display_name(total.other), total.count)
        for total in totals
    )
