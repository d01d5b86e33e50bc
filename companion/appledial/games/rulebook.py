"""The three sets of rules behind one door: Apple Dearie, real cards and phones."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from appledial.errors import Refused
from appledial.games.dearie import rules as dearie
from appledial.games.decoding import complaint
from appledial.games.rotten import dealt_cards, dealt_moves, real_cards, scoring
from appledial.games.seats import FORMAT

Header = dearie.Header | scoring.Header
State = dearie.State | real_cards.State | dealt_cards.State
Move = dearie.Move | real_cards.Move | dealt_moves.Move

TITLES = {dearie.GAME: "Apple Dearie", scoring.GAME: "Rotten Apples"}


class _Rules(Struct, frozen=True):
    header: type[Header]
    move: Any
    start: Callable[[Any], State]
    apply: Callable[[Any, Any], State]
    undoable: Callable[[Any], bool]


_RULES = {
    (dearie.GAME, None): _Rules(
        dearie.Header, dearie.Move, dearie.start, dearie.apply, dearie.undoable
    ),
    (scoring.GAME, real_cards.CARDS): _Rules(
        scoring.Header, real_cards.Move, real_cards.start, real_cards.apply, real_cards.undoable
    ),
    (scoring.GAME, dealt_cards.CARDS): _Rules(
        dealt_moves.Header,
        dealt_moves.Move,
        dealt_cards.start,
        dealt_cards.apply,
        dealt_cards.undoable,
    ),
}


def _rules(header: Header) -> _Rules:
    return _RULES[header.game, header.cards if isinstance(header, scoring.Header) else None]


def start(header: Header) -> State:
    return _rules(header).start(header)


def apply(state: State, move: Move) -> State:
    rules = _rules(state.header)
    if not isinstance(move, rules.move):
        raise Refused("That move belongs to another game.")
    return rules.apply(state, move)


def undoable(header: Header, move: Move) -> bool:
    """Whether a move taught nobody anything, so that it can be taken back."""
    return _rules(header).undoable(move)


def dealer_move(state: State, rng: Random) -> Move | None:
    """The chance that must be drawn before any player moves, if there is some."""
    if isinstance(state, real_cards.State) and state.phase == "steve":
        return real_cards.Steve(tuple(rng.randint(1, 6) for _ in range(state.blanks)))
    if not isinstance(state, dealt_cards.State) or (owed := dealt_cards.debt(state)) is None:
        return None
    if owed.move is dealt_moves.Shuffle:
        return dealt_moves.Shuffle(tuple(rng.sample(range(owed.count), owed.count)))
    if owed.move is dealt_moves.TurnUp:
        return dealt_moves.TurnUp(state.browns.sample(owed.count, rng))
    cards = state.greens.sample(owed.count, rng)
    if owed.seat is None:
        return dealt_moves.DrawSteve(cards)
    return dealt_moves.Deal(state.players[owed.seat].name, cards)


class _Label(Struct):
    format: int
    game: str = ""
    cards: str | None = None


def decode_header(text: str | bytes) -> Header:
    label = _decode(_Label, text)
    if label.format != FORMAT:
        raise Refused(f"This is format {label.format}; this appledial reads format {FORMAT}.")
    if label.game not in TITLES:
        raise Refused(f'"game" must be {" or ".join(TITLES)}.')
    rules = _RULES.get((label.game, label.cards if label.game == scoring.GAME else None))
    if rules is None:
        raise Refused(f'"cards" must be {real_cards.CARDS} or {dealt_cards.CARDS}.')
    header: Header = _decode(rules.header, text)
    return header


def decode_move(header: Header, text: str | bytes) -> Move:
    move: Move = _decode(_rules(header).move, text)
    return move


_decoder = cache(msgspec.json.Decoder)


def _decode(shape: Any, text: str | bytes) -> Any:
    try:
        return _decoder(shape).decode(text)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise Refused(complaint(error)) from None
