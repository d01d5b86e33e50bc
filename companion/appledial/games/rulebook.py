"""The four sets of rules, and functions that choose the right set for a header or a state.

Each game has two: one for the pieces of a real box, and one in which the table holds the pieces.
"""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct

from appledial.errors import Refused
from appledial.games.dearie import bots, real_dials
from appledial.games.dearie import rules as dearie
from appledial.games.decoding import decode
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state, real_cards, scoring
from appledial.games.seats import FORMAT
from appledial_languages import msg, verbatim

Header = dearie.Header | real_dials.Header | scoring.Header
State = dearie.State | real_dials.State | real_cards.State | dealt_state.State
Move = dearie.Move | real_dials.Move | real_cards.Move | dealt_moves.Move


class Rules(Struct, frozen=True, kw_only=True, eq=False):
    """One way to play one game."""

    game: str
    cards: str = ""
    """The header's `cards`, which tells apart the ways to play Rotten Apples."""
    dials: str = ""
    """The header's `dials`, which only Apple Dearie with real dials has."""
    fewest: int
    """The fewest players that can start a game."""
    dealt: bool = False
    """Whether the table deals the cards."""
    by_birthday: bool = False
    """Whether birthdays choose who goes first."""
    has_box: bool = False
    """Whether the game is played with the table's own box of dials."""
    unused_house_rules: tuple[str, ...]
    """The fields of `House` that are for other ways to play, and are not offered with this one."""
    header: type[Header]
    move: Any
    """The union of the game's move types."""
    start: Callable[[Any], State]
    apply: Callable[[Any, Any], State]
    undoable: Callable[[Any], bool]
    """Whether a move can be taken back, which it can only if it showed nobody anything new."""
    dealer_move: Callable[[Any, Random], Move | None] = lambda state, rng: None
    """Draws the deal, shuffle or roll that is due before any player moves, if one is due."""
    undone_with_previous_move: tuple[type, ...] = ()
    """The dealer's moves that an undo takes back together with the move before them."""
    bot_move: Callable[[Any, Random, Random, bots.Skill], Move] | None = None
    """Chooses a bot's move. Takes the state, a `Random` to choose with, the die and the skill."""

    @property
    def way(self) -> str:
        """Tells these rules from the others for the same game."""
        return self.cards or self.dials

    @property
    def key(self) -> str:
        """The name of these rules in the stored preferences."""
        return f"{self.game} {self.way}".strip()


DEARIE = Rules(
    game=dearie.GAME,
    fewest=dearie.FEWEST,
    has_box=True,
    unused_house_rules=("dial_rolls",),
    header=dearie.Header,
    move=dearie.Move,
    start=dearie.start,
    apply=dearie.apply,
    undoable=dearie.undoable,
    bot_move=bots.take_turn,
)
REAL_DIALS = Rules(
    game=dearie.GAME,
    dials=real_dials.DIALS,
    fewest=dearie.FEWEST,
    unused_house_rules=("hidden_colours",),
    header=real_dials.Header,
    move=real_dials.Move,
    start=real_dials.start,
    apply=real_dials.apply,
    undoable=real_dials.undoable,
)
REAL_CARDS = Rules(
    game=scoring.GAME,
    cards=real_cards.CARDS,
    fewest=scoring.FEWEST,
    by_birthday=True,
    unused_house_rules=("blank_apples", "dial_rolls", "answer_seconds"),
    header=real_cards.Header,
    move=real_cards.Move,
    start=real_cards.start,
    apply=real_cards.apply,
    undoable=real_cards.undoable,
    dealer_move=real_cards.dealer_move,
    undone_with_previous_move=(real_cards.Steve,),
)
DEALT_CARDS = Rules(
    game=scoring.GAME,
    cards=dealt_cards.CARDS,
    fewest=scoring.FEWEST,
    dealt=True,
    by_birthday=True,
    unused_house_rules=("steve_on_top", "dial_rolls"),
    header=dealt_moves.Header,
    move=dealt_moves.Move,
    start=dealt_cards.start,
    apply=dealt_cards.apply,
    undoable=dealt_cards.undoable,
    dealer_move=dealt_cards.dealer_move,
)
ALL = (DEARIE, REAL_DIALS, REAL_CARDS, DEALT_CARDS)
GAMES = (dearie.GAME, scoring.GAME)
_BY_HEADER_TYPE = {rules.header: rules for rules in ALL}


def rules_of(header: Header) -> Rules:
    return _BY_HEADER_TYPE[type(header)]


def find(game: str, dealt: bool = False, real_dials: bool = False) -> Rules:
    """The rules of the game with this name. The other game's flag is ignored."""
    if game == dearie.GAME:
        return REAL_DIALS if real_dials else DEARIE
    return DEALT_CARDS if dealt else REAL_CARDS


def start(header: Header) -> State:
    return rules_of(header).start(header)


def apply(state: State, move: Move) -> State:
    rules = rules_of(state.header)
    if not isinstance(move, rules.move):
        raise Refused(msg("That move belongs to another game."))
    return rules.apply(state, move)


def dealer_move(state: State, rng: Random) -> Move | None:
    return rules_of(state.header).dealer_move(state, rng)


class _RulesKeys(Struct):
    """The keys of a header that say which rules can read the rest of it."""

    format: int
    game: str = ""
    cards: str | None = None
    dials: str | None = None


def decode_header(text: str | bytes) -> Header:
    rules = _rules_named_by(decode(_RulesKeys, text))
    header: Header = decode(rules.header, text)
    return header


def _rules_named_by(keys: _RulesKeys) -> Rules:
    if keys.format != FORMAT:
        raise Refused(
            verbatim(f"This is format {keys.format}; this appledial reads format {FORMAT}.")
        )
    if keys.game not in GAMES:
        raise Refused(verbatim(f'"game" must be {" or ".join(GAMES)}.'))
    if keys.game == dearie.GAME and keys.dials not in (None, REAL_DIALS.dials):
        raise Refused(
            verbatim(f'"dials" must be {REAL_DIALS.dials}, for real dials, or be left out.')
        )
    if keys.game == scoring.GAME and keys.cards not in (REAL_CARDS.cards, DEALT_CARDS.cards):
        raise Refused(verbatim(f'"cards" must be {REAL_CARDS.cards} or {DEALT_CARDS.cards}.'))
    return find(keys.game, keys.cards == DEALT_CARDS.cards, keys.dials == REAL_DIALS.dials)


def decode_move(header: Header, text: str | bytes) -> Move:
    move: Move = decode(rules_of(header).move, text)
    return move
