"""The list of games, and the way to whichever one's rules a header or a state belongs to."""

from collections.abc import Callable
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games.dearie import bots
from appledial.games.dearie import rules as dearie
from appledial.games.decoding import decode
from appledial.games.rotten import dealt_cards, dealt_moves, dealt_state, real_cards, scoring
from appledial.games.seats import FORMAT

Header = dearie.Header | scoring.Header
State = dearie.State | real_cards.State | dealt_state.State
Move = dearie.Move | real_cards.Move | dealt_moves.Move


class Rules(Struct, frozen=True, kw_only=True, eq=False):
    """One way to play one game."""

    game: str
    cards: str = ""
    """Tells apart the ways to play a game that has several, as its header does."""
    fewest: int
    dealt: bool = False
    """The table deals the cards."""
    by_birthday: bool = False
    """Birthdays choose who goes first."""
    has_box: bool = False
    header: type[Header]
    move: Any
    start: Callable[[Any], State]
    apply: Callable[[Any, Any], State]
    undoable: Callable[[Any], bool]
    """Whether a move taught nobody anything, so that it can be taken back."""
    dealer_move: Callable[[Any, Random], Move | None] = lambda state, rng: None
    """The chance that must be drawn before any player moves, if there is some."""
    undone_with_cause: tuple[type, ...] = ()
    """The dealer's moves that an undo takes back together with the move that brought them."""
    bot_move: Callable[[Any, Random, Random], Move] | None = None

    @property
    def key(self) -> str:
        """Its name in the stored preferences."""
        return f"{self.game} {self.cards}".strip()


DEARIE = Rules(
    game=dearie.GAME,
    fewest=dearie.FEWEST,
    has_box=True,
    header=dearie.Header,
    move=dearie.Move,
    start=dearie.start,
    apply=dearie.apply,
    undoable=dearie.undoable,
    bot_move=bots.take_turn,
)
REAL_CARDS = Rules(
    game=scoring.GAME,
    cards=real_cards.CARDS,
    fewest=scoring.FEWEST,
    by_birthday=True,
    header=real_cards.Header,
    move=real_cards.Move,
    start=real_cards.start,
    apply=real_cards.apply,
    undoable=real_cards.undoable,
    dealer_move=real_cards.dealer_move,
    undone_with_cause=(real_cards.Steve,),
)
DEALT_CARDS = replace(
    REAL_CARDS,
    cards=dealt_cards.CARDS,
    dealt=True,
    header=dealt_moves.Header,
    move=dealt_moves.Move,
    start=dealt_cards.start,
    apply=dealt_cards.apply,
    undoable=dealt_cards.undoable,
    dealer_move=dealt_cards.dealer_move,
    undone_with_cause=(),
)
ALL = (DEARIE, REAL_CARDS, DEALT_CARDS)
GAMES = tuple(dict.fromkeys(rules.game for rules in ALL))
_BY_HEADER = {rules.header: rules for rules in ALL}


def rules_of(header: Header) -> Rules:
    return _BY_HEADER[type(header)]


def find(game: str, dealt: bool = False) -> Rules:
    """A game with one way to be played ignores `dealt`."""
    ways = [rules for rules in ALL if rules.game == game]
    return next((rules for rules in ways if rules.dealt == dealt), ways[0])


def start(header: Header) -> State:
    return rules_of(header).start(header)


def apply(state: State, move: Move) -> State:
    rules = rules_of(state.header)
    if not isinstance(move, rules.move):
        raise Refused("That move belongs to another game.")
    return rules.apply(state, move)


def dealer_move(state: State, rng: Random) -> Move | None:
    return rules_of(state.header).dealer_move(state, rng)


class _Label(Struct):
    format: int
    game: str = ""
    cards: str | None = None


def decode_header(text: str | bytes) -> Header:
    label = decode(_Label, text)
    if label.format != FORMAT:
        raise Refused(f"This is format {label.format}; this appledial reads format {FORMAT}.")
    ways = {rules.cards: rules for rules in ALL if rules.game == label.game}
    if not ways:
        raise Refused(f'"game" must be {" or ".join(GAMES)}.')
    if (rules := ways.get(label.cards or "", ways.get(""))) is None:
        raise Refused(f'"cards" must be {" or ".join(ways)}.')
    header: Header = decode(rules.header, text)
    return header


def decode_move(header: Header, text: str | bytes) -> Move:
    move: Move = decode(rules_of(header).move, text)
    return move
