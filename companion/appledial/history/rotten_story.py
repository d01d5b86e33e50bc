"""The story of a game of Rotten Apples. Only rounds that were judged, and still count, are told."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set

from msgspec import Struct

from appledial.games.rotten import dealt_moves, dealt_state, real_cards, scoring
from appledial.games.rulebook import Move
from appledial.games.seats import seat_of
from appledial.history.highlights import Happening, awards, best_moments
from appledial.wording import story as words
from appledial.wording.story import Quote, Story

Turns = Iterable[tuple[scoring.State, Move, scoring.State]]


class _Won(Struct, frozen=True):
    round: int
    picker: int
    winner: int
    steve: bool
    reborn: bool
    """The winning answer was its author's first since the Garden of Eden."""
    points: tuple[int, ...]
    """Each seat's, just after it."""
    cards: dealt_state.Round | None
    """`None` with real cards."""


def tell(turns: Turns, end: scoring.State) -> Story:
    wins = _wins(turns, end)
    names = [player.name for player in end.players]
    given = awards(_seed_tallies(wins) | _tallies(wins, end), names)
    if not isinstance(end, dealt_state.State):
        return Story(moments=best_moments(list(_happenings(wins, end, names))), awards=given)
    best = _steves_best(wins, end)
    lines = (_quote(won, None if won.steve else won.winner, end) for won in wins)
    return Story(
        lines=tuple(line for line in lines if line != best), steves_best=best, awards=given
    )


def _wins(turns: Turns, end: scoring.State) -> list[_Won]:
    """The rounds that count, each as if the answer that has it now had been picked at once."""
    points: dict[int, list[int]] = {}
    reborn: dict[int, set[int]] = {}
    eden = _EdenVisits()
    for before, move, after in turns:
        eden.follow(move, after)
        if isinstance(move, scoring.Give):
            for number, scores in points.items():
                if number >= move.round:
                    _move_card(scores, before.rounds[move.round - 1], after.rounds[move.round - 1])
        elif len(after.rounds) > len(before.rounds) and not after.rounds[-1].void:
            points[len(after.rounds)] = [player.points for player in after.players]
            reborn[len(after.rounds)] = eden.end_round(after)
    wins = []
    for number, round in enumerate(end.rounds, start=1):
        if round.winner is not None and not round.void:
            cards = end.judged_in(number) if isinstance(end, dealt_state.State) else None
            fresh = round.winner in reborn[number] and not round.steve
            then = tuple(points[number])
            wins.append(_Won(number, round.picker, round.winner, round.steve, fresh, then, cards))
    return wins


def _move_card(scores: list[int], was: scoring.Round, now: scoring.Round) -> None:
    assert was.winner is not None and now.winner is not None
    scores[was.winner] -= 1
    scores[now.winner] += 1


class _EdenVisits:
    """Who is sure to have handed in this round's answer as their first since Eden."""

    def __init__(self) -> None:
        self._not_answered: set[int] = set()
        self._answered: set[int] = set()

    def follow(self, move: Move, after: scoring.State) -> None:
        if isinstance(move, real_cards.Eden | dealt_moves.Eden):
            self._not_answered.add(seat_of(after.players, move.player))
        elif isinstance(move, dealt_moves.HandIn):
            self._answer({seat_of(after.players, move.player)})
        elif isinstance(move, real_cards.Prompt):
            self._answer(after.answered)

    def end_round(self, after: scoring.State) -> set[int]:
        answered = self._answered
        self._answered = set()
        if isinstance(after, real_cards.State) and after.header.house.steve_on_top:
            self._answer(after.answered)  # Nothing else marks the start of such a round.
        return answered

    def _answer(self, seats: Set[int]) -> None:
        self._answered |= self._not_answered & seats
        self._not_answered -= seats


def _decider(wins: Sequence[_Won], end: scoring.State) -> _Won | None:
    """The round that won the game, unless a correction or a leaving did."""
    if not wins or wins[-1].winner not in end.winners:
        return None
    last = wins[-1]
    return last if last.points[last.winner] >= end.targets["points"] else None


def _happenings(
    wins: Sequence[_Won], end: scoring.State, names: Sequence[str]
) -> Iterator[Happening]:
    for won in wins:
        points = won.points
        near = end.targets["points"] - 1
        if won is _decider(wins, end):
            kind, weight = "steve-decided" if won.steve else "decided", 300
        elif won.steve:
            kind, weight = "steve", 60
        elif won is wins[0]:
            kind, weight = "opened", 30
        elif points[won.winner] == near == max(points) and points.count(near) > 1:
            kind, weight = "levelled", 50
        else:
            continue
        facts = {"picker": names[won.picker], "winner": names[won.winner]}
        yield Happening(
            kind, weight, won.round, won.winner, "steve" if won.steve else "card", facts
        )


def _seeds(won: _Won) -> Iterator[tuple[dealt_state.Planted, int | None]]:
    """Each seed as it lay when the Picker chose, with the author of its answer."""
    if round := won.cards:
        yield from ((seed, round.answers[seed.answer].author) for seed in round.seeds)


def _quote(won: _Won, author: int | None, end: dealt_state.State, note: str = "") -> Quote:
    assert won.cards is not None
    sentence = end.sentence(won.cards, won.cards.answer_by(author))
    name = None if author is None else end.players[author].name
    return Quote(won.round, sentence, name, note or words.picked(end.players[won.picker].name))


def _steves_best(wins: Sequence[_Won], end: dealt_state.State) -> Quote | None:
    """One that won, or else one that drew a seed: most "pick this", most seeds, then the latest."""

    def merit(won: _Won) -> tuple[bool, int, int]:
        kinds = [seed.kind for seed, author in _seeds(won) if author is None]
        return won.steve, kinds.count("pick"), len(kinds)

    best = max(reversed(wins), key=merit, default=None)
    if best is None or not any(merit(best)):
        return None
    return _quote(best, None, end, "" if best.steve else words.seeded(merit(best)[2]))


def _seed_tallies(wins: Sequence[_Won]) -> dict[str, Counter[int]]:
    counts = {prize: Counter[int]() for prize in ("mistaken", "darling", "shameless", "detective")}
    for seed, author in (each for won in wins for each in _seeds(won)):
        if author is None:
            counts["detective"][seed.seat] += seed.kind == "steve"
        elif author == seed.seat:
            counts["shameless"][author] += seed.kind == "pick"
        else:
            counts["darling" if seed.kind == "pick" else "mistaken"][author] += 1
    return counts


def _tallies(wins: Sequence[_Won], end: scoring.State) -> dict[str, Counter[int]]:
    pairs = Counter((won.picker, won.winner) for won in wins if not won.steve)
    pets, behind = Counter[int](), Counter[int]()
    for (_, winner), times in pairs.items():
        pets |= Counter({winner: times if times > 1 else 0})
    for won in wins:
        points = won.points
        gaps = {seat: max(points) - had for seat, had in enumerate(points) if seat in end.winners}
        behind |= Counter({seat: gap for seat, gap in gaps.items() if gap > 1})
    decider, near = _decider(wins, end), end.targets["points"] - 1
    return {
        "comeback": behind if decider else Counter(),
        "spotter": Counter(won.picker for won in wins if won.steve),
        "pet": pets,
        "reborn": Counter(won.winner for won in wins if won.reborn),
        "so-near": Counter(s for s in end.living if decider and 0 < end.players[s].points == near),
        "kingmaker": Counter([decider.picker] if decider and not decider.steve else []),
    }
