"""One player's page in the history.

It is made from the store's running totals and the stories of the player's last few games. So the
work does not grow with the history.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict, replace

from appledial.games.names import name_key
from appledial.games.seats import Player
from appledial.history.statistics import Board, Row
from appledial.history.summary import Summary, Tally
from appledial.wording import player as words
from appledial.wording.statistics import Statistic
from appledial.wording.story import Award, Quote, Story
from appledial_languages import Message

MAX_RIVALS = 3
MAX_LINES = 6
"""The most winning lines that a page quotes. A line is a Brown Card filled with an answer."""


class Totals(Protocol):
    """What a player's page needs from the store."""

    def total(self, stat: str, player: str) -> int: ...

    def most_by(self, stat: str, player: str, limit: int) -> list[Tally]:
        """The highest totals of what this player did to others."""

    def most_to(self, stat: str, other: str, limit: int) -> list[Tally]:
        """The highest totals of what others did to this player."""

    def display_name(self, name: str) -> str: ...


class Figure(Struct):
    """The player's result for one `Statistic`, such as 3 games won out of 8."""

    stat: str
    title: Message
    note: Message
    by_share: bool
    count: int
    out_of: int


class Profile(Struct):
    """All that the page shows."""

    name: str
    bot: bool
    figures: list[Figure]
    rivals: list[Board]
    """Who most often poisoned or picked this player, and the other way round."""
    lately: Story
    """The player's own awards and winning lines from their last few games."""


def find_player(name: str, summary: Summary) -> Player | None:
    """The player who finished this game under this name, if there is one."""
    for player in summary.players:
        if name_key(player.name) == name_key(name):
            return player
    return None


def profile(player: Player, totals: Totals, stories: Mapping[int, Story]) -> Profile:
    """Build a player's page.

    `player` is from their latest game. `stories` has their last few games by id, newest first.
    """
    name = player.name
    figures = [_figure(totals, statistic, name) for statistic in words.WINS + words.HABITS]
    return Profile(
        name=name,
        bot=player.bot,
        figures=[figure for figure in figures if figure.out_of],
        rivals=[board for board in _rivals(totals, name) if board.rows],
        lately=Story(lines=_winning_lines(name, stories), awards=_awards(name, stories)),
    )


def _figure(totals: Totals, statistic: Statistic, name: str) -> Figure:
    assert statistic.out_of is not None
    return Figure(
        stat=statistic.stat,
        title=statistic.title,
        note=statistic.note,
        by_share=statistic.by_share,
        count=totals.total(statistic.stat, name),
        out_of=totals.total(statistic.out_of, name),
    )


def _rivals(totals: Totals, name: str) -> Iterator[Board]:
    def row(rival: str, count: int) -> Row:
        return Row(totals.display_name(rival), "", count, None)

    for to_them, by_them in zip(words.DONE_TO_THEM, words.DONE_BY_THEM, strict=True):
        tallies = totals.most_to(to_them.stat, name, MAX_RIVALS)
        yield Board(**asdict(to_them), rows=[row(tally.player, tally.count) for tally in tallies])
        tallies = totals.most_by(by_them.stat, name, MAX_RIVALS)
        yield Board(**asdict(by_them), rows=[row(tally.other, tally.count) for tally in tallies])


def _awards(name: str, stories: Mapping[int, Story]) -> tuple[Award, ...]:
    """Each award that the player won, as they last won it. The most often won comes first."""
    latest: dict[str, Award] = {}
    times_won: Counter[str] = Counter()
    for game_id, story in stories.items():
        for award in story.awards:
            holders = tuple(each for each in award.holders if name_key(each) == name_key(name))
            if not holders:
                continue
            times_won[award.kind] += 1
            if award.kind not in latest:
                why = words.with_game_number(award.why, game_id)
                latest[award.kind] = replace(award, holders=holders, why=why)
    return tuple(
        replace(latest[kind], title=words.title_with_times(latest[kind].title, times))
        for kind, times in times_won.most_common()
    )


def _winning_lines(name: str, stories: Mapping[int, Story]) -> tuple[Quote, ...]:
    """The player's last winning line of each game, then their last but one of each, and so on."""
    lines_by_game = []
    for game_id, story in stories.items():
        theirs = []
        for line in reversed(story.lines):
            if line.author is not None and name_key(line.author) == name_key(name):
                theirs.append(replace(line, note=words.with_game_number(line.note, game_id)))
        lines_by_game.append(theirs)
    lines = []
    for one_from_each_game in zip_longest(*lines_by_game):
        lines += [line for line in one_from_each_game if line is not None]
    return tuple(lines[:MAX_LINES])
