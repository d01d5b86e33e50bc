"""A finished game's summary, which is stored beside its record so that lists need no replay.

A summary holds public facts only, and can always be rebuilt from the record.
"""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from appledial.games import rulebook
from appledial.games.dearie import rules as dearie
from appledial.games.dearie.scoring import State as DearieState
from appledial.games.house import PRINTED, House
from appledial.games.interface import GameState
from appledial.games.rotten import scoring
from appledial.games.seats import Ending, Players
from appledial.wording.by_game import WORDS
from appledial_languages import Message


class Tally(Struct, frozen=True):
    """A player's count for one statistic. `wording/statistics.py` describes the statistics."""

    stat: str
    player: str
    other: str
    """The second player, for a statistic about pairs. Otherwise empty."""
    count: int


class Summary(Struct, frozen=True):
    """A game's result and tallies. It is stored as JSON, so its fields keep their names."""

    game: str
    cards: str
    """In Rotten Apples, `table` for real cards or `phones` for dealt. Empty for Apple Dearie."""
    players: Players
    """Everyone who played, with their final scores. That includes those who left."""
    winners: tuple[str, ...]
    ending: Ending | None
    rounds: int
    """How many rounds counted."""
    tallies: tuple[Tally, ...]
    dials: str = ""
    """`table` for Apple Dearie with real dials, and otherwise empty."""
    house: House = PRINTED
    """Formats 1 and 2 lack this. An upgrade adds it, since it makes every summary afresh."""
    house_rules: tuple[str, ...] = ()
    """Never read, and empty in a new summary. Formats 1 and 2 have English here. Anonymising
    rewrites the kept copies in those formats, whose releases cannot open one without this key."""

    @property
    def house_changes(self) -> list[Message]:
        """A few words for each change to the printed rules."""
        return WORDS[self.game].house_changes(self.house)


Event = tuple[str, int, int | None]
"""One count towards a tally: the statistic, the player's seat, and the other seat of a pair."""


def summarise(state: rulebook.State) -> Summary:
    header = state.header
    return Summary(
        game=header.game,
        cards=rulebook.rules_of(header).cards,
        players=state.players,
        winners=tuple(state.players[seat].name for seat in state.winners),
        ending=state.ending,
        rounds=sum(1 for round in state.rounds if not round.void),
        tallies=tuple(_tallies(state)),
        dials=rulebook.rules_of(header).dials,
        house=header.house,
    )


def _tallies(state: rulebook.State) -> Iterator[Tally]:
    for (stat, seat, other_seat), count in Counter(_events(state)).items():
        other = ""
        if other_seat is not None:
            other = state.players[other_seat].name
        yield Tally(stat, state.players[seat].name, other, count)


def _events(state: rulebook.State) -> Iterator[Event]:
    if isinstance(state, DearieState):
        return _dearie_events(state)
    return _rotten_events(state)


def _games_and_wins(state: GameState, games_stat: str, wins_stat: str) -> Iterator[Event]:
    if not state.decided:
        return
    # Those who left count as having played, or leaving a lost game would improve their figures.
    for seat in range(len(state.players)):
        yield games_stat, seat, None
    for seat in state.winners:
        yield wins_stat, seat, None


def _dearie_events(state: DearieState) -> Iterator[Event]:
    yield from _games_and_wins(state, "dearie-games", "dearie-wins")
    if isinstance(state, dearie.State):  # With real dials, the table never sees an offer refused.
        yield from _offer_events(state)
    for bite in state.bites:
        yield "bites", bite.eater, None
        if bite.face == "skull":
            yield "skulls-eaten", bite.eater, None
            if bite.offerer is not None:
                yield "poisoned", bite.offerer, bite.eater


def _offer_events(state: dearie.State) -> Iterator[Event]:
    for round in state.rounds:
        if round.void:
            continue
        for passed_turn in round.turns[:-1]:
            yield "offers", passed_turn.witch, None
        # An offer that could not be refused says nothing of how tempting the witch is.
        if not round.forced:
            yield "offers", round.offerer, None
            yield "offers-eaten", round.offerer, None


def _rotten_events(state: scoring.State) -> Iterator[Event]:
    yield from _games_and_wins(state, "rotten-games", "rotten-wins")
    for round in state.rounds:
        if round.void:
            continue
        if not state.header.house.no_steve:
            # Each round is one chance for its Picker to find Steve's answer.
            yield "steve-hunts", round.picker, None
        if round.steve:
            yield "steve-found", round.picker, None
        else:
            yield "favoured", round.picker, round.winner
