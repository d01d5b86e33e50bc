"""Choosing the few moments and awards that are worth telling, from all that a game had."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from appledial.wording.story import MOMENTS, PRIZES, Award, Emblem, Moment

MOST_MOMENTS = 4
MOST_AWARDS = 4
_MOST_SHARING = 2
_MOST_EACH = 2


class Happening(Struct, frozen=True):
    kind: str
    """A key of `MOMENTS`. Kinds that begin with the same word are alike."""
    weight: float
    round: int
    seat: int
    """Whom it is about."""
    emblem: Emblem
    facts: Mapping[str, object]


def best_moments(happenings: Sequence[Happening]) -> tuple[Moment, ...]:
    """The weightiest, where each that is taken makes those like it weigh less."""
    left = list(happenings)
    taken: list[Happening] = []

    def weight(one: Happening) -> float:
        alike = sum(one.kind.split("-")[0] == other.kind.split("-")[0] for other in taken)
        near = sum((one.seat == other.seat) + (one.round == other.round) for other in taken)
        return one.weight * 0.3**alike * 0.8**near

    while left and len(taken) < MOST_MOMENTS:
        taken.append(max(left, key=weight))
        left.remove(taken[-1])
    taken.sort(key=happenings.index)
    # The wording must be the same each time that the game is told, so the game itself varies it.
    said = Counter({one.kind: one.round + one.seat for one in taken})
    moments = []
    for one in taken:
        telling = MOMENTS[one.kind]
        said[one.kind] += 1
        text = telling.texts[said[one.kind] % len(telling.texts)].format_map(one.facts)
        brief = telling.brief.format_map(one.facts)
        moments.append(Moment(one.round, one.emblem, telling.title, text, brief))
    return tuple(moments)


def awards(counts: Mapping[str, Counter[int]], names: Sequence[str]) -> tuple[Award, ...]:
    """From each prize's count for each seat, with the prizes in order of interest.

    A prize goes to whoever has the most or to nobody. Those with no award yet come first.
    """
    earned = []
    for prize, count in counts.items():
        most = max(count.values(), default=0)
        holders = sorted(seat for seat in count if count[seat] == most)
        if most > 0 and len(holders) <= min(_MOST_SHARING, len(names) // 2):
            earned.append(PRIZES[prize].award(tuple(names[seat] for seat in holders), most))
    given: list[Award] = []
    held: Counter[str] = Counter()
    for allowed in range(_MOST_EACH):
        for award in earned:
            if award not in given and all(held[name] <= allowed for name in award.holders):
                given.append(award)
                held.update(award.holders)
    return tuple(given[:MOST_AWARDS])
