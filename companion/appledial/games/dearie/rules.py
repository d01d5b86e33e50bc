"""Apple Dearie.

What always holds:

- Each apple is in one place: the middle, the round in play, or a finished round.
- Until the game ends whoever must move is alive, and a witch has someone left to ask.
- Nobody who has seen a face this round is given a choice about eating it.
- Only a bite, a correction or a void changes a score.
"""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie.box import MAX_DIALS, POINTS, Apple, Face, Kind, kind_of
from appledial.games.interface import GameState, ScoreName, Showing
from appledial.games.seats import Mending, Player, Players, Stop, Void

GAME = "apple-dearie"
FEWEST = 3

Phase = Literal["pick", "roll", "spin", "offer", "decide", "over"]
Way = Literal["cw", "ccw"]


class Header(seats.Opening, frozen=True, kw_only=True):
    first: str
    apples: tuple[Apple, ...]
    bots: tuple[str, ...] = ()

    def renamed(self, rename: Callable[[str], str]) -> "Header":
        players, bots = tuple(map(rename, self.players)), tuple(map(rename, self.bots))
        return replace(self, players=players, first=rename(self.first), bots=bots)


class Pick(seats.Move, frozen=True, tag="pick"):
    apple: int


class Roll(seats.Move, frozen=True, tag="roll"):
    value: int


class Spin(seats.Move, frozen=True, tag="spin"):
    direction: Way


class Offer(seats.Move, frozen=True, tag="offer"):
    to: str


class Pass(seats.Move, frozen=True, tag="pass"):
    pass


class Eat(seats.Move, frozen=True, tag="eat"):
    pass


Move = Pick | Roll | Spin | Offer | Pass | Eat | Mending


class Turn(Struct, frozen=True):
    """One witch's time with the apple."""

    witch: int
    roll: int | None = None
    reduction: int = 0
    offered: int | None = None
    direction: Way | None = None
    """Secret."""
    seen: tuple[Face, ...] = ()
    """Secret: the faces that passed the window, ending with the one that stands."""

    @property
    def steps(self) -> int:
        return max(0, (self.roll or 0) - self.reduction)


class Round(Struct, frozen=True):
    apple: int
    kind: Kind
    position: int
    """Secret."""
    askable: frozenset[int]
    """Who has been alive all round. A late arrival watches."""
    turns: tuple[Turn, ...]
    eaten: Face | None = None
    forced: bool = False
    void: bool = False

    @property
    def turn(self) -> Turn:
        return self.turns[-1]

    @property
    def holders(self) -> tuple[int, ...]:
        return tuple(turn.witch for turn in self.turns)


class State(GameState, frozen=True, kw_only=True):
    ROLE = "witch"

    header: Header
    witch: int
    middle: tuple[int, ...]
    round: Round | None = None
    rounds: tuple[Round, ...] = ()

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if self.round is None:
            return "pick"
        turn = self.round.turn
        if turn.roll is None:
            return "roll"
        if not turn.seen:
            return "spin"
        return "offer" if turn.offered is None else "decide"

    @property
    def mover(self) -> int:
        """Who must act next: the witch, or the player she has asked."""
        offered = self.round.turn.offered if self.round else None
        return self.witch if offered is None else offered

    @property
    def last_bite(self) -> Round | None:
        """The round just finished, until the next apple is picked, unless it is void."""
        last = self.rounds[-1] if self.rounds and self.round is None else None
        return None if last is None or last.void else last

    @property
    def leader(self) -> int:
        return self.witch

    @property
    def in_round(self) -> bool:
        return self.round is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        return () if self.ending else (self.mover,)

    @property
    def to_be_seen(self) -> Showing:
        return "reel" if self.phase == "offer" else "bite" if self.last_bite else None

    @property
    def targets(self) -> dict[ScoreName, int]:
        return {"points": self.header.house.points_to_win, "poison": self.header.house.poison_limit}

    @property
    def first_in_rematch(self) -> str | None:
        """The first witch is whoever ate an apple most recently, and now we know who that is."""
        eaters = (round.turn.offered for round in reversed(self.rounds) if not round.void)
        return next((self.players[seat].name for seat in eaters if seat is not None), None)

    def is_out(self, player: Player) -> bool:
        return player.poison >= self.header.house.poison_limit

    def watching(self, seat: int) -> bool:
        return self.round is not None and seat in self.living and seat not in self.round.askable

    def scores(self, player: Player) -> dict[str, int]:
        return {"points": player.points, "poison": player.poison, "alive": self.alive(player)}


def start(header: Header) -> State:
    players = seats.seated(header.players, FEWEST, header.bots)
    if not 1 <= len(header.apples) <= MAX_DIALS:
        raise Refused(f"A game has 1 to {MAX_DIALS} apples.")
    for number, apple in enumerate(header.apples):
        if not 0 <= apple.start < len(apple.faces):
            raise Refused(f"Apple {number} must start on one of its faces, counting from 0.")
    witch = seats.seat_of(players, header.first)
    return State(
        header=header, players=players, witch=witch, middle=tuple(range(len(header.apples)))
    )


def apply(state: State, move: Move) -> State:
    seats.check_open(state.ending, move)
    if isinstance(move, Stop):
        return replace(state, ending="stopped")
    if isinstance(move, Void):
        return _settle(_cancel_round(state) if state.round else _take_back_bite(state))
    if isinstance(move, seats.SeatMove):
        if isinstance(move, seats.Correct) and move.eden_used is not None:
            raise Refused("Apple Dearie has no Garden of Eden.")
        state = replace(state, players=seats.reseat(state.players, move))
        return state if state.ending == "stopped" else _settle(state)
    _check_order(state, move)
    if isinstance(move, Pick):
        return _pick(state, move.apple)
    assert state.round is not None
    match move:
        case Roll():
            return _roll(state, state.round, move.value)
        case Spin():
            return _spin(state, state.round, move.direction)
        case Offer():
            return _offer(state, state.round, move.to)
        case Pass():
            return _pass(state, state.round)
        case Eat():
            return _eat(state, state.round)


def undoable(move: Move) -> bool:
    return not isinstance(move, Roll | Spin | Eat)


def roll(dice: Random) -> Roll:
    return Roll(dice.randint(1, 6))


def kinds_left(state: State) -> list[tuple[Kind, list[int]]]:
    """The apples in the middle, grouped and ordered by what is public about them."""
    groups = defaultdict(list)
    for apple in state.middle:
        groups[_kind(state, apple)].append(apple)
    return sorted(groups.items(), key=lambda g: (g[0].points or 9, g[0].skulls, g[0].faces))


def reduction(round: Round) -> int:
    """Each pass after the first takes one off the roll."""
    passes = len(round.turns) - 1
    return max(0, passes - 1)


def candidates(state: State) -> tuple[int, ...]:
    """Who can be offered the apple."""
    return _candidates(state, state.round, state.round.holders) if state.round else ()


def still_to_ask(state: State) -> tuple[int, ...]:
    """Who can be offered the apple next: by the witch or, if they pass, by the one she asked."""
    if state.round is None or state.phase != "decide":
        return candidates(state)
    return _candidates(state, state.round, (*state.round.holders, state.mover))


def must_eat(state: State) -> bool:
    """Whether the player who has been asked is the last who can be."""
    return state.phase == "decide" and not still_to_ask(state)


def _candidates(state: State, round: Round, holders: tuple[int, ...]) -> tuple[int, ...]:
    if state.header.house.offer_back and len(holders) == 2 and round.askable == set(holders):
        return holders[:1]
    return tuple(sorted(round.askable - set(holders)))


def _kind(state: State, apple: int) -> Kind:
    # In most boxes the skull odds give the colour away, so they are hidden with it.
    hidden = state.header.house.hidden_colours
    return Kind() if hidden else kind_of(state.header.apples[apple].faces)


_ORDER: dict[Phase, tuple[tuple[type, ...], str]] = {
    "pick": ((Pick,), "pick an apple"),
    "roll": ((Roll,), "roll the die"),
    "spin": ((Spin,), "spin the dial"),
    "offer": ((Offer,), "offer the apple"),
    "decide": ((Pass, Eat), "eat or pass"),
}


def _check_order(state: State, move: Move) -> None:
    allowed, duty = _ORDER[state.phase]
    if isinstance(move, allowed):
        return
    reason = f"{state.players[state.mover].name} must {duty} now."
    if isinstance(move, Spin) and state.round and state.phase == "offer":
        steps = state.round.turn.steps
        reason += " A witch spins only once." if steps else " With 0 steps there is no spin."
    raise Refused(f"A move of {move.__struct_config__.tag!r} is out of order: {reason}")


def _with_turn(round: Round, **fields: object) -> Round:
    return replace(round, turns=(*round.turns[:-1], replace(round.turn, **fields)))


def _pick(state: State, apple: int) -> State:
    if apple not in state.middle:
        raise Refused(f"Apple {apple} is not in the middle: only one that is left can be picked.")
    position = state.header.apples[apple].start
    turns = (Turn(state.witch),)
    round = Round(apple, _kind(state, apple), position, frozenset(state.living), turns)
    return replace(state, round=round, middle=tuple(a for a in state.middle if a != apple))


def _roll(state: State, round: Round, value: int) -> State:
    if not 1 <= value <= 6:
        raise Refused(f"The die has six sides, so it cannot roll {value}.")
    round = _with_turn(round, roll=value, reduction=reduction(round))
    if round.turn.steps == 0:
        round = _with_turn(round, seen=(state.header.apples[round.apple].faces[round.position],))
    return replace(state, round=round, beat=state.beat + 1)


def _spin(state: State, round: Round, direction: Way) -> State:
    faces = state.header.apples[round.apple].faces
    sign = 1 if direction == "cw" else -1
    path = [(round.position + sign * step) % len(faces) for step in range(1, round.turn.steps + 1)]
    round = _with_turn(round, direction=direction, seen=tuple(faces[at] for at in path))
    return replace(state, round=replace(round, position=path[-1]))


def _offer(state: State, round: Round, name: str) -> State:
    seat = seats.seat_of(state.players, name)
    if seat not in candidates(state):
        raise Refused(
            f"{name} cannot be asked: an apple is offered only to a living player"
            " who is in this round and has not held it."
        )
    return replace(state, round=_with_turn(round, offered=seat))


def _pass(state: State, round: Round) -> State:
    if must_eat(state):
        name = state.players[state.mover].name
        raise Refused(f"{name} cannot pass: the last player who can be asked must eat.")
    turns = (*round.turns, Turn(state.mover))
    return replace(state, witch=state.mover, round=replace(round, turns=turns))


def _eat(state: State, round: Round) -> State:
    face = state.header.apples[round.apple].faces[round.position]
    players = _scored(state.players, state.mover, face, 1)
    witch = state.mover if state.alive(players[state.mover]) else state.witch
    rounds = (*state.rounds, replace(round, eaten=face, forced=must_eat(state)))
    beat = state.beat + 1
    return _settle(
        replace(state, players=players, witch=witch, round=None, rounds=rounds, beat=beat)
    )


def _scored(players: Players, seat: int, face: Face, sign: int) -> Players:
    points = players[seat].points + sign * POINTS[face]
    poison = players[seat].poison + sign * (face == "skull")
    return seats.changed(players, seat, points=max(0, points), poison=max(0, poison))


def _cancel_round(state: State) -> State:
    """The apple goes back to the middle, unless someone has seen one of its faces."""
    round = state.round
    assert round is not None
    middle = state.middle if round.turns[0].seen else tuple(sorted((*state.middle, round.apple)))
    rounds = (*state.rounds, replace(round, void=True))
    return replace(state, witch=round.holders[0], middle=middle, round=None, rounds=rounds)


def _take_back_bite(state: State) -> State:
    if (last := state.last_bite) is None:
        raise Refused("There is no round to void.")
    assert last.eaten is not None and last.turn.offered is not None
    players = _scored(state.players, last.turn.offered, last.eaten, -1)
    rounds = (*state.rounds[:-1], replace(last, void=True))
    return replace(state, players=players, witch=last.holders[0], rounds=rounds)


def _settle(state: State) -> State:
    """Restore what always holds, after anything that can change who is alive or who has won."""
    if state.round:
        state = _settle_round(state, state.round)
    witch = (
        state.witch if state.round else seats.first_from(state.players, state.witch, state.alive)
    )
    ending = state.ending_by_score() or (None if state.middle or state.round else "no-apples")
    return replace(state, witch=witch, ending=ending)


def _settle_round(state: State, round: Round) -> State:
    round = replace(round, askable=round.askable.intersection(state.living))
    if round.turn.offered not in round.askable:
        round = _with_turn(round, offered=None)
    state = replace(state, round=round)
    # An offer that has been made stands even if its witch has gone.
    if round.turn.offered is None and (state.witch not in round.askable or not candidates(state)):
        return _cancel_round(state)
    return state
