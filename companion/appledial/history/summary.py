"""What is kept of a finished game beside its record, so that history replays nothing.

A summary holds public facts only, and can always be rebuilt from the record.
"""

from collections import Counter

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.seats import Ending, Players
from appledial.history.by_game import HISTORIANS
from appledial.history.chapter import Event
from appledial.wording.by_game import WORDS


class Tally(Struct, frozen=True):
    stat: str
    player: str
    other: str
    """Empty unless the statistic is about a pair."""
    count: int


class Summary(Struct, frozen=True):
    """Stored as JSON, so its fields keep their names."""

    game: str
    cards: str
    """Where Rotten Apples' cards were, `table` or `phones`. Empty for Apple Dearie."""
    players: Players
    """With their final scores, and including those who left."""
    winners: tuple[str, ...]
    ending: Ending | None
    rounds: int
    house_rules: tuple[str, ...]
    tallies: tuple[Tally, ...]


def summarise(state: rulebook.State) -> Summary:
    header, historian = state.header, HISTORIANS[state.header.game]
    # Those who left count as having played, or leaving a lost game would improve a record.
    played = range(len(state.players) if state.decided else 0)
    events: list[Event] = [(historian.GAMES, seat, None) for seat in played]
    events += [(historian.WINS, seat, None) for seat in state.winners]
    events += historian.events(state)
    names = [player.name for player in state.players]
    tallies = (
        Tally(stat, names[seat], "" if other is None else names[other], count)
        for (stat, seat, other), count in Counter(events).items()
    )
    return Summary(
        game=header.game,
        cards=rulebook.rules_of(header).cards,
        players=state.players,
        winners=tuple(names[seat] for seat in state.winners),
        ending=state.ending,
        rounds=sum(not round.void for round in state.rounds),
        house_rules=tuple(WORDS[header.game].house_changes(header.house)),
        tallies=tuple(tallies),
    )
