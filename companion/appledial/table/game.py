"""The game on the table: its state, its moves, and how much of it the players have seen.

A `Game` is a value. Nothing here writes to the database: that is the `Table`'s job.
"""

from functools import cached_property
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from appledial.errors import Refused
from appledial.games import rulebook
from appledial.games.dearie import real_dials
from appledial.games.interface import Reveal
from appledial.games.record import MAX_MOVES
from appledial.games.rulebook import Move, Rules, State
from appledial.games.seats import AdminMove, Rename, Stop
from appledial.store import records
from appledial.store.database import Database
from appledial.store.roster import Roster
from appledial.store.settings import HalfBite
from appledial.wording import announcements
from appledial_languages import NOTHING, Message, grammar, msg, plural

_SPARE_MOVES = 20
"""How many of a record's `MAX_MOVES` are kept back, for the dealer and for ending the game."""


class Game(Struct, frozen=True, dict=True):
    id: int
    state: State
    moves: tuple[Move, ...] = ()
    window_opened_at: int = 0
    """The state's `event_count` when a witch with no steps to turn last asked to see the face."""
    seen_at: int = 0
    """The state's `event_count` when a spin or a bite was last seen to its end."""
    exported: bool = False
    """The record has been given out, so the game has no secret left and cannot be reopened."""
    half_bite: HalfBite = HalfBite()

    @cached_property
    def rules(self) -> Rules:
        return rulebook.rules_of(self.state.header)

    @cached_property
    def round_key(self) -> str:
        """Differs for each round, and for each gap between two. Pages send it with a move."""
        return f"{self.id}.{len(self.state.rounds)}.{self.state.in_round:d}"

    @property
    def event_key(self) -> tuple[int, int]:
        """Differs for each roll, bite and award of each game."""
        return self.id, self.state.event_count

    @cached_property
    def rename_count(self) -> int:
        """How many of the moves are renames. Cached, as every seat's view asks at every move."""
        return list(map(type, self.moves)).count(Rename)

    @property
    def showing(self) -> Reveal:
        """The spin or the bite that must still be seen before play goes on, if there is one."""
        if self.seen_at < self.state.event_count:
            return self.state.current_reveal
        return None

    @property
    def present_names(self) -> list[str]:
        """The players who have not left, in seat order."""
        return [player.name for player in self.state.players if player.present]

    @property
    def awaited_names(self) -> list[str]:
        return [self.state.players[seat].name for seat in self.state.awaited]

    def check_round(self, round_key: str) -> None:
        if round_key != self.round_key:
            raise Refused(msg("That was meant for an earlier round."))

    def preview(self, move: Move) -> State:
        """The state that a move would lead to. Refuses a move that this game cannot take."""
        ends_the_game = isinstance(move, Stop) and not self.state.ending
        if len(self.moves) >= MAX_MOVES - _SPARE_MOVES and not ends_the_game:
            raise Refused(
                plural(
                    "A game has at most {count} move. End this one.",
                    "A game has at most {count} moves. End this one.",
                    MAX_MOVES,
                    count=grammar.number(MAX_MOVES),
                )
            )
        state = rulebook.apply(self.state, move)
        self._check_not_reopened(state)
        return state

    def with_move(self, move: Move, rng: Random) -> "Game":
        """The game after a move, and after any moves that the dealer must then make."""
        state, dealers_moves = make_dealers_moves(self.preview(move), rng)
        moves = (*self.moves, move, *dealers_moves)
        after = replace(self, state=state, moves=moves, half_bite=HalfBite())
        if self.showing and not isinstance(move, AdminMove):
            # Whoever plays on has seen the spin or the bite.
            after = replace(after, seen_at=state.event_count)
        return after

    @property
    def half_bite_eater(self) -> str | None:
        """With real dials, who has bitten, while the table asks for the rest of the bite."""
        if self.half_bite.eater is None:
            return None
        return self.state.players[self.half_bite.eater].name

    @property
    def undoable_move(self) -> Move | None:
        """The move that an undo would take back, if the rules allow one."""
        if not self.moves:
            return None
        move = self.moves[self._length_after_undo]
        return move if self.rules.undoable(move) else None

    def undone(self, database: Database) -> "Game":
        """The game after an undo. The database is told if the moves turn out to be damaged."""
        moves = self.moves[: self._length_after_undo]
        state = records.replay(database, self.state.header, moves)
        self._check_not_reopened(state)
        return replace(self, state=state, moves=moves, half_bite=HalfBite())

    @property
    def _length_after_undo(self) -> int:
        """Some of the dealer's moves are undone together with the move that caused them."""
        if isinstance(self.moves[-1], self.rules.undone_with_previous_move):
            return len(self.moves) - 2
        return len(self.moves) - 1

    def _check_not_reopened(self, after: State) -> None:
        if self.exported and not after.ending:
            raise Refused(msg("This game's record has been exported, so it cannot be reopened."))


def load_game(database: Database, game_id: int) -> Game | None:
    """Replay a stored game. The number 0 stands for no game."""
    if not game_id:
        return None
    header, moves = records.load(database, game_id)
    state = records.replay(database, header, moves)
    window_opened_at, seen_at, exported = records.load_seen_state(database, game_id)
    half_bite = _load_half_bite(database, state)
    return Game(game_id, state, moves, window_opened_at, seen_at, exported, half_bite)


def _load_half_bite(database: Database, state: State) -> HalfBite:
    """The setting is dropped unless it fits this game, since a repair may have lost its own."""
    half_bite = database.setting("half_bite", HalfBite())
    if isinstance(state, real_dials.State) and half_bite.eater in state.eaters:
        return half_bite
    return HalfBite()


def make_dealers_moves(state: State, rng: Random) -> tuple[State, tuple[Move, ...]]:
    """Make the moves that are no player's, such as a shuffle. Returns the new state with them."""
    moves = []
    while move := rulebook.dealer_move(state, rng):
        moves.append(move)
        state = rulebook.apply(state, move)
    return state, tuple(moves)


def lineup_change(before: State, after: State, roster: Roster) -> Message:
    """Says who gets a seat back and who loses one, if a change reopens a finished game."""
    if after.ending or not before.ending:
        return NOTHING
    back = [p.name for p in before.players if p.present and p.name not in roster.names]
    seated = [p.name for p in after.players if p.present]
    unseated = [name for name in roster.names if name not in seated]
    return announcements.reopening_note(back, unseated)
