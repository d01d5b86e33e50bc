"""The story of a game of Rotten Apples. Only rounds that were judged, and still count, are told."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from appledial.games.rotten import dealt_moves, dealt_state, real_cards, scoring
from appledial.games.rulebook import Move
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
    """The winner had been to the Garden of Eden since the round before."""
    state: scoring.State
    """Just after it."""


def tell(turns: Turns, end: scoring.State) -> Story:
    wins = [won for won in _wins(turns) if not end.rounds[won.round - 1].void]
    names = [player.name for player in end.players]
    given = awards(_seed_tallies(wins) | _tallies(wins, end), names)
    if not isinstance(end, dealt_state.State):
        return Story(moments=best_moments(list(_happenings(wins, end, names))), awards=given)
    best = _steves_best(wins, names)
    lines = (_quote(won, None if won.steve else won.winner, names) for won in wins)
    return Story(
        lines=tuple(line for line in lines if line != best), steves_best=best, awards=given
    )


def _wins(turns: Turns) -> Iterator[_Won]:
    fresh: set[int] = set()
    for before, move, after in turns:
        if isinstance(move, real_cards.Eden | dealt_moves.Eden):
            fresh.add([player.name for player in after.players].index(move.player))
        elif (
            len(after.rounds) > len(before.rounds) and (last := after.rounds[-1]).winner is not None
        ):
            reborn = last.winner in fresh and not last.steve
            yield _Won(len(after.rounds), last.picker, last.winner, last.steve, reborn, after)
            fresh.clear()


def _decider(wins: Sequence[_Won], end: scoring.State) -> _Won | None:
    """The round that won the game, unless a correction or a leaving did."""
    last = wins[-1] if wins else None
    return last if last and last.state.ending == "points" and last.winner in end.winners else None


def _happenings(
    wins: Sequence[_Won], end: scoring.State, names: Sequence[str]
) -> Iterator[Happening]:
    for won in wins:
        points = [player.points for player in won.state.players]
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


def _judged(won: _Won) -> dealt_state.Round | None:
    return won.state.judged if isinstance(won.state, dealt_state.State) else None


def _seeds(won: _Won) -> Iterator[tuple[dealt_state.Planted, int | None]]:
    """Each seed as it lay when the Picker chose, with the author of its answer."""
    if round := _judged(won):
        yield from ((seed, round.answers[seed.answer].author) for seed in round.seeds)


def _quote(won: _Won, author: int | None, names: Sequence[str], note: str = "") -> Quote:
    round = _judged(won)
    assert round and isinstance(won.state, dealt_state.State)
    answer = next(answer for answer in round.answers if answer.author == author)
    name = None if author is None else names[author]
    note = note or words.picked(names[won.picker])
    return Quote(won.round, won.state.sentence(round, answer), name, note)


def _steves_best(wins: Sequence[_Won], names: Sequence[str]) -> Quote | None:
    """One that won, or else one that drew a seed: most "pick this", most seeds, then the latest."""

    def merit(won: _Won) -> tuple[bool, int, int]:
        kinds = [seed.kind for seed, author in _seeds(won) if author is None]
        return won.steve, kinds.count("pick"), len(kinds)

    best = max(reversed(wins), key=merit, default=None)
    if best is None or not any(merit(best)):
        return None
    return _quote(best, None, names, "" if best.steve else words.seeded(merit(best)[2]))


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
        points = [player.points for player in won.state.players]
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
