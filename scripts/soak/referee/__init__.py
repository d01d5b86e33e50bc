"""The rules a second time, sharing no code with the product.

The referee knows the printed rules with house targets, the Garden of Eden, corrections, joining and
leaving. It does not know seeds, skips, renames, the host's void or the other house rules. A move
that breaks the rules raises `AssertionError`.
"""

from collections.abc import Callable

from scripts.soak import Json
from scripts.soak.referee.dealt_cards import DealtCards
from scripts.soak.referee.dearie import Dearie
from scripts.soak.referee.game import Game
from scripts.soak.referee.real_cards import RealCards
from scripts.soak.referee.real_dials import RealDials

_RULES: dict[str | None, Callable[[Json], Game]] = {
    None: Dearie,
    "table": RealCards,
    "phones": DealtCards,
}
_DEALERS_MOVES = ("steve", "deal", "turn-up", "draw-steve", "shuffle")


def replay(record: list[Json]) -> list[Game]:
    """The game at its start, and after each move of a player's with the dealer's that follow."""
    header, *moves = record
    rules = RealDials if "dials" in header else _RULES[header.get("cards")]
    games = [rules(header)]
    for move in moves:
        if move["move"] in _DEALERS_MOVES:
            games[-1].deal(move)
        else:
            games.append(games[-1].after(move))
    assert games[-1].over, "the record stops before the game's end"
    return games
