"""Puts the undone moves back into a record, which leaves them out.

An undo is asked for with the game that the host was looking at. Just before the undo, the record
was therefore the start of the later record and one more move, which led to that game. Working back
from the last undo to the first gives every state that the table passed through, in order.

There can be several such histories, because a kill can hide whether an undo was made, and a game
can come to look as it did before. Those are kept that best fit what the host saw, and what else was
asked for, between one undo and the next.
"""

from collections import Counter
from typing import NamedTuple

from scripts.soak import Json, sights
from scripts.soak.evidence import BAD_UNDO, Fault, Request, miscounts
from scripts.soak.referee.game import MENDS, Game, Step, mend_deed

_MOST_KEPT = 256
"""Each undo with no reply can double the histories that fit."""


class Turn(NamedTuple):
    game: Game
    undone: Game | None = None
    """The game that an undo took back, if an undo led here and not `game.move`."""


class History(NamedTuple):
    turns: list[Turn]
    faults: list[Fault]


Clue = Request | Json
"""A request, or the facts of a game that the host was shown."""


class _Rewound(NamedTuple):
    """A history that has been worked out from its end back to some undo."""

    record: list[Game]
    """As it stood just before that undo."""
    later: list[Turn]
    """From that undo on."""
    clues: list[Clue]
    """Those that came before that undo and have been passed on the way back."""
    misfits: int
    faults: list[Fault]


def histories(record: list[Game], clues: list[Clue]) -> list[History]:
    """The histories that best fit the clues, which are given in the order that they came."""
    found = [_Rewound(record, [], [], 0, [])]
    for at, clue in reversed(list(enumerate(clues))):
        if isinstance(clue, Request) and clue.move["move"] == "undo" and clue.outcome != "refused":
            found = _best([each for after in found for each in _before(after, clue, clues[:at])])
        else:
            found = [each._replace(clues=[clue, *each.clues]) for each in found]
    whole = [each._replace(misfits=_misfits([], each.record, each.clues)) for each in found]
    return [History([*map(Turn, each.record), *each.later], each.faults) for each in _best(whole)]


def _best(found: list[_Rewound]) -> list[_Rewound]:
    fewest = min(each.misfits for each in found)
    return [each for each in found if each.misfits == fewest][:_MOST_KEPT]


def mends_asked(clues: list[Clue]) -> tuple[Counter[Step], Counter[Step]]:
    """The mending moves that may have been made, and those that a reply said were."""
    asked = Counter(mend_deed(each.move) for each in _mends(clues))
    done = Counter(mend_deed(each.move) for each in _mends(clues) if each.outcome == "done")
    return asked, done


def _mends(clues: list[Clue]) -> list[Request]:
    requests = [clue for clue in clues if isinstance(clue, Request)]
    return [each for each in requests if each.move["move"] in MENDS and each.outcome != "refused"]


def _before(after: _Rewound, undo: Request, earlier: list[Clue]) -> list[_Rewound]:
    """Each way that things can have stood before this undo."""
    facts = sights.facts(undo.move["game"])
    mends = {mend_deed(each.move): each.move for each in _mends(earlier)}
    ways = []
    if undo.outcome == "unknown" and facts in _shown(after.record):
        ways.append(after)
    for at, game in enumerate(after.record):
        if abs(game.round - facts["round"]) > 1:
            continue
        for undone in game.undoable(list(mends.values()), facts):
            if facts in _shown([undone]):
                since = after.record[at + 1 :]
                later = [Turn(game, undone), *map(Turn, since), *after.later]
                misfits = after.misfits + _misfits([undone, game], since, after.clues)
                record = [*after.record[: at + 1], undone]
                ways.append(_Rewound(record, later, [], misfits, after.faults))
    if not ways:
        fault = (BAD_UNDO, f"no move that can be undone leads from the record to {facts}")
        ways.append(after._replace(misfits=after.misfits + 1, faults=[fault, *after.faults]))
    return ways


def _shown(games: list[Game]) -> list[Json]:
    return [moment.facts for game in games for moment in game.moments()]


def _misfits(at_first: list[Game], by_moves: list[Game], clues: list[Clue]) -> int:
    """How many of the clues from between two undos disagree with the games between them."""
    shown = _shown(at_first + by_moves)
    unexplained = [clue for clue in clues if not isinstance(clue, Request) and clue not in shown]
    made = Counter(game.deed for game in by_moves if game.move.get("move") in MENDS)
    asked, done = mends_asked(clues)
    # A swap of cards can also be asked for on the dial, which leaves no clue.
    asked += Counter(game.deed for game in by_moves if "drawn" in game.move)
    return len(unexplained) + len(miscounts(made, asked, done))
