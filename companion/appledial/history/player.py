"""One player's page: figures from the running totals, and what their last few games tell of them.

Nothing here grows with the history.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain, islice, zip_longest
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict, replace

from appledial.games.names import name_key
from appledial.games.seats import Player
from appledial.history.statistics import Board, Row
from appledial.history.summary import Summary, Tally
from appledial.wording import player as words
from appledial.wording.statistics import Statistic
from appledial.wording.story import Award, Story

RIVALS = 3
LINES = 6


class Totals(Protocol):
    def total(self, stat: str, player: str) -> int: ...

    def most_by(self, stat: str, player: str, limit: int) -> list[Tally]: ...

    def most_to(self, stat: str, other: str, limit: int) -> list[Tally]: ...

    def spelling(self, name: str) -> str: ...


class Figure(Struct):
    stat: str
    title: str
    note: str
    by_share: bool
    count: int
    out_of: int


class Profile(Struct):
    name: str
    bot: bool
    figures: list[Figure]
    rivals: list[Board]
    lately: Story
    """Their own awards and winning lines."""


def seated_as(name: str, summary: Summary) -> Player | None:
    """Whoever finished the game under this name."""
    return next((each for each in summary.players if name_key(each.name) == name_key(name)), None)


def profile(player: Player, totals: Totals, stories: Mapping[int, Story]) -> Profile:
    """From the player as they last sat, and the stories of their last games, newest first."""
    name = player.name
    figures = [_figure(totals, each, name) for each in (*words.WINS, *words.HABITS)]
    return Profile(
        name,
        player.bot,
        [figure for figure in figures if figure.out_of],
        [board for board in _rivals(totals, name) if board.rows],
        _lately(name_key(name), stories),
    )


def _figure(totals: Totals, of: Statistic, name: str) -> Figure:
    assert of.out_of is not None
    count, out_of = totals.total(of.stat, name), totals.total(of.out_of, name)
    return Figure(of.stat, of.title, of.note, of.by_share, count, out_of)


def _rivals(totals: Totals, name: str) -> Iterator[Board]:
    def row(rival: str, count: int) -> Row:
        return Row(totals.spelling(rival), "", count, None)

    for to, by in zip(words.DONE_TO_THEM, words.DONE_BY_THEM, strict=True):
        doers, done = totals.most_to(to.stat, name, RIVALS), totals.most_by(by.stat, name, RIVALS)
        yield Board(**asdict(to), rows=[row(each.player, each.count) for each in doers])
        yield Board(**asdict(by), rows=[row(each.other, each.count) for each in done])


def _lately(key: str, stories: Mapping[int, Story]) -> Story:
    """Each award once, the commonest first. Each game's last line comes before any earlier one."""
    latest: dict[str, Award] = {}
    times: Counter[str] = Counter()
    lines = []
    for game, story in stories.items():
        for award in story.awards:
            if theirs := tuple(each for each in award.holders if name_key(each) == key):
                why = words.in_game(award.why, game)
                latest.setdefault(award.title, replace(award, holders=theirs, why=why))
                times[award.title] += 1
        won = (line for line in reversed(story.lines) if name_key(line.author or "") == key)
        lines.append([replace(line, note=words.in_game(line.note, game)) for line in won])
    awards = (
        replace(latest[title], title=words.again(title, n)) for title, n in times.most_common()
    )
    best = islice(filter(None, chain(*zip_longest(*lines))), LINES)
    return Story(lines=tuple(best), awards=tuple(awards))
