"""The rules of Apple Dearie, when the table holds the dials.

In a round the witch picks an apple, rolls the die, spins the apple's dial that many faces, and
offers it to another player. That player eats, or passes and becomes the witch. Each of these moves
has a function below, from `_pick` to `_eat`. The other printed rules are here:

- Who can be offered the apple: `candidates`.
- The last player who can be asked must eat: `must_eat`.

`scoring.py` has the rules that hold with real dials too: the die, the bite and the ending.

What always holds:

- Each apple is in one place: the middle, the round in play, or a finished round.
- Until the game ends whoever must move is alive, and a witch has someone left to ask.
- Nobody who has seen a face this round is given a choice about eating it.
"""

from collections import defaultdict
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import seats
from appledial.games.dearie import scoring
from appledial.games.dearie.box import MAX_DIALS, Apple, Face, Kind, kind_of
from appledial.games.dearie.scoring import FEWEST as FEWEST
from appledial.games.dearie.scoring import GAME as GAME
from appledial.games.dearie.scoring import Roll as Roll
from appledial.games.dearie.scoring import roll as roll
from appledial.games.interface import Reveal
from appledial.games.seats import AdminMove, Stop, Void
from appledial_languages import msg, verbatim

Phase = Literal["pick", "roll", "spin", "offer", "decide", "over"]
Direction = Literal["cw", "ccw"]
Tell = Literal["skull", "sweet"]


class Header(scoring.Header, frozen=True, kw_only=True):
    apples: tuple[Apple, ...]
    """An apple's number, in moves and in the state, is its index here."""


class Pick(seats.Move, frozen=True, tag="pick"):
    apple: int


class Spin(seats.Move, frozen=True, tag="spin"):
    direction: Direction


class Offer(seats.Move, frozen=True, tag="offer"):
    to: str
    tell: Tell | None = None
    """Only in a bot's offer: the face that her patter suggests, which may be false."""


class Pass(seats.Move, frozen=True, tag="pass"):
    pass


class Eat(seats.Move, frozen=True, tag="eat"):
    pass


Move = Pick | Roll | Spin | Offer | Pass | Eat | AdminMove


class Turn(Struct, frozen=True):
    """One witch's time with the apple. The fields fill in as she rolls, spins and offers."""

    witch: int
    roll: int | None = None
    reduction: int = 0
    """What the passes so far take off the roll."""
    offered: int | None = None
    """The seat that she has offered the apple to."""
    tell: Tell | None = None
    """Secret: what a bot's patter suggests. The table hears only her line."""
    direction: Direction | None = None
    """Secret: the way that she spun the dial."""
    seen: tuple[Face, ...] = ()
    """Secret: the faces that she saw in the window. The dial stopped at the last one."""

    @property
    def steps(self) -> int:
        """How many faces the dial turns."""
        if self.roll is None:
            return 0
        return scoring.steps(self.roll, self.reduction)


class Round(Struct, frozen=True):
    """One apple, from the pick to the bite."""

    apple: int
    kind: Kind
    position: int
    """Secret: the index of the face that is in the window."""
    askable: frozenset[int]
    """The seats that have been alive all round. Someone who joins during a round only watches."""
    points: tuple[int, ...]
    """Each seat's points when the apple was picked."""
    turns: tuple[Turn, ...]
    eaten: Face | None = None
    forced: bool = False
    """Whether the eater was the last who could be asked, and so had to eat."""
    void: bool = False

    @property
    def turn(self) -> Turn:
        """The latest turn."""
        return self.turns[-1]

    @property
    def holders(self) -> tuple[int, ...]:
        """The seats that have held the apple, in order."""
        return tuple(turn.witch for turn in self.turns)

    # Once its apple is eaten, a round is a `scoring.Bite`.

    @property
    def first_witch(self) -> int:
        return self.turns[0].witch

    @property
    def offerer(self) -> int:
        return self.turn.witch

    @property
    def eater(self) -> int:
        assert self.turn.offered is not None
        return self.turn.offered

    @property
    def face(self) -> Face:
        assert self.eaten is not None
        return self.eaten


class State(scoring.State, frozen=True, kw_only=True):
    header: Header
    middle: tuple[int, ...]
    """The numbers of the apples that are left to pick."""
    round: Round | None = None
    """The round in play, or `None` between rounds."""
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
        if turn.offered is None:
            return "offer"
        return "decide"

    @property
    def mover(self) -> int:
        """The seat that must act next: the witch, or the player she has asked."""
        if self.round is not None:
            offered = self.round.turn.offered
            if offered is not None:
                return offered
        return self.witch

    @property
    def apples_are_gone(self) -> bool:
        return not self.middle and self.round is None

    @property
    def in_round(self) -> bool:
        return self.round is not None

    @property
    def awaited(self) -> tuple[int, ...]:
        if self.ending:
            return ()
        return (self.mover,)

    @property
    def current_reveal(self) -> Reveal:
        if self.phase == "offer":
            return "reel"
        if self.last_bite:
            return "bite"
        return None

    def is_watching(self, seat: int) -> bool:
        return self.round is not None and seat in self.living and seat not in self.round.askable


def start(header: Header) -> State:
    players = seats.starting_players(header.players, FEWEST, header.bots)
    if not 1 <= len(header.apples) <= MAX_DIALS:
        raise Refused(verbatim(f"A game has 1 to {MAX_DIALS} apples."))
    for number, apple in enumerate(header.apples):
        if not 0 <= apple.start < len(apple.faces):
            raise Refused(
                verbatim(f"Apple {number} must start on one of its faces, counting from 0.")
            )
    witch = seats.seat_of(players, header.first)
    middle = tuple(range(len(header.apples)))
    return State(header=header, players=players, witch=witch, middle=middle)


def apply(state: State, move: Move) -> State:
    seats.check_not_over(state.ending, move)
    if isinstance(move, Stop):
        return replace(state, ending="stopped")
    if isinstance(move, Void):
        return _void(state)
    if isinstance(move, seats.SeatMove):
        return scoring.apply_seat_move(state, move, _keep_only_living_in_round)
    _check_phase(state, move)
    if isinstance(move, Pick):
        return _pick(state, move.apple)
    assert state.round is not None
    match move:
        case Roll():
            return _roll(state, state.round, move.value)
        case Spin():
            return _spin(state, state.round, move.direction)
        case Offer():
            return _offer(state, state.round, move.to, move.tell)
        case Pass():
            return _pass(state, state.round)
        case Eat():
            return _eat(state, state.round)


def undoable(move: Move) -> bool:
    """Any move can be undone but a roll, a spin, a bite or a tell, which cannot be unlearned."""
    if isinstance(move, Offer):
        return move.tell is None
    return not isinstance(move, Roll | Spin | Eat)


# Questions about a state.


def kinds_left(state: State) -> list[tuple[Kind, list[int]]]:
    """Each kind of apple in the middle, with the numbers of its apples. Lowest points first."""
    apples_by_kind = defaultdict(list)
    for apple in state.middle:
        apples_by_kind[_public_kind(state, apple)].append(apple)
    return [(kind, apples_by_kind[kind]) for kind in sorted(apples_by_kind, key=_listing_order)]


def _listing_order(kind: Kind) -> tuple[bool, int | None, int | None, int | None]:
    """By points, then by skulls. Mystery apples, whose points are unknown, come last."""
    points = kind.points
    return points is None, points, kind.skulls, kind.faces


def _public_kind(state: State, apple: int) -> Kind:
    if state.header.house.hidden_colours:
        # In most boxes the number of skulls gives the colour away, so that is hidden too.
        return Kind()
    return kind_of(state.header.apples[apple].faces)


def reduction(round: Round) -> int:
    """What the passes so far take off this witch's roll."""
    return scoring.reduction(passes=len(round.turns) - 1)


def candidates(state: State) -> tuple[int, ...]:
    """The seats that the witch can offer the apple to."""
    if state.round is None:
        return ()
    return _candidates_after(state, state.round, state.round.holders)


def still_to_ask(state: State) -> tuple[int, ...]:
    """The seats that the next offer can go to.

    While an offer awaits its answer, these are the seats that could be asked after a pass.
    """
    if state.round is None or state.phase != "decide":
        return candidates(state)
    return _candidates_after(state, state.round, (*state.round.holders, state.mover))


def _candidates_after(state: State, round: Round, holders: tuple[int, ...]) -> tuple[int, ...]:
    """The seats that can be asked once `holders` have held the apple: those who have not held it.

    Under the house rule `offer_back`, the second of only two players can ask the first.
    """
    if state.header.house.offer_back and len(holders) == 2 and round.askable == set(holders):
        first_witch = holders[0]
        return (first_witch,)
    return tuple(sorted(round.askable - set(holders)))


def must_eat(state: State) -> bool:
    """Whether the player who has been asked is the last who can be, and so cannot pass."""
    return state.phase == "decide" and not still_to_ask(state)


# The moves of a round.

_MOVES_IN_PHASE: dict[Phase, tuple[type, ...]] = {
    "pick": (Pick,),
    "roll": (Roll,),
    "spin": (Spin,),
    "offer": (Offer,),
    "decide": (Pass, Eat),
}
_DUTY_IN_PHASE: dict[Phase, str] = {
    "pick": "pick an apple",
    "roll": "roll the die",
    "spin": "spin the dial",
    "offer": "offer the apple",
    "decide": "eat or pass",
}


def _check_phase(state: State, move: Move) -> None:
    """Refuse a move that is out of order, as only a record's can be, and say which move is due."""
    if isinstance(move, _MOVES_IN_PHASE[state.phase]):
        return
    reason = f"{state.players[state.mover].name} must {_DUTY_IN_PHASE[state.phase]} now."
    if isinstance(move, Spin) and state.round and state.phase == "offer":
        if state.round.turn.steps:
            reason += " A witch spins only once."
        else:
            reason += " With 0 steps there is no spin."
    raise Refused(verbatim(f"A move of {move.__struct_config__.tag!r} is out of order: {reason}"))


def _change_turn(round: Round, **fields: object) -> Round:
    """A copy of `round` whose latest turn has these fields."""
    return replace(round, turns=(*round.turns[:-1], replace(round.turn, **fields)))


def _face_in_window(state: State, round: Round) -> Face:
    return state.header.apples[round.apple].faces[round.position]


def _pick(state: State, apple: int) -> State:
    if apple not in state.middle:
        raise Refused(
            verbatim(f"Apple {apple} is not in the middle: only one that is left can be picked.")
        )
    round = Round(
        apple=apple,
        kind=_public_kind(state, apple),
        position=state.header.apples[apple].start,
        askable=frozenset(state.living),
        points=tuple(player.points for player in state.players),
        turns=(Turn(state.witch),),
    )
    middle = tuple(other for other in state.middle if other != apple)
    return replace(state, round=round, middle=middle)


def _roll(state: State, round: Round, value: int) -> State:
    scoring.check_roll(value)
    round = _change_turn(round, roll=value, reduction=reduction(round))
    if round.turn.steps == 0:
        # There is no spin, but the witch still sees the face.
        round = _change_turn(round, seen=(_face_in_window(state, round),))
    return replace(state, round=round, event_count=state.event_count + 1)


def _spin(state: State, round: Round, direction: Direction) -> State:
    """Turn the dial on from where it stands. The witch sees each face that passes the window."""
    faces = state.header.apples[round.apple].faces
    step = 1 if direction == "cw" else -1
    position = round.position
    seen = []
    for _ in range(round.turn.steps):
        position = (position + step) % len(faces)
        seen.append(faces[position])
    round = _change_turn(round, direction=direction, seen=tuple(seen))
    return replace(state, round=replace(round, position=position))


def _offer(state: State, round: Round, name: str, tell: Tell | None) -> State:
    seat = seats.seat_of(state.players, name)
    if seat not in candidates(state):
        raise Refused(
            msg(
                "{name} cannot be asked: an apple is offered only to a living player"
                " who is in this round and has not held it.",
                name=name,
            )
        )
    witch = state.players[state.witch]
    if tell is not None and not witch.bot:
        raise Refused(verbatim(f"{witch.name} is not a bot: only a bot's offer has a tell."))
    return replace(state, round=_change_turn(round, offered=seat, tell=tell))


def _pass(state: State, round: Round) -> State:
    """The player who passes becomes the witch, and keeps the same apple."""
    passer = state.mover
    if must_eat(state):
        name = state.players[passer].name
        raise Refused(verbatim(f"{name} cannot pass: the last player who can be asked must eat."))
    turns = (*round.turns, Turn(passer))
    return replace(state, witch=passer, round=replace(round, turns=turns))


def _eat(state: State, round: Round) -> State:
    finished = replace(round, eaten=_face_in_window(state, round), forced=must_eat(state))
    state = replace(state, round=None, rounds=(*state.rounds, finished))
    return scoring.score_bite(state, finished.eater, finished.face, finished.offerer)


# Voids, corrections, and players who come and go.


def _void(state: State) -> State:
    if state.round:
        return scoring.update_witch_and_ending(_cancel_round(state, state.round))
    return scoring.update_witch_and_ending(scoring.take_back_bite(state))


def _cancel_round(state: State, round: Round) -> State:
    """Void the round in play. Its apple goes back to the middle, unless a face has been seen."""
    first_turn = round.turns[0]
    middle = state.middle
    if not first_turn.seen:
        middle = tuple(sorted((*middle, round.apple)))
    rounds = (*state.rounds, replace(round, void=True))
    return replace(state, witch=first_turn.witch, middle=middle, round=None, rounds=rounds)


def _keep_only_living_in_round(state: State) -> State:
    """Take anyone who has left or is out from the round, and cancel it if it cannot go on."""
    assert state.round is not None
    round = replace(state.round, askable=state.round.askable.intersection(state.living))
    if round.turn.offered in round.askable:
        # An offer that has been made stands, even if its witch has gone.
        return replace(state, round=round)
    round = _change_turn(round, offered=None)
    state = replace(state, round=round)
    if state.witch not in round.askable or not candidates(state):
        return _cancel_round(state, round)
    return state
