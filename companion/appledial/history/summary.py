"""What is kept of a finished game beside its record, so that history replays nothing.

A summary holds public facts only, and can always be rebuilt from the record.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.rotten import scoring
from appledial.games.seats import Ending, Players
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


Event = tuple[str, int, int | None]
"""A statistic, the seat that it counts for, and the other seat of a pair."""


def summarise(state: rulebook.State) -> Summary:
    header = state.header
    if isinstance(state, dearie.State):
        game, deeds = "dearie", _bites(state)
    else:
        game, deeds = "rotten", _awards(state)
    # Those who left count as having played, or leaving a lost game would improve a record.
    played = range(len(state.players) if state.decided else 0)
    events: list[Event] = [(f"{game}-games", seat, None) for seat in played]
    events += [*((f"{game}-wins", seat, None) for seat in state.winners), *deeds]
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


def _bites(state: dearie.State) -> Iterator[Event]:
    for round in state.rounds:
        if round.void:
            continue
        witch, eater = round.turn.witch, round.turn.offered
        assert eater is not None
        for turn in round.turns[:-1]:
            yield "offers", turn.witch, None
        # A bite that could not be refused says nothing of the witch's charm.
        if not round.forced:
            yield "offers", witch, None
            yield "offers-eaten", witch, None
        yield "bites", eater, None
        if round.eaten == "skull":
            yield "skulls-eaten", eater, None
            yield "poisoned", witch, eater


def _awards(state: scoring.State) -> Iterator[Event]:
    for round in state.rounds:
        if round.void:
            continue
        if not state.header.house.no_steve:
            yield "steve-hunts", round.picker, None
        if round.steve:
            yield "steve-found", round.picker, None
        else:
            yield "favoured", round.picker, round.winner
