"""The rules a second time, sharing no code with the product: a record in, its moments out.

It knows the printed rules with house targets, and nothing of undo, mending, seeds or Eden.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from scripts.soak import Json

Cards = tuple[str, ...]
Step = tuple[Any, ...]

POINTS = {"green": 1, "yellow": 2, "red": 3, "purple": 5}
DECK = "\n".join(
    [
        "[prompts]",
        *(f"Brown{n} has ___{' and ___' * (n % 3 == 0)}." for n in range(30)),
        "[answers]",
        *(f"green{n}" for n in range(80)),
    ]
)
"""Cards that can be found wherever they turn up."""


def cards_in(value: object) -> Cards:
    return tuple(re.findall(r"(?:brown|green)\d+", str(value).lower()))


@dataclass(frozen=True)
class Moment:
    round: int
    facts: Json
    """What the table page should say."""
    asks: Step = ()
    """The step that is due: its kind, whose it is, and what it shows."""
    deed: Step = ()
    """The move that the record has next: its kind, whose it was, and what was chosen."""
    public: frozenset[str] = frozenset()
    hands: dict[str, set[str]] = field(default_factory=dict)
    authors: tuple[str | None, ...] = ()
    opened: frozenset[Step] = frozenset()
    """What the story may tell: a round with an offered face, or with cards and an author."""


def moments(header: Json, moves: list[Json]) -> list[Moment]:
    rules = {None: _dearie, "table": _real_cards, "phones": _phones}[header.get("cards")]
    moves = list(moves)
    found = list(rules(header, moves))
    assert not moves, f"the record goes on after the game's end: {moves[0]}"
    return found


def _take(moves: list[Json], *kinds: str) -> Json:
    assert moves and moves[0]["move"] in kinds, f"{kinds} was due, not {moves[:1]}"
    return moves.pop(0)


def _dearie(header: Json, moves: list[Json]) -> Iterator[Moment]:
    house, witch = header.get("house", {}), header["first"]
    scores = dict.fromkeys(header["players"], (0, 0))
    bite, round, opened = None, 0, set[Step]()

    def moment(
        phase: str,
        asks: Step = (),
        deed: Step = (),
        held: Iterable[str] = (),
        roll: int | None = None,
        offered: str | None = None,
    ) -> Moment:
        facts = {"phase": phase, "scores": dict(scores), "held": list(held), "roll": roll}
        facts |= {"offered": offered, "bite": bite}
        return Moment(round, facts, asks, deed, opened=frozenset(opened if phase == "over" else ()))

    def living() -> list[str]:
        return [name for name in scores if scores[name][1] < house.get("poison_limit", 3)]

    for round in range(1, len(header["apples"]) + 1):
        apple = header["apples"][_take(moves, "pick")["apple"]]
        faces: list[Any] = [POINTS.get(f, "skull") for f in apple["faces"]]
        at, held = apple["start"], []
        worth = set(faces) - {"skull"}
        pick = ("pick", witch, worth.pop() if len(worth) == 1 else None)
        yield moment("pick", ("pick", witch, None), pick)
        bite, choice = None, "pass"
        while choice == "pass":
            held.append(witch)
            yield moment("roll", ("roll", witch, None), ("roll", witch, None), held)
            roll = _take(moves, "roll")["value"]
            steps = max(0, roll - max(0, len(held) - 2))
            way = {"cw": 1, "ccw": -1}[_take(moves, "spin")["direction"]] if steps else 0
            spin = ("spin", witch, way) if steps else ()
            yield moment("spin", ("spin", witch, (roll, steps)), spin, held, roll)
            path = [(at + way * step) % len(faces) for step in range(1, steps + 1)] or [at]
            at, seen = path[-1], tuple(faces[place] for place in path)
            yield moment("spin", ("reel", witch, (way, seen)), (), held, roll)
            asked = _take(moves, "offer")["to"]
            assert asked in living() and asked not in held, f"{asked} could not be asked"
            yield moment("offer", ("offer", witch, None), ("offer", witch, asked), held, roll)
            choice = _take(moves, "eat", "pass")["move"]
            opened.add((round, apple["faces"][at]))
            deed = ("decide", asked, choice)
            yield moment("decide", ("decide", asked, None), deed, held, roll, asked)
            witch = asked
        face, (points, poison) = faces[at], scores[witch]
        scores[witch] = (points, poison + 1) if face == "skull" else (points + face, poison)
        bite, won = (witch, face), scores[witch][0] >= house.get("points_to_win", 11)
        over = won or len(living()) == 1 or round == len(header["apples"])
        yield moment("over" if over else "reveal", ("reveal", "", face))
        if over:
            return
        witch = witch if witch in living() else held[-1]


def _real_cards(header: Json, moves: list[Json]) -> Iterator[Moment]:
    picker, scores = header["first"], dict.fromkeys(header["players"], (0, 0))
    round = 0

    def moment(phase: str, asks: Step = (), deed: Step = (), roll: Iterable[int] = ()) -> Moment:
        facts = {"phase": phase, "scores": dict(scores), "roll": tuple(roll)}
        return Moment(round, facts | {"picker": picker if asks else None}, asks, deed)

    while scores[picker][0] < header.get("house", {}).get("brown_cards_to_win", 3):
        round += 1
        blanks = _take(moves, "prompt")["blanks"]
        yield moment("prompt", ("blanks", picker, None), ("blanks", picker, blanks))
        rolls = tuple(_take(moves, "steve")["rolls"])
        winner = _take(moves, "award", "award-steve").get("to")
        yield moment("award", ("award", picker, rolls), ("award", picker, winner), rolls)
        picker = winner or picker
        scores[picker] = (scores[picker][0] + 1, 0)
    yield moment("over")


def _phones(header: Json, moves: list[Json]) -> Iterator[Moment]:
    picker, scores = header["first"], dict.fromkeys(header["players"], (0, 0))
    greens = [cards_in(card)[0] for card in header["deck"]["answers"]]
    browns = [cards_in(card)[0] for card in header["deck"]["prompts"]]
    hands = {name: set[str]() for name in scores}
    top: list[str] = []
    judged: tuple[tuple[Cards, str | None, bool], ...] = ()
    round, opened = 0, set[Step]()

    def moment(
        phase: str,
        asks: Step = (),
        deed: Step = (),
        brown: Cards = (),
        handed_in: Iterable[str] = (),
        read: Sequence[tuple[str | None, Cards]] = (),
    ) -> Moment:
        facts: Json = {"phase": phase, "scores": dict(scores), "roll": (), "brown": brown}
        facts |= {"picker": None if phase == "over" else picker, "judged": judged}
        facts |= {"handed_in": sorted(handed_in), "read": [brown + cards for _, cards in read]}
        facts["face_up"] = tuple(top) if phase == "choose" else ()
        public = frozenset(cards_in(facts))
        held = {name: set(hand) for name, hand in hands.items()}
        return Moment(round, facts, asks, deed, public, held, tuple(who for who, _ in read))

    while scores[picker][0] < header.get("house", {}).get("brown_cards_to_win", 3):
        round += 1
        while (move := _take(moves, "deal", "turn-up"))["move"] == "deal":
            hands[move["player"]] |= {greens[card] for card in move["cards"]}
        top += [browns[card] for card in move["cards"]]
        brown = (browns[_take(moves, "play-brown")["card"]],)
        yield moment("choose", ("brown", picker, tuple(top)), ("brown", picker, brown))
        top.remove(*brown)
        judged, given = (), dict[str, Cards]()
        steve = tuple(greens[card] for card in _take(moves, "draw-steve")["cards"])
        while (move := _take(moves, "hand-in", "shuffle"))["move"] == "hand-in":
            cards = tuple(greens[card] for card in move["cards"])
            yield moment("answer", (), ("hand-in", move["player"], cards), brown, given)
            given[move["player"]] = cards
        pile = [*((name, given[name]) for name in scores if name != picker), (None, steve)]
        pile = [pile[place] for place in move["order"]]
        for name, cards in given.items():
            hands[name] -= set(cards)
        for count in range(len(pile)):
            _take(moves, "read")
            step = ("read", picker, brown + pile[count - 1][1] if count else ())
            yield moment("read", step, step, brown, (), pile[:count])
        place = _take(moves, "favour")["answer"]
        yield moment("judge", ("favour", picker, None), ("favour", picker, place), brown, (), pile)
        judged = tuple((brown + cards, who, at == place) for at, (who, cards) in enumerate(pile))
        opened |= {(round, cards, who) for cards, who, _ in judged}
        picker = pile[place][0] or picker
        scores[picker] = (scores[picker][0] + 1, 0)
    yield replace(moment("over"), opened=frozenset(opened))
