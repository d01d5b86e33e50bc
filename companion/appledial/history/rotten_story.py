"""The story of a game of Rotten Apples. Only rounds that were judged, and still count, are told.

With dealt cards the story quotes the winning lines: each Brown Card, filled with the chosen answer.
With real cards the words are unknown, so it tells the turning points of the score instead. Both
kinds have awards.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from msgspec import Struct

from appledial.games.rotten import dealt_moves, dealt_state, real_cards, scoring
from appledial.games.rulebook import Move
from appledial.games.seats import seat_of
from appledial.history.highlights import Candidate, awards, best_moments
from appledial.wording import story as words
from appledial.wording.moments import Facts
from appledial.wording.story import Emblem, Quote, Story
from appledial_languages import Message

Replay = Iterable[tuple[scoring.State, Move, scoring.State]]
"""Each move, between the states before and after it."""

_WEIGHTS = {"decided": 300, "steve-decided": 300, "steve": 60, "levelled": 50, "opened": 30}
"""How much each kind of moment is worth telling."""


class _Win(Struct, frozen=True):
    """A round that counts."""

    round: int
    picker: int
    winner: int
    steve: bool
    """Whether the Picker won by choosing Steve's answer."""
    first_since_eden: bool
    """Whether the winning answer was its author's first since the Garden of Eden."""
    points: tuple[int, ...]
    """Each seat's score just after the round."""
    cards: dealt_state.Round | None
    """The round's Brown Card, answers and seeds. `None` with real cards."""


def tell(replay: Replay, end: scoring.State) -> Story:
    wins = _wins(replay, end)
    names = [player.name for player in end.players]
    game_awards = awards(_seed_award_counts(wins) | _score_award_counts(wins, end), names)
    if not isinstance(end, dealt_state.State):
        moments = best_moments(list(_candidates(wins, end, names)))
        return Story(moments=moments, awards=game_awards)
    steves_best = _steves_best(wins, end)
    lines = [_winning_line(win, end) for win in wins]
    other_lines = tuple(line for line in lines if line != steves_best)
    return Story(lines=other_lines, steves_best=steves_best, awards=game_awards)


# The rounds that count.


def _wins(replay: Replay, end: scoring.State) -> list[_Win]:
    """The rounds that count. A corrected round is told as if it had been awarded rightly."""
    points_after_round: dict[int, list[int]] = {}
    first_answers_in_round: dict[int, set[int]] = {}
    first_answers = _FirstAnswersSinceEden()
    for before, move, after in replay:
        first_answers.track(move, after)
        if isinstance(move, scoring.Give):
            old_winner = before.rounds[move.round - 1].winner
            new_winner = after.rounds[move.round - 1].winner
            assert old_winner is not None and new_winner is not None
            # Move the point in the scores after that round, and after every round since.
            for number, points in points_after_round.items():
                if number >= move.round:
                    points[old_winner] -= 1
                    points[new_winner] += 1
        elif len(after.rounds) > len(before.rounds) and not after.rounds[-1].void:
            number = len(after.rounds)
            points_after_round[number] = [player.points for player in after.players]
            first_answers_in_round[number] = first_answers.end_round(after)

    wins = []
    for number, round in enumerate(end.rounds, start=1):
        if round.winner is None or round.void:
            continue
        cards = None
        if isinstance(end, dealt_state.State):
            cards = end.judged_round(number)
        win = _Win(
            round=number,
            picker=round.picker,
            winner=round.winner,
            steve=round.steve,
            first_since_eden=round.winner in first_answers_in_round[number] and not round.steve,
            points=tuple(points_after_round[number]),
            cards=cards,
        )
        wins.append(win)
    return wins


class _FirstAnswersSinceEden:
    """Follows a game, to find whose answer is their first since the Garden of Eden.

    With real cards, a record does not say when each answer was handed in. So only a visit to Eden
    from before the round began counts.
    """

    def __init__(self) -> None:
        self._yet_to_answer: set[int] = set()
        self._answered_this_round: set[int] = set()

    def track(self, move: Move, after: scoring.State) -> None:
        if isinstance(move, real_cards.Eden | dealt_moves.Eden):
            self._yet_to_answer.add(seat_of(after.players, move.player))
        elif isinstance(move, dealt_moves.HandIn):
            self._mark_answered({seat_of(after.players, move.player)})
        elif isinstance(move, real_cards.Prompt):
            self._mark_answered(after.answered)

    def end_round(self, after: scoring.State) -> set[int]:
        """Return the seats whose answer in the round just won was their first since Eden."""
        seats = self._answered_this_round
        self._answered_this_round = set()
        if isinstance(after, real_cards.State) and after.header.house.steve_on_top:
            # No move marks the start of such a round, so the next one starts here.
            self._mark_answered(after.answered)
        return seats

    def _mark_answered(self, seats: Set[int]) -> None:
        self._answered_this_round.update(self._yet_to_answer & seats)
        self._yet_to_answer.difference_update(seats)


def _deciding_win(wins: Sequence[_Win], end: scoring.State) -> _Win | None:
    """The round that won the game. `None` if a correction or someone's leaving did."""
    if not wins:
        return None
    last = wins[-1]
    if last.winner in end.winners and last.points[last.winner] >= end.targets["points"]:
        return last
    return None


# Moments, for real cards.


def _candidates(
    wins: Sequence[_Win], end: scoring.State, names: Sequence[str]
) -> Iterator[Candidate]:
    for win in wins:
        kind = _kind_of_moment(win, wins, end)
        if kind is None:
            continue
        emblem: Emblem = "steve" if win.steve else "card"
        facts = Facts(picker=names[win.picker], winner=names[win.winner])
        yield Candidate(kind, _WEIGHTS[kind], win.round, win.winner, emblem, facts)


def _kind_of_moment(win: _Win, wins: Sequence[_Win], end: scoring.State) -> str | None:
    """A key of `MOMENTS`, or `None` if the round is not worth telling."""
    if win is _deciding_win(wins, end):
        if win.steve:
            return "steve-decided"
        return "decided"
    if win.steve:
        return "steve"
    if win is wins[0]:
        return "opened"
    lead = max(win.points)
    shares_the_lead = win.points[win.winner] == lead and win.points.count(lead) > 1
    if shares_the_lead and lead == end.targets["points"] - 1:
        return "levelled"
    return None


# Lines, for dealt cards.


def _winning_line(win: _Win, end: dealt_state.State) -> Quote:
    author = None if win.steve else win.winner
    return _quote(win, author, end, words.picked_by(end.players[win.picker].name))


def _quote(win: _Win, author: int | None, end: dealt_state.State, note: Message) -> Quote:
    assert win.cards is not None
    sentence = end.sentence(win.cards, win.cards.answer_by(author))
    return Quote(win.round, sentence, end.author_name(author), note)


class _StevesMerit(NamedTuple):
    """How well Steve's answer did in a round. An earlier field outranks a later one."""

    won: bool
    pick_seeds: int
    all_seeds: int


def _steves_merit(win: _Win) -> _StevesMerit:
    kinds = [seed.kind for seed, author in _seeds_and_authors(win) if author is None]
    return _StevesMerit(win.steve, kinds.count("pick"), len(kinds))


def _steves_best(wins: Sequence[_Win], end: dealt_state.State) -> Quote | None:
    """Steve's answer with the most merit, or the latest if some tie. It must have some merit."""
    if not wins:
        return None
    best = max(reversed(wins), key=_steves_merit)
    merit = _steves_merit(best)
    if merit.won:
        return _winning_line(best, end)
    if merit.all_seeds:
        return _quote(best, None, end, words.lost_with_seeds(merit.all_seeds))
    return None


def _seeds_and_authors(win: _Win) -> Iterator[tuple[dealt_state.PlantedSeed, int | None]]:
    """Each seed as it lay when the Picker chose, with the author of the answer that it lay on."""
    if win.cards is None:
        return
    for seed in win.cards.seeds:
        yield seed, win.cards.answers[seed.answer].author


# Each seat's count towards each award, with the most interesting award first.


def _seed_award_counts(wins: Sequence[_Win]) -> dict[str, Counter[int]]:
    keys = ("mistaken", "darling", "shameless", "detective")
    counts: dict[str, Counter[int]] = {key: Counter() for key in keys}
    for win in wins:
        for seed, author in _seeds_and_authors(win):
            if author is None:
                if seed.kind == "steve":
                    counts["detective"][seed.seat] += 1
            elif author == seed.seat:
                if seed.kind == "pick":
                    counts["shameless"][author] += 1
            elif seed.kind == "pick":
                counts["darling"][author] += 1
            else:
                counts["mistaken"][author] += 1
    return counts


def _score_award_counts(wins: Sequence[_Win], end: scoring.State) -> dict[str, Counter[int]]:
    counts: dict[str, Counter[int]] = {
        "comeback": Counter(),
        "spotter": Counter(win.picker for win in wins if win.steve),
        "pet": _most_wins_from_one_picker(wins),
        "reborn": Counter(win.winner for win in wins if win.first_since_eden),
        "so-near": Counter(),
        "kingmaker": Counter(),
    }
    # The three that start empty need a game that was won by a round, not by a correction or a
    # player's leaving.
    if decider := _deciding_win(wins, end):
        counts["comeback"] = _furthest_behind(wins, end.winners)
        one_short = end.targets["points"] - 1
        if one_short > 0:
            counts["so-near"].update(
                seat for seat in end.living if end.players[seat].points == one_short
            )
        if not decider.steve:
            counts["kingmaker"][decider.picker] = 1
    return counts


def _most_wins_from_one_picker(wins: Sequence[_Win]) -> Counter[int]:
    """The most rounds that each seat was given by any one Picker, if that is two or more."""
    pairs = Counter((win.picker, win.winner) for win in wins if not win.steve)
    most: Counter[int] = Counter()
    for (_, winner), times in pairs.items():
        if times >= 2:
            most[winner] = max(most[winner], times)
    return most


def _furthest_behind(wins: Sequence[_Win], seats: Sequence[int]) -> Counter[int]:
    """The most cards that each of these seats was ever behind the lead, if that is two or more."""
    furthest: Counter[int] = Counter()
    for win in wins:
        for seat, points in enumerate(win.points):
            behind = max(win.points) - points
            if seat in seats and behind >= 2:
                furthest[seat] = max(furthest[seat], behind)
    return furthest
