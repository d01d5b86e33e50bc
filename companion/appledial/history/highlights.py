"""Choosing the few moments and awards that a game's story tells, from all the candidates."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from appledial.wording.awards import AWARDS
from appledial.wording.moments import MOMENTS, Facts
from appledial.wording.story import Award, Emblem, Moment

MAX_MOMENTS = 4
MAX_AWARDS = 4
_MAX_HOLDERS_OF_AN_AWARD = 2
_MAX_AWARDS_EACH = 2

# For variety, a candidate's weight is multiplied by these for each chosen moment that is like it.
_DISCOUNT_FOR_SAME_FAMILY = 0.3
_DISCOUNT_FOR_SAME_SEAT_OR_ROUND = 0.8


class Candidate(Struct, frozen=True):
    """Something that happened in a game, which its story may tell as a moment."""

    kind: str
    """A key of `MOMENTS`."""
    weight: float
    """How much it is worth telling, compared with the game's other candidates."""
    round: int
    seat: int
    """The player that it is about."""
    emblem: Emblem
    facts: Facts

    @property
    def family(self) -> str:
        """The first word of `kind`. Kinds that share one are alike: "passed", "passed-the-win"."""
        return self.kind.partition("-")[0]


def best_moments(candidates: Sequence[Candidate]) -> tuple[Moment, ...]:
    """The candidates that are most worth telling, put into words, in their original order."""
    remaining = list(candidates)
    chosen: list[Candidate] = []
    while remaining and len(chosen) < MAX_MOMENTS:
        best = max(remaining, key=lambda candidate: _discounted_weight(candidate, chosen))
        chosen.append(best)
        remaining.remove(best)
    chosen.sort(key=candidates.index)
    return _put_into_words(chosen)


def _discounted_weight(candidate: Candidate, chosen: Sequence[Candidate]) -> float:
    same_family = 0
    same_seat_or_round = 0
    for other in chosen:
        if other.family == candidate.family:
            same_family += 1
        if other.seat == candidate.seat:
            same_seat_or_round += 1
        if other.round == candidate.round:
            same_seat_or_round += 1
    weight = candidate.weight * _DISCOUNT_FOR_SAME_FAMILY**same_family
    return weight * _DISCOUNT_FOR_SAME_SEAT_OR_ROUND**same_seat_or_round


def _put_into_words(chosen: Sequence[Candidate]) -> tuple[Moment, ...]:
    # Each kind has several texts, which its moments use in turn. A game must read the same every
    # time that it is told, so the first text is not drawn at random. It follows from the round and
    # the seat of the kind's last moment.
    text_number = {candidate.kind: candidate.round + candidate.seat for candidate in chosen}
    moments = []
    for candidate in chosen:
        words = MOMENTS[candidate.kind](candidate.facts)
        text_number[candidate.kind] += 1
        text = words.texts[text_number[candidate.kind] % len(words.texts)]
        moment = Moment(
            round=candidate.round,
            emblem=candidate.emblem,
            title=words.title,
            text=text,
            short_text=words.short_text,
        )
        moments.append(moment)
    return tuple(moments)


def awards(counts: Mapping[str, Counter[int]], names: Sequence[str]) -> tuple[Award, ...]:
    """Choose a game's awards, and spread them among the players.

    `counts` has each seat's count for some keys of `AWARDS`, with the most interesting key first.
    """
    earned = _earned_awards(counts, names)
    given: list[Award] = []
    awards_held: Counter[str] = Counter()
    # The first pass gives awards only to those who have none, and the next to those who have one.
    for most_held in range(_MAX_AWARDS_EACH):
        for award in earned:
            if award not in given and all(awards_held[name] <= most_held for name in award.holders):
                given.append(award)
                awards_held.update(award.holders)
    return tuple(given[:MAX_AWARDS])


def _earned_awards(counts: Mapping[str, Counter[int]], names: Sequence[str]) -> list[Award]:
    """An award is earned by whoever has the highest count, or by nobody if too many tie."""
    half_the_players = len(names) // 2
    max_holders = min(_MAX_HOLDERS_OF_AN_AWARD, half_the_players)
    earned = []
    for key, count_by_seat in counts.items():
        highest = max(count_by_seat.values(), default=0)
        seats = sorted(seat for seat, count in count_by_seat.items() if count == highest)
        if highest > 0 and len(seats) <= max_holders:
            holders = tuple(names[seat] for seat in seats)
            words = AWARDS[key]
            earned.append(Award(words.emblem, words.title, holders, words.why(highest), key))
    return earned
